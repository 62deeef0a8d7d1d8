"""Three back ends made of Python's own containers."""

import sys
from bisect import bisect_left
from collections.abc import Collection
from typing import TypeAlias

from spellhelper.solver.grid.dfs import DfsBackend
from spellhelper.solver.grid.keys import KeyList

Node: TypeAlias = dict[str, "Node"]

_END = ""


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
