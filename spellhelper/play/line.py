"""A line of play: a first board, and the turns that follow from it. It never changes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import accumulate, chain
from typing import Any

from spellhelper.advice import clears_hidden
from spellhelper.board import HIDDEN, Board, Cell, Tile
from spellhelper.reading import Doubt, Reading
from spellhelper.solver.rules import Move, Rules, landings

UNSEEN_ROW = Doubt("it is in a new row, which has not been seen", code="covered")


class TurnKind(StrEnum):
    START = "start"
    WORD = "word"
    """Its board is exactly what its move leaves of the board before."""
    UNIDENTIFIED = "unidentified"
    """Tiles went, by no path that could be found."""
    ROWS = "rows"
    """A new row rose from below. With no word before it, the player passed."""
    CORRECTION = "correction"
    """The player, or a better picture, set a tile right."""


class Basis(StrEnum):
    """What a turn's points rest on."""

    RULES = "rules"
    """They are what the rules give for one of its options."""
    SCREEN = "screen"
    """The score that the game showed bears them out."""
    UNKNOWN = "unknown"
    """They could be anything, as for the start of a game that was joined late."""


@dataclass(frozen=True, slots=True, eq=False)
class Turn:
    """A board, and what led to it."""

    kind: TurnKind
    reading: Reading
    move: Move | None = None
    words: tuple[str, ...] = ()
    """The word played, then any others that would have left the same board."""
    score: int = 0
    """The points that count: its move's, unless the game showed others."""
    settled: frozenset[Cell] = frozenset()
    """The tiles that the player has corrected, which no later picture overrules."""
    aided: bool = False
    """Whether it was played with the answer on show."""
    options: tuple[Move, ...] = ()
    """If several words or scores leave this board, a move for each, likeliest first."""
    basis: Basis = Basis.RULES
    shown: int | None = None
    """The total that was read from the game's own score, rightly or not."""

    @property
    def board(self) -> Board:
        return self.reading.board

    @property
    def choices(self) -> tuple[Move, ...]:
        """The options that the game's score leaves open, if there are several."""
        fitting = tuple(move for move in self.options if move.score == self.score)
        choices = fitting if self.basis is Basis.SCREEN and fitting else self.options
        return choices if len(choices) > 1 else ()

    @property
    def is_score_sure(self) -> bool:
        is_by_rules = self.basis is Basis.RULES and all(m.score == self.score for m in self.options)
        return is_by_rules or self.basis is Basis.SCREEN

    @property
    def is_sure(self) -> bool:
        """Whether both its word and its points are known."""
        return self.is_score_sure and not self.choices and self.kind is not TurnKind.UNIDENTIFIED

    @property
    def is_overruled(self) -> bool:
        """Whether the game gave its move other points than the rules do."""
        return self.move is not None and self.move.score != self.score

    def among(self, moves: Sequence[Move]) -> Turn:
        """The turn as any one of some moves, counted as the first."""
        distinct: dict[tuple[str, int], Move] = {}
        for move in moves:
            distinct.setdefault((move.word, move.score), move)
        options = tuple(distinct.values()) if len(distinct) > 1 else ()
        return replace(self, options=options).counted_as(moves[0])

    def counted_as(self, move: Move) -> Turn:
        """The turn with one of its options as its move. Points that the game showed stand."""
        turn = replace(
            self, move=move, score=self.score if self.basis is Basis.SCREEN else move.score
        )
        return replace(turn, words=tuple(dict.fromkeys(m.word for m in (move, *turn.choices))))

    def repeats(self, other: Turn) -> bool:
        """Whether both turns make the same step, whatever else is known of it."""
        if self is other:
            return True
        mine, theirs = ((t.kind, t.words[:1], t.move and t.move.score) for t in (self, other))
        return mine == theirs and may_be_equal(self.board, other.board)

    def after(self, move: Move, rules: Rules) -> Turn:
        falls = landings(self.board, move.cleared)
        settled = frozenset(falls[cell] for cell in self.settled if cell in falls)
        reading = self.reading.moved(rules.play(self.board, move), falls)
        is_guess = clears_hidden(self.board, move) or self.reading.doubts.keys() & move.cleared
        basis = Basis.UNKNOWN if is_guess else Basis.RULES
        return Turn(TurnKind.WORD, reading, move, (move.word,), move.score, settled, basis=basis)

    def raised(self, rules: Rules) -> Turn:
        """The turn in which a row rises, with its tiles hidden until they are seen or typed."""
        board = rules.raised(self.board, [Tile(HIDDEN)] * self.board.width)
        lift = self.board.height + 1 - board.height
        rises = {(row, column): (row - lift, column) for (row, column), _ in self.board.items()}
        reading = self.reading.moved(board, rises)
        unseen = {(board.height - 1, column): UNSEEN_ROW for column in range(board.width)}
        settled = frozenset(rises[cell] for cell in self.settled if cell in rises)
        reading = replace(reading, doubts={**reading.doubts, **unseen})
        return Turn(TurnKind.ROWS, reading, settled=settled)

    def corrected(self, cell: Cell, tile: Tile | None) -> Turn:
        reading = self.reading.corrected(cell, tile)
        return Turn(TurnKind.CORRECTION, reading, settled=self.settled | {cell})


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    rules: Rules
    turns: tuple[Turn, ...]
    """The first is the start."""

    @classmethod
    def starting(cls, reading: Reading, rules: Rules) -> Line:
        """A picture of a board that is not level is of a game under way, with an unknown score."""
        is_late = reading.lattice and len(set(map(len, reading.board.columns))) > 1
        basis = Basis.UNKNOWN if is_late else Basis.RULES
        return cls(rules, (Turn(TurnKind.START, reading, basis=basis),))

    def __len__(self) -> int:
        return len(self.turns)

    @property
    def last(self) -> Turn:
        return self.turns[-1]

    @property
    def board(self) -> Board:
        return self.last.board

    @property
    def score(self) -> int:
        return sum(turn.score for turn in self.turns)

    @property
    def bonus(self) -> int:
        """What ending the game here adds."""
        return self.rules.bonus(self.board) if self.has_moves else 0

    @property
    def total(self) -> int:
        return self.score + self.bonus

    @property
    def played(self) -> tuple[str, ...]:
        return tuple(turn.words[0] for turn in self.turns if turn.words)

    @property
    def spent(self) -> set[str]:
        """Every word that may have been played."""
        return {word for turn in self.turns for word in turn.words}

    @property
    def best_turn(self) -> Turn | None:
        return max((t for t in self.turns if t.words), key=lambda t: t.score, default=None)

    @property
    def has_moves(self) -> bool:
        return any(turn.kind not in (TurnKind.START, TurnKind.CORRECTION) for turn in self.turns)

    @property
    def confirmed(self) -> int:
        """How many turns lead up to the last total that the game's own score bore out."""
        totals = enumerate(accumulate(turn.score for turn in self.turns))
        return max((n + 1 for n, total in totals if self.turns[n].shown == total), default=0)

    @property
    def disputed(self) -> int | None:
        """A different total that the game seemed to show since then, which is not yet believed."""
        shown = (turn.shown for turn in reversed(self.turns[self.confirmed :]))
        return next((total for total in shown if total is not None), None)

    @property
    def undecided(self) -> int:
        """How many turns lead up to the last whose points the player could settle by a choice."""
        turns = enumerate(self.turns, start=1)
        return max((n for n, turn in turns if turn.choices and not turn.is_score_sure), default=0)

    @property
    def is_estimate(self) -> bool:
        """Whether the game's own score may differ, by its rules or by a tile that is in doubt."""
        moves = (turn for turn in self.turns[self.confirmed :] if turn.move)
        return any(self.rules.estimated or turn.basis is Basis.UNKNOWN for turn in moves)

    @property
    def is_score_sure(self) -> bool:
        is_each_sure = all(turn.is_score_sure for turn in self.turns[self.confirmed :])
        return is_each_sure and not self.is_estimate and self.disputed is None

    @property
    def uncorrected(self) -> Line:
        """The line before any corrections that end it."""
        kept = (n for n in range(len(self), 0, -1) if self.turns[n - 1].kind != TurnKind.CORRECTION)
        return self.until(next(kept))

    def until(self, count: int) -> Line:
        """The line as it stood after its first `count` turns."""
        return Line(self.rules, self.turns[:count])

    def with_turns(self, *turns: Turn) -> Line:
        return Line(self.rules, (*self.turns, *turns))

    def with_move(self, move: Move) -> Line:
        return self.with_turns(self.last.after(move, self.rules))

    def with_row(self) -> Line:
        return self.with_turns(self.last.raised(self.rules))

    def with_last(self, **known: Any) -> Line:
        """The line with more known of its last turn."""
        return self.with_turn(len(self) - 1, replace(self.last, **known))

    def with_turn(self, index: int, turn: Turn) -> Line:
        return Line(self.rules, (*self.turns[:index], turn, *self.turns[index + 1 :]))

    def shared_with(self, other: Line) -> int:
        """How many turns two lines have in common before they part."""
        pairs = enumerate(zip(self.turns, other.turns, strict=False))
        return next((n for n, (a, b) in pairs if not a.repeats(b)), min(len(self), len(other)))

    def rescored(self, rules: Rules) -> Line:
        """The same line by other rules. Points that the game showed stand."""
        turns = [self.turns[0]]
        for turn in self.turns[1:]:
            known = (turn.move, *turn.options) if turn.move else ()
            moves = [rules.move(turns[-1].board, move.path) for move in known]
            turns.append(turn.among(moves) if moves else turn)
        return Line(rules, tuple(turns))


def may_be_equal(one: Board, other: Board) -> bool:
    """Whether two boards differ in nothing but hidden tiles."""
    return one == other or (
        (one.height, one.width) == (other.height, other.width)
        and all(
            a == b or (a and b and (a.is_hidden or b.is_hidden))
            for a, b in zip(chain(*one.tiles), chain(*other.tiles), strict=True)
        )
    )
