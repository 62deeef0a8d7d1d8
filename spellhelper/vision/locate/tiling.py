"""What locating hands on."""

from __future__ import annotations

from dataclasses import dataclass

from spellhelper.board import Cell
from spellhelper.editions import Size
from spellhelper.geometry import Lattice
from spellhelper.reading import Doubt
from spellhelper.vision.locate.cells import Cells
from spellhelper.vision.locate.mosaic import Side
from spellhelper.vision.locate.theme import Theme
from spellhelper.vision.patches import Flags


@dataclass(frozen=True, slots=True)
class Tiling:
    """A board's cells, sorted into letters, blanks and the rest."""

    cells: Cells
    lettered: Flags
    blank: Flags
    theme: Theme
    doubts: dict[Cell, Doubt]
    tower: bool
    """Whether it may be SpellTower's, with gravity, stars and minimum lengths."""
    broken_sides: frozenset[Side] = frozenset()
    """Those on which parts of more letters show."""
    strays: int = 0
    """How many letters of its size stand close by, in no grid."""

    @property
    def lattice(self) -> Lattice:
        return self.cells.grid.lattice

    @property
    def size(self) -> Size:
        return Size(*self.lettered.shape)

    @property
    def tiled(self) -> Flags:
        return self.lettered | self.blank

    @property
    def is_full(self) -> bool:
        return bool(self.tiled.all())
