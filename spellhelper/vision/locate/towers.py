"""Lays out a grid that has gravity: its floor, its blanks and its empty outer columns."""

from __future__ import annotations

import cv2
import numpy as np

from spellhelper.editions import (
    CUBE,
    NARROWEST_TOWER,
    RARE_LETTERS,
    SHORTEST_TOWER,
    STANDARD_TOWER,
    TALLEST_TOWER,
    WIDEST_TOWER,
)
from spellhelper.geometry import Pixels
from spellhelper.vision.colours import DISTINCT, IDENTICAL, SAME, SIMILAR, commonest, difference
from spellhelper.vision.locate.blanks import BlankFinder, with_spoilt
from spellhelper.vision.locate.cells import Cells, span, under_letters
from spellhelper.vision.locate.mosaic import Side
from spellhelper.vision.locate.theme import learn_theme
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.locate.toolbars import MOST_BLANKS_IN_ROW
from spellhelper.vision.network import Kind
from spellhelper.vision.odds import PROBABLE, SURE
from spellhelper.vision.patches import Flags
from spellhelper.vision.straighten import View

_MOST_LOWER_CASE = 0.25
_FEW = 3
"""No more columns or rows than this may be level by chance, or all stand on blanks."""
_FEWEST_JUNCTIONS = 3

# Lengths in cells.
_OFF_LINES = 0.07
"""Clear of the lines between a tower's tiles, but within the gaps between another game's."""
_OFF_CENTRE = 0.15
_WALL_SLACK = 0.2
_SNUG_ROOM = (-0.1, 2)
"""The room to spare beside the widest tower on a tablet, unlike on a phone or a wide page."""
_PAGE_START, _PAGE_SAMPLE, _FLOOR_BAND = 0.15, 0.12, 0.4
_WALL_SHARE = 0.7
"""Of the floor row's height. A pointer takes less."""


def may_be_tower(picture: Pixels, cells: Cells, lettered: Flags) -> bool:
    """Whether capitals stand in square cells that touch, within a tower's size.

    A full block whose rare letters have no colour is a word search.
    """
    top, bottom, left, right = span(lettered)
    capitals = cells.kind[lettered][:, Kind.LOWER].mean() < _MOST_LOWER_CASE
    if not (cells.grid.has_tower_cells and capitals and right - left <= WIDEST_TOWER):
        return False
    rare = lettered & (cells.share_of(RARE_LETTERS) > SURE)
    plain_rare = (rare & cells.native).sum() >= max(2, rare.sum() / 2)
    if bottom - top > TALLEST_TOWER or (plain_rare and lettered[top:bottom, left:right].all()):
        return False
    return right - left >= NARROWEST_TOWER or not (
        _has_gaps(picture, cells, lettered) or _has_holes(cells, lettered)
    )


def tower_tiling(view: View, cells: Cells, lettered: Flags, broken: frozenset[Side]) -> Tiling:
    floor = _floor(cells, lettered)
    cells, lettered = cells.part(0, floor, 0, lettered.shape[1]), lettered[:floor]
    while True:
        theme = learn_theme(view, cells, lettered)
        lettered = with_spoilt(cells, lettered, theme)
        finder = BlankFinder(view.pixels, cells, lettered, theme)
        blank = finder.blanks()
        if broken or not (missed := _stragglers(cells, lettered, blank)).any():
            break
        lettered = lettered | missed
    top, bottom, left, right = span(lettered)
    if _is_level(lettered, top, left, right) and bottom - top > 1 and right - left > _FEW:
        blank[:, :left] = blank[:, right:] = False
    top, bottom, left, right = span(lettered | blank)
    if not any(side.is_wall for side in broken):
        left, right = _play_area(view, finder, blank, top, left, right)
    inner = (slice(top, bottom), slice(left, right))
    odd = frozenset((r - top, c - left) for r, c in finder.odd if r >= top and left <= c < right)
    small = right - left < CUBE.columns and bottom - top < SHORTEST_TOWER
    small_block = small and (lettered | blank)[inner].all() and not broken
    part = cells.part(top, bottom, left, right)
    return Tiling(part, lettered[inner], blank[inner], theme, odd, not small_block, broken)


def within_reach(tiles: Flags, left: int, right: int) -> Flags:
    """The groups of tiles that could share a tower with some columns, unlike a game beside it."""
    _, groups = cv2.connectedComponents(tiles.astype(np.uint8), connectivity=4)
    columns = np.arange(tiles.shape[1])
    far = (columns < right - WIDEST_TOWER) | (columns >= left + WIDEST_TOWER)
    return np.asarray(tiles & ~np.isin(groups, groups[:, far]))


def _has_gaps(picture: Pixels, cells: Cells, lettered: Flags) -> bool:
    """Whether the page shows between tiles, at the corners where two of them meet."""
    tiles = lettered & cells.native
    pairs = np.pad(tiles[:, :-1] & tiles[:, 1:], ((0, 0), (0, 1)))
    if pairs.sum() < _FEWEST_JUNCTIONS:
        return False
    corners = cells.grid.centres()[pairs.ravel()] + (0.5 - _OFF_LINES) * cells.grid.pitch
    x, y = corners.astype(int).clip(0, np.subtract(picture.shape[1::-1], 1)).T
    return bool(np.median(difference(picture[y, x].astype(float), cells.tile_colour)) > DISTINCT)


def _has_holes(cells: Cells, lettered: Flags) -> bool:
    """Whether tiles of their own colour rest on nothing but the page."""
    top, _, left, right = span(lettered)
    buried = cells.background[under_letters(lettered[: span(lettered)[1]]).nonzero()]
    page = commonest(cells.background[max(top - 1, 0), left:right])
    holes = (difference(buried, page) < IDENTICAL).all() and len(buried) > 1
    return bool(holes and difference(page, cells.tile_colour) > DISTINCT)


def _is_level(lettered: Flags, top: int, left: int, right: int) -> bool:
    return bool((lettered | under_letters(lettered))[top:, left:right].all())


def _floor(cells: Cells, lettered: Flags) -> int:
    """The row after the board's last: one lower if its few letters all stand on blanks."""
    top, bottom, _, _ = span(lettered)
    standing = lettered.any(axis=0)
    if bottom == len(lettered) or standing.sum() > _FEW or not cells.inside[bottom, standing].all():
        return bottom
    colours = cells.background[bottom]
    alike = difference(colours, colours[standing.argmax()]) < SAME
    unlike_page = difference(colours, cells.background[max(top - 1, 0)])[standing] > SAME
    on_blanks = (alike & cells.plain[bottom])[standing].all() and unlike_page.all()
    return bottom + int(on_blanks and (alike & cells.inside[bottom]).sum() <= MOST_BLANKS_IN_ROW)


def _stragglers(cells: Cells, lettered: Flags, blank: Flags) -> Flags:
    """Lone letters that the search missed: on a tile of their own, on the floor or on a blank."""
    native = cells.native
    if lettered.sum() <= _FEW:  # Too few to tell which of their colours is the usual one.
        native = difference(cells.background[:, :, None], cells.background[lettered]).min(2) < SAME
    bare = np.pad(native & ~cells.lettered, ((0, 0), (1, 1)))
    on_strip = bare[:, :-2] | bare[:, 2:]
    resting = np.vstack([blank[1:], np.ones_like(blank[:1])])
    tiles = (cells.kind[..., Kind.CAPITAL] > PROBABLE) & native & ~lettered
    return np.asarray(within_reach(tiles, *span(lettered)[2:]) & ~on_strip & resting)


def _play_area(
    view: View, finder: BlankFinder, blank: Flags, top: int, left: int, right: int
) -> tuple[int, int]:
    """Widen a played tower by its empty outer columns, if it stands centred between two walls."""
    rows, columns = finder.lettered.shape
    block = _is_level(finder.lettered, top, left, right) and min(rows - top, right - left) > _FEW
    if right - left >= WIDEST_TOWER or block:
        return left, right
    walls = _wall(view, finder, left, -1), _wall(view, finder, right, 1)
    twice_middle = round(sum(walls))
    if abs(sum(walls) - twice_middle) > 2 * _OFF_CENTRE:
        return left, right
    centred = left + right == twice_middle
    whole = (NARROWEST_TOWER,) if blank.any() else (CUBE.columns, NARROWEST_TOWER)
    if centred and right - left in whole and finder.lettered.sum() >= _FEW * (right - left):
        return left, right  # A whole cube or phone tower, far likelier than two outer columns gone.
    snug = _SNUG_ROOM[0] < walls[1] - walls[0] - WIDEST_TOWER < _SNUG_ROOM[1]
    for width in range(WIDEST_TOWER if snug else STANDARD_TOWER.columns, NARROWEST_TOWER - 1, -1):
        first, odd = divmod(twice_middle - width, 2)
        holds = first <= left and right <= first + width and walls[0] < first + _WALL_SLACK
        if not odd and holds and first >= 0 and first + width <= columns:
            added = np.r_[first:left, right : first + width]
            if (~finder.plain[top:, added]).sum() <= 1:  # One may be under the pointer.
                return first, first + width
    return left, right


def _wall(view: View, finder: BlankFinder, edge: int, step: int) -> float:
    """Where the page ends, in columns, going along the floor from the side of the tiles."""
    at, picture = finder.cells.grid.lattice, view.pixels
    y, reach = at.centre((at.rows - 1, 0))[1], _FLOOR_BAND * at.cell_height
    lines = np.linspace(y - reach, y + reach, 7).astype(int).clip(0, len(picture) - 1)
    start = round(at.left + (edge + _PAGE_START * step) * at.cell_width)
    if not 0 <= start < picture.shape[1]:
        return edge
    band = picture[lines, start::step].astype(float)
    near = np.median(band[:, : 1 + round(_PAGE_SAMPLE * at.cell_width)], axis=0)
    page = next((colour for colour in near if finder.theme.is_shaded_sky(colour)), None)
    if page is None:  # More than the nearest colour is tried, because JPEG smears that one.
        return edge
    other = (difference(band, page) > SIMILAR).mean(axis=0) > _WALL_SHARE
    xs = start + step * np.arange(len(other))
    other |= ~view.shows(np.column_stack([xs, np.full(len(xs), y)]))
    other = np.append(other, np.ones(3, bool))
    length = int((other[:-2] & other[1:-1] & other[2:]).argmax())
    return (start + step * length - at.left) / at.cell_width
