"""What the game never shows, and so must be a cover that happens to follow the cells."""

from __future__ import annotations

import cv2
import numpy as np

from spellhelper.editions import STANDARD_TOWER, TOWER_SIZES
from spellhelper.vision.colours import DISTINCT, difference
from spellhelper.vision.locate.cells import span
from spellhelper.vision.locate.merits import has_star_shape
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.patches import Flags

_LONGEST_RUN_OF_BLANKS, _LARGEST_GROUP_OF_BLANKS = 3, 4
_NOTCHES_FROM_PLAY = range(3, 7)
"""How many cells a word or two can take from a full tower, and leave a neat rectangle."""


def crowded_blanks(blank: Flags) -> Flags:
    """The blanks that stand in too large a group."""
    count, labels = cv2.connectedComponents(blank.astype(np.uint8), connectivity=4)
    crowded = np.zeros_like(blank)
    for group in (labels == number for number in range(1, count)):
        run = max(group.sum(axis=0).max(), group.sum(axis=1).max())
        if run > _LONGEST_RUN_OF_BLANKS or group.sum() > _LARGEST_GROUP_OF_BLANKS:
            crowded |= group
    return crowded


def discoloured_blanks(tiling: Tiling) -> Flags:
    """The blanks of a screenshot that have another colour than the rest."""
    usual = tiling.theme.blank
    if usual is None:
        return np.zeros_like(tiling.blank)
    return tiling.blank & (difference(tiling.cells.background, usual) > DISTINCT)


def is_notched(tiling: Tiling, missing: Flags) -> bool:
    """Whether a full tower lacks a piece that play could not have taken."""
    if tiling.size not in TOWER_SIZES or not missing.any():
        return False
    if tiling.size != STANDARD_TOWER and has_star_shape(tiling):
        return False  # Classic has no stars, so this is a taller tower that has lost a row.
    top, bottom, left, right = span(missing)
    neat = missing[top:bottom, left:right].all() and right - left < tiling.size.columns
    count = missing.sum()
    return bool(count < _NOTCHES_FROM_PLAY.start or (neat and count not in _NOTCHES_FROM_PLAY))
