"""Live play from the pictures of a shared tab."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from spellhelper.capture.pictures import decode_picture
from spellhelper.geometry import Pixels
from spellhelper.play.game import Game
from spellhelper.render.records import Record

if TYPE_CHECKING:
    from spellhelper.live.coach import Coach
    from spellhelper.live.hint import Hint

SILENCE_SECONDS = 10
"""A browser that has sent nothing for this long has closed."""
WAIT_SECONDS = 1 / 15
"""As `live.patience.QUICKEST_FEED`, by which the watcher counts time."""


class TabFeed:
    """A `Feed` that holds only the newest picture, so that a slow reader never falls behind.

    A browser sends little while its picture is still, so the feed repeats the last one.
    """

    interval, settled, shows_us = 0.0, False, False

    def __init__(self, on_silence: Callable[[], None]) -> None:
        self._on_silence, self._last_heard = on_silence, time.monotonic()
        self._has_news = threading.Event()
        self._file = b""
        self._picture: Pixels | None = None

    def put(self, file: bytes) -> None:
        if self._picture is None or file != self._file:
            self._picture, self._file = decode_picture(file, "The shared picture"), file
            self._has_news.set()
        self._last_heard = time.monotonic()

    def next_picture(self) -> Pixels | None:
        self._has_news.wait(WAIT_SECONDS)
        self._has_news.clear()
        if time.monotonic() - self._last_heard > SILENCE_SECONDS:
            self._on_silence()
        return self._picture


class SharedTab:
    """Runs a `Coach` from the first picture until `stop`, or until the pictures cease.

    It is the coach's `Display`. The page draws from the game's state, so little is kept here.
    """

    def __init__(self, game: Game, on_change: Callable[[], None]) -> None:
        self._game, self._on_change = game, on_change
        self._lock = threading.Lock()
        self._running: tuple[TabFeed, Coach] | None = None
        self._view: Record = {}

    @property
    def is_watching(self) -> bool:
        return self._running is not None

    def take(self, file: bytes) -> None:
        with self._lock:
            feed = self._running[0] if self._running else TabFeed(self.stop)
            feed.put(file)
            if not self._running:
                self._start(feed)

    def stop(self) -> None:
        if running := self._running:
            self._running = None
            running[1].quit()
            self._on_change()

    def view(self) -> Record | None:
        return self._view if self._running else None

    def show(self, hint: Hint) -> None:
        self._update(found=True, hidden=None, done=hint.done)

    def clear(self, status: str | None) -> None:
        self._update(hidden=status or self._view["hidden"], done=0)

    def warn(self, message: str) -> None:
        self._game.warn(message)

    def _update(self, **changes: object) -> None:
        if (view := self._view | changes) != self._view:
            self._view = view
            self._on_change()

    def _start(self, feed: TabFeed) -> None:
        from spellhelper.live.coach import Coach, Preferences
        from spellhelper.live.feed_watcher import FeedWatcher
        from spellhelper.vision.reader import Reader

        reader = Reader()
        watcher = FeedWatcher(feed, reader, None)
        coach = Coach(watcher, reader, self._game, [self], Preferences(top=1))
        self._running, self._view = (feed, coach), {"found": False, "hidden": None, "done": 0}

        def run() -> None:
            try:
                coach.run()
            finally:
                if self._running == (feed, coach):
                    self.stop()

        threading.Thread(target=run, name="coach", daemon=True).start()
