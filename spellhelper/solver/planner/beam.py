"""Beam search over moves: to play a game out, or to steer a target's tiles together and play it.

A position's level is the number of tiles cleared, over `stride`, so that positions compete with
others that have come as far. With a huge stride, the level is the number of moves.
"""

from typing import Annotated

import numpy as np

from spellhelper.solver.jit import kernel
from spellhelper.solver.planner.aims import Aim, Outlook, ending, fee, prospects, reward
from spellhelper.solver.planner.cells import Grid
from spellhelper.solver.planner.game import MAX_WORD, Game, Trie
from spellhelper.solver.planner.moves import NO_MOVE, copy_path, find_moves, play_tiles
from spellhelper.solver.planner.shortlist import MAX_SLOTS, REFUSED, Shortlist, admit, empty_level
from spellhelper.solver.planner.steering import begin_steering, promise_after, stand_at
from spellhelper.solver.planner.structs import (
    Bytes,
    Floats,
    Indices,
    Ints,
    Struct,
    signed,
)
from spellhelper.solver.planner.targets import IMPOSSIBLE, Pose, Target
from spellhelper.solver.planner.tilesets import (
    PARTS,
    TILES,
    TileSet,
    fingerprint,
    helper,
    load,
    size,
    store,
    weigh,
)

ROOT = 0
_RECENT = 1 << 11
_STEPS_PER_STEERING_MOVE = 2


class Beam(Struct):
    """One search. The caller sets the fields down to `spent_count`, and `left[ROOT]`."""

    levels: int
    """The level after the last holds the finished lines."""
    stride: int
    most_letters: int
    patience: int
    """Steering gives up after so many levels without progress."""
    spent: Annotated[Indices, TILES]
    """The words played before the root."""
    spent_count: int

    left: Annotated[Ints, MAX_SLOTS, PARTS]
    gain: Annotated[Floats, MAX_SLOTS]
    parent: Annotated[Indices, MAX_SLOTS]
    word: Annotated[Indices, MAX_SLOTS]
    score: Annotated[Ints, MAX_SLOTS]
    length: Annotated[Bytes, MAX_SLOTS]
    """0 for a finished line that just stops at its parent."""
    path: Annotated[Bytes, MAX_SLOTS, MAX_WORD]

    closest: int
    """The first slot to come nearest to the target, with `short_by` tiles in the way."""
    short_by: int
    best_finish: float
    last_progress: int
    recent_key: Annotated[Ints, _RECENT]
    recent_gain: Annotated[Floats, _RECENT]
    """Positions judged lately, and with what gain, since many words clear the same tiles."""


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
    begin_steering(target)
    for level in range(beam.levels):
        if target.length and level > beam.last_progress + beam.patience:
            return
        first = level * shortlist.width
        for slot in range(first, first + shortlist.count[level]):
            left = load(beam.left[slot])
            if not target.length:
                _stop_here(game, aim, outlook, beam, shortlist, slot)
                if level + 1 == beam.levels:
                    continue
            elif not stand_at(game, target, poses[0], left):
                continue
            if halt[0]:
                return
            find_moves(game, trie, grid, left, load(target.own), beam.most_letters)
            if target.length:
                grid.work += _STEPS_PER_STEERING_MOVE * grid.move_count
                if target.short_by < beam.short_by:
                    beam.closest, beam.short_by, beam.last_progress = slot, target.short_by, level
                _play_target(game, trie, aim, outlook, target, grid, beam, shortlist, slot)
            _offer_moves(game, trie, aim, outlook, target, poses, grid, beam, shortlist, slot)


@helper
def _reset(beam: Beam, shortlist: Shortlist) -> None:
    for level in range(beam.levels + 1):
        empty_level(shortlist, level)
    shortlist.count[0], beam.gain[ROOT] = 1, 0
    beam.closest, beam.short_by, beam.best_finish, beam.last_progress = ROOT, TILES, -np.inf, 0
    for entry in range(_RECENT):
        beam.recent_gain[entry] = -np.inf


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
        left, word = load(grid.move_left[move]), signed(grid.move_word[move])
        length, score = signed(grid.move_length[move]), grid.move_score[move]
        removed = at_root - size(left)
        level = max(next_level, removed // beam.stride)
        gain = beam.gain[slot] - fee(aim, trie, word)
        gain += 0.0 if aim.last_word_only else reward(aim, trie, word, length, score)
        key = fingerprint(left)
        recent = key & _RECENT - 1
        is_stale = beam.recent_key[recent] == key and beam.recent_gain[recent] >= gain
        if is_stale or level >= beam.levels:
            continue
        if target.length:
            promise, kind = promise_after(game, target, poses, before, left, removed)
            promise += weigh(outlook.tile_sums, left) if promise > IMPOSSIBLE else 0.0
        else:
            promise, kind = prospects(game, outlook, left), key
        if promise > IMPOSSIBLE and gain + promise > shortlist.bar[level]:
            if _is_spent(beam, slot, word):
                continue
            child = admit(shortlist, level, gain + promise, kind)
            if child != REFUSED:
                _record(beam, child, slot, word, length, score, left)
                copy_path(grid, move, beam.path[child])
                beam.gain[child] = gain + outlook.carry * promise
        beam.recent_key[recent], beam.recent_gain[recent] = key, gain


@helper
def _is_spent(beam: Beam, slot: int, word: int) -> bool:
    """Whether a word was played on the way to this slot."""
    is_spent = False
    while slot != ROOT:
        is_spent |= beam.word[slot] == word
        slot = beam.parent[slot]
    for earlier in range(beam.spent_count):
        is_spent |= beam.spent[earlier] == word
    return is_spent


@helper
def _record(
    beam: Beam, slot: int, parent: int, word: int, length: int, score: int, left: TileSet
) -> None:
    beam.parent[slot], beam.word[slot] = parent, word
    beam.length[slot], beam.score[slot] = length, score
    store(beam.left[slot], left)


@helper
def _stop_here(
    game: Game, aim: Aim, outlook: Outlook, beam: Beam, shortlist: Shortlist, slot: int
) -> None:
    """Finish a line at this slot.

    If positions are lived through, stopping is no way out: this one counts for the levels that
    remain, and the root for less than any move.
    """
    left, idle = load(beam.left[slot]), beam.levels - 1 - slot // shortlist.width
    worth = beam.gain[slot] + ending(game, aim, left)
    if outlook.carry:
        worth += outlook.carry * idle * prospects(game, outlook, left)
        worth = IMPOSSIBLE if slot == ROOT else worth
    if worth > shortlist.bar[beam.levels]:
        finish = admit(shortlist, beam.levels, worth, slot)
        beam.parent[finish], beam.length[finish] = slot, 0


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
    """If the target's tiles touch in the position laid out, finish a line by playing it."""
    score, left = play_tiles(game, grid, load(beam.left[slot]), target.tiles[: target.length])
    if score == NO_MOVE or _is_spent(beam, slot, target.word):
        return
    worth = beam.gain[slot] - fee(aim, trie, target.word)
    worth += reward(aim, trie, target.word, target.length, score)
    worth += 0.0 if aim.last_word_only else prospects(game, outlook, left)
    if worth > beam.best_finish:
        beam.best_finish, beam.last_progress = worth, slot // shortlist.width
    if worth > shortlist.bar[beam.levels]:
        finish = admit(shortlist, beam.levels, worth, fingerprint(left))
        if finish != REFUSED:
            _record(beam, finish, slot, target.word, target.length, score, left)
            for place in range(target.length):
                beam.path[finish, place] = target.tiles[place]
