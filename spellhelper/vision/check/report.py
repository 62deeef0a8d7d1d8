"""Turns what was recognised into a reading that owns up to whatever was not seen."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from spellhelper.board import BLANK, EMPTY, Board, Cell, Tile
from spellhelper.editions import BY_NAME, CUBE, NARROWEST_TOWER, TOWER_BAG, Edition, Size
from spellhelper.errors import Message
from spellhelper.reading import Doubt, Reading
from spellhelper.vision.check.contents import Contents, is_plain_to_see
from spellhelper.vision.check.impossible import lone_colours
from spellhelper.vision.check.sides import full_length, hidden_lines, open_sides
from spellhelper.vision.check.survey import Survey
from spellhelper.vision.check.witnesses import is_fragment, is_the_game, is_washed_out
from spellhelper.vision.locate.cells import span
from spellhelper.vision.locate.follow import lost
from spellhelper.vision.locate.merits import MANY
from spellhelper.vision.locate.mosaic import Side
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.patches import Flags
from spellhelper.vision.straighten import View

_STAND_IN = Tile(max(TOWER_BAG, key=TOWER_BAG.__getitem__))
"""What a covered cell is given, so that it is never taken for a blank or an empty cell."""
_COVERED = Doubt("it is covered", code="covered")
_MAY_BE_EMPTY = Doubt("it may be an empty cell", (EMPTY,))
_MAY_BE_BLANK = Doubt("it may be a blank", (BLANK,))
_MOST_COVERED = 0.6
_FRAME_SIDES = Side.TOP, Side.BOTTOM, Side.LEFT, Side.RIGHT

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
    survey = Survey.of(view, tiling)
    fragment = is_fragment(tiling)
    # A tower's strays may be a keyboard's keys. Another grid's are its own letters, not a cover.
    sides = set() if fragment and not is_the_game(tiling) else open_sides(survey, tiling, edition)
    lengths = {side: full_length(tiling, edition, side) for side in sides}
    hidden = {side: hidden_lines(view, tiling, side, lengths) for side in sides}
    above = survey.board[0].start if tiling.is_played and Side.TOP not in sides else 0
    contents = Contents.of(survey, tiling, reading.doubts, above)
    if is_the_game(tiling) and tiling.lettered.sum() >= MANY:  # Of a few, any may be selected.
        reading = _with_lone_colours(reading, tiling, stars=not edition or edition.has_stars)
    warnings = []
    if not all([*hidden.values(), *lengths.values()]):
        warnings.append(_CUT_OFF)
    elif fragment and not sides:
        warnings.append(_FRAGMENT)
    cut_off = bool(warnings)
    if not any(side.is_wall for side in sides) and _is_too_narrow(tiling, contents, edition):
        warnings.append(_NARROW)
    if is_washed_out(view.pixels, tiling):
        warnings.append(_WASHED_OUT)
    reading = _with_hidden_lines(_settled(reading, contents), contents, hidden)
    reading = _within_edition(reading, edition)
    return replace(reading, warnings=(*reading.warnings, *warnings), cut_off=cut_off)


def checked_again(view: View, tiling: Tiling, reading: Reading, previous: Board) -> Reading:
    """The same for a board read at its known place. Raises NoBoardError if most is covered.

    If what shows has not changed since `previous`, its tiles stand in for the covered ones.
    """
    if not (tiling.lettered & tiling.cells.lettered).any():
        return reading
    new_blanks = tiling.blank.sum() > sum(tile.is_blank for _, tile in previous.items())
    if not (reading.doubts or new_blanks) and is_plain_to_see(tiling):
        return reading  # As most frames are, which spares them the scene network.
    survey = Survey.of(view, tiling, page_known=True)
    contents = Contents.of(survey, tiling, reading.doubts, 0)
    reading, covered = _settled(reading, contents), contents.covered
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


def _with_lone_colours(reading: Reading, tiling: Tiling, *, stars: bool) -> Reading:
    doubts = dict(reading.doubts)
    for row, column in np.argwhere(lone_colours(tiling)).tolist():
        if (tile := reading.board[row, column]) and not tile.star:
            starred = (str(replace(tile, star=True)),) * stars
            doubts.setdefault((row, column), Doubt("its tile has an odd colour", starred))
    return replace(reading, doubts=doubts)


def _settled(reading: Reading, contents: Contents) -> Reading:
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


def _with_hidden_lines(reading: Reading, contents: Contents, hidden: dict[Side, int]) -> Reading:
    """The reading without its empty top rows, and with so many covered lines past some sides."""
    covered = contents.covered.copy()
    for side in hidden:  # An edge that spoils one letter of a line runs through them all.
        outer = side.turned_down(covered)[-1]
        outer |= outer.any() & side.turned_down(contents.occupied)[-1]
    spare = span(contents.occupied)[0]
    top, bottom, left, right = (hidden.get(side, 0) for side in _FRAME_SIDES)
    covered = np.pad(covered[spare:], ((top, bottom), (left, right)), constant_values=True)
    return _with_cover(_framed(reading, Size(*covered.shape), top - spare, left), covered)


def _within_edition(reading: Reading, edition: Edition | None) -> Reading:
    """Drop an empty outer column that its edition never has. A dark bezel looks like the page."""
    board = reading.board
    if not edition or board.width != 1 + max(size.columns for size in edition.towers):
        return reading
    left, right = (any(row[column] for row in board.tiles) for column in (0, -1))
    if left == right:
        return reading
    return _framed(reading, Size(board.height, board.width - 1), 0, -right)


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


def _is_too_narrow(tiling: Tiling, contents: Contents, edition: Edition | None) -> bool:
    """Whether a played tower has fewer columns than it started with."""
    occupied = contents.occupied
    if not is_the_game(tiling) or occupied[span(occupied)[0] :].all():
        return False
    rows, columns = tiling.size
    if columns == CUBE.columns and rows <= CUBE.rows and not tiling.blank.any():
        return bool(tiling.lettered.sum() < MANY)  # Or it is a cube.
    return (
        columns < min(size.columns for size in edition.towers)
        if edition
        else columns < NARROWEST_TOWER
    )
