"""The surface that a grid lies on: a plane in perspective, which may be gently bent."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from spellhelper.geometry import Points, project
from spellhelper.vision.patches import Floats, Indices

_FLATNESS = 1.5
"""How strongly a few letters are taken to lie square to the camera."""
_BEND_REACH = 1.3
"""In cells: how far round itself a letter's displacement counts."""
_STIFFNESS = 0.12
"""The weight of no bend at all, against 1 for a letter in every cell."""
_RIM = 3


@dataclass(frozen=True, slots=True)
class Sheet:
    """Maps places, as (column, row) with letters at whole numbers, to points of a picture."""

    matrix: Floats
    bend: Floats
    """For each cell from `corner` on, how far its letter lies from the plane's, in cells."""
    corner: Indices

    @classmethod
    def through(cls, cells: Indices, points: Points) -> Sheet:
        matrix = fit_perspective(cells.astype(np.float64), points)
        corner = cells.min(axis=0) - _RIM
        columns, rows = (cells - corner).T
        seen = np.zeros((rows.max() + 1 + _RIM, columns.max() + 1 + _RIM, 3))
        seen[rows, columns, :2] = project(np.linalg.inv(matrix), points) - cells
        seen[rows, columns, 2] = 1
        bend = _spread(seen)
        seen[rows, columns, :2] -= bend[rows, columns]  # Again, for what smoothing flattened.
        return cls(matrix, bend + _spread(seen), corner)

    def nudges(self, places: Points | Indices) -> Floats:
        """The bend at the cells nearest to some places."""
        last = np.subtract(self.bend.shape[1::-1], 1)
        at = (places.round() - self.corner).clip(0, last).astype(int)
        return np.asarray(self.bend[at[..., 1], at[..., 0]])

    def places(self, points: Points) -> Points:
        unbent = project(np.linalg.inv(self.matrix), points)
        return unbent - self.nudges(unbent)

    def steps(self, places: Points) -> Floats:
        """At each place, a 2 x 2 matrix whose columns lead to the next column and the next row."""
        halves = np.eye(2)[:, None] / 2
        ahead, behind = (project(self.matrix, places + way * halves) for way in (1, -1))
        return np.moveaxis(ahead - behind, 0, -1)


def fit_perspective(places: Points, points: Points) -> Floats:
    """The least-squares perspective. Unlike OpenCV's, it stays tame on a few places in two rows."""
    start, end = places.mean(axis=0), points.mean(axis=0)
    source, target = places - start, points - end
    step = np.sqrt((target**2).sum() / (source**2).sum())
    target = target / step
    terms = np.zeros((2, len(source), 8))
    terms[0, :, :2] = terms[1, :, 3:5] = source
    terms[0, :, 2] = terms[1, :, 5] = 1
    terms[:, :, 6:] = -target.T[:, :, None] * source
    rows = terms.reshape(-1, 8)
    restraint = np.diag([1e-6] * 6 + [_FLATNESS] * 2)
    solution = np.linalg.solve(rows.T @ rows + restraint, rows.T @ target.T.ravel())
    after = np.array([[step, 0, end[0]], [0, step, end[1]], [0, 0, 1]])
    before = np.array([[1, 0, -start[0]], [0, 1, -start[1]], [0, 0, 1]])
    return np.asarray(after @ np.append(solution, 1).reshape(3, 3) @ before)


def _spread(seen: Floats) -> Floats:
    smooth = cv2.GaussianBlur(seen, (0, 0), _BEND_REACH, borderType=cv2.BORDER_CONSTANT)
    return np.asarray(smooth[..., :2] / (smooth[..., 2:] + _STIFFNESS))
