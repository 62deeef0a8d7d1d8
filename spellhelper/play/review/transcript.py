"""A game as the review sees it: each move with the board that it was played on."""

from dataclasses import dataclass
from typing import NamedTuple

from spellhelper.board import Board, Cell
from spellhelper.solver.rules import Move, Rules


class Step(NamedTuple):
    board: Board
    move: Move | None
    """None if tiles went, but no word was identified."""
    doubtful: frozenset[Cell] = frozenset()
    """The tiles that may have been misread."""


class Ambiguity(NamedTuple):
    """A word of a typed list that fits the whole game in more than one way."""

    number: int
    """Its turn, from 1."""
    word: str
    scores: tuple[int, ...]
    """What it may have scored, highest first."""


@dataclass(frozen=True, slots=True)
class Transcript:
    """Rows and corrections come between steps, so a board need not follow from the last move."""

    rules: Rules
    steps: tuple[Step, ...]
    end: Board
    has_new_rows: bool = False
    ambiguities: tuple[Ambiguity, ...] = ()
    warnings: tuple[str, ...] = ()
    """Each is a `Message`."""

    @property
    def moves(self) -> list[Move]:
        return [step.move for step in self.steps if step.move]

    def words_before(self, index: int) -> frozenset[str]:
        return frozenset(step.move.word for step in self.steps[:index] if step.move)
