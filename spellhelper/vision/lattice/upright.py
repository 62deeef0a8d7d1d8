"""The easy case: lattices of upright letters, which lie square to the picture.

The last few letters of a tower are too few to grow a lattice, so square cells are fitted to them.
"""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from spellhelper.editions import TALLEST_TOWER, WIDEST_TOWER
from spellhelper.geometry import Pixels
from spellhelper.vision.lattice.grid import SAME_HEIGHT, SLACK, TOWER_PITCH, LetterGrid
from spellhelper.vision.lattice.meshes import FEWEST, Mesh, find_meshes
from spellhelper.vision.letters import HEIGHT
from spellhelper.vision.patches import Flags, Floats, Indices, cut, groups_of

_MOST_SEEDS = 16
_MOST_TILT = 0.1
_CELL_SHAPES = (0.58, 1.8)
"""The least and greatest width of a cell, in its heights."""
_MOST_SHIFT, _SHIFT_COST = 0.09, 60
"""In cells: how far tiles' middles may be from their letters', and the bias towards none."""
_IN_ROW, _IN_COLUMN, _ACROSS, _DOWN = 0.2, 0.3, 22, 7
"""In letter heights: how far off a line two letters of one tower may be, and how far apart."""
_SHORTEST = 11
"""In pixels: a few letters smaller than this cannot be told from print."""
_MOST_LETTERS = 4 * WIDEST_TOWER
_LEAST_FITTING = 0.7
_PITCHES_TRIED = 240

# A pitch is scored by its log likelihood.
_EDGE_WEIGHT = 3
_LETTER_SCATTER = 0.05
"""In pitches."""
_USUAL_CAPITAL, _CAPITAL_SCATTER = 0.52, 0.2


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
    narrowest, widest = _CELL_SHAPES
    if (tilt >= _MOST_TILT * step).any() or not narrowest < step[0] / step[1] < widest:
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


def find_remnants(picture: Pixels, letters: Floats) -> Iterator[LetterGrid]:
    """A grid for each group of like letters that line up, the largest letters first."""
    letters = letters[letters[:, HEIGHT] >= _SHORTEST]
    x, y, height = letters[:, :3].T.astype(np.float32)
    across, down = abs(x - x[:, None]) / height, abs(y - y[:, None]) / height
    linked = ((down < _IN_ROW) & (across < _ACROSS)) | ((across < _IN_COLUMN) & (down < _DOWN))
    linked &= abs(height - height[:, None]) < SAME_HEIGHT * height + 1
    for members in sorted(_groups(linked), key=lambda group: -letters[group, HEIGHT].mean()):
        if grid := _fit(picture, letters[members]):
            yield grid


def _groups(linked: Flags) -> Iterator[Flags]:
    linked = linked | linked.T
    left = linked.sum(axis=1) > 1
    while left.any():
        members = fringe = np.arange(len(left)) == left.argmax()
        while fringe.any():
            fringe = linked[fringe].any(axis=0) & ~members
            members = members | fringe
        left &= ~members
        yield members


def _fit(picture: Pixels, letters: Floats) -> LetterGrid | None:
    """Several pitches may fit the letters, so the tiles' edges have a say."""
    points, height = letters[:, :2], float(np.median(letters[:, HEIGHT]))
    if len(letters) > _MOST_LETTERS:
        return None
    pitches = height * np.geomspace(*TOWER_PITCH, _PITCHES_TRIED)
    turns = np.exp(2j * np.pi * points / pitches[:, None, None])
    phases = np.angle(turns.sum(axis=1, keepdims=True))
    misses = abs(np.angle(turns * np.exp(-1j * phases))).max(axis=2) / (2 * np.pi)
    score = _EDGE_WEIGHT * _edge_strength(picture, points, height, pitches / 2)
    score -= (np.minimum(misses, SLACK) ** 2).sum(axis=1) / (2 * _LETTER_SCATTER**2)
    score -= (np.log(pitches / height * _USUAL_CAPITAL) / _CAPITAL_SCATTER) ** 2
    best = score.argmax()
    fitting = misses[best] < SLACK
    if fitting.sum() < max(2, _LEAST_FITTING * len(letters)):
        return None
    step = np.full(2, pitches[best])
    origin = phases[best, 0] / (2 * np.pi) * step
    cells = ((points[fitting] - origin) / step).round().astype(int)
    return LetterGrid.holding(letters[fitting, HEIGHT], cells, origin, step)


def _edge_strength(picture: Pixels, points: Floats, height: float, radii: Floats) -> Floats:
    """From 0 to 1, how much of an edge lies at each distance from the letters."""
    side, span = 72, 3 * height
    patches = cut(picture, points, span, side).astype(np.float32)
    middle = slice(side // 3, -side // 3)
    strips = np.median(patches[:, middle], axis=1), np.median(patches[:, :, middle], axis=2)
    profile = sum(np.sqrt(abs(np.diff(strip, axis=1)).max(axis=2)).mean(axis=0) for strip in strips)
    places = (np.arange(1, side) - side / 2) * span / side
    strength = np.interp(radii, places, profile) + np.interp(-radii, places, profile)
    return np.asarray((strength - strength.min()) / max(np.ptp(strength), 2))
