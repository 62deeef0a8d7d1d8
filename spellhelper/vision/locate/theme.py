"""Learns a board's colours from its own picture."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from spellhelper.board import BLANK
from spellhelper.editions import PUZZMO, STANDARD_TOWER, TOWER_BAG
from spellhelper.geometry import Pixels
from spellhelper.vision.colours import DISTINCT, IDENTICAL, SAME, colour_at, commonest, difference
from spellhelper.vision.locate.cells import Cells, span, under_letters
from spellhelper.vision.patches import Flags, Floats
from spellhelper.vision.straighten import View

TALLEST_PILE = 3
"""More letterless cells of one colour than this, on top of a column, are the page."""
DARKEST_ROW = 0.84
"""How bright a shaded row's tiles are, beside the usual."""

_SKY_SHADES = (0.5, 1.25)
_SHADE_TOLERANCE, _CLIPPED_TOLERANCE, _TOLERANCE_PER_HUE = 6, 45, 0.13
_CLIPPED = 253
_GLARE = 0.25
"""In a photograph, as a share of the way from a blank's colour to a tile's."""
_ROW_TOLERANCE = 7
_ABOVE_TOP = 0.14
"""In cells: where the page is sampled."""


@dataclass(frozen=True, slots=True)
class Theme:
    """What is known of a board's colours."""

    tile: Floats
    blank: Floats | None
    sky: Floats | None
    """The page, just above the letters."""
    glare: float = 0
    """How much further than on a screen one blank's colour may be from another's."""

    def is_sky(self, colour: Floats) -> bool:
        return self.sky is not None and bool(difference(colour, self.sky) < SAME)

    def is_page(self, colour: Floats) -> bool:
        """Whether it is the page's beyond doubt. Any grey would pass for a shade of a grey page."""
        coloured = self.sky is not None and np.ptp(self.sky) > DISTINCT
        return self.is_shaded_sky(colour) if coloured else self.is_sky(colour)

    def is_shaded_sky(self, colour: Floats) -> bool:
        """Whether it is the page's colour, lighter or darker, as in a gradient or a band."""
        if self.sky is None or self.is_sky(colour):
            return self.sky is not None
        scale, hue = (colour.sum() + 1) / (self.sky.sum() + 1), np.ptp(self.sky)
        clipped = self.sky.max() > _CLIPPED and hue > DISTINCT  # Then the true hue is lost.
        tolerance = (_CLIPPED_TOLERANCE if clipped else _SHADE_TOLERANCE) + _TOLERANCE_PER_HUE * hue
        within = _SKY_SHADES[0] < scale < _SKY_SHADES[1]
        return bool(within and difference(colour, self.sky * scale) < tolerance)


def row_shades(cells: Cells, lettered: Flags, tile: Floats) -> Floats:
    """How bright each row's tiles are beside the usual: Puzzmo darkens a tower's top rows."""
    scales = (cells.background.sum(axis=2) + 1) / (tile.sum() + 1)
    shaded = lettered & (difference(cells.background, tile * scales[..., None]) < _ROW_TOLERANCE)
    shaded &= scales > DARKEST_ROW - _ROW_TOLERANCE / 255
    shades = (scales * shaded).sum(axis=1) / shaded.sum(axis=1).clip(1)
    high = np.arange(len(scales), 0, -1) > STANDARD_TOWER.rows - PUZZMO.shaded_rows
    unseen = np.where(high, DARKEST_ROW, 1)
    return np.asarray(np.where(shaded.any(axis=1), shades, unseen).clip(max=1))


def learn_theme(view: View, cells: Cells, lettered: Flags) -> Theme:
    """The colours of a board whose floor is the last row of `cells`."""
    tile = commonest(cells.background[lettered])
    shades = row_shades(cells, lettered, tile)[:, None, None]
    buried = under_letters(lettered) & cells.plain
    buried &= difference(cells.background, tile * shades) >= IDENTICAL
    if (alone := buried & ~_beside(buried)).any():  # A cover hides cells that touch.
        buried = alone
    blank = commonest((cells.background / shades)[buried]) if buried.any() else None
    glare = (
        _GLARE * float(difference(tile, blank)) if view.photographed and blank is not None else 0
    )
    theme = Theme(tile, blank, colour_above(view.pixels, cells, lettered), glare=glare)
    # A header may sit right on top of a tall tower. Then the page shows between its columns.
    top, _, left, right = span(lettered)
    open_air = cells.plain & cells.inside & ~np.logical_or.accumulate(lettered, axis=0)
    between = cells.background[top:, left:right][open_air[top:, left:right]]
    if blank is not None:
        between = between[difference(between, blank) > 2 * SAME]
    common = commonest(between)
    most_blanks = TALLEST_PILE if blank is not None else TOWER_BAG[BLANK]
    plenty = (difference(between, common) < SAME).sum() > most_blanks
    return replace(theme, sky=common) if plenty and not theme.is_shaded_sky(common) else theme


def _beside(flags: Flags) -> Flags:
    padded = np.pad(flags, 1)
    return np.asarray(padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:])


def colour_above(picture: Pixels, cells: Cells, lettered: Flags) -> Floats | None:
    at, (top, _, left, right) = cells.grid.lattice, span(lettered)
    y, size = at.top + (top - _ABOVE_TOP) * at.cell_height, (at.cell_width / 2, at.cell_height / 12)
    strips = (
        colour_at(picture, at.centre((0, c))[0], y, *size) for c in range(left - 1, right + 1)
    )
    seen = [strip for strip in strips if strip is not None]
    return commonest(np.array(seen)) if seen else None
