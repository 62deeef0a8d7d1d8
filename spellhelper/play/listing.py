"""Which of the text around a word search is its list, and what its misread words should be.

The grid is the evidence. A list is a block of like lines of which many are in the grid. A title
or an instruction is in other type, stands apart, or is a sentence that the grid does not hold.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from statistics import median
from typing import TYPE_CHECKING, NamedTuple

from spellhelper.parsing.grids import Rows
from spellhelper.play.straight_lines import StraightLines
from spellhelper.solver.grid.letters import fold_accents
from spellhelper.solver.lexicon import Lexicon

if TYPE_CHECKING:
    from spellhelper.vision.printed_list import TextLine

_TOKEN = re.compile(r"\w*[^\W\d_]\w*(?:[^\w\s]\w+)*")
_ASIDE = re.compile(r"^[eo] |.*:|\(.*?\)|\S*(?:www\.|\.com|\.org|\.net)\S*")
"""A bullet that was read as a letter, a label, a remark or an address."""
_SEPARATOR = r"[,;•·/]|(?<=\w{4})\. "
"""A comma is often read as a full stop."""
_FURNITURE = re.compile(r"(?i)\b(?:words?|wordsearch|list|find|puzzle|page|name|date|answers)\b")
_LONGEST_PHRASE = 4
_SAME_SIZE, _SAME_WEIGHT, _SAME_SPACING = 1.3, 1.25, 1.35
"""Ratios up to which two lines count as alike."""
_UNLIKELY_LETTERS = 5
"""A grid seldom holds a given word of this many letters by chance."""
_SURE = 0.7
_LEAST_SUPPORT = 3.5
"""For a mend. See `_mended`."""


class Listed(NamedTuple):
    word: str
    """In lower case."""
    read_as: str = ""
    """What the picture seemed to say, if the grid mended that."""


class _Entry(NamedTuple):
    text: str
    line: TextLine
    is_found: bool


def printed_list(lines: Sequence[TextLine], rows: Rows, dictionary: Lexicon) -> list[Listed]:
    """The puzzle's list, column by column. It is empty if the text holds none."""
    grid = StraightLines(rows)
    # Specks and textures are read, unsurely, as a letter or two, which any grid holds.
    lines = [line for line in lines if len(line.text) > 2 or line.confidence >= _SURE]
    entries = [entry for line in lines for entry in _entries(line, grid)]
    if not (found := [entry for entry in entries if entry.is_found]):
        return []
    # Long words count for more, as short ones may be found by chance.
    size = median(_sizes(entry.line)[0] for entry in found for _ in entry.text[1:])
    entries = [e for e in entries if any(_ratio(s, size) <= _SAME_SIZE for s in _sizes(e.line))]
    blocks = [block for block in _blocks(entries, size) if _is_a_list(block)]
    if sum(map(len, blocks)) > 1:
        blocks = [b for b in blocks if len(b) > 1 or len(b[0].text) >= _UNLIKELY_LETTERS]
    elif blocks and blocks[0][0].line.box.top < 0:  # A title.
        return []
    entries = _by_column([entry for block in blocks for entry in block])
    found = [entry for entry in entries if entry.is_found]
    taken = {_letters(entry.text) for entry in found}
    listed: dict[str, Listed] = {}
    for entry in entries:
        text = entry.text.lower()
        if not entry.is_found and (mend := _mended(entry, grid, dictionary, taken)):
            listed.setdefault(mend, Listed(mend, text))
        elif entry.is_found or _looks_like(entry, found):
            listed[text] = Listed(text)
    return list(listed.values())


def _letters(text: str) -> str:
    return fold_accents(re.sub(r"\W", "", text))


def _ratio(one: float, other: float) -> float:
    return max(one, other) / min(one, other)


def _sizes(line: TextLine) -> list[float]:
    """What the capital height of a line's type may be, likeliest first: COW may be cow."""
    rises = (
        1.0 if re.search(r"[ABD-NP-RTY\dbdfhkl]", line.text) else 0.73 + 0.14 * ("t" in line.text)
    )
    falls = 0.3 if re.search("[gjpqy(]", line.text) else 0.15 * bool(re.search("[Q,]", line.text))
    tops = [rises, 1] if line.text.islower() else [1, rises]
    return [line.box.height / (top + falls) for top in tops]


def _entries(line: TextLine, grid: StraightLines) -> Iterator[_Entry]:
    """The words and phrases of a line, without bullets, numbers, labels and sentences."""
    for item in re.split(_SEPARATOR, _ASIDE.sub("", re.sub(r"\|(?=\w)", "I", line.text))):
        spans = _spans(_TOKEN.findall(item), grid)
        if len(spans) > 1:  # Tick boxes and numbers are read as a letter or two, found by chance.
            spans = [(text, is_found and len(text) > 2) for text, is_found in spans if text[1:]]
        missed = [text for text, is_found in spans if not is_found]
        whole = " ".join(text for text, _ in spans)
        if len("".join(missed)) <= 2:
            yield from (_Entry(text, line, True) for text, is_found in spans if is_found)
        elif len(spans) > 2 and 2 * len(missed) <= len(spans):  # Entries along a line.
            yield from (_Entry(text, line, is_found) for text, is_found in spans if len(text) > 2)
        elif len(spans) < _LONGEST_PHRASE:
            yield _Entry(whole, line, False)


def _spans(tokens: list[str], grid: StraightLines) -> list[tuple[str, bool]]:
    """The tokens, joined where the grid holds them as a phrase, and whether it holds each."""
    spans, first = [], 0
    while first < len(tokens):
        phrases = (" ".join(tokens[first:end]) for end in range(len(tokens), first, -1))
        held = next((p for p in phrases if len(_letters(p)) > 1 and _letters(p) in grid), "")
        spans.append((held or tokens[first], bool(held)))
        first += held.count(" ") + 1
    return spans


def _blocks(entries: list[_Entry], size: float) -> list[list[_Entry]]:
    """The entries in groups that follow each other down a column or along a row."""
    anchors = {entry.line for entry in entries if entry.is_found}
    steps = [[_step(one, other) for other in anchors if one != other] for one in anchors]
    pitches = [pitch for row in steps if (pitch := min(row, default=0)) and pitch < 6 * size]
    pitch = median(pitches) if pitches else 2 * size

    def is_beside(one: TextLine, other: TextLine) -> bool:
        gap = max(one.box.left - other.box.right, other.box.left - one.box.right)
        is_level = abs(_middle(one) - _middle(other)) < size and gap < 12 * size
        return is_level or _step(one, other) <= _SAME_SPACING * pitch

    blocks: list[list[_Entry]] = []
    for entry in entries:
        near = [b for b in blocks if any(is_beside(entry.line, other.line) for other in b)]
        blocks = [b for b in blocks if b not in near] + [[*(e for b in near for e in b), entry]]
    return blocks


def _middle(line: TextLine) -> float:
    return line.box.top + line.box.height / 2


def _step(one: TextLine, other: TextLine) -> float:
    """How far apart two lines of a column are. It is infinite if they are in different ones."""
    overlaps = one.box.left < other.box.right and other.box.left < one.box.right
    return abs(_middle(one) - _middle(other)) if overlaps else float("inf")


def _is_a_list(block: list[_Entry]) -> bool:
    """Whether much of a block is in the grid, or more than chance would put in a misread one."""
    found = [len(entry.text) for entry in block if entry.is_found]
    is_no_accident = sum(length >= _UNLIKELY_LETTERS for length in found) >= 3
    return is_no_accident or sum(found) >= 0.4 * sum(len(entry.text) for entry in block)


def _by_column(entries: list[_Entry]) -> list[_Entry]:
    columns: dict[TextLine, int] = {}
    column, right = 0, float("-inf")
    for line in sorted({entry.line for entry in entries}, key=lambda line: line.box):
        column += line.box.left > right
        columns[line], right = column, max(right, line.box.right)
    return sorted(entries, key=lambda entry: (columns[entry.line], entry.line.box.top))


def _looks_like(entry: _Entry, found: list[_Entry]) -> bool:
    """Whether an entry that is not in the grid is printed as the others are, and so no heading."""

    def case(text: str) -> tuple[bool, bool]:
        return text[0].isupper(), 2 * sum(map(str.isupper, text[1:])) >= len(text[1:])

    return (
        not _FURNITURE.search(entry.text)
        and case(entry.text) in {case(other.text) for other in found}
        and _ratio(entry.line.stroke, median(e.line.stroke for e in found)) <= _SAME_WEIGHT
    )


def _mended(entry: _Entry, grid: StraightLines, dictionary: Lexicon, taken: set[str]) -> str:
    """What the grid says that an entry should be, if it leaves little doubt.

    A match's support is in letters that agree. Each edit counts against it, as it makes a chance
    match likelier, and so does a reading that was a word already. A word is never made a non-word.
    """

    def is_word(text: str) -> bool:
        return all(token in dictionary for token in re.split(r"[ -]", text))

    read, letters = entry.text.lower(), _letters(entry.text)
    best = _LEAST_SUPPORT + 2.5 * is_word(read) - 0.7 * (entry.line.confidence < _SURE), ""
    for match in grid.near(letters, 2):
        text = match.letters
        if len(text) == len(letters) == len(re.findall(r"\w", read)):
            text = re.sub(r"\w", "{}", read).format(*text)
        if match.letters not in taken and (is_word(text) or not is_word(read)):
            support = len(match.letters) - 1.75 * match.distance + 1.5 * is_word(text)
            best = max(best, (support, text))
    return best[1]
