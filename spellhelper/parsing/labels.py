"""Dropping the numbers and letters that label a typed grid's rows and columns."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from spellhelper.errors import Message
from spellhelper.parsing.text import Warn, quoted
from spellhelper.parsing.titles import Line

_ROW_NUMBER = re.compile(r"""\s*"?([0-9]{1,4})[.:)"]?[\s,;|│]+(?=[^\s0-9,;|│])""")
_ROW_LETTER = re.compile(r"""\s*"?([A-Za-z])[.:)"]?[\s,;|│]+""")
_LABEL = re.compile(r"""[^\s,;|│"]+""")
_LONGEST_HEADER = 200
_FEWEST_TELLING_LETTERS = 4
"""An unlabelled first row that spells this much of the alphabet is unlikely to be chance."""


def without_labels(lines: list[Line], warn: Warn) -> list[Line]:
    """Drop row labels that count up to the last line, and the column labels above them."""
    above, rows = _split_off(lines, _ROW_NUMBER)
    if rows:
        if above and re.fullmatch(r'[\s,;|"0-9]*', above[-1].text):
            above.pop()
        elif above and _are_letters("".join(_labels(above[-1]))):
            _note_skipped(above.pop(), warn)
        return above + rows
    above, rows = _split_off(lines, _ROW_LETTER)
    header = _labels(above[-1]) if above and rows else []
    if _are_numbers(header) and len(header) == len(_labels(rows[-1])):
        _note_skipped(above.pop(), warn)
        return above + rows
    _note_alphabet(lines, warn)
    return lines


def _split_off(lines: list[Line], label: re.Pattern[str]) -> tuple[list[Line], list[Line]]:
    """The lines above the labelled rows, and those rows without their labels."""
    labels: list[str] = []
    for line in reversed(lines):
        if not (match := label.match(line.text)):
            break
        labels.insert(0, match[1])
    if not _are_numbers(labels) and not _are_letters(labels):
        return lines, []
    rows = lines[-len(labels) :]
    return lines[: -len(labels)], [Line(n, label.sub("", text, count=1)) for n, text in rows]


def _labels(line: Line) -> list[str]:
    return _LABEL.findall(line.text[:_LONGEST_HEADER])


def _are_numbers(labels: Sequence[str]) -> bool:
    """Whether they count up from 0 or 1."""
    numbers = [int(label) for label in labels if label.isascii() and label.isdecimal()]
    counts = [list(range(first, first + len(labels))) for first in (0, 1)]
    return len(labels) > 1 and numbers in counts


def _are_letters(labels: Sequence[str]) -> bool:
    return len(labels) > 1 and [*map(str.upper, labels)] == [*ascii_uppercase[: len(labels)]]


def _note_skipped(line: Line, warn: Warn) -> None:
    where = f"Line {line.number} ({quoted(line.text)})"
    warn(Message("labels-skipped", f"{where} and the labels down the side were skipped."))


def _note_alphabet(lines: list[Line], warn: Warn) -> None:
    """Without labels down the side, column letters cannot be told from a row."""
    if len(lines) > 1 and len(first := _labels(lines[0])) >= _FEWEST_TELLING_LETTERS:
        goes_on = _are_letters(first + _labels(lines[1])[:1])
        if _are_letters(first) and not goes_on:
            cause = f"Line {lines[0].number} ({quoted(lines[0].text)}) was read as a row"
            warn(Message("maybe-labels", cause, "if it labels the columns, remove it."))
