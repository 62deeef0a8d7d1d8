"""Sources of whole pictures, on which no overlay can be drawn: a phone, a folder, Wayland."""

import os
import re
import shutil
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Protocol

import numpy as np

from spellhelper.capture import wayland
from spellhelper.capture.pictures import decode_picture, is_picture
from spellhelper.capture.screen import Grab, ScreenError
from spellhelper.capture.tools import ToolError, output_of, picture_from
from spellhelper.errors import InputError, Message, SetupError
from spellhelper.geometry import Box, Pixels, crop
from spellhelper.system.packages import install_command, pip_command


class Feed(Protocol):
    interval: float
    """Seconds between pictures."""

    def next_picture(self) -> Pixels | None:
        """The picture as it is now, or None if there is none yet."""


class FeedScreen:
    """A feed as a `Screen`, or one region of it."""

    def __init__(self, feed: Feed, region: Box | None = None) -> None:
        self._feed, self._region = feed, region
        self.pace: float | None = feed.interval

    def grab_all(self) -> list[Grab]:
        return [Grab(*crop(self._next_picture(), self._region))]

    def grab(self, area: Box) -> Pixels:
        """Black, if the pictures have become too small to hold the area."""
        part = self._next_picture()[area.top : area.bottom, area.left : area.right]
        shape = area.height, area.width, 3
        return np.ascontiguousarray(part) if part.shape == shape else np.zeros(shape, np.uint8)

    def _next_picture(self) -> Pixels:
        try:
            picture = self._feed.next_picture()
        except SetupError as error:
            raise ScreenError(error.message) from None
        if picture is None:
            raise ScreenError("No picture has come: check what is being shared.")
        return picture


class PhoneFeed:
    """An Android phone's screen. `ANDROID_SERIAL` chooses among several phones."""

    interval = 0.2

    def __init__(self) -> None:
        self._display: tuple[str, ...] = ()
        """The arguments that chose the display last seen lit."""

    def next_picture(self) -> Pixels:
        if not shutil.which("adb"):
            cause, remedy = "adb is not installed", f"run `{install_command('adb')}`."
            raise SetupError(Message("no-adb", cause, remedy))
        try:
            picture = self._screencap(self._display)
            return picture if _is_lit(picture) else self._look_on_other_displays(picture)
        except ToolError as error:
            self._display = ()  # The next phone may be another.
            cause = f"adb cannot see the phone's screen ({error})"
            remedy = "connect one phone, unlock it and allow USB debugging."
            raise SetupError(Message("no-phone", cause, remedy)) from None

    def _look_on_other_displays(self, dark: Pixels) -> Pixels:
        """A foldable has two, and `screencap` takes the first even while that is off."""
        with suppress(ToolError):
            listing = output_of("adb", "exec-out", "dumpsys", "SurfaceFlinger", "--display-id")
            for number in re.findall(rb"(?m)^Display (\d+) \(HWC", listing):
                choice = "-d", number.decode()
                with suppress(ToolError):
                    if _is_lit(picture := self._screencap(choice)):
                        self._display = choice
                        return picture
        return dark

    def _screencap(self, display: tuple[str, ...]) -> Pixels:
        return picture_from("adb", "exec-out", "screencap", "-p", *display)


class WaylandFeed:
    """The whole desktop, through grim. Raises `no-live-capture` at once where that fails."""

    interval = 0.4

    def __init__(self) -> None:
        self.next_picture()

    def next_picture(self) -> Pixels:
        try:
            return wayland.from_grim()
        except ToolError as error:
            cause = f"This Wayland desktop cannot be followed directly ({error})"
            remedy = "share the game's tab with the page of `spellhelper serve`."
            raise SetupError(Message("no-live-capture", cause, remedy)) from None


class FolderFeed:
    """The newest screenshot in a folder, and then each one that arrives, in order."""

    interval = 0.1

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._tried = self._listing()
        by_age = sorted(self._tried, key=self._tried.__getitem__, reverse=True)
        if newest := next(filter(self._looks_like_picture, by_age), None):
            del self._tried[newest]

    def next_picture(self) -> Pixels | None:
        """A half-written file fails to decode, and is tried again whenever it changes."""
        listing = self._listing()
        self._tried = {name: self._tried[name] for name in self._tried.keys() & listing.keys()}
        changed = (name for name, stamp in listing.items() if self._tried.get(name) != stamp)
        for name in sorted(changed, key=lambda name: (listing[name], name)):
            self._tried[name] = listing[name]
            if name.lower().endswith(".heic") and not find_spec("pillow_heif"):
                raise ScreenError(f"{name} needs a decoder: run `{pip_command('pillow-heif')}`.")
            if self._looks_like_picture(name):
                with suppress(InputError, OSError):
                    return decode_picture((self._folder / name).read_bytes(), name)
        return None

    def _looks_like_picture(self, name: str) -> bool:
        with suppress(OSError), (self._folder / name).open("rb") as file:
            return is_picture(file)
        return False

    def _listing(self) -> dict[str, tuple[int, int]]:
        """Each visible file's time and size."""
        try:
            entries = list(os.scandir(self._folder))
        except OSError as error:
            raise InputError(
                f"Cannot watch {self._folder} ({error.strerror}): name your screenshots folder."
            ) from None
        listing = {}
        for entry in entries:
            with suppress(OSError):  # It may be renamed at any moment.
                if entry.is_file() and not entry.name.startswith("."):
                    listing[entry.name] = entry.stat().st_mtime_ns, entry.stat().st_size
        return listing


def _is_lit(picture: Pixels) -> bool:
    return bool(picture.any())
