"""A grid and the ring of cells round it, resampled so that every cell has the same pixels."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from spellhelper.geometry import Pixels
from spellhelper.vision.locate.grid import LetterGrid
from spellhelper.vision.patches import Flags, resample
from spellhelper.vision.straighten import View

STEPS = 32
"""Samples to a cell, each way."""

_Item = TypeVar("_Item", bound=np.generic)


class Side(IntEnum):
    BOTTOM = 0
    TOP = 1
    RIGHT = 2
    LEFT = 3

    @property
    def opposite(self) -> Side:
        return Side(self ^ 1)

    @property
    def is_wall(self) -> bool:
        return self >= Side.RIGHT

    @property
    def outward(self) -> int:
        """Whether rows, or columns, count up or down towards this side."""
        return -1 if self % 2 else 1

    def turned_down(self, array: NDArray[_Item]) -> NDArray[_Item]:
        """A view of an array of rows and columns, in which this side is the last row."""
        return (array.swapaxes(0, 1) if self.is_wall else array)[:: self.outward]


@dataclass(frozen=True, slots=True)
class Mosaic:
    view: View
    grid: LetterGrid
    pixels: Pixels

    @classmethod
    def of(cls, view: View, grid: LetterGrid) -> Mosaic:
        at = grid.grown(1).lattice
        step = at.cell_width / STEPS, at.cell_height / STEPS
        size = at.columns * STEPS, at.rows * STEPS
        return cls(view, grid, resample(view.pixels, (at.left, at.top), step, size, smooth=False))

    def border(self, side: Side) -> tuple[Pixels, Flags]:
        """A side's outer cells and then the ring's: pixels, and which of them are in the picture.

        The pixels are indexed by depth, cell and place along it; the flags by the first two.
        """
        strip = side.turned_down(self.pixels)[-2 * STEPS :, STEPS:-STEPS]
        at = self.grid.lattice
        middles = side.turned_down(self.grid.centres().reshape(at.rows, at.columns, 2))[-1]
        outward = (at.cell_width, 0) if side.is_wall else (0, at.cell_height)
        depths = side.outward * ((np.arange(2 * STEPS) + 0.5) / STEPS - 0.5)
        seen = self.view.shows(middles + np.outer(depths, outward)[:, None])
        return strip.reshape(2 * STEPS, -1, STEPS, 3), seen
