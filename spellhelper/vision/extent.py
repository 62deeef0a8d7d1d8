"""Settles where a grid ends: its floor, its sides, its top, and any edge that cuts it off."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from spellhelper.board import Cell
from spellhelper.errors import LimitError
from spellhelper.geometry import Pixels
from spellhelper.reading import Doubt
from spellhelper.vision.cells import SAME_COLOUR, Cells, difference
from spellhelper.vision.edges import cut_sides
from spellhelper.vision.grids import WIDEST_TOWER, Grid
from spellhelper.vision.ground import Colours, Ground, learn_colours, under_letters, with_covered
from spellhelper.vision.network import Kind
from spellhelper.vision.patches import Flags

MAX_CELLS = 3600

_HEADROOM = 4
_TOWER_WIDTHS = (8, 9, 10)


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
        top, bottom, left, right = _span(lettered)
        grid = cells.grid.part(top, bottom, left, right)
        if top > 1 and left > 0 and bottom < len(lettered) and right < lettered.shape[1]:
            break
    lettered = _without_furniture(cells, _without_strays(cells, lettered))
    lettered, cut_off = _without_clipped(picture, cells, lettered)
    if not lettered.any():
        return None
    floor = _floor(cells, lettered)
    cells = cells.part(0, floor, 0, lettered.shape[1])
    return _settle(picture, cells, lettered[:floor], cut_off)


def _span(cells: Flags) -> tuple[int, int, int, int]:
    rows, columns = np.nonzero(cells)
    return int(rows.min()), int(rows.max()) + 1, int(columns.min()), int(columns.max()) + 1


def _joined(cells: Cells, lettered: Flags) -> Flags:
    """Add the letters that the search for blobs missed, round the edge of those it found."""
    found, sure = cells.lettered, cells.likeness > 0.8
    while lettered.any():
        top, bottom, left, right = _span(lettered)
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
            low = slice(max(bottom - 2, 0), bottom)
            grown[low, reach] |= ((sure & native) | (cells.likeness > 0.98))[low, reach]
        if (grown == lettered).all():
            break
        lettered = grown
    return lettered


def _without_strays(cells: Cells, lettered: Flags) -> Flags:
    """Drop outer columns that belong to the text beside the board."""
    lettered = lettered.copy()
    clutter = ~cells.plain & ~cells.lettered
    while True:
        top, bottom, left, right = _span(lettered)
        full = lettered[top:bottom, left:right].mean() > 0.6
        for column, inward in ((left, 1), (right - 1, -1)):
            letters = lettered[:, column]
            first = max(int(letters.argmax()) - 1, top if full else 0)
            mess = clutter[first:bottom, column].sum()
            mess += 0 if right - left < 2 else clutter[first:bottom, column + inward].sum() / 2
            faint = cells.likeness[letters, column].max() < 0.8 and not lettered[bottom - 1, column]
            if right - left > 1 and (faint or mess > max(1, letters.sum() / 3)):
                lettered[:, column] = False
                break
        else:
            return lettered


def _without_furniture(cells: Cells, lettered: Flags) -> Flags:
    """Drop a header or toolbar whose figures and icons happen to line up with the board."""
    lettered = lettered.copy()
    while True:
        top, bottom, left, right = _span(lettered)
        if bottom - top == 1:
            return lettered
        gaps = np.flatnonzero(~lettered[top:bottom].any(axis=1)) + top
        if len(gaps) and lettered.sum() > 2 * (right - left):
            upper = lettered[: gaps[0]].sum() < lettered[gaps[0] :].sum()
            if not upper or not _rests_on_blanks(cells, lettered, gaps[0]):
                lettered[slice(gaps[0]) if upper else slice(gaps[0], None)] = False
                continue
        strays = [row for row in (top, bottom - 1) if _is_bar(cells, lettered, row)]
        if not strays:
            return lettered
        lettered[strays[0]] = False


def _rests_on_blanks(cells: Cells, lettered: Flags, row: int) -> bool:
    """Whether a row without letters is a blank or two that hold up the letters above it."""
    under = lettered[:row].any(axis=0)
    alike = difference(cells.ground[row], cells.ground[row, under.argmax()]) < SAME_COLOUR
    return bool((alike & cells.plain[row])[under].all() and alike.sum() <= 4)


def _is_bar(cells: Cells, lettered: Flags, row: int) -> bool:
    """Whether an outer row is a strip of one colour with a few marks on it, rather than tiles."""
    top, _, left, right = _span(lettered)
    marks, rest = lettered[row, left:right], lettered.copy()
    rest[row] = False
    ground = cells.ground[row, left:right]
    if marks.mean() > 0.5:
        return False
    alike = difference(ground[~marks], ground[marks][:, None]) < SAME_COLOUR
    if alike.any(axis=0).mean() < 0.6:
        return False
    native = difference(cells.ground[rest], ground[marks][:, None]) < SAME_COLOUR
    clutter = (~cells.plain[row, left:right] & ~marks).any()
    if row != top:
        return bool(clutter or not native.any())
    clear = cells.kind[row, left:right, Kind.CAPITAL][marks] > 0.95
    return bool(not clear.any() or (clutter and not clear.all()))


def _without_clipped(picture: Pixels, cells: Cells, lettered: Flags) -> tuple[Flags, bool]:
    """Drop outer letters that the picture's or a window's edge runs through."""
    top, bottom, left, right = _span(lettered)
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
    top, bottom, _, _ = _span(lettered)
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
    top, bottom, left, right = _span(lettered)
    whole = (lettered | under_letters(lettered))[top:, left:right].all() and bottom - top > 1
    if not cells.grid.has_tower_cells or (whole and right - left > 3):
        blank[:, :left] = blank[:, right:] = False
    if not cells.grid.has_tower_cells:
        blank[:top] = False
    top, bottom, left, right = _span(lettered | blank)
    if cells.grid.has_tower_cells and not cut_off:
        left, right = _play_area(ground, top, left, right)
    inner = (slice(top, bottom), slice(left, right))
    doubts = {
        (row - top, column - left): doubt
        for (row, column), doubt in ground.doubts.items()
        if row >= top and left <= column < right
    }
    part = cells.part(top, bottom, left, right)
    return Layout(part, lettered[inner], blank[inner], colours, doubts, cut_off)


def _play_area(ground: Ground, top: int, left: int, right: int) -> tuple[int, int]:
    """Widen a played tower by its empty outer columns, if it stands centred between two walls."""
    rows, columns = ground.lettered.shape
    full = (ground.lettered | under_letters(ground.lettered))[top:, left:right].all()
    if right - left >= WIDEST_TOWER or (full and min(rows - top, right - left) > 3):
        return left, right
    walls = _wall(ground, left, -1), _wall(ground, right, 1)
    twice_middle = round(sum(walls))
    if abs(sum(walls) - twice_middle) > 0.3:
        return left, right
    snug = walls[1] - walls[0] < WIDEST_TOWER + 2  # Or else it is a wide page, not a screen.
    for width in _TOWER_WIDTHS[:: -1 if snug else 1]:
        first, odd = divmod(twice_middle - width, 2)
        holds = first <= left and right <= first + width and walls[0] < first + 0.2
        if not odd and holds and first >= 0 and first + width <= columns:
            return first, first + width
    return left, right


def _wall(ground: Ground, edge: int, step: int) -> float:
    """Where the page ends, in columns, going along the floor from the side of the tiles."""
    at = ground.cells.grid.lattice
    y = round(at.centre((at.rows - 1, 0))[1])
    band = ground.picture[max(y - round(at.cell_height / 3), 0) : y + 1]
    start = round(at.left + (edge + 0.15 * step) * at.cell_width)
    if not 0 <= start < band.shape[1] or not len(band):
        return edge
    run = np.median(band[:: len(band) // 7 + 1, start::step], axis=0)
    if not ground.colours.is_shaded_sky(run[0]):
        return edge
    other = np.append(difference(run, run[0]) > 2.5 * SAME_COLOUR, np.ones(3, bool))
    length = int((other[:-2] & other[1:-1] & other[2:]).argmax())
    return (start + step * length - at.left) / at.cell_width
