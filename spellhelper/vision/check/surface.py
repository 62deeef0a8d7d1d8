"""Measures where a board's colours change. In a game they change only at the cells' borders."""

from __future__ import annotations

from functools import cached_property

import cv2
import numpy as np

from spellhelper.vision.colours import SIMILAR, commonest, difference, pixel_difference
from spellhelper.vision.locate.mosaic import STEPS, Mosaic, Side
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.patches import Flags, Floats, median_colour
from spellhelper.vision.straighten import View

BOARD = np.s_[1:-1, 1:-1]
"""The board's own cells, in an array that has the ring."""

_SCREEN_TOLERANCE, _CAMERA_TOLERANCE = 12, 40
"""How much one colour varies within a cell."""

# Lengths in samples.
_SCREEN_SLACK, _CAMERA_SLACK = 2, 5
"""How far a board's outer edge may be from its lattice's."""
_RIM = 5
"""Clear of the lines between tiles, and of a tilt too slight to have been straightened."""
_THICKEST_STROKE = 8
"""No letter, digit, pointer or selection line of a tower is thicker."""
_ALONG = slice(STEPS // 5, -STEPS // 5, 2)

_FEWEST_LETTERS = 8
"""Fewer place a lattice too roughly to tell."""
_NEARLY = 0.25
"""A rim has another cell's colour if it is within this share of the way from that one."""


class Surface:
    """Arrays indexed by the row and column of a board's cells, with a ring of cells round them."""

    def __init__(self, view: View, tiling: Tiling) -> None:
        self.view, self.mosaic, self._tiling = view, Mosaic.of(view, tiling.cells.grid), tiling
        self.page = tiling.theme.framed
        self.tolerance = _CAMERA_TOLERANCE if view.photographed else _SCREEN_TOLERANCE
        self.slack = _CAMERA_SLACK if view.photographed else _SCREEN_SLACK
        self._shape = rows, columns = tiling.size.rows + 2, tiling.size.columns + 2
        self._blocks = self.mosaic.pixels.reshape(rows, STEPS, columns, STEPS, 3).swapaxes(1, 2)
        sparse = self._blocks[:, :, 4::6, 4::6].reshape(rows * columns, -1, 3)
        self.colour = median_colour(sparse).reshape(rows, columns, 3)
        self.colour[BOARD] = tiling.cells.background
        self.seen = view.shows(tiling.cells.grid.grown(1).centres()).reshape(rows, columns)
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
        stroke = np.ones((_THICKEST_STROKE // 2,) * 2, np.uint8)
        solid = cv2.morphologyEx(other, cv2.MORPH_OPEN, stroke).reshape(
            rows, -1, columns, STEPS // 2
        )
        inner = slice(self.slack // 2, -(self.slack // 2))
        return np.asarray(solid[:, inner, :, inner].mean(axis=(1, 3)))

    @cached_property
    def margins(self) -> dict[Side, Floats]:
        """The colour right beside each cell of a side, where the picture shows any."""
        borders = {side: self.mosaic.border(side) for side in Side}
        depth = STEPS + self.slack
        return {
            side: median_colour(pixels[depth, :, _ALONG])
            for side, (pixels, seen) in borders.items()
            if seen[depth].all()
        }

    @cached_property
    def frame(self) -> dict[Side, Floats]:
        """The usual colour of each margin."""
        return {side: commonest(colours) for side, colours in self.margins.items()}

    @cached_property
    def rounded(self) -> Flags:
        """Whether each cell's colour stops short of most of its corners."""
        corners = self._blocks[
            :, :, _RIM - 1 :: STEPS - 2 * _RIM + 1, _RIM - 1 :: STEPS - 2 * _RIM + 1
        ]
        apart = difference(corners.astype(np.float32), self.colour[:, :, None, None])
        return np.asarray((apart > SIMILAR + self.tolerance).sum(axis=(2, 3)) > 2)

    @cached_property
    def spills(self) -> Flags:
        """Whether each cell's border with some letter's tile is off the lattice."""
        letters = np.pad(self._tiling.lettered & self._tiling.cells.lettered, 1)
        spills = np.zeros_like(letters)
        if letters.sum() < _FEWEST_LETTERS:
            return spills
        for side in Side:
            off = side.turned_down(self.displaced(side))[:-1]
            side.turned_down(spills)[:-1] |= off & side.turned_down(letters)[1:]
        return spills

    def displaced(self, side: Side) -> Flags:
        """Whether the border on this side of each cell is off the lattice, one way or the other."""
        arrays = (self.colour, self.rims[side], self.rims[side.opposite])
        colour, rim, facing = map(side.turned_down, arrays)
        apart = difference(colour[:-1], colour[1:])
        near = np.minimum(difference(rim[:-1], colour[1:]), difference(facing[1:], colour[:-1]))
        displaced = np.zeros(self._shape, bool)
        side.turned_down(displaced)[:-1] = (apart > self.tolerance) & (near < _NEARLY * apart)
        return displaced

    def _rim(self, side: Side) -> Floats:
        depth = STEPS - _RIM if side.outward > 0 else _RIM - 1
        line = self._blocks[:, :, *((_ALONG, depth) if side.is_wall else (depth, _ALONG))]
        return median_colour(line.reshape(-1, *line.shape[2:])).reshape(*self._shape, 3)


def touching(flags: Flags) -> Flags:
    """The flagged cells and those that share a side with one."""
    cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    return np.asarray(cv2.dilate(flags.astype(np.uint8), cross), bool)
