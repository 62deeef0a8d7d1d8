"""Guess what a chosen word would sweep up in a settled pose.

Every other tile is removed or not by chance, and the guess is log E[exp(sharpness * value swept)]
over the outcomes that give the pose's levels. That one number counts both what can be steered next
to the word and how hard that is to do.
"""

import math
from typing import Annotated

from spellhelper.solver.jit import helper, subroutine, trailing_zeros
from spellhelper.solver.planner.kernels.chosen import UNCHOSEN, ChosenWord, WordPose
from spellhelper.solver.planner.kernels.encoding import EncodedGame
from spellhelper.solver.planner.kernels.structs import Floats, Ints, Struct
from spellhelper.solver.planner.kernels.tilesets import (
    FULL_COLUMN,
    SIDE,
    TILES,
    TileSet,
    in_column,
    load,
    mix,
)

IMPOSSIBLE = -1e9
MEMO_SIZE = 1 << 13


class SweepAppraiser(Struct):
    """The weight of each tile's three fates, and the columns that were appraised with them."""

    sharpness: float
    if_swept: Annotated[Floats, TILES]
    if_kept: Annotated[Floats, TILES]
    if_removed: Annotated[Floats, TILES]
    sums: Annotated[Floats, SIDE + 2]
    """Room for `_sum_outcomes`."""
    memo_key: Annotated[Ints, MEMO_SIZE]
    memo_worth: Annotated[Floats, MEMO_SIZE]


@subroutine
def appraise(
    game: EncodedGame, appraiser: SweepAppraiser, word: ChosenWord, pose: WordPose, left: TileSet
) -> float:
    """The value that a settled pose promises to sweep up, less the trouble of reaching it."""
    for column in range(game.width + 2):
        pose.holds[column] = 0
    rows = 0
    for place in range(word.length):
        tile = word.tiles[place]
        if tile != UNCHOSEN:
            pose.holds[tile // SIDE + 1] |= 1 << pose.level[place]
            rows |= game.clears_row[tile] << pose.level[place]
    total = 0.0
    for column in range(game.width):
        here = pose.holds[column + 1]
        sides = here << 1 | here >> 1 | pose.holds[column] | pose.holds[column + 2]
        pose.sweeps[column] = (rows | sides * (word.length >= game.long_word)) & FULL_COLUMN
        pose.worth[column] = column_worth(appraiser, word, pose, column, in_column(left, column))
        total += pose.worth[column]
    return total


@helper
def column_worth(
    appraiser: SweepAppraiser, word: ChosenWord, pose: WordPose, column: int, stack: int
) -> float:
    """One column's part of the appraisal: `IMPOSSIBLE` if it has fallen past the pose."""
    own, holds = in_column(load(word.own), column), pose.holds[column + 1]
    state = ((stack << SIDE | own) << SIDE | holds) << SIDE | pose.sweeps[column]
    key = mix(mix(column, TILES), state)
    slot = key & MEMO_SIZE - 1
    if appraiser.memo_key[slot] != key:
        appraiser.memo_key[slot] = key
        appraiser.memo_worth[slot] = _sum_outcomes(
            appraiser, word, column, stack, holds, pose.sweeps[column]
        )
    return float(appraiser.memo_worth[slot])


@subroutine
def _sum_outcomes(
    appraiser: SweepAppraiser, word: ChosenWord, column: int, stack: int, holds: int, sweeps: int
) -> float:
    """Go up the column. `sums[n]` sums the outcomes in which n of the tiles so far stay."""
    own, sums = in_column(load(word.own), column), appraiser.sums
    fewest = most = 0
    sums[0] = 1.0
    while stack:
        bit = trailing_zeros(stack)
        stack &= stack - 1
        tile, stop = column * SIDE + bit, trailing_zeros(holds)
        if own >> bit & 1:
            if most != stop:
                return IMPOSSIBLE
            holds &= holds - 1
            sums[most + 1] = sums[most]
            fewest = most = most + 1
            continue
        rising, goes = 0.0, appraiser.if_removed[tile]
        for level in range(fewest, most + 1):
            stays = appraiser.if_swept[tile] if sweeps >> level & 1 else appraiser.if_kept[tile]
            sums[level], rising = (
                sums[level] * goes + rising,
                sums[level] * stays,
            )
        if most < stop:
            most += 1
            sums[most] = rising
    total = 0.0
    for level in range(fewest, most + 1):
        total += sums[level]
    return math.log(total) / appraiser.sharpness
