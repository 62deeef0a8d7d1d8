"""Leaving out what a word list holds besides its words: JSON keys, other columns and notes."""

import csv
import io
import re
from collections import Counter
from typing import Any

from spellhelper.errors import InputError, Message, Warn
from spellhelper.parsing.records import parse_json
from spellhelper.parsing.text import MAX_TITLE_LINES, Line, quoted

HEAD_CHARACTERS = 8192
"""Titles and tables are told from this much of the start of the text."""
DELIMITERS = "\t;,|"
LETTER = r"[^\W\d_]"
WORD_HEADING = r"(?i)words?|word.?list|terms?|entry|entries|answers?|lemma|spelling"
_NOTE = (
    r"""(?<=[\w*"'.])\s*+[(\[{<]"""  # cat (a pet)
    r"|[:=/#\u2014](?=\s*+\S)| [-\u2013]+ "  # cat: a pet, cat/SM, cat - a pet
    r"|(?<=[A-Z]{2})\s++(?=[a-z])"  # CAT a pet
)
_TAG = (
    r"(?i:noun|verb|adj|adjective|adv|adverb|pron|pronoun|prep|preposition|conj|conjunction"
    r"|interj|interjection|n|v|nn|vb|jj|a|an|the|to)(?![\w'-])"
)
"""A part of speech, or how a definition starts."""
_MOST_WORDS_IN_A_TERM = 3


def json_words(text: str, warn: Warn) -> str:
    """The strings under keys such as `words`, or else in an object's only array."""

    def chosen(members: dict[str, Any]) -> list[Any]:
        named = [value for key, value in members.items() if re.fullmatch(WORD_HEADING, key)]
        arrays = [value for value in members.values() if isinstance(value, list) and value]
        return named or arrays * (len(arrays) == 1)

    words, pending = [], [parse_json(text, chosen)]
    while pending:
        if isinstance(value := pending.pop(), list):
            pending += reversed(value)
        elif isinstance(value, str):
            words.append(value)
    if not words:
        raise InputError('The JSON has no words, as keys are none: list them under "words".')
    warn(Message("columns-skipped", "Only the JSON's words were read, and not its keys."))
    return _one_a_line(words).encode(errors="replace").decode()  # JSON allows lone surrogates.


def headed_column(text: str, warn: Warn) -> str | None:
    """The column under a heading such as `word`, if the text is a table that has one."""
    lines = text[:HEAD_CHARACTERS].split("\n")
    for delimiter in DELIMITERS:
        table = [[cell.strip(' "') for cell in line.split(delimiter)] for line in lines]
        for number, row in enumerate(table[:MAX_TITLE_LINES], start=1):
            named = [index for index, cell in enumerate(row) if re.fullmatch(WORD_HEADING, cell)]
            rows = [cells for cells in table[number:] if len(cells) >= len(row)]
            # Lower down, a row among rows of nothing but words is one of them.
            is_header = number == 1 or not "".join(map("".join, rows)).isalpha()
            if named and rows and is_header and sum(map(bool, row)) > 1:
                cause = f"Only the column under {quoted(row[named[0]])} on line {number} was read."
                warn(Message("columns-skipped", cause))
                return _column(text, delimiter, named[0], number)
    return None


def without_notes(text: str, warn: Warn, *, phrases: bool) -> str:
    """Cut each line that has a note down to its first word, or with `phrases` to a short term.

    Where most lines have a note, a second field or a tag on any line starts one too.
    """
    if not re.search(rf"[ (\[{{<:=/#\u2014{DELIMITERS}]", text):
        return text
    is_table = _is_mostly_noted(text[:HEAD_CHARACTERS].split("\n"), warn)
    note = re.compile(rf"{_NOTE}|(?P<column>[{DELIMITERS}]| {_TAG})" if is_table else _NOTE)
    lines, letter, warning = text.split("\n"), re.compile(LETTER), None
    for index, line in enumerate(lines):
        if (start := letter.search(line)) and (end := note.search(line, start.end())):
            term = re.split(f"[{DELIMITERS}]", line[start.start() : end.start()])[0].split()
            is_kept = phrases and len(term) <= _MOST_WORDS_IN_A_TERM
            lines[index] = " ".join(term) if is_kept else term[0]
            warning = warning or Message(
                "columns-skipped" if end.lastgroup else "definitions-skipped",
                f"Only the first word was read on line {Line(index + 1, line)} and any like it.",
            )
    if warning:
        warn(warning)
    return "\n".join(lines)


def _is_mostly_noted(lines: list[str], warn: Warn) -> bool:
    """Whether most lines follow a word with a note, a tag, a phrase or a label that recurs."""
    fields = (re.findall(rf'{LETTER}[^{DELIMITERS}"]*', line) for line in lines)
    rows = [[field.strip() for field in row] for row in fields if row]
    labels = Counter(row[1] for row in rows if row[1:])

    def is_noted(word: str, second: str = "", *_: str) -> bool:
        is_phrase = second.count(" ") > 2 * word.count(" ")
        is_tagged = re.search(rf"{_NOTE}|^\S+ +{_TAG}", word) or re.match(_TAG, second)
        return bool(is_tagged) or is_phrase or labels[second] > 1

    if sum(is_noted(*row) for row in rows) > max(1, len(rows) / 2):
        return True
    remedy = "head the column of words `word`, and the other `notes`."
    if sum(bool(row[1:] and re.fullmatch(_TAG, row[0])) for row in rows) > max(1, len(rows) / 2):
        raise InputError(f"The table's first column holds tags: {remedy}")
    if len(rows) > 1 and all(len(row) == 2 for row in rows):
        warn(Message("two-columns", "Both columns were read as words", f"if one is not, {remedy}"))
    return False


def _column(text: str, delimiter: str, index: int, skip: int) -> str:
    reader = csv.reader(
        io.StringIO(text.split("\n", skip)[-1]),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=True,
        quoting=csv.QUOTE_NONE if delimiter == "\t" else csv.QUOTE_MINIMAL,
    )
    try:
        return "\n" * skip + _one_a_line(["".join(row[index : index + 1]) for row in reader])
    except csv.Error:
        raise InputError(
            f"The table has an unclosed quote at or above line {reader.line_num + skip}: mend it."
        ) from None


def _one_a_line(entries: list[str]) -> str:
    return "\n".join(f'"{entry}"' if " " in entry else entry for entry in entries)
