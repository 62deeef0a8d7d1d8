"""What locating hands on."""

from __future__ import annotations

from dataclasses import dataclass

from spellhelper.board import Cell
from spellhelper.editions import Size
from spellhelper.geometry import Lattice
from spellhelper.vision.locate.cells import Cells
from spellhelper.vision.locate.mosaic import Side
from spellhelper.vision.locate.theme import Theme
from spellhelper.vision.network import Kind
from spellhelper.vision.odds import PROBABLE
from spellhelper.vision.patches import Flags

_LOWER_CASE_SHARE = 0.3


@dataclass(frozen=True, slots=True)
class Tiling:
    """A board's cells, sorted into letters, blanks and the rest."""

    cells: Cells
    lettered: Flags
    blank: Flags
    theme: Theme
    odd_cells: frozenset[Cell]
    """The letterless ones whose colour leaves it in doubt what they hold."""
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
    def legible(self) -> Flags:
        """Which letters leave little doubt, by their shape alone."""
        return self.lettered & (self.cells.sureness > PROBABLE)

    @property
    def is_full(self) -> bool:
        return bool(self.tiled.all())

    @property
    def is_played(self) -> bool:
        return self.tower and not self.is_full

    @property
    def is_lower_case(self) -> bool:
        return bool(self.cells.kind[self.lettered, Kind.LOWER].mean() > _LOWER_CASE_SHARE)
