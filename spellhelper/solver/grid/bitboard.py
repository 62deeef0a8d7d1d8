"""The compiled search for the words, without their paths, of grids that fit a 64-bit mask.

A grid is laid out as slots, one for each trie symbol. Slot i is the first of cell i, and the
further symbols of a tile such as Qu follow the cells. A set of slots is one integer.

Each round takes one step from every unfinished path, in loops that do not branch. The passes are
kept apart because a store whose address hangs on a slow load holds up later loads.

The kernels read grids as text, as `encoding` writes it, so that many cost one call. They decline
what they cannot do, and the general search takes that over.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from spellhelper.solver.arraytrie import IS_WORD
from spellhelper.solver.grid.encoding import GRID_END, JOIN, ROW_END, SLOTS, UNSUPPORTED
from spellhelper.solver.grid.letters import NO_SYMBOL
from spellhelper.solver.jit import kernel, popcount, trailing_zeros

Table: TypeAlias = NDArray[np.uint32]
Masks: TypeAlias = NDArray[np.uint64]
Planes: TypeAlias = NDArray[np.uint8]
Ids: TypeAlias = NDArray[np.int32]

uint64 = cast(Callable[[int], int], np.uint64)

MOST_PATHS = 4096
"""Unfinished paths, and words. The richest 5x5 Boggle board known fits."""
MOST_VISITS = 300_000
CHUNK_BITS = 8
CHUNKS = 4
CHUNK = 1 << CHUNK_BITS
ONE = uint64(1)
_GRID_END, _ROW_END, _JOIN = ord(GRID_END), ord(ROW_END), ord(JOIN)


class Slots(NamedTuple):
    """One grid."""

    symbols: Masks
    successors: Masks
    """The slots that may follow each."""
    ends_cell: Masks
    """1 where a word may end."""
    by_symbol: Masks
    """For each chunk of a trie node's mask, and each value of it, the slots with those symbols."""


class Paths(NamedTuple):
    """The unfinished paths."""

    nodes: Masks
    """The trie node's mask in the low half, and its first child in the high half."""
    used: Masks
    untried: Masks


class Scratch(NamedTuple):
    slots: Slots
    paths: Paths
    steps: Paths
    """Each path made one slot longer."""
    endings: Masks
    """For each step, its trie node if it ends a word, or else 0."""
    hits: Masks
    """The trie nodes of the words found."""
    seen: Masks
    """A bit for each trie node, set for the hits."""


@kernel
def key_ids(
    nodes: Table,
    ids: Ids,
    table: Planes,
    text: bytes,
    diagonals: bool,
    lengths: NDArray[np.int64],
    min_length: int,
) -> Ids:
    """The ids of the keys in one grid, in no order, or else `[UNSUPPORTED]`."""
    scratch = _scratch(len(nodes))
    _, cells = _lay_out(np.frombuffer(text, np.uint32), 0, table, diagonals, False, scratch.slots)
    count = _collect(nodes, cells, scratch)
    found, kept = np.empty(count + 2, np.int32), 0
    found[0] = UNSUPPORTED
    for index in range(count):
        found[kept] = key_id = ids[scratch.hits[index]]
        kept += min_length <= 1 or lengths[key_id] >= min_length
    return found[: kept + (count == UNSUPPORTED)]


@kernel
def add_totals(
    nodes: Table,
    table: Planes,
    values: NDArray[np.int64],
    text: Table,
    diagonals: bool,
    square: bool,
    totals: NDArray[np.int64],
    unsupported: NDArray[np.bool_],
) -> None:
    """Add to each grid's total the `values`, by trie node, of its words."""
    scratch, at = _scratch(len(nodes)), 0
    for grid in range(len(totals)):
        at, cells = _lay_out(text, at, table, diagonals, square, scratch.slots)
        count, total = _collect(nodes, cells, scratch), 0
        for index in range(count):
            total += values[scratch.hits[index]]
        totals[grid] += total
        unsupported[grid] |= count == UNSUPPORTED


@kernel(inline=True)
def _scratch(node_count: int) -> Scratch:
    small = np.empty((3, SLOTS), np.uint64)
    large = np.empty((8, 2 * MOST_PATHS + 8), np.uint64)  # The 8 keeps rows apart in the cache.
    seen = np.empty(node_count // 64 + 1, np.uint64)
    seen[:] = 0
    return Scratch(
        Slots(small[0], small[1], small[2], np.empty(CHUNKS * CHUNK, np.uint64)),
        Paths(large[0], large[1], large[2]),
        Paths(large[3], large[4], large[5]),
        large[6],
        large[7],
        seen,
    )


@kernel(allocates=False)
def _lay_out(
    text: Table, begin: int, table: Planes, diagonals: bool, square: bool, slots: Slots
) -> tuple[int, int]:
    """Fill `slots` from the grid at `begin`. Give where the next begins, and its cells or 0."""
    end, cells, width = _measure(text, begin, len(table), square)
    if not cells:
        return end + 1, 0
    _link_cells(cells, width, diagonals, slots.successors)
    cell, slot, spare = -1, 0, cells
    continues = False
    for at in range(begin, end):
        point = text[uint64(at)]
        if (point == _ROW_END) | (point == _JOIN):
            continues = point == _JOIN
            continue
        for plane in range(len(table)):
            if continues or plane:
                slots.successors[spare], slots.successors[slot] = (
                    slots.successors[slot],
                    ONE << uint64(spare),
                )
                slots.ends_cell[slot] = 0
                slot, spare = spare, spare + 1
            else:
                slot = cell = cell + 1
            slots.symbols[slot] = table[plane, min(point, table.shape[1] - 1)]
            slots.ends_cell[slot] = 1
        continues = False
    _index_symbols(spare, slots)
    return end + 1, cells


@kernel(inline=True, allocates=False)
def _measure(text: Table, begin: int, planes: int, square: bool) -> tuple[int, int, int]:
    """Where a grid ends, its cells and its width. It has no cells if it is ragged or too large."""
    end, cells, joins, width, rows = begin, 0, 0, 0, 0
    even = True
    while True:
        point = text[uint64(end)]
        if (point == _ROW_END) | (point == _GRID_END):
            width, rows = width if rows else cells - joins, rows + 1
            even &= cells - joins == width * rows
            if point == _GRID_END:
                break
        elif point == _JOIN:
            joins += 1
        else:
            cells += 1
        end += 1
    if rows == 1:  # Left alone, it may need a warning.
        width = int(np.sqrt(width))
        even = square and width * width == cells - joins
    return end, cells - joins if even and cells * planes <= SLOTS else 0, width


@kernel(inline=True, allocates=False)
def _link_cells(cells: int, width: int, diagonals: bool, successors: Masks) -> None:
    """Give each cell its neighbours. There are at least two rows, or else one cell."""
    every, shift = ~uint64(0) >> uint64(SLOTS - cells), uint64(width)
    for first in range(0, cells, width):
        row = ((ONE << shift) - ONE) << uint64(first)
        for cell in range(first, first + width):
            bit = ONE << uint64(cell)
            beside = (bit << ONE | bit >> ONE) & row
            span = bit | beside if diagonals else bit
            successors[uint64(cell)] = (beside | span << shift | span >> shift) & every


@kernel(inline=True, allocates=False)
def _index_symbols(slot_count: int, slots: Slots) -> None:
    by_symbol = slots.by_symbol
    for symbol in range(CHUNKS * CHUNK_BITS):
        by_symbol[symbol // CHUNK_BITS * CHUNK + (1 << symbol % CHUNK_BITS)] = 0
    for slot in range(slot_count):
        held = slots.symbols[slot]
        if held != NO_SYMBOL:
            at = (held >> uint64(3)) * uint64(CHUNK) + (ONE << (held & uint64(7)))
            by_symbol[at] |= ONE << uint64(slot)
    for base in range(0, CHUNKS * CHUNK, CHUNK):
        by_symbol[base] = 0
        for bit in range(1, CHUNK_BITS):
            top = by_symbol[uint64(base + (1 << bit))]
            for lower in range(1 << bit):
                by_symbol[uint64(base + (1 << bit) + lower)] = by_symbol[uint64(base + lower)] | top


@kernel(inline=True, allocates=False)
def _matching_slots(by_symbol: Masks, node: int) -> int:
    """The slots whose symbols lead on from a trie node."""
    found = uint64(0)
    for chunk in range(CHUNKS):
        value = node >> uint64(chunk * CHUNK_BITS) & uint64(CHUNK - 1)
        found |= by_symbol[uint64(chunk * CHUNK) + value]
    return found


@kernel(inline=True, allocates=False)
def _node(nodes: Table, index: int) -> int:
    return uint64(nodes[index, 0]) | uint64(nodes[index, 1]) << uint64(32)


@kernel(allocates=False)
def _collect(nodes: Table, cells: int, scratch: Scratch) -> int:
    """Fill `hits` with each word once, and give their number or `UNSUPPORTED`."""
    if not cells:
        return UNSUPPORTED
    slots, paths, steps, endings, hits, seen = scratch
    root, count = _node(nodes, 0), 0
    starts = _matching_slots(slots.by_symbol, root)
    for cell in range(cells):
        untried = starts & ONE << uint64(cell)
        paths.nodes[count], paths.used[count], paths.untried[count] = root, 0, untried
        count += untried != 0
    found = visits = 0
    while 0 < count <= MOST_PATHS and found <= MOST_PATHS and visits <= MOST_VISITS:
        visits += count
        _take_steps(nodes, slots, paths, count, steps, endings)
        found = _note_words(endings, count, seen, hits, found)
        kept = _keep_unfinished(paths, count, paths, 0)
        count = _keep_unfinished(steps, count, paths, kept)
    for index in range(found):
        seen[hits[index] >> uint64(6)] = 0
    return UNSUPPORTED if count else found


@kernel(inline=True, allocates=False)
def _take_steps(
    nodes: Table, slots: Slots, paths: Paths, count: int, steps: Paths, endings: Masks
) -> None:
    """Extend each path by its first untried slot."""
    for index in range(count):
        at = uint64(index)
        parent, untried = paths.nodes[at], paths.untried[at]
        slot = uint64(trailing_zeros(untried))
        paths.untried[at] = untried & untried - ONE
        rank = popcount(parent & (ONE << slots.symbols[slot]) - ONE)
        child = (parent >> uint64(32)) + uint64(rank)
        node, used = _node(nodes, child), paths.used[at] | ONE << slot
        steps.nodes[at], steps.used[at] = node, used
        steps.untried[at] = _matching_slots(slots.by_symbol, node) & slots.successors[slot] & ~used
        endings[at] = child * (uint64(node & uint64(IS_WORD) != 0) & slots.ends_cell[slot])


@kernel(inline=True, allocates=False)
def _note_words(endings: Masks, count: int, seen: Masks, hits: Masks, found: int) -> int:
    """Add the endings that are new to the `found` hits, and give how many there are now."""
    end = found
    for index in range(count):
        ending = endings[uint64(index)]
        hits[uint64(end)] = ending
        end += ending != 0
    for index in range(found, end):
        node = hits[uint64(index)]
        at, bit = node >> uint64(6), ONE << (node & uint64(63))
        hits[uint64(found)] = node
        found += seen[at] & bit == 0
        seen[at] |= bit
    return found


@kernel(inline=True, allocates=False)
def _keep_unfinished(source: Paths, count: int, target: Paths, kept: int) -> int:
    for index in range(count):
        at, to = uint64(index), uint64(kept)
        node, used, untried = source.nodes[at], source.used[at], source.untried[at]
        target.nodes[to], target.used[to], target.untried[to] = node, used, untried
        kept += untried != 0
    return kept
