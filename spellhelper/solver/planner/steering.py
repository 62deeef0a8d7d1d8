"""Judge moves by what they do for a target, fast enough to judge every move of a position.

An arrangement is a hash of the present levels of the target's tiles. Those levels alone decide how
many tiles are still in the way, so that is worked out once for each, and most moves end there.
"""

from spellhelper.solver.jit import kernel, trailing_zeros
from spellhelper.solver.planner.game import Game
from spellhelper.solver.planner.targets import (
    IMPOSSIBLE,
    KNOWN_SIZE,
    Pose,
    Target,
    appraise,
    column_worth,
    copy_levels,
    link,
    settle,
)
from spellhelper.solver.planner.tilesets import (
    PARTS,
    SIDE,
    TILES,
    TileSet,
    helper,
    in_column,
    mix,
    without,
)

_URGENCY = 0.035
"""The charge, in tile value, for a tile still in the way, for each tile removed so far."""
_SLACK = 2
"""A move that puts more than so many tiles in the way is not worth judging."""
_NEVER = 2 * TILES


@kernel(allocates=False)
def begin_steering(target: Target) -> None:
    """Get ready for the tiles that are now in `target`."""
    link(target)
    for column in range(SIDE):
        above = 0
        for tile in range((column + 1) * SIDE - 1, column * SIDE - 1, -1):
            target.lifts[tile] = above
            above += mix(mix(tile, 1), TILES) * (target.own[tile >> 6] >> (tile & 63) & 1)
    for entry in range(KNOWN_SIZE):
        target.known_short_by[entry] = -1


@kernel(allocates=False)
def stand_at(game: Game, target: Target, pose: Pose, left: TileSet) -> bool:
    """Settle and appraise the position whose moves come next. False if the word is out of reach."""
    for place in range(target.length):
        pose.level[place] = SIDE - 1
    if not settle(target, pose, left):
        return False
    appraise(game, target, pose, left)
    target.arrangement, target.short_by = _lift_of(target, left), _short_by(target, pose)
    return True


@kernel(allocates=False)
def promise_after(
    game: Game,
    target: Target,
    poses: tuple[Pose, Pose],
    before: TileSet,
    left: TileSet,
    removed: int,
) -> tuple[float, int]:
    """What the target promises after a move, and its arrangement then.

    The first pose is the one that `stand_at` settled before the move. The other is spare.
    """
    pose, lowered = poses
    arrangement = target.arrangement - _lift_of(target, without(before, left))
    entry, is_settled = arrangement & KNOWN_SIZE - 1, False
    if target.known_short_by[entry] < 0 or target.known_arrangement[entry] != arrangement:
        copy_levels(target, pose.level, lowered.level)
        is_settled = settle(target, lowered, left)
        target.known_arrangement[entry] = arrangement
        target.known_short_by[entry] = _short_by(target, lowered) if is_settled else _NEVER
    short_by = target.known_short_by[entry]
    if short_by > target.short_by + _SLACK:
        return IMPOSSIBLE, arrangement

    worth = 0.0
    for column in range(game.width):
        stack = in_column(left, column)
        if stack == in_column(before, column):
            worth += pose.worth[column]
        else:
            worth += column_worth(target, pose, column, stack)
    if worth < IMPOSSIBLE / 2:
        if not is_settled:
            copy_levels(target, pose.level, lowered.level)
            settle(target, lowered, left)
        worth = appraise(game, target, lowered, left)
    worth -= _URGENCY * (target.head_start + removed) * short_by
    return target.per_value * worth, arrangement


@helper
def _lift_of(target: Target, tiles: TileSet) -> int:
    """What these tiles add to the arrangement, by holding chosen tiles up."""
    total = 0
    for part in range(PARTS):
        bits = tiles[part]
        while bits:
            total += target.lifts[part * 64 + trailing_zeros(bits)]
            bits &= bits - 1
    return total


@helper
def _short_by(target: Target, pose: Pose) -> int:
    """How far the top chosen tile of each column has yet to fall, in a pose just settled."""
    total = 0
    for place in range(target.length):
        total += target.now[place] - pose.level[place]
    for pair in range(target.pair_count):
        total -= target.now[target.lower[pair]] - pose.level[target.lower[pair]]
    return total
