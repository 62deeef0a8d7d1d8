"""A grid of any letters, from text or from a program's own rows."""

import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from math import isqrt
from typing import TypeAlias

from spellhelper.board import EMPTY, Board
from spellhelper.errors import InputError, LimitError, Message
from spellhelper.parsing.layout import find_rows, qu_tiles, tidy_cells
from spellhelper.parsing.records import is_record, parse_record
from spellhelper.parsing.text import Warn, ignore
from spellhelper.reading import Reading

Rows: TypeAlias = Sequence[Sequence[str]]
"""Each row is a string of one character a cell, or a tuple if a tile has several letters."""

GridLike: TypeAlias = Board | Reading | str | Iterable[Iterable[str | None]]
"""A board, a grid's text, or rows that are strings or lists of cells."""

MAX_GRID_SIDE = 3000
MAX_TILE_LETTERS = 16
LIKELY_SQUARES = (16, 25, 36)
"""One line of so many cells is how Boggle boards are often written."""

_MARKED_LETTER = re.compile(r"[*0-9](?<=[A-Za-z].)")
_MARKED_CELL = re.compile(r"([A-Za-z])\*?[0-9]{0,2}")
_NESTED_ARRAY = re.compile(r'\s*\[\s*\[\s*"')
_LONGEST_JSON = MAX_GRID_SIDE**2 // 100
_LAYOUT = re.compile(r"""[\s,;|│"'\[\]\u200b\ufeff]|(?<=[A-Za-z])\*""")
"""What a row holds only if it has to be parsed."""


class ParsedRows(tuple[Sequence[str], ...]):
    """Rows that have been read once, and so are taken as they are, whatever their cells hold."""


def parse_grid(text: str, warn: Warn = ignore) -> Rows:
    """Read a grid in any alphabet, in the case given.

    A game board loses its stars and minimum lengths. Elsewhere, digits are cells.
    """
    text = tidy_cells(text)
    if is_record(text):
        return given_grid(parse_record(text), warn)
    if rows := _nested_tiles(text):
        return rows

    def rows_of(marks: bool) -> Rows:
        notes: list[str] = []
        rows = find_rows(text, MAX_GRID_SIDE, notes.append, marks=marks, tiles=True)
        numbered = (row for row in rows if marks and re.search(r"[A-Za-z]\*?[0-9]", row.written))
        if row := next(numbered, None):
            cause = (
                f"Numbers after letters, as on line {row.number}, were taken as the game's "
                "minimum lengths and not as cells."
            )
            notes.append(Message("numbers-skipped", cause))
        for note in notes:
            warn(note)
        return [row_of(row.cells) for row in rows]

    if not _MARKED_LETTER.search(text):
        return rows_of(marks=False)
    try:
        return rows_of(marks=True)
    except LimitError:
        raise
    except InputError as error:
        try:
            return rows_of(marks=False)
        except InputError:
            raise error from None


def given_grid(grid: GridLike, warn: Warn = ignore, *, square: bool = False) -> Rows:
    """The rows of a grid in any form that a program may hold it.

    With `square`, one line is folded into a square.
    """
    rows: Rows
    if isinstance(grid, str):
        rows = _rows_of_text(grid, warn)
    elif isinstance(grid, ParsedRows):
        rows = grid
    elif isinstance(grid, Board):
        rows = grid.rows
    elif isinstance(grid, Reading):
        for warning in grid.warnings:
            warn(warning)
        rows = rows_of_reading(grid)
    else:
        rows = _rows_of_rows(grid, warn)
    if square:
        return squared(rows)
    if hint := square_warning(rows):
        warn(hint)
    return rows


def rows_of_reading(reading: Reading) -> Rows:
    """The board's letters, with whatever else its tiles show in their place."""
    return [
        row_of([reading.faces.get((row, column), letter) for column, letter in enumerate(letters)])
        for row, letters in enumerate(reading.board.rows)
    ]


def row_of(cells: Sequence[str]) -> Sequence[str]:
    """A row as `Rows` holds it. No cell is an empty string."""
    line = cells if isinstance(cells, str) else "".join(cells)
    return line if len(line) == len(cells) else tuple(cells)


def parse_cell(text: str) -> str:
    """One cell as a program or a correction gives it: `A`, `Qu`, `#`, or nothing for a hole."""
    cell = _composed(text.strip())
    if not cell.isalpha() and (marked := _MARKED_CELL.fullmatch(cell)):
        return marked[1]
    if len(cell) > MAX_TILE_LETTERS:
        raise LimitError(f"A cell has over {MAX_TILE_LETTERS} letters, the limit: shorten it.")
    return cell or EMPTY


def square_warning(rows: Rows) -> Message | None:
    if len(rows) != 1 or (count := len(_square_cells(rows[0]))) not in LIKELY_SQUARES:
        return None
    cause = f"The grid was read as one row, but it may be {isqrt(count)}x{isqrt(count)}"
    return Message("maybe-square", cause, "part its rows, or say that it is a square.")


def squared(rows: Rows) -> Rows:
    """One line as a square, row after row. Several lines stay as they are."""
    if len(rows) != 1:
        return rows
    cells = _square_cells(rows[0])
    if (side := isqrt(len(cells))) ** 2 != len(cells):
        raise InputError(f"A line of {len(cells)} cells cannot be a square: check its letters.")
    return [row_of(cells[first : first + side]) for first in range(0, len(cells), side or 1)]


def grid_text(rows: Rows) -> str:
    """Text that `parse_grid` reads back: as a person would type it, or else as JSON."""
    if all(isinstance(row, str) for row in rows):
        return "\n".join(map("".join, rows))
    spaced = "\n".join(map(" ".join, rows))
    with suppress(InputError):
        if parse_grid(spaced) == list(rows):
            return spaced
    return json.dumps([list(row) for row in rows], ensure_ascii=False).replace("], ", "],\n ")


def _nested_tiles(text: str) -> Rows | None:
    """The rows of a JSON array of arrays of cells, if some of those have several letters."""
    if len(text) <= _LONGEST_JSON and _NESTED_ARRAY.match(text):
        with suppress(ValueError, TypeError, AttributeError, RecursionError):
            rows = _even([_row_of_cells(row) for row in json.loads(text)])
            if len(rows[0]) > 1 and not all(isinstance(row, str) for row in rows):
                return rows
    return None


def _square_cells(line: Sequence[str]) -> Sequence[str]:
    """A line's cells, with Qu as one tile unless they make a square as they are."""
    is_square = isqrt(len(line)) ** 2 == len(line)
    return qu_tiles(line) if isinstance(line, str) and not is_square else line


def _rows_of_text(text: str, warn: Warn) -> Rows:
    lines = text.replace("/", " ").split()
    letters = "".join(lines)
    # Only the parser can tell a title from a row, or `C A T` from a column.
    one_case = letters.islower() or letters.isupper() or letters.lower() == letters.upper()
    if one_case and _is_one_row_a_line(text, lines) and (rows := _as_they_stand(lines)) is not None:
        return rows
    try:
        return parse_grid(text, warn)
    except InputError:
        if _is_one_row_a_line(text, lines) and (rows := _as_they_stand(lines)):
            return rows
        raise


def _is_one_row_a_line(text: str, lines: list[str]) -> bool:
    """Whether spaces, if there are any, part rows and not cells."""
    if not lines or (" " not in text and "\t" not in text):
        return True
    return len(lines[0]) > 1 and "\n" not in text.strip() and "/" not in text


def _rows_of_rows(grid: Iterable[Iterable[str | None]], warn: Warn) -> Rows:
    try:
        given = list(grid)
        lines = [row for row in given if isinstance(row, str)]
        if len(lines) == len(given):
            return _rows_of_lines(lines, warn)
        return _even([_row_of_cells(row) for row in given])
    except (TypeError, AttributeError):
        raise InputError(
            f"This {type(grid).__name__} is not a grid: give its text, or a list of its rows."
        ) from None


def _rows_of_lines(lines: list[str], warn: Warn) -> Rows:
    if (rows := _as_they_stand(lines)) is not None:
        return rows
    try:
        return parse_grid("\n".join(line.rstrip("\r\n") for line in lines), warn)
    except InputError:
        if len(set(map(len, lines))) > 1 and _LAYOUT.search("".join(lines)):
            raise
        return _even([_composed(line) for line in lines])  # Any spaces in them are holes.


def _row_of_cells(row: Iterable[str | None]) -> Sequence[str]:
    if isinstance(row, str):
        return _composed(row)
    return row_of([cell if cell and len(cell) == 1 else parse_cell(cell or "") for cell in row])


def _as_they_stand(lines: list[str]) -> Rows | None:
    """The lines, if they are even and hold nothing but cells."""
    letters = "".join(lines)
    if not letters.isalpha() and _LAYOUT.search(letters):
        return None
    rows = lines if letters.isascii() else [_composed(line) for line in lines]
    return rows if len(set(map(len, rows))) <= 1 else None


def _even(rows: Rows) -> Rows:
    for number, row in enumerate(rows, start=1):
        if len(row) != len(rows[0]):
            raise InputError(
                f"Row {number} has {len(row)} cells but row 1 has {len(rows[0])}: "
                "fill empty cells with a full stop."
            )
    return rows


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
