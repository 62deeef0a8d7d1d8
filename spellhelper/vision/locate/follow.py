"""Lays out a board at a known place, and checks that it is still there and at rest."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from spellhelper.board import Board
from spellhelper.errors import NoBoardError
from spellhelper.geometry import Pixels
from spellhelper.vision.locate.blanks import (
    Colours,
    Ground,
    learn_colours,
    under_letters,
    with_covered,
)
from spellhelper.vision.locate.cells import SAME_COLOUR, Cells, difference
from spellhelper.vision.locate.extent import Layout
from spellhelper.vision.locate.grids import Grid
from spellhelper.vision.patches import SIDE, Flags, Floats

_POINTER_CELLS = 2
"""As many cells as a mouse pointer can spoil."""


def follow(picture: Pixels, grid: Grid, colours: Colours, previous: Board) -> Layout:
    """Raises NoBoardError unless the cells of `grid` hold a tower in these colours, or nothing."""
    cells = Cells.survey(picture, grid)
    lettered = _standing(cells, colours)
    tiles = with_covered(cells, lettered, colours)
    if (tiles & ~lettered).sum() > _POINTER_CELLS or _is_displaced(cells, lettered):
        raise _lost("has moved, or its tiles are falling")
    lettered = tiles
    if lettered.any():
        fresh = learn_colours(picture, cells, lettered)
        colours = replace(
            colours,
            blank=fresh.blank if colours.blank is None else colours.blank,
            sky=fresh.sky if colours.sky is None else colours.sky,
        )
    ground = Ground(picture, cells, lettered, colours)
    blank = ground.blanks()
    if any(under_letters(lettered)[cell] and ground.is_page(cell) for cell in ground.doubts):
        raise _lost("has tiles in mid-air")
    if not _is_in_view(ground, blank, previous):
        raise _lost("is covered, or has gone")
    doubts = {cell: doubt for cell, doubt in ground.doubts.items() if cell[0] >= _top(lettered) - 1}
    return Layout(cells, lettered, blank, colours, doubts)


def _top(tiles: Flags) -> int:
    return int(np.append(tiles.any(axis=1), True).argmax())


def _is_in_view(ground: Ground, blank: Flags, previous: Board) -> bool:
    """Whether the page shows wherever tiles have gone. Higher up there may be a header."""
    cells, lettered, colours = ground.cells, ground.lettered, ground.colours
    vacated = ~lettered & ~blank
    heights = np.array([len(column) for column in previous.columns])
    if len(heights) == vacated.shape[1]:
        vacated &= np.arange(len(vacated))[::-1, None] < np.maximum(heights, 1)
    else:
        vacated[:-1] = False
    cluttered = (vacated & ~cells.plain).sum()
    if cluttered > 1 or not cells.inside[lettered | blank].all():
        return False
    if colours.sky is None:
        return True
    if not lettered.any() and not any(map(colours.is_sky, cells.ground[:, 0])):
        return False
    return all(ground.is_page((row, column)) for row, column in np.argwhere(vacated).tolist())


def _lost(what: str) -> NoBoardError:
    return NoBoardError(f"The board {what}: keep it still and in view.")


def _standing(cells: Cells, colours: Colours) -> Flags:
    """The letters, without those of a header: a strip, clear of the tiles or unlike them."""
    lettered = cells.lettered
    for row in range(len(lettered) - 1):
        marks, grounds = lettered[row], cells.ground[row]
        if not marks.any():
            continue
        strip = (difference(grounds, grounds[marks.argmax()]) < SAME_COLOUR).mean() > 0.8
        clear = (cells.likeness[row] > 0.95)[~cells.plain[row]].all()
        apart = not lettered[row + 1, marks].any() and not colours.is_sky(grounds[marks.argmax()])
        if marks.mean() > 0.6 or not strip or (clear and not apart):
            break
        lettered[row] = False
    return lettered


def _is_displaced(cells: Cells, lettered: Flags) -> bool:
    """Whether the letters as a whole are off their places, or some are above them."""
    steady = lettered & (cells.star < 0.5) & (cells.share_of("JQ") < 0.5)
    if not steady.any():
        return False
    strokes, to_cells = cells.ink[steady] > 0.4, cells.grid.capital / (SIDE / 2)
    down, right = (_middles(view) * to_cells for view in (strokes, strokes.swapaxes(1, 2)))
    slack = max(0.07, 2.5 / cells.grid.pitch)
    if len(strokes) > 4 and max(abs(np.median(down)), abs(np.median(right))) > slack:
        return True
    return bool((down < -slack - 0.02).sum() > _POINTER_CELLS)


def _middles(strokes: Flags) -> Floats:
    """How far each glyph's middle is below its patch's. Lines right across are tile edges."""
    inked = (strokes[:, :, 9:23].sum(axis=2) > 0) & (strokes[:, :, 4:28].sum(axis=2) < 23)
    inked = inked[:, 3:-3]
    return np.asarray((inked.argmax(axis=1) - inked[:, ::-1].argmax(axis=1)) / 2)
