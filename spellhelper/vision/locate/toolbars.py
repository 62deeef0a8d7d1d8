"""Drops what lines up with a board by chance: scores, icons and the text beside it."""

from __future__ import annotations

import numpy as np

from spellhelper.vision.locate.cells import SAME_COLOUR, Cells, commonest, difference, span
from spellhelper.vision.locate.grids import TOWER_ROWS, WIDEST_TOWER
from spellhelper.vision.network import Kind
from spellhelper.vision.patches import Flags, Floats


def without_toolbars(cells: Cells, lettered: Flags) -> Flags:
    return _without_bars(cells, _without_strays(cells, lettered))


def _without_strays(cells: Cells, lettered: Flags) -> Flags:
    """Drop outer columns that belong to the text beside the board."""
    lettered = lettered.copy()
    clutter = ~cells.plain & ~cells.lettered
    while True:
        top, bottom, left, right = span(lettered)
        full = lettered[top:bottom, left:right].mean() > 0.6
        for column, inward in ((left, 1), (right - 1, -1)):
            letters = lettered[:, column]
            first = max(int(letters.argmax()) - 1, top if full else 0)
            mess = clutter[first:bottom, column].sum()
            mess += 0 if right - left < 2 else clutter[first:bottom, column + inward].sum() / 2
            faint = cells.likeness[letters, column].max() < 0.8 and not lettered[bottom - 1, column]
            if letters.sum() > max(4, 0.6 * (bottom - top)):
                continue
            if right - left > 1 and (faint or mess > max(1, letters.sum() / 3)):
                lettered[:, column] = False
                break
        else:
            return lettered


def _without_bars(cells: Cells, lettered: Flags) -> Flags:
    """Drop a header or toolbar whose figures and icons happen to line up with the board."""
    lettered = lettered.copy()
    while True:
        top, bottom, left, right = span(lettered)
        if bottom - top == 1:
            return lettered
        gaps = np.flatnonzero(~lettered[top:bottom].any(axis=1)) + top
        if len(gaps) and lettered.sum() > 2 * (right - left):
            upper = lettered[: gaps[0]].sum() < lettered[gaps[0] :].sum()
            if not upper or not _rests_on_blanks(cells, lettered, gaps[0]):
                lettered[slice(gaps[0]) if upper else slice(gaps[0], None)] = False
                continue
        strays = [row for row in (top, bottom - 1) if _is_bar(cells, lettered, row)]
        if not strays:
            return lettered
        lettered[strays[0]] = False


def _rests_on_blanks(cells: Cells, lettered: Flags, row: int) -> bool:
    """Whether a row without letters is a blank or two that hold up the letters above it."""
    under = lettered[:row].any(axis=0)
    alike = difference(cells.ground[row], cells.ground[row, under.argmax()]) < SAME_COLOUR
    return bool((alike & cells.plain[row])[under].all() and alike.sum() <= 4)


def _is_bar(cells: Cells, lettered: Flags, row: int) -> bool:
    """Whether an outer row is a strip with a few marks on it, rather than tiles."""
    top, bottom, left, right = span(lettered)
    marks, rest = lettered[row, left:right], lettered.copy()
    rest[row] = False
    if marks.mean() > 0.5:
        return False
    ground = cells.ground[row, left:right]
    alike = difference(ground[~marks], ground[marks][:, None]) < SAME_COLOUR
    strip = alike.any(axis=0).mean() >= 0.6
    native = (difference(cells.ground[rest], ground[marks][:, None]) < SAME_COLOUR).any()
    clutter = (~cells.plain[row, left:right] & ~marks).any()
    clear = cells.kind[row, left:right, Kind.CAPITAL][marks] > 0.95
    if row != top:
        return bool(strip and (not native or (clutter and clear.sum() < 2)))
    if right - left < WIDEST_TOWER and bottom - top > TOWER_ROWS:
        return True
    if bottom - top > 2 and rest[row + 1, left:right].mean() > 0.7:  # On top of a level tower.
        figures = (cells.share_of("OI")[row, left:right][marks] > 0.5).all()
        has_room = native and bottom - top < TOWER_ROWS and right - left >= 8
        if (strip and figures and not has_room) or not (native or clear.any()):
            return True
    shaded = bottom - top > TOWER_ROWS - 3 and _is_shade(ground[marks][0], cells.ground[rest])
    odd = not (native or shaded) or not clear.any() or (clutter and not clear.all())
    return bool(strip and odd)


def _is_shade(colour: Floats, tiles: Floats) -> bool:
    shades = commonest(tiles) * np.linspace(0.84, 1, 12)[:, None]
    return bool(difference(shades, colour).min() < SAME_COLOUR / 2)
