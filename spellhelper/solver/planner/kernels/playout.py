"""Play a game out with a beam search, guided by a heuristic."""

from spellhelper.solver.jit import entry_point, helper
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
from spellhelper.solver.planner.kernels.encoding import MAX_WORD, EncodedGame, EncodedTrie
from spellhelper.solver.planner.kernels.moves import find_moves
from spellhelper.solver.planner.kernels.shortlist import REFUSED, admit
from spellhelper.solver.planner.kernels.structs import Bytes, signed
from spellhelper.solver.planner.kernels.tilesets import NO_TILES, fingerprint, load, size
from spellhelper.solver.planner.kernels.worth import Heuristic, Objective, ending, prospects


@entry_point
def play_out(
    game: EncodedGame,
    trie: EncodedTrie,
    objective: Objective,
    heuristic: Heuristic,
    beam: Beam,
    halt: Bytes,
) -> None:
    """Search until the levels run out or another thread sets `halt[0]`."""
    reset(beam)
    for level in range(beam.levels):
        first = level * beam.shortlist.width
        for slot in range(first, first + beam.shortlist.count[level]):
            _stop_here(game, objective, beam, slot)
            if level + 1 == beam.levels:
                continue
            if halt[0]:
                return
            find_moves(game, trie, beam.grid, load(beam.left[slot]), NO_TILES, MAX_WORD)
            _offer_moves(game, trie, objective, heuristic, beam, slot)


@helper
def _offer_moves(
    game: EncodedGame,
    trie: EncodedTrie,
    objective: Objective,
    heuristic: Heuristic,
    beam: Beam,
    slot: int,
) -> None:
    """Judge the position after each move, and admit those that beat their level's bar."""
    grid, shortlist = beam.grid, beam.shortlist
    at_root, next_level = size(load(beam.left[ROOT])), slot // shortlist.width + 1
    for move in range(grid.move_count):
        left = load(grid.move_left[move])
        level = max(next_level, (at_root - size(left)) // beam.stride)
        key, gain = fingerprint(left), gain_after(objective, trie, beam, slot, move)
        if was_judged(beam, key, gain) or level >= beam.levels:
            continue
        promise = prospects(game, heuristic, left)
        if gain + promise > shortlist.bar[level]:
            if is_spent(beam, slot, signed(grid.move_word[move])):
                continue
            child = admit(shortlist, level, gain + promise, key)
            if child != REFUSED:
                record_move(beam, child, slot, move, gain)
        note_judged(beam, key, gain)


@helper
def _stop_here(game: EncodedGame, objective: Objective, beam: Beam, slot: int) -> None:
    """Finish a line at this slot."""
    worth = beam.gain[slot] + ending(game, objective, load(beam.left[slot]))
    if worth > beam.shortlist.bar[beam.levels]:
        finish = admit(beam.shortlist, beam.levels, worth, slot)
        beam.parent[finish], beam.length[finish] = slot, 0
