"""Runs a watcher, and hands what it sees to the session."""

from __future__ import annotations

import queue
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from spellhelper.board import Cell
from spellhelper.errors import SpellHelperError
from spellhelper.live.snapshot import NO_BOARD, Snapshot, Watcher
from spellhelper.play.following import HIDDEN, Outcome
from spellhelper.play.session import Session
from spellhelper.sources import Source

PAUSED = "Paused."
_LONGEST_WAIT = 0.25
"""On Windows, Ctrl+C gets through only between waits."""


class Sight(NamedTuple):
    """What the watcher sees now."""

    snapshot: Snapshot | None = None
    """None while the board is moving or out of view. No hint may then be drawn."""
    status: str = ""
    """Why there is no board, unless that is only for a moment."""
    selected: tuple[Cell, ...] = ()
    """The tiles that the player is selecting."""


class Follower:
    """`run` takes a thread, and there calls `on_change` whenever `sight` or the session changes.

    Other threads may call `request` and `stop`.
    """

    def __init__(self, watcher: Watcher, session: Session, on_change: Callable[[], object]) -> None:
        self.session, self.sight = session, Sight(status=NO_BOARD)
        self._watcher, self._on_change = watcher, on_change
        self._requests: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._watching: Iterator[float] | None = watcher.watch(self)
        self._is_running, self._is_stale = True, False
        session.is_live = True
        session.listeners.append(self._hear)

    def run(self) -> None:
        """Follow the game until `stop`."""
        try:
            self._on_change()
            while self._is_running:
                self._serve(time.monotonic() + self.step())
        finally:
            self.session.listeners.remove(self._hear)
            self.session.is_live = False

    def step(self) -> float:
        """Take one look at the game, and give the seconds to wait before the next."""
        self._refresh()
        return next(self._watching) if self._watching else 1.0

    def request(self, command: Callable[[], object]) -> None:
        """Run a command between two looks. If it fails, the session's `warn` is told."""
        self._requests.put(command)

    def stop(self) -> None:
        self._is_running = False

    def toggle_pause(self) -> None:
        self._watching = None if self._watching else self._watcher.watch(self)
        self.conceal(NO_BOARD if self._watching else PAUSED)

    # What the watcher reports.

    def offer(self, snapshot: Snapshot, *, sure: bool, lasting: bool = False) -> Snapshot | None:
        session, source = self.session, Source("The game", snapshot.reading, snapshot.picture)
        with session.acting_on():
            outcome = session.follow(source, sure=sure, lasting=lasting)
            known = outcome in (Outcome.FOLLOWED, Outcome.NEW_GAME) and session.source
            taken = snapshot.known_as(known.reading, session.game.has_moves) if known else None
        if taken:
            self._see(Sight(taken))
        elif outcome is Outcome.HIDDEN and sure:
            self.conceal(HIDDEN)
        return taken

    def conceal(self, why: str = "") -> None:
        if (sight := Sight(status=why or self.sight.status)) != self.sight:
            self._see(sight)

    def select(self, cells: tuple[Cell, ...]) -> None:
        if cells != self.sight.selected:
            if len(cells) > 1:  # The hint must not change under the player's finger.
                self.session.stop_planning()
            self._see(self.sight._replace(selected=cells))

    def _see(self, sight: Sight) -> None:
        self.sight, self._is_stale = sight, True
        self._refresh()

    def _hear(self) -> None:
        self._is_stale = True
        self.request(self._refresh)

    def _refresh(self) -> None:
        if self._is_stale:
            self._is_stale = False
            self._on_change()

    def _serve(self, deadline: float) -> None:
        while self._is_running:
            left = max(0.0, deadline - time.monotonic())
            try:
                self._requests.get(timeout=min(left, _LONGEST_WAIT))()
            except queue.Empty:
                if left <= _LONGEST_WAIT:
                    return
            except SpellHelperError as error:
                self.session.warn(error.message)
