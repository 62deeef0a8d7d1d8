"""What a word means, from the dictionary that ships in the package."""

import json
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from spellhelper.storage import PACKAGE_DATA

DEFINITIONS_FILE = PACKAGE_DATA / "definitions.zip"
"""One JSON page for each `page_name`, so that a look-up unpacks only a few kilobytes.

A page maps a word to its entries, commonest first. An entry is [part of speech, meaning], or, for
an irregular form, [part of speech, "", the word that it is a form of].
"""
NO_DEFINITION = "No definition in the offline dictionary."
MOST_SENSES = 3


class _Ending(NamedTuple):
    part_of_speech: str
    relation: str
    swaps: str
    """Each way to undo it, as `ending>what it replaced`."""


_INFLECTIONS = (
    _Ending("noun", "plural of", "s> ses>s xes>x zes>z ches>ch shes>sh oes>o ies>y men>man"),
    _Ending("noun", "plural of", "ae>a i>us a>um ses>sis"),
    _Ending("verb", "form of", "s> ses>s xes>x zes>z ches>ch shes>sh oes>o ies>y"),
    _Ending("verb", "form of", "ed>e ed> ied>y cked>c ing>e ing> ying>ie cking>c"),
    _Ending("adjective", "form of", "er>e er> ier>y est>e est> iest>y"),
)
_SHORTEST_BASE = 2

GUESSED = "probably from"
"""The `relation` of a word that has no entry, but looks built on one that has."""
_DERIVATIONS = (
    _Ending("adjective", GUESSED, "ness> iness>y ly> ily>y bly>ble ically>ic"),
    _Ending("noun", GUESSED, "less> like> ish> ful>"),
    _Ending("verb", GUESSED, "er>e er> ier>y able>e able>"),
)
_PREFIXES = {"verb": "re un out over mis pre", "adjective": "un non over"}
_SHORTEST_GUESSED_BASE = 4


@dataclass(frozen=True, slots=True)
class Sense:
    part_of_speech: str
    meaning: str
    base: str
    """The word that has this meaning: the one looked up, or the one that it is a form of."""
    relation: str = ""
    """How the word looked up stands to `base`, such as "plural of". Empty if they are the same."""

    def __str__(self) -> str:
        lead = f"{self.relation} {self.base.upper()}: " if self.relation else ""
        return f"{lead}({self.part_of_speech}) {self.meaning}"


def define(word: str) -> tuple[Sense, ...]:
    """A word's main senses, following plurals and verb forms. Empty if it has none here."""
    word = word.strip().lower()
    senses = dict.fromkeys([*_own_senses(word), *_inflected_senses(word)])
    return tuple(senses)[:MOST_SENSES] or tuple(islice(_guessed_senses(word), 1))


def meaning(word: str) -> str:
    """One line to show beside a word: its first sense, or else `NO_DEFINITION`."""
    senses = define(word)
    return str(senses[0]) if senses else NO_DEFINITION


def page_name(word: str) -> str:
    return f"{word[:2]}.json"


def _own_senses(word: str) -> list[Sense]:
    return [Sense(part, text, word) for part, text, *_ in _entries(word) if text]


def _inflected_senses(word: str) -> Iterator[Sense]:
    irregular = [(part, base) for part, _, *bases in _entries(word) for base in bases]
    regular = [(end.part_of_speech, base) for end in _INFLECTIONS for base in _bases(word, end)]
    relations = {ending.part_of_speech: ending.relation for ending in _INFLECTIONS}
    found = set()
    for part, base in irregular + regular:
        for sense in _own_senses(base):
            if sense.part_of_speech == part and part not in found:
                found.add(part)
                yield Sense(part, sense.meaning, base, relations.get(part, "form of"))


def _guessed_senses(word: str) -> Iterator[Sense]:
    forms = [word, *(base for ending in _INFLECTIONS for base in _bases(word, ending))]
    derived = [
        (ending.part_of_speech, base)
        for form in (word, word.removesuffix("s"), word.removesuffix("es"))
        for ending in _DERIVATIONS
        for base in _bases(form, ending)
    ]
    prefixed = [
        (part, form.removeprefix(prefix))
        for form in forms
        for part, prefixes in _PREFIXES.items()
        for prefix in prefixes.split()
        if form.startswith(prefix)
    ]
    for part, base in derived + prefixed:
        for sense in _own_senses(base):
            if sense.part_of_speech == part and len(base) >= _SHORTEST_GUESSED_BASE:
                yield Sense(part, sense.meaning, base, GUESSED)


def _bases(word: str, ending: _Ending) -> Iterator[str]:
    for swap in ending.swaps.split():
        added, replaced = swap.split(">")
        stem = word.removesuffix(added)
        if stem != word and len(stem + replaced) >= _SHORTEST_BASE:
            yield stem + replaced
            if not replaced and added[0] in "aei" and stem[-1] == stem[-2]:
                yield stem[:-1]  # The doubled letter of STOPPED or BIGGER.


def _entries(word: str) -> list[list[str]]:
    return _page(page_name(word)).get(word, [])


@lru_cache(maxsize=16)
def _page(name: str) -> dict[str, list[list[str]]]:
    return dict(json.loads(_pages().read(name))) if name in _pages().namelist() else {}


@cache
def _pages() -> zipfile.ZipFile:
    return zipfile.ZipFile(DEFINITIONS_FILE)
