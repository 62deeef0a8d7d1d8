"""The readable search, shared by the back ends that are plain Python."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections import Counter, defaultdict
from functools import partial
from typing import Generic, TypeVar

import numpy as np

from spellhelper.solver.grid.keys import KeyList
from spellhelper.solver.grid.padded import NO_OFFSET, PaddedGrid
from spellhelper.solver.grid.task import Searcher, Task, TaskResult

Prefix = TypeVar("Prefix")


class DfsBackend(ABC, Generic[Prefix]):
    """A back end that only has to say how a prefix goes on. `Prefix` is its way to hold one."""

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

    def searcher(self, padded: PaddedGrid) -> Searcher:
        return partial(self._search, padded)

    def _extend_by_tile(self, tiles: dict[str, str], prefix: Prefix, cell: str) -> Prefix | None:
        for letter in tiles.get(cell, cell):
            if (longer := self.extend(prefix, letter)) is None:
                return None
            prefix = longer
        return prefix

    def _search(self, padded: PaddedGrid, task: Task) -> TaskResult:
        """Go depth first from each start, for as long as the path spells a prefix."""
        text, steps, tiles = padded.text, padded.steps.tolist()[::-1], padded.tiles
        extend = partial(self._extend_by_tile, tiles) if tiles else self.extend
        found: Counter[str] = Counter()
        paths: defaultdict[str, list[int]] = defaultdict(list)
        visits, visit_budget, cell_budget = 0, task.visit_budget, task.cell_budget
        for start in task.starts.tolist():
            visit_budget += task.visits_per_start
            first = extend(self.root, text[start])
            stack = [] if first is None else [([start], first)]
            while stack:
                path, prefix = stack.pop()
                visits += 1
                if len(path) >= task.min_cells and self.is_word(prefix):
                    word = padded.spelt(path)
                    found[word] += 1
                    cell_budget -= len(path)
                    if task.keep_paths:
                        paths[word] += path + [NO_OFFSET] * (len(word) - len(path))
                if visits > visit_budget or cell_budget < 0:
                    return TaskResult(visits, out_of_cells=cell_budget < 0)
                for step in [path[1] - start] if padded.straight and len(path) > 1 else steps:
                    offset = path[-1] + step
                    if offset not in path and (longer := extend(prefix, text[offset])) is not None:
                        stack.append(([*path, offset], longer))

        counts = np.zeros(task.end_id - task.first_id, np.int64)
        offsets: list[int] = []
        for word in sorted(found):
            counts[bisect_left(self.words, word) - task.first_id] = found[word]
            offsets += paths[word]
        return TaskResult(visits, counts, np.array(offsets, np.uint32))
