"""Rating many grids in one call."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from operator import index as as_integer
from typing import cast

import numpy as np
from numpy.typing import NDArray

from spellhelper.errors import InputError
from spellhelper.parsing.grids import GridLike, Rows, given_grid, row_of
from spellhelper.solver.grid.encoding import encode_grid, encode_grids
from spellhelper.solver.grid.index import Index
from spellhelper.solver.grid.letters import code_points
from spellhelper.solver.grid.search import Query, in_threads, thread_count

GRIDS_PER_JOB = 2000
MAX_VALUE = 10**12
"""With this, no total overflows 64 bits."""


class Scorer:
    """Adds up the value of each grid's words."""

    def __init__(self, indexes: Sequence[Index], values: tuple[int, ...]) -> None:
        self.values = values
        self._indexes = indexes
        self._node_values = [index.node_values(values) for index in indexes if index.compact]

    def totals(
        self, grids: Sequence[GridLike], query: Query, square: bool, tiles: Mapping[str, str]
    ) -> list[int]:
        if not all(len(key) == 1 and (key + tiles[key]).isalpha() and tiles[key] for key in tiles):
            raise InputError("The tiles must map one letter to letters, as in {'q': 'qu'}.")
        threads = thread_count(query.threads, len(grids) // GRIDS_PER_JOB)
        one_thread = query._replace(threads=1)
        size = min(GRIDS_PER_JOB, len(grids) // threads + 1)

        def rate(first: int) -> list[int]:
            job = _Job(grids[first : first + size], first, square, tiles)
            totals, unsupported = self._bitboard_totals(job, query)
            for number in np.flatnonzero(unsupported).tolist():
                totals[number] = self._general_total(job.rows(number), one_thread)
            return cast(list[int], totals.tolist())

        return list(chain(*in_threads(rate, range(0, len(grids), size), threads)))

    def _bitboard_totals(
        self, job: "_Job", query: Query
    ) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        """The totals, and a mask of the grids that the bitboard search could not do."""
        totals = np.zeros(len(job.grids), np.int64)
        unsupported = np.full(len(totals), query.straight or not self._node_values, np.bool_)
        if not unsupported[0]:
            from spellhelper.solver.grid import bitboard

            for index, values in zip(self._indexes, self._node_values, strict=True):
                assert index.compact
                bitboard.add_totals(
                    index.compact.trie.nodes,
                    index.compact.alphabet.table,
                    values,
                    code_points(job.text(index)),
                    query.neighbours == 8,
                    bool(job.square),
                    totals,
                    unsupported,
                )
        return totals, unsupported

    def _general_total(self, rows: Rows, query: Query) -> int:
        lengths: dict[str, int] = {}
        for index in self._indexes:
            for key_id in index.key_ids(rows, query):
                length = len(index.keys.texts[key_id])
                for word in index.keys.words_of(key_id):
                    lengths[word] = min(length, lengths.get(word, length))
        return sum(self.values[min(length, len(self.values) - 1)] for length in lengths.values())


class _Job:
    """Some of the grids, as the caller gave them."""

    def __init__(
        self, grids: Sequence[GridLike], first: int, square: bool, tiles: Mapping[str, str]
    ) -> None:
        self.grids, self.square = grids, square
        self._first = first
        self._tiles = {
            case(short): case(tiles[short]) for short in tiles for case in (str.upper, str.lower)
        }

    def text(self, index: Index) -> str:
        fold = index.keys.fold
        return encode_grids(self.grids, fold, self._tiles) or "".join(
            [encode_grid(self.rows(number), fold) for number in range(len(self.grids))]
        )

    def rows(self, number: int) -> Rows:
        try:
            rows = given_grid(self.grids[number], _refuse, square=self.square)
        except InputError as error:
            raise type(error)(error.message.about(f"Grid {self._first + number}")) from None
        if tiles := self._tiles:
            return [row_of([tiles.get(cell, cell) for cell in row]) for row in rows]
        return rows


def checked_values(values: Iterable[int]) -> tuple[int, ...]:
    try:
        numbers = () if isinstance(values, Mapping) else tuple(map(as_integer, values))
    except TypeError:
        numbers = ()
    if not numbers or max(map(abs, numbers)) > MAX_VALUE:
        raise InputError(
            f"The values must be a list of whole numbers of up to {MAX_VALUE:,}: "
            "give one for each length of word, from 0."
        )
    return numbers


def _refuse(warning: str) -> None:
    """A bare number cannot carry a warning, so a grid that needs one is refused."""
    raise InputError(warning)
