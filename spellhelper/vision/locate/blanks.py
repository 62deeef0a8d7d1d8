"""Tells blanks from empty cells, by gravity and by the picture's own colours."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from spellhelper.board import BLANK, EMPTY, Cell
from spellhelper.geometry import Pixels
from spellhelper.reading import Doubt
from spellhelper.vision.locate.cells import SAME_COLOUR, Cells, commonest, difference, span
from spellhelper.vision.locate.grids import TOWER_ROWS, WIDEST_TOWER
from spellhelper.vision.patches import Flags, Floats, median_colour

_UNSHADED_ROWS = 10
_TALLEST_PILE = 3
"""More letterless cells of one colour than this, on top of a column, are the page."""


@dataclass(frozen=True, slots=True)
class Colours:
    """What is known of a theme."""

    tile: Floats
    blank: Floats | None
    sky: Floats | None
    """The page, just above the letters."""

    def is_sky(self, colour: Floats) -> bool:
        return self.sky is not None and bool(difference(colour, self.sky) < SAME_COLOUR)

    def is_shaded_sky(self, colour: Floats) -> bool:
        """Whether it is the page's colour, lighter or darker, as in a gradient or a band."""
        if self.sky is None or self.is_sky(colour):
            return self.sky is not None
        scale = (colour.sum() + 1) / (self.sky.sum() + 1)
        clipped = self.sky.max() > 253 and np.ptp(self.sky) > 40  # Then the true hue is lost.
        tolerance = (45 if clipped else 6) + 0.13 * np.ptp(self.sky)
        return bool(0.5 < scale < 1.25 and difference(colour, self.sky * scale) < tolerance)


def colour_at(picture: Pixels, x: float, y: float, width: float, height: float) -> Floats | None:
    """The median colour of a strip about (x, y); None if it is outside the picture."""
    left, top = round(x - width / 2), round(y - height / 2)
    right, bottom = max(left + 1, round(x + width / 2)), max(top + 1, round(y + height / 2))
    strip = picture[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]
    if not strip.size:
        return None
    pixels = strip[:: len(strip) // 7 + 1, :: strip.shape[1] // 7 + 1].reshape(1, -1, 3)
    return np.asarray(median_colour(pixels)[0])


def under_letters(lettered: Flags) -> Flags:
    return np.asarray(np.logical_or.accumulate(lettered, axis=0) & ~lettered)


def with_covered(cells: Cells, lettered: Flags, colours: Colours) -> Flags:
    """The letters, and the tiles whose letter is spoilt, as by a mouse pointer."""
    spoilt = ~cells.plain & ~cells.lettered & cells.inside
    if colours.blank is not None:
        spoilt &= difference(cells.ground, colours.blank) > SAME_COLOUR / 2
    tiles = lettered | (spoilt & under_letters(lettered))
    if not tiles.any():
        return tiles
    # On top of a column it takes a tile's colour, and sky on one side where a header has none.
    filled = np.logical_or.accumulate(tiles, axis=0)
    resting = np.vstack([filled[1:], filled.any(axis=0, keepdims=True)]) & ~filled
    rows, columns = np.nonzero(tiles)
    resting[-1, columns.min() : columns.max()] |= ~filled[-1, columns.min() : columns.max()]
    for row, column in np.argwhere(spoilt & resting).tolist():
        colour = cells.ground[row, column]
        native = (difference(cells.ground[lettered], colour) < SAME_COLOUR).any()
        native |= cells.likeness[row, column] > 0.1 and not colours.is_shaded_sky(colour)
        tile_like = native and (cells.likeness[row, column] > 0.1 or not colours.is_sky(colour))
        alone = spoilt[row, columns.min() : columns.max() + 1].sum() == 1
        in_sky = any(colours.is_sky(other) for other in cells.ground[row, cells.plain[row]])
        low = len(tiles) - row <= TOWER_ROWS or np.ptp(columns) + 1 == WIDEST_TOWER
        tiles[row, column] = tile_like and (row >= rows.min() or (alone and in_sky and low))
    return tiles


def row_shades(cells: Cells, lettered: Flags, tile: Floats) -> Floats:
    """How bright each row's tiles are beside the usual: Puzzmo darkens a tower's top rows."""
    scales = (cells.ground.sum(axis=2) + 1) / (tile.sum() + 1)
    shaded = lettered & (difference(cells.ground, tile * scales[..., None]) < 7) & (scales > 0.8)
    shades = (scales * shaded).sum(axis=1) / shaded.sum(axis=1).clip(1)
    unseen = np.where(np.arange(len(scales), 0, -1) > _UNSHADED_ROWS, 0.85, 1)
    return np.asarray(np.where(shaded.any(axis=1), shades, unseen).clip(max=1))


def learn_colours(picture: Pixels, cells: Cells, lettered: Flags) -> Colours:
    """The colours of a board whose floor is the last row of `cells`."""
    tile = commonest(cells.ground[lettered])
    shades = row_shades(cells, lettered, tile)[:, None, None]
    buried = under_letters(lettered) & cells.plain & (difference(cells.ground, tile * shades) > 4)
    blank = commonest((cells.ground / shades)[buried]) if buried.any() else None
    colours = Colours(tile, blank, _colour_above(picture, cells, lettered))
    # A header may sit right on top of a tall tower. Then the page shows between its columns.
    top, _, left, right = span(lettered)
    open_air = cells.plain & cells.inside & ~np.logical_or.accumulate(lettered, axis=0)
    between = cells.ground[top:, left:right][open_air[top:, left:right]]
    if blank is not None:
        between = between[difference(between, blank) > 2 * SAME_COLOUR]
    common = commonest(between)
    plenty = (difference(between, common) < SAME_COLOUR).sum() > _TALLEST_PILE
    return replace(colours, sky=common) if plenty and not colours.is_shaded_sky(common) else colours


def _colour_above(picture: Pixels, cells: Cells, lettered: Flags) -> Floats | None:
    at, (top, _, left, right) = cells.grid.lattice, span(lettered)
    y, size = at.top + (top - 0.14) * at.cell_height, (at.cell_width / 2, at.cell_height / 12)
    strips = (
        colour_at(picture, at.centre((0, c))[0], y, *size) for c in range(left - 1, right + 1)
    )
    seen = [strip for strip in strips if strip is not None]
    return commonest(np.array(seen)) if seen else None


class Ground:
    """Judges the letterless cells of a board whose floor is the last row of `cells`."""

    def __init__(self, picture: Pixels, cells: Cells, lettered: Flags, colours: Colours) -> None:
        self.picture, self.cells, self.lettered, self.colours = picture, cells, lettered, colours
        self.doubts: dict[Cell, Doubt] = {}
        self.plain, self._even = cells.plain, cells.even
        self._shades = row_shades(cells, lettered, colours.tile)
        rows, columns = np.nonzero(lettered)
        self._top = rows.min(initial=len(lettered))
        self._sides = (columns.min(), columns.max() + 1) if len(rows) else (0, lettered.shape[1])

    def blanks(self) -> Flags:
        """Every letterless cell under a letter, and those on top that look like blanks."""
        blank = under_letters(self.lettered)
        for row, column in np.argwhere(blank).tolist():
            self._check_buried((row, column))
        heights = (blank | self.lettered).sum(axis=0)
        for column, height in enumerate(heights.tolist()):
            row = len(blank) - 1 - height
            while row >= 0 and self._is_blank((row, column)):
                blank[row, column] = True
                row -= 1
        return blank

    def is_page(self, cell: Cell) -> bool:
        colour = self.cells.ground[cell]
        return self.colours.is_shaded_sky(colour) or any(
            difference(colour, margin) < SAME_COLOUR for margin in self._margins(cell[0])
        )

    def _check_buried(self, cell: Cell) -> None:
        colour = self.cells.ground[cell]
        if difference(colour, self.colours.tile * self._shades[cell[0]]) <= 4:
            self.doubts[cell] = Doubt("a tile with no letter to be seen")
        elif self.colours.is_sky(colour) and self._from_page(cell) < SAME_COLOUR / 2:
            self.doubts[cell] = Doubt("it looks empty, but a tile rests on it", (EMPTY,))
        elif self._from_blank(cell) > 2.5 * SAME_COLOUR:
            self.doubts[cell] = Doubt("its colour is not that of the other blanks")

    def _is_blank(self, cell: Cell) -> bool:
        cells, colour = self.cells, self.cells.ground[cell]
        if not (cells.inside[cell] and self._even[cell] and self._is_square(cell)):
            return False
        from_page = self._from_page(cell)
        if self.colours.blank is not None:
            from_blank = self._from_blank(cell)
            blank = from_blank < min(1.5 * SAME_COLOUR, from_page)
            if not blank and from_blank < 3 * SAME_COLOUR and not self.is_page(cell):
                self.doubts[cell] = Doubt(
                    "its colour is neither a blank's nor the page's", (BLANK,)
                )
            return blank
        if from_page < SAME_COLOUR or difference(colour, self.colours.tile) < SAME_COLOUR / 2:
            return False
        if self.colours.is_shaded_sky(colour) and not self._sky_shows_in(cell[0]):
            band = (difference(cells.ground[cell[0]], colour) < SAME_COLOUR).sum() > _TALLEST_PILE
            if not band and self.colours.sky is not None and np.ptp(self.colours.sky) < 40:
                self.doubts[cell] = Doubt("it may be a blank or a shaded page", (BLANK,))
            return False
        if self.colours.sky is None:
            self.doubts[cell] = Doubt("the page's colour is not to be seen", (EMPTY,))
        return True

    def _is_square(self, cell: Cell) -> bool:
        """Whether the cell's colour could be a blank's, rather than a header's or a wall's."""
        row, column = cell
        alike = difference(self.cells.ground, self.cells.ground[cell]) < SAME_COLOUR
        alike &= ~self.lettered & self.cells.inside
        left, right = self._sides
        if row >= self._top and left <= column < right:
            return not (row >= _TALLEST_PILE and alike[row - _TALLEST_PILE : row, column].all())
        if not self.plain[cell] and self._from_blank(cell) > SAME_COLOUR / 2:
            return False
        wide = alike[row, max(left - 1, 0) : right + 1]
        if row < self._top and (wide.sum() > _TALLEST_PILE or wide.all()):
            return False
        for above in range(row - 1, max(row - _TALLEST_PILE, 0) - 1, -1):
            if not alike[above, column]:
                return left <= column < right or self.is_page((above, column))
        return row < _TALLEST_PILE and left <= column < right

    def _from_blank(self, cell: Cell) -> float:
        """How far a cell's colour is from a blank's, allowing for a shaded row."""
        if self.colours.blank is None:
            return 255.0
        shades = np.linspace(self._shades[cell[0]], 1, 8)[:, None]
        return float(difference(self.colours.blank * shades, self.cells.ground[cell]).min())

    def _from_page(self, cell: Cell) -> float:
        pages, sky = self._margins(cell[0]), self.colours.sky
        if sky is not None:
            pages += [sky, sky * self._shades[cell[0]]] if cell[0] >= self._top else [sky]
        return min((float(difference(self.cells.ground[cell], p)) for p in pages), default=255.0)

    def _margins(self, row: int) -> list[Floats]:
        """The page's colours on either side of the letters, in one row."""
        at = self.cells.grid.lattice
        y, found = at.centre((row, 0))[1], []
        for side in (self._sides[0] - 0.11, self._sides[1] + 0.11):
            x, size = at.left + side * at.cell_width, (at.cell_width / 12, at.cell_height / 2)
            here = colour_at(self.picture, x, y, *size)
            above = colour_at(self.picture, x, y - at.cell_height, *size)
            if here is not None:
                found.append((here, above is not None and difference(here, above) < SAME_COLOUR))
        # A blank may stand beside the letters: trust a colour seen on both sides, or higher up.
        if len(found) == 2 and difference(found[0][0], found[1][0]) < SAME_COLOUR:
            return [found[0][0]] if self.colours.is_shaded_sky(found[0][0]) or found[0][1] else []
        return [colour for colour, tall in found if tall and self.colours.is_shaded_sky(colour)]

    def _sky_shows_in(self, row: int) -> bool:
        seen = [
            *self._margins(row),
            *self.cells.ground[row][self.plain[row] & self.cells.inside[row]],
        ]
        return any(self.colours.is_sky(colour) for colour in seen)
