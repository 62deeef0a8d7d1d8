"""Live play from the pictures of a shared tab."""

from __future__ import annotations

import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from spellhelper.capture.pictures import decode_picture
from spellhelper.geometry import Pixels
from spellhelper.play.following import HIDDEN, Outcome
from spellhelper.play.game import Game
from spellhelper.render.records import Record
from spellhelper.sources import Source

if TYPE_CHECKING:
    from spellhelper.live.sight import Sight

SILENCE_SECONDS = 10
"""A browser that has sent nothing for this long has closed."""
WAIT_SECONDS = 0.2


class TabFeed:
    """A `Feed` that holds only the newest picture, so that a slow reader never falls behind."""

    interval, settled, shows_us = 0.0, False, False

    def __init__(self) -> None:
        self.last_heard = time.monotonic()
        self._newest: queue.Queue[Pixels] = queue.Queue()
        self._last: tuple[bytes, Pixels] | None = None

    def put(self, file: bytes) -> None:
        if not self._last or self._last[0] != file:
            self._last = file, decode_picture(file, "The shared picture")
        self.last_heard = time.monotonic()
        with suppress(queue.Empty):
            self._newest.get_nowait()
        self._newest.put(self._last[1])

    def next_picture(self) -> Pixels | None:
        try:
            return self._newest.get(timeout=WAIT_SECONDS)
        except queue.Empty:
            return None


class SharedTab:
    """Follows the game from the first picture until `stop`, or until the pictures cease."""

    def __init__(self, game: Game, on_change: Callable[[], None]) -> None:
        self._game, self._on_change = game, on_change
        self._lock = threading.Lock()
        self._feed: TabFeed | None = None
        self._found = False
        self._hidden: str | None = None

    @property
    def is_watching(self) -> bool:
        return self._feed is not None

    def take(self, file: bytes) -> None:
        with self._lock:
            feed = self._feed or TabFeed()
            feed.put(file)
            if not self._feed:
                self._feed, self._found, self._hidden = feed, False, None
                threading.Thread(target=self._watch, args=[feed], name="live", daemon=True).start()
                self._on_change()

    def stop(self) -> None:
        self._feed = None
        self._on_change()

    def view(self) -> Record | None:
        return {"found": self._found, "hidden": self._hidden} if self._feed else None

    def offer(self, sight: Sight, *, sure: bool) -> Sight | None:
        outcome = self._game.follow(Source("The tab", sight.reading, sight.picture), sure=sure)
        if outcome is Outcome.HIDDEN:
            self.conceal(HIDDEN)
        if outcome in (Outcome.HIDDEN, Outcome.UNEXPLAINED):
            return None
        self._found, self._hidden = True, None
        self._on_change()
        return sight._replace(reading=self._game.now.position.reading, confirmed=True)

    def conceal(self, why: str | None = None) -> None:
        self._hidden = why
        self._on_change()

    def _watch(self, feed: TabFeed) -> None:
        from spellhelper.live.feed_watcher import FeedWatcher
        from spellhelper.vision.reader import Reader

        try:
            for _ in FeedWatcher(feed, Reader(), None).watch(self):
                if self._feed is not feed or time.monotonic() - feed.last_heard > SILENCE_SECONDS:
                    break
        finally:
            if self._feed is feed:
                self.stop()
