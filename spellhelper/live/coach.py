"""Turns each settled board into a hint, and carries out the player's commands."""

from __future__ import annotations

import queue
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Protocol

from spellhelper.advice import Advice
from spellhelper.board import Board, Cell, Tile
from spellhelper.errors import InputError, SpellHelperError
from spellhelper.live.hint import Hint, PlanStep
from spellhelper.live.journal import Journal
from spellhelper.live.planning import BackgroundPlan, PlanRequest, next_step
from spellhelper.live.sight import Sight, Watcher, read_again
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.moves import best_moves
from spellhelper.solver.rules import Move
from spellhelper.vision.reader import Reader
from spellhelper.words import corrections

PAUSED = "Paused."


class Display(Protocol):
    """Somewhere that hints are shown. It is called on the coach's thread."""

    def show(self, hint: Hint) -> None: ...

    def clear(self, status: str | None) -> None:
        """Take the hint off the screen before returning; say why, unless it is for a moment."""

    def warn(self, message: str) -> None: ...


@dataclass(frozen=True, slots=True, kw_only=True)
class Preferences:
    rules: str = "auto"
    top: int | None = 5
    nudge: bool = False
    plan: PlanRequest | None = None


class Coach:
    """`run` takes a thread. Any other thread may `request` one of the player's commands."""

    def __init__(
        self,
        watcher: Watcher,
        reader: Reader,
        lexicon: Lexicon,
        displays: Sequence[Display],
        preferences: Preferences,
    ) -> None:
        self._watcher, self._reader, self._lexicon = watcher, reader, lexicon
        self._displays, self._preferences = displays, preferences
        self._journal = Journal(preferences.rules, lexicon, self._warn)
        self._requests: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._watching: Iterator[float] | None = watcher.watch(self)
        self._sight: Sight | None = None  # None while the board is out of view.
        self._hint: Hint | None = None
        self._search: BackgroundPlan | None = None
        self._unplannable: Board | None = None
        self._running = True

    def run(self) -> None:
        """Follow the game until `quit`."""
        try:
            while self._running:
                self._serve(time.monotonic() + self.step())
        finally:
            self._cancel_search()

    def step(self) -> float:
        """Take one look at the game, and give the seconds to wait before the next."""
        return next(self._watching) if self._watching else 1.0

    def request(self, command: Callable[[], object]) -> None:
        self._requests.put(command)

    # What the watcher reports.

    def offer(self, sight: Sight, *, sure: bool) -> Sight | None:
        expected = (self._hint.move,) if self._hint and self._hint.move else ()
        reading = self._journal.admit(sight.reading, expected, sure=sure)
        if reading is None:
            return None
        self._sight = sight._replace(reading=reading, confirmed=bool(self._journal.game.played))
        self._advise()
        return self._sight

    def conceal(self, why: str | None = None) -> None:
        self._sight = None
        for display in self._displays:
            display.clear(why)

    # The player's commands.

    def choose(self, index: int | None = None) -> None:
        """Show another suggestion, counting from 0: the next one, if none is named."""
        hint = self._shown()
        count = len(hint.advice.moves)
        if index is not None and not 0 <= index < count:
            raise InputError(f"There is no suggestion {index + 1}: choose from 1 to {count}.")
        chosen = (hint.chosen + 1) % count if index is None else index
        self._publish(replace(hint, chosen=chosen, revealed=hint.revealed and 1))

    def reveal(self) -> None:
        """Give away one more letter of a nudge."""
        hint = self._shown()
        if hint.move and hint.revealed:
            self._publish(replace(hint, revealed=min(hint.revealed + 1, len(hint.move.word))))

    def refuse(self) -> None:
        """The game refused the word: ban it for good and move on."""
        hint = self._shown()
        word = hint.advice.moves[hint.chosen].word
        self._lexicon = self._lexicon.without([word])
        self._advise()
        corrections.remember("banned", [word])

    def correct(self, cell: Cell, tile: Tile | None) -> None:
        """Correct a tile. A letter is remembered for its glyph, wherever that shows."""
        if not (sight := self._sight):
            raise InputError("There is no board to correct: bring the game into view.")
        reading = sight.reading.corrected(cell, tile)
        if tile and not tile.is_blank:
            self._reader.correct(sight.picture, sight.reading, cell, tile.letter)
            if again := read_again(self._reader, sight, sight.picture):
                reading = again.reading.corrected(cell, tile)
        self._journal.update(self._journal.game.amended(reading.board))
        self._sight = sight._replace(reading=reading)
        self._advise()

    def toggle_pause(self) -> None:
        self._watching = None if self._watching else self._watcher.watch(self)
        self.conceal(None if self._watching else PAUSED)

    def quit(self) -> None:
        self._running = False

    def _serve(self, deadline: float) -> None:
        with suppress(queue.Empty):
            while self._running:
                command = self._requests.get(timeout=max(0.0, deadline - time.monotonic()))
                try:
                    command()
                except SpellHelperError as error:
                    self._warn(str(error))

    def _shown(self) -> Hint:
        if not (self._sight and self._hint and self._hint.move):
            raise InputError("No word is showing: wait for a suggestion.")
        return self._hint

    def _advise(self) -> None:
        """Work out the hint for the board in sight, if there is one."""
        if not (sight := self._sight):
            return
        game, preferences = self._journal.game, self._preferences
        lexicon = self._lexicon.without(game.spent)
        moves = best_moves(game.board, lexicon, game.rules, top=preferences.top)
        planned = self._planned(lexicon) if moves else None
        if planned:
            moves = [planned[0], *(m for m in moves if m.word != planned[0].word)][
                : preferences.top
            ]
        search = self._search if moves else None
        reading = replace(sight.reading, lattice=sight.desktop_lattice)
        hint = Hint(
            advice=Advice(reading, game.rules, lexicon, () if search else tuple(moves)),
            picture=None if sight.area else sight.picture,
            score=game.score,
            played=game.played,
            revealed=1 if preferences.nudge else None,
            plan=planned and planned[1],
            planning=game.score + search.best_total if search else None,
        )
        if (old := self._hint) and old.advice.moves == hint.advice.moves:
            hint = replace(hint, chosen=old.chosen, revealed=old.revealed)
        self._publish(hint)
        self._journal.save()

    def _planned(self, lexicon: Lexicon) -> tuple[Move, PlanStep] | None:
        """The plan's next move. If the player has left the plan, a search starts for another."""
        request, game = self._preferences.plan, self._journal.game
        if request is None:
            return None
        step = next_step(game, request.goal, lexicon)
        if self._search and (step or self._search.board != game.board):
            self._cancel_search()
        if not step and not self._search and game.board != self._unplannable:
            self._search = BackgroundPlan(game, lexicon, request, self._plan_has_news)
        return step

    def _plan_has_news(self) -> None:
        self.request(self._take_plan_news)

    def _take_plan_news(self) -> None:
        search, game = self._search, self._journal.game
        if search is None:
            return
        if (outcome := search.outcome) is None:
            if self._sight and self._hint and self._hint.planning is not None:
                self._publish(replace(self._hint, planning=game.score + search.best_total))
            return
        self._search = None
        if isinstance(outcome, SpellHelperError):
            self._warn(str(outcome))
        if isinstance(outcome, SpellHelperError) or not outcome.moves:
            self._unplannable = search.board
        else:
            self._journal.update(replace(game, course=outcome))
        self._advise()

    def _cancel_search(self) -> None:
        if self._search:
            self._search.cancel()
        self._search = None

    def _publish(self, hint: Hint) -> None:
        self._hint = hint
        for display in self._displays:
            display.show(hint)

    def _warn(self, message: str) -> None:
        for display in self._displays:
            display.warn(message)
