"""Dropping the numbers and letters that label a typed grid's rows and columns."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from spellhelper.errors import Message, Warn
from spellhelper.parsing.text import Line

_ROW_LABEL = re.compile(r'\s*"?([0-9]{1,4}|[A-Za-z])[.:)"]?(?:\s*[,;|]|\s)')
_LABEL = re.compile(r'[^\s,;|"]+')
_FEWEST_TELLING_LETTERS = 4
"""An unlabelled first row that spells this much of the alphabet is unlikely to be chance."""


def without_labels(lines: list[Line], warn: Warn) -> list[Line]:
    """Drop row labels that count up to the last line, and the column labels above them."""
    labels: list[str] = []
    for line in reversed(lines):
        if not (match := _ROW_LABEL.match(line.text)):
            break
        if labels and match[1].isalpha() != labels[0].isalpha():
            break
        labels.insert(0, match[1])
        if match[1] == "0":
            break
    above, below = lines[: len(lines) - len(labels)], lines[len(lines) - len(labels) :]
    rows = [Line(number, _ROW_LABEL.sub("", text, count=1)) for number, text in below]
    header = _LABEL.findall(above[-1].text) if above else []
    if _are_numbers(labels) and any(re.search(r"[^\W\d]", row.text) for row in rows):
        if _are_letters("".join(header)):
            warn(_skipped(above.pop()))
        elif "".join(header).isdecimal():
            above.pop()
        return above + rows
    if _are_letters(labels) and _are_numbers(header):
        warn(_skipped(above.pop()))
        return above + rows
    _note_alphabet(lines, warn)
    return lines


def _are_numbers(labels: list[str]) -> bool:
    """Whether they count up from 0 or 1."""
    counts = ([str(first + n) for n in range(len(labels))] for first in (0, 1))
    return len(labels) > 1 and labels in counts


def _are_letters(labels: Sequence[str]) -> bool:
    return len(labels) > 1 and [*map(str.upper, labels)] == [*ascii_uppercase[: len(labels)]]


def _skipped(header: Line) -> Message:
    return Message("labels-skipped", f"Line {header} and the labels down the side were skipped.")


def _note_alphabet(lines: list[Line], warn: Warn) -> None:
    """Without labels down the side, column letters cannot be told from a row."""
    if len(lines) > 1 and len(first := _LABEL.findall(lines[0].text)) >= _FEWEST_TELLING_LETTERS:
        goes_on = _are_letters(first + _LABEL.findall(lines[1].text)[:1])
        if _are_letters(first) and not goes_on:
            cause = f"Line {lines[0]} was read as a row"
            warn(Message("maybe-labels", cause, "if it labels the columns, remove it."))
