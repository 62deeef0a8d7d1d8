"""How near a position is to a chosen word, fast enough to ask after every move of a position.

An arrangement is a hash of the present levels of the word's tiles. Those levels alone decide how
many tiles are still in the way, so that is worked out once for each, and most moves end there.
"""

from typing import Annotated

from spellhelper.solver.jit import helper, trailing_zeros
from spellhelper.solver.planner.kernels.appraisal import (
    IMPOSSIBLE,
    SweepAppraiser,
    appraise,
    column_worth,
)
from spellhelper.solver.planner.kernels.chosen import (
    ChosenWord,
    WordPose,
    copy_levels,
    link,
    settle,
)
from spellhelper.solver.planner.kernels.encoding import EncodedGame
from spellhelper.solver.planner.kernels.structs import Ints, Shorts, Struct, signed
from spellhelper.solver.planner.kernels.tilesets import (
    PARTS,
    SIDE,
    TILES,
    TileSet,
    in_column,
    mix,
    without,
)

_SLACK = 2
"""A move that puts more than so many tiles in the way is not worth judging."""
_NEVER = 2 * TILES
_KNOWN_SIZE = 1 << 12


class WordProgress(Struct):
    """The caller sets `word`. The rest is about the position that `stand_at` was last given."""

    word: ChosenWord
    pose: WordPose
    arrangement: int
    short_by: int
    """How many tiles are in the way."""
    lowered: WordPose
    """Room for the pose after a move."""
    lifts: Annotated[Ints, TILES]
    """By tile: its part in the arrangement."""
    known_arrangement: Annotated[Ints, _KNOWN_SIZE]
    known_short_by: Annotated[Shorts, _KNOWN_SIZE]


@helper
def begin_word(progress: WordProgress) -> None:
    """Get ready for the tiles that are now in `progress.word`."""
    word = progress.word
    link(word)
    for column in range(SIDE):
        above = 0
        for tile in range((column + 1) * SIDE - 1, column * SIDE - 1, -1):
            progress.lifts[tile] = above
            above += mix(mix(tile, 1), TILES) * (word.own[tile >> 6] >> (tile & 63) & 1)
    for entry in range(_KNOWN_SIZE):
        progress.known_short_by[entry] = -1


@helper
def stand_at(
    game: EncodedGame, appraiser: SweepAppraiser, progress: WordProgress, left: TileSet
) -> bool:
    """Settle and appraise the position whose moves come next. False if the word is out of reach."""
    word, pose = progress.word, progress.pose
    for place in range(word.length):
        pose.level[place] = SIDE - 1
    if not settle(word, pose, left):
        return False
    appraise(game, appraiser, word, pose, left)
    progress.arrangement, progress.short_by = _lift_of(progress, left), _short_by(word, pose)
    return True


@helper
def progress_after(
    game: EncodedGame,
    appraiser: SweepAppraiser,
    progress: WordProgress,
    before: TileSet,
    left: TileSet,
) -> tuple[float, int, int]:
    """After a move: the appraisal or `IMPOSSIBLE`, the tiles in the way, and the arrangement."""
    word, pose, lowered = progress.word, progress.pose, progress.lowered
    arrangement = progress.arrangement - _lift_of(progress, without(before, left))
    entry, is_settled = arrangement & _KNOWN_SIZE - 1, False
    if progress.known_short_by[entry] < 0 or progress.known_arrangement[entry] != arrangement:
        copy_levels(word, pose.level, lowered.level)
        is_settled = settle(word, lowered, left)
        progress.known_arrangement[entry] = arrangement
        progress.known_short_by[entry] = _short_by(word, lowered) if is_settled else _NEVER
    short_by = signed(progress.known_short_by[entry])
    if short_by > progress.short_by + _SLACK:
        return IMPOSSIBLE, short_by, arrangement

    worth = 0.0
    for column in range(game.width):
        stack = in_column(left, column)
        if stack == in_column(before, column):
            worth += pose.worth[column]
        else:
            worth += column_worth(appraiser, word, pose, column, stack)
    if worth < IMPOSSIBLE / 2:
        if not is_settled:
            copy_levels(word, pose.level, lowered.level)
            settle(word, lowered, left)
        worth = appraise(game, appraiser, word, lowered, left)
    return worth, short_by, arrangement


@helper
def _lift_of(progress: WordProgress, tiles: TileSet) -> int:
    """What these tiles add to the arrangement, by holding chosen tiles up."""
    total = 0
    for part in range(PARTS):
        bits = tiles[part]
        while bits:
            total += progress.lifts[part * 64 + trailing_zeros(bits)]
            bits &= bits - 1
    return total


@helper
def _short_by(word: ChosenWord, pose: WordPose) -> int:
    """How far the top chosen tile of each column has yet to fall, in a pose just settled."""
    total = 0
    for place in range(word.length):
        total += word.now[place] - pose.level[place]
    for pair in range(word.pair_count):
        total -= word.now[word.lower[pair]] - pose.level[word.lower[pair]]
    return total
