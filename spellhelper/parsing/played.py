"""The list of words that a player types to tell of a game."""

import re
from typing import NamedTuple

from spellhelper.board import Cell
from spellhelper.errors import InputError, LimitError, Message
from spellhelper.parsing.text import quoted, tidy

MAX_CHARACTERS = 10_000
MAX_WORDS = 100
"""The largest board holds 85 words."""

_BETWEEN = r"""[\s,;|"'\u2018\u2019\u201c\u201d]"""
_LIST_MARK = re.compile(r"^[ \t]*(\d{1,3}[.)]|[-*\u2022])[ \t]", re.MULTILINE)
_ENTRY = re.compile(
    rf"""(?P<word>[A-Za-z]+)
    (@(?P<row>\d{{1,2}})\.(?P<column>\d{{1,2}}))?
    ( ([:=(+~\u2013\u2014]|-(?=\s)|{_BETWEEN})+
      (?P<score>\d{{1,3}}[,.\xa0\u202f]\d{{3}}|\d{{1,7}}) (\.0)? (?i:[ ]?pts)? \)? )?
    [.!]? ({_BETWEEN}+|\Z)""",
    re.VERBOSE,
)


class Played(NamedTuple):
    """A word in lower case, and what else the player knows that tells its paths apart."""

    word: str
    score: int | None = None
    start: Cell | None = None
    """Where its first letter stood when it was played."""


def parse_played(text: str) -> list[Played]:
    """Read a list such as `spice:165, cat, dog@3.0`, on one line or many."""
    if len(text) > MAX_CHARACTERS:
        raise _too_long()
    text = re.sub(rf"\A{_BETWEEN}+", "", _LIST_MARK.sub("", tidy(text)))
    entries, position = [], 0
    while position < len(text):
        if not (match := _ENTRY.match(text, position)):
            raise _unreadable(f"Cannot read the words from {quoted(text[position:])}")
        score = int(re.sub(r"\D", "", match["score"])) if match["score"] else None
        start = (int(match["row"]), int(match["column"])) if match["row"] else None
        entries.append(Played(match["word"].lower(), score, start))
        position = match.end()
    if not entries:
        raise _unreadable("No word was given")
    if len(entries) > MAX_WORDS:
        raise _too_long()
    return entries


def _unreadable(cause: str) -> InputError:
    remedy = "list the words in the order played, like SPICE:165,CAT,DOG."
    return InputError(Message("bad-played-list", cause, remedy))


def _too_long() -> LimitError:
    return LimitError(
        f"The list is over {MAX_WORDS} words or {MAX_CHARACTERS:,} characters: give one game."
    )
