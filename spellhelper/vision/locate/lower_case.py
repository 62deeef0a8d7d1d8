"""Frames a lower-case grid's glyphs by their x-height, as the glyph network learnt them.

A lattice is fitted to letters of one height, which may as well be those that rise or descend.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from spellhelper.vision.locate.cells import Cells
from spellhelper.vision.network import Kind
from spellhelper.vision.patches import SIDE, Flags
from spellhelper.vision.straighten import View

_LOWER_CASE_HINT = 0.15
"""The share of the letters that seem to be in lower case, even when badly framed."""
_FEWEST_LETTERS = 6
_MIDDLE = slice(SIDE // 4, SIDE * 3 // 4)
_BAND_LEVEL = 0.65
"""Nearly every letter has ink within the x-height, and less than half of them above or below."""
_STEPS = 8
"""To a pixel of a patch."""


def reframed(view: View, cells: Cells, known: Flags) -> Cells:
    """The cells, surveyed again if the `known` ones read better as lower case."""
    inked = known & ~cells.plain
    if inked.sum() < _FEWEST_LETTERS or cells.kind[inked, Kind.LOWER].mean() < _LOWER_CASE_HINT:
        return cells
    profile = cells.ink[inked][..., _MIDDLE].max(axis=2).clip(0, 1).mean(axis=0)
    fine = np.interp(np.arange(SIDE * _STEPS) / _STEPS, np.arange(SIDE) + 0.5, profile)
    band = fine > _BAND_LEVEL * profile[_MIDDLE].max()
    ends = np.flatnonzero(np.diff(band, prepend=False, append=False)).reshape(-1, 2)
    if not len(ends):
        return cells
    top, bottom = ends[np.ptp(ends, axis=1).argmax()] / (_STEPS * SIDE / 2) * cells.grid.capital
    across, down = cells.grid.offset
    offset = across, float(down + (top + bottom) / 2 - cells.grid.capital)
    again = Cells.survey(view, replace(cells.grid, capital=float(bottom - top), offset=offset))
    return max(cells, again, key=lambda one: one.sureness[inked].sum())
