"""The back ends by name, and a word list built in one of them."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from spellhelper.errors import InputError
from spellhelper.parsing.grids import Rows
from spellhelper.solver.grid.compact import BruteForce, CompactTrie
from spellhelper.solver.grid.encoding import GRID_END, UNSUPPORTED, encode_grid
from spellhelper.solver.grid.keys import KeyList
from spellhelper.solver.grid.matches import KeyListResult
from spellhelper.solver.grid.packed import PackedTrie
from spellhelper.solver.grid.padded import PaddedGrid, folded
from spellhelper.solver.grid.plain import LinkedTrie, PrefixSet, SortedList
from spellhelper.solver.grid.search import GridSearch, Query
from spellhelper.solver.grid.task import Backend

_BUILDERS: dict[str, Callable[[KeyList], Backend]] = {
    "compact-trie": CompactTrie,
    "packed-trie": PackedTrie,
    "trie": LinkedTrie,
    "sorted-list": SortedList,
    "set": PrefixSet,
    "brute-force": BruteForce,
}

BACKENDS = tuple(_BUILDERS)
COMPILED_BACKENDS = ("compact-trie", "brute-force")
DEFAULT_BACKEND = "compact-trie"


def builder(name: str) -> Callable[[KeyList], Backend]:
    if name not in _BUILDERS:
        raise InputError(f"There is no back end called {name!r}: use {', '.join(BACKENDS)}.")
    return _BUILDERS[name]


class Index:
    """One set of keys in one back end. It chooses the search that suits a grid."""

    def __init__(self, keys: KeyList, build: Callable[[KeyList], Backend]) -> None:
        self.keys = keys
        self.backend = build(keys)
        self.compact = self.backend if type(self.backend) is CompactTrie else None
        """The back end, if the search for small grids can use it."""

    def search(self, rows: Rows, query: Query, max_paths: int | None) -> KeyListResult:
        padded = PaddedGrid(folded(rows, self.keys.fold), query.neighbours, query.straight)
        search = GridSearch(self.keys, self.backend, padded, query.min_length, max_paths)
        return self.keys, padded, search.run(query.threads)

    def key_ids(self, rows: Rows, query: Query) -> list[int]:
        """The keys in a grid, sorted."""
        compact = None if query.straight else self.compact
        if compact and (text := encode_grid(rows, self.keys.fold)) != GRID_END:
            ids: list[int] = _bitboard_search()(
                *compact.trie,
                compact.alphabet.table,
                text.encode("utf-32-le"),
                query.neighbours == 8,
                self.keys.lengths,
                query.min_length,
            ).tolist()
            if ids != [UNSUPPORTED]:
                ids.sort()
                return ids
        _, _, parts = self.search(rows, query, None)
        return [key_id for part in parts for key_id in part.key_ids.tolist()]

    def node_values(self, values: Sequence[int]) -> NDArray[np.int64]:
        """For each node of the compact trie, what its words are worth."""
        assert self.compact
        by_key = np.array(values, np.int64).take(self.keys.lengths, mode="clip") * self._word_counts
        return np.append(by_key, 0)[self.compact.trie.word_ids]

    @cached_property
    def _word_counts(self) -> NDArray[np.int64]:
        spellings = self.keys.spellings
        return np.array([len(spellings.get(key, "1")) for key in self.keys.texts], np.int64)


@cache
def _bitboard_search() -> Callable[..., NDArray[np.int32]]:
    """Imported late, as it needs Numba, and once, as an import costs a tenth of a search."""
    from spellhelper.solver.grid.bitboard import key_ids

    return key_ids
