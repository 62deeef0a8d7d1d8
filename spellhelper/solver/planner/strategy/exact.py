"""Exact play where few positions can be reached.

Every position is listed and valued as if words could be played twice. Those values are upper
bounds, which guide and cut short a search of the lines that repeat no word.
"""

from typing import NamedTuple

import numpy as np

from spellhelper.solver.planner.kernels.encoding import MAX_WORD, Line, position_after, risk_grade
from spellhelper.solver.planner.kernels.moves import compiled_find_moves, found_move
from spellhelper.solver.planner.kernels.positions import (
    TOO_MANY,
    GraphValues,
    PositionGraph,
    list_positions,
    value_positions,
)
from spellhelper.solver.planner.kernels.tilesets import NO_TILES, PARTS, TileSet, count_of
from spellhelper.solver.planner.kernels.worth import TOLERANCE, Objective, without_risk
from spellhelper.solver.planner.strategy.worker import SearchWorker

_MOVES_PER_POSITION = 24
_MAX_BRANCHES = 100_000
_STEPS_PER_BRANCH = 50


class _PartialRoute(NamedTuple):
    bound: float
    gain: float
    position: int
    route: tuple[int, ...]
    spent: frozenset[int]


class ExactLine(NamedTuple):
    line: Line
    is_best: bool
    """Whether no line is worth more to the objective."""
    bound: float
    """No line is worth more than this, even with risky words at their full worth."""


def solve(objective: Objective, room: int, worker: SearchWorker) -> ExactLine | None:
    """The best line from the start, or None if more than `room` positions can be reached."""
    game, trie, moves = worker.game, worker.trie, room * _MOVES_PER_POSITION
    graph = PositionGraph(
        left=np.empty((room, PARTS), np.int64),
        first=np.zeros(room + 1, np.int64),
        table=np.zeros(2 << room.bit_length(), np.int32),
        child=np.empty(moves, np.int32),
        word=np.empty(moves, np.int32),
        length=np.empty(moves, np.uint8),
        score=np.empty(moves, np.int64),
    )
    graph.left[0] = game.start
    count = list_positions(game, trie, worker.grid, graph, worker.halt)
    if count == TOO_MANY:
        return None
    graph = graph._replace(left=graph.left[:count], word=graph.word[: graph.first[count]])
    route, bound, is_best = _best_route(objective, graph, worker)
    if objective.risk_fee[risk_grade(trie, graph.word)].any():
        _, bound, _ = _best_route(without_risk(objective), graph, worker)

    line: Line = ()
    position = 0
    for move in route:
        compiled_find_moves(game, trie, worker.grid, position_after(game, line), NO_TILES, MAX_WORD)
        line += (found_move(worker.grid, move - int(graph.first[position])),)
        position = graph.child[move]
    return ExactLine(line, is_best, bound)


def might_clear(left: TileSet, moves: int, worker: SearchWorker) -> bool:
    """False only if it is certain that no line of so many moves empties the board."""
    if not count_of(left) or not moves:
        return not count_of(left)
    grid = worker.grid
    compiled_find_moves(worker.game, worker.trie, grid, left, NO_TILES, MAX_WORD)
    after = grid.move_left[: grid.move_count]
    if grid.truncated or worker.halt[0] or not after.any(axis=1).all():
        return True
    return moves > 1 and any(
        might_clear(tuple(position), moves - 1, worker)
        for position in np.unique(after, axis=0).tolist()
    )


def _best_route(
    objective: Objective, graph: PositionGraph, worker: SearchWorker
) -> tuple[tuple[int, ...], float, bool]:
    """The best moves that repeat no word, a bound on their worth, and whether they reach it."""
    count, moves = len(graph.left), len(graph.word)
    values = GraphValues(np.empty(count), np.empty(count), np.empty(moves), np.empty(moves))
    fewest_first = np.argsort(np.bitwise_count(graph.left.view(np.uint64)).sum(axis=1))
    value_positions(worker.game, worker.trie, objective, graph, fewest_first, values)

    best_worth, best_route = float(values.stop[0]), tuple[int, ...]()
    reached: dict[tuple[int, frozenset[int]], float] = {}
    stack = [_PartialRoute(float(values.bound[0]), 0.0, 0, (), frozenset())]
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
            onward.append(_PartialRoute(hope, later, child, (*route, move), spent | {word}))
        stack += sorted(onward, key=lambda branch: branch.bound)
    worker.grid.work += _STEPS_PER_BRANCH * looked_at
    return best_route, float(values.bound[0]) if stack else best_worth, not stack
