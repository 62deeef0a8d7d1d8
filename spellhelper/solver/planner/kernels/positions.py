"""List every position that can be reached, and value each as if words could be played twice."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellhelper.solver.jit import entry_point, helper
from spellhelper.solver.planner.kernels.cells import CellGrid
from spellhelper.solver.planner.kernels.encoding import MAX_WORD, EncodedGame, EncodedTrie
from spellhelper.solver.planner.kernels.moves import find_moves
from spellhelper.solver.planner.kernels.structs import Bytes, Floats, Ints, signed
from spellhelper.solver.planner.kernels.tilesets import NO_TILES, fingerprint, load, store
from spellhelper.solver.planner.kernels.worth import Objective, ending, fee, reward

TOO_MANY = -1


class PositionGraph(NamedTuple):
    """Position n's moves run from `first[n]` to `first[n + 1]`, in the order they are found."""

    left: Ints
    first: Ints
    table: NDArray[np.int32]
    """A hash table of positions, which holds their numbers plus one."""
    child: NDArray[np.int32]
    word: NDArray[np.int32]
    length: Bytes
    score: Ints


class GraphValues(NamedTuple):
    """An objective's view of a graph."""

    stop: Floats
    """By position: the worth of stopping there."""
    bound: Floats
    """By position: the most that is to be had from there."""
    gain: Floats
    """By move: what it adds if play goes on."""
    last_gain: Floats
    """By move: what it adds if play stops after it."""


@entry_point
def list_positions(
    game: EncodedGame, trie: EncodedTrie, grid: CellGrid, graph: PositionGraph, halt: Bytes
) -> int:
    count, done = 1, 0
    while done < count:
        find_moves(game, trie, grid, load(graph.left[done]), NO_TILES, MAX_WORD)
        first = graph.first[done]
        if halt[0] or grid.truncated or first + grid.move_count > len(graph.child):
            return TOO_MANY
        for move in range(grid.move_count):
            entry = _find_entry(graph, grid.move_left[move])
            if not graph.table[entry]:
                if count == len(graph.left):
                    return TOO_MANY
                store(graph.left[count], load(grid.move_left[move]))
                count += 1
                graph.table[entry] = count
            graph.child[first + move] = graph.table[entry] - 1
            graph.word[first + move] = grid.move_word[move]
            graph.length[first + move] = grid.move_length[move]
            graph.score[first + move] = grid.move_score[move]
        done += 1
        graph.first[done] = first + grid.move_count
    return count


@helper
def _find_entry(graph: PositionGraph, position: Ints) -> int:
    """The entry of the hash table that holds a position, or else the free one where it belongs."""
    left, mask = load(position), len(graph.table) - 1
    entry = fingerprint(left) & mask
    while graph.table[entry] and load(graph.left[graph.table[entry] - 1]) != left:
        entry = (entry + 1) & mask
    return entry


@entry_point
def value_positions(
    game: EncodedGame,
    trie: EncodedTrie,
    objective: Objective,
    graph: PositionGraph,
    fewest_first: Ints,
    values: GraphValues,
) -> None:
    for position in fewest_first:
        best = values.stop[position] = ending(game, objective, load(graph.left[position]))
        for move in range(graph.first[position], graph.first[position + 1]):
            word, child = signed(graph.word[move]), graph.child[move]
            cost = fee(objective, trie, word)
            last_gain = (
                reward(objective, trie, word, signed(graph.length[move]), graph.score[move]) - cost
            )
            gain = -cost if objective.last_word_only else last_gain
            values.gain[move], values.last_gain[move] = gain, last_gain
            best = max(best, max(last_gain + values.stop[child], gain + values.bound[child]))
        values.bound[position] = best
