"""The readable search, shared by the back ends that are plain Python."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections import Counter, defaultdict
from functools import partial
from typing import Generic, TypeVar

import numpy as np

from spellhelper.solver.grid.field import NO_PLACE, Field
from spellhelper.solver.grid.keys import KeyList
from spellhelper.solver.grid.task import Hits, Searcher, Task

Prefix = TypeVar("Prefix")


class WalkedBackend(ABC, Generic[Prefix]):
    """A back end that only has to say how a prefix goes on. `Prefix` is its way to hold one."""

    releases_gil = False
    root: Prefix

    def __init__(self, keys: KeyList) -> None:
        self.words = keys.texts

    @abstractmethod
    def extend(self, prefix: Prefix, letter: str) -> Prefix | None:
        """The prefix with one more letter, or None if no word starts so."""

    @abstractmethod
    def is_word(self, prefix: Prefix) -> bool: ...

    @abstractmethod
    def size(self) -> tuple[int, int]: ...

    def searcher(self, field: Field) -> Searcher:
        return partial(self._walk, field)

    def _extend_by_tile(self, tiles: dict[str, str], prefix: Prefix, cell: str) -> Prefix | None:
        for letter in tiles.get(cell, cell):
            if (longer := self.extend(prefix, letter)) is None:
                return None
            prefix = longer
        return prefix

    def _walk(self, field: Field, task: Task) -> Hits:
        """Go depth first from each start, for as long as the path spells a prefix."""
        text, steps, tiles = field.text, field.steps.tolist()[::-1], field.tiles
        extend = partial(self._extend_by_tile, tiles) if tiles else self.extend
        found: Counter[str] = Counter()
        paths: defaultdict[str, list[int]] = defaultdict(list)
        visits, allowance, room = 0, task.allowance, task.room
        for start in task.starts.tolist():
            allowance += task.allowance_per_start
            first = extend(self.root, text[start])
            stack = [] if first is None else [([start], first)]
            while stack:
                path, prefix = stack.pop()
                visits += 1
                if len(path) >= task.min_cells and self.is_word(prefix):
                    word = field.spelt(path)
                    found[word] += 1
                    room -= len(path)
                    if task.keep_paths:
                        paths[word] += path + [NO_PLACE] * (len(word) - len(path))
                if visits > allowance or room < 0:
                    return Hits(visits, out_of_room=room < 0)
                for step in [path[1] - start] if field.straight and len(path) > 1 else steps:
                    place = path[-1] + step
                    if place not in path and (longer := extend(prefix, text[place])) is not None:
                        stack.append(([*path, place], longer))

        counts = np.zeros(len(task.key_ids), np.int64)
        places: list[int] = []
        for word in sorted(found):
            counts[bisect_left(self.words, word) - task.key_ids.start] = found[word]
            places += paths[word]
        return Hits(visits, counts, np.array(places, np.uint32))
