"""Finds the cells that are not positively a letter, a blank or empty."""

from __future__ import annotations

from collections.abc import Iterable

import cv2
import numpy as np

from spellhelper.board import Cell
from spellhelper.editions import SHORTEST_TOWER, STANDARD_TOWER, TOWER_HEIGHTS, TOWER_SIZES
from spellhelper.vision.check.surface import BOARD, Surface, touching
from spellhelper.vision.colours import IDENTICAL, SIMILAR, difference
from spellhelper.vision.locate.cells import span
from spellhelper.vision.locate.merits import has_rare_colour, has_star_shape
from spellhelper.vision.locate.mosaic import Side
from spellhelper.vision.locate.theme import Theme
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.odds import CLEAR, LIKELY
from spellhelper.vision.patches import Flags

_PATCHED, _WIDELY_PATCHED = 0.2, 0.4
"""Shares of a cell under a foreign patch: more than a pointer's, and than a selection line's."""
_SUSPECT = 0.05
"""The probability of being hidden that is enough for a letter next to a covered cell."""
_LONGEST_RUN_OF_BLANKS, _LARGEST_GROUP_OF_BLANKS = 3, 4
_FEWEST_GROUPS_IN_CROSSWORD = 3
_MOST_BLANKS = 0.12
"""The share of a tower's tiles. A crossword has more."""
_NOTCHES_FROM_PLAY = range(3, 7)
"""How many cells a word or two can take from a full tower, and leave a neat rectangle."""


def is_the_game(tiling: Tiling) -> bool:
    """Whether a grid shows some sign of being SpellTower, beyond its square cells."""
    signs = 0 < tiling.blank.mean() <= _MOST_BLANKS or not tiling.is_full
    return tiling.tower and bool(signs or has_rare_colour(tiling) or has_star_shape(tiling))


def covered_cells(surface: Surface, tiling: Tiling, doubted: Iterable[Cell]) -> Flags:
    """Flags for the board's cells and the ring round them. Of the ring, only the top is judged."""
    cells, game = tiling.cells, is_the_game(tiling)
    letters = tiling.lettered & cells.lettered
    patched = surface.patched[BOARD] * (cells.star < LIKELY) * tiling.tower
    covered = (tiling.lettered & ~letters) | (letters & (cells.hidden > CLEAR))
    if game and not surface.view.photographed:  # Glare makes patches too.
        covered |= letters & (patched > _WIDELY_PATCHED)
    if game and _is_notched(tiling):
        covered |= ~tiling.tiled
    covered |= _false_blanks(surface, tiling, covered, game=game)
    ringed = np.pad(covered, 1)
    # Beside a cover, a weaker sign will do.
    suspect = np.pad(letters & ((cells.hidden > _SUSPECT) | (patched > _PATCHED)), 1)
    for row, column in doubted:
        suspect[row + 1, column + 1] = True
    while True:
        more = suspect & touching(ringed)
        if tiling.tower:
            more |= _hidden_tops(surface, tiling, ringed)
        if not (more & ~ringed).any():
            return ringed
        ringed |= more


def _is_notched(tiling: Tiling) -> bool:
    """Whether a full tower lacks a piece that play could not have taken."""
    missing = ~tiling.tiled
    if tiling.size not in TOWER_SIZES or not missing.any():
        return False
    if tiling.size != STANDARD_TOWER and has_star_shape(tiling):
        return False  # Classic has no stars, so this is a taller tower that has lost a row.
    top, bottom, left, right = span(missing)
    neat = missing[top:bottom, left:right].all() and right - left < tiling.size.columns
    count = missing.sum()
    return bool(count < _NOTCHES_FROM_PLAY.start or (neat and count not in _NOTCHES_FROM_PLAY))


def _false_blanks(surface: Surface, tiling: Tiling, covered: Flags, *, game: bool) -> Flags:
    """A true blank is a square of the blanks' colour that ends at its cell's borders."""
    blank, colours, theme = tiling.blank, tiling.cells.background, tiling.theme
    count, labels = cv2.connectedComponents(blank.astype(np.uint8), connectivity=4)
    groups = np.asarray(labels, int)
    if not blank.any() or (not game and count <= _FEWEST_GROUPS_IN_CROSSWORD):
        return blank
    false = ((surface.patched > _PATCHED) | surface.spills | surface.rounded)[BOARD]
    false |= difference(colours, theme.tile) < IDENTICAL
    if theme.blank is not None:
        odd = difference(colours, theme.blank) > SIMILAR + theme.glare
        false |= odd & (touching(covered) | (np.bincount(groups.ravel())[groups] > 1))
    for number in range(1, count):
        group = groups == number
        run = max(group.sum(axis=0).max(), group.sum(axis=1).max())
        if game and (run > _LONGEST_RUN_OF_BLANKS or group.sum() > _LARGEST_GROUP_OF_BLANKS):
            false |= group
        for colour in colours[group & false]:
            false |= group & (difference(colours, colour) < surface.tolerance)
    return np.asarray(blank & false)


def _hidden_tops(surface: Surface, tiling: Tiling, covered: Flags) -> Flags:
    """The page must show on top of each column. Until it does, there may be more tiles."""
    rows, columns = tiling.size
    heights = np.logical_or.accumulate(tiling.tiled, axis=0).sum(axis=0)
    # A header may stand right on top of a tower that is full.
    ceiling = min(rows + 1, max(rows, TOWER_HEIGHTS.get(columns, SHORTEST_TOWER)))
    disturbed = touching(covered) | (surface.patched > _PATCHED) | np.pad(tiling.cells.cluttered, 1)
    hidden = np.zeros_like(covered)
    for column, height in enumerate(heights.tolist(), start=1):
        for level in range(height, ceiling):
            cell = (rows - level, column)
            if covered[cell]:
                continue
            if level >= max(rows, SHORTEST_TOWER):
                empty = True
            elif disturbed[cell]:
                empty = _shows_page(surface, cell)
            else:
                empty = any(_is_page(surface, one, cell) for one in (tiling.theme, surface.page))
            hidden[cell] = surface.seen[cell] and (not empty or surface.spills[cell])
            break
    return hidden


def _is_page(surface: Surface, theme: Theme, cell: Cell) -> bool:
    """Whether a cell has the page's colour, a shade or a tint of it, rather than the tiles'."""
    if theme.sky is None:
        return True
    own, foot = surface.colour[cell], surface.rims[Side.BOTTOM][cell]
    if difference(own, theme.sky) < surface.tolerance:
        return True
    if difference(own, theme.tile) < IDENTICAL:
        return theme.is_sky(foot)
    walls = [colours for side, colours in surface.margins.items() if side.is_wall]
    grey = np.ptp(theme.sky) < SIMILAR and not surface.view.photographed
    if grey and any(theme.is_sky(colour) for colours in walls for colour in colours):
        return _shows_page(surface, cell)  # Any grey cover would pass for a shade.
    return theme.is_like_sky(own) or theme.is_like_sky(foot)


def _shows_page(surface: Surface, cell: Cell) -> bool:
    """Whether a cell that may be partly hidden shows the very page, and no part of a tile."""
    page = surface.page
    if page.sky is None:
        return False
    if page.is_sky(page.tile):  # Then only a cell's middle tells.
        return page.is_sky(surface.colour[cell]) and surface.patched[cell] <= _PATCHED
    rims = np.array([surface.rims[side][cell] for side in Side])
    row = max(cell[0] - 1, 0)
    beside = (colours[row] for side, colours in surface.margins.items() if side.is_wall)
    skies = np.array([page.sky, *filter(page.is_shaded_sky, beside)])
    paged = difference(rims[:, None], skies).min(axis=1) < surface.tolerance
    tiled = ~paged & (difference(rims, page.tile) < surface.tolerance)
    return bool(paged[Side.BOTTOM] or (paged.any() and not tiled.any()))
