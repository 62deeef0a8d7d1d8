"""What a review finds, and the figures that sum it up. docs/review.md defines them for players."""

from dataclasses import dataclass
from typing import NamedTuple

from spellhelper.board import Board, Cell
from spellhelper.play.review.transcript import Ambiguity
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.rules import Move, Rules

GRADES = {"blunder": 0.20, "mistake": 0.10, "slip": 0.04, "good": 0.0}
"""Each grade, from the share of the game's highest reachable total that a move gave up.

A short search is off by about 3%, so a smaller loss than a slip says little.
"""
FINDING_WEIGHT = 2 / 3
MOST_KEY_TURNS = 4
NEARLY = 0.9
"""A word with this share of another's score is as good as it."""


class Reason(NamedTuple):
    """Why a move cost points. `text` may give the answer away, and `label` never does."""

    code: str
    label: str
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class ReviewedTurn:
    number: int
    """From 1."""
    board: Board
    """As it stood before the move."""
    move: Move | None
    """None if no word was identified. Such a turn is not judged."""
    best: Move | None
    """The top-scoring word not yet played."""
    everyday: Move | None
    """The same, among everyday words."""
    reachable: int = 0
    """The best total still to be had before the move, with any bonus."""
    line: tuple[Move, ...] = ()
    """The moves that reach it."""
    loss: int = 0
    """How much of `reachable` the move gave up. Never negative."""
    missed: int = 0
    """What `everyday` would have added to the score, unless passing it over paid off later."""
    exact: bool = False
    """Whether `loss` is proven, not estimated."""
    grade: str = "unknown"
    """`best` if nothing was lost or missed, one of `GRADES`, or `unknown`."""
    reasons: tuple[Reason, ...] = ()
    doubtful: frozenset[Cell] = frozenset()
    """The tiles that may have been misread."""
    pathless: tuple[str, int] | None = None
    """With no `move`: its word and score, if those are known."""

    def is_uncertain(self, move: Move) -> bool:
        return not self.doubtful.isdisjoint(move.path)

    @property
    def score(self) -> int:
        return self.move.score if self.move else self.pathless[1] if self.pathless else 0

    @property
    def word(self) -> str | None:
        return self.move.word if self.move else self.pathless[0] if self.pathless else None

    @property
    def better(self) -> Move | None:
        """The one move to show in place of the played one. A word a person knows comes first."""
        if self.move and self.everyday and NEARLY * self.everyday.score > self.score:
            return self.everyday
        if self.is_costly:
            return self.line[0]
        return (
            self.best if self.move and self.best and NEARLY * self.best.score > self.score else None
        )

    @property
    def is_costly(self) -> bool:
        return self.grade in GRADES and self.grade != "good"


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    rules: Rules
    lexicon: Lexicon
    turns: tuple[ReviewedTurn, ...]
    end: Board
    bonus: int
    """What ending the game on its last board adds."""
    still_reachable: int
    """What playing on could add to `score`."""
    finished: bool
    """Whether no word is left."""
    has_new_rows: bool = False
    ambiguities: tuple[Ambiguity, ...] = ()
    warnings: tuple[str, ...] = ()
    """Each is a `Message`."""

    @property
    def moves(self) -> list[Move]:
        return [turn.move for turn in self.turns if turn.move]

    @property
    def score(self) -> int:
        """The game's total, with any bonus."""
        return sum(turn.score for turn in self.turns) + self.bonus

    @property
    def loss(self) -> int:
        return sum(turn.loss for turn in self.turns)

    @property
    def par(self) -> int:
        """The best total found from the first board: the score, had nothing been given up."""
        return self.score + self.still_reachable + self.loss

    @property
    def finding(self) -> float:
        """From 0 to 100: the points taken, of those and the ones that were missed."""
        taken = self.score - self.bonus
        return _percent(taken, taken + sum(turn.missed for turn in self.turns))

    @property
    def planning(self) -> float:
        """From 0 to 100: the share of par that was scored, or is still within reach."""
        return _percent(self.par - self.loss, self.par)

    @property
    def accuracy(self) -> float:
        """From 0 to 100."""
        return FINDING_WEIGHT * self.finding + (1 - FINDING_WEIGHT) * self.planning

    @property
    def best_word(self) -> Move:
        return max(self.moves, key=lambda move: (move.score, len(move.word)))

    @property
    def longest_word(self) -> Move:
        return max(self.moves, key=lambda move: (len(move.word), move.score))

    @property
    def key_turns(self) -> tuple[ReviewedTurn, ...]:
        """The few that mattered, in the order played: the worst miss, and the largest losses."""
        worst = max(self.turns, key=lambda turn: turn.missed)
        chosen = {worst.number} if worst.missed > worst.score else set()
        for turn in sorted(self.turns, key=lambda turn: -turn.loss):
            if turn.is_costly and len(chosen) < MOST_KEY_TURNS:
                chosen.add(turn.number)
        return tuple(turn for turn in self.turns if turn.number in chosen)


def grade_of(loss: int, missed: int, highest_reachable: int) -> str:
    if not loss and not missed:
        return "best"
    return next(grade for grade, share in GRADES.items() if loss >= share * highest_reachable)


def _percent(part: int, whole: int) -> float:
    return 100 * part / whole if whole else 100.0
