"""Measures where a board's colours change. In a game they change only at the cells' borders."""

from __future__ import annotations

from functools import cached_property

import cv2
import numpy as np

from spellhelper.vision.colours import SIMILAR, difference, pixel_difference
from spellhelper.vision.locate.mosaic import STEPS, Mosaic, Side
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.patches import Flags, Floats, median_colour
from spellhelper.vision.straighten import View

_SCREEN_TOLERANCE, _CAMERA_TOLERANCE = 12, 40
"""How much one colour varies within a cell."""
_SCREEN_INSET, _CAMERA_INSET = 2, 5
"""In samples: clear of the lines between tiles, and of the lattice's error."""
_THICKEST_STROKE = 8
"""In samples. No letter, digit, pointer or selection line of a tower is thicker."""
_NEARLY = 0.25
"""A rim has another cell's colour if it is within this share of the way from that one."""
_ALONG = slice(STEPS // 5, -STEPS // 5, 2)


class Surface:
    """Arrays indexed by the row and column of a board's cells, with a ring of cells round them."""

    def __init__(self, view: View, tiling: Tiling) -> None:
        self.view, self.mosaic = view, Mosaic.of(view, tiling.cells.grid)
        self.tolerance = _CAMERA_TOLERANCE if view.photographed else _SCREEN_TOLERANCE
        self.inset = _CAMERA_INSET if view.photographed else _SCREEN_INSET
        self._shape = rows, columns = tiling.size.rows + 2, tiling.size.columns + 2
        self._blocks = self.mosaic.pixels.reshape(rows, STEPS, columns, STEPS, 3).swapaxes(1, 2)
        sparse = self._blocks[:, :, 4::6, 4::6].reshape(rows * columns, -1, 3)
        self.colour = median_colour(sparse).reshape(rows, columns, 3)
        self.colour[1:-1, 1:-1] = tiling.cells.background
        centres = tiling.cells.grid.grown(1).centres()
        self.seen = view.shows(centres).reshape(rows, columns)
        self.rims = {side: self._rim(side) for side in Side}
        """The colour just inside each of a cell's sides."""

    @cached_property
    def patched(self) -> Floats:
        """The share of each cell that lies under solid patches of a colour not its own."""
        pixels, (rows, columns) = self.mosaic.pixels[::2, ::2], self._shape
        flat = self.colour.astype(np.uint8)
        own = cv2.resize(flat, pixels.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        apart = pixel_difference(pixels, np.asarray(own))
        other = (apart > max(self.tolerance, SIMILAR)).astype(np.uint8)
        solid = cv2.morphologyEx(
            other, cv2.MORPH_OPEN, np.ones((_THICKEST_STROKE // 2,) * 2, np.uint8)
        )
        inner = slice(self.inset // 2, -(self.inset // 2))
        return np.asarray(
            solid.reshape(rows, STEPS // 2, columns, -1)[:, inner, :, inner].mean((1, 3))
        )

    def displaced(self, side: Side) -> Flags:
        """Whether the border on this side of each cell is off the lattice, one way or the other."""
        colour, rim, facing = (
            side.turned_down(array)
            for array in (self.colour, self.rims[side], self.rims[side.opposite])
        )
        apart = difference(colour[:-1], colour[1:])
        near = np.minimum(difference(rim[:-1], colour[1:]), difference(facing[1:], colour[:-1]))
        displaced = np.zeros(self._shape, bool)
        side.turned_down(displaced)[:-1] = (apart > self.tolerance) & (near < _NEARLY * apart)
        return displaced

    def _rim(self, side: Side) -> Floats:
        depth = STEPS - 1 - self.inset if side.outward > 0 else self.inset
        line = (
            self._blocks[:, :, _ALONG, depth] if side.is_wall else self._blocks[:, :, depth, _ALONG]
        )
        return median_colour(line.reshape(-1, *line.shape[2:])).reshape(*self._shape, 3)


def touching(flags: Flags) -> Flags:
    """The flagged cells and those that share a side with one."""
    cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    return np.asarray(cv2.dilate(flags.astype(np.uint8), cross), bool)
