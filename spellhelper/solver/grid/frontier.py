"""The compiled trie search.

Following one path at a time leaves the processor guessing at every step. So this search takes a
batch of paths of one length, and extends them all in loops that hardly branch. It goes depth
first from batch to batch, which bounds its memory and finds each word's paths in sorted order.

`trails[depth, i]` is a path of `depth + 1` cells: its last place, its trie node, and which entry
at the depth before holds the rest of it. Indices are unsigned where it counts, which spares
Numba's test for negative ones.
"""

from typing import TypeAlias

import numpy as np
from numpy import uint32, uint64
from numpy.typing import NDArray

from spellhelper.solver.arraytrie import IS_WORD, ArrayTrie
from spellhelper.solver.grid.field import Field, Places
from spellhelper.solver.grid.task import NO_PLACES, Hits, Task
from spellhelper.solver.jit import kernel, popcount

Table: TypeAlias = NDArray[np.uint32]
Planes: TypeAlias = NDArray[np.uint8]
Numbers: TypeAlias = NDArray[np.int64]

BATCH = 128
PLACE, NODE, PARENT = range(3)
CHILDREN = IS_WORD - 1


def search(
    trie: ArrayTrie, root: int, lengths: Numbers, field: Field, planes: Planes, task: Task
) -> Hits:
    """Do a task whose words have these `lengths` and lie under `root`."""
    counts = np.zeros(len(lengths), np.int64)
    finished, visits, log = _explore(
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
    )
    if not finished:
        return Hits(visits)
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
) -> tuple[bool, int, Table]:
    """Fill `counts`. Give whether it finished, its visits, and a log of each word and its path."""
    longest = 0
    for length in lengths:
        longest = max(longest, length)
    trails = np.empty((longest + 1, 8 * BATCH + 1, 3), np.uint32)
    taken, filled = np.empty(longest + 1, np.int64), np.empty(longest + 1, np.int64)
    picked = np.empty(8 * BATCH + 1, np.uint32)
    log = np.empty(keep_paths * 64 * len(starts), np.uint32)
    visits = logged = 0
    for first in range(0, len(starts), BATCH):
        taken[0] = filled[0] = depth = 0
        for place in starts[first : first + BATCH]:
            allowance += allowance_per_start
            fits, node = _descend(nodes, root, planes, place)
            entry = trails[0, filled[0]]
            entry[PLACE], entry[NODE], entry[PARENT] = place, node, 0
            filled[0] += fits
        while depth >= 0:
            begin, end = taken[depth], min(taken[depth] + BATCH, filled[depth])
            if begin == end:
                depth -= 1
                continue
            taken[depth] = end
            visits += end - begin
            if depth + 1 >= min_length:
                found = _pick_words(nodes, trails[depth], begin, end, picked)
                if keep_paths:
                    room -= found * (depth + 1)
                    log = _with_space(log, logged, found * (depth + 2))
                for entry_id in picked[:found]:
                    word = uint32(word_ids[trails[depth, entry_id, NODE]] - first_id)
                    counts[word] += 1
                    if keep_paths:
                        log[uint64(logged)] = word
                        _write_path(trails, depth, entry_id, log, logged + 1)
                        logged += depth + 2
            if visits > allowance or room < 0:
                return False, visits, log[:0]
            found = _pick_steps(
                nodes, planes[0], steps, straight, trails, depth, begin, end, picked
            )
            depth += 1
            taken[depth] = 0
            filled[depth] = _take_steps(nodes, planes, steps, trails, depth, picked[:found])
    return True, visits, log[:logged]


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
def _pick_words(nodes: Table, level: Table, begin: int, end: int, picked: Table) -> int:
    """List the entries that spell a word, and give their number."""
    count = 0
    for entry in range(uint64(begin), uint64(end)):
        picked[uint64(count)] = entry
        count += nodes[level[entry, NODE], 0] >= IS_WORD
    return count


@kernel(allocates=False)
def _pick_steps(
    nodes: Table,
    symbols: Planes,
    steps: Numbers,
    straight: bool,
    trails: Table,
    depth: int,
    begin: int,
    end: int,
    picked: Table,
) -> int:
    """List as `8 * entry + direction` the steps onto a first symbol that the node has."""
    count = 0
    for entry in range(uint64(begin), uint64(end)):
        place = trails[depth, entry, PLACE]
        mask = nodes[trails[depth, entry, NODE], 0] & CHILDREN
        if straight and depth:
            heading = np.int64(place) - trails[depth - 1, trails[depth, entry, PARENT], PLACE]
            for direction in range(len(steps)):
                picked[uint64(count)] = 8 * np.int64(entry) + direction
                count += (mask >> symbols[uint32(place + heading)]) & (steps[direction] == heading)
        else:
            for direction in range(8 if len(steps) == 8 else 4):
                picked[uint64(count)] = 8 * np.int64(entry) + direction
                count += (mask >> symbols[uint32(place + steps[direction])]) & 1
    return count


@kernel(allocates=False)
def _take_steps(
    nodes: Table, planes: Planes, steps: Numbers, trails: Table, depth: int, picked: Table
) -> int:
    """Fill a depth with the picked steps that meet no cell twice, and give their number."""
    count = 0
    before, level = trails[depth - 1], trails[depth]
    for pick in picked:
        parent = uint32(pick >> 3)
        place = uint32(before[parent, PLACE] + steps[pick & 7])
        fits, node = _descend(nodes, before[parent, NODE], planes, place)
        entry = before[parent, PARENT]
        for back in range(depth - 2, -1, -1):
            fits &= trails[uint64(back), entry, PLACE] != place
            entry = trails[uint64(back), entry, PARENT]
        new = uint64(count)
        level[new, PLACE], level[new, NODE], level[new, PARENT] = place, node, parent
        count += fits
    return count


@kernel(inline=True, allocates=False)
def _write_path(trails: Table, depth: int, entry: int, log: Table, at: int) -> None:
    for back in range(depth, -1, -1):
        log[uint64(at + back)] = trails[uint64(back), entry, PLACE]
        entry = trails[uint64(back), entry, PARENT]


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
