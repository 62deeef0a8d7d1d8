"""Fits lattices to letters of one height."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from spellhelper.editions import NARROWEST_TOWER, TALLEST_TOWER, WIDEST_TOWER
from spellhelper.geometry import Pixels
from spellhelper.vision.letters import HEIGHT, X, Y
from spellhelper.vision.locate.grid import SLACK, LetterGrid
from spellhelper.vision.locate.remnants import find_remnants
from spellhelper.vision.patches import Flags, Floats, Indices

# Lengths between letters, in letter heights.
_SAME_HEIGHT = 0.13
_IN_ROW, _IN_COLUMN = 0.2, 0.3
_PITCHES = (0.9, 5.5)
_REMNANT_REACH = (22, 7)
"""Across and down."""

_CELL_SHAPES = (0.58, 1.9)
"""The least and greatest width of a cell, in its heights."""
_SAME_STEP = 0.12
_MOST_TRIES = 40
_STRIDE = 2
"""In cells: how far a growing lattice reaches for its next letter."""
_FEWEST_LETTERS, _FEWEST_LINES = 8, 3
_FEWEST_BEYOND_COVER = 3
_LEAST_NEIGHBOURS = 1.2
"""On average, for each letter. Letters that line up by chance have fewer."""
_DENSE = 0.8
_ON_BORDER, _MOST_ON_BORDERS = 0.3, 0.25
_MOST_SHIFT, _SHIFT_COST = 0.09, 60
"""In cells: how far tiles' middles may be from their letters', and the bias towards none."""


def find_grids(picture: Pixels, letters: Floats) -> Iterator[LetterGrid]:
    """Every lattice that some of the letters sit on, just large enough to hold them."""
    x, y, height = letters[:, :3].T.astype(np.float32)
    across, down = x - x[:, None], y - y[:, None]
    alike = abs(height - height[:, None]) < _SAME_HEIGHT * np.maximum(height, height[:, None]) + 1
    in_row = alike & (abs(down) < _IN_ROW * height)
    in_column = alike & (abs(across) < _IN_COLUMN * height)
    steps = np.column_stack([_nearest(across, in_row, height), _nearest(down, in_column, height)])
    free = np.ones(len(letters), bool)
    for seed, step in _seeds(steps, height, alike, free):
        members, grid = _grow(letters, free & alike[seed], seed, step)
        if grid and not _skips_letters(grid, letters):
            free &= ~(members | (grid.holds(letters) & alike[seed]))
            yield _aligned(picture, grid)
    linked = in_row & (abs(across) < _REMNANT_REACH[X] * height)
    linked |= in_column & (abs(down) < _REMNANT_REACH[Y] * height)
    for grid in find_remnants(picture, letters, linked & free & free[:, None]):
        yield _aligned(picture, grid)


def sized_like(grid: LetterGrid, letters: Floats) -> Flags:
    """Which letters are as tall as a grid's."""
    return np.asarray(abs(letters[:, HEIGHT] / (grid.capital * grid.pitch) - 1) < _SAME_HEIGHT)


def _nearest(distance: Floats, aligned: Flags, height: Floats) -> Floats:
    ahead = aligned & (distance > _PITCHES[0] * height)
    return np.asarray(np.min(distance, axis=1, where=ahead, initial=1e9))


def _seeds(
    steps: Floats, height: Floats, alike: Flags, free: Flags
) -> Iterator[tuple[int, Floats]]:
    """Free letters with neighbours to the right and below, the commonest spacing first."""
    shape, near = steps[:, X] / steps[:, Y], steps.max(axis=1) < _PITCHES[1] * height
    seeds = np.flatnonzero(near & (shape > _CELL_SHAPES[0]) & (shape < _CELL_SHAPES[1]))
    agree = alike[np.ix_(seeds, seeds)]
    for step in steps[seeds].T:
        agree &= abs(step - step[:, None]) < _SAME_STEP * step
    order = (n for n in np.argsort(-agree.sum(axis=1), kind="stable") if free[seeds[n]])
    for _, n in zip(range(_MOST_TRIES), order, strict=False):
        yield int(seeds[n]), np.median(steps[seeds[agree[n]]], axis=0)


def _grow(
    letters: Floats, allowed: Flags, seed: int, step: Floats
) -> tuple[Flags, LetterGrid | None]:
    """Spread from one letter to those near it on the lattice, refitting as it grows."""
    points, origin = letters[:, :2], letters[seed, :2]
    members = np.arange(len(letters)) == seed
    while True:
        places = (points - origin) / step
        cells = places.round().astype(int)
        fitting = allowed & ~members & (abs(places - cells).max(axis=1) < SLACK)
        joining = _joining(cells, members, fitting)
        if not joining.any():
            break
        members |= joining
        origin, step = _refit(points[members], cells[members], step)
    for axis in (X, Y):
        members = _own_game(cells, members, seed, axis)
    cells = cells[members]
    if len(cells) < _FEWEST_LETTERS or np.ptp(cells, axis=0).min() + 1 < _FEWEST_LINES:
        return members, None
    if _neighbour_counts(cells).mean() < _LEAST_NEIGHBOURS:
        return members, None
    return members, LetterGrid.holding(letters[members, HEIGHT], cells, origin, step)


def _joining(cells: Indices, members: Flags, fitting: Flags) -> Flags:
    """The letters close by; or else those past empty columns; or else those past a cover."""
    low, high = cells[members].min(axis=0), cells[members].max(axis=0)
    near = (cells >= low - _STRIDE) & (cells <= high + _STRIDE)
    if (joining := fitting & near.all(axis=1)).any():
        return np.asarray(joining)
    spans = np.maximum(cells, high) - np.minimum(cells, low) + 1
    if (joining := fitting & (cells[:, Y] == high[Y]) & (spans[:, X] <= WIDEST_TOWER)).any():
        return np.asarray(joining)
    in_line = ((cells >= low) & (cells <= high)).any(axis=1)
    joining = fitting & in_line & (spans.max(axis=1) <= max(TALLEST_TOWER, *(high - low + 1)))
    joining[joining] = _neighbour_counts(cells[joining]) > 0
    return np.asarray(joining & (joining.sum() >= _FEWEST_BEYOND_COVER))


def _neighbour_counts(cells: Indices) -> Indices:
    places = cells[:, X] + 1j * cells[:, Y]
    return np.asarray(np.isin(places[:, None] + [1, -1, 1j, -1j], places).sum(axis=1))


def _own_game(cells: Indices, members: Flags, seed: int, axis: int) -> Flags:
    """Where a gap parts two whole boards that share a lattice by chance, the seed's one."""
    lines = np.unique(cells[members, axis])
    for last in lines[:-1][np.diff(lines) > 1]:
        first = cells[:, axis] <= last
        parts = cells[members & first], cells[members & ~first]
        wide = axis == X and np.ptp(lines) >= WIDEST_TOWER
        if all(_is_whole(part, beside=bool(wide)) for part in parts):
            return _own_game(cells, members & (first == first[seed]), seed, axis)
    return members


def _is_whole(cells: Indices, *, beside: bool) -> bool:
    """Whether letters make a square or a full tower or, `beside` others, a played tower."""
    columns, rows = (np.ptp(cells, axis=0) + 1).tolist()
    dense = len(cells) >= _DENSE * rows * columns
    if len(cells) < _FEWEST_LETTERS or (dense and rows == columns):
        return len(cells) >= _FEWEST_LETTERS
    tower_wide = NARROWEST_TOWER <= columns <= WIDEST_TOWER
    if beside:
        return bool(tower_wide or (columns < NARROWEST_TOWER and not dense))
    return bool(tower_wide and rows > WIDEST_TOWER)


def _skips_letters(grid: LetterGrid, letters: Floats) -> bool:
    """Whether as many letters lie on the cells' borders as a grid of half the pitch would have."""
    at, points = grid.lattice, letters[grid.holds(letters) & sized_like(grid, letters), :2]
    places = (points - (at.left, at.top)) / (at.cell_width, at.cell_height) % 1
    on_borders = abs(places - 0.5).max(axis=1) > _ON_BORDER
    return bool(on_borders.sum() > _MOST_ON_BORDERS * len(points))


def _refit(points: Floats, cells: Indices, step: Floats) -> tuple[Floats, Floats]:
    """Least squares for each axis, leaning on the old step while there are few cells."""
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
