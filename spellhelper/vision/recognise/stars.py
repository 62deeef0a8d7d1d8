"""Finds the star tiles: by their shape in Puzzmo, and by their yellow in SpellTower+."""

import colorsys

import numpy as np

from spellhelper.editions import MOST_STARS, RARE_LETTERS
from spellhelper.vision.colours import DISTINCT, SAME, difference
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.patches import Floats
from spellhelper.vision.recognise.edition import is_gold

_PLAIN_STAR, _ODDS_AGAINST_FAINT = 0.99, 5
"""A board with no star as clear as the first seldom has a faint one."""
_YELLOW_HUES, _YELLOW_SATURATION, _YELLOW_VALUE = (36, 66), 0.33, 120
_WARM_CAST = 14
"""In degrees of hue: how far warm light or a red wash may turn a star to orange, on a gold page."""
_LIGHT_TILE, _COLOURED_TILE = 150, 0.3
_THREE_IN_A_ROW = 0.6
"""That three yellow tiles which touch are stars, rather than a selected word."""


def star_shapes(tiling: Tiling) -> Floats:
    """For each letter, in reading order, the probability that a star is drawn behind it."""
    star = (tiling.cells.star * tiling.cells.lettered)[tiling.lettered]
    if star.max(initial=0) < _PLAIN_STAR or is_gold(tiling.page):
        star = star / (star + _ODDS_AGAINST_FAINT * (1 - star))
    return np.asarray(star)


def yellow_stars(tiling: Tiling) -> Floats:
    """The same for a multiplier's yellow. Rare or selected tiles can be yellow too."""
    cells, lettered, tile = tiling.cells, tiling.lettered, tiling.cells.tile_colour
    colours, gold = cells.background[lettered], is_gold(tiling.page)
    alike = difference(colours, tile) < SAME
    white = (tile + SAME) / (tile.max() + SAME) if tile.max() > _LIGHT_TILE else 1  # A night tint.
    if np.ptp(tile) > _COLOURED_TILE * (tile.max() + DISTINCT):
        # Coloured tiles are another game's, unless stars or a selection outnumber the rest.
        if not gold:
            return np.zeros(len(colours))
        if not _is_yellow(tile) or alike.sum() <= MOST_STARS:
            white, alike = 1, np.zeros_like(alike)
    yellow = ~alike & cells.lettered[lettered]
    yellow[yellow] = [_is_yellow(colour / white, _WARM_CAST * gold) for colour in colours[yellow]]
    rare = cells.rare[lettered]
    if not gold and (tiling.has_star_shape or (rare & ~yellow).sum() < len(RARE_LETTERS) - 1):
        yellow &= ~rare
    star, places = yellow.astype(float), np.argwhere(lettered)[yellow]
    touching = (abs(places - places[:, None]).max(axis=2) == 1).any(axis=1)
    if touching.sum() >= MOST_STARS:
        star[np.flatnonzero(yellow)[touching]] = _THREE_IN_A_ROW * (yellow.sum() == MOST_STARS)
    return star


def _is_yellow(colour: Floats, cast: float = 0) -> bool:
    hue, saturation, value = colorsys.rgb_to_hsv(*colour.tolist())
    vivid = saturation > _YELLOW_SATURATION and value > _YELLOW_VALUE
    return vivid and _YELLOW_HUES[0] - cast < hue * 360 < _YELLOW_HUES[1]
