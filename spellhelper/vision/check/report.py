"""Turns what was recognised into a reading that owns up to whatever was not seen."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from spellhelper.board import Board, Cell, Tile
from spellhelper.editions import (
    BY_NAME,
    CUBE,
    NARROWEST_TOWER,
    TOWER_BAG,
    TOWER_HEIGHTS,
    Edition,
    Size,
)
from spellhelper.errors import Message
from spellhelper.reading import Doubt, Reading
from spellhelper.vision.check.cover import covered_cells, is_the_game
from spellhelper.vision.check.sides import Sides
from spellhelper.vision.check.surface import BOARD, Surface
from spellhelper.vision.check.witnesses import is_fragment, is_washed_out
from spellhelper.vision.colours import colour_at
from spellhelper.vision.locate.follow import lost
from spellhelper.vision.locate.merits import MANY
from spellhelper.vision.locate.mosaic import Side
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.patches import Flags
from spellhelper.vision.straighten import View

_STAND_IN = Tile(max(TOWER_BAG, key=TOWER_BAG.__getitem__))
"""What a covered cell is given, so that it is never taken for a blank or an empty cell."""
_COVERED = Doubt("it is covered", code="covered")
_MOST_COVERED = 0.6
_LETTER_END = 0.3
"""In cells, from a cell's middle."""

_CUT_OFF = Message("cut-off", "The board is cut off by an edge", "bring all of it into view.")
_FRAGMENT = Message(
    "fragment",
    "The grid's letters go on past the part that was read",
    "take the picture again, square on and with nothing over it.",
)
_NARROW = Message(
    "unsure-width",
    "The tower is narrower than its edition's, so empty outer columns may be missing",
    "show its frame on both sides.",
)
_WASHED_OUT = Message(
    "washed-out", "The colours are washed out, so stars and blanks may be missing", "turn HDR off."
)


def checked(view: View, tiling: Tiling, reading: Reading) -> Reading:
    """The reading with its covered cells in doubt, hidden lines added, and its warnings."""
    edition = BY_NAME.get(reading.edition or "")
    surface = Surface(view, tiling)
    covered = covered_cells(surface, tiling, reading.doubts)
    witnesses = Sides(surface, tiling, edition)
    sides = witnesses.open(covered[BOARD])
    lengths = {side: witnesses.full_length(side) for side in sides}
    hidden = {side: _hidden_lines(view, tiling, side, lengths) for side in sides}
    warnings = []
    if not all([*hidden.values(), *lengths.values()]):
        warnings.append(_CUT_OFF)
    elif not sides and is_fragment(tiling):
        warnings.append(_FRAGMENT)
    cut_off = bool(warnings)
    if not any(side.is_wall for side in sides) and _is_too_narrow(tiling, edition):
        warnings.append(_NARROW)
    if is_washed_out(view.pixels, tiling):
        warnings.append(_WASHED_OUT)
    lines = [hidden.get(side, 0) for side in (Side.TOP, Side.BOTTOM, Side.LEFT, Side.RIGHT)]
    board = covered[BOARD]
    for side in sides:  # An edge that spoils one letter of a line runs through them all.
        outer = side.turned_down(board)[-1]
        outer |= outer.any() & side.turned_down(tiling.tiled)[-1]
    flags = np.pad(board, (lines[:2], lines[2:]), constant_values=True)
    if Side.TOP not in sides and covered[0].any():
        above = np.pad(_covered_above(view, tiling, covered[0, 1:-1]), ((0, 0), lines[2:]), "edge")
        flags, lines[0] = np.vstack([above, flags]), len(above)
    reading = _with_cover(_framed(reading, Size(*flags.shape), lines[0], lines[2]), flags)
    return replace(reading, warnings=(*reading.warnings, *warnings), cut_off=cut_off)


def checked_again(view: View, tiling: Tiling, reading: Reading, previous: Board) -> Reading:
    """The same for a board read at its known place. Raises NoBoardError if most is covered.

    If what shows has not changed since `previous`, its tiles stand in for the covered ones.
    """
    covered = covered_cells(Surface(view, tiling), tiling, reading.doubts)[BOARD]
    if not covered.any():
        return reading
    board, drop = reading.board, reading.board.height - previous.height
    earlier = {
        (row, column): previous[row - drop, column] for row, column in np.ndindex(tiling.size)
    }
    if all(covered[cell] or board[cell] == tile for cell, tile in earlier.items()):
        rows = [[earlier[r, c] for c in range(board.width)] for r in range(board.height)]
        board = Board(tuple(map(tuple, rows)))
        covered &= np.array([[tile is not None for tile in row] for row in rows])
    elif any(side.turned_down(covered)[-1].all() for side in Side):
        raise lost("may have moved by a whole cell")
    if covered.sum() > _MOST_COVERED * (covered | tiling.tiled).sum():
        raise lost("is covered, or has gone")
    return _with_cover(replace(reading, board=board), covered)


def _with_cover(reading: Reading, covered: Flags) -> Reading:
    """Put covered cells in doubt, each with a letter, and warn of them."""
    cells: list[Cell] = [(row, column) for row, column in np.argwhere(covered).tolist()]
    if not cells:
        return reading
    rows, doubts = [list(row) for row in reading.board.tiles], dict(reading.doubts)
    for row, column in cells:
        tile, earlier = rows[row][column], doubts.get((row, column), _COVERED)
        lettered = tile is not None and not tile.is_blank
        rows[row][column] = tile if lettered else _STAND_IN
        doubts[row, column] = replace(_COVERED, alternatives=earlier.alternatives * lettered)
    count = "1 cell" if len(cells) == 1 else f"{len(cells)} cells"
    warning = Message(
        "covered", f"The board is covered, at {count}", "move what hides it, and try again."
    )
    return replace(
        reading,
        board=Board(tuple(map(tuple, rows))),
        doubts=dict(sorted(doubts.items())),
        warnings=(warning, *reading.warnings),
        faces={cell: face for cell, face in reading.faces.items() if not covered[cell]},
    )


def _hidden_lines(view: View, tiling: Tiling, side: Side, lengths: dict[Side, int | None]) -> int:
    """How many rows or columns a cover hides past a side: none if the picture ends there."""
    seen = tiling.size[side.is_wall]
    lines = (lengths[side] or seen + 1) - seen
    if side.opposite in lengths:  # How they are shared out is not known.
        lines = max(1, (lines + (side.outward > 0)) // 2)
    places = tiling.cells.grid.grown(lines).centres().reshape(tiling.size.rows + 2 * lines, -1, 2)
    inner, outer = side.turned_down(places)[-2:, lines:-lines]
    return lines if view.shows(outer + _LETTER_END * (outer - inner)).all() else 0


def _covered_above(view: View, tiling: Tiling, columns: Flags) -> Flags:
    """The rows above a tower in which a cover, over some of its columns, may hide more tiles."""
    at, rows = tiling.lattice, [columns]
    for row in range(-2, at.rows - TOWER_HEIGHTS.get(at.columns, 0) - 1, -1):
        columns = columns.copy()
        for column in np.flatnonzero(columns).tolist():
            x, y = at.centre((row, column))
            colour = colour_at(view.pixels, x, y, at.cell_width, at.cell_height / 2)
            columns[column] = colour is not None and not tiling.theme.is_sky(colour)
        if not columns.any():
            break
        rows.insert(0, columns)
    return np.array(rows)


def _framed(reading: Reading, size: Size, top: int, left: int) -> Reading:
    """The reading in a larger frame, with so many new rows above it and columns to its left."""
    old, at = reading.board, reading.lattice
    if at is None or size == (old.height, old.width):
        return reading
    rows = [[old[r - top, c - left] for c in range(size.columns)] for r in range(size.rows)]
    moved = at.shifted(-left * at.cell_width, -top * at.cell_height)
    return replace(
        reading,
        board=Board(tuple(map(tuple, rows))),
        doubts={(r + top, c + left): doubt for (r, c), doubt in reading.doubts.items()},
        faces={(r + top, c + left): face for (r, c), face in reading.faces.items()},
        lattice=replace(moved, rows=size.rows, columns=size.columns),
    )


def _is_too_narrow(tiling: Tiling, edition: Edition | None) -> bool:
    """Whether a played tower has fewer columns than it started with."""
    if not is_the_game(tiling) or tiling.is_full:
        return False
    rows, columns = tiling.size
    if columns == CUBE.columns and rows <= CUBE.rows and not tiling.blank.any():
        return bool(tiling.lettered.sum() < MANY)  # Or it is a cube.
    return (
        columns < min(size.columns for size in edition.towers)
        if edition
        else columns < NARROWEST_TOWER
    )
