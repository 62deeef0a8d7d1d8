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

from spellhelper.solver.arraytrie import IS_WORD, ArrayTrie
from spellhelper.solver.grid.field import NO_PLACE, Field, Places
from spellhelper.solver.grid.letters import PAST_END
from spellhelper.solver.grid.task import NO_PLACES, Hits, Task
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
"""For each byte, the places of its set bits, and then of the others."""


class Trails(NamedTuple):
    """The paths in hand. Those of `depth + 1` cells are the entries from `depth * LEVEL` on."""

    places: Table
    nodes: Table
    masks: Table
    moves: Table
    """The last step, as `8 * entry + direction` from the entry that holds the path before it."""


class Branch(NamedTuple):
    """The part of a trie that holds a task's keys."""

    nodes: Table
    key_ids: NDArray[np.int32]
    root: int
    first_id: int
    lengths: Numbers


class Terrain(NamedTuple):
    """What the kernels need of a field."""

    planes: Planes
    steps: Numbers
    straight: bool


class Bounds(NamedTuple):
    """A task's settings, as `Task` describes them."""

    min_cells: int
    keep_paths: bool
    room: int
    allowance: int
    allowance_per_start: int


def search(
    trie: ArrayTrie, root: int, lengths: Numbers, field: Field, planes: Planes, task: Task
) -> Hits:
    """Do a task whose keys have these `lengths` and lie under `root`."""
    counts = np.zeros(len(lengths), np.int64)
    # Made here because NumPy asks for huge pages, which spares large grids most page faults.
    expected = min(LOG_PER_START * len(task.starts), FIRST_LOG_LIMIT) if task.keep_paths else 0
    finished, visits, room, log = _explore(
        Branch(trie.nodes, trie.word_ids, root, task.key_ids.start, lengths),
        Terrain(planes, field.steps, field.straight),
        Bounds(
            task.min_cells, task.keep_paths, task.room, task.allowance, task.allowance_per_start
        ),
        task.starts,
        counts,
        np.empty(expected, np.uint32),
    )
    if not finished:
        return Hits(visits, out_of_room=room < 0)
    if not len(log):
        return Hits(visits, counts, NO_PLACES)
    if field.tiles:
        places = np.full(counts @ lengths, NO_PLACE, np.uint32)
    else:
        places = np.empty(task.room - room, np.uint32)
    _group_by_key(log, counts, lengths, places)
    return Hits(visits, counts, places)


@kernel
def _explore(
    branch: Branch, terrain: Terrain, bounds: Bounds, starts: Places, counts: Numbers, log: Table
) -> tuple[bool, int, int, Table]:
    """Fill `counts`. Give whether it finished, its visits, the room left and a log of paths."""
    nodes, (planes, steps, straight) = branch.nodes, terrain
    min_cells, keep_paths, room, allowance, allowance_per_start = bounds
    levels = 1
    for length in branch.lengths:
        levels = max(levels, min(length, planes.shape[1]) + 1)
    store = np.empty((4, levels * LEVEL), np.uint32)
    trails = Trails(store[0], store[1], store[2], store[3])
    taken, filled = np.empty(levels, np.int64), np.empty(levels, np.int64)
    picked = np.empty(LEVEL, np.uint32)
    visits = logged = 0
    for first in range(0, len(starts), BATCH):
        taken[0] = filled[0] = depth = 0
        for place in starts[first : first + BATCH]:
            allowance += allowance_per_start
            fits, node = _descend(nodes, branch.root, planes, place)
            _put(trails, filled[0], place, node, nodes[node, 0], 0)
            filled[0] += fits
        while depth >= 0:
            begin, end = taken[depth], min(taken[depth] + BATCH, filled[depth])
            if begin == end:
                depth -= 1
                continue
            taken[depth] = end
            visits += end - begin
            found = _pick_words(trails, begin, end, picked) if depth + 1 >= min_cells else 0
            if found:
                kept = (depth + 1) * keep_paths
                size = LOG_HEADER + found * (kept + 1)
                log = _with_space(log, logged, size)
                _log_paths(branch, trails, kept, picked[:found], log[logged:], counts)
                logged += keep_paths * size
                room -= found * (depth + 1)
            if visits > allowance or room < 0:
                return False, visits, room, log[:0]
            _mark_directions(planes[0], steps, straight, trails, begin, end)
            found = _pick_moves(trails, begin, end, picked)
            depth += 1
            taken[depth] = depth * LEVEL
            filled[depth] = _make_moves(nodes, planes, steps, trails, depth, picked[:found])
    return True, visits, room, log[:logged]


@kernel(inline=True, allocates=False)
def _descend(nodes: Table, parent: int, planes: Planes, place: int) -> tuple[bool, int]:
    """Whether the letters at a place lead on from a node, and to which node."""
    node = uint32(parent)
    for plane in range(len(planes)):
        if plane and planes[plane, place] == PAST_END:
            break
        mask, bit = nodes[node, 0] & CHILDREN, 1 << planes[plane, place]
        if not mask & bit:
            return False, node
        node = uint32(nodes[node, 1] + popcount(mask & (bit - 1)))
    return True, node


@kernel(allocates=False)
def _pick_words(trails: Trails, begin: int, end: int, picked: Table) -> int:
    """List the entries that spell a word, and give their number."""
    count = 0
    for entry in range(begin, end):
        picked[uint64(count)] = entry
        count += trails.masks[uint64(entry)] >= IS_WORD
    return count


@kernel(allocates=False)
def _mark_directions(
    symbols: Planes, steps: Numbers, straight: bool, trails: Trails, begin: int, end: int
) -> None:
    """Turn each entry's mask of symbols into a mask of the directions in which they lie."""
    for entry in range(begin, end):
        place, mask = trails.places[uint64(entry)], trails.masks[uint64(entry)] & CHILDREN
        directions = 0
        for direction in range(8):  # A fixed count, so that the loop is unrolled.
            if direction == 4 == len(steps):
                break
            directions |= (mask >> symbols[uint64(place + steps[direction])] & 1) << direction
        if entry >= LEVEL:
            ahead = trails.moves[uint64(entry)] & 7
            directions &= 1 << ahead if straight else ~(1 << (len(steps) - 1 - ahead))
        trails.masks[uint64(entry)] = directions


@kernel(allocates=False)
def _pick_moves(trails: Trails, begin: int, end: int, picked: Table) -> int:
    """List a move for each marked direction, and give their number."""
    count = 0
    for entry in range(begin, end):
        directions = trails.masks[uint64(entry)]
        for rank in range(8):
            picked[uint64(count) + uint64(rank)] = 8 * entry + SET_BITS[directions, rank]
        count += popcount(directions)
    return count


@kernel(allocates=False)
def _make_moves(
    nodes: Table, planes: Planes, steps: Numbers, trails: Trails, depth: int, moves: Table
) -> int:
    """Fill a level with the moves that spell a prefix with no cell twice, and give its end."""
    end = depth * LEVEL
    for index in range(len(moves)):
        entry = uint32(moves[index] >> 3)
        place = uint32(trails.places[entry] + steps[moves[index] & 7])
        fits, node = _descend(nodes, trails.nodes[entry], planes, place)
        for _ in range(depth - 1):
            entry = uint32(trails.moves[entry] >> 3)
            fits &= trails.places[entry] != place
        if fits:
            _put(trails, end, place, node, nodes[node, 0], moves[index])
            end += 1
    return end


@kernel(inline=True, allocates=False)
def _put(trails: Trails, entry: int, place: int, node: int, mask: int, move: int) -> None:
    at = uint64(entry)
    trails.places[at], trails.nodes[at], trails.masks[at], trails.moves[at] = (
        place,
        node,
        mask,
        move,
    )


@kernel(allocates=False)
def _log_paths(
    branch: Branch, trails: Trails, cells: int, picked: Table, log: Table, counts: Numbers
) -> None:
    """Count the picked entries, and write each as its key's number in the task and its places."""
    log[0], log[1] = len(picked), cells
    for index in range(len(picked)):
        entry, at = picked[index], LOG_HEADER + index * (cells + 1)
        log[uint64(at)] = branch.key_ids[trails.nodes[entry]] - branch.first_id
        for offset in range(cells, 0, -1):
            log[uint64(at + offset)] = trails.places[entry]
            entry = uint32(trails.moves[entry] >> 3)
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
def _group_by_key(log: Table, counts: Numbers, lengths: Numbers, places: Places) -> None:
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
                places[uint64(cursor + index)] = log[uint64(at + 1 + index)]
            cursors[key] = cursor + lengths[key]
            at += cells + 1
