"""Exact play where few positions can be reached.

Every position is listed and valued as if words could be played twice. Those values are upper
bounds, which guide and cut short a search of the lines that repeat no word.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellhelper.solver.jit import kernel
from spellhelper.solver.planner.aims import Aim, ending, fee, reward
from spellhelper.solver.planner.game import Game, Line, Trie, position_after
from spellhelper.solver.planner.moves import NO_TILES, Grid, find_moves, step_of
from spellhelper.solver.planner.structs import Bytes, Floats, Ints
from spellhelper.solver.planner.tilesets import PARTS, fingerprint, helper, load, store

_MOVES_PER_POSITION = 24
_MAX_VISITS = 20_000
_TOO_MANY = -1
TOLERANCE = 1e-6


class Graph(NamedTuple):
    """Position n's moves run from `first[n]` to `first[n + 1]`, in the order they are found."""

    left: Ints
    first: Ints
    table: NDArray[np.int32]
    """A hash table of positions, which holds their numbers plus one."""
    child: NDArray[np.int32]
    word: NDArray[np.int32]
    length: Bytes
    score: Ints


class Values(NamedTuple):
    """An aim's view of a graph."""

    stop: Floats
    """By position: the worth of stopping there."""
    bound: Floats
    """By position: the most that is to be had from there."""
    gain: Floats
    """By move: what it adds if play goes on."""
    last_gain: Floats
    """By move: what it adds if play stops after it."""


def explore(
    game: Game, trie: Trie, grid: Grid, line: Line, limit: int, halt: Bytes
) -> tuple[Graph | None, int]:
    """Every position after a line (None if there are more than `limit`), and the work done."""
    moves = limit * _MOVES_PER_POSITION
    graph = Graph(
        np.empty((limit, PARTS), np.int64),
        np.zeros(limit + 1, np.int64),
        np.zeros(2 << limit.bit_length(), np.int32),
        np.empty(moves, np.int32),
        np.empty(moves, np.int32),
        np.empty(moves, np.uint8),
        np.empty(moves, np.int64),
    )
    graph.left[0] = position_after(game, line)
    count, work = _list_positions(game, trie, grid, graph, halt)
    return None if count == _TOO_MANY else graph._replace(left=graph.left[:count]), work


def solve(
    game: Game, trie: Trie, aim: Aim, grid: Grid, graph: Graph, line: Line, halt: Bytes
) -> tuple[Line, float, bool]:
    """The best way to go on from a line, what that adds, and whether the search was finished."""
    count, moves = len(graph.left), graph.first[len(graph.left)]
    values = Values(np.empty(count), np.empty(count), np.empty(moves), np.empty(moves))
    fewest_first = np.argsort(np.bitwise_count(graph.left.view(np.uint64)).sum(axis=1))
    _value_positions(game, trie, aim, graph, fewest_first, values)

    best_worth, best_route = float(values.stop[0]), tuple[int, ...]()
    reached: dict[tuple[int, frozenset[int]], float] = {}
    stack = [(float(values.bound[0]), 0.0, 0, best_route, frozenset(step.word for step in line))]
    while stack and len(reached) < _MAX_VISITS and not halt[0]:
        bound, gain, position, route, spent = stack.pop()
        if bound <= best_worth + TOLERANCE or reached.get((position, spent), -np.inf) >= gain:
            continue
        reached[position, spent] = gain
        onward = []
        for move in range(graph.first[position], graph.first[position + 1]):
            word, child = int(graph.word[move]), int(graph.child[move])
            if word in spent:
                continue
            if (worth := gain + values.last_gain[move] + values.stop[child]) > best_worth:
                best_worth, best_route = float(worth), (*route, move)
            later = gain + values.gain[move]
            onward.append(
                (later + values.bound[child], later, child, (*route, move), spent | {word})
            )
        stack += sorted(onward, key=lambda entry: entry[0])

    position = 0
    for move in best_route:
        find_moves(game, trie, grid, position_after(game, line), NO_TILES)
        line += (step_of(grid, move - int(graph.first[position])),)
        position = graph.child[move]
    return line, best_worth, not stack


@kernel(allocates=False)
def _list_positions(
    game: Game, trie: Trie, grid: Grid, graph: Graph, halt: Bytes
) -> tuple[int, int]:
    count, done, work = 1, 0, 0
    while done < count:
        find_moves(game, trie, grid, load(graph.left[done]), NO_TILES)
        work += 200 + grid.path_count + 3 * grid.move_count
        first = graph.first[done]
        if halt[0] or grid.truncated or first + grid.move_count > len(graph.child):
            return _TOO_MANY, work
        for move in range(grid.move_count):
            entry = _find_entry(graph, grid.move_left[move])
            if not graph.table[entry]:
                if count == len(graph.left):
                    return _TOO_MANY, work
                store(graph.left[count], load(grid.move_left[move]))
                count += 1
                graph.table[entry] = count
            graph.child[first + move] = graph.table[entry] - 1
            graph.word[first + move] = grid.move_word[move]
            graph.length[first + move] = grid.move_length[move]
            graph.score[first + move] = grid.move_score[move]
        done += 1
        graph.first[done] = first + grid.move_count
    return count, work


@helper
def _find_entry(graph: Graph, position: Ints) -> int:
    """The entry of the hash table that holds a position, or else the free one where it belongs."""
    left, mask = load(position), len(graph.table) - 1
    entry = fingerprint(left) & mask
    while graph.table[entry] and load(graph.left[graph.table[entry] - 1]) != left:
        entry = (entry + 1) & mask
    return entry


@kernel(allocates=False)
def _value_positions(
    game: Game, trie: Trie, aim: Aim, graph: Graph, fewest_first: Ints, values: Values
) -> None:
    for position in fewest_first:
        best = values.stop[position] = ending(game, aim, load(graph.left[position]))
        for move in range(graph.first[position], graph.first[position + 1]):
            word, child = np.int64(graph.word[move]), graph.child[move]
            cost = fee(aim, trie, word)
            last_gain = reward(aim, trie, word, graph.length[move], graph.score[move]) - cost
            gain = -cost if aim.last_word_only else last_gain
            values.gain[move], values.last_gain[move] = gain, last_gain
            best = max(best, max(last_gain + values.stop[child], gain + values.bound[child]))
        values.bound[position] = best
