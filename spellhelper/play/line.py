"""A line of play: a first board, and the turns that follow from it. It never changes."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise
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
    """New rows rose from below. With no word before them, the player passed."""
    CORRECTION = "correction"
    """The player, or a better picture, set a tile right."""


@dataclass(frozen=True, slots=True, eq=False)
class Turn:
    """A board, and what led to it."""

    kind: TurnKind
    reading: Reading
    move: Move | None = None
    words: tuple[str, ...] = ()
    """The word played, then any others that would have left the same board."""
    score: int = 0
    settled: frozenset[Cell] = frozenset()
    """The tiles that the player has corrected, which no later picture overrules."""
    aided: bool = False
    """Whether it was played with the answer on show."""

    @property
    def board(self) -> Board:
        return self.reading.board

    def repeats(self, other: Turn) -> bool:
        """Whether both turns make the same step, whatever else is known of it."""
        mine, theirs = ((t.kind, t.words[:1], t.score, t.board) for t in (self, other))
        return self is other or mine == theirs

    def after(self, move: Move, rules: Rules, others: tuple[str, ...] = ()) -> Turn:
        falls = landings(self.board, move.cleared)
        settled = frozenset(falls[cell] for cell in self.settled if cell in falls)
        reading = self.reading.moved(rules.play(self.board, move), falls)
        return Turn(TurnKind.WORD, reading, move, (move.word, *others), move.score, settled)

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
        return cls(rules, (Turn(TurnKind.START, reading),))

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
    def is_estimate(self) -> bool:
        """Whether the game's own score may differ, by its rules or by a hidden tile's value."""
        return self.rules.estimated or any(
            turn.move and clears_hidden(before.board, turn.move)
            for before, turn in pairwise(self.turns)
        )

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

    def with_move(self, move: Move, others: tuple[str, ...] = ()) -> Line:
        return self.with_turns(self.last.after(move, self.rules, others))

    def with_row(self) -> Line:
        return self.with_turns(self.last.raised(self.rules))

    def with_last(self, **known: Any) -> Line:
        """The line with more known of its last turn."""
        return Line(self.rules, (*self.turns[:-1], replace(self.last, **known)))

    def shared_with(self, other: Line) -> int:
        """How many turns two lines have in common before they part."""
        pairs = enumerate(zip(self.turns, other.turns, strict=False))
        return next((n for n, (a, b) in pairs if not a.repeats(b)), min(len(self), len(other)))

    def rescored(self, rules: Rules) -> Line:
        """The same line by other rules. Every edition clears the same tiles."""
        turns = [self.turns[0]]
        for turn in self.turns[1:]:
            move = turn.move and rules.move(turns[-1].board, turn.move.path)
            turns.append(replace(turn, move=move, score=move.score) if move else turn)
        return Line(rules, tuple(turns))
