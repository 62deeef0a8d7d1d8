"""Everything that happened in one game. A record never changes: each step makes another."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum
from functools import cached_property

from spellhelper.board import Board, Cell, Tile
from spellhelper.reading import Reading
from spellhelper.solver.planner import Plan
from spellhelper.solver.rules import Move, Rules, landings

KEPT_PLANS = 4


class TurnKind(StrEnum):
    START = "start"
    WORD = "word"
    """Its board is exactly what its move leaves of the board before."""
    UNIDENTIFIED = "unidentified"
    """Tiles went, by no path that could be found."""
    ROWS = "rows"
    """New rows rose from below, as in Puzzle mode."""
    CORRECTION = "correction"
    """The player, or a better picture, set a tile right."""


@dataclass(frozen=True, slots=True)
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

    @property
    def board(self) -> Board:
        return self.reading.board

    def after(self, move: Move, rules: Rules, others: tuple[str, ...] = ()) -> Turn:
        falls = landings(self.board, move.cleared)
        settled = frozenset(falls[cell] for cell in self.settled if cell in falls)
        reading = self.reading.moved(rules.play(self.board, move), falls)
        return Turn(TurnKind.WORD, reading, move, (move.word, *others), move.score, settled)

    def corrected(self, cell: Cell, tile: Tile | None) -> Turn:
        reading = self.reading.corrected(cell, tile)
        return Turn(TurnKind.CORRECTION, reading, settled=self.settled | {cell})


@dataclass(frozen=True)
class Course:
    """A plan, with the board that it starts from. The game is on it while their boards agree."""

    goal: str
    start: Board
    plan: Plan
    rules: Rules

    @cached_property
    def boards(self) -> tuple[Board, ...]:
        """The board before each move, then the last one."""
        boards = [self.start]
        for move in self.plan.moves:
            boards.append(self.rules.play(boards[-1], move))
        return tuple(boards)

    def steps_done(self, board: Board) -> int | None:
        """How many of the plan's moves lead to a board, or None if it is off the plan."""
        return self.boards.index(board) if board in self.boards else None


@dataclass(frozen=True, slots=True)
class GameRecord:
    rules: Rules
    turns: tuple[Turn, ...]
    """The first is the start."""
    courses: tuple[Course, ...] = ()
    """The last few plans, newest first, so that an undo finds its plan again."""
    vetoed: frozenset[str] = frozenset()
    """Words that the player does not want in this game."""
    started: datetime = field(default_factory=lambda: datetime.now(UTC))
    id: int | None = None
    """Its number in the store, once it is saved."""
    revision: int = 0
    """Counts its saved changes. The store tells by it that another program has played on."""

    @classmethod
    def starting(cls, reading: Reading, rules: Rules) -> GameRecord:
        return cls(rules, (Turn(TurnKind.START, reading),))

    @property
    def board(self) -> Board:
        return self.turns[-1].board

    @property
    def score(self) -> int:
        return sum(turn.score for turn in self.turns)

    @property
    def total(self) -> int:
        """The score, with the bonus for ending here."""
        return self.score + (self.rules.bonus(self.board) if self.has_moves else 0)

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
        return any(turn.kind in (TurnKind.WORD, TurnKind.UNIDENTIFIED) for turn in self.turns)

    def with_turns(self, *turns: Turn) -> GameRecord:
        return replace(self, turns=(*self.turns, *turns))

    def with_move(self, move: Move, others: tuple[str, ...] = ()) -> GameRecord:
        return self.with_turns(self.turns[-1].after(move, self.rules, others))

    def with_course(self, course: Course) -> GameRecord:
        """With a new plan, in place of any other from the same board."""
        others = (old for old in self.courses if old.start != course.start)
        return replace(self, courses=(course, *others)[:KEPT_PLANS])

    def until(self, count: int) -> GameRecord:
        """The game as it stood after its first `count` turns."""
        return replace(self, turns=self.turns[:count])

    def forked(self) -> GameRecord:
        """A copy that is stored as a game of its own."""
        return replace(self, started=datetime.now(UTC), id=None, revision=0)

    def is_same_as(self, other: GameRecord) -> bool:
        """Whether both are records of one game, at any turn."""
        return (self.started, self.id) == (other.started, other.id)

    def rescored(self, rules: Rules) -> GameRecord:
        """The same game by other rules, without its plans. Every edition clears the same tiles."""
        turns = [self.turns[0]]
        for turn in self.turns[1:]:
            move = turn.move and rules.move(turns[-1].board, turn.move.path)
            turns.append(replace(turn, move=move, score=move.score) if move else turn)
        return replace(self, rules=rules, turns=tuple(turns), courses=())
