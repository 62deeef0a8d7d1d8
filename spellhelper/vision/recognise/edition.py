"""Tells which edition a tower comes from, by its look and its size."""

import colorsys

import numpy as np

from spellhelper.editions import CLASSIC, PLUS, PUZZMO, SEARCH, STANDARD_TOWER, Edition, Size
from spellhelper.geometry import Pixels
from spellhelper.vision.colours import SAME, commonest, difference
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.patches import Floats, cut
from spellhelper.vision.scene import Holds

_GOLD_HUES, _GOLD_SATURATION, _DARKEST_WITH_HUE = (30, 75), 0.36, 25
_PLUS_PAGE, _DARK_TILE = np.array([232, 192, 88]), 60
_SHADE_STEP = (0.02, 0.09)
"""How much darker each of Puzzmo's top rows is than the next."""
_BORDERS_SAMPLED, _FAINTEST_LINE = 24, 3
_BURNT, _PALE = 252, 100


def tell_edition(picture: Pixels, tiling: Tiling, *, yellow_tiles: bool) -> Edition | None:
    """The edition, where the look or the size leaves no doubt."""
    if not tiling.tower:
        return None
    lines, gold = _has_lines(picture, tiling), is_gold(tiling.page)
    if tiling.has_star_shape and tiling.size.columns == SEARCH.columns and (lines or gold):
        return PLUS
    if tiling.has_star_shape or (_has_shaded_rows(tiling) and not lines):
        return PUZZMO
    if not (lines or gold):
        return None
    dark = tiling.cells.tile_colour.max() < _DARK_TILE  # Classic's night theme has a grey page.
    if (gold and dark) or difference(tiling.page, _PLUS_PAGE) < SAME:
        return PLUS
    well = Size(tiling.well_height or tiling.size.rows, tiling.size.columns)
    known = tiling.well_height or (tiling.is_full and not tiling.warning)
    if known and well in CLASSIC.towers:
        return CLASSIC
    if (
        yellow_tiles or well.rows == STANDARD_TOWER.rows
    ) and well.columns <= STANDARD_TOWER.columns:
        return PLUS
    # Both apps have rising boards of eight columns, but only classic has such a Tower.
    widths = {size.columns for size in CLASSIC.towers} - {STANDARD_TOWER.columns}
    return CLASSIC if tiling.walled and well.columns in widths else None


def is_gold(page: Floats) -> bool:
    """Whether a page is gold, or olive."""
    hue, saturation, value = colorsys.rgb_to_hsv(*page.tolist())
    vivid = saturation > _GOLD_SATURATION and value > _DARKEST_WITH_HUE
    return vivid and _GOLD_HUES[0] < hue * 360 < _GOLD_HUES[1]


def is_washed_out(picture: Pixels, tiling: Tiling) -> bool:
    """Whether Puzzmo's tiles and page are both burnt to white, with its pale stars and blanks."""
    cells = tiling.cells
    if not tiling.tower or min(cells.tile_colour.min(), tiling.page.min()) < _BURNT:
        return False
    blanks = cells.background[tiling.has(Holds.BLANK)]
    if ((blanks > _PALE) & (blanks < _BURNT)).any() or tiling.has_star_shape:
        return False
    wide = any(tiling.size.columns == size.columns for size in PUZZMO.towers + PUZZMO.other_boards)
    return wide and not _has_lines(picture, tiling)


def _has_lines(picture: Pixels, tiling: Tiling) -> bool:
    """Whether lines part tiles of one colour."""
    cells, grid = tiling.cells, tiling.cells.grid
    usual = tiling.lettered & (difference(cells.background, cells.tile_colour) < SAME)
    pairs = np.pad(usual[1:] & usual[:-1], ((0, 1), (0, 0)))
    if not pairs.any():
        return False
    borders = grid.centres()[pairs.ravel()][-_BORDERS_SAMPLED:] + np.array([0, grid.pitch / 2])
    profiles = cut(picture, borders, grid.pitch / 5, 12).mean(axis=(2, 3))
    return bool(np.median(np.ptp(profiles, axis=1)) > _FAINTEST_LINE)


def _has_shaded_rows(tiling: Tiling) -> bool:
    """Whether the top row is a little darker than the next."""
    rows = zip(tiling.cells.background[:2], tiling.lettered[:2], strict=True)
    shades = [commonest(colours[letters]).sum() for colours, letters in rows if letters.any()]
    return len(shades) == 2 and _SHADE_STEP[0] < 1 - shades[0] / (shades[1] + 1) < _SHADE_STEP[1]
