"""What is marked on a board, whichever way it is drawn."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from spellhelper.board import Cell
from spellhelper.reading import Doubt, Reading
from spellhelper.solver.rules import Move

if TYPE_CHECKING:
    from spellhelper.live.hint import Hint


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

    @classmethod
    def of(cls, reading: Reading, move: Move | None, saved: tuple[Cell, ...] = ()) -> Marks:
        path, cleared = (move.path, move.cleared) if move else ((), ())
        return replace(cls.of_doubts(reading.doubts, path), cleared=cleared, saved=saved)

    @classmethod
    def of_doubts(cls, doubts: Mapping[Cell, Doubt], path: tuple[Cell, ...] = ()) -> Marks:
        covered = tuple(cell for cell, doubt in doubts.items() if doubt.code == "covered")
        return cls(path, doubtful=tuple(doubts), covered=covered)

    @classmethod
    def of_hint(cls, hint: Hint) -> Marks:
        """A live hint's marks. A nudge shows only the start of the path."""
        marks = cls.of(hint.advice.reading, hint.move, hint.plan.saved if hint.plan else ())
        marks = replace(marks, done=hint.done)
        if hint.revealed is None:
            return marks
        if hint.is_silent:
            return cls()
        return replace(marks, path=marks.path[: hint.revealed], cleared=(), saved=())
