"""The search that takes over where paths explode, as among many cells of one letter.

It takes one word at a time, and first works back from the word's end to find the cells that each
of its letters could use. A path then meets a dead end only by running into itself.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from spellhelper.errors import LimitError
from spellhelper.solver.grid.letters import code_points
from spellhelper.solver.grid.padded import NO_OFFSET, Offsets, PaddedGrid
from spellhelper.solver.grid.task import NO_OFFSETS
from spellhelper.solver.jit import kernel

MAX_DEAD_ENDS = 20_000_000
MAX_TILINGS = 100_000
"""The most ways to lay out a word, or a start of it, in tiles of several letters."""


def count_paths(padded: PaddedGrid, word: str, most: int) -> tuple[int, int]:
    """How many paths a word has, counting no further than `most`, and how many visits that took."""
    count = visits = 0
    for cells in _tilings(padded, word):
        more, cost = _run(padded, cells, most - count, NO_OFFSETS)
        count, visits = count + more, visits + cost
        if count == most:
            break
    return count, visits


def list_paths(padded: PaddedGrid, word: str, offsets: Offsets) -> None:
    """Fill `offsets` with a word's paths, as `TaskResult.offsets` holds them."""
    unfilled = offsets.reshape(-1, len(word))
    for cells in _tilings(padded, word):
        if not len(unfilled):
            break
        paths = np.empty((len(unfilled), len(cells)), np.uint32) if padded.tiles else unfilled
        count, _ = _run(padded, cells, len(paths), paths.ravel())
        unfilled[:count, : len(cells)], unfilled[:count, len(cells) :] = paths[:count], NO_OFFSET
        unfilled = unfilled[count:]


def _tilings(padded: PaddedGrid, word: str) -> Iterator[str]:
    """Each way to write a word with one character of the grid's text for each cell."""
    stack = [("", word) if padded.tiles else (word, "")]
    for _ in range(MAX_TILINGS):
        if not stack:
            return
        cells, rest = stack.pop()
        if not rest:
            yield cells
            continue
        for cell, letters in [*padded.tiles.items(), (rest[0], rest[0])]:
            if cell in padded.spans and rest.startswith(letters):
                stack.append((cells + cell, rest[len(letters) :]))
    raise _too_many_dead_ends(word, MAX_TILINGS)


def _too_many_dead_ends(word: str, limit: int) -> LimitError:
    return LimitError(
        f"The search for {word[:40]!r} met over {limit:,} dead ends, the limit: "
        "leave that word out."
    )


def _run(padded: PaddedGrid, word: str, most: int, offsets: Offsets) -> tuple[int, int]:
    if any(len(padded.offsets(letter)) < needed for letter, needed in Counter(word).items()):
        return 0, 0
    letters = code_points(word)
    spans = np.array([padded.spans[letter] for letter in word], np.int64)
    usable = np.empty((len(word), len(padded.points)), np.bool_)
    if not _mark_usable(padded.points, padded.steps, letters, padded.by_letter, spans, usable):
        return 0, 0
    starts = padded.offsets(word[0])
    count, visits = _backtrack(
        padded.points, padded.steps, padded.straight, letters, starts, usable, most, offsets
    )
    if count < 0:
        raise _too_many_dead_ends(
            "".join(padded.tiles.get(cell, cell) for cell in word), MAX_DEAD_ENDS
        )
    return count, visits


@kernel(allocates=False)
def _mark_usable(
    points: NDArray[np.uint32],
    steps: NDArray[np.int64],
    letters: NDArray[np.uint32],
    by_letter: Offsets,
    spans: NDArray[np.int64],
    usable: NDArray[np.bool_],
) -> bool:
    """Set `usable[i, offset]`, where letter i stands: could the word go on, were reuse allowed?"""
    last = len(letters) - 1
    for index in range(last, -1, -1):
        any_usable = False
        for offset in by_letter[spans[index, 0] : spans[index, 1]]:
            goes_on = index == last
            for step in steps:
                if goes_on:
                    break
                near = offset + step
                goes_on = points[near] == letters[index + 1] and usable[index + 1, near]
            usable[index, offset] = goes_on
            any_usable |= goes_on
        if not any_usable:
            return False
    return True


@kernel
def _backtrack(
    points: NDArray[np.uint32],
    steps: NDArray[np.int64],
    straight: bool,
    letters: NDArray[np.uint32],
    starts: Offsets,
    usable: NDArray[np.bool_],
    most: int,
    offsets: Offsets,
) -> tuple[int, int]:
    """Backtrack over usable cells. Give the number of paths, or -1 at the limit, and the visits.

    `conflict[depth]` is the earliest cell of the path that stood in the way of the search past
    `depth`, or -1 after a success. A cell that fails with no earlier cell in conflict would fail on
    any path, so it stops being usable.
    """
    length = len(letters)
    path = np.empty(length, np.int64)
    tried = np.empty(length, np.int64)
    conflict = np.empty(length, np.int64)
    count = visits = dead_ends = 0
    for start in starts:
        depth = 0 if usable[0, start] else -1
        path[0], tried[0], conflict[0] = start, 0, length
        while depth >= 0:
            if depth == length - 1:
                for index in range(length if len(offsets) else 0):
                    offsets[count * length + index] = path[index]
                count += 1
                if count == most:
                    return count, visits + length
                conflict[depth], tried[depth] = -1, len(steps)
            if tried[depth] == len(steps):
                visits += 1
                dead_ends += conflict[depth] >= 0 and not straight
                if dead_ends > MAX_DEAD_ENDS:
                    return -1, visits
                if conflict[depth] >= depth and not straight:
                    usable[depth, path[depth]] = False
                if depth:
                    conflict[depth - 1] = min(conflict[depth - 1], conflict[depth])
                depth -= 1
                continue
            step = steps[tried[depth]]
            tried[depth] += 1
            offset = path[depth] + step
            if points[offset] != letters[depth + 1] or not usable[depth + 1, offset]:
                continue
            if straight and depth and step != path[1] - path[0]:
                continue
            earlier = depth - 1
            while earlier >= 0 and path[earlier] != offset:
                earlier -= 1
            if earlier >= 0:
                conflict[depth] = min(conflict[depth], earlier)
            else:
                depth += 1
                path[depth], tried[depth], conflict[depth] = offset, 0, length
    return count, visits
