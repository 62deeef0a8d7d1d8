"""A board together with what is known of how it was read."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from spellhelper.board import Board, Cell, Tile
from spellhelper.errors import InputError, code_of

if TYPE_CHECKING:
    from spellhelper.geometry import Lattice, Point, Warp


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
    """Where the cells lie in the picture, once flattened by `warp`; None for a text board."""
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
    warp: Warp | None = None
    """How a tilted, turned or photographed picture was flattened; None for an upright one."""
    well_height: int | None = None
    """How many rows the well holds, its empty ones included, where the picture shows that."""

    def corrected(self, cell: Cell, tile: Tile | None) -> Reading:
        """A copy with one cell set by the player, and so no longer in doubt."""
        doubts = {other: doubt for other, doubt in self.doubts.items() if other != cell}
        faces = {other: face for other, face in self.faces.items() if other != cell}
        return self._changed(self.board.with_tile(cell, tile), doubts, faces)

    def moved(self, board: Board, landings: Mapping[Cell, Cell]) -> Reading:
        """The reading of `board`, where tiles have landed anew. What is known goes with them."""
        doubts = {landings[at]: doubt for at, doubt in self.doubts.items() if at in landings}
        faces = {landings[at]: face for at, face in self.faces.items() if at in landings}
        return self._changed(board, doubts, faces)

    def _changed(self, board: Board, doubts: dict[Cell, Doubt], faces: dict[Cell, str]) -> Reading:
        return replace(self, board=board, doubts=doubts, faces=faces).without_past_warnings()

    def without_past_warnings(self) -> Reading:
        """A cover is past once its tiles are filled in or played, and a cut once all is seen."""
        is_covered = any(doubt.code == "covered" for doubt in self.doubts.values())
        stands = {"covered": is_covered, "cut-off": self.cut_off}
        return replace(
            self, warnings=tuple(w for w in self.warnings if stands.get(code_of(w), True))
        )

    def point(self, row: float, column: float) -> Point:
        """The (x, y) in the original picture of a place on the board, or near it.

        Cell (0, 0) reaches from (0, 0) to (1, 1). Raises InputError for a typed board.
        """
        at = self.lattice
        if at is None:
            raise InputError("The board was typed, so its cells have no place in a picture.")
        x, y = at.left + column * at.cell_width, at.top + row * at.cell_height
        if self.warp:
            x, y = self.warp.to_original((x, y)).tolist()
        return x, y

    def centre(self, cell: Cell) -> Point:
        """The middle of a cell in the original picture."""
        return self.point(cell[0] + 0.5, cell[1] + 0.5)

    def corners(self, cell: Cell) -> list[Point]:
        """A cell's corners in the original picture, clockwise from its letter's top left."""
        steps = (0, 0), (0, 1), (1, 1), (1, 0)
        return [self.point(cell[0] + down, cell[1] + right) for down, right in steps]

    def shifted(self, right: float, down: float) -> Reading:
        """The same reading of a picture that has moved, as when it was cut from a larger one."""
        if self.warp:
            return replace(self, warp=self.warp.shifted(right, down))
        return replace(self, lattice=self.lattice and self.lattice.shifted(right, down))
