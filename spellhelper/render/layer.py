"""A clear layer to draw on in a board's own units, wherever and at whatever tilt the board lies.

Nothing drawn is see-through: the overlay is a window cut to the shape of its marks.
"""

import cmath
import math
from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np
from PIL import Image, ImageDraw

from spellhelper.board import Cell
from spellhelper.geometry import Box, Lattice, Points, Warp
from spellhelper.render.looks import CASING, Colour
from spellhelper.render.tiles import text_font

Spot: TypeAlias = complex
"""A place on the board, in cells from its top left corner: right + down * 1j."""

CORNERS = (1 - 1j, -1 - 1j, -1 + 1j, 1 + 1j)
"""The ways to a cell's corners, in order round it from the top right."""

_SMOOTH_PITCH = 128
"""Smaller cells are drawn at twice their size and reduced, for smooth edges."""
_REACH = 0.8
"""How far from its cell's middle a mark may lie, across or down."""
_RIM, _LEAST_RIM_PIXELS = 0.022, 0.8
_CIRCLE = np.array([cmath.rect(1, math.tau * step / 32) for step in range(33)])


def middle(cell: Cell) -> Spot:
    return complex(cell[1] + 0.5, cell[0] + 0.5)


class Layer:
    """Covers some cells of a lattice, which `warp` places in a photograph. Lengths are in cells."""

    def __init__(self, lattice: Lattice, cells: Iterable[Cell], warp: Warp | None = None) -> None:
        self._lattice, self._warp = lattice, warp
        spots = [middle(cell) for cell in cells]
        reached = self._in_picture([spot + _REACH * way for spot in spots for way in CORNERS])
        left, top = map(math.floor, reached.min(axis=0))
        right, bottom = map(math.ceil, reached.max(axis=0))
        self.box = Box(left, top, right - left, bottom - top)
        self.pitch = self._pitch_at(sum(spots) / len(spots))
        """Pixels to a cell."""
        self.rim = max(_RIM, _LEAST_RIM_PIXELS / self.pitch)
        self._zoom = 2 if self.pitch < _SMOOTH_PITCH else 1
        size = (self.box.width * self._zoom, self.box.height * self._zoom)
        self._image = Image.new("RGBa", size)  # Premultiplied, as reducing needs it.
        self._draw = ImageDraw.Draw(self._image)

    def finish(self) -> Image.Image:
        return self._image.reduce(self._zoom).convert("RGBA")

    def fill(self, outline: Sequence[Spot], colour: Colour) -> None:
        self._draw.polygon(self._on_layer(outline), colour)

    def disc(self, at: Spot, radius: float, colour: Colour) -> None:
        self.fill((at + radius * _CIRCLE).tolist(), colour)

    def ring(self, at: Spot, radius: float, width: float, colour: Colour) -> None:
        outer, inner = (radius + width / 2) * _CIRCLE, (radius - width / 2) * _CIRCLE[::-1]
        self.fill((at + np.concatenate([outer, inner])).tolist(), colour)

    def bar(self, start: Spot, end: Spot, width: float, colour: Colour) -> None:
        side = (end - start) / abs(end - start) * 0.5j * width
        self.fill([start + side, end + side, end - side, start - side], colour)

    def shape(self, outline: Sequence[Spot], colour: Colour, rim: Colour = CASING) -> None:
        """A filled, convex outline with a rim round it."""
        grown = []
        for index, corner in enumerate(outline):
            sides = corner - outline[index - 1], corner - outline[(index + 1) % len(outline)]
            one, other = (side / abs(side) for side in sides)
            grown.append(corner + self.rim * (one + other) / abs((one / other).imag))  # A mitre.
        self.fill(grown, rim)
        self.fill(outline, colour)

    def text(self, at: Spot, text: str, height: float, colour: Colour) -> None:
        """Upright in the picture, however the board is turned. `height` is to the em."""
        font = text_font(max(1, round(height * self._pitch_at(at) * self._zoom)), bold=True)
        x, y = self._on_layer([at])
        self._draw.text((x, y), text, colour, font, "mm")

    def _pitch_at(self, spot: Spot) -> float:
        here, right, below = self._in_picture([spot, spot + 1, spot + 1j])
        return round(min(math.dist(here, right), math.dist(here, below)), 3)

    def _in_picture(self, spots: Sequence[Spot]) -> Points:
        at = self._lattice
        cells = np.array(spots, np.complex128).view(np.float64).reshape(-1, 2)
        flat = cells * (at.cell_width, at.cell_height) + (at.left, at.top)
        return self._warp.to_original(flat) if self._warp else flat

    def _on_layer(self, spots: Sequence[Spot]) -> list[float]:
        """As x, y, x, y and so on."""
        return list(((self._in_picture(spots) - self.box[:2]) * self._zoom).ravel().tolist())
