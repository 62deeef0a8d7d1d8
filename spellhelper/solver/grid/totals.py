"""Scoring many grids in one call."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from operator import index as as_integer

import numpy as np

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
        self._tries = [
            (i.keys.fold, i.compact, i.node_values(values)) for i in indexes if i.compact
        ]

    def totals(
        self, grids: Sequence[GridLike], query: Query, square: bool, tiles: Mapping[str, str]
    ) -> list[int]:
        if not all(len(key) == 1 and (key + tiles[key]).isalpha() and tiles[key] for key in tiles):
            raise InputError("The tiles must map one letter to letters, as in {'q': 'qu'}.")
        threads = thread_count(query.threads, len(grids) // GRIDS_PER_JOB)
        one_thread = query._replace(threads=1)
        size = min(GRIDS_PER_JOB, len(grids) // threads + 1)
        tiles = {case(key): case(tiles[key]) for key in tiles for case in (str.upper, str.lower)}

        def rows_of(number: int) -> Rows:
            try:
                rows = given_grid(grids[number], _refuse, square=square)
            except InputError as error:
                raise type(error)(error.message.about(f"Grid {number}")) from None
            return [row_of([tiles.get(c, c) for c in row]) for row in rows] if tiles else rows

        def batch_totals(first: int) -> list[int]:
            batch = grids[first : first + size]
            totals = np.zeros(len(batch), np.int64)
            tries = [] if query.straight else self._tries
            unsupported = np.full(len(batch), not tries, np.bool_)
            for fold, compact, values in tries:
                from spellhelper.solver.grid.bitboard import add_totals

                text = encode_grids(batch, fold, tiles) or "".join(
                    [encode_grid(rows_of(first + number), fold) for number in range(len(batch))]
                )
                words = compact.trie.nodes, compact.alphabet.table, values
                shape = query.neighbours == 8, bool(square)
                add_totals(*words, code_points(text), *shape, totals, unsupported)
            for number in np.flatnonzero(unsupported).tolist():
                totals[number] = self._general_total(rows_of(first + number), one_thread)
            return totals.tolist()

        return list(chain(*in_threads(batch_totals, range(0, len(grids), size), threads)))

    def _general_total(self, rows: Rows, query: Query) -> int:
        lengths: dict[str, int] = {}
        for index in self._indexes:
            for key_id in index.key_ids(rows, query):
                length = len(index.keys.texts[key_id])
                for word in index.keys.words_of(key_id):
                    lengths[word] = min(length, lengths.get(word, length))
        return sum(self.values[min(length, len(self.values) - 1)] for length in lengths.values())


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
