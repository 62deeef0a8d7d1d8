"""Where the game is, and so which watcher follows it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from spellhelper.capture import display, wayland
from spellhelper.capture.feeds import Feed, FolderFeed, PhoneFeed, WaylandFeed
from spellhelper.capture.screen import DesktopScreen
from spellhelper.errors import InputError, Message, NoBoardError
from spellhelper.geometry import Box
from spellhelper.live.coach import Coach, Display, Preferences
from spellhelper.live.feed_watcher import FeedWatcher
from spellhelper.live.screen_watcher import ScreenWatcher
from spellhelper.live.snapshot import Watcher, best_snapshot
from spellhelper.play.game import Game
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
    def coach(
        self, game: Game, displays: Sequence[Display], preferences: Preferences
    ) -> Iterator[Coach]:
        reader = Reader()
        with ExitStack() as stack:
            watcher: Watcher
            if self.allows_overlay:
                screen = stack.enter_context(closing(DesktopScreen(self.monitor, self.region)))
                watcher = ScreenWatcher(screen, reader, self.grid)
            else:
                watcher = FeedWatcher(self._feed(), reader, self.region, self.grid)
            yield Coach(watcher, reader, game, displays, preferences)

    def read_once(self) -> Source:
        if not self.allows_overlay:
            on_screen = not (self.adb or self.folder or self.monitor)
            picture = wayland.screenshot() if on_screen else self._feed().next_picture()
            if picture is None:
                raise InputError(f"{self.folder} holds no picture: save a screenshot there.")
            return read_source("The screenshot", picture, region=self.region, grid=self.grid)
        with closing(DesktopScreen(self.monitor, self.region)) as screen:
            views = [(screen.grab(area), area) for area in screen.areas()]
        if not (snapshot := best_snapshot(Reader().read_screen, views, self.grid)):
            cause, remedy = "No board found on the screen", "bring the whole game into view."
            raise NoBoardError(Message("no-board-on-screen", cause, remedy))
        return Source("The screen", snapshot.reading, snapshot.picture)

    def _feed(self) -> Feed:
        if self.monitor:
            cause = "A monitor cannot be chosen for this source"
            raise InputError(Message("no-monitors", cause, "choose a region instead."))
        if self.folder:
            return FolderFeed(self.folder)
        return PhoneFeed() if self.adb else WaylandFeed()
