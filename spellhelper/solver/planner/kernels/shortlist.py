"""The best few candidates on each level of a beam search, kept in one min-heap a level.

Every candidate has a kind, and a level keeps only the best of each kind.
"""

from typing import Annotated

import numpy as np

from spellhelper.solver.jit import helper, subroutine
from spellhelper.solver.planner.kernels.structs import Floats, Indices, Ints, Struct
from spellhelper.solver.planner.kernels.tilesets import TILES

MAX_SLOTS = 200_000
MAX_LEVELS = TILES + 2
REFUSED = -1
_INDEX_PER_SLOT = 4


class Shortlist(Struct):
    """Hands out slots, where the caller keeps the candidates. Level n owns `width` from n*width."""

    width: int
    count: Annotated[Ints, MAX_LEVELS]
    bar: Annotated[Floats, MAX_LEVELS]
    """The rank that a candidate has to beat."""
    overflowed: int
    """Whether any level has been full."""
    heap_rank: Annotated[Floats, MAX_SLOTS]
    heap_slot: Annotated[Indices, MAX_SLOTS]
    place: Annotated[Indices, MAX_SLOTS]
    """By slot: where it is in the heap."""
    kind: Annotated[Ints, MAX_SLOTS]
    index: Annotated[Indices, _INDEX_PER_SLOT * MAX_SLOTS]
    """For each level, one more than the last slot given to a kind's hash. A clash forgets one."""


@subroutine
def empty_level(shortlist: Shortlist, level: int) -> None:
    shortlist.count[level] = 0
    shortlist.bar[level] = -np.inf
    span = _INDEX_PER_SLOT * shortlist.width
    for entry in range(level * span, (level + 1) * span):
        shortlist.index[entry] = 0


@subroutine
def admit(shortlist: Shortlist, level: int, rank: float, kind: int) -> int:
    """The slot for a candidate that beats the bar, or `REFUSED` if its kind has a better one."""
    base, span = level * shortlist.width, _INDEX_PER_SLOT * shortlist.width
    entry = level * span + ((kind & 0xFFFFFFFF) * span >> 32)
    slot = shortlist.index[entry] - 1
    if slot >= 0 and shortlist.kind[slot] == kind:
        place = shortlist.place[slot] - base
        if shortlist.heap_rank[base + place] >= rank:
            return REFUSED
    elif shortlist.count[level] < shortlist.width:
        place = shortlist.count[level]
        slot = base + place
        shortlist.count[level] += 1
    else:
        slot, place = shortlist.heap_slot[base], 0
    shortlist.kind[slot], shortlist.index[entry] = kind, slot + 1
    _sift(shortlist, base, shortlist.count[level], place, rank, slot)
    if shortlist.count[level] == shortlist.width:
        shortlist.bar[level] = shortlist.heap_rank[base]
        shortlist.overflowed = True
    return int(slot)


@helper
def _sift(shortlist: Shortlist, base: int, count: int, place: int, rank: float, slot: int) -> None:
    """Move a gap in the heap up or down to where the rank belongs, and fill it."""
    ranks = shortlist.heap_rank
    while True:
        other = 2 * place + 1
        other += other + 1 < count and ranks[base + other + 1] < ranks[base + other]
        if place and ranks[base + (place - 1) // 2] > rank:
            other = (place - 1) // 2
        elif other >= count or ranks[base + other] >= rank:
            break
        moved = shortlist.heap_slot[base + other]
        ranks[base + place], shortlist.heap_slot[base + place] = ranks[base + other], moved
        shortlist.place[moved] = base + place
        place = other
    ranks[base + place], shortlist.heap_slot[base + place] = rank, slot
    shortlist.place[slot] = base + place


def ranked(shortlist: Shortlist, level: int) -> list[tuple[float, int]]:
    """A level's ranks and slots, best first, for use from Python."""
    base = level * shortlist.width
    span = slice(base, base + shortlist.count[level])
    ranks, slots = shortlist.heap_rank[span].tolist(), shortlist.heap_slot[span].tolist()
    return sorted(zip(ranks, slots, strict=True), reverse=True)
