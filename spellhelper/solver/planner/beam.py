"""Beam search over moves: to play a game out, or to steer a target's tiles together and play it.

A position's level is the number of tiles cleared, over `stride`, so that positions compete with
others that have come as far. With a huge stride, the level is the number of moves.
"""

from typing import Annotated

import numpy as np

from spellhelper.solver.jit import kernel, popcount
from spellhelper.solver.planner.aims import Aim, Outlook, ending, fee, imbalance, prospects, reward
from spellhelper.solver.planner.game import MAX_WORD, Game, Trie
from spellhelper.solver.planner.moves import (
    NO_TILES,
    Grid,
    cell_at,
    copy_path,
    find_moves,
    score_of,
)
from spellhelper.solver.planner.shortlist import MAX_SLOTS, Shortlist, admit, empty_level
from spellhelper.solver.planner.structs import Bytes, Floats, Indices, Ints, Struct
from spellhelper.solver.planner.targets import (
    IMPOSSIBLE,
    Pose,
    Target,
    appraise,
    column_worth,
    copy_levels,
    lift,
    link,
    settle,
)
from spellhelper.solver.planner.tilesets import (
    PARTS,
    SIDE,
    TILES,
    TileSet,
    common,
    fingerprint,
    helper,
    in_column,
    load,
    size,
    store,
    union,
    without,
)

ROOT = 0
MAX_SEEN = 1 << 19
_RECENT = 1 << 11


class Beam(Struct):
    """The positions of one search, by slot. The caller puts the first in slot `ROOT`."""

    levels: int
    """The level after the last holds the finished lines."""
    stride: int
    spent: Annotated[Indices, TILES]
    """The words played before the root."""
    spent_count: int
    work: int

    left: Annotated[Ints, MAX_SLOTS, PARTS]
    gain: Annotated[Floats, MAX_SLOTS]
    parent: Annotated[Indices, MAX_SLOTS]
    word: Annotated[Indices, MAX_SLOTS]
    score: Annotated[Ints, MAX_SLOTS]
    length: Annotated[Bytes, MAX_SLOTS]
    """0 for a finished line that just stops at its parent."""
    path: Annotated[Bytes, MAX_SLOTS, MAX_WORD]

    seen_mask: int
    seen_key: Annotated[Ints, MAX_SEEN]
    seen_gain: Annotated[Floats, MAX_SEEN]
    """The most gain with which each position was admitted. A clash only forgets one."""
    recent_key: Annotated[Ints, _RECENT]
    recent_gain: Annotated[Floats, _RECENT]
    """The same for positions judged lately, since many words clear the same tiles."""


@kernel(allocates=False)
def run_beam(
    game: Game,
    trie: Trie,
    aim: Aim,
    outlook: Outlook,
    target: Target,
    poses: tuple[Pose, Pose],
    grid: Grid,
    beam: Beam,
    shortlist: Shortlist,
    halt: Bytes,
) -> None:
    """Search until the levels run out or another thread sets `halt[0]`."""
    _reset(beam, shortlist)
    link(target)
    for level in range(beam.levels):
        for slot in range(
            level * shortlist.width, level * shortlist.width + shortlist.count[level]
        ):
            left = load(beam.left[slot])
            key = fingerprint(left)
            if _was_reached_with(beam, key) > beam.gain[slot]:
                continue
            if not target.length:
                _stop_here(game, aim, beam, shortlist, slot)
            if halt[0]:
                return
            find_moves(game, trie, grid, left, load(target.own))
            beam.work += 200 + grid.path_count + grid.move_count * (8 if target.length else 3)
            if target.length:
                lift(target, poses[0])
                if not settle(target, poses[0], left):
                    continue
                appraise(game, target, poses[0], left)
                _play_target(game, trie, aim, outlook, target, grid, beam, shortlist, slot)
            _offer_moves(game, trie, aim, outlook, target, poses, grid, beam, shortlist, slot)


@helper
def _reset(beam: Beam, shortlist: Shortlist) -> None:
    for level in range(beam.levels + 1):
        empty_level(shortlist, level)
    shortlist.count[0] = 1
    shortlist.overflowed = False
    for index in range(beam.seen_mask + 1):
        beam.seen_key[index] = 0
    for index in range(_RECENT):
        beam.recent_key[index] = 0


@helper
def _was_reached_with(beam: Beam, key: int) -> float:
    index = key & beam.seen_mask
    return float(beam.seen_gain[index]) if beam.seen_key[index] == key else -np.inf


@helper
def _is_spent(beam: Beam, slot: int, word: int) -> bool:
    """Whether a word was played on the way to this slot."""
    while slot != ROOT:
        if beam.word[slot] == word:
            return True
        slot = beam.parent[slot]
    return any_equal(beam.spent, beam.spent_count, word)


@helper
def any_equal(values: Indices, count: int, value: int) -> bool:
    found = False
    for index in range(count):
        found |= values[index] == value
    return found


@helper
def _offer_moves(
    game: Game,
    trie: Trie,
    aim: Aim,
    outlook: Outlook,
    target: Target,
    poses: tuple[Pose, Pose],
    grid: Grid,
    beam: Beam,
    shortlist: Shortlist,
    slot: int,
) -> None:
    """Judge the position after each move, and admit those that beat their level's bar."""
    at_root, before = size(load(beam.left[ROOT])), load(beam.left[slot])
    next_level = slot // shortlist.width + 1
    for move in range(grid.move_count):
        left, word = load(grid.move_left[move]), np.int64(grid.move_word[move])
        removed = at_root - size(left)
        level = max(next_level, removed // beam.stride)
        if level >= beam.levels:
            continue
        gain = beam.gain[slot] - fee(aim, trie, word)
        if not aim.last_word_only:
            gain += reward(aim, trie, word, grid.move_length[move], grid.move_score[move])
        key = fingerprint(left)
        recent = key & _RECENT - 1
        if beam.recent_key[recent] == key and beam.recent_gain[recent] >= gain:
            continue
        if target.length:
            promise = _promise(game, outlook, target, poses, before, left, removed)
        else:
            promise = prospects(game, outlook, left)
        kept_gain = gain + outlook.carry * promise
        if (
            promise > IMPOSSIBLE
            and gain + promise > shortlist.bar[level]
            and kept_gain > _was_reached_with(beam, key)
        ):
            if _is_spent(beam, slot, word):
                continue
            child = admit(shortlist, level, gain + promise)
            _record(beam, child, slot, word, grid.move_length[move], grid.move_score[move], left)
            copy_path(grid, move, beam.path[child])
            beam.gain[child] = kept_gain
            beam.seen_key[key & beam.seen_mask] = key
            beam.seen_gain[key & beam.seen_mask] = kept_gain
        beam.recent_key[recent], beam.recent_gain[recent] = key, gain


@helper
def _record(
    beam: Beam, slot: int, parent: int, word: int, length: int, score: int, left: TileSet
) -> None:
    beam.parent[slot], beam.word[slot] = parent, word
    beam.length[slot], beam.score[slot] = length, score
    store(beam.left[slot], left)


@helper
def _stop_here(game: Game, aim: Aim, beam: Beam, shortlist: Shortlist, slot: int) -> None:
    worth = beam.gain[slot] + ending(game, aim, load(beam.left[slot]))
    if worth > shortlist.bar[beam.levels]:
        finish = admit(shortlist, beam.levels, worth)
        beam.parent[finish], beam.length[finish] = slot, 0


@kernel(allocates=False)
def _promise(
    game: Game,
    outlook: Outlook,
    target: Target,
    poses: tuple[Pose, Pose],
    before: TileSet,
    left: TileSet,
    removed: int,
) -> float:
    """What the target promises after a move. `poses[0]` is its pose before; the other is spare."""
    pose, worth = poses[0], 0.0
    for column in range(game.width):
        stack = in_column(left, column)
        if stack == in_column(before, column):
            worth += pose.worth[column]
        else:
            worth += column_worth(target, pose, column, stack)
    if worth < IMPOSSIBLE / 2:
        pose = poses[1]
        copy_levels(target, poses[0].level, pose.level)
        if not settle(target, pose, left):
            return IMPOSSIBLE
        worth = appraise(game, target, pose, left)
    worth -= target.urgency * removed * _still_to_remove(game, target, pose, left)
    spare = without(without(left, load(target.own)), load(game.blanks))
    lopsided = imbalance(size(spare), size(common(spare, load(game.vowels))))
    return target.per_value * worth - outlook.imbalance * lopsided


@helper
def _still_to_remove(game: Game, target: Target, pose: Pose, left: TileSet) -> int:
    """How far the target's top tile in each column has yet to fall."""
    count = 0
    for column in range(game.width):
        under = _up_to_top(in_column(load(target.own), column))
        count += popcount(in_column(left, column) & under)
        count -= popcount(_up_to_top(pose.holds[column + 1]))
    return count


@helper
def _up_to_top(bits: int) -> int:
    """Every bit of a column up to the highest that is set."""
    bits |= bits >> 1
    bits |= bits >> 2
    bits |= bits >> 4
    return bits | bits >> 8


@helper
def _play_target(
    game: Game,
    trie: Trie,
    aim: Aim,
    outlook: Outlook,
    target: Target,
    grid: Grid,
    beam: Beam,
    shortlist: Shortlist,
    slot: int,
) -> None:
    """If the target's tiles touch in the position just settled, finish a line by playing it."""
    cleared, stars = NO_TILES, 0
    for place in range(target.length):
        tile, level = target.tiles[place], target.now[place]
        cell = cell_at(tile // SIDE, level)
        if grid.tile[cell] != tile or (place and abs(level - target.now[place - 1]) > 1):
            return
        cleared = union(cleared, load(grid.takes[int(target.length >= game.long_word), cell]))
        stars += game.star[tile]
    score, left = (
        score_of(game, cleared, target.length, stars),
        without(load(beam.left[slot]), cleared),
    )
    worth = beam.gain[slot] - fee(aim, trie, target.word)
    worth += reward(aim, trie, target.word, target.length, score)
    if not aim.last_word_only:
        worth += prospects(game, outlook, left)
    if worth > shortlist.bar[beam.levels] and not _is_spent(beam, slot, target.word):
        finish = admit(shortlist, beam.levels, worth)
        _record(beam, finish, slot, target.word, target.length, score, left)
        for place in range(target.length):
            beam.path[finish, place] = target.tiles[place]
