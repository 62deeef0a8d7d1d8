"""Fits lattices to letters of one height."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from spellhelper.geometry import Lattice, Pixels
from spellhelper.vision.letters import HEIGHT, X, Y
from spellhelper.vision.patches import Flags, Floats, Indices, cut

WIDEST_TOWER = 10
TOWER_ROWS = 13
"""Only a tower of the greatest width is taller."""
_TOWER_PITCH = (1.5, 2.7)
"""The least and greatest pitch of a tower, in capital heights."""
_SLACK = 0.17
"""How far from its cell's middle a letter may be, in pitches."""
_MOST_TRIES = 40
_SHORTEST_IN_REMNANT = 11
"""In pixels: a few letters smaller than this cannot be told from print."""


@dataclass(frozen=True, slots=True)
class Grid:
    """A lattice, with the size of its letters and their place in a cell, both in cell heights."""

    lattice: Lattice
    capital: float
    offset: tuple[float, float] = (0.0, 0.0)

    @property
    def pitch(self) -> float:
        return self.lattice.cell_height

    @property
    def has_tower_cells(self) -> bool:
        square = abs(self.lattice.cell_width / self.pitch - 1) < 0.12
        return square and _TOWER_PITCH[0] < 1 / self.capital < _TOWER_PITCH[1]

    def centres(self) -> Floats:
        """The (x, y) of every cell, in reading order."""
        at = self.lattice
        rows, columns = np.indices((at.rows, at.columns)).reshape(2, -1) + 0.5
        return np.column_stack([at.left + columns * at.cell_width, at.top + rows * at.cell_height])

    def letter_centres(self) -> Floats:
        return np.asarray(self.centres() + np.multiply(self.offset, self.pitch))

    def holds(self, points: Floats) -> Flags:
        box, x, y = self.lattice.bounds, points[:, X], points[:, Y]
        return np.asarray((x > box.left) & (x < box.right) & (y > box.top) & (y < box.bottom))

    def part(self, top: int, bottom: int, left: int, right: int) -> Grid:
        """The cells in a range of rows and columns, which may reach outside this grid."""
        moved = self.lattice.shifted(left * self.lattice.cell_width, top * self.pitch)
        return replace(self, lattice=replace(moved, rows=bottom - top, columns=right - left))


def find_grids(picture: Pixels, letters: Floats) -> Iterator[Grid]:
    """Every lattice that some of the letters sit on, just large enough to hold them."""
    x, y, height = letters[:, :3].T.astype(np.float32)
    across, down = x - x[:, None], y - y[:, None]
    alike = abs(height - height[:, None]) < 0.13 * np.maximum(height, height[:, None]) + 1
    in_row = alike & (abs(down) < 0.2 * height)
    in_column = alike & (abs(across) < 0.3 * height)
    steps = np.column_stack([_nearest(across, in_row, height), _nearest(down, in_column, height)])
    free = np.ones(len(letters), bool)
    for seed, step in _seeds(steps, height, alike, free):
        members, grid = _grow(letters, free & alike[seed], seed, step)
        if grid and not _skips_letters(grid, letters):
            free &= ~(members | (grid.holds(letters) & alike[seed]))
            yield _aligned(picture, grid)
    linked = (in_row & (abs(across) < 22 * height)) | (in_column & (abs(down) < 7 * height))
    clusters = _clusters(linked & free & free[:, None])
    for members in sorted(clusters, key=lambda cluster: -height[cluster].mean()):
        if grid := _fit_remnant(picture, letters[members]):
            yield _aligned(picture, grid)


def _nearest(distance: Floats, aligned: Flags, height: Floats) -> Floats:
    ahead = aligned & (distance > 0.9 * height)
    return np.asarray(np.min(distance, axis=1, where=ahead, initial=1e9))


def _seeds(
    steps: Floats, height: Floats, alike: Flags, free: Flags
) -> Iterator[tuple[int, Floats]]:
    """Free letters with neighbours to the right and below, the commonest spacing first."""
    shape = steps[:, 0] / steps[:, 1]
    seeds = np.flatnonzero((steps.max(axis=1) < 5.5 * height) & (shape > 0.58) & (shape < 1.9))
    agree = alike[np.ix_(seeds, seeds)]
    for step in steps[seeds].T:
        agree &= abs(step - step[:, None]) < 0.12 * step
    order = (n for n in np.argsort(-agree.sum(axis=1), kind="stable") if free[seeds[n]])
    for _, n in zip(range(_MOST_TRIES), order, strict=False):
        yield int(seeds[n]), np.median(steps[seeds[agree[n]]], axis=0)


def _grow(letters: Floats, allowed: Flags, seed: int, step: Floats) -> tuple[Flags, Grid | None]:
    """Spread from one letter to those near it on the lattice, refitting as it grows."""
    points, origin = letters[:, :2], letters[seed, :2]
    members = np.arange(len(letters)) == seed
    while True:
        places = (points - origin) / step
        cells = places.round().astype(int)
        fitting = allowed & (abs(places - cells).max(axis=1) < _SLACK)
        low, high = cells[members].min(axis=0), cells[members].max(axis=0)
        joining = fitting & ~members & ((cells >= low - 2) & (cells <= high + 2)).all(axis=1)
        if not joining.any():  # Look along the floor, past a tower's empty columns.
            span = np.maximum(cells[:, X], high[X]) - np.minimum(cells[:, X], low[X])
            joining = fitting & ~members & (cells[:, Y] == high[Y]) & (span < WIDEST_TOWER)
        if not joining.any():
            break
        members |= joining
        origin, step = _refit(points[members], cells[members], step)
    cells = cells[members]
    beside = abs(cells - cells[:, None]).sum(axis=2) == 1
    if len(cells) < 8 or (high - low).min() < 2 or beside.sum() < 1.2 * len(cells):
        return members, None
    return members, _grid(letters[members], cells, origin, step)


def _skips_letters(grid: Grid, letters: Floats) -> bool:
    """Whether as many letters lie on the cells' borders as a grid of half the pitch would have."""
    at = grid.lattice
    sized = abs(np.log(letters[:, HEIGHT] / (grid.capital * grid.pitch))) < 0.15
    points = letters[grid.holds(letters) & sized, :2]
    places = (points - (at.left, at.top)) / (at.cell_width, at.cell_height) % 1
    return bool((abs(places - 0.5).max(axis=1) > 0.3).sum() > len(points) / 4)


def _refit(points: Floats, cells: Indices, step: Floats) -> tuple[Floats, Floats]:
    """Least squares for each axis, leaning on the old step while there are few cells."""
    spread = cells - cells.mean(axis=0)
    step = ((spread * points).sum(axis=0) + step) / ((spread * spread).sum(axis=0) + 1)
    return np.median(points - cells * step, axis=0), step


def _grid(letters: Floats, cells: Indices, origin: Floats, step: Floats) -> Grid:
    left, top = (origin + (cells.min(axis=0) - 0.5) * step).tolist()
    columns, rows = (np.ptp(cells, axis=0) + 1).tolist()
    heights = np.sort(letters[:, HEIGHT])
    capital = heights[len(heights) // 5 : len(heights) * 2 // 3 + 1].mean()  # Q and J are taller.
    width, height = step.tolist()
    return Grid(Lattice(left, top, width, height, rows, columns), float(capital / height))


def _clusters(linked: Flags) -> Iterator[Flags]:
    linked = linked | linked.T
    left = linked.sum(axis=1) > 1
    while left.any():
        members = fringe = np.arange(len(left)) == left.argmax()
        while fringe.any():
            fringe = linked[fringe].any(axis=0) & ~members
            members = members | fringe
        left &= ~members
        yield members


def _fit_remnant(picture: Pixels, letters: Floats) -> Grid | None:
    """Fit square cells to a few letters. Several pitches may fit, so tile edges have a say."""
    points, height = letters[:, :2], float(np.median(letters[:, HEIGHT]))
    if len(letters) > 4 * WIDEST_TOWER or height < _SHORTEST_IN_REMNANT:
        return None
    pitches = height * np.geomspace(*_TOWER_PITCH, 240)
    turns = np.exp(2j * np.pi * points / pitches[:, None, None])
    phases = np.angle(turns.sum(axis=1, keepdims=True))
    misses = abs(np.angle(turns * np.exp(-1j * phases))).max(axis=2) / (2 * np.pi)
    score = 3 * _edge_strength(picture, points, height, pitches / 2)
    score -= (np.minimum(misses, _SLACK) ** 2).sum(axis=1) / (2 * 0.05**2)
    score -= (np.log(pitches / height * 0.52) / 0.2) ** 2
    best = score.argmax()
    fitting = misses[best] < _SLACK
    if fitting.sum() < max(2, 0.7 * len(letters)):
        return None
    step = np.full(2, pitches[best])
    origin = phases[best, 0] / (2 * np.pi) * step
    cells = ((points[fitting] - origin) / step).round().astype(int)
    return _grid(letters[fitting], cells, origin, step)


def _edge_strength(picture: Pixels, points: Floats, height: float, radii: Floats) -> Floats:
    """From 0 to 1, how much of an edge lies at each distance from the letters."""
    side, span = 72, 3 * height
    mean = cut(picture, points, span, side).astype(np.float32)
    middle = slice(side // 3, -side // 3)
    profile = sum(
        np.sqrt(abs(np.diff(strip, axis=1)).max(axis=2)).mean(axis=0)
        for strip in (np.median(mean[:, middle], axis=1), np.median(mean[:, :, middle], axis=2))
    )
    places = (np.arange(1, side) - side / 2) * span / side
    strength = np.interp(radii, places, profile) + np.interp(-radii, places, profile)
    return np.asarray((strength - strength.min()) / max(np.ptp(strength), 2))


def _aligned(picture: Pixels, grid: Grid) -> Grid:
    """Move a tower's lattice from its letters' middles onto its tiles' edges."""
    at = grid.lattice
    box = at.bounds.grown(round(grid.pitch / 4))
    left, top = max(box.left, 0), max(box.top, 0)
    if not grid.has_tower_cells:
        return grid
    grey = cv2.cvtColor(picture[top : box.bottom, left : box.right], cv2.COLOR_RGB2GRAY)
    columns = cv2.absdiff(grey[:, 2:], grey[:, :-2]).mean(axis=0)
    rows = cv2.absdiff(grey[2:], grey[:-2]).mean(axis=1)
    right = _best_shift(columns, at.left - left, at.cell_width, at.columns)
    down = _best_shift(rows, at.top - top, at.cell_height, at.rows)
    offset = (-right / grid.pitch, -down / grid.pitch)
    return replace(grid, lattice=at.shifted(right, down), offset=offset)


def _best_shift(profile: Floats, start: float, step: float, count: int) -> float:
    shifts = np.linspace(-0.09, 0.09, 37)
    borders = start + step * (np.arange(count + 1) + shifts[:, None])
    smooth = np.convolve(profile, [0.25, 0.5, 0.25], "same")
    strength = np.interp(borders, np.arange(len(profile)) + 1.5, smooth, 0, 0).mean(axis=1)
    return float(step * shifts[(strength / (strength.max() + 1) - 60 * shifts**2).argmax()])
