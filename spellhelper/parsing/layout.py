"""Finding the rows of a grid in text, whatever parts its cells and whatever stands above it."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice, pairwise
from typing import NamedTuple, TypeAlias

from spellhelper.board import EMPTY
from spellhelper.editions import STANDARD_TOWER
from spellhelper.errors import InputError, LimitError, Message, Warn
from spellhelper.parsing.labels import without_labels
from spellhelper.parsing.text import MAX_TITLE_LINES, Line, tidy, title_signs, title_warning

Split: TypeAlias = Callable[[str], Sequence[str]]
"""Gives the cells of a run of characters that no separator parts."""

_LONGEST_CELL = 10
"""In characters, with its marks, quotes and separator."""
_LONGEST_TILE = 4
_WRAPPING = str.maketrans("", "", "\"'`“”‘’[](){}")  # noqa: RUF001
_RULED_LINE = re.compile(r"[+|:\s]*+(?:---|===|[\u2500-\u257f])[-=+|:\s\u2500-\u257f]*")
_SIZE = re.compile(r"\W*[0-9]{1,4} ?[xX\xd7] ?[0-9]{1,4}\W*")
_TITLE_WORDING = re.compile(r":|[0-9]{3}|[A-Z][a-z]{2}|(?i:tower|puzz|board|search|boggle|grid)")


class Notation(NamedTuple):
    """What a kind of grid allows."""

    max_side: int
    splits: Sequence[Split]
    """The ways to read a run. The first of those that make the most rows even is taken."""
    long_tiles: bool = False
    """Whether a cell between separators may hold several letters."""
    check: Callable[["TextRow"], None] = lambda row: None
    """Refuses a row for its cells, before its width is blamed."""


class TextRow(NamedTuple):
    line: Line
    split: Split
    runs: list[str]
    """What stands between its separators."""
    cells: Sequence[str]
    parted: bool
    """Whether separators part it mostly into single cells."""
    groups: tuple[int, ...] = ()
    """The lengths of its runs, if there are several and some hold several cells."""
    margins: tuple[int, int] = (0, 0)
    """How many of its first and last cells are a spreadsheet's empty fields."""


def tidy_cells(text: str) -> str:
    """As `tidy`, and undo what word processors make of full stops and bars."""
    return tidy(text).replace("…", EMPTY * 3).replace("·", EMPTY).replace("│", "|")


def find_rows(text: str, notation: Notation, warn: Warn, *, pasted: bool) -> list[TextRow]:
    """The rows of the grid in tidy text, all of one width.

    Text that was `pasted` may be anything, so a lone line has to look like a board.
    """
    lines, size = _below_size(_lines(text, notation.max_side))
    rows = _rows(without_labels(lines, warn), notation)
    filled = [row for row in rows if row.runs]
    if not filled:
        raise InputError("The text holds no board: write one row of letters on each line.")
    body = _without_titles(filled, warn)
    has_title = len(body) < len(filled)
    if len(body) == 1:
        line = body[0].line
        parts = _rows(without_labels(_unfolded(body[0]), warn), notation)
        body = [row for row in parts if row.runs]
        if not body or ((pasted or has_title) and _is_stray(line, body)):
            raise not_a_board(line, "is a lone line of text", "write each row on its own line.")
    elif not has_title and any(body[0].margins) and not _is_framed(body):
        body = rows[: rows.index(body[0])] + body
    body = _without_margins(body, warn)
    for row in body:
        notation.check(row)
    _check_shape(body, size, notation.max_side)
    _note_gap(body, warn)
    return body


def not_a_board(line: Line, fault: str, remedy: str) -> InputError:
    return InputError(f"This is not a board, as line {line} {fault}: {remedy}")


def too_large(max_side: int) -> LimitError:
    limit = f"{max_side}x{max_side} cells"
    return LimitError(f"This is not a board within the limit of {limit}: give a smaller one.")


def _lines(text: str, max_side: int) -> list[Line]:
    """The lines that are neither blank nor ruled, down to the last with more than separators."""
    end = text.find("\n", len(text.rstrip(',;\t|" \n')))
    most = max_side + MAX_TITLE_LINES
    found = re.finditer(r"(?m)^[^\S\n]*+\S.*", text[: len(text) if end < 0 else end])
    matches = list(islice(found, 2 * most + 1))  # Every other line may be ruled.
    lines, number, position = [], 1, 0
    for match in matches:
        if len(matches) > 2 * most or len(match[0]) > _LONGEST_CELL * max_side:
            raise too_large(max_side)
        number += text.count("\n", position, position := match.start())
        if not _RULED_LINE.fullmatch(match[0]):
            lines.append(Line(number, match[0]))
    is_tall = len(lines) > MAX_TITLE_LINES + 1  # Then the last line is one row.
    if len(lines) > most or (is_tall and sum(map(bool, _fields(lines[-1].text))) > max_side):
        raise too_large(max_side)
    if lines and re.fullmatch(r"\s*\|.*\|\s*", lines[-1].text):  # A table's outer border.
        return [Line(number, re.sub(r"^\s*\||\|\s*$", "", line)) for number, line in lines]
    return lines


def _below_size(lines: list[Line]) -> tuple[list[Line], Line | None]:
    """Puzzmo's files give the size, such as `9x13`. What stands above that means nothing."""
    for index, line in enumerate(lines[:MAX_TITLE_LINES]):
        if _SIZE.fullmatch(line.text):
            return lines[index + 1 :], line
    return lines, None


def _rows(lines: list[Line], notation: Notation) -> list[TextRow]:
    def read(split: Split) -> list[TextRow]:
        rows, longest = [_row(line, split) for line in lines], _LONGEST_TILE // 2
        if notation.long_tiles and any(row.parted and row.runs for row in rows):
            for index, row in enumerate(rows):
                if row.parted and row.runs:  # Above the first such row, words are a title's.
                    longest = _LONGEST_TILE
                if row.groups and max(row.groups) <= longest:
                    rows[index] = _row(row.line, split, as_tiles=True)
        return rows

    return max(map(read, notation.splits), key=_even_count)


def _even_count(rows: list[TextRow]) -> int:
    return max(Counter(len(row.cells) for row in rows).values(), default=0)


def _row(line: Line, split: Split, *, as_tiles: bool = False) -> TextRow:
    fields = _fields(line.text)
    runs = [field for field in fields if field]
    pieces = list(map(split, runs))
    sizes = (1,) * len(runs) if as_tiles else tuple(map(len, pieces))
    singles = sizes.count(1)
    if singles < len(sizes) or len(fields) == 1:
        cells = pieces[0] if len(pieces) == 1 else [cell for piece in pieces for cell in piece]
        groups = sizes if len(sizes) > 1 else ()
        return TextRow(line, split, runs, cells, singles > len(groups) / 2 > 0, groups)
    tiles = map("".join, pieces)
    cells = [next(tiles) if field else EMPTY for field in fields]
    margins = (fields.index(runs[0]), fields[::-1].index(runs[-1])) if runs else (len(fields), 0)
    return TextRow(line, split, runs, cells, True, (), margins)


def _fields(text: str) -> list[str]:
    """What stands between a line's separators. Only a delimiter makes an empty field."""
    text = text.translate(_WRAPPING)
    parts = re.split("[,;|]" if re.search("[,;|]", text) else "\t", text)
    return [run for part in parts for run in part.split() or [""]]


def _usual(rows: list[TextRow]) -> TextRow:
    """A row of the commonest width. Of widths equally common, the lowest in the text wins."""
    width = Counter(len(row.cells) for row in reversed(rows)).most_common(1)[0][0]
    return next(row for row in reversed(rows) if len(row.cells) == width)


def _without_titles(rows: list[TextRow], warn: Warn) -> list[TextRow]:
    usual = _usual(rows)
    for index, row in enumerate(rows[:-1][:MAX_TITLE_LINES]):
        below = [other.line for other in rows[index + 1 : index + 1 + MAX_TITLE_LINES]]
        if row is usual or not _is_title(row, usual, below):
            return rows[index:]
        warn(title_warning(row.line))
    return rows[min(len(rows) - 1, MAX_TITLE_LINES) :]


def _is_title(row: TextRow, usual: TextRow, below: list[Line]) -> bool:
    """Whether a line does not fit the grid, and is more than a row with a slip in it."""
    text, width = " ".join(row.runs), len(usual.cells)
    is_capitalised = re.search(r"[A-Z](?:[a-z] ?){4}", text) and not row.parted
    if is_capitalised and "".join(usual.cells).isupper():
        return True
    if len(row.cells) == width and row.groups == usual.groups and ":" not in text:
        return False
    is_near = width in (len(row.cells), len(text)) if row.groups else abs(len(text) - width) <= 1
    is_prose = not (row.parted or is_near) and (row.groups or usual.parted)
    return bool(is_prose or _TITLE_WORDING.search(text) or title_signs(row.line, below))


def _unfolded(row: TextRow) -> list[Line]:
    """A grid on one line, such as `CAT/DOG` or `CAT DOG`, as a line for each row."""
    number, text = row.line
    if "/" in text or text.count("[") > 1:
        return [Line(number, part) for part in re.split(r"/|\]\s*,", text)]
    return [Line(number, run) for run in row.runs] if row.groups and not row.parted else [row.line]


def _is_stray(line: Line, rows: list[TextRow]) -> bool:
    """Whether a lone line is one row, words in lower case, or a file's name."""
    in_words = not re.search(r"[/\[]", line.text) and not re.search("[A-Z]{2}", line.text)
    return len(rows) == 1 or in_words or bool(re.search(r"[^/.]\.[a-z]{3,4}\s*$", line.text))


def _is_framed(rows: list[TextRow]) -> bool:
    """Whether empty fields only surround the grid, and so stand for none of its cells."""
    return len({(row.margins[0], len(row.cells) - row.margins[1]) for row in rows}) == 1


def _without_margins(rows: list[TextRow], warn: Warn) -> list[TextRow]:
    if _is_framed(rows):
        return [r._replace(cells=r.cells[r.margins[0] : len(r.cells) - r.margins[1]]) for r in rows]
    # A separator that ends every line looks like an empty column.
    ends_empty = all(row.margins[1] or not row.runs for row in rows)
    if not ends_empty or len(rows[0].cells) == STANDARD_TOWER.columns:
        return rows
    cause = "The last column is empty and was left out"
    warn(Message("column-skipped", cause, "to keep it, put a full stop in it."))
    return [row._replace(cells=row.cells[:-1]) for row in rows]


def _check_shape(rows: list[TextRow], size: Line | None, max_side: int) -> None:
    usual = _usual(rows)
    width = len(usual.cells)
    remedy = "write # for a blank and a full stop for an empty cell"
    for row in rows:
        if row.groups and row.parted:
            raise not_a_board(row.line, "has several letters in one cell", "give each cell one.")
        if len(row.cells) != width:
            fault = f"has {len(row.cells)} cells but line {usual.line} has {width}"
            title = ", or put a blank line under a title" * (row is rows[0])
            raise not_a_board(row.line, fault, f"{remedy}{title}.")
        if row.groups and row.groups != usual.groups:
            raise not_a_board(row.line, "has a gap that may be a cell", f"close it, or {remedy}.")
    if max(len(rows), width) > max_side:
        raise too_large(max_side)
    if size and {*map(int, re.findall("[0-9]+", size.text))} != {width, len(rows)}:
        raise InputError(
            f"Line {size} gives the size, but the board below it is {width}x{len(rows)}: "
            "correct one of them."
        )


def _note_gap(rows: list[TextRow], warn: Warn) -> None:
    """A lone gap may part a title from the grid, or one grid from the next."""
    steps = [below.line.number - row.line.number for row, below in pairwise(rows)]
    if len(set(steps)) > 1:
        above = rows[steps.index(max(steps))].line
        warn(Message("gap", f"The rows around the gap after line {above.number} were joined."))
