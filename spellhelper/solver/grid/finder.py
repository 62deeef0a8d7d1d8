"""`WordFinder`, through which every search is made."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from math import ceil
from sys import maxsize
from time import perf_counter

from spellhelper.errors import InputError, Warn, ignore
from spellhelper.parsing.files import WordsLike, given_words
from spellhelper.parsing.grids import GridLike, given_grid
from spellhelper.solver.grid.index import DEFAULT_BACKEND, Index, builder
from spellhelper.solver.grid.keys import KeyList, keys_by_folding
from spellhelper.solver.grid.matches import KeyListResult, Matches, SearchStats
from spellhelper.solver.grid.search import MAX_PATHS, Query, thread_count
from spellhelper.solver.grid.totals import Scorer, checked_values


class WordFinder:
    """A word list built once, to search many grids. Threads may share one.

    With `ignore_accents`, é is e, in the list and in the grids. Searches take these options:

    - `neighbours`: 8, or 4 to leave out diagonal steps.
    - `min_length`: the fewest letters that a word may have.
    - `straight`: words do not turn, as in a printed word search.
    - `threads`: how many to use. By default, large jobs use every core.
    - `square`: a grid of one line is a square, given row after row.
    - `warn`: is told what was skipped or assumed in reading the input.
    """

    def __init__(
        self,
        words: WordsLike,
        *,
        backend: str = DEFAULT_BACKEND,
        ignore_accents: bool = False,
        warn: Warn | None = None,
    ) -> None:
        build = builder(backend)
        entries = given_words(words, warn or ignore, phrases=True)
        started = perf_counter()
        self._name = backend
        self._indexes = [Index(keys, build) for keys in keys_by_folding(entries, ignore_accents)]
        self._build_seconds = perf_counter() - started
        self._scorer: Scorer | None = None

    def words(
        self,
        grid: GridLike,
        *,
        neighbours: int = 8,
        min_length: int = 1,
        straight: bool = False,
        threads: int | None = None,
        square: bool = False,
        warn: Warn | None = None,
    ) -> list[str]:
        """The words in a grid, sorted and in lower case. Fast however many paths they have."""
        query = _query(neighbours, min_length, straight, threads)
        rows = given_grid(grid, warn or ignore, square=square)
        return _spelt([(index.keys, index.key_ids(rows, query)) for index in self._indexes])

    def survey(
        self,
        grid: GridLike,
        *,
        neighbours: int = 8,
        min_length: int = 1,
        straight: bool = False,
        threads: int | None = None,
        square: bool = False,
        warn: Warn | None = None,
    ) -> tuple[list[str], SearchStats]:
        """What `words` gives, and what the general search for it cost."""
        query = _query(neighbours, min_length, straight, threads)
        results, stats = self._timed(grid, square, warn, query, None)
        found = [
            (keys, [key_id for part in parts for key_id in part.key_ids.tolist()])
            for keys, _, parts in results
        ]
        return _spelt(found), stats

    def paths(
        self,
        grid: GridLike,
        *,
        neighbours: int = 8,
        min_length: int = 1,
        straight: bool = False,
        threads: int | None = None,
        max_paths: int = MAX_PATHS,
        square: bool = False,
        warn: Warn | None = None,
    ) -> Matches:
        """The words in a grid, each with all its paths.

        Raises:
            LimitError: There are more than `max_paths` paths.
        """
        query = _query(neighbours, min_length, straight, threads)
        return Matches(*self._timed(grid, square, warn, query, max_paths))

    def totals(
        self,
        grids: Iterable[GridLike],
        values: Sequence[int],
        *,
        neighbours: int = 8,
        straight: bool = False,
        threads: int | None = None,
        square: bool = False,
        tiles: Mapping[str, str] | None = None,
    ) -> list[int]:
        """For each grid, the sum of the values of its words, each counted once.

        Args:
            values: `values[n]` is what a word of n letters is worth. The last is for longer ones.
            tiles: Letters that stand for a tile of several, as in `{"q": "qu"}`.

        Raises:
            InputError: A grid is faulty, or cannot be read without a guess.
        """
        query, values = _query(neighbours, 1, straight, threads), checked_values(values)
        if isinstance(grids, str) or not isinstance(grids, Iterable):
            raise InputError("The grids are not a list: put even a single one in a list.")
        scorer = self._scorer
        if scorer is None or scorer.values != values:
            scorer = self._scorer = Scorer(self._indexes, values)
        return scorer.totals(list(grids), query, square, tiles or {})

    def _timed(
        self, grid: GridLike, square: bool, warn: Warn | None, query: Query, max_paths: int | None
    ) -> tuple[list[KeyListResult], SearchStats]:
        _load_code(self._name)
        started = perf_counter()
        rows = given_grid(grid, warn or ignore, square=square)
        results = [index.search(rows, query, max_paths) for index in self._indexes]
        seconds = perf_counter() - started
        return results, SearchStats(
            backend=self._name,
            nodes=sum(nodes for nodes, _ in self._sizes),
            bytes=sum(size for _, size in self._sizes),
            visits=sum(part.visits for _, _, parts in results for part in parts),
            build_seconds=self._build_seconds,
            search_seconds=seconds,
        )

    @cached_property
    def _sizes(self) -> list[tuple[int, int]]:
        return [index.backend.size() for index in self._indexes]


def _query(neighbours: int, min_length: int, straight: bool, threads: int | None) -> Query:
    if neighbours not in (4, 8):
        raise InputError(f"A cell cannot have {neighbours!r} neighbours: use 4 or 8.")
    thread_count(threads, 1)
    try:
        return Query(int(neighbours), min(max(ceil(min_length), 1), maxsize), straight, threads)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{min_length!r} is not a minimum length: give a whole number.") from None


def _spelt(found: list[tuple[KeyList, list[int]]]) -> list[str]:
    """The words of some sorted keys, sorted."""
    keys, key_ids = found[0]
    if len(found) == 1 and not keys.spellings:
        return keys.spell(key_ids)
    return sorted({word for keys, key_ids in found for word in keys.spell(key_ids)})


@cache
def _load_code(backend: str) -> None:
    """Run a tiny search, so that importing and compiling fall outside the timed one."""
    Index(KeyList(["a"], str.lower), builder(backend)).search(["a"], Query(), 1)
