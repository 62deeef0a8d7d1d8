"""The readable search, and three back ends for it that are made of Python's own containers."""

import sys
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection
from functools import partial
from typing import Generic, TypeAlias, TypeVar

import numpy as np

from spellhelper.solver.grid.keys import KeyList
from spellhelper.solver.grid.padded import NO_OFFSET, PaddedGrid
from spellhelper.solver.grid.task import Searcher, Task, TaskResult

Prefix = TypeVar("Prefix")
Node: TypeAlias = dict[str, "Node"]

_END = ""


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


class LinkedTrie(DfsBackend[Node]):
    """Each node maps a letter to the next node, and holds `_END` if a word ends there."""

    def __init__(self, keys: KeyList) -> None:
        super().__init__(keys)
        self.root = {}
        end: Node = {}
        for word in self.words:
            node = self.root
            for letter in word:
                node = node.setdefault(letter, {})
            node[_END] = end

    def extend(self, prefix: Node, letter: str) -> Node | None:
        return prefix.get(letter)

    def is_word(self, prefix: Node) -> bool:
        return _END in prefix

    def size(self) -> tuple[int, int]:
        nodes = [self.root]
        for node in nodes:
            nodes.extend(child for letter, child in node.items() if letter != _END)
        return len(nodes), sum(map(sys.getsizeof, nodes))


class SortedList(DfsBackend[tuple[str, int]]):
    """Binary search. A prefix is held with the index of the first word that starts with it."""

    root = ("", 0)

    def extend(self, prefix: tuple[str, int], letter: str) -> tuple[str, int] | None:
        longer = prefix[0] + letter
        first = bisect_left(self.words, longer, prefix[1])
        fits = first < len(self.words) and self.words[first].startswith(longer)
        return (longer, first) if fits else None

    def is_word(self, prefix: tuple[str, int]) -> bool:
        return self.words[prefix[1]] == prefix[0]

    def size(self) -> tuple[int, int]:
        return len(self.words), _bytes(self.words)


class PrefixSet(DfsBackend[str]):
    """One hash set of the words, and one of their other prefixes."""

    root = ""

    def __init__(self, keys: KeyList) -> None:
        super().__init__(keys)
        self._whole = set(self.words)
        self._partial = {word[:end] for word in self.words for end in range(1, len(word))}
        self._partial -= self._whole

    def extend(self, prefix: str, letter: str) -> str | None:
        longer = prefix + letter
        return longer if longer in self._partial or longer in self._whole else None

    def is_word(self, prefix: str) -> bool:
        return prefix in self._whole

    def size(self) -> tuple[int, int]:
        return len(self._whole) + len(self._partial), _bytes(self._whole) + _bytes(self._partial)


def _bytes(strings: Collection[str]) -> int:
    return sys.getsizeof(strings) + sum(map(sys.getsizeof, strings))
