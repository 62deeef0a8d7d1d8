"""What locating hands on."""

from __future__ import annotations

from dataclasses import dataclass

from spellhelper.editions import Size
from spellhelper.geometry import Lattice
from spellhelper.vision.confidence import PROBABLE, SURE
from spellhelper.vision.locate.cells import Cells
from spellhelper.vision.patches import Flags, Floats, Indices
from spellhelper.vision.scene import Holds


@dataclass(frozen=True, slots=True, kw_only=True)
class Tiling:
    """A board's cells, and what each of them holds."""

    cells: Cells
    holds: Indices
    """One of `Holds` for each cell."""
    rival: Indices
    """What else it may hold; the same where there is no doubt."""
    tower: bool
    """Whether it is SpellTower's, with gravity, stars and minimum lengths."""
    tower_probability: float = 0
    page: Floats
    """The colour just above the letters."""
    well_height: int | None = None
    walled: bool = False
    """Whether the picture shows how wide the well is."""
    warning: str | None = None
    """`cut-off`, `covered` or `fragment`, if the board may go on past these cells."""

    @property
    def lattice(self) -> Lattice:
        return self.cells.grid.lattice

    @property
    def size(self) -> Size:
        return Size(*self.holds.shape)

    @property
    def lettered(self) -> Flags:
        return self.has(Holds.LETTER)

    @property
    def legible(self) -> Flags:
        """Which letters leave little doubt, by their shape alone."""
        return self.lettered & (self.cells.confidence > PROBABLE)

    @property
    def is_full(self) -> bool:
        return not self.has(Holds.NOTHING).any()

    @property
    def has_star_shape(self) -> bool:
        return bool((self.cells.star[self.lettered & self.cells.lettered] > SURE).any())

    def has(self, content: Holds) -> Flags:
        flags: Flags = self.holds == content
        return flags
