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
from spellhelper.solver.grid.field import Field, Places
from spellhelper.solver.grid.task import NO_PLACES, Hits, Task
from spellhelper.solver.jit import kernel, popcount

Table: TypeAlias = NDArray[np.uint32]
Planes: TypeAlias = NDArray[np.uint8]
Numbers: TypeAlias = NDArray[np.int64]

uint32 = cast(Callable[[int], int], np.uint32)
uint64 = cast(Callable[[int], int], np.uint64)

BATCH = 500
LEVEL = 8 * BATCH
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


def search(
    trie: ArrayTrie, root: int, lengths: Numbers, field: Field, planes: Planes, task: Task
) -> Hits:
    """Do a task whose words have these `lengths` and lie under `root`."""
    counts = np.zeros(len(lengths), np.int64)
    # Made here because NumPy asks for huge pages, which spares large grids most page faults.
    expected = min(LOG_PER_START * len(task.starts), FIRST_LOG_LIMIT) if task.keep_paths else 0
    log = np.empty(expected, np.uint32)
    finished, visits, room, log = _explore(
        trie.nodes,
        trie.word_ids,
        root,
        planes,
        field.steps,
        field.straight,
        task.starts,
        task.word_ids.start,
        task.min_length,
        lengths,
        task.keep_paths,
        task.room,
        task.allowance,
        task.allowance_per_start,
        counts,
        log,
    )
    if not finished:
        return Hits(visits, out_of_room=room < 0)
    if not len(log):
        return Hits(visits, counts, NO_PLACES)
    places = np.empty(len(log) - counts.sum(), np.uint32)
    _group_by_word(log, counts, lengths, places)
    return Hits(visits, counts, places)


@kernel
def _explore(
    nodes: Table,
    word_ids: NDArray[np.int32],
    root: int,
    planes: Planes,
    steps: Numbers,
    straight: bool,
    starts: Places,
    first_id: int,
    min_length: int,
    lengths: Numbers,
    keep_paths: bool,
    room: int,
    allowance: int,
    allowance_per_start: int,
    counts: Numbers,
    log: Table,
) -> tuple[bool, int, int, Table]:
    """Fill `counts`. Give whether it finished, its visits, the room left and a log of paths."""
    levels = 1
    for length in lengths:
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
            fits, node = _descend(nodes, root, planes, place)
            _put(trails, filled[0], place, node, nodes[node, 0], 0)
            filled[0] += fits
        while depth >= 0:
            begin, end = taken[depth], min(taken[depth] + BATCH, filled[depth])
            if begin == end:
                depth -= 1
                continue
            taken[depth] = end
            visits += end - begin
            length = depth + 1
            if length >= min_length:
                found = _pick_words(trails, begin, end, picked)
                kept = length * keep_paths
                log = _with_space(log, logged, found * (kept + 1))
                _log_paths(word_ids, first_id, trails, kept, picked[:found], log[logged:])
                for index in range(found):
                    counts[log[uint64(logged + index * (kept + 1))]] += 1
                logged += keep_paths * found * (kept + 1)
                room -= found * length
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
    """Whether the letter at a place leads on from a node, and to which node."""
    node = uint32(parent)
    for plane in range(len(planes)):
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
    word_ids: NDArray[np.int32],
    first_id: int,
    trails: Trails,
    length: int,
    picked: Table,
    log: Table,
) -> None:
    """Write each picked entry as its word's number in the task, and then its places."""
    for index in range(len(picked)):
        entry, at = picked[index], index * (length + 1)
        log[uint64(at)] = word_ids[trails.nodes[entry]] - first_id
        for offset in range(length, 0, -1):
            log[uint64(at + offset)] = trails.places[entry]
            entry = uint32(trails.moves[entry] >> 3)


@kernel
def _with_space(log: Table, used: int, wanted: int) -> Table:
    if used + wanted <= len(log):
        return log
    larger = np.empty(2 * (used + wanted), np.uint32)
    for index in range(used):
        larger[index] = log[index]
    return larger


@kernel
def _group_by_word(log: Table, counts: Numbers, lengths: Numbers, places: Places) -> None:
    """A counting sort, which keeps the order of each word's paths."""
    cursors = np.empty(len(counts), np.int64)
    total = 0
    for word in range(len(counts)):
        cursors[word] = total
        total += counts[word] * lengths[word]
    at = 0
    while at < len(log):
        word = log[uint64(at)]
        length, cursor = lengths[word], cursors[word]
        for index in range(length):
            places[uint64(cursor + index)] = log[uint64(at + 1 + index)]
        cursors[word] = cursor + length
        at += length + 1
