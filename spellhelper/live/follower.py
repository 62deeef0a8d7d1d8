"""Runs a watcher, and hands what it sees to the session."""

import queue
import time
from collections.abc import Callable
from typing import NamedTuple

from spellhelper.board import Cell
from spellhelper.capture.screen import Grab
from spellhelper.errors import SpellHelperError
from spellhelper.geometry import Box, Lattice
from spellhelper.live.snapshot import NO_BOARD, Snapshot
from spellhelper.live.watcher import FolderWatcher, Watcher
from spellhelper.play.following.matching import Place
from spellhelper.play.following.placing import HIDDEN, Outcome
from spellhelper.play.session import Session
from spellhelper.sources import Source

STARTING, PAUSED = "Starting.", "Paused."
_LONGEST_WAIT = 0.25
"""On Windows, Ctrl+C gets through only between waits."""


class Sight(NamedTuple):
    """What the watcher sees now."""

    snapshot: Snapshot | None = None
    """None while the board is moving or out of view. No hint may then be drawn."""
    status: str = ""
    """Why there is no board, unless that is only for a moment."""
    selected: frozenset[Cell] = frozenset()
    """The tiles that the player is selecting."""
    is_surveyed: bool = False
    """Whether the session has been shown where to look for the game's score."""


class Follower:
    """`run` takes a thread, and there calls `on_change` whenever `sight` or the session changes.

    Other threads may call `request` and `stop`.
    """

    def __init__(
        self, watcher: Watcher | FolderWatcher, session: Session, on_change: Callable[[], object]
    ) -> None:
        self.session, self.sight = session, Sight(status=STARTING)
        self.own_window: Callable[[], Box | None] = lambda: None
        """Where our own score is on the screen. It must not pass for the game's."""
        self._on_change, self._watching = on_change, watcher.watch(self)
        self._requests: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._is_running, self._is_stale = True, False
        self._before_pause: Sight | None = None
        self._gesture: list[frozenset[Place]] = []
        """Each selection that was seen while the player last spelt a word."""
        self._game: object = None
        """When the game in view was started."""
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
        return 1.0 if self.is_paused else next(self._watching)

    def request(self, command: Callable[[], object]) -> None:
        """Run a command between two looks. If it fails, the session's `warn` is told."""
        self._requests.put(command)

    def stop(self) -> None:
        self._is_running = False

    @property
    def is_paused(self) -> bool:
        return self._before_pause is not None

    def toggle_pause(self) -> None:
        resumed, self._before_pause = self._before_pause, None if self.is_paused else self.sight
        self._see(resumed or Sight(status=PAUSED))

    # What the watcher reports, and asks.

    def offer(self, snapshot: Snapshot, *, sure: bool, lasting: bool = False) -> Snapshot | None:
        session, source = self.session, Source("The game", snapshot.reading, snapshot.picture)
        with session.saving_afterwards():
            with session.acting_on():
                outcome = session.follow(source, sure=sure, lasting=lasting, selected=self._gesture)
                known = outcome in (Outcome.FOLLOWED, Outcome.NEW_GAME) and session.source
                taken = snapshot.known_as(known.reading, session.game.has_moves) if known else None
                if taken:
                    self._game, self._gesture = session.game.started, []
            if taken:
                self._see(Sight(taken))
                self.request(session.anticipate)
            elif outcome is Outcome.HIDDEN and sure:
                self.conceal(HIDDEN)
        return taken

    def conceal(self, why: str = "") -> None:
        if (sight := Sight(status=why or self.sight.status)) != self.sight:
            self._see(sight)

    def select(self, places: frozenset[Place]) -> None:
        floor = self.sight.snapshot.reading.board.height - 1 if self.sight.snapshot else 0
        cells = frozenset((floor - level, column) for level, column in places)
        if cells == self.sight.selected:
            return
        if places:
            self._gesture = [*self._gesture, places] if self.sight.selected else [places]
        # The hint must not change under the player's finger. But a planner that is still
        # compiling changes nothing, and stopping it would leave the game on a greedy plan.
        if len(places) > 1 and (search := self.session.search) and search.is_under_way:
            self.session.stop_planning()
        self._see(self.sight._replace(selected=cells))

    def survey(self, grab: Grab, lattice: Lattice, *, wait: bool = False) -> None:
        ours = self.own_window()
        self.session.read_score(grab.without(ours) if ours else grab.picture, lattice)
        if wait:
            self.session.wait_for_score()
        if not self.sight.is_surveyed:
            self._see(self.sight._replace(is_surveyed=True))

    def _see(self, sight: Sight) -> None:
        self.sight, self._is_stale = sight, True
        self._refresh()

    def _hear(self) -> None:
        self._is_stale = True
        self.request(self._refresh)

    def _refresh(self) -> None:
        if not self._is_stale:
            return
        self._is_stale = False
        # The page can open something else, or delete the game, while the board is in view.
        session, snapshot = self.session, self.sight.snapshot
        if snapshot and (
            session.grid or not session.has_game or session.game.started != self._game
        ):
            self.sight = Sight(status=NO_BOARD)
            self.offer(snapshot, sure=True, lasting=True)
        else:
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
