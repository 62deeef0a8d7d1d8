"""Tells which way up letters are, by how well they read in each quarter turn."""

from __future__ import annotations

import numpy as np

from spellhelper.geometry import Pixels
from spellhelper.vision.letters import legibility
from spellhelper.vision.patches import Floats

_CLEAR_LEAD = 0.4


def turn_votes(upright: Pixels, sideways: Pixels) -> Floats:
    """For 0 to 3 clockwise turns, how many glyph patches read well only once that is undone.

    Each glyph is given twice: cut to its height, and cut to its width. An O or an N has no vote.
    """
    patches = [np.rot90((upright, sideways)[turn % 2], turn, (1, 2)) for turn in range(4)]
    scores = legibility(np.concatenate(patches)).reshape(4, -1)
    return np.asarray((scores - np.sort(scores, axis=0)[-2] > _CLEAR_LEAD).sum(axis=1), np.float64)
