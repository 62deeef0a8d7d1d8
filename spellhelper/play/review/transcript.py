"""A game as the review sees it: each move with the board that it was played on."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from spellhelper.board import Board, Cell
from spellhelper.errors import Message
from spellhelper.play.game import Game
from spellhelper.play.guide import Guide
from spellhelper.play.line import TurnKind
from spellhelper.solver.rules import Move, Rules


class Step(NamedTuple):
    board: Board
    move: Move | None
    """None if tiles went, but no word was identified."""
    doubtful: frozenset[Cell] = frozenset()
    """The tiles that may have been misread."""
    pathless: tuple[str, int] | None = None
    """With no `move`: its word and score, if an earlier release stored those."""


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
    guides: tuple[Guide, ...] = ()
    """The plans that were made during the game, which the review need not find again."""

    @classmethod
    def of(cls, game: Game) -> Transcript:
        record = game.main
        steps, warnings = [], []
        for before, turn in pairwise(record.turns):
            if turn.kind in (TurnKind.WORD, TurnKind.UNIDENTIFIED):
                pathless = (turn.words[0], turn.score) if turn.words and not turn.move else None
                doubtful = frozenset(before.reading.doubts)
                steps.append(Step(before.board, turn.move, doubtful, pathless))
            if len(turn.words) > 1:
                first, *others = (word.upper() for word in turn.words)
                cause = f"Turn {len(steps)} is taken as {first}, but may be {' or '.join(others)}."
                warnings.append(Message("ambiguous-move", cause))
        return cls(
            record.rules,
            tuple(steps),
            record.board,
            has_new_rows=any(turn.kind == TurnKind.ROWS for turn in record.turns),
            warnings=tuple(warnings),
            guides=game.guides,
        )

    @property
    def moves(self) -> list[Move]:
        return [step.move for step in self.steps if step.move]

    def words_before(self, index: int) -> frozenset[str]:
        earlier = self.steps[:index]
        pathless = (step.pathless[0] for step in earlier if step.pathless)
        return frozenset(step.move.word for step in earlier if step.move).union(pathless)
