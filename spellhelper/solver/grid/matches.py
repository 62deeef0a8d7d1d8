"""What a search found."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TypeAlias

import numpy as np

from spellhelper.board import Cell
from spellhelper.solver.grid.field import Field, Places
from spellhelper.solver.grid.letters import WordList
from spellhelper.solver.grid.search import Part

Path: TypeAlias = tuple[Cell, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class SearchStats:
    """What a search cost. The times leave out loading and compiling the back end's code."""

    backend: str
    nodes: int
    """Trie nodes with the root, or entries for a back end that is not a trie."""
    bytes: int
    visits: int
    """Steps onto a cell that extends a prefix."""
    build_seconds: float
    search_seconds: float


class Matches(Mapping[str, list[Path]]):
    """Each word found, in lower case, with its paths. Both are sorted.

    Paths stay in flat arrays, and become Python objects each time a word is looked up.
    """

    def __init__(
        self, word_list: WordList, field: Field, parts: list[Part], stats: SearchStats
    ) -> None:
        self._word_list = word_list
        self._field = field
        self._parts = parts
        self.stats = stats

    @property
    def path_count(self) -> int:
        """How many paths there are, of all words together."""
        return sum(int(part.counts.sum()) for part in self._parts)

    def to_dict(self) -> dict[str, list[Path]]:
        """Every path as Python objects. This is faster than looking up each word."""
        used = np.zeros(len(self._field.text), np.bool_)
        for part in self._parts:
            used[part.places] = True
        places = np.flatnonzero(used).astype(np.uint32)
        shared_cells = np.empty(len(used), object)
        shared_cells[places] = np.fromiter(self._field.cells(places), object, len(places))
        result = {}
        for part in self._parts:
            cells = iter(shared_cells[part.places].tolist())
            for word, count, length in self._entries(part):
                result[word] = _cut(cells, count, length)
        return {word: result[word] for word in sorted(result)}

    @cached_property
    def _arrays(self) -> dict[str, Places]:
        """For each word, its paths as the rows of an array."""
        arrays = {}
        for part in self._parts:
            end = 0
            for word, count, length in self._entries(part):
                begin, end = end, end + count * length
                arrays[word] = part.places[begin:end].reshape(count, length)
        return {word: arrays[word] for word in sorted(arrays)}

    def _entries(self, part: Part) -> Iterator[tuple[str, int, int]]:
        """Each word of a part, with the number and the length of its paths."""
        words, lengths = (
            self._word_list.spell(part.word_ids),
            self._word_list.lengths[part.word_ids],
        )
        return zip(words, part.counts.tolist(), lengths.tolist(), strict=True)

    def __getitem__(self, word: str) -> list[Path]:
        paths = self._arrays[word]
        return _cut(self._field.cells(paths.ravel()), *paths.shape)

    def __contains__(self, word: object) -> bool:
        return word in self._arrays

    def __iter__(self) -> Iterator[str]:
        return iter(self._arrays)

    def __len__(self) -> int:
        return sum(len(part.word_ids) for part in self._parts)

    def __repr__(self) -> str:
        return f"<Matches of {len(self):,} words and {self.path_count:,} paths>"


def _cut(cells: Iterator[Cell], count: int, length: int) -> list[Path]:
    """Take `count` paths of `length` cells from the front."""
    return list(islice(zip(*[cells] * length), count))  # noqa: B905
