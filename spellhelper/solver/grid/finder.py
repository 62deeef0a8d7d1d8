"""The library's front door."""

from collections.abc import Iterable
from functools import cache, cached_property
from itertools import chain
from time import perf_counter

from spellhelper.solver.grid.backends import DEFAULT_BACKEND, builder
from spellhelper.solver.grid.field import Field, Grid
from spellhelper.solver.grid.letters import WordList
from spellhelper.solver.grid.matches import Matches, SearchStats
from spellhelper.solver.grid.search import MAX_PATHS, Part, Search


class WordFinder:
    """A word list built once, to search many grids. Threads may share one.

    Its searches take these options:

    - `neighbours`: 8, or 4 to leave out diagonal steps.
    - `min_length`: the fewest letters that a word may have.
    - `straight`: words do not turn, as in a printed word search.
    - `threads`: how many to use. By default, large grids use every core.
    """

    def __init__(self, words: Iterable[str], *, backend: str = DEFAULT_BACKEND) -> None:
        build = builder(backend)
        started = perf_counter()
        self._name = backend
        self._word_list = WordList(words)
        self._backend = build(self._word_list)
        self._build_seconds = perf_counter() - started

    def words(
        self,
        grid: Grid,
        *,
        neighbours: int = 8,
        min_length: int = 1,
        straight: bool = False,
        threads: int | None = None,
    ) -> list[str]:
        """The words in a grid, sorted and in lower case. Fast however many paths they have."""
        field = Field(grid, neighbours, straight)
        parts = Search(self._word_list, self._backend, field, min_length, None).run(threads)
        return self._spell(parts)

    def survey(
        self,
        grid: Grid,
        *,
        neighbours: int = 8,
        min_length: int = 1,
        straight: bool = False,
        threads: int | None = None,
    ) -> tuple[list[str], SearchStats]:
        """What `words` gives, and what it cost."""
        _, parts, stats = self._timed(grid, neighbours, min_length, straight, threads, None)
        return self._spell(parts), stats

    def paths(
        self,
        grid: Grid,
        *,
        neighbours: int = 8,
        min_length: int = 1,
        straight: bool = False,
        threads: int | None = None,
        max_paths: int = MAX_PATHS,
    ) -> Matches:
        """The words in a grid, each with all its paths.

        Raises:
            LimitError: There are more than `max_paths` paths.
        """
        found = self._timed(grid, neighbours, min_length, straight, threads, max_paths)
        return Matches(self._word_list, *found)

    def _timed(
        self,
        grid: Grid,
        neighbours: int,
        min_length: int,
        straight: bool,
        threads: int | None,
        max_paths: int | None,
    ) -> tuple[Field, list[Part], SearchStats]:
        _load_code(self._name)
        started = perf_counter()
        field = Field(grid, neighbours, straight)
        parts = Search(self._word_list, self._backend, field, min_length, max_paths).run(threads)
        seconds = perf_counter() - started
        stats = SearchStats(
            backend=self._name,
            nodes=self._size[0],
            bytes=self._size[1],
            visits=sum(part.visits for part in parts),
            build_seconds=self._build_seconds,
            search_seconds=seconds,
        )
        return field, parts, stats

    @cached_property
    def _size(self) -> tuple[int, int]:
        return self._backend.size()

    def _spell(self, parts: list[Part]) -> list[str]:
        return sorted(chain.from_iterable(self._word_list.spell(part.word_ids) for part in parts))


def find_words(
    grid: Grid,
    words: Iterable[str],
    *,
    neighbours: int = 8,
    min_length: int = 1,
    straight: bool = False,
    backend: str = DEFAULT_BACKEND,
) -> list[str]:
    """Which of the words are in the grid, sorted and in lower case. See `WordFinder`."""
    finder = WordFinder(words, backend=backend)
    return finder.words(grid, neighbours=neighbours, min_length=min_length, straight=straight)


def find_paths(
    grid: Grid,
    words: Iterable[str],
    *,
    neighbours: int = 8,
    min_length: int = 1,
    straight: bool = False,
    backend: str = DEFAULT_BACKEND,
) -> Matches:
    """The words that are in the grid, each with all its paths. See `WordFinder`."""
    finder = WordFinder(words, backend=backend)
    return finder.paths(grid, neighbours=neighbours, min_length=min_length, straight=straight)


@cache
def _load_code(backend: str) -> None:
    """Run a tiny search, so that importing and compiling fall outside the timed one."""
    word_list = WordList(["a"])
    Search(word_list, builder(backend)(word_list), Field("a", 8, False), 1, 1).run(1)
