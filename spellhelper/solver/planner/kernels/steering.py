"""Bring a chosen word's tiles together with a beam search over short words, and play it."""

import numpy as np

from spellhelper.solver.jit import entry_point, helper
from spellhelper.solver.planner.kernels.appraisal import IMPOSSIBLE, SweepAppraiser
from spellhelper.solver.planner.kernels.beam import (
    ROOT,
    Beam,
    gain_after,
    is_spent,
    note_judged,
    record_move,
    reset,
    was_judged,
)
from spellhelper.solver.planner.kernels.encoding import EncodedGame, EncodedTrie
from spellhelper.solver.planner.kernels.moves import NO_MOVE, find_moves, play_tiles
from spellhelper.solver.planner.kernels.progress import (
    WordProgress,
    begin_word,
    progress_after,
    stand_at,
)
from spellhelper.solver.planner.kernels.shortlist import REFUSED, admit
from spellhelper.solver.planner.kernels.structs import Bytes, Struct, signed
from spellhelper.solver.planner.kernels.tilesets import TILES, fingerprint, load, size, store, weigh
from spellhelper.solver.planner.kernels.worth import Heuristic, Objective, fee, prospects, reward

_URGENCY = 0.035
"""The charge, in tile value, for a tile still in the way, for each tile removed so far."""
_STEPS_PER_MOVE = 2


class Steering(Struct):
    """The caller sets the fields down to `patience`, and `progress.word`."""

    node: int
    """The word, in the trie."""
    per_value: float
    """What each point of tile value that the word clears is worth."""
    head_start: int
    """How many tiles had been removed for it before the root."""
    most_letters: int
    """For the words that prepare it."""
    patience: int
    """The search gives up after so many levels that bring nothing."""

    progress: WordProgress
    appraiser: SweepAppraiser
    closest: int
    """The first slot to come nearest to the word, with `short_by` tiles in the way."""
    short_by: int
    best_finish: float
    last_gain_level: int


@entry_point
def steer(
    game: EncodedGame,
    trie: EncodedTrie,
    objective: Objective,
    heuristic: Heuristic,
    steering: Steering,
    beam: Beam,
    halt: Bytes,
) -> None:
    """Search until the levels or the patience run out, or another thread sets `halt[0]`."""
    progress, grid = steering.progress, beam.grid
    reset(beam)
    begin_word(progress)
    steering.closest, steering.short_by = ROOT, TILES
    steering.best_finish, steering.last_gain_level = -np.inf, 0
    for level in range(beam.levels):
        if level > steering.last_gain_level + steering.patience:
            return
        first = level * beam.shortlist.width
        for slot in range(first, first + beam.shortlist.count[level]):
            left = load(beam.left[slot])
            if not stand_at(game, steering.appraiser, progress, left):
                continue
            if halt[0]:
                return
            find_moves(game, trie, grid, left, load(progress.word.own), steering.most_letters)
            grid.work += _STEPS_PER_MOVE * grid.move_count
            if progress.short_by < steering.short_by:
                steering.closest, steering.short_by = slot, progress.short_by
                steering.last_gain_level = level
            _play_word(game, trie, objective, heuristic, steering, beam, slot)
            _offer_moves(game, trie, objective, heuristic, steering, beam, slot)


@helper
def _offer_moves(
    game: EncodedGame,
    trie: EncodedTrie,
    objective: Objective,
    heuristic: Heuristic,
    steering: Steering,
    beam: Beam,
    slot: int,
) -> None:
    """Judge each move by what it does for the word. A level keeps one of each arrangement."""
    grid, shortlist, before = beam.grid, beam.shortlist, load(beam.left[slot])
    at_root, next_level = size(load(beam.left[ROOT])), slot // shortlist.width + 1
    for move in range(grid.move_count):
        left = load(grid.move_left[move])
        removed = at_root - size(left)
        level = max(next_level, removed // beam.stride)
        key, gain = fingerprint(left), gain_after(objective, trie, beam, slot, move)
        if was_judged(beam, key, gain) or level >= beam.levels:
            continue
        swept, short_by, arrangement = progress_after(
            game, steering.appraiser, steering.progress, before, left
        )
        if swept > IMPOSSIBLE:
            swept -= _URGENCY * (steering.head_start + removed) * short_by
            rank = gain + (steering.per_value * swept + weigh(heuristic.tile_sums, left))
            if rank > shortlist.bar[level]:
                if is_spent(beam, slot, signed(grid.move_word[move])):
                    continue
                child = admit(shortlist, level, rank, arrangement)
                if child != REFUSED:
                    record_move(beam, child, slot, move, gain)
        note_judged(beam, key, gain)


@helper
def _play_word(
    game: EncodedGame,
    trie: EncodedTrie,
    objective: Objective,
    heuristic: Heuristic,
    steering: Steering,
    beam: Beam,
    slot: int,
) -> None:
    """If the word's tiles touch in the position laid out, finish a line by playing it."""
    word, shortlist = steering.progress.word, beam.shortlist
    score, left = play_tiles(game, beam.grid, load(beam.left[slot]), word.tiles[: word.length])
    if score == NO_MOVE or is_spent(beam, slot, steering.node):
        return
    worth = beam.gain[slot] - fee(objective, trie, steering.node)
    worth += reward(objective, trie, steering.node, word.length, score)
    worth += 0.0 if objective.last_word_only else prospects(game, heuristic, left)
    if worth > steering.best_finish:
        steering.best_finish, steering.last_gain_level = worth, slot // shortlist.width
    if worth > shortlist.bar[beam.levels]:
        finish = admit(shortlist, beam.levels, worth, fingerprint(left))
        if finish != REFUSED:
            beam.parent[finish], beam.word[finish] = slot, steering.node
            beam.length[finish], beam.score[finish] = word.length, score
            store(beam.left[finish], left)
            for place in range(word.length):
                beam.path[finish, place] = word.tiles[place]
