"""Tells which way up letters are, by how well they read in each quarter turn."""

from __future__ import annotations

import numpy as np

from spellhelper.geometry import Pixels
from spellhelper.vision.network import Kind, judge_glyphs
from spellhelper.vision.patches import Floats, Palette

_CLEAR_LEAD = 0.4


def readability(patches: Pixels) -> Floats:
    """The probability that each glyph patch holds a clear, upright letter or a digit.

    Digits count, or else a sudoku would read best upside down, where its 3 is an E.
    """
    shapes = judge_glyphs(Palette.of(patches).ink(patches))
    return np.asarray(shapes.confidence + shapes.kind[:, Kind.DIGIT])


def turn_votes(upright: Pixels, sideways: Pixels) -> Floats:
    """For 0 to 3 clockwise turns, how many glyph patches read well only once that is undone.

    Each glyph is given twice: cut to its height, and cut to its width. An O or an N has no vote.
    """
    patches = [np.rot90((upright, sideways)[turn % 2], turn, (1, 2)) for turn in range(4)]
    scores = readability(np.concatenate(patches)).reshape(4, -1)
    return np.asarray((scores - np.sort(scores, axis=0)[-2] > _CLEAR_LEAD).sum(axis=1), np.float64)
