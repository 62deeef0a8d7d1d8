"""Turns what was recognised into a reading that owns up to whatever was not seen."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from spellhelper.board import Board
from spellhelper.editions import (
    BY_NAME,
    CLASSIC,
    CUBE,
    NARROWEST_TOWER,
    STANDARD_TOWER,
    WIDEST_TOWER,
    Edition,
)
from spellhelper.errors import Message
from spellhelper.reading import Reading
from spellhelper.vision.check.amendments import (
    settled,
    with_cover,
    with_hidden_lines,
    with_lone_colours,
    without_empty_columns,
)
from spellhelper.vision.check.contents import Contents, is_plain_to_see
from spellhelper.vision.check.sides import full_length, hidden_lines, open_sides
from spellhelper.vision.check.survey import Survey
from spellhelper.vision.check.witnesses import is_fragment, is_the_game, is_washed_out
from spellhelper.vision.locate.cells import span
from spellhelper.vision.locate.follow import lost
from spellhelper.vision.locate.merits import MANY
from spellhelper.vision.locate.mosaic import Side
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.recognise.edition import has_lines
from spellhelper.vision.straighten import View

_MOST_COVERED = 0.6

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
        reading = with_lone_colours(reading, tiling, stars=not edition or edition.has_stars)
    warnings = []
    if not all([*hidden.values(), *lengths.values()]):
        warnings.append(_CUT_OFF)
    elif fragment and not sides:
        warnings.append(_FRAGMENT)
    cut_off = bool(warnings)
    reading = with_hidden_lines(settled(reading, contents), contents, hidden)
    if tiling.tower and not any(side.is_wall for side in sides):
        left, right = _false_sides(view, tiling, contents, edition)
        reading = without_empty_columns(reading, left=left, right=right)
        trimmed = (left or right) and reading.board.width < STANDARD_TOWER.columns
        if trimmed or _is_too_narrow(tiling, contents, edition):
            warnings.append(_NARROW)
    if is_washed_out(view.pixels, tiling):
        warnings.append(_WASHED_OUT)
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
    reading, covered = settled(reading, contents), contents.covered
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
    return with_cover(replace(reading, board=board), covered)


def _false_sides(
    view: View, tiling: Tiling, contents: Contents, edition: Edition | None
) -> tuple[bool, bool]:
    """Whether a bezel or a desk has passed for a tower's empty columns, on its left and right.

    It has if the outermost tile proved to be none, or if the tower is too wide for its look: only
    classic ones are of the widest, and their lines show unless the tiles are few.
    """
    left, right = (not contents.occupied[:, end].any() for end in (0, -1))
    if tiling.size.columns >= WIDEST_TOWER and edition is not CLASSIC:
        unlined = tiling.lettered.sum() >= MANY and not has_lines(view.pixels, tiling)
        if edition or unlined:
            return left, right
    return bool(left and tiling.tiled[:, 0].any()), bool(right and tiling.tiled[:, -1].any())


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
