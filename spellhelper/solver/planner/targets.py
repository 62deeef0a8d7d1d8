"""A target is a long word with tiles chosen for it, which other words must bring together.

Its tiles touch once their levels meet some difference constraints: letters in a row differ by at
most one, no tile rises, and the gap between two tiles of a column can shrink but not close.
`settle` finds the highest levels that do, which are those that need the fewest tiles removed.

`appraise` then asks what the word would sweep up there. It lets every other tile be removed or not
by chance, and takes log E[exp(sharpness * value swept)] over the outcomes that give those levels.
That one number counts both what can be steered next to the word and how hard that is to do.
"""

import math
from itertools import groupby
from typing import Annotated

from spellhelper.solver.jit import kernel, trailing_zeros
from spellhelper.solver.planner.game import MAX_WORD, Game
from spellhelper.solver.planner.structs import Floats, Ints, Shorts, Struct, unsigned
from spellhelper.solver.planner.tilesets import (
    FULL_COLUMN,
    PARTS,
    SIDE,
    TILES,
    TileSet,
    helper,
    in_column,
    level_of,
    load,
    members,
    mix,
)

UNCHOSEN = -1
IMPOSSIBLE = -1e9
MEMO_SIZE = 1 << 13
KNOWN_SIZE = 1 << 12


class Target(Struct):
    """The word, the odds by which it is appraised, and room to do so."""

    word: int
    length: int
    """0 if there is no target."""
    tiles: Annotated[Shorts, MAX_WORD]
    per_value: float
    """What each point of tile value that the word clears is worth."""
    head_start: int
    """How many tiles had been removed for it before the root."""

    sharpness: float
    if_swept: Annotated[Floats, TILES]
    if_kept: Annotated[Floats, TILES]
    if_removed: Annotated[Floats, TILES]

    own: Annotated[Ints, PARTS]
    """The chosen tiles. This and the pairs come from `link`."""
    pair_count: int
    lower: Annotated[Ints, MAX_WORD]
    upper: Annotated[Ints, MAX_WORD]
    """Places in the word whose tiles are next to each other in one column's order."""
    place: Annotated[Shorts, TILES]
    now: Annotated[Ints, MAX_WORD]
    """By place: the tile's level in the position last settled."""
    odds: Annotated[Floats, SIDE + 2]
    memo_key: Annotated[Ints, MEMO_SIZE]
    memo_worth: Annotated[Floats, MEMO_SIZE]
    """Columns appraised with the present odds."""

    lifts: Annotated[Ints, TILES]
    """By tile: its part in the arrangement. This and the rest belong to `steering`."""
    arrangement: int
    short_by: int
    known_arrangement: Annotated[Ints, KNOWN_SIZE]
    known_short_by: Annotated[Shorts, KNOWN_SIZE]


class Pose(Struct):
    """Where a target's tiles are to come to rest."""

    level: Annotated[Ints, MAX_WORD]
    holds: Annotated[Ints, SIDE + 2]
    """By column, from 1: a bit for each level that holds one of its tiles."""
    sweeps: Annotated[Ints, SIDE]
    """By column: a bit for each level that the word would clear."""
    worth: Annotated[Floats, SIDE]
    """By column: its part of the appraisal."""


def in_the_way(target: Target, left: TileSet) -> list[int]:
    """The tiles in those gaps under a linked target's tiles that have yet to shrink."""
    pose = Pose.new(level=SIDE - 1)
    if not settle(target, pose, left):
        return []
    word = slice(target.length)
    drops = dict(zip(target.tiles[word].tolist(), (target.now - pose.level)[word], strict=True))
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


@kernel(allocates=False)
def link(target: Target) -> None:
    """Note which tiles are chosen, and which of them share a column."""
    for part in range(PARTS):
        target.own[part] = 0
    for place in range(target.length):
        tile = target.tiles[place]
        if tile != UNCHOSEN:
            target.own[tile >> 6] |= 1 << (tile & 63)
            target.place[tile] = place
    count, last = 0, TILES - 1
    for part in range(PARTS):
        bits = target.own[part]
        while bits:
            tile = part * 64 + trailing_zeros(bits)
            target.lower[count], target.upper[count] = target.place[last], target.place[tile]
            count += (tile // SIDE == last // SIDE) & (tile > last)
            bits &= bits - 1
            last = tile
    target.pair_count = count


@kernel(allocates=False)
def settle(target: Target, pose: Pose, left: TileSet) -> bool:
    """Lower the pose until the word's tiles touch. False if they never can."""
    level, now = pose.level, target.now
    for place in range(target.length):
        tile = target.tiles[place]
        if tile != UNCHOSEN:
            now[place] = level_of(tile, left)
            level[place] = min(level[place], now[place])
    while True:
        reach = lowest = SIDE
        for place in range(target.length):
            reach = level[place] = min(level[place], reach + 1)
        for back in range(target.length):
            place = unsigned(target.length - 1 - back)
            reach = level[place] = min(level[place], reach + 1)
            lowest = min(lowest, reach)
        if lowest < 0:
            return False
        moved = False
        for pair in range(target.pair_count):
            lower, upper = unsigned(target.lower[pair]), unsigned(target.upper[pair])
            gap, most = level[upper] - level[lower], now[upper] - now[lower]
            level[lower] += min(gap - 1, 0)
            level[upper] -= max(gap - most, 0)
            moved |= (gap < 1) | (gap > most)
        if not moved:
            return True


@kernel(allocates=False)
def appraise(game: Game, target: Target, pose: Pose, left: TileSet) -> float:
    """The value that a settled pose promises to sweep up, less the trouble of reaching it."""
    for column in range(game.width + 2):
        pose.holds[column] = 0
    rows = 0
    for place in range(target.length):
        tile = target.tiles[place]
        if tile != UNCHOSEN:
            pose.holds[tile // SIDE + 1] |= 1 << pose.level[place]
            rows |= game.clears_row[tile] << pose.level[place]
    total = 0.0
    for column in range(game.width):
        here = pose.holds[column + 1]
        sides = here << 1 | here >> 1 | pose.holds[column] | pose.holds[column + 2]
        pose.sweeps[column] = (rows | sides * (target.length >= game.long_word)) & FULL_COLUMN
        pose.worth[column] = column_worth(target, pose, column, in_column(left, column))
        total += pose.worth[column]
    return total


@helper
def column_worth(target: Target, pose: Pose, column: int, stack: int) -> float:
    """One column's part of the appraisal: `IMPOSSIBLE` if it has fallen past the pose."""
    own, holds = in_column(load(target.own), column), pose.holds[column + 1]
    state = ((stack << SIDE | own) << SIDE | holds) << SIDE | pose.sweeps[column]
    key = mix(mix(column, TILES), state)
    slot = key & MEMO_SIZE - 1
    if target.memo_key[slot] != key:
        target.memo_key[slot] = key
        target.memo_worth[slot] = _sum_outcomes(target, column, stack, holds, pose.sweeps[column])
    return float(target.memo_worth[slot])


@kernel(allocates=False)
def _sum_outcomes(target: Target, column: int, stack: int, holds: int, sweeps: int) -> float:
    """Go up the column. `odds[n]` sums the outcomes in which n of the tiles so far stay."""
    own, odds = in_column(load(target.own), column), target.odds
    fewest = most = 0
    odds[0] = 1.0
    while stack:
        bit = trailing_zeros(stack)
        stack &= stack - 1
        tile, stop = column * SIDE + bit, trailing_zeros(holds)
        if own >> bit & 1:
            if most != stop:
                return IMPOSSIBLE
            holds &= holds - 1
            odds[most + 1] = odds[most]
            fewest = most = most + 1
            continue
        rising, goes = 0.0, target.if_removed[tile]
        for level in range(fewest, most + 1):
            stays = target.if_swept[tile] if sweeps >> level & 1 else target.if_kept[tile]
            odds[level], rising = (
                odds[level] * goes + rising,
                odds[level] * stays,
            )
        if most < stop:
            most += 1
            odds[most] = rising
    total = 0.0
    for level in range(fewest, most + 1):
        total += odds[level]
    return math.log(total) / target.sharpness


@helper
def copy_levels(target: Target, source: Ints, destination: Ints) -> None:
    for place in range(target.length):
        destination[place] = source[place]
