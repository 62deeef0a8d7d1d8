"""Drops what lines up with a board by chance: scores, icons, wallpaper and the text beside it."""

from __future__ import annotations

import numpy as np

from spellhelper.editions import (
    NARROWEST_TOWER,
    PUZZMO,
    STANDARD_TOWER,
    TOWER_HEIGHTS,
    WIDEST_TOWER,
)
from spellhelper.vision.colours import DISTINCT, IDENTICAL, SAME, commonest, difference
from spellhelper.vision.locate.cells import Cells, span
from spellhelper.vision.locate.theme import DARKEST_ROW
from spellhelper.vision.network import Kind
from spellhelper.vision.odds import CLEAR, LIKELY, PROBABLE
from spellhelper.vision.patches import Flags, Floats

MOST_BLANKS_IN_ROW = 4

# Shares of a row's, a column's or a grid's cells.
_WELL_FILLED = 0.6
_LEVEL = 0.7
_MOST_MARKS_ON_BAR = 0.5

_MOST_STRAYS = 4
_FEWEST_TILES = 3
"""So many clear tiles are part of the board, whatever lies between or around them."""


def without_toolbars(cells: Cells, lettered: Flags) -> Flags:
    return _without_bars(cells, _without_strays(cells, lettered))


def _without_strays(cells: Cells, lettered: Flags) -> Flags:
    """Drop outer columns that belong to the text beside the board."""
    lettered = lettered.copy()
    while True:
        _, _, left, right = span(lettered)
        ends = ((left, 1), (right - 1, -1)) if right - left > 1 else ()
        strays = [column for column, inward in ends if _is_stray(cells, lettered, column, inward)]
        if not strays:
            return lettered
        lettered[:, strays[0]] = False


def _is_stray(cells: Cells, lettered: Flags, column: int, inward: int) -> bool:
    top, bottom, left, right = span(lettered)
    letters = lettered[:, column]
    if letters.sum() > max(_MOST_STRAYS, _WELL_FILLED * (bottom - top)):
        return False
    if (letters & cells.clear_tiles[:, column]).sum() >= _FEWEST_TILES:
        return False
    full = lettered[top:bottom, left:right].mean() > _WELL_FILLED
    clutter = cells.cluttered[max(int(letters.argmax()) - 1, top if full else 0) : bottom]
    mess = clutter[:, column].sum() + clutter[:, column + inward].sum() / 2
    faint = cells.likeness[letters, column].max() < PROBABLE and not letters[bottom - 1]
    return bool(faint or mess > max(1, letters.sum() / 3))


def _without_bars(cells: Cells, lettered: Flags) -> Flags:
    """Drop a header or toolbar whose figures and icons happen to line up with the board."""
    lettered = lettered.copy()
    while True:
        top, bottom, _, _ = span(lettered)
        if bottom - top == 1:
            return lettered
        ends = [slice(row, row + 1) for row in (top, bottom - 1) if _is_bar(cells, lettered, row)]
        if strays := _detached(cells, lettered) or ends:
            lettered[strays[0]] = False
        else:
            return lettered


def _detached(cells: Cells, lettered: Flags) -> list[slice]:
    """The rows with a few marks that a letterless row parts from the rest."""
    top, bottom, left, right = span(lettered)
    if lettered.sum() <= 2 * (right - left):
        return []
    strays = []
    for gap in (np.flatnonzero(~lettered[top:bottom].any(axis=1)) + top).tolist():
        upper = lettered[:gap].sum() < lettered[gap:].sum()
        rows = slice(gap) if upper else slice(gap, None)
        tiles = (lettered & cells.clear_tiles)[rows].sum() >= _FEWEST_TILES
        if not tiles and not (upper and _rests_on_blanks(cells, lettered, gap)):
            strays.append(rows)
    return strays


def _rests_on_blanks(cells: Cells, lettered: Flags, row: int) -> bool:
    """Whether a row without letters is a blank or two that hold up the letters above it."""
    under = lettered[:row].any(axis=0)
    alike = difference(cells.background[row], cells.background[row, under.argmax()]) < SAME
    return bool((alike & cells.plain[row])[under].all() and alike.sum() <= MOST_BLANKS_IN_ROW)


def _is_bar(cells: Cells, lettered: Flags, row: int) -> bool:
    """Whether an outer row is a strip with a few marks on it, rather than tiles."""
    top, bottom, left, right = span(lettered)
    rows, columns = bottom - top, right - left
    marks, rest = lettered[row, left:right], lettered.copy()
    rest[row] = False
    if marks.mean() > _MOST_MARKS_ON_BAR:
        return False
    colours = cells.background[row, left:right]
    alike = difference(colours[~marks], colours[marks][:, None]) < SAME
    strip = alike.any(axis=0).mean() >= _WELL_FILLED
    native = (difference(cells.background[rest], colours[marks][:, None]) < SAME).any()
    clutter = (~cells.plain[row, left:right] & ~marks).any()
    clear = cells.kind[row, left:right, Kind.CAPITAL][marks] > CLEAR
    if row != top:
        if _is_no_floor(cells, lettered, row):
            return True
        return bool(strip and (not native or (clutter and clear.sum() < 2)))
    if columns < WIDEST_TOWER and rows > STANDARD_TOWER.rows:
        return True
    if rows > 2 and rest[row + 1, left:right].mean() > _LEVEL:
        figures = (cells.share_of("OI")[row, left:right][marks] > LIKELY).all()
        has_room = native and rows < STANDARD_TOWER.rows and columns >= NARROWEST_TOWER
        too_tall = rows > TOWER_HEIGHTS.get(columns, rows)
        if too_tall or (strip and figures and not has_room) or not (native or clear.any()):
            return True
    high = rows > STANDARD_TOWER.rows - PUZZMO.shaded_rows
    shaded = high and _is_shade(colours[marks][0], cells.background[rest])
    odd = not (native or shaded) or not clear.any() or (clutter and not clear.all())
    return bool(strip and odd)


def _is_no_floor(cells: Cells, lettered: Flags, row: int) -> bool:
    """Whether a last row, even in glare, has too many blanks, and marks on no tile's colour."""
    under, marks, ground = lettered[row - 1], lettered[row], cells.background
    off_tile = difference(ground[row, marks, None], ground[row - 1, under]) > DISTINCT
    return bool((under & ~marks).sum() > MOST_BLANKS_IN_ROW and off_tile.mean() > _WELL_FILLED)


def _is_shade(colour: Floats, tiles: Floats) -> bool:
    shades = commonest(tiles) * np.linspace(DARKEST_ROW, 1, 12)[:, None]
    return bool(difference(shades, colour).min() < IDENTICAL)
