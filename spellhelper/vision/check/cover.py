"""Finds the cells that are not positively a letter, a blank or empty."""

from __future__ import annotations

import cv2
import numpy as np

from spellhelper.board import Cell
from spellhelper.editions import SHORTEST_TOWER, TOWER_HEIGHTS
from spellhelper.vision.check.surface import Surface, touching
from spellhelper.vision.colours import IDENTICAL, SIMILAR, difference
from spellhelper.vision.locate.merits import has_rare_colour, has_star_shape
from spellhelper.vision.locate.mosaic import Side
from spellhelper.vision.locate.theme import Theme
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.odds import CLEAR, LIKELY, POSSIBLE
from spellhelper.vision.patches import Flags

_BOARD = np.s_[1:-1, 1:-1]
_PATCHED, _WIDELY_PATCHED = 0.2, 0.4
"""Shares of a cell under a foreign patch: more than a pointer's, and than a selection line's."""
_LONGEST_RUN_OF_BLANKS, _LARGEST_GROUP_OF_BLANKS = 3, 4
_FEWEST_GROUPS_IN_CROSSWORD = 3


def is_the_game(tiling: Tiling) -> bool:
    """Whether a grid shows some sign of being SpellTower, beyond its square cells."""
    signs = tiling.blank.any() or not tiling.is_full
    return tiling.tower and bool(signs or has_rare_colour(tiling) or has_star_shape(tiling))


def covered_cells(surface: Surface, tiling: Tiling) -> Flags:
    """Flags for the board's cells and the ring round them. Of the ring, only the top is judged."""
    cells = tiling.cells
    letters = tiling.lettered & cells.lettered
    patched = (surface.patched[_BOARD] > _PATCHED) & (cells.star < LIKELY) & tiling.tower
    covered = (tiling.lettered & ~letters) | (letters & (cells.hidden > CLEAR))
    if is_the_game(tiling) and not surface.view.photographed:  # Glare makes patches too.
        covered |= letters & patched & (surface.patched[_BOARD] > _WIDELY_PATCHED)
    covered |= _false_blanks(surface, tiling, covered)
    # Beside a cover, a weaker sign will do.
    suspect = letters & ((cells.hidden > POSSIBLE) | patched)
    while (more := suspect & touching(covered) & ~covered).any():
        covered |= more
    ringed = np.pad(covered, 1)
    if tiling.tower:
        _cover_column_tops(surface, tiling, ringed)
    return ringed


def _false_blanks(surface: Surface, tiling: Tiling, covered: Flags) -> Flags:
    """A true blank is a square of the blanks' colour that ends at its cell's borders."""
    blank, cells, theme = tiling.blank, tiling.cells, tiling.theme
    if not blank.any():
        return blank
    count, labels = cv2.connectedComponents(blank.astype(np.uint8), connectivity=4)
    groups = np.asarray(labels, int)
    if not tiling.tower and count <= _FEWEST_GROUPS_IN_CROSSWORD:
        return blank
    false = surface.patched[_BOARD] > _PATCHED
    false |= difference(cells.background, theme.tile) < IDENTICAL
    letters = np.pad(tiling.lettered, 1)
    for side in Side:
        beside_letter = np.zeros_like(letters)
        side.turned_down(beside_letter)[:-1] = side.turned_down(letters)[1:]
        false |= (surface.displaced(side) & beside_letter)[_BOARD]
    if theme.blank is not None:
        odd = difference(cells.background, theme.blank) > max(SIMILAR, surface.tolerance)
        false |= odd & (touching(covered) | (np.bincount(groups.ravel())[groups] > 1))
    for number in range(1, count):
        group = groups == number
        run = max(group.sum(axis=0).max(), group.sum(axis=1).max())
        if tiling.tower and (
            run > _LONGEST_RUN_OF_BLANKS or group.sum() > _LARGEST_GROUP_OF_BLANKS
        ):
            false |= group
        for colour in cells.background[group & false]:
            false |= group & (difference(cells.background, colour) < surface.tolerance)
    return np.asarray(blank & false)


def _cover_column_tops(surface: Surface, tiling: Tiling, covered: Flags) -> None:
    """The page must show on top of each column. Until it does, there may be more tiles."""
    rows, columns = tiling.size
    heights = np.logical_or.accumulate(tiling.tiled, axis=0).sum(axis=0)
    # A header may stand right on top of a tower that is full.
    ceiling = min(rows + 1, max(rows, TOWER_HEIGHTS.get(columns, SHORTEST_TOWER)))
    displaced, before = surface.displaced(Side.BOTTOM), -1
    while before != (before := covered.sum()):
        disturbed = touching(covered) | (surface.patched > _PATCHED)
        for column, height in enumerate(heights.tolist(), start=1):
            for level in range(height, ceiling):
                cell, below = (rows - level, column), (rows - level + 1, column)
                shifted = displaced[cell] and level == height > 0 and not covered[below]
                header = level >= max(rows, SHORTEST_TOWER)
                empty = header or _is_page(surface, tiling.theme, cell, strictly=disturbed[cell])
                if not covered[cell] and (not surface.seen[cell] or (empty and not shifted)):
                    break
                covered[cell] = True


def _is_page(surface: Surface, theme: Theme, cell: Cell, *, strictly: bool) -> bool:
    """Whether a cell shows the page, at least at its foot, where a tile would have to be.

    Unless `strictly`, a shade or a tint of the page will do.
    """
    if theme.sky is None:
        return True
    own, foot = surface.colour[cell], surface.rims[Side.BOTTOM][cell]
    if not strictly:
        near = (difference(colour, theme.sky) < surface.tolerance for colour in (own, foot))
        return any(near) or theme.is_like_sky(own) or theme.is_like_sky(foot)
    rims = np.array([surface.rims[side][cell] for side in Side])
    paged, tiled = (difference(rims, one) < surface.tolerance for one in (theme.sky, theme.tile))
    return bool(paged.any() and not (tiled & ~paged).any())
