"""The changes that the check makes to a reading: its frame, its blanks and its doubts."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from spellhelper.board import BLANK, EMPTY, Board, Cell, Tile
from spellhelper.editions import NARROWEST_TOWER, TOWER_BAG, Size
from spellhelper.errors import Message
from spellhelper.reading import Doubt, Reading
from spellhelper.vision.check.contents import Contents
from spellhelper.vision.check.impossible import lone_colours
from spellhelper.vision.locate.cells import span
from spellhelper.vision.locate.mosaic import Side
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.patches import Flags

_STAND_IN = Tile(max(TOWER_BAG, key=TOWER_BAG.__getitem__))
"""What a covered cell is given, so that it is never taken for a blank or an empty cell."""
_COVERED = Doubt("it is covered", code="covered")
_MAY_BE_EMPTY = Doubt("it may be an empty cell", (EMPTY,))
_MAY_BE_BLANK = Doubt("it may be a blank", (BLANK,))
_FRAME_SIDES = Side.TOP, Side.BOTTOM, Side.LEFT, Side.RIGHT


def with_lone_colours(reading: Reading, tiling: Tiling, *, stars: bool) -> Reading:
    """Doubt the tiles that are alone in their colour. With `stars`, they may be those."""
    doubts = dict(reading.doubts)
    for row, column in np.argwhere(lone_colours(tiling)).tolist():
        if (tile := reading.board[row, column]) and not tile.star:
            starred = (str(replace(tile, star=True)),) * stars
            doubts.setdefault((row, column), Doubt("its tile has an odd colour", starred))
    return replace(reading, doubts=doubts)


def settled(reading: Reading, contents: Contents) -> Reading:
    """The reading with the rows and the blanks of `contents`, and its doubts about them."""
    reading = _framed(reading, Size(*contents.blank.shape), contents.above, 0)
    rows = [list(row) for row in reading.board.tiles]
    for row, column in np.argwhere(~contents.lettered).tolist():
        rows[row][column] = Tile(BLANK) if contents.blank[row, column] else None
    doubts = {cell: doubt for cell, doubt in reading.doubts.items() if contents.lettered[cell]}
    for row, column in np.argwhere(contents.unsure).tolist():
        doubts[row, column] = _MAY_BE_EMPTY if rows[row][column] else _MAY_BE_BLANK
    return replace(
        reading, board=Board(tuple(map(tuple, rows))), doubts=dict(sorted(doubts.items()))
    )


def with_hidden_lines(reading: Reading, contents: Contents, hidden: dict[Side, int]) -> Reading:
    """The reading without its empty top rows, and with so many covered lines past some sides."""
    covered = contents.covered.copy()
    for side in hidden:  # An edge that spoils one letter of a line runs through them all.
        outer = side.turned_down(covered)[-1]
        outer |= outer.any() & side.turned_down(contents.occupied)[-1]
    spare = span(contents.occupied)[0]
    top, bottom, left, right = (hidden.get(side, 0) for side in _FRAME_SIDES)
    covered = np.pad(covered[spare:], ((top, bottom), (left, right)), constant_values=True)
    return with_cover(_framed(reading, Size(*covered.shape), top - spare, left), covered)


def without_empty_columns(reading: Reading, *, left: bool, right: bool) -> Reading:
    """Drop the empty outer columns on some sides, but leave the width of a tower."""
    board = reading.board
    used = {column for _, column in (*dict(board.items()), *reading.doubts)}
    start, end = min(used) if left else 0, max(used) + 1 if right else board.width
    width = max(end - start, min(board.width, NARROWEST_TOWER))
    return _framed(reading, Size(board.height, width), 0, -min(start, board.width - width))


def with_cover(reading: Reading, covered: Flags) -> Reading:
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


def _framed(reading: Reading, size: Size, top: int, left: int) -> Reading:
    """The reading in another frame, with so many more rows above it and columns to its left."""
    old, at = reading.board, reading.lattice
    if at is None or (size, top) == ((old.height, old.width), 0):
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
