"""Grids that are not towers, such as Boggle boards and word searches: no game rule applies.

`find`, the Python calls and the page all open, correct and search a grid here.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import product
from typing import TypeAlias

from spellhelper.board import BLANK, Cell, no_such_cell
from spellhelper.errors import InputError, LimitError, Message
from spellhelper.geometry import Box, Pixels
from spellhelper.parsing.boards import MAX_BOARD_SIDE
from spellhelper.parsing.files import WordsLike, given_words, list_content, parse_list
from spellhelper.parsing.grids import (
    GridLike,
    ParsedRows,
    Rows,
    given_grid,
    grid_text,
    grid_warnings,
    parse_cell,
    parse_grid,
    row_of,
    rows_of_reading,
    squared,
)
from spellhelper.parsing.records import is_record
from spellhelper.parsing.text import blaming, text_of
from spellhelper.parsing.wordlists import Entries, parse_entries, run_together
from spellhelper.reading import Doubt, Reading
from spellhelper.solver.grid import DEFAULT_BACKEND, MAX_PATHS, Matches, SearchStats, WordFinder
from spellhelper.solver.grid.letters import has_accents
from spellhelper.solver.lexicon import Lexicon
from spellhelper.sources import read_source

Paths: TypeAlias = Mapping[str, Sequence[Sequence[Cell]]]

EXAMPLES_SHOWN = 10


@dataclass(frozen=True, slots=True, eq=False)
class PuzzleGrid:
    """A grid in any alphabet. `rows[row][column]` is a cell's letters, `#` or `.`."""

    rows: Rows
    notes: tuple[str, ...] = ()
    """What was skipped or assumed in reading it."""
    doubts: Mapping[Cell, Doubt] = field(default_factory=dict)
    reading: Reading | None = None
    """As first read, if it was. It tells where the cells lie in `picture`."""
    picture: Pixels | None = field(default=None, repr=False)

    def __getitem__(self, cell: Cell) -> str:
        return self.rows[cell[0]][cell[1]]

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    @property
    def cells(self) -> Iterator[Cell]:
        return product(range(self.height), range(self.width))

    @property
    def warnings(self) -> tuple[str, ...]:
        return (*self.notes, *grid_warnings(self.rows))

    @property
    def is_unlike_a_tower(self) -> bool:
        """Whether it is too large for one, or mostly in another alphabet."""
        is_large = max(self.height, self.width) > MAX_BOARD_SIDE
        return is_large or 2 * sum(self[c].isascii() for c in self.cells) < self.height * self.width

    @property
    def text(self) -> str:
        """The rows as they might be typed."""
        return grid_text(self.rows)

    def squared(self) -> PuzzleGrid:
        """One line folded into a square. A grid of several rows stays as it is."""
        if self.height != 1:
            return self
        rows = squared(self.rows)
        doubts = {divmod(column, len(rows)): doubt for (_, column), doubt in self.doubts.items()}
        return PuzzleGrid(rows, self.notes, doubts)

    def corrected(self, cell: Cell, text: str) -> PuzzleGrid:
        """A copy with one cell set by the player, and so no longer in doubt."""
        if cell[0] not in range(self.height) or cell[1] not in range(self.width):
            raise no_such_cell(cell, self.height, self.width)
        letters = parse_cell(text)
        if len(letters) > 1 and any(c.isascii() and not c.isalpha() for c in letters):
            raise InputError(f"{text!r} is not a cell: give letters, # or a full stop.")
        doubts = {other: doubt for other, doubt in self.doubts.items() if other != cell}
        return replace(self, rows=_with_cells(self.rows, {cell: letters}), doubts=doubts)


def open_grid(
    name: str,
    content: Pixels | bytes | str,
    *,
    region: Box | None = None,
    grid: int = 1,
    pasted: bool = False,
) -> PuzzleGrid:
    """The grid in a picture or a text, as `sources.load_content` gives it or as it was typed."""
    notes: list[str] = []
    if isinstance(content, bytes | str):
        content = text_of(name, content, notes.append)
        if not is_record(content):
            with blaming(name):
                rows = parse_grid(content, notes.append, pasted=pasted)
            return PuzzleGrid(rows, tuple(notes))
    source = read_source(name, content, region=region, grid=grid)
    return grid_of_reading(source.reading, source.picture)


def grid_of_reading(reading: Reading, picture: Pixels | None = None) -> PuzzleGrid:
    """A tile such as Qu is in doubt for a tower, which has none. Here it is just a tile."""
    doubts = {
        cell: doubt
        for cell, doubt in reading.doubts.items()
        if not (doubt.code == "face" and cell in reading.faces)
    }
    return PuzzleGrid(rows_of_reading(reading), reading.warnings, doubts, reading, picture)


def grid_of_rows(grid: GridLike) -> PuzzleGrid:
    """The grid that a program holds."""
    if isinstance(grid, Reading):
        return grid_of_reading(grid)
    notes: list[str] = []
    rows = given_grid(grid, notes.append)
    return PuzzleGrid(rows, tuple(note for note in notes if note not in grid_warnings(rows)))


@dataclass(frozen=True, eq=False)
class PuzzleWords:
    """The words to look for. Keep it between searches: it holds on to what they built."""

    entries: Entries = field(repr=False)
    warnings: tuple[str, ...] = ()
    _finders: dict[tuple[str, bool], WordFinder] = field(default_factory=dict, init=False)

    @classmethod
    def ours(cls, lexicon: Lexicon) -> PuzzleWords:
        """A dictionary, of which no word is expected to be in the grid."""
        return cls(Entries([], list(lexicon)))

    @classmethod
    def from_text(cls, content: str | bytes, name: str = "The list") -> PuzzleWords:
        notes: list[str] = []
        entries = parse_list(parse_entries, content, name, notes.append)
        return cls(entries, tuple(notes))

    @classmethod
    def given(cls, words: WordsLike) -> PuzzleWords:
        """A program's own words, a `Path` or an open file."""
        if content := list_content(words):
            return cls.from_text(*content)
        listed = given_words(words)
        return cls(Entries(listed, listed))

    @cached_property
    def has_accents(self) -> bool:
        return has_accents("".join(self.entries.sought))

    def finder(self, backend: str, ignore_accents: bool) -> WordFinder:
        key = backend, ignore_accents
        if key not in self._finders:
            words = self.entries.sought
            self._finders[key] = WordFinder(words, backend=backend, ignore_accents=ignore_accents)
        return self._finders[key]


@dataclass(frozen=True, slots=True, kw_only=True)
class GridOptions:
    """As `WordFinder` describes them."""

    neighbours: int = 8
    min_length: int = 1
    straight: bool = False
    ignore_accents: bool = False
    words_only: bool = False
    backend: str = DEFAULT_BACKEND
    threads: int | None = None
    max_paths: int = MAX_PATHS


@dataclass(frozen=True)
class Findings:
    words: Paths
    """Each word as the list spells it, in lower case, with its paths unless `words_only`."""
    listed: Sequence[str] = field(repr=False)
    """The entries of a given list that are long enough to have been looked for."""
    doubtful: frozenset[str]
    """The words that cannot be made without a doubtful cell."""
    warnings: tuple[str, ...]
    """Of the grid, the list and the search."""
    stats: SearchStats

    @cached_property
    def missing(self) -> tuple[str, ...]:
        """The entries that were not found. `cat dog` counts as found if both its words were."""
        found = set(self.words) if self.listed else set()
        entries = dict.fromkeys(entry.strip().lower() for entry in self.listed)
        return tuple(e for e in entries if e not in found and not found.issuperset(e.split()))

    @property
    def path_count(self) -> int:
        return self.words.path_count if isinstance(self.words, Matches) else 0


def search_grid(
    grid: PuzzleGrid, choice: PuzzleWords, options: GridOptions | None = None, *, hints: bool = True
) -> Findings:
    """Find the words. This blocks, and the first search on a machine has to compile.

    `hints` may cost a second search, to tell whether ignoring accents would find more.
    """
    options = options or GridOptions()
    words, stats = _search(grid.rows, choice, options)
    words_only = replace(options, words_only=True)
    doubtful: frozenset[str] = frozenset()
    if grid.doubts:
        covered = _with_cells(grid.rows, dict.fromkeys(grid.doubts, BLANK))
        sure, _ = _search(covered, choice, words_only)
        doubtful = frozenset(words).difference(sure)
    hint = _accent_hint(grid, choice, words_only, words) if hints else []
    listed = choice.entries.listed
    if options.min_length > 1:
        listed = [entry for entry in listed if len(run_together(entry)) >= options.min_length]
    return Findings(words, listed, doubtful, (*grid.warnings, *choice.warnings, *hint), stats)


def doubt_warning(findings: Findings) -> Message:
    """For a front end that cannot mark each doubtful word."""
    words = some_of(sorted(findings.doubtful))
    return Message("doubtful-words", f"Words that need a doubtful tile {words}")


def stats_line(cost: SearchStats) -> str:
    return (
        f"{cost.backend}: {cost.nodes:,} nodes, {cost.bytes:,} bytes, {cost.visits:,} cell visits, "
        f"build {cost.build_seconds * 1000:,.1f} ms, search {cost.search_seconds * 1000:,.1f} ms."
    )


def some_of(words: Sequence[str], most: int = EXAMPLES_SHOWN) -> str:
    """A count and the first few words, for a message."""
    return f"({len(words):,}): {', '.join(words[:most])}{', ...' * (len(words) > most)}"


def _search(rows: Rows, choice: PuzzleWords, options: GridOptions) -> tuple[Paths, SearchStats]:
    finder = choice.finder(options.backend, options.ignore_accents)
    with_paths = partial(finder.paths, max_paths=options.max_paths)
    found = (finder.survey if options.words_only else with_paths)(
        ParsedRows(rows),
        neighbours=options.neighbours,
        min_length=options.min_length,
        straight=options.straight,
        threads=options.threads,
    )
    if isinstance(found, Matches):
        return found, found.stats
    return dict.fromkeys(found[0], ()), found[1]


def _accent_hint(
    grid: PuzzleGrid, choice: PuzzleWords, options: GridOptions, found: Mapping[str, object]
) -> list[Message]:
    letters = "".join(map("".join, map(set, grid.rows)))
    if options.ignore_accents or not (choice.has_accents or has_accents(letters)):
        return []
    try:
        loosely, _ = _search(grid.rows, choice, replace(options, ignore_accents=True))
    except LimitError:
        return []
    if not (more := [word for word in loosely if word not in found]):
        return []
    cause = f"Words that differ from the grid only in their accents {some_of(more, 3)}"
    return [Message("accents", cause, "ignore accents to find them.")]


def _with_cells(rows: Rows, letters: Mapping[Cell, str]) -> Rows:
    changed = list(rows)
    for (row, column), text in letters.items():
        changed[row] = row_of([*changed[row][:column], text, *changed[row][column + 1 :]])
    return changed
