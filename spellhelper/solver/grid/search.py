"""One search of one grid: its tasks, its threads and its limits."""

import sys
import threading
from collections.abc import Callable, Iterable
from itertools import accumulate
from numbers import Integral
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from spellhelper.errors import InputError, LimitError, Message
from spellhelper.solver.grid.compact import CompactTrie
from spellhelper.solver.grid.keys import KeyList
from spellhelper.solver.grid.padded import Offsets, PaddedGrid
from spellhelper.solver.grid.task import Backend, Task
from spellhelper.system import usable_cores

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_PATHS = 20_000_000
MAX_PATH_CELLS = 100_000_000

_CELL_LIMIT = f"{MAX_PATH_CELLS:,} cells in all paths together"
_CELLS_BEFORE_COUNTING = 10_000_000
"""A task with more is counted before it is listed, so that a refusal costs little memory."""
_CELLS_PER_THREAD = 20_000
"""With less than this to search, a thread costs about as much as it saves."""

# Past these numbers of visits, paths are taken to be exploding. Real lists and grids stay well
# under them, and a false alarm costs only time.
_VISITS_PER_TASK = 10_000
_VISITS_PER_WORD = 20
_MOST_VISITS_PER_START = 5000


class Query(NamedTuple):
    """The options of a search, as `WordFinder` describes them."""

    neighbours: int = 8
    min_length: int = 1
    straight: bool = False
    threads: int | None = None


class LetterResult(NamedTuple):
    """The words found that start with one letter, with their paths end to end."""

    key_ids: NDArray[np.intp]
    counts: NDArray[np.int64]
    offsets: Offsets
    visits: int


class GridSearch:
    """Looks for each first letter's words apart, so that nothing is left to merge or sort.

    A `max_paths` of None asks for the words only.
    """

    def __init__(
        self,
        keys: KeyList,
        backend: Backend,
        padded: PaddedGrid,
        min_length: int,
        max_paths: int | None,
    ) -> None:
        self._keys = keys
        self._padded = padded
        self._searcher = backend.searcher(padded)
        self._releases_gil = isinstance(backend, CompactTrie)
        self._min_length = min_length
        self._keep_paths = max_paths is not None
        self._max_paths = self._paths_left = min(max_paths or 0, MAX_PATH_CELLS)
        self._cells_left = MAX_PATH_CELLS
        self._lock = threading.Lock()

    def run(self, threads: int | None) -> list[LetterResult]:
        """The parts in the order of their words. None for `threads` picks by the grid's size."""
        threads = thread_count(threads, len(self._padded.text) // _CELLS_PER_THREAD)
        ids = {letter: self._keys.starting_with(letter) for letter in self._padded.initials()}
        letters = [letter for letter in ids if ids[letter]]
        if threads == 1 or not self._releases_gil:
            return [self._find(letter, ids[letter]) for letter in letters]
        largest_first = sorted(letters, key=lambda a: -len(ids[a]) * len(self._padded.offsets(a)))
        found = in_threads(lambda letter: self._find(letter, ids[letter]), largest_first, threads)
        parts = dict(zip(largest_first, found, strict=True))
        return [parts[letter] for letter in letters]

    def _find(self, letter: str, ids: range) -> LetterResult:
        task = Task(
            starts=self._padded.starts(letter),
            first_id=ids.start,
            end_id=ids.stop,
            min_cells=1 if self._padded.tiles else self._min_length,
            keep_paths=self._keep_paths,
            cell_budget=_CELLS_BEFORE_COUNTING if self._keep_paths else sys.maxsize,
            visit_budget=_VISITS_PER_TASK + _VISITS_PER_WORD * len(ids),
            visits_per_start=min(_VISITS_PER_WORD * len(ids), _MOST_VISITS_PER_START),
        )
        hits = self._searcher(task)
        if only_counted := hits.out_of_cells:
            hits = self._searcher(task._replace(keep_paths=False, cell_budget=self._cells_left))
            if hits.out_of_cells:
                raise _too_many(_CELL_LIMIT)
        if hits.counts is None:
            return self._find_word_by_word(ids, hits.visits)
        found = (hits.counts != 0).nonzero()[0]  # Far faster than on the integers.
        part = LetterResult(ids.start + found, hits.counts[found], hits.offsets, hits.visits)
        key_ids, counts, _, _ = kept = self._long_enough(part)
        self._charge(int(counts.sum()), int(counts @ self._keys.lengths[key_ids]))
        if only_counted:
            offsets = self._searcher(task._replace(cell_budget=sys.maxsize)).offsets
            return self._long_enough(part._replace(offsets=offsets))
        return kept

    def _long_enough(self, part: LetterResult) -> LetterResult:
        """A back end counts cells, so among tiles of several letters it is given no minimum."""
        if not self._padded.tiles:
            return part
        lengths = self._keys.lengths[part.key_ids]
        wanted = lengths >= self._min_length
        offsets = part.offsets
        if len(offsets):
            offsets = offsets[np.repeat(wanted, part.counts * lengths)]
        return LetterResult(part.key_ids[wanted], part.counts[wanted], offsets, part.visits)

    def _find_word_by_word(self, ids: range, visits: int) -> LetterResult:
        """Take over a task whose paths explode."""
        from spellhelper.solver.grid import backtracking

        words, counts = self._keys.texts, {}
        for key_id in ids:
            if len(word := words[key_id]) >= self._min_length:
                most = min(self._paths_left, self._cells_left // len(word))
                count, cost = backtracking.count_paths(self._padded, word, max(most, 0) + 1)
                self._charge(count, count * len(word))
                visits += cost
                if count:
                    counts[key_id] = count
        sizes = {key_id: count * len(words[key_id]) for key_id, count in counts.items()}
        offsets = np.empty(sum(sizes.values()) if self._keep_paths else 0, np.uint32)
        if self._keep_paths:
            for (key_id, size), end in zip(sizes.items(), accumulate(sizes.values()), strict=True):
                backtracking.list_paths(self._padded, words[key_id], offsets[end - size : end])
        return LetterResult(
            np.fromiter(counts, np.intp), np.fromiter(counts.values(), np.int64), offsets, visits
        )

    def _charge(self, paths: int, cells: int) -> None:
        """Count paths against the limits."""
        if not self._keep_paths:
            return
        with self._lock:
            self._paths_left -= paths
            self._cells_left -= cells
        if self._paths_left < 0:
            raise _too_many(f"{self._max_paths:,} paths")
        if self._cells_left < 0:
            raise _too_many(_CELL_LIMIT)


def thread_count(asked: int | None, worthwhile: int) -> int:
    """What the caller asked for, or else as many as are worthwhile, up to one a core."""
    if asked is None:
        return min(usable_cores(), worthwhile) if worthwhile > 1 else 1
    if not isinstance(asked, Integral) or asked < 1:
        raise InputError(f"A search cannot use {asked!r} threads: give 1 or more.")
    return int(asked)


def in_threads(work: Callable[[Job], Result], jobs: Iterable[Job], threads: int) -> list[Result]:
    """The results in the jobs' order. An error or an interrupt drops the jobs not yet begun."""
    if threads == 1:
        return [work(job) for job in jobs]
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, jobs))


def _too_many(limit: str) -> LimitError:
    remedy = "ask for the words only, or raise the minimum length."
    return LimitError(Message("too-many-paths", f"The answer is over the limit of {limit}", remedy))
