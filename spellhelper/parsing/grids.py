"""A grid of any letters, from text or from a program's own rows."""

import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import partial
from math import isqrt
from typing import TypeAlias

from spellhelper.board import EMPTY, HIDDEN, Board, check_even
from spellhelper.errors import InputError, LimitError, Message, Warn, ignore
from spellhelper.parsing.layout import Notation, Split, find_rows, tidy_cells, too_large
from spellhelper.parsing.records import is_record, parse_json, parse_record
from spellhelper.reading import Reading

Rows: TypeAlias = Sequence[Sequence[str]]
"""Each row is a string of one character a cell, or a tuple if a tile has several letters."""

GridLike: TypeAlias = Board | Reading | str | Iterable[Iterable[str | None]]
"""A board, a grid's text, or rows that are strings or lists of cells."""

MAX_GRID_SIDE = 3000
MAX_TILE_LETTERS = 16
LIKELY_SQUARES = (16, 25, 36)
"""One line of so many cells is how Boggle boards are often written."""

_LONGEST_WITH_QU = 100_000
"""In characters. A larger grid has a QU by chance, and is slow to split at it."""
_MARKS = re.compile(r"(?<=[A-Za-z])(?:\*[0-9]{0,2}|[0-9]{1,2})")
_NESTED_ARRAY = re.compile(r'\s*\[\s*\[\s*"[^"]*"\s*,')
_LAYOUT = re.compile(r"""[\s,;|\u2502"'\[\]\u200b\ufeff]|(?<=[A-Za-z])\*""")
"""What a row holds only if it has to be parsed."""

_without_marks = partial(_MARKS.sub, "")


class ParsedRows(tuple[Sequence[str], ...]):
    """Rows that have been read once, and so are taken as they are, whatever their cells hold."""


def parse_grid(text: str, warn: Warn = ignore, *, pasted: bool = False) -> Rows:
    """Read a grid in any alphabet, in the case given.

    A game board loses its stars and minimum lengths, unless its rows are even only with them.
    With `pasted`, a stray line of text is refused, unless it could be a square of letters.
    """
    text = tidy_cells(text)
    if is_record(text):
        return given_grid(parse_record(text), warn)
    if _NESTED_ARRAY.match(text):
        tiles = _rows_of_rows(parse_json(text), warn)
        if max(len(tiles), len(tiles[0])) > MAX_GRID_SIDE:
            raise too_large(MAX_GRID_SIDE)
        return tiles

    splits: list[Split] = [str]
    if re.search(r"[*0-9](?<=[A-Za-z].)", text):
        splits.insert(0, _without_marks)
    if len(text) <= _LONGEST_WITH_QU and "qu" in text.lower():
        splits.append(_qu_tiles)
    pasted = pasted and not (text.strip().isalpha() and _square_warning([text.strip()]))
    rows = find_rows(text, Notation(MAX_GRID_SIDE, splits, long_tiles=True), warn, pasted=pasted)
    if rows[0].split is _qu_tiles:
        warn(Message("qu-tile", "QU was read as one tile, which makes the rows even."))
    numbered = (row.line for row in rows if re.search(r"[A-Za-z]\*?[0-9]", row.line.text))
    if rows[0].split is _without_marks and (line := next(numbered, None)):
        cause = f"Numbers after letters, as on line {line.number}, were taken as minimum lengths."
        warn(Message("numbers-skipped", cause))
    return [row_of(row.cells) for row in rows]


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
    rows = squared(rows) if square else rows
    for warning in grid_warnings(rows):
        warn(warning)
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
    if len(letter := _without_marks(cell)) == 1:
        return letter
    if len(cell) > MAX_TILE_LETTERS:
        raise LimitError(f"A cell has over {MAX_TILE_LETTERS} letters, the limit: shorten it.")
    return cell or EMPTY


def grid_warnings(rows: Rows) -> list[Message]:
    """What the cells themselves suggest is wrong, however they were given."""
    warnings = [hint] if (hint := _square_warning(rows)) else []
    for number, row in enumerate(rows):
        if HIDDEN in row:
            cause = f"? is no wildcard, so no word runs through {number},{row.index(HIDDEN)}"
            return [*warnings, Message("unknown-cell", cause, "fill in its letter.")]
    return warnings


def squared(rows: Rows) -> Rows:
    """One line as a square, row after row. Several lines stay as they are."""
    if len(rows) != 1:
        return rows
    cells = _square_cells(rows[0])
    if (side := isqrt(len(cells))) ** 2 != len(cells):
        raise InputError(f"A line of {len(cells)} cells cannot be a square: check its letters.")
    return [row_of(cells[first : first + side]) for first in range(0, len(cells), side or 1)]


def grid_text(rows: Rows) -> str:
    """Text that `parse_grid` reads back: plain rows, or JSON if a tile has several letters."""
    if all(isinstance(row, str) for row in rows):
        return "\n".join(map("".join, rows))
    return json.dumps([list(row) for row in rows], ensure_ascii=False).replace("], ", "],\n ")


def _square_warning(rows: Rows) -> Message | None:
    if len(rows) != 1 or (count := len(_square_cells(rows[0]))) not in LIKELY_SQUARES:
        return None
    cause = f"The grid was read as one row, but it may be {isqrt(count)}x{isqrt(count)}"
    return Message("maybe-square", cause, "part its rows, or say that it is a square.")


def _square_cells(line: Sequence[str]) -> Sequence[str]:
    """A line's cells, with Qu as one tile unless they make a square as they are."""
    is_square = isqrt(len(line)) ** 2 == len(line)
    return _qu_tiles(line) if isinstance(line, str) and not is_square else line


def _qu_tiles(letters: str) -> Sequence[str]:
    """A row's cells, with Boggle's Qu as one."""
    return re.findall(r"(?is)qu|.", letters) if "qu" in letters.lower() else letters


def _rows_of_text(text: str, warn: Warn) -> Rows:
    lines = text.replace("/", "\n").split("\n")
    lines = [line for line in (lines if lines[1:] else text.split()) if line]
    # Only the parser can tell a title from a row, or `C A T` from a column.
    is_plain = not lines or (len(lines[0]) > 1 and not re.match("[A-Z][a-z]{3}", lines[0]))
    return lines if is_plain and _stand_as_they_are(lines) else parse_grid(text, warn)


def _rows_of_rows(grid: Iterable[Iterable[str | None]], warn: Warn) -> Rows:
    try:
        given = list(grid)
        lines = [row for row in given if isinstance(row, str)]
        if len(lines) < len(given):
            check_even(rows := [_row_of_cells(row) for row in given])
            return rows
    except (TypeError, AttributeError):
        raise InputError(
            f"This {type(grid).__name__} is not a grid: give its text, or a list of its rows."
        ) from None
    has_holes = len({line.count(" ") for line in lines}) > 1  # Such spaces part no cells.
    if _stand_as_they_are([line.replace(" ", EMPTY) for line in lines] if has_holes else lines):
        return lines
    return parse_grid("\n".join(line.rstrip("\r\n") for line in lines), warn)


def _row_of_cells(row: Iterable[str | None]) -> Sequence[str]:
    if isinstance(row, str):
        return _composed(row)
    return row_of([cell if cell and len(cell) == 1 else parse_cell(cell or "") for cell in row])


def _stand_as_they_are(lines: list[str]) -> bool:
    """Whether the lines are even, and hold nothing but cells."""
    letters = "".join(lines)
    is_bare = letters.isalpha() or not _LAYOUT.search(letters)
    return is_bare and len(set(map(len, lines))) <= 1 and letters == _composed(letters)


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
