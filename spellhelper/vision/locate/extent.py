"""Settles which letters belong to a grid, starting from those on which its lattice was fitted."""

from __future__ import annotations

import numpy as np

from spellhelper.editions import WIDEST_TOWER
from spellhelper.errors import LimitError
from spellhelper.vision.locate.cells import Cells, span
from spellhelper.vision.locate.edges import Break, find_breaks
from spellhelper.vision.locate.grid import LetterGrid
from spellhelper.vision.locate.lower_case import reframed
from spellhelper.vision.locate.mosaic import Side
from spellhelper.vision.locate.pages import page_tiling
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.locate.toolbars import without_toolbars
from spellhelper.vision.locate.towers import may_be_tower, tower_tiling, within_reach
from spellhelper.vision.network import Kind
from spellhelper.vision.odds import CERTAIN, PROBABLE
from spellhelper.vision.patches import Flags
from spellhelper.vision.straighten import View

MAX_CELLS = 3600

_HEADROOM = 4
_WIDER_LOOKS = (0, 2, 6, 14, 14, 14)
"""How many more cells are surveyed on each side, each time that letters reach the last."""
_FLOOR_ROWS = 2


def lay_out(view: View, grid: LetterGrid) -> Tiling | None:
    """The whole board of which `grid` holds some letters; None if they are not a board's."""
    for more in _WIDER_LOOKS:
        rows, columns = within_limit(grid).lattice.rows, grid.lattice.columns
        side = max(2, WIDEST_TOWER + 1 - columns) if grid.has_tower_cells else 1
        above, below, side = _HEADROOM + more, 1 + more, side + more
        cells = Cells.survey(view, grid.part(-above, rows + below, -side, columns + side))
        known = np.zeros_like(cells.inside)
        known[above:-below, side:-side] = True
        cells = reframed(view, cells, known)
        lettered = _joined(cells, known & cells.lettered)
        if not lettered.any():
            return None
        top, bottom, left, right = span(lettered)
        grid = cells.grid.part(top, bottom, left, right)
        if top > 1 and left > 0 and bottom < len(lettered) and right < lettered.shape[1]:
            break
    lettered, broken = _without_clipped(view, cells, without_toolbars(cells, lettered))
    if not lettered.any():
        return None
    within_limit(cells.grid.part(*span(lettered)))
    if may_be_tower(view.pixels, cells, lettered):
        return tower_tiling(view, cells, lettered, broken)
    return page_tiling(view.pixels, cells, lettered, broken)


def within_limit(grid: LetterGrid) -> LetterGrid:
    if grid.lattice.rows * grid.lattice.columns > MAX_CELLS:
        raise LimitError(f"The grid has more than {MAX_CELLS:,} cells: crop the picture to a part.")
    return grid


def _joined(cells: Cells, lettered: Flags) -> Flags:
    """Add the letters that the search for blobs missed, round the edge of those it found."""
    found, sure = cells.lettered, cells.likeness > PROBABLE
    capital = cells.kind[..., Kind.CAPITAL]
    tiles = (capital > CERTAIN) | ((capital > PROBABLE) & cells.native)
    while lettered.any():
        top, bottom, left, right = span(lettered)
        grown = lettered.copy()
        grown[top:bottom, left:right] = found[top:bottom, left:right]
        grown[max(top - 1, 0), left:right] |= sure[max(top - 1, 0), left:right]
        if bottom < len(found) and 2 * sure[bottom, left:right].sum() >= lettered[bottom - 1].sum():
            grown[bottom, left:right] |= sure[bottom, left:right]
        for column in (left - 1, right):
            if 0 <= column < found.shape[1] and 2 * sure[top:bottom, column].sum() > bottom - top:
                grown[top:bottom, column] |= sure[top:bottom, column]
        if cells.grid.has_tower_cells:
            low = slice(max(bottom - _FLOOR_ROWS, 0), bottom)
            grown[low] |= within_reach(tiles[low], left, right)
        if (grown == lettered).all():
            break
        lettered = grown
    return lettered


def _without_clipped(view: View, cells: Cells, lettered: Flags) -> tuple[Flags, frozenset[Side]]:
    """Drop outer letters that an edge runs through, and say on which sides the grid breaks off."""
    top, bottom, left, right = span(lettered)
    lettered = lettered.copy()
    inner = lettered[top:bottom, left:right]
    breaks = find_breaks(view, cells.part(top, bottom, left, right), inner)
    for side, found in breaks.items():
        if found == Break.THROUGH_LETTERS:
            side.turned_down(inner)[-1] = False
    return lettered, frozenset(side for side, found in breaks.items() if found != Break.NONE)
