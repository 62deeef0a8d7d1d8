"""Finds the sides on which a board goes on unseen, past the picture's edge or under a cover."""

from __future__ import annotations

from collections.abc import Collection

from spellhelper.editions import (
    CUBE,
    NARROWEST_TOWER,
    RISING_START_ROWS,
    TOWER_HEIGHTS,
    TOWER_SIZES,
    WIDEST_TOWER,
    Edition,
    Size,
)
from spellhelper.vision.check.contents import SUSPECT, UNREAD, unread_tiles
from spellhelper.vision.check.survey import Survey
from spellhelper.vision.check.witnesses import is_the_game
from spellhelper.vision.locate.mosaic import Side
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.odds import CERTAIN, LIKELY, PROBABLE
from spellhelper.vision.scene import Holds
from spellhelper.vision.straighten import View

_CROPPED = 0.15
"""The probability of a further tile that is enough where a picture ends above a tower."""
_LOPSIDED = 0.015
"""The same where it ends nearer to a tower on one side than opposite, by `_MARGIN` of a cell."""
_MARGIN = 0.15
_LETTER_END = 0.3
"""In cells, from a cell's middle."""


def open_sides(survey: Survey, tiling: Tiling, edition: Edition | None) -> set[Side]:
    """The sides past which there is more."""
    odds = {side: _odds_past(survey, tiling, side) for side in Side}
    found = set()
    for side in Side:
        in_picture = bool(survey.past(side)[1].any())
        suspect = odds[side] > SUSPECT and tiling.size.rows != tiling.size.columns
        broken = side in tiling.broken_sides and (suspect or not in_picture)
        unread = not tiling.tower and survey.past(side)[0][0, :, Holds.LETTER].mean() > LIKELY
        if broken or unread or odds[side] > _least_odds(survey, tiling, edition, side):
            found.add(side)
    short = [side for side in Side if _is_short(tiling, edition, side) and odds[side] > SUSPECT]
    if short and not found.intersection(short):
        found.add(max(short, key=odds.__getitem__))
    return found


def _odds_past(survey: Survey, tiling: Tiling, side: Side) -> float:
    """That a further tile lies past a side."""
    rows, columns = tiling.size
    longest = columns == WIDEST_TOWER if side.is_wall else rows == TOWER_HEIGHTS.get(columns)
    if longest and is_the_game(tiling):
        return 0
    odds, seen = survey.past(side)
    unread, lines = unread_tiles(odds), 1
    if tiling.is_played and side == Side.TOP:  # What shows is settled column by column.
        unread, lines = unread * ~seen, len(unread)
    elif tiling.is_played and side.is_wall:  # Empty columns may lie between.
        lines = max(1, NARROWEST_TOWER - columns)
    return float(unread[:lines].max())


def _least_odds(survey: Survey, tiling: Tiling, edition: Edition | None, side: Side) -> float:
    """How likely a further tile must be. Other games' pages vary more than drawn scenes can."""
    in_picture = survey.past(side)[1].any()
    if not is_the_game(tiling):
        if survey.photographed:  # A page's frame, edge or shadow looks like a cover.
            return 1 if in_picture and max(tiling.size) > CUBE.columns else CERTAIN
        return PROBABLE if tiling.size.rows == tiling.size.columns else UNREAD
    if tiling.is_full and tiling.size in _sizes(edition):
        return LIKELY
    if in_picture or side == Side.BOTTOM:  # Players often crop a tower at its floor.
        return UNREAD
    if survey.room(side) + _MARGIN < survey.room(side.opposite):
        return _LOPSIDED
    return PROBABLE if side.is_wall else _CROPPED  # Phones draw a tower from edge to edge.


def _is_short(tiling: Tiling, edition: Edition | None, side: Side) -> bool:
    """Whether a level board has no size of its kind, for want of lines towards a side."""
    started = is_the_game(tiling) and tiling.size.rows == RISING_START_ROWS
    if not is_the_game(tiling) and max(tiling.size) > CUBE.columns:
        return False
    whole = started or tiling.size in (*_sizes(edition), CUBE)
    return not whole and full_length(tiling, edition, side) is not None


def _sizes(edition: Edition | None) -> Collection[Size]:
    return edition.towers if edition else TOWER_SIZES


def full_length(tiling: Tiling, edition: Edition | None, side: Side) -> int | None:
    """How many rows, or columns for a wall, a board must have in all, if that is known."""
    size, along = tiling.size, side.is_wall
    if not is_the_game(tiling) and size[along] < size[not along] <= CUBE.columns:
        return size[not along]
    if not tiling.tower or not tiling.is_full:
        return None
    alike = (one for one in _sizes(edition) if one[not along] == size[not along])
    return min((one[along] for one in alike if one[along] > size[along]), default=None)


def hidden_lines(view: View, tiling: Tiling, side: Side, lengths: dict[Side, int | None]) -> int:
    """How many rows or columns a cover hides past a side: none if the picture ends there."""
    seen = tiling.size[side.is_wall]
    lines = (lengths[side] or seen + 1) - seen
    if side.opposite in lengths:  # How they are shared out is not known.
        lines = max(1, (lines + (side.outward > 0)) // 2)
    places = tiling.cells.grid.grown(lines).centres().reshape(tiling.size.rows + 2 * lines, -1, 2)
    inner, outer = side.turned_down(places)[-2:, lines:-lines]
    return lines if view.shows(outer + _LETTER_END * (outer - inner)).all() else 0
