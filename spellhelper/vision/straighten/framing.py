"""Turns a pose into the warp that shows its grid flat, with room for all that may belong to it."""

import numpy as np

from spellhelper.geometry import Warp, project
from spellhelper.vision.patches import Floats, Indices
from spellhelper.vision.straighten.poses import Pose

_CAPITAL = 30
"""The height of letters in the flattened picture, in pixels."""
_MOST_PIXELS = 5_000_000
_LEAST_MARGIN = 3
_HEADROOM = 5
_WIDEST_BOARD_WITH_WALLS = 12
"""In cells: a few letters may be the last of a tower that reaches this far to either side."""
_FARTHEST_COMPANY = 24
_FARTHEST = 0.45
"""The least depth, against 1 at the grid, at which a margin is still worth showing."""
_SQUARE, _SQUARE_IF_CRISP = 0.035, 0.1
"""In cells: a grid whose corners lie closer than this to a rectangle's needs no flattening."""
_LEAST_BEND = 0.045
"""In cells: letters' own shapes put their middles out by less than this."""


def warp_for(pose: Pose, size: tuple[int, int]) -> Warp:
    """The warp that flattens a pose in a picture of this width and height."""
    first, last = _extent(pose, size)
    counts = last - first
    cell = np.array([pose.aspect, 1]) * _CAPITAL / pose.capital
    cell = (cell * min(1, np.sqrt(_MOST_PIXELS / (cell * counts).prod()))).round()
    to_places = np.array([[1 / cell[0], 0, first[0]], [0, 1 / cell[1], first[1]], [0, 0, 1]])
    width, height = (cell * counts).astype(int).tolist()
    matrix = tuple(map(tuple, (pose.sheet.matrix @ to_places).tolist()))
    if not _is_bent(pose):
        return Warp(width, height, matrix)
    nodes = np.stack(np.meshgrid(*map(np.arange, first, last + 1)), axis=-1).astype(np.float64)
    bend = (pose.sheet.nudges(nodes) * cell).round(2).tolist()
    return Warp(width, height, matrix, tuple(tuple(map(tuple, row)) for row in bend))


def quarter_turns(pose: Pose, *, crisp: bool) -> int | None:
    """How often a grid is turned clockwise, if it lies square to the picture's edges."""
    low, high = pose.cells.min(axis=0), pose.cells.max(axis=0)
    corners = project(pose.sheet.matrix, _corners(low, high))
    across, down = corners[1] - corners[0], corners[3] - corners[0]
    if across[0] * down[1] < across[1] * down[0]:  # It is mirrored.
        return None
    turns = round(float(np.arctan2(across[1], across[0])) / (np.pi / 2)) % 4
    x, y = np.roll(corners, turns, axis=0).T
    crooked = max(abs(x[0] - x[3]), abs(x[1] - x[2]), abs(y[0] - y[1]), abs(y[2] - y[3])) / 2
    pitch = (np.linalg.norm(across) + np.linalg.norm(down)) / (high - low).sum()
    slack = _SQUARE_IF_CRISP if crisp else _SQUARE
    return turns if crooked < slack * pitch * max(1, np.sqrt(60 / len(pose.cells))) else None


def turning(size: tuple[int, int], turns: int) -> Warp:
    """The warp that undoes so many clockwise quarter turns of a picture, pixel for pixel."""
    width, height = size
    first, second = [
        ((1, 0, 0), (0, 1, 0)),
        ((0, -1, width), (1, 0, 0)),
        ((-1, 0, width), (0, -1, height)),
        ((0, 1, 0), (-1, 0, height)),
    ][turns]
    return Warp(*(size[::-1] if turns % 2 else size), matrix=(first, second, (0, 0, 1)))


def _is_bent(pose: Pose) -> bool:
    nudges = pose.sheet.nudges(pose.cells.astype(np.float64))
    return bool(np.percentile(abs(nudges).max(axis=1), 90) > _LEAST_BEND)


def _extent(pose: Pose, size: tuple[int, int]) -> tuple[Indices, Indices]:
    """The first and last place to show: short of the horizon, and little past the picture."""
    low, high = pose.cells.min(axis=0), pose.cells.max(axis=0)
    side = max(_LEAST_MARGIN, _WIDEST_BOARD_WITH_WALLS - (high - low)[0])
    margins = np.array([[side, _HEADROOM], [side, _LEAST_MARGIN]])
    for points in pose.company:
        places = pose.sheet.places(points)
        reach = np.ceil([low - places.min(axis=0), places.max(axis=0) - high]).astype(int)
        if _LEAST_MARGIN < reach.max() <= _FARTHEST_COMPANY:
            margins = np.maximum(margins, reach + _LEAST_MARGIN)
    depth = pose.sheet.matrix[2] / (pose.sheet.matrix[2] @ np.append((low + high) / 2, 1))
    while margins.max() > 1:
        outer = _corners(low - margins[0], high + margins[1])
        if (outer @ depth[:2] + depth[2]).min() > _FARTHEST:
            break
        margins = np.minimum(margins, margins.max() - 1)
    first, last = low - margins[0], high + margins[1]
    xs, ys = np.meshgrid(*map(np.arange, first, last + 1))
    places = np.column_stack([xs.ravel(), ys.ravel()])
    points = project(pose.sheet.matrix, places)
    shown = np.vstack([places[((points >= 0) & (points <= size)).all(axis=1)], pose.cells])
    return np.maximum(first, shown.min(axis=0) - 1), np.minimum(last, shown.max(axis=0) + 1)


def _corners(low: Indices, high: Indices) -> Floats:
    """Clockwise from the top left."""
    return np.array([low, (high[0], low[1]), high, (low[0], high[1])], np.float64)
