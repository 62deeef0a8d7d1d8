"""What is marked on a board, whichever way it is drawn."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import TYPE_CHECKING

from spellhelper.board import Cell
from spellhelper.reading import Reading
from spellhelper.solver.rules import Move

if TYPE_CHECKING:
    from spellhelper.play.view import GameView, MoveView


@dataclass(frozen=True, slots=True)
class Marks:
    path: tuple[Cell, ...] = ()
    cleared: tuple[Cell, ...] = ()
    doubtful: tuple[Cell, ...] = ()
    saved: tuple[Cell, ...] = ()
    """The tiles that a plan is keeping for its big word."""
    covered: tuple[Cell, ...] = ()
    """The doubtful tiles that something hides."""
    done: int = 0
    """How many tiles of the path the player has selected."""
    fatal: bool = False
    """Whether the word loses the game."""

    @classmethod
    def of(
        cls, reading: Reading, move: Move | MoveView | None, saved: tuple[Cell, ...] = ()
    ) -> Marks:
        covered = tuple(cell for cell, doubt in reading.doubts.items() if doubt.code == "covered")
        marks = cls(doubtful=tuple(reading.doubts), covered=covered, saved=saved)
        if not move:
            return marks
        return replace(marks, path=move.path, cleared=move.cleared, fatal=move.fatal)

    @classmethod
    def of_game(cls, game: GameView, selected: Collection[Cell] = ()) -> Marks:
        """The marks of a game's hint, of which the player may have `selected` the start."""
        if game.revealed == 0:
            return cls()
        marks = cls.of(game.reading, game.hint, game.plan.saved if game.plan else ())
        # A selected star, or a tile under a pop-up, may not look selected.
        counts = enumerate(accumulate(cell in selected for cell in marks.path), start=1)
        done = [n for n, seen in counts if marks.path[n - 1] in selected and 2 * seen >= n]
        return replace(marks, done=max(done, default=0))
