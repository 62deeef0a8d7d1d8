"""Grabbing parts of the screen, on X11, Windows and macOS."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import NamedTuple, Protocol, TypeVar

import cv2
import mss
import numpy as np

from spellhelper import system
from spellhelper.capture import display
from spellhelper.errors import InputError, Message, SetupError
from spellhelper.geometry import Box, Pixels

Result = TypeVar("Result")

_FAILURES = (mss.ScreenShotError, AssertionError, ValueError)
"""When the X server does not answer, mss fails an assertion or reads a null pointer."""
_HUE_DRIFT = 3
"""In OpenCV's steps of two degrees."""
_VIVID = 185
"""The least saturation and brightness, of 255, that a wide-gamut display makes of the fullest."""


class ScreenError(SetupError):
    """The screen cannot be grabbed for now: it may be locked, or a monitor may have gone."""


class Grab(NamedTuple):
    """A picture of an area. On a Retina screen it has more pixels than the area has units."""

    picture: Pixels
    area: Box

    def without(self, box: Box) -> Pixels:
        """The picture with a part of the screen painted out."""
        picture, scale = self.picture.copy(), self.picture.shape[1] / self.area.width
        if part := self.area.overlap(box):
            left, top = part.left - self.area.left, part.top - self.area.top
            x, y, width, height = (round(scale * value) for value in (left, top, *part[2:]))
            picture[y : y + height, x : x + width] = 0
        return picture


class Screen(Protocol):
    """Boxes are in the screen's own units: pixels, or points on a Mac's desktop."""

    pace: float | None
    """Seconds to leave between grabs. None if they are cheap enough to take at any time."""

    def grab_all(self) -> list[Grab]:
        """The monitors, or the parts of them in which to look for a board."""

    def grab(self, area: Box) -> Pixels: ...


class DesktopScreen:
    """The real screen: every monitor, or one monitor (from 1), or a region. Close it after use.

    Any thread may call it. mss itself runs on one thread of its own, because Windows lets only
    the thread that took a device context release it.
    """

    pace: float | None = None

    def __init__(self, monitor: int | None = None, region: Box | None = None) -> None:
        display.require_display()
        system.current().prepare_capture()
        self._monitor, self._region = monitor, region
        # Converting costs more than grabbing, so a still screen is converted only once.
        self._last: tuple[Pixels, Pixels] | None = None
        self._grabber: mss.MSS | None = None
        self._thread = ThreadPoolExecutor(1, "screen")
        self._on_own_thread(self._reopen)

    def areas(self) -> list[Box]:
        whole, *monitors = self._on_own_thread(self._reopen)
        monitors = monitors or [whole]
        if self._monitor:
            if self._monitor > len(monitors):
                raise InputError(
                    f"There is no monitor {self._monitor}: choose from 1 to {len(monitors)}."
                )
            monitors = [monitors[self._monitor - 1]]
        if self._region is None:
            return monitors
        part = self._region.overlap(monitors[0] if self._monitor else whole)
        if part is None:
            raise InputError("The region is off the screen: `spellhelper doctor` lists monitors.")
        return [part]

    def grab_all(self) -> list[Grab]:
        return [Grab(self.grab(area), area) for area in self.areas()]

    def grab(self, area: Box) -> Pixels:
        bgra = self._on_own_thread(lambda: self._grab(area))
        if self._last is None or not is_identical(bgra, self._last[0]):
            self._last = bgra, np.asarray(cv2.cvtColor(bgra, cv2.COLOR_BGRA2RGB))
        return self._last[1]

    def close(self) -> None:
        if self._grabber:
            self._on_own_thread(self._release)
        self._thread.shutdown()

    def _on_own_thread(self, action: Callable[[], Result]) -> Result:
        return self._thread.submit(action).result()

    def _reopen(self) -> list[Box]:
        """The whole desktop, then each monitor. An open mss never notices that they change."""
        try:
            fresh = mss.MSS()
        except _FAILURES as error:
            raise _unreachable(error, was_open=self._grabber is not None) from error
        self._release()
        self._grabber = fresh
        with _explained():
            return [Box(m["left"], m["top"], m["width"], m["height"]) for m in fresh.monitors]

    def _grab(self, area: Box) -> Pixels:
        assert self._grabber, "The screen is closed."
        with _explained():
            return np.asarray(self._grabber.grab(area._asdict()))

    def _release(self) -> None:
        grabber, self._grabber = self._grabber, None  # A second try would free its memory twice.
        if grabber:
            with suppress(*_FAILURES):
                grabber.close()


def is_identical(one: Pixels, other: Pixels) -> bool:
    return one is other or (one.shape == other.shape and not cv2.norm(one, other, cv2.NORM_INF))


def count_hue(picture: Pixels, colour: tuple[int, int, int]) -> int:
    """How many pixels of a grab show a vivid colour, whatever the display's colour space.

    A Mac gives the display's own values: in Display P3, (255, 122, 0) is (238, 130, 49).
    """
    hue = int(cv2.cvtColor(np.array([[colour]], np.uint8), cv2.COLOR_RGB2HSV)[0, 0, 0])
    lowest, highest = (hue - _HUE_DRIFT, _VIVID, _VIVID), (hue + _HUE_DRIFT, 255, 255)
    in_hsv = cv2.cvtColor(picture, cv2.COLOR_RGB2HSV)
    return int(cv2.countNonZero(cv2.inRange(in_hsv, np.array(lowest), np.array(highest))))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except _FAILURES as error:
        raise ScreenError(_cannot_grab(error)) from error


def _unreachable(error: Exception, *, was_open: bool) -> SetupError:
    if was_open and system.current().display_can_end:
        return SetupError(display.LOST)
    return ScreenError(_cannot_grab(error))


def _cannot_grab(error: Exception) -> Message:
    cause = str(error).partition("\n")[0].rstrip(".") or "it gave no answer"
    remedy = f"check that it is on and unlocked, {display.USE_A_FILE}."
    return Message("no-grab", f"Cannot grab the display ({cause})", remedy)
