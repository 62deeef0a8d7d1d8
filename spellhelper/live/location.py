"""Where the game is, and so which watcher follows it."""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from spellhelper.capture import display, wayland
from spellhelper.capture.feeds import FeedScreen, FolderFeed, PhoneFeed, WaylandFeed
from spellhelper.capture.screen import DesktopScreen
from spellhelper.errors import InputError, Message, NoBoardError
from spellhelper.geometry import Box
from spellhelper.live.snapshot import best_snapshot
from spellhelper.live.watcher import FolderWatcher, Watcher
from spellhelper.sources import Source, read_source
from spellhelper.vision.reader import Reader


@dataclass(frozen=True, slots=True, kw_only=True)
class GameLocation:
    """Where the game is: on the screen, unless `adb` or `folder` says otherwise."""

    monitor: int | None = None
    region: Box | None = None
    grid: int = 1
    adb: bool = False
    folder: Path | None = None

    @property
    def allows_overlay(self) -> bool:
        return not (self.adb or self.folder or display.is_wayland())

    @contextmanager
    def watcher(self) -> Iterator[Watcher | FolderWatcher]:
        self._check()
        if self.folder:
            yield FolderWatcher(FolderFeed(self.folder), Reader(), self.region, self.grid)
        elif self.allows_overlay:
            with closing(DesktopScreen(self.monitor, self.region)) as screen:
                yield Watcher(screen, Reader(), self.grid)
        else:
            feed = PhoneFeed() if self.adb else WaylandFeed()
            yield Watcher(FeedScreen(feed, self.region), Reader(), self.grid)

    def read_once(self) -> Source:
        self._check()
        if not self.allows_overlay:
            if self.folder:
                picture = FolderFeed(self.folder).next_picture()
            else:
                picture = PhoneFeed().next_picture() if self.adb else wayland.screenshot()
            if picture is None:
                raise InputError(f"{self.folder} holds no picture: save a screenshot there.")
            return read_source("The screenshot", picture, region=self.region, grid=self.grid)
        with closing(DesktopScreen(self.monitor, self.region)) as screen:
            grabs = screen.grab_all()
        if not (snapshot := best_snapshot(Reader().read_screen, grabs, self.grid)):
            cause, remedy = "No board found on the screen", "bring the whole game into view."
            raise NoBoardError(Message("no-board-on-screen", cause, remedy))
        return Source("The screen", snapshot.reading, snapshot.picture)

    def _check(self) -> None:
        if self.monitor and not self.allows_overlay:
            cause = "A monitor cannot be chosen for this source"
            raise InputError(Message("no-monitors", cause, "choose a region instead."))


def start_overlay(*flags: str) -> subprocess.Popen[bytes]:
    """Run `capture` in a process of its own, as Qt needs a main thread. Games are shared."""
    display.require_display()
    command = sys.executable, "-P", "-m", "spellhelper", "capture", *flags
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
