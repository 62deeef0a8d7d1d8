"""Telling the titles at the top of a text from the board or list below them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from spellhelper.errors import Message
from spellhelper.parsing.text import quoted

MAX_TITLE_LINES = 10


class Line(NamedTuple):
    number: int
    """From 1."""
    text: str

    def __str__(self) -> str:
        return f"{self.number} ({quoted(self.text)})"


def title_signs(line: Line, below: Sequence[Line]) -> int:
    """How many of these set a line apart: a blank line under it, and other capitals."""
    spacing = below[1].number - below[0].number if len(below) > 1 else 1
    has_gap = below[0].number - line.number > spacing
    usual_case = Counter(_case(other.text) for other in below).most_common(1)[0][0]
    return has_gap + (sum(map(str.isalpha, line.text)) > 2 and _case(line.text) != usual_case)


def title_warning(line: Line) -> Message:
    return Message("title-skipped", f"Line {line} was skipped as a title.")


def _case(text: str) -> str:
    letters = "".join(filter(str.isalpha, text))
    if sum(map(str.isupper, letters)) > len(letters) / 2:
        return "upper"
    return "sentence" if letters[:1].isupper() else "lower"
