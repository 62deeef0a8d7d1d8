"""The search that takes over where paths explode, as among many cells of one letter.

It takes one word at a time, and first works back from the word's end to find the cells that each
of its letters could use. A path then meets a dead end only by running into itself.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from spellhelper.errors import LimitError
from spellhelper.solver.grid.field import NO_PLACE, Field, Layout, Places
from spellhelper.solver.grid.letters import code_points
from spellhelper.solver.grid.task import NO_PLACES
from spellhelper.solver.jit import kernel

MAX_FRUITLESS_VISITS = 20_000_000
MAX_TILINGS = 100_000
"""The most ways to lay out a word, or a start of it, in tiles of several letters."""


def count_paths(field: Field, word: str, most: int) -> tuple[int, int]:
    """How many paths a word has, counting no further than `most`, and how many visits that took."""
    count = visits = 0
    for cells in _tilings(field, word):
        more, cost = _run(field, cells, most - count, NO_PLACES)
        count, visits = count + more, visits + cost
        if count == most:
            break
    return count, visits


def list_paths(field: Field, word: str, places: Places) -> None:
    """Fill `places` with a word's paths, as `Hits.places` holds them."""
    unfilled = places.reshape(-1, len(word))
    for cells in _tilings(field, word):
        if not len(unfilled):
            break
        paths = np.empty((len(unfilled), len(cells)), np.uint32) if field.tiles else unfilled
        count, _ = _run(field, cells, len(paths), paths.ravel())
        unfilled[:count, : len(cells)], unfilled[:count, len(cells) :] = paths[:count], NO_PLACE
        unfilled = unfilled[count:]


def _tilings(field: Field, word: str) -> Iterator[str]:
    """Each way to write a word with one character of the field's text for each cell."""
    stack = [("", word) if field.tiles else (word, "")]
    for _ in range(MAX_TILINGS):
        if not stack:
            return
        cells, rest = stack.pop()
        if not rest:
            yield cells
            continue
        for cell, letters in [*field.tiles.items(), (rest[0], rest[0])]:
            if cell in field.spans and rest.startswith(letters):
                stack.append((cells + cell, rest[len(letters) :]))
    raise _hopeless(word, MAX_TILINGS)


def _hopeless(word: str, limit: int) -> LimitError:
    return LimitError(
        f"The search for {word[:40]!r} met over {limit:,} dead ends, the limit: "
        "leave that word out."
    )


def _run(field: Field, word: str, most: int, places: Places) -> tuple[int, int]:
    if any(len(field.places(letter)) < needed for letter, needed in Counter(word).items()):
        return 0, 0
    letters = code_points(word)
    spans = np.array([field.spans[letter] for letter in word], np.int64)
    usable = np.empty((len(word), len(field.points)), np.bool_)
    if not _mark_usable(field.layout, letters, field.by_letter, spans, usable):
        return 0, 0
    starts = field.places(word[0])
    count, visits = _trace(field.layout, letters, starts, usable, most, places)
    if count < 0:
        raise _hopeless("".join(field.tiles.get(cell, cell) for cell in word), MAX_FRUITLESS_VISITS)
    return count, visits


@kernel(allocates=False)
def _mark_usable(
    layout: Layout,
    letters: NDArray[np.uint32],
    by_letter: Places,
    spans: NDArray[np.int64],
    usable: NDArray[np.bool_],
) -> bool:
    """Set `usable[i, place]`, where letter i stands: could the word go on, were reuse allowed?"""
    points, steps, _ = layout
    last = len(letters) - 1
    for index in range(last, -1, -1):
        any_usable = False
        for place in by_letter[spans[index, 0] : spans[index, 1]]:
            goes_on = index == last
            for step in steps:
                if goes_on:
                    break
                near = place + step
                goes_on = points[near] == letters[index + 1] and usable[index + 1, near]
            usable[index, place] = goes_on
            any_usable |= goes_on
        if not any_usable:
            return False
    return True


@kernel
def _trace(
    layout: Layout,
    letters: NDArray[np.uint32],
    starts: Places,
    usable: NDArray[np.bool_],
    most: int,
    places: Places,
) -> tuple[int, int]:
    """Go depth first over usable cells. Give the paths found, or -1 at the limit, and the visits.

    `blame[depth]` is the earliest cell of the path that stood in the way of the search past
    `depth`, or -1 after a success. A cell that fails with no earlier cell to blame would fail on
    any path, so it stops being usable.
    """
    points, steps, straight = layout
    length = len(letters)
    path = np.empty(length, np.int64)
    tried = np.empty(length, np.int64)
    blame = np.empty(length, np.int64)
    count = visits = fruitless = 0
    for start in starts:
        depth = 0 if usable[0, start] else -1
        path[0], tried[0], blame[0] = start, 0, length
        while depth >= 0:
            if depth == length - 1:
                for index in range(length if len(places) else 0):
                    places[count * length + index] = path[index]
                count += 1
                if count == most:
                    return count, visits + length
                blame[depth], tried[depth] = -1, len(steps)
            if tried[depth] == len(steps):
                visits += 1
                fruitless += blame[depth] >= 0 and not straight
                if fruitless > MAX_FRUITLESS_VISITS:
                    return -1, visits
                if blame[depth] >= depth and not straight:
                    usable[depth, path[depth]] = False
                if depth:
                    blame[depth - 1] = min(blame[depth - 1], blame[depth])
                depth -= 1
                continue
            step = steps[tried[depth]]
            tried[depth] += 1
            place = path[depth] + step
            if points[place] != letters[depth + 1] or not usable[depth + 1, place]:
                continue
            if straight and depth and step != path[1] - path[0]:
                continue
            earlier = depth - 1
            while earlier >= 0 and path[earlier] != place:
                earlier -= 1
            if earlier >= 0:
                blame[depth] = min(blame[depth], earlier)
            else:
                depth += 1
                path[depth], tried[depth], blame[depth] = place, 0, length
    return count, visits
