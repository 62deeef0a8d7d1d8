"""Finds the sides on which a board goes on unseen, past the picture's edge or under a cover."""

from __future__ import annotations

import numpy as np

from spellhelper.editions import (
    CUBE,
    NARROWEST_TOWER,
    RISING_START_ROWS,
    SHORTEST_TOWER,
    TOWER_HEIGHTS,
    TOWER_SIZES,
    WIDEST_TOWER,
    Edition,
)
from spellhelper.vision.check.cover import is_the_game
from spellhelper.vision.check.surface import Surface
from spellhelper.vision.colours import IDENTICAL, colour_at, commonest, difference
from spellhelper.vision.locate.mosaic import STEPS, Side
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.patches import Flags, Floats, median_colour

_MOST = 0.7
"""Of the tiles along a side."""
_FEWEST_WITNESSES = 3
_DEEPEST_SLIVER = STEPS // 2
"""Past this a hidden tile's letter would show."""
_LIGHT = 128


def open_sides(
    surface: Surface, tiling: Tiling, covered: Flags, edition: Edition | None
) -> set[Side]:
    """`covered` is that of `covered_cells`."""
    slivers = {side: _tile_colour_beyond(surface, tiling, side) for side in Side}
    found = set(tiling.broken_sides)
    for side in Side:
        if _is_complete(tiling, side):
            found -= {side} if _has_room(surface, side) else set()
        elif _is_lined_with_cover(tiling, covered, side) or _has_sliver(tiling, slivers, side):
            found.add(side)
    if is_the_game(tiling):
        found |= {s for s in Side if not _is_complete(tiling, s) and _is_eaten(surface, tiling, s)}
        frame = {side: _frame_colour(surface, tiling, side) for side in Side}
        found |= _against_the_frame(surface, tiling, frame)
        found |= _against_the_size(surface, tiling, frame, edition, found)
    return found


def full_length(tiling: Tiling, side: Side, edition: Edition | None) -> int | None:
    """How many rows, or columns for a wall, a level tower that goes on past a side must have."""
    sizes = edition.towers if edition else TOWER_SIZES
    rows, columns = tiling.size
    if not tiling.tower or not tiling.is_full:
        return None
    if side.is_wall:
        lengths = [size.columns for size in sizes if size.rows == rows and size.columns > columns]
    else:
        lengths = [size.rows for size in sizes if size.columns == columns and size.rows > rows]
    return min(lengths, default=None)


def _is_complete(tiling: Tiling, side: Side) -> bool:
    """Whether the board is as long as its kind can be, towards a side."""
    rows, columns = tiling.size
    if not is_the_game(tiling):
        return rows == columns
    if side.is_wall:
        return columns == WIDEST_TOWER
    return rows == TOWER_HEIGHTS.get(columns)


def _has_room(surface: Surface, side: Side) -> bool:
    """Whether the outer cells on a side lie wholly in the picture."""
    return bool(surface.mosaic.border(side)[1][STEPS - surface.inset - 2].all())


def _is_lined_with_cover(tiling: Tiling, covered: Flags, side: Side) -> bool:
    if side == Side.TOP and tiling.tower:  # Each column's top has been judged.
        return False
    tiles = side.turned_down(tiling.tiled)[-1]
    hidden = side.turned_down(covered[1:-1, 1:-1])[-1]
    return bool(hidden.sum() >= max(_FEWEST_WITNESSES, _MOST * tiles.sum()))


def _is_eaten(surface: Surface, tiling: Tiling, side: Side) -> bool:
    """Whether what lies past a side reaches into most of its tiles."""
    letters = side.turned_down(tiling.lettered)[-1]
    own, rim = (side.turned_down(a)[-2, 1:-1] for a in (surface.colour, surface.rims[side]))
    eaten = side.turned_down(surface.displaced(side))[-2, 1:-1] & letters
    eaten &= difference(own, rim) > surface.tolerance
    return bool(eaten.sum() >= max(_FEWEST_WITNESSES, _MOST * letters.sum()))


def _tile_colour_beyond(surface: Surface, tiling: Tiling, side: Side) -> Flags | None:
    """For each depth past a side, whether most of its letters' tiles have their colour there."""
    cells = tiling.cells
    letters = side.turned_down(tiling.lettered & cells.lettered)[-1]
    if not letters.any():
        return None
    pixels, seen = surface.mosaic.border(side)
    depths = slice(STEPS + surface.inset, STEPS + _DEEPEST_SLIVER)
    strips = pixels[depths, letters, STEPS // 4 : -STEPS // 4 : 3]
    colours = median_colour(strips.reshape(-1, *strips.shape[2:])).reshape(*strips.shape[:2], 3)
    own = side.turned_down(cells.background)[-1, letters]
    apart = np.minimum(difference(colours, own), difference(colours, cells.tile_colour))
    tolerance, sky = float(IDENTICAL + 1), tiling.theme.sky
    if surface.view.photographed and sky is not None:
        tolerance = min(
            max(float(difference(sky, cells.tile_colour)) / 2, tolerance), surface.tolerance
        )
    return np.asarray(((apart < tolerance) & seen[depths, letters]).mean(axis=1) >= _MOST)


def _has_sliver(tiling: Tiling, slivers: dict[Side, Flags | None], side: Side) -> bool:
    """Whether the next tiles start to show, on a page that is seen elsewhere to be unlike them."""
    here = slivers[side]
    others = [there for other, there in slivers.items() if other != side and there is not None]
    if here is None or side.turned_down(tiling.lettered)[-1].sum() < 2:
        return False
    if not tiling.tower:
        return bool(here.any()) and sum(not there.any() for there in others) >= 2
    theme = tiling.theme
    if theme.is_sky(theme.tile) and all(there[0] for there in others):
        return False
    # A dark toolbar can match dark tiles, and a neighbouring window light ones.
    may_go_on = side == Side.BOTTOM and theme.tile.min() > _LIGHT and not theme.is_sky(theme.tile)
    return bool(here[0] and (may_go_on or not here.all()))


def _frame_colour(surface: Surface, tiling: Tiling, side: Side) -> Floats | None:
    """The colour right beside a side, if the picture shows any."""
    if not surface.mosaic.border(side)[1][STEPS + surface.inset].all():
        return None
    colours = side.turned_down(surface.rims[side.opposite])[-1, 1:-1]
    # A cover could hide a played tower's low outer column and nothing more.
    return colours[-1] if side.is_wall and not tiling.is_full else commonest(colours)


def _against_the_frame(
    surface: Surface, tiling: Tiling, frame: dict[Side, Floats | None]
) -> set[Side]:
    """The page runs round a tower, and leaves it room for its full height."""
    theme, above = tiling.theme, frame[Side.TOP]
    if tiling.is_full and above is not None:  # The page may be a thin strip under the header.
        theme = theme.with_sky(above)
    paged = {side: theme.is_like_sky(c) for side, c in frame.items() if c is not None}
    found = set()
    if tiling.size.columns <= NARROWEST_TOWER:
        walls = (side for side in paged if side.is_wall)
        found = {side for side in walls if not paged[side] and paged.get(side.opposite)}
    if paged.get(Side.BOTTOM) is False and _has_low_ceiling(surface, tiling):
        found.add(Side.BOTTOM)
    return found


def _has_low_ceiling(surface: Surface, tiling: Tiling) -> bool:
    """Whether the page ends, all the way across, lower than the shortest tower would."""
    at, picture = tiling.lattice, surface.view.pixels
    for row in range(-1, tiling.size.rows - SHORTEST_TOWER - 1, -1):
        points = [at.centre((row, column)) for column in range(0, at.columns, 2)]
        colours = (colour_at(picture, x, y, at.cell_width, at.cell_height / 2) for x, y in points)
        paged = any(c is None or tiling.theme.is_like_sky(c) for c in colours)
        if not paged and surface.view.shows(points).all():
            return True
    return False


def _against_the_size(
    surface: Surface,
    tiling: Tiling,
    frame: dict[Side, Floats | None],
    edition: Edition | None,
    found: set[Side],
) -> set[Side]:
    """A level tower has not been played, so it has its edition's size, unless the page rings it."""
    sizes = edition.towers if edition else TOWER_SIZES
    if not tiling.is_full or tiling.size in (*sizes, CUBE):
        return set()
    rows, columns = tiling.size
    short = columns in TOWER_HEIGHTS and rows < TOWER_HEIGHTS[columns]
    ends = (Side.BOTTOM, Side.TOP) if short else (Side.RIGHT, Side.LEFT)
    if found.intersection(ends) or not (short or rows >= SHORTEST_TOWER):
        return set()
    beside = [c for side, c in frame.items() if side not in ends and c is not None]
    page = tiling.theme.with_sky(beside[0]) if beside else tiling.theme
    foreign = [side for side in ends if (c := frame[side]) is not None and not page.is_like_sky(c)]
    unseen = [side for side in ends if frame[side] is None]
    if rows <= RISING_START_ROWS:  # A game may start so, on a toolbar or at the picture's foot.
        return {Side.TOP}.intersection(foreign)
    # The game has its own toolbar below a tower, so anything but the page above it tells more.
    return set(foreign[-1:] or unseen[:1])
