"""Turns each settled board into a hint, and passes the player's commands on to the game."""

from __future__ import annotations

import queue
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from spellhelper.board import Cell, Tile
from spellhelper.errors import InputError, SpellHelperError
from spellhelper.live.hint import Hint, PlanStep
from spellhelper.live.snapshot import Snapshot, Watcher
from spellhelper.play.following import HIDDEN, Outcome
from spellhelper.play.following.matching import Place
from spellhelper.play.game import Game
from spellhelper.play.planning import PlanRequest
from spellhelper.play.state import GameState
from spellhelper.solver.rules import Move
from spellhelper.sources import Source
from spellhelper.vision.reader import Reader

PAUSED = "Paused."
_LONGEST_WAIT = 0.25
"""On Windows, Ctrl+C gets through only between waits."""


class Display(Protocol):
    """Somewhere that hints are shown. It is called on the coach's thread."""

    def show(self, hint: Hint) -> None: ...

    def clear(self, status: str | None) -> None:
        """Take the hint off the screen before returning; say why, unless it is for a moment."""

    def warn(self, message: str) -> None: ...


@dataclass(frozen=True, slots=True, kw_only=True)
class Preferences:
    top: int | None = 5
    nudge: bool = False
    quiet: bool = False
    """Show nothing until asked for a nudge."""
    plan: PlanRequest | None = None

    @property
    def letters(self) -> int | None:
        """How many letters each new hint gives away. None is the whole answer."""
        return 0 if self.quiet else 1 if self.nudge else None


class Coach:
    """`run` takes a thread. Any other thread may `request` a command, or change the `game`."""

    def __init__(
        self,
        watcher: Watcher,
        reader: Reader,
        game: Game,
        displays: Sequence[Display],
        preferences: Preferences,
    ) -> None:
        self.game, self._watcher, self._reader = game, watcher, reader
        self._displays, self._preferences = displays, preferences
        self.wants_review = False
        """Whether the player left by asking for the review."""
        self._requests: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._watching: Iterator[float] | None = watcher.watch(self)
        self._snapshot: Snapshot | None = None
        self._is_in_view, self._running = False, True
        self._hint: Hint | None = None
        self._advised: GameState | None = None
        self._on_left = self._is_side_chosen = False
        game.listeners.append(self._hear)
        if preferences.plan:
            game.always_plan(preferences.plan)

    def run(self) -> None:
        """Follow the game until `quit`."""
        try:
            while self._running:
                self._serve(time.monotonic() + self.step())
        finally:
            self.game.listeners.remove(self._hear)
            if self._preferences.plan:
                self.game.close()

    def step(self) -> float:
        """Take one look at the game, and give the seconds to wait before the next."""
        self._advise()
        return next(self._watching) if self._watching else 1.0

    def request(self, command: Callable[[], object]) -> None:
        self._requests.put(command)

    def warn(self, message: str) -> None:
        for display in self._displays:
            display.warn(message)

    # What the watcher reports, and asks.

    def offer(self, snapshot: Snapshot, *, sure: bool, lasting: bool = False) -> Snapshot | None:
        source = Source("The game", snapshot.reading, snapshot.picture)
        is_current = self._hint and self._advised is self.game.state
        hinted = self._hint.move if self._hint and is_current else None
        outcome = self.game.follow(source, sure=sure, lasting=lasting, hinted=hinted)
        if outcome is Outcome.HIDDEN and sure:
            self.conceal(HIDDEN)
        if outcome in (Outcome.HIDDEN, Outcome.UNEXPLAINED):
            return None
        state = self.game.now
        self._snapshot = snapshot.known_as(state.position.reading, state.record.has_moves)
        if not self._is_side_chosen and (on_left := snapshot.is_left_emptier()) is not None:
            self._on_left = on_left
        self._is_in_view, self._advised = True, None
        self._advise()
        return self._snapshot

    def conceal(self, why: str | None = None) -> None:
        self._is_in_view = False
        for display in self._displays:
            display.clear(why)

    @property
    def path(self) -> list[Place]:
        if not ((hint := self._hint) and hint.move):
            return []
        floor = hint.advice.reading.board.height - 1
        return [(floor - row, column) for row, column in hint.move.path[: hint.revealed]]

    def select(self, count: int) -> None:
        if self._hint and self._hint.done != count:
            self._publish(replace(self._hint, done=count))

    # The player's commands.

    def choose(self, index: int | None = None) -> None:
        """Show another suggestion, counting from 0: the next one, if none is named."""
        hint, _ = self._shown()
        count = len(hint.advice.moves)
        if index is not None and not 0 <= index < count:
            raise InputError(f"There is no suggestion {index + 1}: choose from 1 to {count}.")
        chosen = (hint.chosen + 1) % count if index is None else index
        self._publish(replace(hint, chosen=chosen, revealed=hint.revealed and 1, done=0))

    def reveal(self) -> None:
        """Give away one more letter of a nudge."""
        hint, move = self._shown()
        if hint.revealed is not None:
            self._publish(replace(hint, revealed=min(hint.revealed + 1, len(move.word))))

    def refuse(self) -> None:
        """The game refused the word: ban it for good and move on."""
        self.game.ban(self._shown()[1].word)
        self._advise()

    def veto(self) -> None:
        """Plan without the plan's best word."""
        plan = self._shown()[0].plan
        if not plan:
            raise InputError("There is no plan whose word could be vetoed: wait for one.")
        self.game.veto(plan.big_word)

    def add_unlisted(self) -> None:
        if not (word := self.game.now.unlisted):
            raise InputError("The last word is in the list already: there is nothing to add.")
        self.game.add(word)

    def advance(self) -> None:
        """The player has played the word, and sends no picture of it."""
        self._check_has_no_overlay()
        self._is_in_view = True
        self._advise()
        self.game.play(self._shown()[1].path)
        self._advise()

    def go_back(self) -> None:
        self._check_has_no_overlay()
        self._is_in_view = True
        self.game.undo()
        self._advise()

    def correct(self, cell: Cell, tile: Tile | None) -> None:
        """Correct a tile. A letter is remembered for its glyph, wherever that shows."""
        if not self._is_in_view:
            raise InputError("There is no board to correct: bring the game into view.")
        self.game.correct(cell, tile, self._reader)
        self._advise()

    def get_wordnik(self) -> None:
        """Download the list, while play goes on."""

        def download() -> None:
            try:
                self.game.get_wordnik()
            except SpellHelperError as error:
                message = error.message
                self.request(lambda: self.warn(message))

        threading.Thread(target=download, name="wordnik", daemon=True).start()

    def move_panel(self) -> None:
        """Put the panel on the other side of the game, for good."""
        self._on_left, self._is_side_chosen = not self._on_left, True
        if self._hint:
            self._publish(replace(self._hint, on_left=self._on_left))

    def toggle_pause(self) -> None:
        self._watching = None if self._watching else self._watcher.watch(self)
        self.conceal(None if self._watching else PAUSED)

    def review(self) -> None:
        """Quit, for the front end to review the game."""
        if not self.game.now.record.played:
            raise InputError("No word has been played: there is nothing to review yet.")
        self.wants_review = True
        self.quit()

    def quit(self) -> None:
        self._running = False

    def _hear(self) -> None:
        self.request(self._advise)

    def _serve(self, deadline: float) -> None:
        while self._running:
            left = max(0.0, deadline - time.monotonic())
            try:
                self._requests.get(timeout=min(left, _LONGEST_WAIT))()
            except queue.Empty:
                if left <= _LONGEST_WAIT:
                    return
            except SpellHelperError as error:
                self.warn(error.message)

    def _shown(self) -> tuple[Hint, Move]:
        if not (self._is_in_view and self._hint and self._hint.move):
            raise InputError("No word is showing: wait for a suggestion.")
        return self._hint, self._hint.move

    def _check_has_no_overlay(self) -> None:
        if self._snapshot and self._snapshot.area:
            raise InputError("The hint follows the screen by itself: play the word in the game.")

    def _advise(self) -> None:
        """Work out the hint, if the board is in view and the game has changed."""
        state, snapshot, old = self.game.state, self._snapshot, self._hint
        if not (state and snapshot and self._is_in_view) or state is self._advised:
            return
        self._advised = state
        advice = state.position if state.planning else state.suggested(self._preferences.top)
        lattice = snapshot.desktop_lattice if state.source else None
        hint = Hint(
            advice=replace(advice, reading=replace(advice.reading, lattice=lattice)),
            picture=snapshot.picture if lattice and not snapshot.area else None,
            score=state.record.score,
            played=state.record.played,
            revealed=self._preferences.letters,
            plan=None if state.planning else PlanStep.of(state.guide),
            planning=state.planning.total if state.planning else None,
            on_left=self._on_left,
            summary=state.summary,
            unlisted=state.unlisted,
            offers_wordnik=state.offers_wordnik,
        )
        if old and old.advice.moves == hint.advice.moves:
            hint = replace(hint, chosen=old.chosen, revealed=old.revealed, done=old.done)
        self._publish(hint)

    def _publish(self, hint: Hint) -> None:
        self._hint = hint
        if self._is_in_view:
            for display in self._displays:
                display.show(hint)
