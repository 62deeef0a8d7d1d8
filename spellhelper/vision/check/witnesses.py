"""Signs, other than a cover or an edge, that a reading may not be the whole truth."""

from __future__ import annotations

import cv2
import numpy as np

from spellhelper.editions import CUBE, NARROWEST_TOWER, STANDARD_TOWER, WIDEST_TOWER
from spellhelper.geometry import Pixels
from spellhelper.vision.colours import SAME
from spellhelper.vision.locate.merits import has_rare_colour, has_star_shape
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.recognise.edition import has_lines

_FEWEST_STRAYS, _STRAY_SHARE = 5, 0.75
"""So many letters close by, and this share of the grid's shorter side, are more of the grid."""
_BURNT, _PALE = 252, 100
_MOST_BLANKS = 0.12
"""The share of a tower's tiles. A crossword has more."""
_FEWEST_GROUPS_IN_CROSSWORD = 4


def is_the_game(tiling: Tiling) -> bool:
    """Whether a grid shows some sign of being SpellTower, beyond its square cells."""
    signs = 0 < tiling.blank.mean() <= _MOST_BLANKS or not tiling.is_full
    return tiling.tower and bool(signs or has_rare_colour(tiling) or has_star_shape(tiling))


def is_crossword(tiling: Tiling) -> bool:
    """Whether a grid has too many separate blanks for a tower, or for covers."""
    groups = cv2.connectedComponents(tiling.blank.astype(np.uint8), connectivity=4)[0] - 1
    return not is_the_game(tiling) and groups >= _FEWEST_GROUPS_IN_CROSSWORD


def is_fragment(tiling: Tiling) -> bool:
    """Whether letters like a grid's own go on round it, though not on its lattice."""
    return tiling.strays >= max(_FEWEST_STRAYS, _STRAY_SHARE * min(tiling.size))


def is_washed_out(picture: Pixels, tiling: Tiling) -> bool:
    """Whether tiles and page are both burnt to white, so that pale stars and blanks are lost."""
    theme, columns = tiling.theme, tiling.size.columns
    if not tiling.tower or theme.sky is None or min(theme.tile.min(), theme.sky.min()) < _BURNT:
        return False
    pale_blanks = theme.blank is not None and theme.blank.min() > _PALE
    if pale_blanks or has_star_shape(tiling) or columns in (NARROWEST_TOWER, WIDEST_TOWER):
        return False
    coloured = np.min(tiling.cells.background[tiling.lettered]) < 255 - SAME  # No word search is.
    puzzmo_wide = columns in (CUBE.columns, STANDARD_TOWER.columns)
    like_puzzmo = tiling.size == STANDARD_TOWER or not tiling.is_full or (puzzmo_wide and coloured)
    return bool(like_puzzmo) and not has_lines(picture, tiling)
