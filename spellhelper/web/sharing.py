"""Live play from the pictures of a shared tab."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from spellhelper.capture.pictures import decode_picture
from spellhelper.geometry import Pixels
from spellhelper.play.session import Session
from spellhelper.play.view import View
from spellhelper.render.records import Record

if TYPE_CHECKING:
    from spellhelper.live.follower import Follower

SILENCE_SECONDS = 10
"""A browser that has sent nothing for this long has closed."""
WAIT_SECONDS = 1 / 15


class TabFeed:
    """A `Feed` that holds only the newest picture, so that a slow reader never falls behind.

    A browser sends little while its picture is still, so the feed repeats the last one.
    """

    interval = 0.0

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
    """Runs a `Follower` from the first picture until `stop`, or until the pictures cease."""

    def __init__(self, session: Session, on_change: Callable[[], None]) -> None:
        self._session, self._on_change = session, on_change
        self._lock = threading.Lock()
        self._running: tuple[TabFeed, Follower] | None = None

    def take(self, file: bytes) -> None:
        with self._lock:
            feed = self._running[0] if self._running else TabFeed(self.stop)
            feed.put(file)
            if not self._running:
                self._start(feed)

    def stop(self) -> None:
        if running := self._running:
            self._running = None
            running[1].stop()
            self._on_change()

    def view(self, view: View) -> Record | None:
        """Whether the board is in sight or else why not, and how much of the hint is selected."""
        from spellhelper.render.marks import Marks

        if not (running := self._running):
            return None
        sight = running[1].sight
        done = Marks.of_game(view.game, sight.selected).done if view.game else 0
        return {"is_in_sight": sight.snapshot is not None, "status": sight.status, "done": done}

    def _start(self, feed: TabFeed) -> None:
        from spellhelper.capture.feeds import FeedScreen
        from spellhelper.live.follower import Follower
        from spellhelper.live.watcher import Watcher
        from spellhelper.vision.reader import Reader

        follower = Follower(Watcher(FeedScreen(feed), Reader()), self._session, self._on_change)
        self._running = feed, follower

        def run() -> None:
            try:
                follower.run()
            finally:
                if self._running == (feed, follower):
                    self.stop()

        threading.Thread(target=run, name="shared-tab", daemon=True).start()
