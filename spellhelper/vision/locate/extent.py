"""Settles where a grid ends: its floor, its sides, its top, and any edge that cuts it off."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from spellhelper.board import Cell
from spellhelper.errors import LimitError
from spellhelper.geometry import Lattice, Pixels
from spellhelper.reading import Doubt
from spellhelper.vision.locate.blanks import (
    Colours,
    Ground,
    learn_colours,
    under_letters,
    with_covered,
)
from spellhelper.vision.locate.cells import SAME_COLOUR, Cells, difference, span
from spellhelper.vision.locate.edges import cut_sides
from spellhelper.vision.locate.grids import WIDEST_TOWER, Grid
from spellhelper.vision.locate.toolbars import without_toolbars
from spellhelper.vision.network import Kind
from spellhelper.vision.patches import Flags

MAX_CELLS = 3600

_HEADROOM = 4


@dataclass(frozen=True, slots=True)
class Layout:
    """A board's cells, sorted into letters, blanks and the rest."""

    cells: Cells
    lettered: Flags
    blank: Flags
    colours: Colours
    doubts: dict[Cell, Doubt]
    cut_off: bool = False

    @property
    def lattice(self) -> Lattice:
        return self.cells.grid.lattice

    @property
    def is_full(self) -> bool:
        return bool((self.lettered | self.blank).all())


def lay_out(picture: Pixels, grid: Grid) -> Layout | None:
    """The whole board of which `grid` holds some letters; None if they are not a board's."""
    for more in (0, 2, 6, 14, 14, 14):
        rows, columns = grid.lattice.rows, grid.lattice.columns
        side = max(2, WIDEST_TOWER + 1 - columns) if grid.has_tower_cells else 1
        above, below, side = _HEADROOM + more, 1 + more, side + more
        if rows * columns > MAX_CELLS:
            raise LimitError(
                f"The grid has more than {MAX_CELLS:,} cells: crop the picture to a part."
            )
        cells = Cells.survey(picture, grid.part(-above, rows + below, -side, columns + side))
        known = np.zeros_like(cells.inside)
        known[above:-below, side:-side] = True
        lettered = _joined(cells, known & cells.lettered)
        if not lettered.any():
            return None
        top, bottom, left, right = span(lettered)
        grid = cells.grid.part(top, bottom, left, right)
        if top > 1 and left > 0 and bottom < len(lettered) and right < lettered.shape[1]:
            break
    lettered = without_toolbars(cells, lettered)
    lettered, cut_off = _without_clipped(picture, cells, lettered)
    if not lettered.any():
        return None
    floor = _floor(cells, lettered)
    cells = cells.part(0, floor, 0, lettered.shape[1])
    return _settle(picture, cells, lettered[:floor], cut_off)


def _joined(cells: Cells, lettered: Flags) -> Flags:
    """Add the letters that the search for blobs missed, round the edge of those it found."""
    found, sure = cells.lettered, cells.likeness > 0.8
    while lettered.any():
        top, bottom, left, right = span(lettered)
        grown = lettered.copy()
        grown[top:bottom, left:right] = found[top:bottom, left:right]
        grown[max(top - 1, 0), left:right] |= sure[max(top - 1, 0), left:right]
        if bottom < len(found) and 2 * sure[bottom, left:right].sum() >= lettered[bottom - 1].sum():
            grown[bottom, left:right] |= sure[bottom, left:right]
        for column in (left - 1, right):
            if 0 <= column < found.shape[1] and sure[top:bottom, column].mean() > 0.5:
                grown[top:bottom, column] |= sure[top:bottom, column]
        if cells.grid.has_tower_cells:
            reach = slice(max(right - WIDEST_TOWER, 0), left + WIDEST_TOWER)
            native = difference(cells.ground, cells.tile_colour()) < SAME_COLOUR
            capital = cells.kind[..., Kind.CAPITAL]
            low = slice(max(bottom - 2, 0), bottom)
            grown[low, reach] |= ((capital > 0.98) | ((capital > 0.8) & native))[low, reach]
        if (grown == lettered).all():
            break
        lettered = grown
    return lettered


def _without_clipped(picture: Pixels, cells: Cells, lettered: Flags) -> tuple[Flags, bool]:
    """Drop outer letters that the picture's or a window's edge runs through."""
    top, bottom, left, right = span(lettered)
    inner = (slice(top, bottom), slice(left, right))
    sides = cut_sides(picture, cells.part(top, bottom, left, right), lettered[inner])
    lettered = lettered.copy()
    lines = (lettered[bottom - 1], lettered[top], lettered[:, right - 1], lettered[:, left])
    for side, line in zip(sides, lines, strict=True):
        if side.clips_letters:
            line[:] = False
    return lettered, any(side.cut for side in sides)


def _floor(cells: Cells, lettered: Flags) -> int:
    """The row after the board's last: one lower if its few letters all stand on blanks."""
    top, bottom, _, _ = span(lettered)
    standing = lettered.any(axis=0)
    if bottom == len(lettered) or standing.sum() > 3 or not cells.inside[bottom, standing].all():
        return bottom
    colours = cells.ground[bottom]
    alike = difference(colours, colours[standing.argmax()]) < SAME_COLOUR
    unlike_page = difference(colours, cells.ground[max(top - 1, 0)])[standing] > SAME_COLOUR
    on_blanks = (alike & cells.plain[bottom])[standing].all() and unlike_page.all()
    return bottom + int(on_blanks and (alike & cells.inside[bottom]).sum() <= 4)


def _settle(picture: Pixels, cells: Cells, lettered: Flags, cut_off: bool) -> Layout:
    colours = learn_colours(picture, cells, lettered)
    lettered = with_covered(cells, lettered, colours)
    ground = Ground(picture, cells, lettered, colours)
    blank = ground.blanks()
    if not cut_off and (missed := _stragglers(cells, lettered, blank)).any():
        return _settle(picture, cells, lettered | missed, cut_off)
    top, bottom, left, right = span(lettered)
    whole = (lettered | under_letters(lettered))[top:, left:right].all() and bottom - top > 1
    if not cells.grid.has_tower_cells or (whole and right - left > 3):
        blank[:, :left] = blank[:, right:] = False
    if not cells.grid.has_tower_cells:
        blank[:top] = False
    top, bottom, left, right = span(lettered | blank)
    if cells.grid.has_tower_cells and not cut_off:
        left, right = _play_area(ground, blank, top, left, right)
    inner = (slice(top, bottom), slice(left, right))
    doubts = {
        (row - top, column - left): doubt
        for (row, column), doubt in ground.doubts.items()
        if row >= top and left <= column < right
    }
    part = cells.part(top, bottom, left, right)
    return Layout(part, lettered[inner], blank[inner], colours, doubts, cut_off)


def _stragglers(cells: Cells, lettered: Flags, blank: Flags) -> Flags:
    """Lone letters that the search missed: on a tile of their own, on the floor or on a blank."""
    native = difference(cells.ground, cells.tile_colour()) < SAME_COLOUR
    bare = np.pad(native & ~cells.lettered, ((0, 0), (1, 1)))
    on_strip = bare[:, :-2] | bare[:, 2:]
    resting = np.vstack([blank[1:], np.ones_like(blank[:1])])
    _, _, left, right = span(lettered)
    columns = np.arange(lettered.shape[1])
    near = (columns >= right - WIDEST_TOWER) & (columns < left + WIDEST_TOWER)
    capital = (cells.kind[..., Kind.CAPITAL] > 0.9) & cells.grid.has_tower_cells
    return np.asarray(capital & native & ~on_strip & resting & near & ~lettered)


def _play_area(ground: Ground, blank: Flags, top: int, left: int, right: int) -> tuple[int, int]:
    """Widen a played tower by its empty outer columns, if it stands centred between two walls."""
    rows, columns = ground.lettered.shape
    full = (ground.lettered | under_letters(ground.lettered))[top:, left:right].all()
    if right - left >= WIDEST_TOWER or (full and min(rows - top, right - left) > 3):
        return left, right
    walls = _wall(ground, left, -1), _wall(ground, right, 1)
    twice_middle = round(sum(walls))
    if abs(sum(walls) - twice_middle) > 0.3:
        return left, right
    centred = left + right == twice_middle
    widths = (8,) if blank.any() else (6, 8)  # A cube has no blanks.
    if centred and right - left in widths and ground.lettered.sum() >= 3 * (right - left):
        return left, right  # A whole cube or phone tower, far likelier than two outer columns gone.
    snug = -0.1 < walls[1] - walls[0] - WIDEST_TOWER < 2  # A tablet, not a phone or a wide page.
    for width in (10, 9, 8) if snug else (9, 8):
        first, odd = divmod(twice_middle - width, 2)
        holds = first <= left and right <= first + width and walls[0] < first + 0.2
        if not odd and holds and first >= 0 and first + width <= columns:
            added = np.r_[first:left, right : first + width]
            if (~ground.plain[top:, added]).sum() <= 1:  # One may be under the pointer.
                return first, first + width
    return left, right


def _wall(ground: Ground, edge: int, step: int) -> float:
    """Where the page ends, in columns, going along the floor from the side of the tiles."""
    at = ground.cells.grid.lattice
    y, reach = at.centre((at.rows - 1, 0))[1], 0.4 * at.cell_height
    lines = np.linspace(y - reach, y + reach, 7).astype(int).clip(0, len(ground.picture) - 1)
    start = round(at.left + (edge + 0.15 * step) * at.cell_width)
    if not 0 <= start < ground.picture.shape[1]:
        return edge
    band = ground.picture[lines, start::step].astype(float)
    near = np.median(band[:, : 1 + round(0.12 * at.cell_width)], axis=0)  # JPEG smears the nearest.
    page = next((colour for colour in near if ground.colours.is_shaded_sky(colour)), None)
    if page is None:
        return edge
    other = (difference(band, page) > 2.5 * SAME_COLOUR).mean(axis=0) > 0.7  # Not just a pointer.
    other = np.append(other, np.ones(3, bool))
    length = int((other[:-2] & other[1:-1] & other[2:]).argmax())
    return (start + step * length - at.left) / at.cell_width
