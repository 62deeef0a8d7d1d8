"""The easy case: lattices of upright letters, which lie square to the picture."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from spellhelper.editions import TALLEST_TOWER, WIDEST_TOWER
from spellhelper.geometry import Pixels
from spellhelper.vision.lattice.grid import SLACK, LetterGrid
from spellhelper.vision.lattice.meshes import FEWEST, Mesh, find_meshes
from spellhelper.vision.lattice.remnants import find_remnants
from spellhelper.vision.letters import HEIGHT
from spellhelper.vision.patches import Flags, Floats, Indices, groups_of

_MOST_SEEDS = 16
_MOST_TILT = 0.1
_CELL_SHAPES = (0.58, 1.8)
"""The least and greatest width of a cell, in its heights."""
_MOST_SHIFT, _SHIFT_COST = 0.09, 60
"""In cells: how far tiles' middles may be from their letters', and the bias towards none."""


def find_grids(picture: Pixels, letters: Floats) -> Iterator[LetterGrid]:
    """Every lattice that some of the letters sit on, just large enough to hold them."""
    free, middles = np.ones(len(letters), bool), letters[:, :2].astype(np.float64)
    for mesh in find_meshes(middles, letters[:, HEIGHT], np.ones(len(free)), _MOST_SEEDS):
        for part in _parts(mesh):
            if free[part.members].any() and (grid := _squared(letters, part)):
                free &= ~(grid.holds(letters) & grid.fits(letters))
                yield _aligned(picture, grid)
    for grid in find_remnants(picture, letters[free]):
        yield _aligned(picture, grid)


def _parts(mesh: Mesh) -> Iterator[Mesh]:
    """A mesh's larger islands, since two games may share a lattice by chance."""
    columns, rows = (mesh.cells - mesh.cells.min(axis=0)).T
    taken = np.zeros((rows.max() + 1, columns.max() + 1), bool)
    taken[rows, columns] = True
    for group in groups_of(taken):
        if (island := group[rows, columns]).sum() >= FEWEST:
            yield Mesh(mesh.members[island], mesh.cells[island])


def _squared(letters: Floats, mesh: Mesh) -> LetterGrid | None:
    """The grid of a mesh that lies square, with the letters past its gaps and covers."""
    points, own = letters[:, :2], letters[mesh.members]
    terms = np.column_stack([mesh.cells, np.ones(len(own))])
    steps = abs(np.linalg.lstsq(terms, own[:, :2], rcond=None)[0][:2])
    step, tilt = steps.max(axis=0), steps.min(axis=0)
    if (tilt >= _MOST_TILT * step).any() or not _CELL_SHAPES[0] < step[0] / step[1] < _CELL_SHAPES[
        1
    ]:
        return None
    middle = own[abs(own[:, :2] - own[:, :2].mean(axis=0)).sum(axis=1).argmin(), :2]
    cells = ((points - middle) / step).round().astype(int)
    origin, step = _fitted(own[:, :2], cells[mesh.members], step)
    grid = LetterGrid.holding(own[:, HEIGHT], cells[mesh.members], origin, step)
    cells = ((points - origin) / step).round().astype(int)
    fitting = abs((points - origin) / step - cells).max(axis=1) < SLACK / 2
    members = np.isin(np.arange(len(points)), mesh.members)
    members |= _within_tower(cells, members, fitting & grid.fits(letters))
    origin, step = _fitted(points[members], cells[members], step)
    return LetterGrid.holding(letters[members, HEIGHT], cells[members], origin, step)


def _within_tower(cells: Indices, members: Flags, fitting: Flags) -> Flags:
    """The fitting letters that have neighbours, if one tower could hold them and the members."""
    low, high = cells[members].min(axis=0), cells[members].max(axis=0)
    largest = np.maximum((WIDEST_TOWER, TALLEST_TOWER), high - low + 1)
    places = cells @ (1, 1j)
    joining = fitting & (
        np.isin(places[:, None] + [1, -1, 1j, -1j], places[fitting]).sum(axis=1) > 1
    )
    joining &= ((cells > high - largest) & (cells < low + largest)).all(axis=1)
    return np.asarray(joining & (np.ptp(cells[joining | members], axis=0) < largest).all())


def _fitted(points: Floats, cells: Indices, step: Floats) -> tuple[Floats, Floats]:
    """The origin and step by least squares, leaning on the old step while there are few cells."""
    spread = cells - cells.mean(axis=0)
    step = ((spread * points).sum(axis=0) + step) / ((spread * spread).sum(axis=0) + 1)
    return np.median(points - cells * step, axis=0), step


def _aligned(picture: Pixels, grid: LetterGrid) -> LetterGrid:
    """Move a tower's lattice from its letters' middles onto its tiles' edges."""
    if not grid.has_tower_cells:
        return grid
    at = grid.lattice
    box = at.bounds.grown(round(grid.pitch / 4))
    left, top = max(box.left, 0), max(box.top, 0)
    grey = cv2.cvtColor(picture[top : box.bottom, left : box.right], cv2.COLOR_RGB2GRAY)
    columns = cv2.reduce(
        cv2.absdiff(grey[:, 2:], grey[:, :-2]), 0, cv2.REDUCE_AVG, None, cv2.CV_32F
    )
    rows = cv2.reduce(cv2.absdiff(grey[2:], grey[:-2]), 1, cv2.REDUCE_AVG, None, cv2.CV_32F)
    right = _best_shift(np.asarray(columns, float)[0], at.left - left, at.cell_width, at.columns)
    down = _best_shift(np.asarray(rows, float)[:, 0], at.top - top, at.cell_height, at.rows)
    offset = (-right / grid.pitch, -down / grid.pitch)
    return replace(grid, lattice=at.shifted(right, down), offset=offset)


def _best_shift(profile: Floats, start: float, step: float, count: int) -> float:
    shifts = np.linspace(-_MOST_SHIFT, _MOST_SHIFT, 37)
    borders = start + step * (np.arange(count + 1) + shifts[:, None])
    smooth = np.convolve(profile, [0.25, 0.5, 0.25], "same")
    strength = np.interp(borders, np.arange(len(profile)) + 1.5, smooth, 0, 0).mean(axis=1)
    merit = strength / (strength.max() + 1) - _SHIFT_COST * shifts**2
    return float(step * shifts[merit.argmax()])
