"""Grabbing parts of the screen, on X11, Windows and macOS."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Protocol

import cv2
import mss
import numpy as np

from spellhelper.capture import display
from spellhelper.errors import InputError, SetupError
from spellhelper.geometry import Box, Pixels


class ScreenError(SetupError):
    """The screen cannot be grabbed."""


class Screen(Protocol):
    """Boxes are in the desktop's own units: pixels, or points on macOS."""

    def areas(self) -> list[Box]:
        """The monitors, or parts of them, in which to look for a board."""

    def grab(self, area: Box) -> Pixels:
        """The picture of an area. On a Retina screen it has more pixels than the area has units."""


class DesktopScreen:
    """The real screen: every monitor, or one monitor (from 1), or a region. Close it after use."""

    def __init__(self, monitor: int | None = None, region: Box | None = None) -> None:
        display.require_display()
        display.require_permission()
        if display.system() == "darwin":  # Letters at full Retina resolution, not half.
            vars(import_module("mss.darwin"))["IMAGE_OPTIONS"] = 0
        self._monitor, self._region = monitor, region
        # Converting costs more than grabbing, so a still screen is converted only once.
        self._last: tuple[Pixels, Pixels] | None = None
        with _explained():
            self._grabber = mss.MSS()

    def areas(self) -> list[Box]:
        with _explained():
            fresh = mss.MSS()  # An instance never notices that monitors came or went.
            self._grabber.close()
            self._grabber = fresh
            boxes = [Box(m["left"], m["top"], m["width"], m["height"]) for m in fresh.monitors]
        monitors = boxes[1:] or boxes
        if self._monitor:
            if self._monitor > len(monitors):
                raise InputError(
                    f"There is no monitor {self._monitor}: choose from 1 to {len(monitors)}."
                )
            monitors = [monitors[self._monitor - 1]]
        if self._region is None:
            return monitors
        part = self._region.overlap(monitors[0] if self._monitor else boxes[0])
        if part is None:
            raise InputError("The region is off the screen: `spellhelper doctor` lists monitors.")
        return [part]

    def grab(self, area: Box) -> Pixels:
        with _explained():
            shot = self._grabber.grab(area._asdict())
        bgra = np.asarray(shot)
        if self._last is None or not is_identical(bgra, self._last[0]):
            self._last = bgra, np.asarray(cv2.cvtColor(bgra, cv2.COLOR_BGRA2RGB))
        return self._last[1]

    def close(self) -> None:
        self._grabber.close()


def is_identical(one: Pixels, other: Pixels) -> bool:
    return one is other or (one.shape == other.shape and not cv2.norm(one, other, cv2.NORM_INF))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except mss.ScreenShotError as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise ScreenError(
            f"Cannot grab the display ({cause}): check that it is on and unlocked, "
            f"{display.USE_A_FILE}."
        ) from error
