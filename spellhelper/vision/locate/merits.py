"""Judges whether a tiling is a board at all, and how like a tower it is."""

from __future__ import annotations

import numpy as np

from spellhelper.board import BLANK
from spellhelper.editions import (
    CUBE,
    NARROWEST_TOWER,
    RARE_LETTERS,
    SHORTEST_TOWER,
    STANDARD_TOWER,
    TOWER_BAG,
    WIDEST_TOWER,
)
from spellhelper.geometry import Pixels
from spellhelper.vision.colours import DISTINCT, IDENTICAL, colour_at, difference
from spellhelper.vision.locate.cells import span
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.network import ALPHABET, ONE_WAY_UP, Kind
from spellhelper.vision.odds import CLEAR, LIKELY, POSSIBLE, SURE

MANY = 16
"""So many letters on one lattice are no accident."""

_KEYBOARDS = ("QWERTYUIOP ASDFGHJKL ZXCVBNM", "AZERTYUIOP QSDFGHJKLM WXCVBN", "QWERTZ YXCVBNM")
_FEWEST_KEYS = 4
_SMALLEST_GRID, _FEWEST_IN_GRID, _FEWEST_STACKED = 3, 8, 4
_LETTERS_IN_PATTERN, _MOST_REPEATS = 2, 4
"""A pattern of rings or bars reads as so few letters, each so many times or more."""
_LEAST_SURENESS = 0.75
_RIM = 0.41
"""In cells, from a tile's middle."""

# Shares of a grid's cells, or of its letters.
_WELL_FILLED, _LEAST_IN_VIEW = 0.6, 0.25
_MOST_CLUTTER = 1 / 6
_MOST_ODD = 1 / 3
"""Of pairs, doubts, keys in order or coloured tiles."""
_LEAST_UPRIGHT = 0.12
"""Half the alphabet still reads when a board is upside down, but not `ONE_WAY_UP`."""
_SPARE_BLANKS = 0.06

# The log of the odds that each sign gives a tower.
_BY_WIDTH = {STANDARD_TOWER.columns: 2, NARROWEST_TOWER: 1.5, WIDEST_TOWER: 1.5, CUBE.columns: 0.3}
_SQUARE_CELLS, _RARE_COLOUR, _STAR = 1, 1.5, 1.5
_FEW_AND_NO_TILES, _ALL_BLANKS, _ALL_ODD = -4, -10, -4


def is_board(picture: Pixels, tiling: Tiling) -> bool:
    cells, lettered = tiling.cells, tiling.lettered
    count, (rows, columns) = int(lettered.sum()), tiling.size
    if count < 2 or cells.kind[..., Kind.PAIR][lettered].mean() > _MOST_ODD or is_keyboard(tiling):
        return False
    sureness = cells.sureness[lettered]
    labels = cells.letter.argmax(axis=-1)[lettered]
    is_grid = min(rows, columns) >= _SMALLEST_GRID
    # Enough clear letters make a board, however much of the rest is covered.
    clear = labels[sureness > SURE]
    in_view = len(clear) / lettered.size
    enough = in_view >= _LEAST_IN_VIEW if len(clear) >= MANY else in_view >= _WELL_FILLED
    upright = sum(ALPHABET[label] in ONE_WAY_UP for label in clear) >= _LEAST_UPRIGHT * len(clear)
    if (
        is_grid
        and enough
        and upright
        and len(clear) >= _FEWEST_IN_GRID
        and len(set(clear)) > _LETTERS_IN_PATTERN
    ):
        return True
    clutter = (~cells.plain & ~lettered).sum()
    if sureness.mean() < _LEAST_SURENESS or clutter > 1 + _MOST_CLUTTER * count:
        return False
    if len(tiling.odd_cells) >= _MOST_ODD * count:
        return False
    varied = len(set(labels)) > min(count / _MOST_REPEATS, _LETTERS_IN_PATTERN)
    if varied and is_grid and count >= max(_FEWEST_IN_GRID, _WELL_FILLED * lettered.size):
        return True
    if not cells.grid.has_tower_cells or columns > WIDEST_TOWER:
        return False
    if not varied:
        solid = tiling.is_full and NARROWEST_TOWER <= columns <= STANDARD_TOWER.columns
        return solid and ALPHABET.index("O") not in labels and _has_tile_tops(picture, tiling)
    return count >= MANY or (bool(np.median(sureness) > CLEAR) and _stand_as_tiles(picture, tiling))


def is_keyboard(tiling: Tiling) -> bool:
    labels, lettered = tiling.cells.letter.argmax(axis=-1), tiling.lettered & tiling.cells.lettered
    rows = [
        "".join(ALPHABET[label] for label in row[letters])
        for row, letters in zip(labels, lettered, strict=True)
    ]
    keyed = [r for r in rows if len(r) >= _FEWEST_KEYS and any(r in keys for keys in _KEYBOARDS)]
    return sum(map(len, keyed)) >= _MOST_ODD * int(lettered.sum())


def has_rare_colour(tiling: Tiling) -> bool:
    """Whether the rare letters, and few others, are on tiles of another colour."""
    cells, lettered = tiling.cells, tiling.lettered & tiling.cells.lettered
    coloured = difference(cells.background, tiling.theme.tile)[lettered] > DISTINCT
    rare = cells.share_of(RARE_LETTERS)[lettered] > LIKELY
    return bool(rare.any() and coloured[rare].all() and coloured.mean() < _MOST_ODD)


def has_star_shape(tiling: Tiling) -> bool:
    return bool((tiling.cells.star[tiling.lettered & tiling.cells.lettered] > SURE).any())


def tower_likeness(picture: Pixels, tiling: Tiling) -> float:
    (rows, columns), count = tiling.size, tiling.lettered.sum()
    score = (np.log(count) + np.log(min(count, MANY))) / 2
    if not tiling.cells.grid.has_tower_cells:
        return float(score)
    _, _, left, right = span(tiling.tiled)
    widths = [w for w in (columns, right - left) if w < WIDEST_TOWER or rows >= SHORTEST_TOWER]
    score += _SQUARE_CELLS + sum(_BY_WIDTH.get(width, 0) for width in widths) / 2
    score += _RARE_COLOUR * has_rare_colour(tiling) + _STAR * has_star_shape(tiling)
    score += _FEW_AND_NO_TILES * (count < MANY and not _has_tile_tops(picture, tiling))
    extra_blanks = max(0, tiling.blank.sum() - TOWER_BAG[BLANK] - _SPARE_BLANKS * count)
    return float(score + (_ALL_BLANKS * extra_blanks + _ALL_ODD * len(tiling.odd_cells)) / count)


def _stand_as_tiles(picture: Pixels, tiling: Tiling) -> bool:
    """Whether a few letters are capitals that are stacked, in a full row or seen to be on tiles."""
    lettered, columns = tiling.lettered, tiling.size.columns
    if tiling.cells.kind[..., Kind.LOWER][lettered].mean() >= POSSIBLE:
        return False
    if (lettered[1:] & lettered[:-1]).any() and lettered.sum() >= _FEWEST_STACKED:
        return True
    if tiling.is_full and columns >= CUBE.columns:
        return True
    decorated = lettered.sum() > 2 and (tiling.blank.any() or has_star_shape(tiling))
    return columns > 2 and bool(decorated or _has_tile_tops(picture, tiling))


def _has_tile_tops(picture: Pixels, tiling: Tiling) -> bool:
    """Whether the highest letter's tile ends where its cell does, with the page above."""
    at, sky = tiling.lattice, tiling.theme.sky
    row, column = np.argwhere(tiling.lettered)[0].tolist()
    (x, y), tile = at.centre((row, column)), tiling.cells.background[row, column]
    rim = colour_at(picture, x, y - _RIM * at.cell_height, 2 * _RIM * at.cell_width, 1)
    if sky is None or rim is None:
        return False
    return bool(difference(tile, sky) > max(IDENTICAL, 2 * float(difference(tile, rim))))
