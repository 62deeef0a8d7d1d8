"""Tells which edition a tower comes from, by its look and its size."""

from __future__ import annotations

import colorsys

import numpy as np

from spellhelper.editions import CLASSIC, PLUS, PUZZMO, STANDARD_TOWER, Edition
from spellhelper.geometry import Pixels
from spellhelper.vision.colours import commonest
from spellhelper.vision.locate.merits import has_star_shape
from spellhelper.vision.locate.theme import Theme
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.patches import cut

_GOLD_HUES, _GOLD_SATURATION, _DARKEST_WITH_HUE = (30, 75), 0.36, 25
_SHADE_STEP = (0.02, 0.09)
"""How much darker each of Puzzmo's top rows is than the next."""
_BORDERS_SAMPLED, _FAINTEST_LINE = 24, 3


def tell_edition(picture: Pixels, tiling: Tiling, *, yellow_tiles: bool) -> Edition | None:
    """The edition, where the look or the size leaves no doubt."""
    if not tiling.tower:
        return None
    lines = has_lines(picture, tiling)
    if has_star_shape(tiling) or (shaded_rows(tiling) and not lines):
        return PUZZMO
    if not (lines or is_gold_page(tiling.theme)):
        return None
    whole = tiling.is_full and not tiling.broken_sides
    if whole and tiling.size in CLASSIC.towers:
        return CLASSIC
    widths = {size.columns for size in CLASSIC.towers} - {STANDARD_TOWER.columns}
    if tiling.size.columns in widths and tiling.size.rows != STANDARD_TOWER.rows:
        return CLASSIC
    if yellow_tiles or tiling.size.rows == STANDARD_TOWER.rows:
        return PLUS if tiling.size.columns <= STANDARD_TOWER.columns else CLASSIC
    return None


def is_gold_page(theme: Theme) -> bool:
    """Whether the page is gold, or olive."""
    if theme.sky is None:
        return False
    hue, saturation, value = colorsys.rgb_to_hsv(*theme.sky.tolist())
    vivid = saturation > _GOLD_SATURATION and value > _DARKEST_WITH_HUE
    return vivid and _GOLD_HUES[0] < hue * 360 < _GOLD_HUES[1]


def has_lines(picture: Pixels, tiling: Tiling) -> bool:
    """Whether lines part tiles of one colour."""
    grid, usual = tiling.cells.grid, tiling.cells.native & tiling.lettered
    pairs = np.pad(usual[1:] & usual[:-1], ((0, 1), (0, 0)))
    if not pairs.any():
        return False
    borders = grid.centres()[pairs.ravel()][-_BORDERS_SAMPLED:] + np.array([0, grid.pitch / 2])
    profiles = cut(picture, borders, grid.pitch / 5, 12).mean(axis=(2, 3))
    return bool(np.median(np.ptp(profiles, axis=1)) > _FAINTEST_LINE)


def shaded_rows(tiling: Tiling) -> int:
    """How many of the top rows are each darker than the next."""
    top = slice(PUZZMO.shaded_rows + 1)
    rows = zip(tiling.cells.background[top], tiling.lettered[top], strict=True)
    shades = [commonest(colours[letters]).sum() for colours, letters in rows if letters.any()]
    steps = np.diff(shades) / (np.array(shades[1:]) + 1)
    return int(np.append((steps > _SHADE_STEP[0]) & (steps < _SHADE_STEP[1]), False).argmin())
