"""What a review finds, and the figures that sum it up. docs/review.md defines them for players."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from spellhelper.board import Board, Cell
from spellhelper.play.line import Line, Turn, TurnKind
from spellhelper.solver.rules import Move, Rules

COSTLY_GRADES = {"blunder": 3.5, "mistake": 1.5, "slip": 0.4}
"""The least loss for each, as a multiple of what the fullest board's letters are worth."""
NEARLY = 0.9
"""A word with this share of another's score is as good as it."""
FINDING_WEIGHT = 2 / 3
MOST_KEY_TURNS = 4


class Kind(StrEnum):
    LONGER_FORM = "longer-form"
    BETTER_PATH = "better-path"
    BETTER_WORD = "better-word"
    WORD_BROKEN = "word-broken"
    SET_UP = "better-line"
    STAR_SPENT = "star-spent"
    STAR_SWEPT = "star-swept"
    BONUS_LOST = "bonus-lost"
    COLUMN_STRANDED = "column-stranded"
    COLUMN_HIGH = "column-high"
    TOO_SOON = "too-soon"
    FATAL = "fatal"


ESTIMATED_KINDS = (Kind.COLUMN_HIGH, Kind.TOO_SOON, Kind.FATAL)
"""Their losses lie in rows that were still to come."""


class Lesson(NamedTuple):
    """Up to three moves that the player could have seen. None at all is to add a row."""

    kind: Kind
    moves: tuple[Move, ...]
    bonus: int = 0
    """The end bonus that they earn, if that is their point."""
    column: int | None = None
    """The column that they lower, if that is their point."""

    @property
    def total(self) -> int:
        return sum(move.score for move in self.moves) + self.bonus

    def is_met_by(self, move: Move, after: Board, rules: Rules) -> bool:
        """Whether a move does as well as the last of these. Grades and retries both go by it."""
        if move.fatal or self.kind is Kind.FATAL:
            return not move.fatal
        if self.bonus:
            return rules.bonus(after) >= self.bonus
        lowers = self.column is None or any(column == self.column for _, column in move.cleared)
        return lowers and move.score >= NEARLY * self.moves[-1].score


class Step(NamedTuple):
    """A move of a game, and the position that it was made in."""

    number: int
    board: Board
    doubtful: frozenset[Cell]
    spent: frozenset[str]
    """The words played before it."""
    turn: Turn

    @property
    def is_pass(self) -> bool:
        return self.turn.kind is TurnKind.ROWS


def steps_of(line: Line) -> list[Step]:
    """The words, the unidentified moves and the passes. In Rush, rows come by the clock."""
    steps: list[Step] = []
    spent, awaits_row = frozenset[str](), False
    for before, turn in pairwise(line.turns):
        if turn.kind is TurnKind.CORRECTION:
            continue
        is_row = turn.kind is TurnKind.ROWS
        if not is_row or not (awaits_row or line.rules.mode == "rush"):
            doubtful = frozenset(before.reading.doubts)
            steps.append(Step(len(steps) + 1, before.board, doubtful, spent, turn))
        spent, awaits_row = spent.union(turn.words), not is_row
    return steps


class Judgement(NamedTuple):
    best: Move | None
    """The top-scoring word that was there."""
    everyday: Move | None
    """The same, among everyday words and the player's own."""
    grade: str = "unknown"
    lesson: Lesson | None = None
    loss: int = 0
    """What the lesson gains over the move."""
    missed: int = 0
    """The part of the loss that one word would have saved."""
    set_up: str = ""
    """The player's later, bigger word that this move helped to line up."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    line: Line
    turns: tuple[tuple[Step, Judgement], ...]
    par: int
    """The total that was possible."""
    still_reachable: int
    """What playing on could add."""
    finished: bool
    risky: frozenset[str]
    """The words in it that the game may refuse."""

    @property
    def own_turns(self) -> list[tuple[Step, Judgement]]:
        """Those that count: judged, and made without the answer on show."""
        return [(s, j) for s, j in self.turns if j.grade != "unknown" and not s.turn.aided]

    @property
    def key_turns(self) -> list[tuple[Step, Judgement]]:
        """The costliest few, in the order played."""
        costly = [(s, j) for s, j in self.own_turns if j.lesson and j.grade in COSTLY_GRADES]
        chosen = nlargest(MOST_KEY_TURNS, costly, key=lambda turn: turn[1].loss)
        return sorted(chosen, key=lambda turn: turn[0].number)

    @property
    def costs(self) -> Counter[str]:
        """The player's losses, by the kind of lesson."""
        costs: Counter[str] = Counter()
        for _, judged in self.own_turns:
            costs.update({judged.lesson.kind: judged.loss} if judged.lesson else {})
        return costs

    @property
    def finding(self) -> float:
        """From 0 to 100: the points taken, of those and the ones that single words would add."""
        return self._share_kept([judged.missed for _, judged in self._measured])

    @property
    def planning(self) -> float:
        """The same, for the points that needed a look ahead."""
        return self._share_kept([judged.loss - judged.missed for _, judged in self._measured])

    @property
    def accuracy(self) -> float:
        return FINDING_WEIGHT * self.finding + (1 - FINDING_WEIGHT) * self.planning

    @property
    def points_a_row(self) -> float | None:
        rows = sum(turn.kind is TurnKind.ROWS for turn in self.line.turns)
        return sum(step.turn.score for step, _ in self.turns) / rows if rows else None

    @property
    def _measured(self) -> list[tuple[Step, Judgement]]:
        """With no move of the player's own, the figures describe the game but are not theirs."""
        return self.own_turns or list(self.turns)

    def _share_kept(self, losses: list[int]) -> float:
        taken = sum(step.turn.move.score for step, _ in self._measured if step.turn.move)
        taken += self.line.bonus * (self.turns[-1] in self._measured)
        return 100 * taken / (taken + sum(losses)) if any(losses) else 100.0
