"""Reads the minimum lengths in the top right corners of a tower's tiles."""

from dataclasses import dataclass

import numpy as np

from spellhelper.editions import CUBE
from spellhelper.geometry import Pixels
from spellhelper.vision.confidence import CLEAR, LIKELY
from spellhelper.vision.locate.cells import Cells
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.network import HIDDEN_CORNER, judge_corners
from spellhelper.vision.patches import SIDE, Flags, Floats, Palette, cut_corners

_NONE = np.eye(HIDDEN_CORNER)[0]
_PRIOR = np.array([1, 0.01, 0.01, 1, 1, 1, 1, 0.2, 0.2, 0.2])
"""How likely each length is, beside the usual ones."""
_WITHOUT_CLEAR_DIGIT = 0.1
"""Most boards have no digits at all."""
_POINTS_NUMBERED, _POINTS_LOW = 0.5, 0.2
"""Digits are points if this share of tiles has one, and this share has a 1 or a 2."""
_CORNER_DOWN, _CORNER_ACROSS, _FAINTEST = (-0.43, -0.3), (0.25, 0.43), 0.1
"""Where a digit has some ink, in cells from the tile's middle, and the least that counts."""


@dataclass(frozen=True, slots=True)
class Digits:
    """A row for each letter, in reading order."""

    probability: Floats
    """The probability of no minimum length, and of each from 1 to 9."""
    hidden: Flags
    """Whether something lies over the place of the digit."""


def read_digits(picture: Pixels, tiling: Tiling) -> Digits:
    cells, lettered = tiling.cells, tiling.lettered
    probability, hidden = np.tile(_NONE, (lettered.sum(), 1)), np.zeros(lettered.sum(), bool)
    if not tiling.tower or not lettered.any() or (tiling.size == CUBE and tiling.is_full):
        return Digits(probability, hidden)
    marked = lettered & cells.lettered & _has_corner_ink(cells)
    palette = Palette(cells.background[marked], cells.axis[marked], cells.contrast[marked])
    patches = cut_corners(picture, cells.grid.centres()[marked.ravel()], cells.grid.pitch)
    judged, looked = judge_corners(palette.ink(patches)), marked[lettered]
    hidden[looked] = judged[:, HIDDEN_CORNER] > LIKELY
    probability[looked] = judged[:, :HIDDEN_CORNER] + 1e-9
    probability[looked, 0] += judged[:, HIDDEN_CORNER]
    digits = probability.argmax(axis=1)
    if (digits > 0).mean() > _POINTS_NUMBERED and np.isin(digits, (1, 2)).mean() > _POINTS_LOW:
        probability[:] = _NONE
    probability *= _PRIOR
    if not (probability[:, 1:] > CLEAR).any():
        probability[:, 1:] *= _WITHOUT_CLEAR_DIGIT
    return Digits(probability / probability.sum(axis=1, keepdims=True), hidden)


def _has_corner_ink(cells: Cells) -> Flags:
    places = (np.arange(SIDE) + 0.5 - SIDE / 2) / (SIDE / 2) * cells.grid.capital
    right, down = places + cells.grid.offset[0], places + cells.grid.offset[1]
    corner = cells.ink[..., (down > _CORNER_DOWN[0]) & (down < _CORNER_DOWN[1]), :]
    corner = corner[..., (right > _CORNER_ACROSS[0]) & (right < _CORNER_ACROSS[1])]
    return np.asarray(abs(corner).max(axis=(2, 3), initial=0) > _FAINTEST)
