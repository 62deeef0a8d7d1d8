"""A long word with tiles chosen for it, and where they must come to rest in order to touch.

The tiles touch once their levels meet some difference constraints: letters in a row differ by at
most one, no tile rises, and the gap between two tiles of a column can shrink but not close.
`settle` finds the highest levels that do, which are those that need the fewest tiles removed.
"""

from itertools import groupby
from typing import Annotated

from spellhelper.solver.jit import entry_point, helper, subroutine, trailing_zeros
from spellhelper.solver.planner.kernels.encoding import MAX_WORD
from spellhelper.solver.planner.kernels.structs import Floats, Ints, Shorts, Struct, unsigned
from spellhelper.solver.planner.kernels.tilesets import (
    PARTS,
    SIDE,
    TILES,
    TileSet,
    level_of,
    members,
)

UNCHOSEN = -1


class ChosenWord(Struct):
    """The caller sets `length` and `tiles`. `link` and `settle` work out the rest."""

    length: int
    tiles: Annotated[Shorts, MAX_WORD]
    own: Annotated[Ints, PARTS]
    """The chosen tiles, as a set."""
    pair_count: int
    lower: Annotated[Ints, MAX_WORD]
    upper: Annotated[Ints, MAX_WORD]
    """Places in the word whose tiles are next to each other in one column's order."""
    place: Annotated[Shorts, TILES]
    now: Annotated[Ints, MAX_WORD]
    """By place: the tile's level in the position last settled."""


class WordPose(Struct):
    """Where a word's tiles are to come to rest."""

    level: Annotated[Ints, MAX_WORD]
    holds: Annotated[Ints, SIDE + 2]
    """By column, from 1: a bit for each level that holds one of its tiles."""
    sweeps: Annotated[Ints, SIDE]
    """By column: a bit for each level that the word would clear."""
    worth: Annotated[Floats, SIDE]
    """By column: its part of the appraisal."""


def in_the_way(word: ChosenWord, left: TileSet) -> list[int]:
    """The tiles in those gaps under a linked word's tiles that have yet to shrink."""
    pose = WordPose.new(level=SIDE - 1)
    if not _compiled_settle(word, pose, left):
        return []
    places = slice(word.length)
    drops = dict(zip(word.tiles[places].tolist(), (word.now - pose.level)[places], strict=True))
    blocking: list[int] = []
    for _, stack in groupby(members(left), lambda tile: tile // SIDE):
        gap, drop_below = [], 0
        for tile in stack:
            if tile not in drops:
                gap.append(tile)
                continue
            if drops[tile] > drop_below:
                blocking += gap
            gap, drop_below = [], drops[tile]
    return blocking


@subroutine
def link(word: ChosenWord) -> None:
    """Note which tiles are chosen, and which of them share a column."""
    for part in range(PARTS):
        word.own[part] = 0
    for place in range(word.length):
        tile = word.tiles[place]
        if tile != UNCHOSEN:
            word.own[tile >> 6] |= 1 << (tile & 63)
            word.place[tile] = place
    count, last = 0, TILES - 1
    for part in range(PARTS):
        bits = word.own[part]
        while bits:
            tile = part * 64 + trailing_zeros(bits)
            word.lower[count], word.upper[count] = word.place[last], word.place[tile]
            count += (tile // SIDE == last // SIDE) & (tile > last)
            bits &= bits - 1
            last = tile
    word.pair_count = count


@subroutine
def settle(word: ChosenWord, pose: WordPose, left: TileSet) -> bool:
    """Lower the pose until the word's tiles touch. False if they never can."""
    level, now = pose.level, word.now
    for place in range(word.length):
        tile = word.tiles[place]
        if tile != UNCHOSEN:
            now[place] = level_of(tile, left)
            level[place] = min(level[place], now[place])
    while True:
        reach = lowest = SIDE
        for place in range(word.length):
            reach = level[place] = min(level[place], reach + 1)
        for back in range(word.length):
            place = unsigned(word.length - 1 - back)
            reach = level[place] = min(level[place], reach + 1)
            lowest = min(lowest, reach)
        if lowest < 0:
            return False
        moved = False
        for pair in range(word.pair_count):
            lower, upper = unsigned(word.lower[pair]), unsigned(word.upper[pair])
            gap, most = level[upper] - level[lower], now[upper] - now[lower]
            level[lower] += min(gap - 1, 0)
            level[upper] -= max(gap - most, 0)
            moved |= (gap < 1) | (gap > most)
        if not moved:
            return True


_compiled_settle = entry_point(settle)


@helper
def copy_levels(word: ChosenWord, source: Ints, destination: Ints) -> None:
    for place in range(word.length):
        destination[place] = source[place]
