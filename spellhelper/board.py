"""The board: an immutable grid of tiles, with a text form that round-trips."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence, Sized
from dataclasses import dataclass
from functools import cache
from string import ascii_uppercase
from typing import TypeAlias

from spellhelper.errors import InputError

Cell: TypeAlias = tuple[int, int]
"""A position: (row, column), from 0, top left."""

BLANK = "#"
EMPTY = "."
HIDDEN = "?"

TILE_PATTERN = re.compile(r"([A-Z])(\*?)([0-9]{0,2})|[#.?]")
"""One cell of the text form. The groups are its letter, star and minimum length."""
_TILE_OR_STRAY = re.compile(rf"{TILE_PATTERN.pattern}|.")
FIX_PATTERN = re.compile(r"\s*(\d{1,4})\s*[, ]\s*(\d{1,4})\s*[= ]\s*(\S+)\s*")
"""A correction. The groups are its row, its column and what the cell holds."""
_FACES = frozenset(ascii_uppercase + BLANK + HIDDEN)


@dataclass(frozen=True, slots=True)
class Tile:
    """A capital, `#` for a blank, or `?` for a tile that cannot be seen.

    A `min_length` of 0 means none.
    """

    letter: str
    star: bool = False
    min_length: int = 0

    def __post_init__(self) -> None:
        if self.letter not in _FACES:
            raise InputError(f"{self.letter!r} is not a tile: use a capital from A to Z, or #.")
        if not 0 <= self.min_length <= 99:
            raise InputError(f"A minimum length of {self.min_length} is not from 0 to 99.")
        if not self.is_letter and (self.star or self.min_length):
            raise InputError("Only a letter has a star or a minimum length: give the tile one.")

    @property
    def is_blank(self) -> bool:
        return self.letter == BLANK

    @property
    def is_hidden(self) -> bool:
        return self.letter == HIDDEN

    @property
    def is_letter(self) -> bool:
        """Whether a word can run through it."""
        return self.letter not in (BLANK, HIDDEN)

    def __str__(self) -> str:
        return f"{self.letter}{'*' * self.star}{self.min_length or ''}"


@cache
def parse_tile(text: str) -> Tile | None:
    """Read one cell of the text form, such as `A`, `E*5`, `#` or `.` (empty, giving None)."""
    match = TILE_PATTERN.fullmatch(text)
    if match is None:
        raise InputError(f"{text!r} is not a tile: write one like A, A*, E5, # or a full stop.")
    letter, star, digits = match.groups()
    if letter:
        return Tile(letter, bool(star), int(digits or 0))
    return None if text == EMPTY else Tile(text)


def no_such_cell(cell: Cell, height: int, width: int) -> InputError:
    return InputError(
        f"There is no cell {cell[0]},{cell[1]}: rows run from 0 to {height - 1} "
        f"and columns from 0 to {width - 1}."
    )


def check_even(rows: Sequence[Sized]) -> None:
    for number, row in enumerate(rows, start=1):
        if len(row) != len(rows[0]):
            raise InputError(
                f"Row {number} has {len(row)} cells but row 1 has {len(rows[0])}: "
                "fill empty cells with a full stop."
            )


def parse_fix(text: str) -> tuple[Cell, Tile | None]:
    """Read a correction such as `3,0=Q`."""
    match = FIX_PATTERN.fullmatch(text)
    if not match:
        raise InputError(f"{text!r} is not ROW,COL=LETTER, such as 3,0=Q.")
    return (int(match[1]), int(match[2])), parse_tile(match[3].upper())


@dataclass(frozen=True, slots=True, repr=False)
class Board:
    """Rows of tiles from the top, with None for an empty cell. Index it by (row, column)."""

    tiles: tuple[tuple[Tile | None, ...], ...]

    def __post_init__(self) -> None:
        if not self.tiles or not self.tiles[0]:
            raise InputError("The board is empty: give at least one row of tiles.")
        check_even(self.tiles)

    @classmethod
    def from_text(cls, text: str) -> Board:
        """Read exactly the form that `str(board)` prints."""
        rows = (_TILE_OR_STRAY.finditer(row) for row in text.split())
        return cls(tuple(tuple(parse_tile(cell[0]) for cell in row) for row in rows))

    @classmethod
    def from_columns(cls, columns: Iterable[Iterable[Tile]], height: int) -> Board:
        """Stack each column's tiles, given from the bottom up, in a board `height` rows high."""
        stacks = [list(column) for column in columns]
        return cls(
            tuple(
                tuple(stack[level] if level < len(stack) else None for stack in stacks)
                for level in reversed(range(height))
            )
        )

    @property
    def height(self) -> int:
        return len(self.tiles)

    @property
    def width(self) -> int:
        return len(self.tiles[0])

    @property
    def rows(self) -> tuple[str, ...]:
        """The rows as one character a cell, without stars or minimum lengths."""
        return tuple("".join(t.letter if t else EMPTY for t in row) for row in self.tiles)

    @property
    def columns(self) -> tuple[tuple[Tile, ...], ...]:
        """Each column's tiles from the bottom up, without its empty cells."""
        return tuple(
            tuple(tile for tile in reversed(column) if tile)
            for column in zip(*self.tiles, strict=True)
        )

    @property
    def tallest(self) -> int:
        """How many tiles the fullest column holds."""
        return max(map(len, self.columns))

    @property
    def tile_count(self) -> int:
        return sum(map(len, self.columns))

    def column_name(self, column: int) -> str:
        """How a sentence points to a column."""
        names = {0: "the left column", self.width - 1: "the right column"}
        return names.get(column, f"column {column + 1} from the left")

    @property
    def stars(self) -> tuple[Cell, ...]:
        return tuple(cell for cell, tile in self.items() if tile.star)

    def items(self) -> Iterator[tuple[Cell, Tile]]:
        """Every tile with its cell, in reading order."""
        for row, tiles in enumerate(self.tiles):
            for column, tile in enumerate(tiles):
                if tile:
                    yield (row, column), tile

    def with_tile(self, cell: Cell, tile: Tile | None) -> Board:
        """A copy with one cell replaced."""
        if cell not in self:
            raise no_such_cell(cell, self.height, self.width)
        rows = [list(row) for row in self.tiles]
        rows[cell[0]][cell[1]] = tile
        return Board(tuple(map(tuple, rows)))

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width

    def __getitem__(self, cell: Cell) -> Tile | None:
        """The tile in a cell: None if the cell is empty or off the board."""
        return self.tiles[cell[0]][cell[1]] if cell in self else None

    def __str__(self) -> str:
        return "\n".join("".join(str(tile or EMPTY) for tile in row) for row in self.tiles)

    def __repr__(self) -> str:
        return f"Board.from_text({' '.join(str(self).split())!r})"
