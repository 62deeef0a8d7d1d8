"""The compiled trie search.

Following one path at a time leaves the processor guessing at every step. So this search takes a
batch of paths of one length, and extends them all in loops that hardly branch. It goes depth
first from batch to batch, which bounds its memory and finds each word's paths in sorted order.

The passes are kept apart because a store whose address hangs on a slow load holds up later loads.
Indices are cast to unsigned in the hot loops, which spares Numba's test for negative ones.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from spellhelper.solver.arraytrie import IS_WORD
from spellhelper.solver.grid.letters import PAST_END
from spellhelper.solver.grid.padded import NO_OFFSET, Offsets, PaddedGrid
from spellhelper.solver.grid.task import NO_OFFSETS, Task, TaskResult
from spellhelper.solver.jit import kernel, popcount

Table: TypeAlias = NDArray[np.uint32]
Planes: TypeAlias = NDArray[np.uint8]
Numbers: TypeAlias = NDArray[np.int64]

uint32 = cast(Callable[[int], int], np.uint32)
uint64 = cast(Callable[[int], int], np.uint64)

BATCH = 500
LEVEL = 8 * BATCH
LOG_HEADER = 2
"""Each batch in the log starts with how many paths it has, and how many cells each of them."""
LOG_PER_START = 160
FIRST_LOG_LIMIT = 2**24
CHILDREN = IS_WORD - 1
SET_BITS = np.argsort(~np.arange(256)[:, None] >> np.arange(8) & 1, kind="stable").astype(np.uint32)
"""For each byte, the indices of its set bits, and then of the others."""


class Frontier(NamedTuple):
    """The paths in hand. Those of `depth + 1` cells are the entries from `depth * LEVEL` on."""

    offsets: Table
    nodes: Table
    masks: Table
    moves: Table
    """The last step, as `8 * entry + direction` from the entry that holds the path before it."""


class Subtrie(NamedTuple):
    """The part of a trie that holds a task's keys."""

    nodes: Table
    key_ids: NDArray[np.int32]
    root: int
    first_id: int
    lengths: Numbers


def search(subtrie: Subtrie, padded: PaddedGrid, planes: Planes, task: Task) -> TaskResult:
    lengths = subtrie.lengths
    counts = np.zeros(len(lengths), np.int64)
    # Made here because NumPy asks for huge pages, which spares large grids most page faults.
    expected = min(LOG_PER_START * len(task.starts), FIRST_LOG_LIMIT) if task.keep_paths else 0
    log = np.empty(expected, np.uint32)
    finished, visits, cell_budget, log = _explore(
        subtrie, planes, padded.steps, padded.straight, task, counts, log
    )
    if not finished:
        return TaskResult(visits, out_of_cells=cell_budget < 0)
    if not len(log):
        return TaskResult(visits, counts, NO_OFFSETS)
    if padded.tiles:
        offsets = np.full(counts @ lengths, NO_OFFSET, np.uint32)
    else:
        offsets = np.empty(task.cell_budget - cell_budget, np.uint32)
    _group_by_key(log, counts, lengths, offsets)
    return TaskResult(visits, counts, offsets)


@kernel
def _explore(
    subtrie: Subtrie,
    planes: Planes,
    steps: Numbers,
    straight: bool,
    task: Task,
    counts: Numbers,
    log: Table,
) -> tuple[bool, int, int, Table]:
    """Fill `counts`. Give whether it finished, its visits, the budget left and a path log."""
    starts, _, _, min_cells, keep_paths, cell_budget, visit_budget, visits_per_start = task
    nodes = subtrie.nodes
    levels = 1
    for length in subtrie.lengths:
        levels = max(levels, min(length, planes.shape[1]) + 1)
    store = np.empty((4, levels * LEVEL), np.uint32)
    frontier = Frontier(store[0], store[1], store[2], store[3])
    taken, filled = np.empty(levels, np.int64), np.empty(levels, np.int64)
    picked = np.empty(LEVEL, np.uint32)
    visits = logged = 0
    for first in range(0, len(starts), BATCH):
        taken[0] = filled[0] = depth = 0
        for offset in starts[first : first + BATCH]:
            visit_budget += visits_per_start
            fits, node = _descend(nodes, subtrie.root, planes, offset)
            _put(frontier, filled[0], offset, node, nodes[node, 0], 0)
            filled[0] += fits
        while depth >= 0:
            begin, end = taken[depth], min(taken[depth] + BATCH, filled[depth])
            if begin == end:
                depth -= 1
                continue
            taken[depth] = end
            visits += end - begin
            found = _pick_words(frontier, begin, end, picked) if depth + 1 >= min_cells else 0
            if found:
                kept = (depth + 1) * keep_paths
                size = LOG_HEADER + found * (kept + 1)
                log = _with_space(log, logged, size)
                _log_paths(subtrie, frontier, kept, picked[:found], log[logged:], counts)
                logged += keep_paths * size
                cell_budget -= found * (depth + 1)
            if visits > visit_budget or cell_budget < 0:
                return False, visits, cell_budget, log[:0]
            _mark_directions(planes[0], steps, straight, frontier, begin, end)
            found = _pick_moves(frontier, begin, end, picked)
            depth += 1
            taken[depth] = depth * LEVEL
            filled[depth] = _make_moves(nodes, planes, steps, frontier, depth, picked[:found])
    return True, visits, cell_budget, log[:logged]


@kernel(inline=True, allocates=False)
def _descend(nodes: Table, parent: int, planes: Planes, offset: int) -> tuple[bool, int]:
    """Whether the letters at an offset lead on from a node, and to which node."""
    node = uint32(parent)
    for plane in range(len(planes)):
        if plane and planes[plane, offset] == PAST_END:
            break
        mask, bit = nodes[node, 0] & CHILDREN, 1 << planes[plane, offset]
        if not mask & bit:
            return False, node
        node = uint32(nodes[node, 1] + popcount(mask & (bit - 1)))
    return True, node


@kernel(allocates=False)
def _pick_words(frontier: Frontier, begin: int, end: int, picked: Table) -> int:
    """List the entries that spell a word, and give their number."""
    count = 0
    for entry in range(begin, end):
        picked[uint64(count)] = entry
        count += frontier.masks[uint64(entry)] >= IS_WORD
    return count


@kernel(allocates=False)
def _mark_directions(
    symbols: Planes, steps: Numbers, straight: bool, frontier: Frontier, begin: int, end: int
) -> None:
    """Turn each entry's mask of symbols into a mask of the directions in which they lie."""
    for entry in range(begin, end):
        offset, mask = frontier.offsets[uint64(entry)], frontier.masks[uint64(entry)] & CHILDREN
        directions = 0
        for direction in range(8):  # A fixed count, so that the loop is unrolled.
            if direction == 4 == len(steps):
                break
            directions |= (mask >> symbols[uint64(offset + steps[direction])] & 1) << direction
        if entry >= LEVEL:
            ahead = frontier.moves[uint64(entry)] & 7
            directions &= 1 << ahead if straight else ~(1 << (len(steps) - 1 - ahead))
        frontier.masks[uint64(entry)] = directions


@kernel(allocates=False)
def _pick_moves(frontier: Frontier, begin: int, end: int, picked: Table) -> int:
    """List a move for each marked direction, and give their number."""
    count = 0
    for entry in range(begin, end):
        directions = frontier.masks[uint64(entry)]
        for rank in range(8):
            picked[uint64(count) + uint64(rank)] = 8 * entry + SET_BITS[directions, rank]
        count += popcount(directions)
    return count


@kernel(allocates=False)
def _make_moves(
    nodes: Table, planes: Planes, steps: Numbers, frontier: Frontier, depth: int, moves: Table
) -> int:
    """Fill a level with the moves that spell a prefix with no cell twice, and give its end."""
    end = depth * LEVEL
    for index in range(len(moves)):
        entry = uint32(moves[index] >> 3)
        offset = uint32(frontier.offsets[entry] + steps[moves[index] & 7])
        fits, node = _descend(nodes, frontier.nodes[entry], planes, offset)
        for _ in range(depth - 1):
            entry = uint32(frontier.moves[entry] >> 3)
            fits &= frontier.offsets[entry] != offset
        if fits:
            _put(frontier, end, offset, node, nodes[node, 0], moves[index])
            end += 1
    return end


@kernel(inline=True, allocates=False)
def _put(frontier: Frontier, entry: int, offset: int, node: int, mask: int, move: int) -> None:
    at = uint64(entry)
    frontier.offsets[at], frontier.nodes[at] = offset, node
    frontier.masks[at], frontier.moves[at] = mask, move


@kernel(allocates=False)
def _log_paths(
    subtrie: Subtrie, frontier: Frontier, cells: int, picked: Table, log: Table, counts: Numbers
) -> None:
    """Count the picked entries, and write each as its key's number in the task and its offsets."""
    log[0], log[1] = len(picked), cells
    for index in range(len(picked)):
        entry, at = picked[index], LOG_HEADER + index * (cells + 1)
        log[uint64(at)] = subtrie.key_ids[frontier.nodes[entry]] - subtrie.first_id
        for offset in range(cells, 0, -1):
            log[uint64(at + offset)] = frontier.offsets[entry]
            entry = uint32(frontier.moves[entry] >> 3)
    for index in range(len(picked)):
        counts[log[uint64(LOG_HEADER + index * (cells + 1))]] += 1


@kernel
def _with_space(log: Table, used: int, wanted: int) -> Table:
    if used + wanted <= len(log):
        return log
    larger = np.empty(2 * (used + wanted), np.uint32)
    for index in range(used):
        larger[index] = log[index]
    return larger


@kernel
def _group_by_key(log: Table, counts: Numbers, lengths: Numbers, offsets: Offsets) -> None:
    """A counting sort, which keeps the order of each key's paths."""
    cursors = np.empty(len(counts), np.int64)
    total = 0
    for key in range(len(counts)):
        cursors[key] = total
        total += counts[key] * lengths[key]
    at = 0
    while at < len(log):
        paths, cells = log[at], log[at + 1]
        at += LOG_HEADER
        for _ in range(paths):
            key = log[uint64(at)]
            cursor = cursors[key]
            for index in range(cells):
                offsets[uint64(cursor + index)] = log[uint64(at + 1 + index)]
            cursors[key] = cursor + lengths[key]
            at += cells + 1
