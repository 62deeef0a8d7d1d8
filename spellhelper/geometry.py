"""Where things are in a picture or on the screen, in pixels."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spellhelper.board import Cell
from spellhelper.errors import InputError

Pixels: TypeAlias = NDArray[np.uint8]
"""A picture: height x width x 3, in sRGB order."""
Point: TypeAlias = tuple[float, float]
Points: TypeAlias = NDArray[np.float64]
"""An array whose last axis is (x, y). A pixel's outer corner is at whole numbers."""

_UNBENDING_STEPS = 4


class Box(NamedTuple):
    """A rectangle of whole pixels."""

    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    def grown(self, margin: int) -> Box:
        return Box(
            self.left - margin, self.top - margin, self.width + 2 * margin, self.height + 2 * margin
        )

    def overlap(self, other: Box) -> Box | None:
        """The part that lies in both boxes, if any."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(left, top, right - left, bottom - top) if left < right and top < bottom else None


def crop(picture: Pixels, region: Box | None) -> tuple[Pixels, Box]:
    """The part of a picture that lies in a region, and where that part is."""
    whole = Box(0, 0, picture.shape[1], picture.shape[0])
    part = whole.overlap(region or whole)
    if part is None:
        raise InputError(
            f"The region lies outside the picture: keep it within {whole.width}x{whole.height}."
        )
    return picture[part.top : part.bottom, part.left : part.right], part


@dataclass(frozen=True, slots=True)
class Lattice:
    """Where a board's cells lie. `left` and `top` are the outer corner of cell (0, 0)."""

    left: float
    top: float
    cell_width: float
    cell_height: float
    rows: int
    columns: int

    @property
    def bounds(self) -> Box:
        first, last = self.box((0, 0)), self.box((self.rows - 1, self.columns - 1))
        return Box(first.left, first.top, last.right - first.left, last.bottom - first.top)

    def centre(self, cell: Cell) -> tuple[float, float]:
        """The middle of a cell, as (x, y)."""
        return (
            self.left + (cell[1] + 0.5) * self.cell_width,
            self.top + (cell[0] + 0.5) * self.cell_height,
        )

    def cell_at(self, x: float, y: float) -> Cell:
        """The cell at a point, which may be off the board."""
        return int((y - self.top) // self.cell_height), int((x - self.left) // self.cell_width)

    def box(self, cell: Cell) -> Box:
        x, y = self.left + cell[1] * self.cell_width, self.top + cell[0] * self.cell_height
        left, top = round(x), round(y)
        return Box(left, top, round(x + self.cell_width) - left, round(y + self.cell_height) - top)

    def shifted(self, right: float, down: float) -> Lattice:
        return replace(self, left=self.left + right, top=self.top + down)

    def scaled(self, factor: float) -> Lattice:
        return replace(
            self,
            left=self.left * factor,
            top=self.top * factor,
            cell_width=self.cell_width * factor,
            cell_height=self.cell_height * factor,
        )


@dataclass(frozen=True, slots=True)
class Warp:
    """How a flattened picture, with its board upright and square, lies in the original."""

    width: int
    height: int
    """The size of the flattened picture."""
    matrix: tuple[tuple[float, ...], ...]
    """The perspective, 3 x 3, from the flattened picture to the original."""
    bend: tuple[tuple[tuple[float, ...], ...], ...] = ()
    """For a bent page: rows of (x, y) nudges, made before the perspective.

    They are spread evenly from corner to corner of the flattened picture.
    """

    def to_original(self, points: ArrayLike) -> Points:
        """Where points of the flattened picture, or one (x, y), lie in the original."""
        flat = np.asarray(points, np.float64)
        return project(self.matrix, flat + self._nudges(flat))

    def to_flat(self, points: ArrayLike) -> Points:
        """Where points of the original, or one (x, y), lie in the flattened picture."""
        flat = bent = project(np.linalg.inv(self.matrix), np.asarray(points, np.float64))
        for _ in range(_UNBENDING_STEPS if self.bend else 0):
            flat = bent - self._nudges(flat)
        return flat

    def shifted(self, right: float, down: float) -> Warp:
        """The same warp for an original that has moved, as when it was cut from a larger one."""
        moved = np.array([[1, 0, right], [0, 1, down], [0, 0, 1]]) @ self.matrix
        return replace(self, matrix=tuple(map(tuple, moved.tolist())))

    def _nudges(self, flat: Points) -> Points:
        if not self.bend:
            return np.zeros_like(flat)
        mesh = np.array(self.bend)
        last = np.subtract(mesh.shape[1::-1], 1)
        place = (flat / (self.width, self.height)).clip(0, 1) * last
        corner = np.minimum(place.astype(int), last - 1)
        x, y = np.moveaxis(corner, -1, 0)
        across, down = np.moveaxis(place - corner, -1, 0)[..., None]
        upper = mesh[y, x] * (1 - across) + mesh[y, x + 1] * across
        lower = mesh[y + 1, x] * (1 - across) + mesh[y + 1, x + 1] * across
        return np.asarray(upper * (1 - down) + lower * down)


def project(matrix: ArrayLike, points: ArrayLike) -> Points:
    """Points as a 3 x 3 perspective matrix moves them."""
    matrix = np.asarray(matrix)
    moved = np.asarray(points) @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:])


def flagged_cells(flags: NDArray[np.bool_]) -> list[Cell]:
    """In reading order."""
    return [(row, column) for row, column in np.argwhere(flags).tolist()]
