"""The best total still reachable before and after each move of a game."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from spellhelper.board import Board
from spellhelper.errors import SpellHelperError
from spellhelper.play.review.transcript import Transcript
from spellhelper.solver import planner
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.rules import Move, Rules

EXACT_TILES = 36
"""With no more tiles than this, rare words count in full, so that a value can be exact."""
_RECHECKS, _RECHECK_SHARE = 4, 0.3
"""A poor search after a move would blame the move, so the largest losses get a second one."""
_LEAST_SECONDS = 0.01


class ReviewCancelledError(SpellHelperError):
    """The caller's `stop` was set."""

    _class_code = "cancelled"


@dataclass(frozen=True, slots=True)
class Prospect:
    """The best way found to play on from a position."""

    moves: tuple[Move, ...]
    bonus: int
    proven: bool

    @property
    def total(self) -> int:
        return sum(move.score for move in self.moves) + self.bonus

    def led_by(self, move: Move) -> "Prospect":
        return replace(self, moves=(move, *self.moves))


class Position(NamedTuple):
    board: Board
    played: frozenset[str]

    @property
    def tiles(self) -> int:
        return sum(map(len, self.board.columns))

    def after(self, move: Move, rules: Rules) -> "Position":
        return Position(rules.play(self.board, move), self.played | {move.word})


class Valuation(NamedTuple):
    """The prospects on either side of a move."""

    before: Prospect
    after: Prospect
    loss: int


@dataclass(frozen=True, slots=True)
class Appraiser:
    """Asks the planner what a position is worth. `work`, if set, replaces any time given."""

    rules: Rules
    lexicon: Lexicon
    work: int | None = None
    threads: int | None = None
    stop: threading.Event | None = None

    def prospect(self, position: Position, seconds: float, seed: int = 0) -> Prospect:
        lexicon = self.lexicon
        if position.tiles <= EXACT_TILES:
            lexicon = replace(lexicon, risky=np.zeros_like(lexicon.risky), sizes=None)
        found = planner.plan(
            position.board,
            lexicon,
            self.rules,
            seconds=max(seconds, _LEAST_SECONDS),
            work=self.work,
            seed=seed,
            threads=self.threads,
            played=position.played,
            stop=self.stop,
            alternatives=0,
        )
        check_not_cancelled(self.stop)
        return Prospect(found.moves, found.bonus, found.proven)


def check_not_cancelled(stop: threading.Event | None) -> None:
    if stop and stop.is_set():
        raise ReviewCancelledError("The review was stopped.")


class GameValues:
    """Plans from every position of a game, by a `time.monotonic` deadline."""

    def __init__(
        self,
        game: Transcript,
        appraiser: Appraiser,
        deadline: float,
        on_progress: Callable[[float], object],
    ) -> None:
        self._appraiser, self._deadline, self._on_progress = appraiser, deadline, on_progress
        self._end = Position(game.end, game.words_before(len(game.steps)))
        self._links: dict[int, tuple[Position, Move, Position]] = {}
        """By turn, the last first."""
        for index, (board, move, _) in reversed(list(enumerate(game.steps))):
            if move:
                before = Position(board, game.words_before(index))
                self._links[index] = before, move, before.after(move, game.rules)
        self._found: dict[Position, Prospect] = {}
        self._plan_all()
        self._recheck_losses()

    @property
    def at_end(self) -> Prospect:
        return self._found[self._end]

    def by_turn(self) -> dict[int, Valuation]:
        """A position is worth at least its move plus the next position: no loss is negative."""
        best, valuations = dict(self._found), {}
        for index, (before, move, after) in self._links.items():
            as_played = best[after].led_by(move)
            if as_played.total >= best[before].total:
                best[before] = replace(as_played, proven=best[before].proven)
            loss = best[before].total - as_played.total
            valuations[index] = Valuation(best[before], best[after], loss)
        return valuations

    def _plan_all(self) -> None:
        """The last positions go first, since they end early and leave their time to the rest."""
        sides = (side for before, _, after in self._links.values() for side in (after, before))
        weights = {position: position.tiles + 1 for position in (self._end, *sides)}
        whole = left = sum(weights.values())
        deadline = self._deadline - _RECHECK_SHARE * max(self._deadline - time.monotonic(), 0)
        for position, weight in weights.items():
            seconds = (deadline - time.monotonic()) * weight / left
            self._found[position] = self._appraiser.prospect(position, seconds)
            left -= weight
            self._on_progress((1 - _RECHECK_SHARE) * (1 - left / whole))

    def _recheck_losses(self) -> None:
        checked: set[int] = set()
        for left in range(_RECHECKS, 0, -1):
            doubts = {
                index: valuation.loss
                for index, valuation in self.by_turn().items()
                if valuation.loss and not valuation.after.proven and index not in checked
            }
            if not doubts:
                break
            checked.add(index := max(doubts, key=doubts.__getitem__))
            _, _, position = self._links[index]
            seconds = (self._deadline - time.monotonic()) / left
            again = self._appraiser.prospect(position, seconds, seed=1)
            if again.total >= self._found[position].total:
                self._found[position] = again
            self._on_progress(1 - _RECHECK_SHARE * (left - 1) / _RECHECKS)
