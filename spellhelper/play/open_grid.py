"""A grid that is not a tower, with the player's choices. It never changes: each step makes another.

Steps are instant. The slow work, reading a printed list and searching, waits for `searched`.
"""

from __future__ import annotations

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple

from spellhelper.board import Cell, Tile, parse_tile
from spellhelper.errors import InputError, LimitError, Message, SetupError
from spellhelper.parsing.text import text_of
from spellhelper.parsing.wordlists import Entries, run_together
from spellhelper.play.grids import (
    Findings,
    GridOptions,
    PuzzleGrid,
    PuzzleWords,
    grid_of_reading,
    search_grid,
)
from spellhelper.play.listing import Listed, printed_list
from spellhelper.play.word_search import Solution, solve
from spellhelper.solver.grid import BACKENDS
from spellhelper.solver.lexicon import Lexicon
from spellhelper.sources import Source, read_source

MAX_PUZZLE_WORDS = 500
"""A longer list is a dictionary, whose words are not all expected to be in the grid."""
MAX_PATHS = 1_000_000
"""Fewer than the library lists, as these become Python objects."""
NO_LIST = Message("no-list", "No list of words was found around the grid", "type the list.")
_LEAST_ROWS = 5
"""Beside a Boggle board, a word on the screen is no list."""
CHOICES: Mapping[str, tuple[object, ...]] = {
    "straight": (False, True),
    "neighbours": (4, 8),
    "min_length": tuple(range(1, 100)),
    "ignore_accents": (False, True),
    "words_only": (False, True),
    "backend": BACKENDS,
    "threads": tuple(range(1, 257)),
}


class Searched(NamedTuple):
    options: GridOptions
    """The player's choices, and the defaults for the rest."""
    findings: Findings
    solution: Solution | None
    """Present if the list is a puzzle's."""
    printed: str
    """The list that was read from the picture, an entry a line, if it is the one in use."""


@dataclass(frozen=True, eq=False)
class OpenGrid:
    letters: PuzzleGrid
    source: Source | None = None
    """The board as it was read, unless the grid was typed."""
    own_list: PuzzleWords | None = None
    list_text: str = ""
    """The player's list as it was given, to be edited."""
    reads_list: bool = False
    """Whether the picture's list is wanted. With no list, the dictionary is searched for."""
    choices: tuple[tuple[str, Any], ...] = ()
    """The fields of `GridOptions` that the player has set."""
    ticks: frozenset[str] = frozenset()
    id: str = field(default_factory=secrets.token_hex)
    """Stays the same from step to step."""
    key: str = field(default_factory=secrets.token_hex, init=False)
    """Differs for each step."""

    @classmethod
    def of(cls, source: Source) -> OpenGrid:
        letters = grid_of_reading(source.reading, source.picture)
        return cls(letters, source).with_printed_list()

    def retyped(self, letters: PuzzleGrid) -> OpenGrid:
        """The same list and choices for other letters. If most are the same, so is the picture."""
        old = self.letters
        if (letters.height, letters.width) == (old.height, old.width):
            same = {cell for cell in old.cells if letters[cell].upper() == old[cell].upper()}
            if 2 * len(same) > old.height * old.width:
                doubts = {cell: doubt for cell, doubt in old.doubts.items() if cell in same}
                return replace(self, letters=replace(old, rows=letters.rows, doubts=doubts))
        return OpenGrid(letters, None, self.own_list, self.list_text, choices=self.choices)

    def corrected(self, cell: Cell, text: str) -> OpenGrid:
        return replace(self, letters=self.letters.corrected(cell, text))

    def squared(self) -> OpenGrid:
        return self.retyped(self.letters.squared())

    def with_list(self, content: str | bytes) -> OpenGrid:
        """An empty text chooses the dictionary."""
        if not content or not (text := text_of("The list", content)).strip():
            return replace(self, own_list=None, reads_list=False)
        own_list = PuzzleWords.from_text(content)
        return replace(self, own_list=own_list, list_text=text, reads_list=False)

    def with_printed_list(self) -> OpenGrid:
        """Look for the list in the picture. If it shows none, the dictionary stands in."""
        return replace(self, own_list=None, reads_list=True)

    def with_choices(self, **choices: object) -> OpenGrid:
        for name, value in choices.items():
            if value not in CHOICES.get(name, ()):
                raise InputError(f"{str(value)[:40]!r} is no choice of {name}: pick another.")
        return replace(self, choices=tuple((dict(self.choices) | choices).items()))

    def ticked(self, word: str, is_ticked: bool) -> OpenGrid:
        return replace(self, ticks=self.ticks | {word} if is_ticked else self.ticks - {word})

    def searched(self, dictionary: Lexicon) -> Searched:
        """Find the words. This blocks, unless only ticks have changed since the last call."""
        return _search(self.letters, self.own_list, self.reads_list, self.choices, dictionary)

    def as_tower(self) -> tuple[Source, list[tuple[Cell, Tile | None]]]:
        """The board as it was read, and the cells that the player has since set in the grid."""
        if not (source := self.source):
            return read_source("The grid", self.letters.text), []
        read = grid_of_reading(source.reading)
        return source, [
            (cell, parse_tile(self.letters[cell].upper()))
            for cell in read.cells
            if self.letters[cell] != read[cell]
            or (cell in read.doubts and cell not in self.letters.doubts)
        ]


def solve_puzzle(
    letters: PuzzleGrid, own_list: PuzzleWords | None, dictionary: Lexicon, **choices: object
) -> Searched:
    """Solve a word search for a given list, or else the printed one. Raises if there is none."""
    grid = OpenGrid(letters, own_list=own_list, reads_list=not own_list).with_choices(**choices)
    if not (own_list or _read_list(letters, dictionary)):
        raise InputError(NO_LIST)
    if own_list and len(own_list.entries.listed) > MAX_PUZZLE_WORDS:
        raise LimitError(f"A puzzle's list has up to {MAX_PUZZLE_WORDS} entries: shorten it.")
    return grid.searched(dictionary)


_all_words = lru_cache(maxsize=1)(PuzzleWords.ours)


@lru_cache(maxsize=1)
def _read_list(letters: PuzzleGrid, dictionary: Lexicon) -> list[Listed]:
    if letters.picture is None or not letters.reading or len(letters.rows) < _LEAST_ROWS:
        return []
    from spellhelper.vision.printed_list import read_text_around

    return printed_list(
        read_text_around(letters.picture, letters.reading), letters.rows, dictionary
    )


@lru_cache(maxsize=1)
def _search(
    letters: PuzzleGrid,
    words: PuzzleWords | None,
    reads_list: bool,
    choices: tuple[tuple[str, Any], ...],
    dictionary: Lexicon,
) -> Searched:
    try:
        listed = _read_list(letters, dictionary) if reads_list else []
    except SetupError as error:
        listed = []
        cause = f"No list was read, as {error.message.cause}"
        unread = Message("list-unread", cause, error.message.remedy)
        letters = replace(letters, notes=(*letters.notes, unread))
    words = _printed_words(listed) if listed else words
    defaults = GridOptions(min_length=1 if words else 3, max_paths=MAX_PATHS)
    is_puzzle = False
    if words and len(words.entries.listed) <= MAX_PUZZLE_WORDS:
        # A short list is searched for sooner than the compiled search is loaded.
        defaults = replace(defaults, straight=True, ignore_accents=bool(listed), backend="trie")
        is_puzzle = not dict(choices).get("words_only")
    options, solution = replace(defaults, **dict(choices)), None
    if words and is_puzzle:
        options = replace(options, min_length=1)
        entries, sought = words.entries
        words = replace(words, entries=Entries(entries, [*sought, *map(run_together, entries)]))
    findings = search_grid(letters, words or _all_words(dictionary), options)
    if is_puzzle:
        mends = {word: f"read as {read_as.upper()}" for word, read_as in listed if read_as}
        solution = solve(letters, findings, mends)
    return Searched(options, findings, solution, "\n".join(word.upper() for word, _ in listed))


def _printed_words(listed: list[Listed]) -> PuzzleWords:
    entries = [word for word, _ in listed]
    parts = [part for entry in entries for part in entry.split()]
    warnings = tuple(
        Message("word-mended", f"The list's {old.upper()} was taken for {word.upper()}.")
        for word, old in listed
        if old
    )
    return PuzzleWords(Entries(entries, entries + parts), warnings)
