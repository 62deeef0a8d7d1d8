"""Finds the letter grids in a picture and ranks them, the likeliest tower first."""

from __future__ import annotations

import numpy as np

from spellhelper.geometry import Pixels
from spellhelper.vision.letters import find_letters, pyramid, without_repeats
from spellhelper.vision.locate.blanks import colour_at
from spellhelper.vision.locate.cells import SAME_COLOUR, Cells, difference, span
from spellhelper.vision.locate.extent import Layout, lay_out
from spellhelper.vision.locate.grids import WIDEST_TOWER, Grid, find_grids
from spellhelper.vision.network import ALPHABET, Kind
from spellhelper.vision.patches import Floats

_KEYBOARDS = ("QWERTYUIOP ASDFGHJKL ZXCVBNM", "AZERTYUIOP QSDFGHJKLM WXCVBN", "QWERTZ YXCVBNM")
_MOST_CANDIDATES = 80
_MANY = 16
"""So many letters on one lattice are no accident."""


def find_layouts(picture: Pixels) -> tuple[list[Layout], Floats]:
    """The picture's grids, and the letters among which they were sought."""
    finest, *coarser = enumerate(pyramid(picture))
    letters = find_letters(picture, coarser)
    layouts = _layouts(picture, letters, [])
    # The full-size level is the dearest, and adds only small print beside a large board.
    if not any(_is_dominant(picture, layout) for layout in layouts):
        letters = without_repeats(np.vstack([letters, find_letters(picture, [finest])]))
        layouts = _layouts(picture, letters, [one for one in layouts if _is_settled(one)])
    return sorted(layouts, key=lambda layout: -_tower_likeness(picture, layout)), letters


def _is_settled(layout: Layout) -> bool:
    """Whether its letters are many, and too large for a finer search to add to them."""
    grid = layout.cells.grid
    return bool(layout.lettered.sum() >= _MANY and grid.capital * grid.pitch > 26)


def _is_dominant(picture: Pixels, layout: Layout) -> bool:
    box = layout.cells.grid.lattice.bounds
    return _is_settled(layout) and box.width > 0.6 * picture.shape[1]


def _layouts(picture: Pixels, letters: Floats, settled: list[Layout]) -> list[Layout]:
    layouts = list(settled)
    for layout in settled:
        letters = letters[~layout.cells.grid.holds(letters)]
    for _, grid in zip(range(_MOST_CANDIDATES), find_grids(picture, letters), strict=False):
        if any(other.lettered.sum() >= 8 and _overlap(grid, other) > 0.5 for other in layouts):
            continue
        if not _is_promising(picture, grid):
            continue
        found = lay_out(picture, grid)
        if found and _is_board(picture, found):
            rivals = [other for other in layouts if _overlap(found.cells.grid, other) > 0.1]
            if all(found.lettered.sum() > other.lettered.sum() for other in rivals):
                layouts = [one for one in layouts if all(one is not r for r in rivals)] + [found]
    return layouts


def _overlap(grid: Grid, layout: Layout) -> float:
    """The share of the smaller of two grids that the other covers."""
    boxes = grid.lattice.bounds, layout.cells.grid.lattice.bounds
    both = boxes[0].overlap(boxes[1])
    return both.width * both.height / min(box.width * box.height for box in boxes) if both else 0


def _is_promising(picture: Pixels, grid: Grid) -> bool:
    """A quick look at a grid's last rows, since running text gives rise to many grids."""
    rows, columns = grid.lattice.rows, grid.lattice.columns
    cells = Cells.survey(picture, grid.part(max(rows - 4, 0), rows, 0, min(columns, WIDEST_TOWER)))
    letters = (cells.likeness > 0.8).sum()
    clutter = (~cells.lettered & ~cells.plain).sum()
    return bool(letters >= 2 and clutter <= (letters / 2 if letters > 5 else letters // 3))


def _is_board(picture: Pixels, layout: Layout) -> bool:
    cells, lettered = layout.cells, layout.lettered
    count = int(lettered.sum())
    sureness = (cells.likeness * cells.letter.max(axis=-1))[lettered]
    clutter = (~cells.plain & ~lettered).sum()
    if count < 2 or sureness.mean() < 0.75 or clutter > 1 + count / 6:
        return False
    if cells.kind[..., Kind.PAIR][lettered].mean() > 0.3 or _is_keyboard(layout):
        return False
    if len(layout.doubts) > count / 3:
        return False
    rows, columns = lettered.shape
    labels = set(cells.letter.argmax(axis=-1)[lettered].tolist())
    varied = len(labels) > min(count / 4, 2)  # Unlike a pattern of rings or bars.
    if varied and min(rows, columns) >= 3 and count >= max(8, 0.6 * lettered.size):
        return True
    if not cells.grid.has_tower_cells or columns > WIDEST_TOWER:
        return False
    if not varied:
        solid = layout.is_full and 8 <= columns <= 9 and ALPHABET.index("O") not in labels
        return solid and _has_tile_tops(picture, layout)
    if count >= _MANY:
        return True
    # A few letters are a board only if they are clear capitals that stand like tiles.
    clear = np.median(sureness) > 0.95 and cells.kind[..., Kind.LOWER][lettered].mean() < 0.1
    stacked = (lettered[1:] & lettered[:-1]).any() and count >= 4
    decorated = count > 2 and (layout.blank.any() or (cells.star[lettered] > 0.9).any())
    on_tiles = columns > 2 and (decorated or _has_tile_tops(picture, layout))
    row_of_tiles = layout.is_full and columns >= 6
    return bool(clear and (stacked or row_of_tiles or on_tiles))


def _has_tile_tops(picture: Pixels, layout: Layout) -> bool:
    """Whether the highest letter's tile ends where its cell does, with the page above."""
    at, sky = layout.cells.grid.lattice, layout.colours.sky
    row, column = np.argwhere(layout.lettered)[0].tolist()
    (x, y), ground = at.centre((row, column)), layout.cells.ground[row, column]
    rim = colour_at(picture, x, y - 0.41 * at.cell_height, at.cell_width * 0.8, 1)
    if sky is None or rim is None:
        return False
    inside, outside = float(difference(ground, rim)), float(difference(ground, sky))
    return outside > max(SAME_COLOUR / 2, 2 * inside)


def _is_keyboard(layout: Layout) -> bool:
    labels = layout.cells.letter.argmax(axis=-1)
    rows = [
        "".join(ALPHABET[label] for label in row[letters])
        for row, letters in zip(labels, layout.lettered, strict=True)
    ]
    keyed = [row for row in rows if len(row) > 3 and any(row in keys for keys in _KEYBOARDS)]
    return sum(map(len, keyed)) >= int(layout.lettered.sum()) / 3


def _tower_likeness(picture: Pixels, layout: Layout) -> float:
    cells, lettered = layout.cells, layout.lettered
    (rows, columns), count = lettered.shape, lettered.sum()
    score = (np.log(count) + np.log(min(count, _MANY))) / 2
    if not cells.grid.has_tower_cells:
        return float(score)
    coloured = difference(cells.ground, layout.colours.tile)[lettered] > 4 * SAME_COLOUR
    rare = cells.share_of("JQXZ")[lettered] > 0.5
    _, _, left, right = span(lettered | layout.blank)
    by_width = {9: 2, 8: 1.5, 10: 1.5 * (rows > 11), 6: 0.3}
    score += 1 + (by_width.get(columns, 0) + by_width.get(right - left, 0)) / 2
    score += 1.5 * (rare.any() and coloured[rare].all() and coloured.mean() < 0.3)
    score += 1.5 * (cells.star[lettered] > 0.9).any()
    score -= 4 * (count < _MANY and not _has_tile_tops(picture, layout))
    score -= 10 * max(0, layout.blank.sum() - 4 - 0.06 * count) / count
    return float(score - 4 * len(layout.doubts) / count)
