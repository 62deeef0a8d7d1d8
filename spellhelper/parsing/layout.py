"""Finding the rows of a grid in text, whatever parts its cells and whatever stands above it."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from spellhelper.board import EMPTY
from spellhelper.errors import InputError, LimitError
from spellhelper.parsing.text import Warn, quoted

MAX_TITLE_LINES = 10
TOWER_WIDTH = 9

_LONGEST_CELL = 10
"""In characters, with its marks, quotes and separator."""
_DELIMITERS = ",;\t|│"
_WRAPPING = "\"'`“”‘’[](){}"  # noqa: RUF001
_CONTENT = re.compile(r"\S[^\n]*")
_RULED_LINE = re.compile(r"[+|:\s]*+(?:---|===|[\u2500-\u257f])[-=+|:\s\u2500-\u257f]*")
_SIZE = re.compile(r"\W*([0-9]{1,4}) ?[xX×] ?([0-9]{1,4})\W*")  # noqa: RUF001
_ROW_NUMBER = re.compile(r"\s*([0-9]{1,4})[.:)]?[\s,;|│]+(?=[^\s0-9,;|│])")
_MARKS = re.compile(r"(?<=[A-Za-z])(?:\*[0-9]{0,2}|[0-9]{1,2})")
_TITLE_SIGNS = re.compile(
    r":|[0-9]{3}|\b[A-Z][a-z]{3,}\b|(?i:tower|puzzmo|board|search|boggle|puzzle|grid)"
)


Line: TypeAlias = tuple[int, str]
"""A line's number, from 1, and its text."""


class Size(NamedTuple):
    line: int
    columns: int
    rows: int


@dataclass(frozen=True, slots=True)
class Row:
    """One line of the text, without its separators."""

    number: int
    source: str
    cells: str
    letters: str
    """The cells without their marks, and so one character each."""
    groups: tuple[int, ...] = ()
    """The lengths of its runs of cells, if separators part it into runs and not into cells."""
    parted: bool = False
    """Whether separators part it, and mostly into single cells."""
    margins: tuple[int, int] = (0, 0)
    """How many of its first and last cells are a spreadsheet's empty fields."""

    @property
    def width(self) -> int:
        return len(self.letters)

    @property
    def is_bare(self) -> bool:
        return self.margins[0] == self.width

    def trimmed(self, left: int, right: int) -> "Row":
        """Without some of its margins."""
        part = slice(left, -right or None)
        return replace(self, cells=self.cells[part], letters=self.letters[part])


def find_rows(text: str, max_side: int, warn: Warn, *, marks: bool) -> list[Row]:
    """The rows of the grid in tidy text, all of one width.

    With `marks`, a star or a number after a letter belongs to that letter's cell.
    """
    lines, size = _below_size(_lines(text, max_side))
    rows: list[Row] = []
    for number, line in _unnumbered(lines):
        rows.append(row := _split(number, line, marks))
        if len(rows) > MAX_TITLE_LINES and row.width - sum(row.margins) > max_side:
            raise _too_large(max_side)
    filled = [row for row in rows if not row.is_bare]
    if not filled:
        raise InputError("The text holds no board: write one row of letters on each line.")
    body = _without_titles(filled, warn)
    if len(body) == 1:
        body = _unfolded(body[0], marks)
    elif len(body) == len(filled) and any(body[0].margins) and not _is_framed(body):
        body = [row for row in rows if row.number < body[0].number] + body
    body = _without_margins(body, warn)
    if max(len(body), *(row.width for row in body)) > max_side:
        raise _too_large(max_side)
    _check_shape(body, size)
    _note_gap(body, warn)
    return body


def _lines(text: str, max_side: int) -> list[Line]:
    """The lines that are neither blank nor ruled, down to the last with more than separators."""
    end = text.find("\n", len(text.rstrip(f'{_DELIMITERS}" \n')))
    lines: list[Line] = []
    number, position = 1, 0
    for count, match in enumerate(_CONTENT.finditer(text, 0, len(text) if end < 0 else end)):
        start = text.rfind("\n", 0, match.start()) + 1
        number += text.count("\n", position, start)
        position = start
        too_tall = max(len(lines), count // 2) >= max_side + MAX_TITLE_LINES
        if too_tall or match.end() - start > _LONGEST_CELL * max_side:
            raise _too_large(max_side)
        if not _RULED_LINE.fullmatch(line := text[start : match.end()]):
            lines.append((number, line))
    return lines


def _below_size(lines: list[Line]) -> tuple[list[Line], Size | None]:
    """Puzzmo's files give the size, such as `9x13`. What stands above that means nothing."""
    for index, (number, line) in enumerate(lines[:MAX_TITLE_LINES]):
        if match := _SIZE.fullmatch(line):
            return lines[index + 1 :], Size(number, int(match[1]), int(match[2]))
    return lines, None


def _unnumbered(lines: list[Line]) -> list[Line]:
    """Drop row numbers, if the last lines count up from 0 or 1, and the column numbers above."""
    labels = []
    for _, line in reversed(lines):
        if not (label := _ROW_NUMBER.match(line)):
            break
        labels.append(label)
    counted = [int(label[1]) for label in reversed(labels)]
    if len(counted) < 2 or counted[0] > 1 or any(b != a + 1 for a, b in pairwise(counted)):
        return lines
    above, numbered = lines[: -len(labels)], lines[-len(labels) :]
    if above and re.fullmatch(r"[\s,;|0-9]*", above[-1][1]):
        above.pop()
    return above + [(number, _ROW_NUMBER.sub("", line, count=1)) for number, line in numbered]


def _split(number: int, source: str, marks: bool) -> Row:
    line = source
    for character in _WRAPPING:
        line = line.replace(character, "")
    for delimiter in _DELIMITERS[1:]:
        # Beside another delimiter, a tab is only padding.
        padding = delimiter == "\t" and ("," in line or "|" in line)
        line = line.replace(delimiter, " " if padding else ",")
    tokens = line.replace(",", " ").split()
    fields = "".join(line.split()).split(",")
    is_table = len(fields) - fields.count("") == len(tokens)
    spaced = " ".join([field or EMPTY for field in fields] if is_table else tokens)
    runs = _MARKS.sub("", spaced) if marks else spaced
    cells, letters = spaced.replace(" ", ""), runs.replace(" ", "")
    if is_table and len(letters) == len(fields):
        joined = ",".join(fields)
        margins = len(joined) - len(joined.lstrip(",")), len(joined) - len(joined.rstrip(","))
        margins = margins if tokens else (len(fields), 0)
        return Row(number, source, cells, letters, parted=len(tokens) > 1, margins=margins)

    if is_table:  # Among runs of cells, an empty field is not a cell.
        runs = " ".join(run for run, field in zip(runs.split(), fields, strict=True) if field)
        cells, letters = "".join(tokens), runs.replace(" ", "")
    if len(tokens) in (1, len(letters)):
        return Row(number, source, cells, letters, parted=len(tokens) > 1)
    groups = tuple(map(len, runs.split()))
    return Row(number, source, cells, letters, groups, parted=groups.count(1) > len(groups) / 2)


def _usual(rows: list[Row]) -> Row:
    """A row of the commonest width. Of widths equally common, the lowest in the text wins."""
    width = Counter(row.width for row in reversed(rows)).most_common(1)[0][0]
    return next(row for row in reversed(rows) if row.width == width)


def _without_titles(rows: list[Row], warn: Warn) -> list[Row]:
    usual = _usual(rows)
    steps = [below.number - row.number for row, below in pairwise(rows)]
    count = 0
    for index, (row, step) in enumerate(zip(rows[:MAX_TITLE_LINES], steps, strict=False)):
        set_apart = step > 1 and index + 1 < len(steps) and max(steps[index + 1 :]) < step
        if not _is_title(row, usual, set_apart):
            break
        warn(f"Line {row.number} ({quoted(row.source)}) was skipped as a title.")
        count += 1
    return rows[count:]


def _is_title(row: Row, usual: Row, set_apart: bool) -> bool:
    """Whether a line above the grid is words about it, and not a row with a slip in it."""
    if row is usual or (row.parted and not set_apart and ":" not in row.source):
        return False
    written = row.source.strip(f" {_DELIMITERS}{_WRAPPING}")
    small = sum(map(str.islower, written))
    if usual.cells.isupper() and small > max(3, len(written) / 2) and not written.islower():
        return True
    if row.width == usual.width and row.groups == usual.groups and ":" not in written:
        return False
    if set_apart or _TITLE_SIGNS.search(written):
        return True
    if row.groups:
        other_case = (small > 0 and written.istitle()) or written.isupper() != usual.cells.isupper()
        return other_case or usual.width not in (row.width, len(written))
    return usual.parted and abs(row.width - usual.width) > 1


def _unfolded(row: Row, marks: bool) -> list[Row]:
    """A grid on one line, such as `CAT/DOG` or `CAT DOG`, as rows."""
    if "/" in row.source:
        parts = row.source.split("/")
    elif row.source.count("[") > 1:
        parts = re.split(r"\]\s*,", row.source)
    elif row.groups and not row.parted:
        parts = re.split(rf"[\s{_DELIMITERS}]+", row.source)
    else:
        return [row]
    rows = [_split(row.number, part, marks) for part in parts]
    return [part for part in rows if not part.is_bare] or [row]


def _is_framed(rows: list[Row]) -> bool:
    """Whether empty fields only surround the grid, and so stand for none of its cells."""
    return len({row.width - sum(row.margins) for row in rows}) == 1 and (
        len({row.margins[0] for row in rows}) == 1
    )


def _without_margins(rows: list[Row], warn: Warn) -> list[Row]:
    if not _is_framed(rows):
        # A separator that ends every line looks like an empty column, and neither affects play.
        if rows[0].width == TOWER_WIDTH or not all(row.margins[1] or row.is_bare for row in rows):
            return rows
        warn("The last column is empty and was left out: to keep it, put a full stop in it.")
        return [row.trimmed(0, 1) for row in rows]
    return [row.trimmed(*row.margins) for row in rows]


def _check_shape(rows: list[Row], size: Size | None) -> None:
    usual = _usual(rows)
    for row in rows:
        where = f"Line {row.number} ({quoted(row.source)})"
        if row.groups and row.parted:
            raise InputError(f"{where} has several letters in one cell: give each cell one.")
        if row.width != usual.width:
            title = ", or put a blank line under it if it is a title" if row is rows[0] else ""
            raise InputError(
                f"{where} has {row.width} cells but line {usual.number} has {usual.width}: "
                f"write # for a blank and a full stop for an empty cell{title}."
            )
        if row.groups and row.groups != usual.groups:
            raise InputError(
                f"{where} has a gap that may be a cell: close it, or write # for a blank "
                "or a full stop for an empty cell."
            )
    if size and {size.columns, size.rows} != {usual.width, len(rows)}:
        raise InputError(
            f"Line {size.line} gives the size as {size.columns}x{size.rows} but the board "
            f"below it is {usual.width}x{len(rows)}: correct one of them."
        )


def _note_gap(rows: list[Row], warn: Warn) -> None:
    """A lone gap may part a title from the grid, or one grid from the next."""
    steps = [below.number - row.number for row, below in pairwise(rows)]
    if len(set(steps)) > 1:
        above = rows[steps.index(max(steps))]
        warn(f"The lines above and below the gap after line {above.number} were read as one board.")


def _too_large(max_side: int) -> LimitError:
    return LimitError(f"The board is over the limit of {max_side}x{max_side} cells: cut it down.")
