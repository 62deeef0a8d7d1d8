"""Finding the rows of a grid in text, whatever parts its cells and whatever stands above it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from spellhelper.board import EMPTY
from spellhelper.editions import STANDARD_TOWER
from spellhelper.errors import InputError, LimitError, Message
from spellhelper.parsing.labels import without_labels
from spellhelper.parsing.text import Warn, quoted, tidy
from spellhelper.parsing.titles import MAX_TITLE_LINES, Line, Shape, count_titles

_LONGEST_CELL = 10
"""In characters, with its marks, quotes and separator."""
_DELIMITERS = ",;\t|│"
_WRAPPING = "\"'`“”‘’[](){}"  # noqa: RUF001
_CONTENT = re.compile(r"\S[^\n]*")
_RULED_LINE = re.compile(r"[+|:\s]*+(?:---|===|[\u2500-\u257f])[-=+|:\s\u2500-\u257f]*")
_SIZE = re.compile(r"\W*([0-9]{1,4}) ?[xX×] ?([0-9]{1,4})\W*")  # noqa: RUF001
_TILE = re.compile(r"[^\x00-@\[-`{-~]{1,4}|.")
"""A typed cell: up to four letters, or any one character."""
_LONGEST_AMONG_TILES = 2
"""A first row that is mostly of longer tiles than this is taken for a title."""
_MARKS = re.compile(r"(?<=[A-Za-z])(?:\*[0-9]{0,2}|[0-9]{1,2})")
_TITLE_SIGNS = re.compile(
    r":|[0-9]{3}|\b[A-Z][a-z]{3,}\b|(?i:tower|puzzmo|board|search|boggle|puzzle|grid)"
)


class StatedSize(NamedTuple):
    line: int
    columns: int
    rows: int


@dataclass(frozen=True, slots=True)
class TextRow:
    """One line of the text, without its separators."""

    number: int
    source: str
    written: str
    """The cells with their marks."""
    cells: Sequence[str]
    """The cells without their marks. A string, unless some hold several letters."""
    groups: tuple[int, ...] = ()
    """The lengths of its runs of cells, if separators part it into runs and not into cells."""
    parted: bool = False
    """Whether separators part it, and mostly into single cells."""
    margins: tuple[int, int] = (0, 0)
    """How many of its first and last cells are a spreadsheet's empty fields."""
    runs: tuple[str, ...] = ()
    """What its cells would be if each of its `groups` were one tile."""
    run_margins: tuple[int, int] = (0, 0)

    @property
    def width(self) -> int:
        return len(self.cells)

    @property
    def is_bare(self) -> bool:
        return self.margins[0] == self.width

    def trimmed(self, left: int, right: int) -> "TextRow":
        """Without some of its margins."""
        part = slice(left, -right or None)
        return replace(self, written=self.written[part], cells=self.cells[part])

    def as_tiles(self) -> "TextRow":
        return replace(self, cells=self.runs, margins=self.run_margins, groups=(), parted=True)


def tidy_cells(text: str) -> str:
    """As `tidy`, and undo what word processors make of full stops."""
    return tidy(text).replace("…", EMPTY * 3).replace("·", EMPTY)


def find_rows(
    text: str, max_side: int, warn: Warn, *, marks: bool, tiles: bool = False
) -> list[TextRow]:
    """The rows of the grid in tidy text, all of one width.

    With `marks`, a star or a number after a letter belongs to that letter's cell. With `tiles`,
    a cell may hold several letters.
    """
    lines, size = _below_size(_lines(text, max_side))
    rows: list[TextRow] = []
    for number, line in without_labels(lines, warn):
        rows.append(row := _split(number, line, marks))
        if (
            len(rows) > MAX_TITLE_LINES
            and (len(row.runs) or row.width) - sum(row.margins) > max_side
        ):
            raise too_large(max_side)
    filled = [row for row in rows if not row.is_bare]
    if not filled:
        raise InputError("The text holds no board: write one row of letters on each line.")
    if tiles and len(filled) > 1:
        filled = _with_tiles(filled, warn)
    body = _without_titles(filled, warn)
    if len(body) == 1:
        body = _unfolded(body[0], marks, warn)
    elif len(body) == len(filled) and any(body[0].margins) and not _is_framed(body):
        body = [row for row in rows if row.number < body[0].number] + body
    if tiles and all(isinstance(row.cells, str) for row in body):
        body = _with_tiles(body, warn)
    body = _without_margins(body, warn)
    if max(len(body), *(row.width for row in body)) > max_side:
        raise too_large(max_side)
    _check_shape(body, size, tiles)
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
            raise too_large(max_side)
        if not _RULED_LINE.fullmatch(line := text[start : match.end()]):
            lines.append(Line(number, line))
    return lines


def _below_size(lines: list[Line]) -> tuple[list[Line], StatedSize | None]:
    """Puzzmo's files give the size, such as `9x13`. What stands above that means nothing."""
    for index, (number, line) in enumerate(lines[:MAX_TITLE_LINES]):
        if match := _SIZE.fullmatch(line):
            return lines[index + 1 :], StatedSize(number, int(match[1]), int(match[2]))
    return lines, None


def _split(number: int, source: str, marks: bool) -> TextRow:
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
    joined = ",".join(fields) if is_table else ""
    margins = len(joined) - len(joined.lstrip(",")), len(joined) - len(joined.rstrip(","))
    if is_table and len(letters) == len(fields):
        margins = margins if tokens else (len(fields), 0)
        return TextRow(number, source, cells, letters, parted=len(tokens) > 1, margins=margins)

    tiles = tuple(runs.split())
    if is_table:  # Among runs of cells, an empty field is not a cell.
        runs = " ".join(run for run, field in zip(runs.split(), fields, strict=True) if field)
        cells, letters = "".join(tokens), runs.replace(" ", "")
    if len(tokens) in (1, len(letters)):
        return TextRow(number, source, cells, letters, parted=len(tokens) > 1)
    groups = tuple(map(len, runs.split()))
    parted = groups.count(1) > len(groups) / 2
    return TextRow(number, source, cells, letters, groups, parted, runs=tiles, run_margins=margins)


def _usual(rows: list[TextRow]) -> TextRow:
    """A row of the commonest width. Of widths equally common, the lowest in the text wins."""
    width = Counter(row.width for row in reversed(rows)).most_common(1)[0][0]
    return next(row for row in reversed(rows) if row.width == width)


def _with_tiles(rows: list[TextRow], warn: Warn) -> list[TextRow]:
    """Take several letters as one tile, where that makes a row as wide as the others."""
    if counts := Counter(len(row.runs or row.cells) for row in rows if row.parted):
        width = counts.most_common(1)[0][0]
        top = next(index for index, row in enumerate(rows) if row.parted)
        return [
            row.as_tiles() if _are_tiles(row, width, may_be_title=index < top) else row
            for index, row in enumerate(rows)
        ]
    if any(row.groups for row in rows) or len({row.width for row in rows}) == 1:
        return rows
    merged = [replace(row, cells=qu_tiles("".join(row.cells))) for row in rows]
    if len({row.width for row in merged}) > 1 or rows[0].written.istitle():
        return rows
    warn(Message("qu-tile", "QU was read as one tile, which makes the rows even."))
    return merged


def _are_tiles(row: TextRow, width: int, may_be_title: bool) -> bool:
    short = not may_be_title or all(len(run) <= _LONGEST_AMONG_TILES for run in row.runs)
    return short and len(row.runs) == width and all(map(_TILE.fullmatch, row.runs))


def qu_tiles(letters: str) -> Sequence[str]:
    """A row's cells, with Boggle's Qu as one."""
    return re.findall(r"(?is)qu|.", letters) if "qu" in letters.lower() else letters


def _without_titles(rows: list[TextRow], warn: Warn) -> list[TextRow]:
    usual = _usual(rows)
    lines = [Line(row.number, row.source) for row in rows[: 2 * MAX_TITLE_LINES]]
    return rows[count_titles(lines, lambda n: _shape(rows[n], usual), _TITLE_SIGNS, warn) :]


def _shape(row: TextRow, usual: TextRow) -> Shape:
    """How far a line above the grid is from being a row, even one with a slip in it."""
    text = row.source.strip(f" {_DELIMITERS}{_WRAPPING}")
    small = sum(map(str.islower, text))
    if row is usual or not isinstance(row.cells, str):
        return Shape.CONTENT
    in_words = small > max(3, len(text) / 2) and not text.islower() and not row.parted
    if in_words and usual.written.isupper():
        return Shape.PROSE
    if row.width == usual.width and row.groups == usual.groups and ":" not in text:
        return Shape.CONTENT
    if row.parted:
        return Shape.UNLIKE
    if row.groups:
        fits = usual.width in (row.width, len(text)) and not (small and text.istitle())
        return Shape.UNLIKE if fits else Shape.PROSE
    return Shape.PROSE if usual.parted and abs(row.width - usual.width) > 1 else Shape.UNLIKE


def _unfolded(row: TextRow, marks: bool, warn: Warn) -> list[TextRow]:
    """A grid on one line, such as `CAT/DOG` or `CAT DOG`, as rows."""
    if "/" in row.source:
        parts = row.source.split("/")
    elif row.source.count("[") > 1:
        parts = re.split(r"\]\s*,", row.source)
    elif row.groups and not row.parted:
        parts = re.split(rf"[\s{_DELIMITERS}]+", row.source)
    else:
        return [row]
    lines = without_labels([Line(row.number, part) for part in parts], warn)
    rows = [_split(*line, marks) for line in lines]
    return [part for part in rows if not part.is_bare] or [row]


def _is_framed(rows: list[TextRow]) -> bool:
    """Whether empty fields only surround the grid, and so stand for none of its cells."""
    return len({row.width - sum(row.margins) for row in rows}) == 1 and (
        len({row.margins[0] for row in rows}) == 1
    )


def _without_margins(rows: list[TextRow], warn: Warn) -> list[TextRow]:
    if not _is_framed(rows):
        # A separator that ends every line looks like an empty column, and neither affects play.
        if rows[0].width == STANDARD_TOWER.columns or not all(
            row.margins[1] or row.is_bare for row in rows
        ):
            return rows
        cause = "The last column is empty and was left out"
        warn(Message("column-skipped", cause, "to keep it, put a full stop in it."))
        return [row.trimmed(0, 1) for row in rows]
    return [row.trimmed(*row.margins) for row in rows]


def _check_shape(rows: list[TextRow], size: StatedSize | None, tiles: bool) -> None:
    usual = _usual(rows)
    for row in rows:
        where = f"Line {row.number} ({quoted(row.source)})"
        if row.groups and row.parted and not tiles:
            raise InputError(f"{where} has several letters in one cell: give each cell one.")
        if row.groups and row.parted:
            raise InputError(
                f"{where} has several letters in one cell, and does not fit the other rows: "
                "give each row as many cells, of up to four letters each."
            )
        if row.width != usual.width:
            title = ", or put a blank line under it if it is a title" if row is rows[0] else ""
            other = f"line {usual.number}"
            if row.number == usual.number:
                other, title = quoted(usual.source), ""
            raise InputError(
                f"{where} has {row.width} cells but {other} has {usual.width}: "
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


def _note_gap(rows: list[TextRow], warn: Warn) -> None:
    """A lone gap may part a title from the grid, or one grid from the next."""
    steps = [below.number - row.number for row, below in pairwise(rows)]
    if len(set(steps)) > 1:
        above = rows[steps.index(max(steps))]
        cause = f"The lines around the gap after line {above.number} were read as one board."
        warn(Message("gap", cause))


def too_large(max_side: int) -> LimitError:
    return LimitError(f"The board is over the limit of {max_side}x{max_side} cells: cut it down.")
