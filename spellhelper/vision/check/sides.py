"""Finds the sides on which a board goes on unseen, past the picture's edge or under a cover."""

from __future__ import annotations

import numpy as np

from spellhelper.editions import (
    CUBE,
    NARROWEST_TOWER,
    PUZZMO,
    RISING_START_ROWS,
    SHORTEST_TOWER,
    STANDARD_TOWER,
    TOWER_HEIGHTS,
    TOWER_SIZES,
    WIDEST_TOWER,
    Edition,
)
from spellhelper.vision.check.cover import is_the_game
from spellhelper.vision.check.surface import Surface
from spellhelper.vision.colours import IDENTICAL, SIMILAR, colour_at, commonest, difference
from spellhelper.vision.locate.cells import span
from spellhelper.vision.locate.mosaic import STEPS, Side
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.patches import Flags, median_colour
from spellhelper.vision.recognise.edition import shaded_rows

_MOST = 0.7
"""Of the tiles along a side."""
_FEWEST_WITNESSES = 3
_DEEPEST_SLIVER = STEPS // 2
"""Past this a hidden tile's letter would show."""
_LIGHT = 128
"""The game's own toolbars are darker."""


class Sides:
    """Each test is a witness that the board does not end where it seems to."""

    def __init__(self, surface: Surface, tiling: Tiling, edition: Edition | None) -> None:
        self._surface, self._tiling, self._game = surface, tiling, is_the_game(tiling)
        self._edition = edition
        self._sizes = edition.towers if edition else TOWER_SIZES
        self._slivers = {side: self._tile_colour_beyond(side) for side in Side}

    def open(self, covered: Flags) -> set[Side]:
        """The sides past which there is more. `covered` flags the board's own cells."""
        found, played = set(), self._tiling.tower and not self._tiling.is_full
        for side in Side:
            broken = side in self._tiling.broken_sides
            if self._is_complete(side):
                broken = broken and not self._is_in_picture(side)
            elif not broken and not (side == Side.TOP and played):  # Each column's is judged.
                broken = self._is_lined(side, covered) or self._has_sliver(side)
                broken = broken or (self._game and self._is_unframed(side))
            if broken:
                found.add(side)
        if self._is_shaded_too_low() and Side.TOP not in found:
            found.add(Side.BOTTOM)
        return found | (self._wanting(found) if self._game else self._out_of_square(found))

    def full_length(self, side: Side) -> int | None:
        """How many rows, or columns for a wall, the board must have in all, if that is known."""
        size, along = self._tiling.size, side.is_wall
        if not self._game and size[along] < size[not along] <= CUBE.columns:
            return size[not along]
        if not self._tiling.tower or not self._tiling.is_full:
            return None
        alike = (one for one in self._sizes if one[not along] == size[not along])
        return min((one[along] for one in alike if one[along] > size[along]), default=None)

    def _is_complete(self, side: Side) -> bool:
        """Whether the board is as long as its kind can be, towards a side."""
        rows, columns = self._tiling.size
        if not self._game:
            return rows == columns
        if self._surface.view.photographed and self._tiling.is_full:  # Its edges tell less.
            return self._tiling.size in self._sizes
        return columns == WIDEST_TOWER if side.is_wall else rows == TOWER_HEIGHTS.get(columns)

    def _is_in_picture(self, side: Side) -> bool:
        seen = self._surface.mosaic.border(side)[1]
        return bool(seen[STEPS - 2 * self._surface.slack].all())

    def _is_lined(self, side: Side, covered: Flags) -> bool:
        """Whether most tiles along a side are covered, or what lies past it reaches into them."""
        surface, tiling = self._surface, self._tiling
        spoilt = side.turned_down(covered)[-1]
        if self._game:
            arrays = (surface.colour, surface.rims[side])
            own, rim = (side.turned_down(array)[-2, 1:-1] for array in arrays)
            displaced = side.turned_down(surface.displaced(side))[-2, 1:-1]
            spoilt = spoilt | (displaced & (difference(own, rim) > surface.tolerance))
        tiles = side.turned_down(tiling.tiled | covered)[-1]
        return bool((spoilt & tiles).sum() >= max(_FEWEST_WITNESSES, _MOST * tiles.sum()))

    def _tile_colour_beyond(self, side: Side) -> Flags | None:
        """For each depth past a side, whether most of its letters' tiles go on there."""
        surface, cells, sky = self._surface, self._tiling.cells, self._tiling.theme.sky
        letters = side.turned_down(self._tiling.lettered & cells.lettered)[-1]
        if letters.sum() < 2:
            return None
        pixels, seen = surface.mosaic.border(side)
        depths = slice(STEPS + surface.slack, STEPS + _DEEPEST_SLIVER)
        strips = pixels[depths, letters, STEPS // 4 : -STEPS // 4 : 3]
        colours = median_colour(strips.reshape(-1, *strips.shape[2:])).reshape(*strips.shape[:2], 3)
        own = side.turned_down(cells.background)[-1, letters]
        apart = np.minimum(difference(colours, own), difference(colours, cells.tile_colour))
        tolerance = float(IDENTICAL)
        if surface.view.photographed and sky is not None:
            tolerance = min(float(difference(sky, cells.tile_colour)) / 2, surface.tolerance)
        return np.asarray(((apart <= tolerance) & seen[depths, letters]).mean(axis=1) >= _MOST)

    def _has_sliver(self, side: Side) -> bool:
        """Whether the next tiles start to show, on a page that is seen to be unlike them."""
        here, page = self._slivers[side], self._surface.page
        if here is None:
            return False
        if not self._game and self._surface.view.photographed:
            return False  # A shadow or a ruled line would pass for one.
        if not self._game:
            others = (one for other, one in self._slivers.items() if other != side)
            return bool(here.any()) and sum(one is not None and not one.any() for one in others) > 1
        if page.sky is None or difference(page.sky, page.tile) <= self._surface.tolerance:
            return False
        across = self._slivers[side.opposite]
        frameless = self._is_walled(side.opposite) is False or (across is not None and across[0])
        if side.is_wall and frameless:
            return False  # Tiles that fill their screen from edge to edge, on a pale desk.
        # One that does not end may be a toolbar or a window, of the tiles' colour.
        return bool(here[0] and not here.all())

    def _is_unframed(self, side: Side) -> bool:
        """The page stands on both sides of a tower, and it or the game's toolbar lies below."""
        frame, page = self._surface.frame, self._surface.page
        if side.is_wall:
            _, _, left, right = span(self._tiling.tiled)
            unlike = self._is_walled(side) is False and self._is_walled(side.opposite)
            return bool(right - left <= NARROWEST_TOWER and unlike)
        if side == Side.TOP or side not in frame:
            return False
        if page.is_like_sky(frame[side]):
            return self._is_tile_coloured_below()
        light = frame[side].max() > _LIGHT and not self._surface.view.photographed
        walled = self._is_walled(Side.LEFT) or self._is_walled(Side.RIGHT)
        return bool(light and walled) or self._has_low_ceiling()

    def _is_walled(self, side: Side) -> bool | None:
        """Whether the page shows beside the tiles; None where the picture ends."""
        surface, tiling = self._surface, self._tiling
        if side not in surface.frame:  # An empty outer column shows the page as well.
            return None if side.turned_down(tiling.tiled)[-1].any() else True
        if tiling.is_full:
            return surface.page.is_like_sky(surface.frame[side])
        # A cover could hide a played tower's low outer column and nothing more.
        beside = [surface.margins[side][-1]]
        if tiling.size.columns < NARROWEST_TOWER:
            beside.append(side.turned_down(surface.colour)[-1, -2])
        return all(map(surface.page.is_like_sky, beside))

    def _is_tile_coloured_below(self) -> bool:
        """White passes for a shade of a pale page."""
        page, below = self._surface.page, self._slivers[Side.BOTTOM]
        if below is None or page.sky is None or page.tile.min() < _LIGHT:
            return False
        return bool(below.all() and difference(page.sky, page.tile) > self._surface.tolerance)

    def _is_framed_over_top(self) -> bool:
        surface = self._surface
        corners = (colours[0] for side, colours in surface.margins.items() if side.is_wall)
        return any(difference(one, surface.frame[Side.TOP]) < surface.tolerance for one in corners)

    def _is_shaded_too_low(self) -> bool:
        """Whether Puzzmo's shaded top rows show on a tower too short to reach them."""
        if self._edition != PUZZMO or self._tiling.size == CUBE:
            return False
        shaded = shaded_rows(self._tiling)
        lowest = STANDARD_TOWER.rows - PUZZMO.shaded_rows + shaded
        return shaded > 1 and self._tiling.size.rows < lowest

    def _has_low_ceiling(self) -> bool:
        """Whether the page ends, all the way across, too low for a full tower to fit."""
        at, view, theme = self._tiling.lattice, self._surface.view, self._surface.page
        heights = (size.rows for size in self._sizes if size.columns == at.columns)
        for row in range(-1, at.rows - min(heights, default=SHORTEST_TOWER) - 1, -1):
            points = [at.centre((row, column)) for column in range(0, at.columns, 2)]
            colours = (colour_at(view.pixels, x, y, at.cell_width, 1) for x, y in points)
            paged = any(colour is None or theme.is_like_sky(colour) for colour in colours)
            if not paged and view.shows(points).all():
                return not self._tiling.is_full  # `_wanting` knows better which end is hidden.
        return False

    def _out_of_square(self, found: set[Side]) -> set[Side]:
        """Other games' small boards are square, or else have the same page on opposite sides."""
        surface, (rows, columns) = self._surface, self._tiling.size
        ends = [side for side in Side if side.is_wall == (columns < rows)]
        if not 1 < min(rows, columns) < max(rows, columns) <= CUBE.columns or found & set(ends):
            return set()
        if unseen := {side for side in ends if not side.turned_down(surface.seen)[-1].any()}:
            return unseen
        ring = {side: commonest(side.turned_down(surface.colour)[-1, 1:-1]) for side in Side}
        if difference(*(ring[side] for side in ends)) < max(SIMILAR, surface.tolerance):
            return set()
        others = np.array([colour for side, colour in ring.items() if side not in ends])
        return {max(ends, key=lambda side: difference(others, ring[side]).min())}

    def _wanting(self, found: set[Side]) -> set[Side]:
        """A level tower has not been played, so it has its edition's size, or the page rings it."""
        tiling, frame, page = self._tiling, self._surface.frame, self._surface.page
        if not tiling.is_full or tiling.size in (*self._sizes, CUBE):
            return set()
        rows, columns = tiling.size
        short = columns in TOWER_HEIGHTS and rows < TOWER_HEIGHTS[columns]
        ends = (Side.TOP, Side.BOTTOM) if short else (Side.RIGHT, Side.LEFT)
        if found.intersection(ends) or not (short or rows >= SHORTEST_TOWER):
            return set()
        foreign = [side for side in ends if side in frame and not page.is_like_sky(frame[side])]
        if rows <= RISING_START_ROWS:  # A game may start so, on a toolbar or at the picture's foot.
            return {Side.TOP}.intersection(foreign)
        if foreign == [Side.BOTTOM] and Side.TOP in frame and not self._is_framed_over_top():
            # What was taken for the page may be the cover.
            return {Side.BOTTOM if frame[Side.BOTTOM].max() > _LIGHT else Side.TOP}
        return set(foreign[:1] or [side for side in reversed(ends) if side not in frame][:1])
