"""Notices letters that an edge runs through: the picture's, a window's or a cover's."""

from __future__ import annotations

from enum import Enum, auto

import numpy as np

from spellhelper.vision.colours import difference
from spellhelper.vision.locate.cells import Cells
from spellhelper.vision.locate.mosaic import STEPS, Mosaic, Side
from spellhelper.vision.patches import Flags
from spellhelper.vision.straighten import View

_OFF_TILE = 22
_LEAST_ON_TILE = 0.12
"""The share of a line of samples that has the tiles' colour, even through letters."""
_RIM, _BLUR = 3, 2
"""In samples: a tile's rim, and the width of a window's edge."""
_FEWEST_WITNESSES = 3
_WHOLE_TILE, _WHOLE_TILE_OF_FEW = 0.9, 0.8
"""How much of the outer cells must be in the picture. A few letters place a lattice roughly."""
_SMALL_LETTER_REACH = 0.2
_LEAST_STUBS, _MOST_INK_IN_GAP = 0.6, 0.4


class Break(Enum):
    NONE = auto()
    PAST_LETTERS = auto()
    """The outermost letters are whole, but their tiles or the next letters are not."""
    THROUGH_LETTERS = auto()


def find_breaks(view: View, cells: Cells, lettered: Flags) -> dict[Side, Break]:
    mosaic = Mosaic.of(view, cells.grid)
    return {side: _break(mosaic, cells, lettered, side) for side in Side}


def _break(mosaic: Mosaic, cells: Cells, lettered: Flags, side: Side) -> Break:
    letters = side.turned_down(lettered)[-1]
    if not letters.any():
        return Break.NONE
    pixels, seen = mosaic.border(side)
    visible = seen[:, letters].max(axis=1)
    tiles = side.turned_down(cells.background)[-1, letters, None]
    off_tile = difference(pixels[:, letters, _RIM:-_RIM].astype(np.float32), tiles)
    going = visible & ((off_tile < _OFF_TILE).mean(axis=(1, 2)) > _LEAST_ON_TILE)
    # Letters end this far past a cell's middle, and the tile's colour must go on as far.
    reach = cells.grid.capital / 2 + side.outward * cells.grid.offset[not side.is_wall]
    middle, many = STEPS // 2, letters.sum() >= _FEWEST_WITNESSES
    clear = middle + _run(going[middle:])
    if clear < middle + reach * STEPS + 1 and not going[clear:STEPS].any() and many:
        return Break.THROUGH_LETTERS
    whole = _WHOLE_TILE if letters.sum() > _FEWEST_WITNESSES else _WHOLE_TILE_OF_FEW
    if not visible[round(whole * STEPS)]:
        return Break.PAST_LETTERS if reach > _SMALL_LETTER_REACH else Break.NONE
    # In the next row: the tile's colour, a gap, the start of a letter on most tiles, and an end.
    depth, start = _BLUR + _run(going[STEPS + _BLUR :]), round((0.5 - reach) * STEPS)
    if not many or not _RIM < depth < STEPS - _RIM:
        return Break.NONE
    end = depth - _BLUR if visible[STEPS + depth] else depth
    ink = off_tile[STEPS:] > 2 * _OFF_TILE
    stubs = ink[start - 1 : end, :, _RIM + 1 : -_RIM - 1].any(axis=(0, 2)).mean() > _LEAST_STUBS
    gap = ink[_RIM : start - _BLUR]
    spaced = not gap.size or gap.mean() < _MOST_INK_IN_GAP
    return Break.PAST_LETTERS if stubs and spaced else Break.NONE


def _run(flags: Flags) -> int:
    """How many flags are true before the first that is not."""
    return int(np.append(flags, False).argmin())
