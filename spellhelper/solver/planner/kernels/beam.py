"""The tree of a beam search over moves, which `playout` and `steering` both grow.

A position's level is the number of tiles cleared, over `stride`, so that positions compete with
others that have come as far. With a huge stride, the level is the number of moves.
"""

from typing import Annotated

import numpy as np

from spellhelper.solver.jit import helper
from spellhelper.solver.planner.kernels.cells import CellGrid
from spellhelper.solver.planner.kernels.encoding import MAX_WORD, EncodedMove, EncodedTrie, Line
from spellhelper.solver.planner.kernels.moves import copy_path
from spellhelper.solver.planner.kernels.shortlist import MAX_SLOTS, Shortlist, empty_level
from spellhelper.solver.planner.kernels.structs import Bytes, Floats, Indices, Ints, Struct, signed
from spellhelper.solver.planner.kernels.tilesets import PARTS, TILES, load, store
from spellhelper.solver.planner.kernels.worth import Objective, fee, reward

ROOT = 0
_RECENT = 1 << 11


class Beam(Struct):
    """The caller sets the fields down to `spent_count`, the shortlist's width and `left[ROOT]`."""

    levels: int
    """The level after the last holds the finished lines."""
    stride: int
    spent: Annotated[Indices, TILES]
    """The words played before the root."""
    spent_count: int

    shortlist: Shortlist
    grid: CellGrid
    """The position whose moves are being judged."""

    left: Annotated[Ints, MAX_SLOTS, PARTS]
    gain: Annotated[Floats, MAX_SLOTS]
    parent: Annotated[Indices, MAX_SLOTS]
    word: Annotated[Indices, MAX_SLOTS]
    score: Annotated[Ints, MAX_SLOTS]
    length: Annotated[Bytes, MAX_SLOTS]
    """0 for a finished line that just stops at its parent."""
    path: Annotated[Bytes, MAX_SLOTS, MAX_WORD]

    recent_key: Annotated[Ints, _RECENT]
    recent_gain: Annotated[Floats, _RECENT]
    """Positions judged lately, and with what gain, since many words clear the same tiles."""


def line_to(beam: Beam, slot: int) -> Line:
    """The moves from the root to a slot, for use from Python."""
    moves = []
    while slot != ROOT:
        if length := beam.length[slot]:
            path, left = tuple(beam.path[slot, :length].tolist()), tuple(beam.left[slot].tolist())
            moves.append(EncodedMove(int(beam.word[slot]), path, int(beam.score[slot]), left))
        slot = beam.parent[slot]
    return tuple(reversed(moves))


@helper
def reset(beam: Beam) -> None:
    """Leave only the root."""
    for level in range(beam.levels + 1):
        empty_level(beam.shortlist, level)
    beam.shortlist.count[0], beam.gain[ROOT] = 1, 0
    for entry in range(_RECENT):
        beam.recent_gain[entry] = -np.inf


@helper
def gain_after(objective: Objective, trie: EncodedTrie, beam: Beam, slot: int, move: int) -> float:
    """The worth of the line to a slot and then one of the grid's moves, if play goes on."""
    grid = beam.grid
    word, length = signed(grid.move_word[move]), signed(grid.move_length[move])
    gain = float(beam.gain[slot] - fee(objective, trie, word))
    if objective.last_word_only:
        return gain
    return gain + reward(objective, trie, word, length, grid.move_score[move])


@helper
def was_judged(beam: Beam, key: int, gain: float) -> bool:
    """Whether the position with this fingerprint was reached lately with as much gain."""
    recent = key & _RECENT - 1
    return bool(beam.recent_key[recent] == key and beam.recent_gain[recent] >= gain)


@helper
def note_judged(beam: Beam, key: int, gain: float) -> None:
    recent = key & _RECENT - 1
    beam.recent_key[recent], beam.recent_gain[recent] = key, gain


@helper
def is_spent(beam: Beam, slot: int, word: int) -> bool:
    """Whether a word was played on the way to this slot."""
    found = False
    while slot != ROOT:
        found |= beam.word[slot] == word
        slot = beam.parent[slot]
    for earlier in range(beam.spent_count):
        found |= beam.spent[earlier] == word
    return found


@helper
def record_move(beam: Beam, slot: int, parent: int, move: int, gain: float) -> None:
    """Put one of the grid's moves in a slot."""
    grid = beam.grid
    beam.parent[slot], beam.word[slot], beam.gain[slot] = parent, grid.move_word[move], gain
    beam.length[slot], beam.score[slot] = grid.move_length[move], grid.move_score[move]
    store(beam.left[slot], load(grid.move_left[move]))
    copy_path(grid, move, beam.path[slot])
