"""One set of keys in one back end, and the choice of search for a grid."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from spellhelper.parsing.grids import Rows
from spellhelper.solver.grid.compact import CompactTrie
from spellhelper.solver.grid.field import Field, folded
from spellhelper.solver.grid.keys import KeyList
from spellhelper.solver.grid.matches import Harvest
from spellhelper.solver.grid.notation import DECLINED, GRID_END, written
from spellhelper.solver.grid.search import GridSearch, Query
from spellhelper.solver.grid.task import Backend


class Index:
    def __init__(self, keys: KeyList, build: Callable[[KeyList], Backend]) -> None:
        self.keys = keys
        self.backend = build(keys)
        self.compact = self.backend if type(self.backend) is CompactTrie else None
        """The back end, if the search for small grids can use it."""

    def search(self, rows: Rows, query: Query, max_paths: int | None) -> Harvest:
        field = Field(folded(rows, self.keys.fold), query.neighbours, query.straight)
        search = GridSearch(self.keys, self.backend, field, query.min_length, max_paths)
        return self.keys, field, search.run(query.threads)

    def key_ids(self, rows: Rows, query: Query) -> list[int]:
        """The keys in a grid, sorted."""
        compact = None if query.straight else self.compact
        if compact and (text := written(rows, self.keys.fold)) != GRID_END:
            ids: list[int] = _small_search()(
                *compact.trie,
                compact.alphabet.table,
                text.encode("utf-32-le"),
                query.neighbours == 8,
                self.keys.lengths,
                query.min_length,
            ).tolist()
            if ids != [DECLINED]:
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
def _small_search() -> Callable[..., NDArray[np.int32]]:
    """Imported late, as it needs Numba, and once, as an import costs a tenth of a search."""
    from spellhelper.solver.grid.small import key_ids

    return key_ids
