"""Draws marks on a board: for the overlay, the window and saved pictures alike.

Marks keep out of the middle of every cell, where the letter is and where live play watches for
change. Each kind has its own shape and a contrasting rim, so none depends on colour or theme.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

from PIL import Image, ImageDraw

from spellhelper.board import Cell
from spellhelper.geometry import Box, Lattice
from spellhelper.live.hint import MARK_COLOUR
from spellhelper.render.looks import Colour
from spellhelper.render.marks import Marks
from spellhelper.render.tiles import text_font

Point: TypeAlias = tuple[float, float]

PATH: Colour = MARK_COLOUR
CASING: Colour = (18, 18, 24)
LIGHT: Colour = (255, 255, 255)
DOUBT: Colour = (255, 226, 0)
SAVED: Colour = (175, 248, 255)

_SMOOTHING = 2
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
"""As (down, right), in order of preference. The top right is where the game puts digits."""


class Pen:
    """A clear, anti-aliased layer over part of a lattice. Lengths are in cells."""

    def __init__(self, lattice: Lattice, cells: Sequence[Cell]) -> None:
        rows, columns = [cell[0] for cell in cells], [cell[1] for cell in cells]
        first = lattice.box((min(rows), min(columns)))
        last = lattice.box((max(rows), max(columns)))
        pitch = min(lattice.cell_width, lattice.cell_height)
        span = Box(first.left, first.top, last.right - first.left, last.bottom - first.top)
        self.box = span.grown(math.ceil(pitch * 0.2))
        self._lattice = lattice.shifted(-self.box.left, -self.box.top).scaled(_SMOOTHING)
        self._unit = pitch * _SMOOTHING
        self._casing = max(_SMOOTHING, round(self._unit * 0.022))
        size = (self.box.width * _SMOOTHING, self.box.height * _SMOOTHING)
        self._image = Image.new("RGBA", size, (*CASING, 0))
        self._draw = ImageDraw.Draw(self._image)

    def finish(self) -> Image.Image:
        return self._image.reduce(_SMOOTHING)

    def point(self, cell: Cell, down: float = 0, right: float = 0) -> Point:
        x, y = self._lattice.centre(cell)
        return x + right * self._lattice.cell_width, y + down * self._lattice.cell_height

    def frame(self, cell: Cell, colour: Colour, width: float) -> None:
        """An outline just inside a cell's edge."""
        (left, top), (right, bottom) = self.point(cell, -0.49, -0.49), self.point(cell, 0.49, 0.49)
        stroke, radius, rim = round(width * self._unit), self._unit * 0.2, self._casing
        outer, inner = (
            (left, top, right, bottom),
            (left + rim, top + rim, right - rim, bottom - rim),
        )
        self._draw.rounded_rectangle(outer, radius, None, CASING, stroke + 2 * rim)
        self._draw.rounded_rectangle(inner, max(0, radius - rim), None, colour, stroke)

    def strokes(self, lines: Sequence[Sequence[Point]], colour: Colour, width: float) -> None:
        stroke = max(_SMOOTHING, round(width * self._unit))
        for fill, thickness in (CASING, stroke + 2 * self._casing), (colour, stroke):
            for line in lines:
                self._draw.line(line, fill, thickness)
                for joint in line:
                    self._draw.circle(joint, (thickness - 1) / 2, fill)

    def shape(self, points: Sequence[Point], colour: Colour, casing: Colour) -> None:
        self._draw.line([*points, *points[:2]], casing, 3 * self._casing, "curve")
        self._draw.polygon(points, colour)

    def badge(self, at: Point, text: str, radius: float, fill: Colour, ink: Colour) -> None:
        self._draw.circle(at, radius * self._unit, fill, ink, self._casing)
        size = radius * self._unit * (1.5 if len(text) == 1 else 1.2)
        self._draw.text(at, text, ink, text_font(max(1, round(size)), bold=True), "mm")


def marks_layer(lattice: Lattice, marks: Marks) -> tuple[Image.Image, Box] | None:
    """The marks on a clear layer, and where that lies. None if there is nothing to mark."""
    cells = [*marks.path, *marks.cleared, *marks.doubtful, *marks.saved]
    if not cells:
        return None
    pen = Pen(lattice, cells)
    for cell in set(marks.cleared) - set(marks.path):
        _cross(pen, cell)
    for cell in set(marks.saved) - set(marks.path):
        tips = (0.28, 0), (0.38, 0.13), (0.48, 0), (0.38, -0.13)
        pen.shape([pen.point(cell, *tip) for tip in tips], SAVED, CASING)
    for index, cell in enumerate(marks.path):
        pen.frame(cell, PATH, 0.05 if index else 0.095)
    for start, end in pairwise(marks.path):
        _arrow(pen, start, end)
    _number_steps(pen, marks.path)
    for cell in marks.doubtful:
        pen.badge(pen.point(cell, -0.37, 0.37), "?", 0.17, DOUBT, CASING)
    return pen.finish(), pen.box


def draw_marks(image: Image.Image, lattice: Lattice, marks: Marks) -> None:
    if drawn := marks_layer(lattice, marks):
        layer, box = drawn
        image.paste(layer, (box.left, box.top), layer)


def _cross(pen: Pen, cell: Cell) -> None:
    top, bottom, side = 0.32, 0.44, 0.06
    falling = pen.point(cell, top, -side), pen.point(cell, bottom, side)
    rising = pen.point(cell, bottom, -side), pen.point(cell, top, side)
    pen.strokes([falling, rising], PATH, 0.045)


def _arrow(pen: Pen, start: Cell, end: Cell) -> None:
    down, right = end[0] - start[0], end[1] - start[1]
    length = math.hypot(down, right)
    reach = 0.29 if down and right else 0.2

    def at(along: float, across: float) -> Point:
        return pen.point(
            start,
            down / 2 + (along * down + across * right) / length,
            right / 2 + (along * right - across * down) / length,
        )

    side = (-reach, 0.055), (reach - 0.23, 0.055), (reach - 0.23, 0.16)
    outline = [*side, (reach, 0), *((along, -across) for along, across in reversed(side))]
    pen.shape([at(*corner) for corner in outline], CASING, LIGHT)


def _number_steps(pen: Pen, path: Sequence[Cell]) -> None:
    """Number each tile in a corner that no arrow and no other number takes."""
    taken = {(a[0] + b[0], a[1] + b[1]) for a, b in pairwise(path)}  # in half cells
    arrows = set(taken)
    for number, cell in enumerate(path, start=1):
        spots = {
            (2 * cell[0] + down, 2 * cell[1] + right): (down, right) for down, right in _CORNERS
        }
        spot = min(spots, key=lambda corner: (corner in arrows, corner in taken))
        taken.add(spot)
        down, right = spots[spot]
        if number == 1:
            pen.badge(pen.point(cell, down * 0.42, right * 0.42), "1", 0.23, PATH, CASING)
        else:
            pen.badge(pen.point(cell, down * 0.37, right * 0.37), str(number), 0.17, CASING, LIGHT)
