"""Lays out a grid that has no gravity: a word search, a crossword or another game's board."""

from __future__ import annotations

import numpy as np

from spellhelper.geometry import Pixels
from spellhelper.vision.colours import SAME, SIMILAR, difference
from spellhelper.vision.locate.cells import Cells, span
from spellhelper.vision.locate.mosaic import Side
from spellhelper.vision.locate.theme import Theme, colour_above
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.patches import Flags


def page_tiling(picture: Pixels, cells: Cells, lettered: Flags, broken: frozenset[Side]) -> Tiling:
    """A cell that shows the page, among tiles of another colour, is a hole."""
    top, bottom, left, right = span(lettered)
    theme = Theme(cells.tile_colour, None, colour_above(picture, cells, lettered))
    cells, lettered = cells.part(top, bottom, left, right), lettered[top:bottom, left:right]
    hole = np.zeros_like(lettered)
    if theme.sky is not None and difference(theme.sky, theme.tile) > SAME:
        hole = ~lettered & cells.even & (difference(cells.background, theme.sky) < SIMILAR)
    blank = ~lettered & ~hole & cells.even & ~cells.native
    return Tiling(
        cells, ~hole & ~blank, blank, theme, frozenset(), tower=False, broken_sides=broken
    )
