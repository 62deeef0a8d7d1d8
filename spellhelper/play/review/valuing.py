"""The best total still reachable before and after each move of a game."""

import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from spellhelper.board import Board
from spellhelper.errors import IllegalMoveError, SpellHelperError
from spellhelper.play.guide import Guide
from spellhelper.play.review.transcript import Transcript
from spellhelper.solver import planner
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.rules import Move, Rules, landings

EXACT_TILES = 36
"""With no more tiles than this, rare words count in full, so that a value can be exact."""
_RECHECKS, _RECHECK_SHARE = 5, 0.3
"""How many positions are searched a second time, and in what share of the time."""
_PAR_SHARE = 0.2
"""The part of the other time that the first position has on top of its own."""
_LEAST_CPU_SECONDS = 0.2
"""With less than this for each unsolved position, the planner seldom finds a long word."""
_LEAST_SECONDS, _LEAST_WORK = 0.1, 20
"""A search with less time might find no line at all, so it does this fixed work instead."""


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

    @property
    def top_words(self) -> list[str]:
        return [move.word for move in sorted(self.moves, key=lambda move: -move.score)[:2]]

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

    def prospect(
        self, position: Position, seconds: float, seed: int = 0, favour: Iterable[str] = ()
    ) -> Prospect:
        lexicon = self.lexicon
        if position.tiles <= EXACT_TILES:
            lexicon = lexicon.without_risk()
        found = planner.plan(
            position.board,
            lexicon,
            self.rules,
            seconds=max(seconds, _LEAST_SECONDS),
            work=self.work or (_LEAST_WORK if seconds < _LEAST_SECONDS else None),
            seed=seed,
            threads=self.threads,
            played=position.played,
            stop=self.stop,
            alternatives=0,
            if_refused=False,
            favour=favour,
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
        for index, (board, move, *_) in reversed(list(enumerate(game.steps))):
            if move:
                before = Position(board, game.words_before(index))
                self._links[index] = before, move, before.after(move, game.rules)
        self._found: dict[Position, Prospect] = {}
        sides = (side for link in reversed(self._links.values()) for side in (link[0], link[2]))
        self._positions = list(dict.fromkeys([*sides, self._end]))
        """In the order played."""
        cpu = time.process_time()
        for guide in game.guides:
            self._learn_from(guide)
        self._plan_all()
        self._recheck()
        unsolved = sum(not prospect.proven for prospect in self._found.values())
        self.is_rough = (
            not appraiser.work and time.process_time() - cpu < _LEAST_CPU_SECONDS * unsolved
        )
        """Whether the time was too short, or the machine too busy, for fair estimates."""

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

    def _offer(self, position: Position, prospect: Prospect) -> None:
        """Keep a prospect if it is the best yet, and see what is left of it after the next move."""
        known = self._found.get(position, prospect)
        best = known if known.total >= prospect.total else prospect
        self._found[position] = replace(best, proven=known.proven or prospect.proven)
        for before, move, after in self._links.values():
            if best is prospect and before == position:
                self._offer(after, _carried(prospect, before, move, self._appraiser.rules))

    def _search(self, position: Position, seconds: float, seed: int = 0) -> None:
        """The big words of the positions around it are tried first, as most still fit."""
        place = self._positions.index(position)
        around = (self._found.get(one) for one in self._positions[max(place - 2, 0) : place + 2])
        favour = dict.fromkeys(word for found in around if found for word in found.top_words)
        self._offer(position, self._appraiser.prospect(position, seconds, seed, favour))

    def _plan_all(self) -> None:
        """A position that is solved early leaves its time to the rest."""
        weights = [position.tiles**2 + 1.0 for position in self._positions]
        weights[0] += sum(weights) * _PAR_SHARE / (1 - _PAR_SHARE)
        deadline = self._deadline - _RECHECK_SHARE * max(self._deadline - time.monotonic(), 0)
        for place, position in enumerate(self._positions):
            share = weights[place] / sum(weights[place:])
            self._search(position, share * (deadline - time.monotonic()))
            self._on_progress((1 - _RECHECK_SHARE) * sum(weights[: place + 1]) / sum(weights))

    def _learn_from(self, guide: Guide) -> None:
        rules, lexicon = self._appraiser.rules, self._appraiser.lexicon
        for position in self._positions:
            if (done := guide.steps_done(position.board, lexicon)) is not None:
                rest = guide.plan.moves[done:]
                if all(move.word in lexicon and move.word not in position.played for move in rest):
                    self._offer(position, Prospect(rest, rules.bonus(guide.boards[-1]), False))

    def _recheck(self) -> None:
        """Par rests on the first position, and a poor search after a move would blame the move."""
        first = self._positions[0]
        checked: set[Position] = set()
        for left in range(_RECHECKS, 0, -1):
            by_loss = sorted(self.by_turn().items(), key=lambda item: -item[1].loss)
            blamed = [self._links[index][2] for index, valuation in by_loss if valuation.loss]
            unsure = [p for p in (first, *blamed) if not (p in checked or self._found[p].proven)]
            seconds = (self._deadline - time.monotonic()) / left
            if not unsure or (seconds < _LEAST_SECONDS and not self._appraiser.work):
                break
            checked.add(position := unsure[0])
            self._search(position, seconds, seed=1)
            self._on_progress(1 - _RECHECK_SHARE * (left - 1) / _RECHECKS)


def _carried(prospect: Prospect, start: Position, played: Move, rules: Rules) -> Prospect:
    """Those moves of a line that the same tiles still spell once another move has come first."""
    planned, board = start.board, rules.play(start.board, played)
    twins = landings(start.board, played.cleared)  # From a tile's cell in `planned` to `board`.
    moves = []
    for move in prospect.moves:
        if move.word != played.word and twins.keys() >= set(move.path):
            with suppress(IllegalMoveError):
                moves.append(rules.move(board, [twins[cell] for cell in move.path]))
                falls = landings(board, moves[-1].cleared)
                twins = {cell: falls[twin] for cell, twin in twins.items() if twin in falls}
                board = rules.play(board, moves[-1])
        falls = landings(planned, move.cleared)
        twins = {falls[cell]: twin for cell, twin in twins.items() if cell in falls}
        planned = rules.play(planned, move)
    return Prospect(tuple(moves), rules.bonus(board), proven=False)
