"""What a search found."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TypeAlias

import numpy as np

from spellhelper.board import Cell
from spellhelper.solver.grid.keys import KeyList
from spellhelper.solver.grid.padded import NO_OFFSET, Offsets, PaddedGrid
from spellhelper.solver.grid.search import LetterResult

Path: TypeAlias = tuple[Cell, ...]
KeyListResult: TypeAlias = tuple[KeyList, PaddedGrid, list[LetterResult]]
"""What the search for one set of keys found."""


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

    def __init__(self, results: Sequence[KeyListResult], stats: SearchStats) -> None:
        self._results = results
        self._keys, self._padded, self._parts = results[0]  # The grids differ only in letters.
        self._is_plain = len(results) == 1 and not (self._keys.spellings or self._padded.tiles)
        """Whether each word is its own key and each cell one letter, so that all is in order."""
        self.stats = stats

    @property
    def path_count(self) -> int:
        """How many paths there are, of all words together."""
        if self._is_plain:
            return sum(int(part.counts.sum()) for part in self._parts)
        return sum(len(paths) for arrays in self._arrays.values() for paths in arrays)

    def to_dict(self) -> dict[str, list[Path]]:
        """Every path as Python objects. This is faster than looking up each word."""
        if not self._is_plain:
            return dict(self)
        used = np.zeros(len(self._padded.text), np.bool_)
        for part in self._parts:
            used[part.offsets] = True
        offsets = np.flatnonzero(used).astype(np.uint32)
        shared_cells = np.empty(len(used), object)
        shared_cells[offsets] = np.fromiter(self._padded.cells(offsets), object, len(offsets))
        result, words = {}, self._keys.texts
        for part in self._parts:
            cells = iter(shared_cells[part.offsets].tolist())
            for key_id, count, length in _entries(self._keys, part):
                result[words[key_id]] = _cut(cells, count, length)
        return result

    @cached_property
    def _arrays(self) -> dict[str, list[Offsets]]:
        """For each word, an array for each of its keys, with a path in each row."""
        arrays: dict[str, list[Offsets]] = {}
        for keys, _, parts in self._results:
            for part in parts:
                end = 0
                for key_id, count, length in _entries(keys, part):
                    begin, end = end, end + count * length
                    paths = part.offsets[begin:end].reshape(count, length)
                    for word in keys.words_of(key_id):
                        arrays.setdefault(word, []).append(paths)
        return {word: arrays[word] for word in sorted(arrays)}

    def __getitem__(self, word: str) -> list[Path]:
        paths: list[Path] = []
        for array in self._arrays[word]:
            if self._padded.tiles:
                used = array != NO_OFFSET
                cells = self._padded.cells(array[used])
                paths += [tuple(islice(cells, size)) for size in used.sum(axis=1).tolist()]
            else:
                paths += _cut(self._padded.cells(array.ravel()), *array.shape)
        return paths if self._is_plain else sorted(paths)

    def __contains__(self, word: object) -> bool:
        return word in self._arrays

    def __iter__(self) -> Iterator[str]:
        return iter(self._arrays)

    def __len__(self) -> int:
        if self._is_plain:
            return sum(len(part.key_ids) for part in self._parts)
        return len(self._arrays)

    def __repr__(self) -> str:
        return f"<Matches of {len(self):,} words and {self.path_count:,} paths>"


def _entries(keys: KeyList, part: LetterResult) -> Iterator[tuple[int, int, int]]:
    """Each key of a part, with the number and the length of its paths."""
    lengths = keys.lengths[part.key_ids]
    return zip(part.key_ids.tolist(), part.counts.tolist(), lengths.tolist(), strict=True)


def _cut(cells: Iterator[Cell], count: int, length: int) -> list[Path]:
    """Take `count` paths of `length` cells from the front."""
    return list(islice(zip(*[cells] * length), count))  # noqa: B905
