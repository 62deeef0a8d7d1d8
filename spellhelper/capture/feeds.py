"""Sources of whole pictures, on which no overlay can be drawn: a phone, a folder, Wayland."""

from __future__ import annotations

import os
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from spellhelper.capture.pictures import decode_picture, is_picture
from spellhelper.errors import InputError, SetupError
from spellhelper.geometry import Pixels
from spellhelper.system import install_command

TIMEOUT_SECONDS = 15


class Feed(Protocol):
    interval: float
    """Seconds between pictures."""
    settled: bool
    """Whether each picture is of a board at rest, rather than of a passing moment."""
    shows_us: bool
    """Whether spellhelper's own window is in the pictures."""

    def next_picture(self) -> Pixels | None:
        """The next picture, or None if there is nothing new."""


class PhoneFeed:
    """An Android phone's screen. `ANDROID_SERIAL` chooses among several phones."""

    interval, settled, shows_us = 0.2, False, False

    def next_picture(self) -> Pixels:
        adb = shutil.which("adb")
        if not adb:
            raise SetupError(f"adb is not installed: run `{install_command('adb')}`.")
        try:
            return decode_picture(_output([adb, "exec-out", "screencap", "-p"]), "Its screenshot")
        except (_ToolError, InputError) as error:
            raise SetupError(
                f"adb cannot see the phone's screen ({str(error).partition(': save')[0]}): "
                "connect one phone, unlock it and allow USB debugging."
            ) from None


class WaylandFeed:
    """The whole desktop, through its own screenshot tool."""

    interval, settled, shows_us = 0.7, False, True
    TOOLS = (
        ("grim",),
        ("spectacle", "--background", "--nonotify", "--fullscreen", "--output"),
        ("gnome-screenshot", "--file"),
    )

    def next_picture(self) -> Pixels:
        cause = "none of grim, spectacle and gnome-screenshot is installed"
        for name, *arguments in self.TOOLS:
            if program := shutil.which(name):
                cause = f"{name} gave no picture"
                with (
                    suppress(_ToolError, InputError, OSError),
                    tempfile.TemporaryDirectory() as tmp,
                ):
                    file = Path(tmp, "screen.png")
                    _output([program, *arguments, str(file)])
                    if (picture := decode_picture(file.read_bytes(), name)).any():
                        return picture
        raise SetupError(
            f"Cannot capture this Wayland desktop ({cause}): install its screenshot tool, such as "
            f"with `{install_command('screenshot-tool')}`, or save screenshots and use "
            "`spellhelper capture --watch FOLDER` or `spellhelper solve FILE`."
        )


class FolderFeed:
    """The newest screenshot in a folder, and then each one that arrives, in order."""

    interval, settled, shows_us = 0.15, True, False
    _SNIFFED_BYTES = 8192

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
            if self._looks_like_picture(name):
                with suppress(InputError, OSError):
                    return decode_picture((self._folder / name).read_bytes(), name)
        return None

    def _looks_like_picture(self, name: str) -> bool:
        with suppress(OSError), (self._folder / name).open("rb") as file:
            return is_picture(file.read(self._SNIFFED_BYTES))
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


class _ToolError(Exception):
    """Another program failed."""


def _output(command: list[str]) -> bytes:
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=TIMEOUT_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise _ToolError("it did not answer") from None
    except OSError as error:
        raise _ToolError(error.strerror) from None
    if done.returncode:
        lines = done.stderr.decode(errors="replace").strip().splitlines()
        raise _ToolError(next((line for line in lines if line[:1] != "*"), "it failed"))
    return done.stdout
