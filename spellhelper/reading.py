"""A board together with what is known of how it was read."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from spellhelper.board import Board, Cell, Tile
from spellhelper.geometry import Lattice


@dataclass(frozen=True, slots=True)
class Doubt:
    """Why a cell may be misread, and what else it could hold, likeliest first.

    The alternatives are in the board's text form: `Q`, `E*`, `#`, `.`.
    """

    reason: str
    alternatives: tuple[str, ...] = ()
    code: str = "unsure"
    """`covered` if something hides the cell."""

    def __str__(self) -> str:
        others = f"; it may be {' or '.join(self.alternatives)}" if self.alternatives else ""
        return f"({self.reason.rstrip('.')}{others})"


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading:
    """A board, from a picture or from text."""

    board: Board
    doubts: Mapping[Cell, Doubt] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
    """Each is a `Message`, which has a `code`."""
    lattice: Lattice | None = None
    """Where the cells lie in the picture; None for a text board."""
    edition: str | None = None
    """`classic`, `plus` or `puzzmo`, where the picture's look tells."""
    cut_off: bool = False
    """Whether the board goes on past the edge of the picture or of its window."""
    grid_count: int = 1
    """How many letter grids the picture holds."""
    faces: Mapping[Cell, str] = field(default_factory=dict)
    """What a tile shows where that is not one letter from A to Z, as `QU` or `Ä`.

    The board has the nearest plain letter there, and the cell is in doubt, with the code `face`.
    """

    def corrected(self, cell: Cell, tile: Tile | None) -> Reading:
        """A copy with one cell set by the player, and so no longer in doubt."""
        doubts = {other: doubt for other, doubt in self.doubts.items() if other != cell}
        faces = {other: face for other, face in self.faces.items() if other != cell}
        return replace(self, board=self.board.with_tile(cell, tile), doubts=doubts, faces=faces)
