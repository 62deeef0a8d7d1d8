"""The best few candidates on each level of a beam search, kept in one min-heap a level."""

from typing import Annotated

import numpy as np

from spellhelper.solver.jit import kernel
from spellhelper.solver.planner.structs import Floats, Indices, Ints, Struct
from spellhelper.solver.planner.tilesets import TILES, helper

MAX_SLOTS = 200_000
MAX_LEVELS = TILES + 2


class Shortlist(Struct):
    """Hands out slots, where the caller keeps the candidates. Level n owns `width` from n*width."""

    width: int
    count: Annotated[Ints, MAX_LEVELS]
    bar: Annotated[Floats, MAX_LEVELS]
    """The rank that a candidate has to beat."""
    heap_rank: Annotated[Floats, MAX_SLOTS]
    heap_slot: Annotated[Indices, MAX_SLOTS]
    overflowed: int
    """Whether any level has been full."""


@helper
def empty_level(shortlist: Shortlist, level: int) -> None:
    shortlist.count[level] = 0
    shortlist.bar[level] = -np.inf


@kernel(allocates=False)
def admit(shortlist: Shortlist, level: int, rank: float) -> int:
    """The slot for a candidate that beats the bar. If the level is full, its worst one goes."""
    base, count = level * shortlist.width, shortlist.count[level]
    ranks, slots = shortlist.heap_rank, shortlist.heap_slot
    if count < shortlist.width:
        slot, place = base + count, count
        shortlist.count[level] += 1
        while place and ranks[base + (place - 1) // 2] > rank:
            above = (place - 1) // 2
            ranks[base + place], slots[base + place] = ranks[base + above], slots[base + above]
            place = above
    else:
        slot, place = slots[base], 0
        while 2 * place + 1 < count:
            below = 2 * place + 1
            below += below + 1 < count and ranks[base + below + 1] < ranks[base + below]
            if ranks[base + below] >= rank:
                break
            ranks[base + place], slots[base + place] = ranks[base + below], slots[base + below]
            place = below
    ranks[base + place], slots[base + place] = rank, slot
    if shortlist.count[level] == shortlist.width:
        shortlist.bar[level] = ranks[base]
        shortlist.overflowed = True
    return int(slot)


def ranked(shortlist: Shortlist, level: int) -> list[tuple[float, int]]:
    """A level's ranks and slots, best first, for use from Python."""
    base = level * shortlist.width
    span = slice(base, base + shortlist.count[level])
    ranks, slots = shortlist.heap_rank[span].tolist(), shortlist.heap_slot[span].tolist()
    return sorted(zip(ranks, slots, strict=True), reverse=True)
