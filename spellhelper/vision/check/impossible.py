"""What the game never shows, and so must be a cover that happens to follow the cells."""

from __future__ import annotations

import cv2
import numpy as np

from spellhelper.editions import RARE_LETTERS, STANDARD_TOWER, TOWER_SIZES
from spellhelper.vision.colours import DISTINCT, SAME, SIMILAR, difference
from spellhelper.vision.locate.cells import span
from spellhelper.vision.locate.merits import has_star_shape
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.odds import LIKELY
from spellhelper.vision.patches import Flags, Floats, ink_shift

_LONGEST_RUN_OF_BLANKS, _LARGEST_GROUP_OF_BLANKS = 3, 4
_OFF_HUE = 20
_FADED = 0.35
"""As a share of the usual contrast."""
_FEWEST_RARE = 3
"""With fewer rare letters, it is not known which of their colours is the usual one."""
_NOTCHES_FROM_PLAY = range(3, 7)
"""How many cells a word or two can take from a full tower, and leave a neat rectangle."""


def crowded_blanks(blank: Flags) -> Flags:
    """The blanks that stand in too large a group."""
    count, labels = cv2.connectedComponents(blank.astype(np.uint8), connectivity=4)
    crowded = np.zeros_like(blank)
    for group in (labels == number for number in range(1, count)):
        run = max(group.sum(axis=0).max(), group.sum(axis=1).max())
        if run > _LONGEST_RUN_OF_BLANKS or group.sum() > _LARGEST_GROUP_OF_BLANKS:
            crowded |= group
    return crowded


def discoloured_blanks(tiling: Tiling) -> Flags:
    """The blanks of a screenshot that have another colour than the rest, or an alien hue."""
    theme, odd = tiling.theme, tiling.blank.copy()
    if not (odd.any() and tiling.lettered.any()):
        return np.zeros_like(odd)
    colours = tiling.cells.background[odd]
    alone = (difference(colours, colours[:, None]) < SAME).sum(axis=1) == 1
    ink = ink_shift(np.median(tiling.cells.axis[tiling.lettered], axis=0))
    own = np.array([one for one in (theme.tile, theme.sky, ink) if one is not None])
    alien = alone & _has_other_hue(colours, own)
    unlike = theme.blank is not None and difference(colours, theme.blank) > DISTINCT
    odd[tiling.blank] = alien | unlike
    return odd


def rare_coloured_blanks(tiling: Tiling) -> Flags:
    """The blanks on the rare letters' colour, where a faint letter is easily lost."""
    colours = tiling.cells.background
    coloured = tiling.lettered & (difference(colours, tiling.theme.tile) > DISTINCT)
    coloured &= np.ptp(colours, axis=2) > DISTINCT  # In a grey picture, blanks may match by chance.
    rare = colours[coloured & (tiling.cells.share_of(RARE_LETTERS) > LIKELY)]
    alike = (difference(colours[:, :, None], rare) < SIMILAR).any(axis=2)
    return np.asarray(tiling.blank & alike)


def faded_letters(tiling: Tiling) -> Flags:
    """The letters of a screenshot that are far fainter than the rest, as under frosted glass."""
    usual = tiling.lettered & tiling.cells.native
    contrast = tiling.cells.contrast
    return usual & (contrast < _FADED * np.median(contrast[usual])) if usual.any() else usual


def lone_colours(tiling: Tiling) -> Flags:
    """The letters on a colour that neither a neighbour nor, if they are rare, their kind shares.

    Such a one may be a star in poor light, or a badge with an initial.
    """
    cells, lettered = tiling.cells, tiling.lettered
    colours, places = cells.background[lettered], np.argwhere(lettered)
    rare = cells.share_of(RARE_LETTERS)[lettered] > LIKELY
    apart = abs(places - places[:, None]).max(axis=2)
    kin = (apart == 1) | (rare & rare[:, None] & (apart > 0))
    shared = (kin & (difference(colours, colours[:, None]) < DISTINCT)).any(axis=1)
    shared |= rare & (rare.sum() < _FEWEST_RARE)
    lone = np.zeros_like(lettered)
    lone[lettered] = ~shared & (difference(colours, tiling.theme.tile) > DISTINCT)
    return lone


def is_notched(tiling: Tiling, missing: Flags) -> bool:
    """Whether a full tower lacks a piece that play could not have taken."""
    if tiling.size not in TOWER_SIZES or not missing.any():
        return False
    if tiling.size != STANDARD_TOWER and has_star_shape(tiling):
        return False  # Classic has no stars, so this is a taller tower that has lost a row.
    top, bottom, left, right = span(missing)
    neat = missing[top:bottom, left:right].all() and right - left < tiling.size.columns
    count = missing.sum()
    return bool(count < _NOTCHES_FROM_PLAY.start or (neat and count not in _NOTCHES_FROM_PLAY))


def _has_other_hue(colours: Floats, own: Floats) -> Flags:
    """Which colours are far from grey, and are no shade of any of a look's own."""
    hues, own_hues = (one - one.mean(axis=1, keepdims=True) for one in (colours, own))
    own_hues /= np.linalg.norm(own_hues, axis=1, keepdims=True) + 1e-6
    shades = (hues @ own_hues.T).clip(0)[..., None] * own_hues
    return np.asarray(difference(hues[:, None], shades).min(axis=1) > _OFF_HUE)
