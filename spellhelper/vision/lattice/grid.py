"""A lattice together with the letters' place in it."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from spellhelper.geometry import Lattice
from spellhelper.vision.letters import HEIGHT, X, Y
from spellhelper.vision.patches import Flags, Floats, Indices

TOWER_PITCH = (1.5, 2.7)
"""The least and greatest pitch of a tower, in capital heights."""
SLACK = 0.17
"""How far from its cell's middle a letter may be, in pitches."""
_SQUARE = 0.12
SAME_HEIGHT = 0.13


@dataclass(frozen=True, slots=True)
class LetterGrid:
    """A lattice, with the size of its letters and their place in a cell, both in cell heights."""

    lattice: Lattice
    capital: float
    offset: tuple[float, float] = (0.0, 0.0)
    lower: bool = False
    """Whether they are in lower case. Then `capital` is their x-height."""

    @classmethod
    def holding(cls, heights: Floats, cells: Indices, origin: Floats, step: Floats) -> LetterGrid:
        """The least grid for letters in some (column, row) cells; (0, 0) is about `origin`."""
        left, top = (origin + (cells.min(axis=0) - 0.5) * step).tolist()
        columns, rows = (np.ptp(cells, axis=0) + 1).tolist()
        count = len(heights)
        capital = np.sort(heights)[count // 5 : count * 2 // 3 + 1].mean()  # Q and J are taller.
        width, height = step.tolist()
        return cls(Lattice(left, top, width, height, rows, columns), float(capital / height))

    @property
    def pitch(self) -> float:
        return self.lattice.cell_height

    @property
    def size(self) -> int:
        return self.lattice.rows * self.lattice.columns

    @property
    def has_tower_cells(self) -> bool:
        square = abs(self.lattice.cell_width / self.pitch - 1) < _SQUARE
        return square and TOWER_PITCH[0] < 1 / self.capital < TOWER_PITCH[1]

    @property
    def of_letters(self) -> Lattice:
        """The lattice moved so that the letters are in the middles of its cells."""
        return self.lattice.shifted(self.offset[0] * self.pitch, self.offset[1] * self.pitch)

    def centres(self) -> Floats:
        """The (x, y) of every cell, in reading order."""
        at = self.lattice
        rows, columns = np.indices((at.rows, at.columns)).reshape(2, -1) + 0.5
        return np.column_stack([at.left + columns * at.cell_width, at.top + rows * at.cell_height])

    def holds(self, points: Floats) -> Flags:
        box, x, y = self.lattice.bounds, points[:, X], points[:, Y]
        return np.asarray((x > box.left) & (x < box.right) & (y > box.top) & (y < box.bottom))

    def fits(self, letters: Floats) -> Flags:
        """Which letters are as tall as this grid's."""
        return np.asarray(abs(letters[:, HEIGHT] / (self.capital * self.pitch) - 1) < SAME_HEIGHT)

    def surrounds(self, other: LetterGrid) -> bool:
        """Whether it has a cell to spare on every side of another grid."""
        box = other.lattice.bounds.grown(round(self.pitch / 4))
        return self.lattice.bounds.overlap(box) == box

    def part(self, top: int, bottom: int, left: int, right: int) -> LetterGrid:
        """The cells in a range of rows and columns, which may reach outside this grid."""
        moved = self.lattice.shifted(left * self.lattice.cell_width, top * self.pitch)
        return replace(self, lattice=replace(moved, rows=bottom - top, columns=right - left))

    def grown(self, cells: int) -> LetterGrid:
        return self.part(-cells, self.lattice.rows + cells, -cells, self.lattice.columns + cells)
