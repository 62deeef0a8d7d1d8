"""Tells blanks from empty cells, by gravity and by the picture's own colours."""

from __future__ import annotations

import numpy as np

from spellhelper.board import Cell
from spellhelper.editions import STANDARD_TOWER, WIDEST_TOWER
from spellhelper.geometry import Pixels
from spellhelper.vision.colours import DISTINCT, IDENTICAL, SAME, SIMILAR, colour_at, difference
from spellhelper.vision.locate.cells import Cells, under_letters
from spellhelper.vision.locate.theme import TALLEST_PILE, Theme, row_shades
from spellhelper.vision.odds import POSSIBLE
from spellhelper.vision.patches import Flags, Floats

_BLANK_TOLERANCE, _NEAR_BLANK = 15, 30
"""How far from a blank's colour a cell is taken for one, and how far it is still in doubt."""
_MARGIN = 0.11
"""In cells: where the page is sampled beside the tiles."""


def with_spoilt(cells: Cells, lettered: Flags, theme: Theme) -> Flags:
    """The letters, and the tiles whose letter is spoilt, as by a mouse pointer."""
    spoilt = cells.cluttered & cells.inside
    if theme.blank is not None:
        spoilt &= difference(cells.background, theme.blank) > IDENTICAL
    tiles = lettered | (spoilt & under_letters(lettered))
    if not tiles.any():
        return tiles
    # On top of a column it takes a tile's colour, and sky on one side where a header has none.
    filled = np.logical_or.accumulate(tiles, axis=0)
    resting = np.vstack([filled[1:], filled.any(axis=0, keepdims=True)]) & ~filled
    rows, columns = np.nonzero(tiles)
    resting[-1, columns.min() : columns.max()] |= ~filled[-1, columns.min() : columns.max()]
    for row, column in np.argwhere(spoilt & resting).tolist():
        colour = cells.background[row, column]
        native = (difference(cells.background[lettered], colour) < SAME).any()
        native |= cells.likeness[row, column] > POSSIBLE and not theme.is_shaded_sky(colour)
        tile_like = native and (cells.likeness[row, column] > POSSIBLE or not theme.is_sky(colour))
        alone = spoilt[row, columns.min() : columns.max() + 1].sum() == 1
        in_sky = any(theme.is_sky(other) for other in cells.background[row, cells.plain[row]])
        low = len(tiles) - row <= STANDARD_TOWER.rows or np.ptp(columns) + 1 == WIDEST_TOWER
        tiles[row, column] = tile_like and (row >= rows.min() or (alone and in_sky and low))
    return tiles


class BlankFinder:
    """Judges the letterless cells of a board whose floor is the last row of `cells`."""

    def __init__(self, picture: Pixels, cells: Cells, lettered: Flags, theme: Theme) -> None:
        self.picture, self.cells, self.lettered, self.theme = picture, cells, lettered, theme
        self.odd: set[Cell] = set()
        """The cells whose colour leaves it in doubt what they hold."""
        self.plain, self._even = cells.plain, cells.even
        self._shades = row_shades(cells, lettered, theme.tile)
        rows, columns = np.nonzero(lettered)
        self._top = rows.min(initial=len(lettered))
        self._sides = (columns.min(), columns.max() + 1) if len(rows) else (0, lettered.shape[1])

    def blanks(self) -> Flags:
        """Every letterless cell under a letter, and those on top that look like blanks."""
        blank = under_letters(self.lettered)
        buried = ((row, column) for row, column in np.argwhere(blank).tolist())
        self.odd.update(filter(self._is_unlike_blanks, buried))
        heights = (blank | self.lettered).sum(axis=0)
        for column, height in enumerate(heights.tolist()):
            row = len(blank) - 1 - height
            while row >= 0 and self._is_blank((row, column)):
                blank[row, column] = True
                row -= 1
        return blank

    def is_page(self, cell: Cell) -> bool:
        colour = self.cells.background[cell]
        return self.theme.is_shaded_sky(colour) or any(
            difference(colour, margin) < SAME for margin in self._margins(cell[0])
        )

    def _is_unlike_blanks(self, cell: Cell) -> bool:
        colour = self.cells.background[cell]
        bare_tile = difference(colour, self.theme.tile * self._shades[cell[0]]) < IDENTICAL
        page = self.theme.is_sky(colour) and self._from_page(cell) < IDENTICAL
        return bool(bare_tile or page or self._from_blank(cell) > SIMILAR)

    def _is_blank(self, cell: Cell) -> bool:
        cells, colour = self.cells, self.cells.background[cell]
        if not (cells.inside[cell] and self._even[cell] and self._is_square(cell)):
            return False
        if self._is_parted(cell):
            return False
        from_page = self._from_page(cell)
        if self.theme.blank is not None:
            from_blank = self._from_blank(cell)
            blank = from_blank < min(_BLANK_TOLERANCE, from_page)
            if not blank and from_blank < _NEAR_BLANK and not self.is_page(cell):
                self.odd.add(cell)
            return blank
        if from_page < SAME or difference(colour, self.theme.tile) < IDENTICAL:
            return False
        if self.theme.is_shaded_sky(colour) and not self._sky_shows_in(cell[0]):
            band = (difference(cells.background[cell[0]], colour) < SAME).sum() > TALLEST_PILE
            if not band and self.theme.sky is not None and np.ptp(self.theme.sky) < DISTINCT:
                self.odd.add(cell)
            return False
        if self.theme.sky is None:
            self.odd.add(cell)
        return True

    def _is_parted(self, cell: Cell) -> bool:
        """Whether the page shows at the foot of a cell, as between a tower and a screen's bezel."""
        at, own = self.cells.grid.lattice, self.cells.background[cell]
        x, y = at.centre(cell)
        foot = colour_at(
            self.picture, x, y + (0.5 - _MARGIN) * at.cell_height, at.cell_width / 2, 1
        )
        return (
            foot is not None and self.theme.is_sky(foot) and difference(foot, own).item() > DISTINCT
        )

    def _is_square(self, cell: Cell) -> bool:
        """Whether the cell's colour could be a blank's, rather than a header's or a wall's."""
        row, column = cell
        alike = difference(self.cells.background, self.cells.background[cell]) < SAME
        alike &= ~self.lettered & self.cells.inside
        left, right = self._sides
        if row >= self._top and left <= column < right:
            return not (row >= TALLEST_PILE and alike[row - TALLEST_PILE : row, column].all())
        if not self.plain[cell] and self._from_blank(cell) > IDENTICAL:
            return False
        wide = alike[row, max(left - 1, 0) : right + 1]
        if row < self._top and (wide.sum() > TALLEST_PILE or wide.all()):
            return False
        for above in range(row - 1, max(row - TALLEST_PILE, 0) - 1, -1):
            if not alike[above, column]:
                return left <= column < right or self.is_page((above, column))
        return row < TALLEST_PILE and left <= column < right

    def _from_blank(self, cell: Cell) -> float:
        """How far a cell's colour is from a blank's, allowing for a shaded row and for glare."""
        if self.theme.blank is None:
            return 255.0
        shades = np.linspace(self._shades[cell[0]], 1, 8)[:, None]
        apart = float(difference(self.theme.blank * shades, self.cells.background[cell]).min())
        return max(apart - self.theme.glare, 0)

    def _from_page(self, cell: Cell) -> float:
        pages, sky = self._margins(cell[0]), self.theme.sky
        if sky is not None:
            pages += [sky, sky * self._shades[cell[0]]] if cell[0] >= self._top else [sky]
        return min(
            (float(difference(self.cells.background[cell], p)) for p in pages), default=255.0
        )

    def _margins(self, row: int) -> list[Floats]:
        """The page's colours on either side of the letters, in one row."""
        at = self.cells.grid.lattice
        y, found = at.centre((row, 0))[1], []
        for side in (self._sides[0] - _MARGIN, self._sides[1] + _MARGIN):
            x, size = at.left + side * at.cell_width, (at.cell_width / 12, at.cell_height / 2)
            here = colour_at(self.picture, x, y, *size)
            above = colour_at(self.picture, x, y - at.cell_height, *size)
            if here is not None:
                found.append((here, above is not None and difference(here, above) < SAME))
        # A blank may stand beside the letters: trust a colour seen on both sides, or higher up.
        if len(found) == 2 and difference(found[0][0], found[1][0]) < SAME:
            return [found[0][0]] if self.theme.is_shaded_sky(found[0][0]) or found[0][1] else []
        return [colour for colour, tall in found if tall and self.theme.is_shaded_sky(colour)]

    def _sky_shows_in(self, row: int) -> bool:
        seen = [
            *self._margins(row),
            *self.cells.background[row][self.plain[row] & self.cells.inside[row]],
        ]
        return any(self.theme.is_sky(colour) for colour in seen)
