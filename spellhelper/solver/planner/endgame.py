"""Exact play where few positions can be reached.

Every position is listed and valued as if words could be played twice. Those values are upper
bounds, which guide and cut short a search of the lines that repeat no word.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellhelper.solver.jit import kernel
from spellhelper.solver.planner.aims import TOLERANCE, Aim, ending, fee, reward, without_risk
from spellhelper.solver.planner.cells import Grid
from spellhelper.solver.planner.game import (
    IS_RISKY,
    MASK,
    MAX_WORD,
    Game,
    Line,
    Trie,
    position_after,
)
from spellhelper.solver.planner.moves import find_moves, step_of
from spellhelper.solver.planner.structs import Bytes, Floats, Ints, signed
from spellhelper.solver.planner.tilesets import (
    NO_TILES,
    PARTS,
    TileSet,
    count_of,
    fingerprint,
    helper,
    load,
    store,
)
from spellhelper.solver.planner.worker import Worker

_MOVES_PER_POSITION = 24
_MAX_BRANCHES = 100_000
_STEPS_PER_BRANCH = 50
_TOO_MANY = -1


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


class _Branch(NamedTuple):
    bound: float
    gain: float
    position: int
    route: tuple[int, ...]
    spent: frozenset[int]


class Solution(NamedTuple):
    line: Line
    is_best: bool
    """Whether no line is worth more to the aim."""
    bound: float
    """No line is worth more than this, even with risky words at their full worth."""


def solve(aim: Aim, room: int, worker: Worker) -> Solution | None:
    """The best line from the start, or None if more than `room` positions can be reached."""
    game, trie, moves = worker.game, worker.trie, room * _MOVES_PER_POSITION
    graph = Graph(
        left=np.empty((room, PARTS), np.int64),
        first=np.zeros(room + 1, np.int64),
        table=np.zeros(2 << room.bit_length(), np.int32),
        child=np.empty(moves, np.int32),
        word=np.empty(moves, np.int32),
        length=np.empty(moves, np.uint8),
        score=np.empty(moves, np.int64),
    )
    graph.left[0] = game.start
    count = _list_positions(game, trie, worker.grid, graph, worker.halt)
    if count == _TOO_MANY:
        return None
    graph = graph._replace(left=graph.left[:count], word=graph.word[: graph.first[count]])
    route, bound, is_best = _best_route(aim, graph, worker)
    if (trie[graph.word, MASK] & IS_RISKY).any():
        _, bound, _ = _best_route(without_risk(aim), graph, worker)

    line: Line = ()
    position = 0
    for move in route:
        find_moves(game, trie, worker.grid, position_after(game, line), NO_TILES, MAX_WORD)
        line += (step_of(worker.grid, move - int(graph.first[position])),)
        position = graph.child[move]
    return Solution(line, is_best, bound)


def might_clear(left: TileSet, moves: int, worker: Worker) -> bool:
    """False only if it is certain that no line of so many moves empties the board."""
    if not count_of(left) or not moves:
        return not count_of(left)
    grid = worker.grid
    find_moves(worker.game, worker.trie, grid, left, NO_TILES, MAX_WORD)
    after = grid.move_left[: grid.move_count]
    if grid.truncated or worker.halt[0] or not after.any(axis=1).all():
        return True
    return moves > 1 and any(
        might_clear(tuple(position), moves - 1, worker)
        for position in np.unique(after, axis=0).tolist()
    )


def _best_route(aim: Aim, graph: Graph, worker: Worker) -> tuple[tuple[int, ...], float, bool]:
    """The best moves that repeat no word, a bound on their worth, and whether they reach it."""
    count, moves = len(graph.left), len(graph.word)
    values = Values(np.empty(count), np.empty(count), np.empty(moves), np.empty(moves))
    fewest_first = np.argsort(np.bitwise_count(graph.left.view(np.uint64)).sum(axis=1))
    _value_positions(worker.game, worker.trie, aim, graph, fewest_first, values)

    best_worth, best_route = float(values.stop[0]), tuple[int, ...]()
    reached: dict[tuple[int, frozenset[int]], float] = {}
    stack = [_Branch(float(values.bound[0]), 0.0, 0, (), frozenset())]
    looked_at = 0
    while stack and looked_at < _MAX_BRANCHES and not worker.halt[0]:
        bound, gain, position, route, spent = stack.pop()
        if bound <= best_worth + TOLERANCE or reached.get((position, spent), -np.inf) >= gain:
            continue
        reached[position, spent] = gain
        onward = []
        for move in range(graph.first[position], graph.first[position + 1]):
            looked_at += 1
            word, child = int(graph.word[move]), int(graph.child[move])
            if word in spent:
                continue
            if (worth := gain + values.last_gain[move] + values.stop[child]) > best_worth:
                best_worth, best_route = float(worth), (*route, move)
            later = gain + values.gain[move]
            hope = later + values.bound[child]
            onward.append(_Branch(hope, later, child, (*route, move), spent | {word}))
        stack += sorted(onward, key=lambda branch: branch.bound)
    worker.grid.work += _STEPS_PER_BRANCH * looked_at
    return best_route, float(values.bound[0]) if stack else best_worth, not stack


@kernel(allocates=False)
def _list_positions(game: Game, trie: Trie, grid: Grid, graph: Graph, halt: Bytes) -> int:
    count, done = 1, 0
    spared, most_letters = NO_TILES, signed(MAX_WORD)
    while done < count:
        find_moves(game, trie, grid, load(graph.left[done]), spared, most_letters)
        first = graph.first[done]
        if halt[0] or grid.truncated or first + grid.move_count > len(graph.child):
            return _TOO_MANY
        for move in range(grid.move_count):
            entry = _find_entry(graph, grid.move_left[move])
            if not graph.table[entry]:
                if count == len(graph.left):
                    return _TOO_MANY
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
            word, child = signed(graph.word[move]), graph.child[move]
            cost = fee(aim, trie, word)
            last_gain = (
                reward(aim, trie, word, signed(graph.length[move]), graph.score[move]) - cost
            )
            gain = -cost if aim.last_word_only else last_gain
            values.gain[move], values.last_gain[move] = gain, last_gain
            best = max(best, max(last_gain + values.stop[child], gain + values.bound[child]))
        values.bound[position] = best
