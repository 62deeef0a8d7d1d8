"""Telling the titles at the top of a text from the board or list below them."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple

from spellhelper.errors import Message
from spellhelper.parsing.text import Warn, quoted

MAX_TITLE_LINES = 10
_SIGNS_OF_A_TITLE = 2
_FEWEST_LETTERS_FOR_A_CASE = 3


class Line(NamedTuple):
    number: int
    """From 1."""
    text: str


class Shape(IntEnum):
    """How a line's form compares with the content's. The value counts as that many signs."""

    CONTENT = -3
    ALIKE = 0
    UNLIKE = 1
    PROSE = 2


def count_titles(
    lines: Sequence[Line], shape_of: Callable[[int], Shape], wording: re.Pattern[str], warn: Warn
) -> int:
    """How many of the first lines are titles. The last line never is.

    A title shows two signs: its shape, a gap under it, its capitals, or `wording` in it.
    """
    for index, (number, text) in enumerate(lines[:-1][:MAX_TITLE_LINES]):
        below = lines[index + 1 :]
        signs = _is_set_apart(number, below), _stands_out(text, below), bool(wording.search(text))
        if shape_of(index) + sum(signs) < _SIGNS_OF_A_TITLE:
            return index
        warn(Message("title-skipped", f"Line {number} ({quoted(text)}) was skipped as a title."))
    return min(max(len(lines) - 1, 0), MAX_TITLE_LINES)


def _is_set_apart(number: int, below: Sequence[Line]) -> bool:
    """Whether the gap under a line is wider than the next one."""
    spacing = below[1].number - below[0].number if len(below) > 1 else 1
    return below[0].number - number > spacing


def _stands_out(text: str, below: Sequence[Line]) -> bool:
    if sum(map(str.isalpha, text)) < _FEWEST_LETTERS_FOR_A_CASE:
        return False
    usual, _ = Counter(_case_of(line.text) for line in below).most_common(1)[0]
    return _case_of(text) != usual


def _case_of(text: str) -> tuple[bool, bool]:
    """Whether a line starts with a capital, and whether it is nearly all capitals."""
    letters = [letter for letter in text if letter.isalpha()]
    shouted = sum(map(str.isupper, letters)) > len(letters) / 2
    return shouted or "".join(letters[:1]).isupper(), shouted
