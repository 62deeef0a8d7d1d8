"""What is marked on a board, whichever way it is drawn."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import TYPE_CHECKING

from spellhelper.board import Cell
from spellhelper.reading import Doubt, Reading
from spellhelper.solver.rules import Move

if TYPE_CHECKING:
    from spellhelper.play.view import GameView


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
    def of_game(cls, game: GameView, selected: Collection[Cell] = ()) -> Marks:
        """The marks of a game's hint, of which the player may have `selected` the start."""
        if game.revealed == 0:
            return cls()
        path, cleared = (game.hint.path, game.hint.cleared) if game.hint else ((), ())
        return replace(
            cls.of_doubts(game.reading.doubts, path),
            cleared=cleared,
            saved=game.plan.saved if game.plan else (),
            done=len(list(takewhile(selected.__contains__, path))),
        )
