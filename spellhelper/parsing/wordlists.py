"""Word lists from text: one word a line, several a line, or a column of a table."""

import csv
import io
import json
import re
from contextlib import suppress
from typing import NamedTuple

from spellhelper.errors import InputError, LimitError, Message
from spellhelper.parsing.text import Warn, ignore, quoted, tidy
from spellhelper.parsing.titles import MAX_TITLE_LINES, Line, Shape, count_titles

MAX_WORDS = 2_000_000
MAX_WORD_LENGTH = 1000

_HEAD_CHARACTERS = 8192
"""Titles and tables are told from this much of the start of the text."""
_DELIMITERS = "\t;,|"
_PUNCTUATION = "\"'`‘’«»„[](){}.:!?*•-–—"  # noqa: RUF001
_ENTRY = re.compile(r'"[^"\n,;|\t]*"|[^\s,;|]+')
_LETTER = re.compile(r"[^\W\d_]")
_NOT_A_LETTER = re.compile(r"[\x00-@\[-`{-~\u2000-\u206f]")
_COMMENT = re.compile(r"^[ \t]*(?:#|//).*", re.MULTILINE)
_LIST_ITEM = re.compile(r"\W*+\d*+\W*+\w+")
_WORD_COLUMN = re.compile(r"words?|terms?|entry|entries|answers?|lemma|spelling", re.IGNORECASE)
_TITLE_SIGNS = re.compile(
    r"(?i):|\b(?:words|word ?list|list of|dictionary|vocabulary)\b"
    rf"|^(?:{_WORD_COLUMN.pattern})$"
)
_DEFINITION = re.compile(
    r"""(?mx) ^ ( [^\w\n]*+ \d*+ [^\w\n]*+ \w [\w'’-]*+ (?:[ ]\w[\w'’-]*+){0,2} [*"]*+ )
    (?: [ ]++ (?:[-–—=]++[ ]|\() | [ ]*+ [:=—] ) [ ]*+ (?P<meaning> [^\W\d].* ) $"""  # noqa: RUF001
)
_ALONG_A_LINE = re.compile(r"[,;|]| [-–—] ")  # noqa: RUF001
_MOST_WORDS_IN_A_PHRASE = 6
_MOST_WORDS_A_LINE = 2.5
"""With more on average, spaces part the entries of a list and make no phrases."""

WORD_BREAK = re.compile(r"[\s\-\u2010-\u2014]")
_NOT_IN_A_GRID = re.compile(rf"{WORD_BREAK.pattern}|['’.,!?]")  # noqa: RUF001


class Entries(NamedTuple):
    """A list for a word search."""

    listed: list[str]
    """Its words and phrases, in its order."""
    sought: list[str]
    """The same, and the words of each phrase that might have been meant as several entries."""


def parse_words(text: str, warn: Warn = ignore) -> list[str]:
    """The words of a list in its order, in lower case and with composed accents.

    Raises:
        LimitError: There are too many words, or one is too long.
    """
    text = _body(text, warn)
    words = _words(text, warn)
    _note_split_phrase(text, len(words), warn)
    _note_unspellable(words, text, warn)
    return words


def parse_entries(text: str, warn: Warn = ignore) -> Entries:
    """As `parse_words`, for a word search: `sea lion` on a line of its own is also one entry."""
    text = _body(text, warn)
    listed = words = _words(text, warn)
    _note_unspellable([word for word in words if not WORD_BREAK.search(word)], text, warn)
    if " " in text:
        fields = [field for field in re.split(f"[\n{_DELIMITERS}]", text) if field.strip()]
        if len(words) <= _MOST_WORDS_A_LINE * len(fields):
            known = set(words)
            listed = [entry for field in fields for entry in _entries_of(field.lower(), known)]
            words = list(dict.fromkeys([*words, *listed]))
    return Entries(listed, words)


def run_together(phrase: str) -> str:
    """The letters of a phrase or a hyphenated word, as a grid holds them."""
    return _NOT_IN_A_GRID.sub("", phrase)


def _entries_of(field: str, known: set[str]) -> list[str]:
    words = [word for entry in _split(field) if (word := _stripped(entry)) in known]
    is_phrase = 1 < len(words) <= _MOST_WORDS_IN_A_PHRASE and '"' not in field
    return [" ".join(words)] if is_phrase else words


def _body(text: str, warn: Warn) -> str:
    """The text without comments, titles, definitions and other columns. Lines keep their place."""
    if max(map(text.count, "\r\n")) > 2 * MAX_WORDS:
        raise _too_many()
    text = tidy(_unescaped(text)).replace("“", '"').replace("”", '"')
    if ("#" in text or "//" in text) and (comment := _COMMENT.search(text)):
        line = _line_at(text, comment.start())
        warn(Message("comments-skipped", f"Comments were skipped, from line {line}."))
        text = _COMMENT.sub("", text)
    lines = [line for line in _head(text) if line.strip()]
    if sum(_term(line) != line for line in lines) > len(lines) / 2:
        return _without_titles(_without_definitions(text, warn, is_glossary=True), warn)
    column = _word_column(text, warn)
    return _without_definitions(_without_titles(text, warn), warn) if column is None else column


def _words(text: str, warn: Warn) -> list[str]:
    words = _split(text.lower())
    if max(map(len, words), default=0) > MAX_WORD_LENGTH:
        word = max(words, key=len)
        raise LimitError(
            f"Line {_line_of(word, text)} has a word of over {MAX_WORD_LENGTH:,} letters, the "
            "limit: put each word on its own line."
        )
    return words if "".join(words).isalpha() else _cleaned(words, text, warn)


def _term(line: str, is_glossary: bool = False) -> str:
    """A line without its definition, as in `cat - a small pet` or `cat: not a dog`."""
    match = _DEFINITION.match(line)
    return match[1] if match and (is_glossary or not _lists_more(match["meaning"])) else line


def _lists_more(rest: str) -> bool:
    """Whether what follows `Animals:` or `cat -` is more entries, and so mostly single words."""
    sizes = [len(item.split()) for item in _ALONG_A_LINE.split(rest)]
    return len(sizes) > 1 and sizes.count(1) > len(sizes) / 2


def _without_definitions(text: str, warn: Warn, *, is_glossary: bool = False) -> str:
    if not any(sign in text for sign in ("- ", *"–—=:(")):  # noqa: RUF001
        return text
    lines = text.split("\n")
    terms = [_term(line, is_glossary) for line in lines]
    for number, (line, term) in enumerate(zip(lines, terms, strict=True), start=1):
        if term != line:
            cause = f"Definitions were skipped, as after {quoted(term)} on line {number}."
            warn(Message("definitions-skipped", cause))
            break
    return "\n".join(terms)


def _unescaped(text: str) -> str:
    """Undo the escapes in a JSON array of strings, if they all stand for real characters."""
    if "\\u" in text and text.lstrip().startswith("[") and text.count(",") < MAX_WORDS:
        with suppress(ValueError, RecursionError):
            return json.dumps(json.loads(text), ensure_ascii=False).encode().decode()
    return text


def _split(text: str) -> list[str]:
    """Split at spaces and delimiters. Double quotes keep a phrase whole."""
    spaced = text
    for separator in f'{_DELIMITERS}"':
        spaced = spaced.replace(separator, " ")
    entries = spaced.split(maxsplit=MAX_WORDS)
    if len(entries) > MAX_WORDS:
        raise _too_many()
    return _ENTRY.findall(text) if '"' in text and " " in text else entries


def _stripped(entry: str) -> str:
    return entry.strip(f"{_PUNCTUATION} ").strip()


def _cleaned(entries: list[str], text: str, warn: Warn) -> list[str]:
    """Strip quotes and bullets, and drop numbers unless the list holds nothing else."""
    words = [word for entry in entries if (word := _stripped(entry))]
    numbers = [word for word in words if not word.isalpha() and not _LETTER.search(word)]
    if 0 < len(numbers) < len(words):
        cause = f"Entries with no letter were skipped: {_examples(numbers, text)}."
        warn(Message("numbers-skipped", cause))
        skipped = set(numbers)
        words = [word for word in words if word not in skipped]
    return words


def _note_unspellable(words: list[str], text: str, warn: Warn) -> None:
    odd = [] if "".join(words).isalpha() else [word for word in words if not word.isalpha()]
    if mixed := [word for word in odd if _NOT_A_LETTER.search(word) and _LETTER.search(word)]:
        cause = f"Letters alone cannot spell some entries: {_examples(mixed, text)}."
        warn(Message("unspellable", cause))


def _head(text: str) -> list[str]:
    return text[:_HEAD_CHARACTERS].split("\n")


def _word_column(text: str, warn: Warn) -> str | None:
    """If the text is a table of words and facts about them, only the words, line for line."""
    lines = _head(text)
    for delimiter in _DELIMITERS:
        table = [[cell.strip(' "') for cell in line.split(delimiter)] for line in lines]
        rows = [row for row in table if any(row)]
        if sum(len(row) > 1 for row in rows) <= max(1, len(rows) / 2):
            continue
        for number, row in enumerate(table[:MAX_TITLE_LINES], start=1):
            named = [index for index, cell in enumerate(row) if _WORD_COLUMN.fullmatch(cell)]
            if named and sum(map(bool, row)) > 1 and _is_header(row, table[number:]):
                cause = f"Only the column under {quoted(row[named[0]])} on line {number} was read."
                warn(Message("columns-skipped", cause))
                return _column(text, delimiter, named[0], number)
        defined = sum(len(row) > 1 and " " not in row[0] and row[1].count(" ") > 1 for row in rows)
        if defined > len(rows) / 2:
            cause = "Only the first column was read, as the second holds phrases."
            warn(Message("columns-skipped", cause))
            return _column(text, delimiter, 0, 0)
    return None


def _is_header(row: list[str], below: list[list[str]]) -> bool:
    """Whether a row that holds "word" names columns, and is not just a row of words."""
    facts = r"(?i)count|freq\w*|score|points|length|rank|id|definition|meaning|clue|notes?|pos|type"
    return any(re.fullmatch(facts, cell) for cell in row) or any(
        cell and not cell.isalpha() for cells in below for cell in cells
    )


def _column(text: str, delimiter: str, index: int, skip: int) -> str:
    *above, body = text.split("\n", skip)
    if body.count("\n") > MAX_WORDS:
        raise _too_many()
    reader = csv.reader(
        io.StringIO(body),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=True,
        quoting=csv.QUOTE_NONE if delimiter == "\t" else csv.QUOTE_MINIMAL,
    )
    try:
        cells = [row[index] if index < len(row) else "" for row in reader]
    except csv.Error:
        raise InputError(
            f"The table has an unclosed quote at or above line {reader.line_num + skip}: mend it."
        ) from None
    return "\n" * len(above) + "\n".join(f'"{cell}"' if " " in cell else cell for cell in cells)


def _without_titles(text: str, warn: Warn) -> str:
    stripped = (raw.strip(f" {_DELIMITERS}").strip('"') for raw in _head(text))
    lines = [Line(number, line) for number, line in enumerate(stripped, start=1) if line]
    count = count_titles(lines, lambda n: _shape(lines[n].text, lines[n + 1 :]), _TITLE_SIGNS, warn)
    skipped = lines[count - 1].number if count else 0
    return "\n" * skipped + text.split("\n", skipped)[-1]


def _shape(line: str, below: list[Line]) -> Shape:
    """How far a line at the top is from being an entry, or several, like those below it."""
    if line.endswith(":"):
        return Shape.PROSE
    if " " not in line:
        return Shape.ALIKE if line.isalpha() else Shape.CONTENT
    fields = re.split(f"[{_DELIMITERS}]", line)
    if _LIST_ITEM.fullmatch(line) or (":" not in line and all(len(f.split()) < 2 for f in fields)):
        return Shape.CONTENT
    spaced = sum(bool(re.search(r"\w +\w", other.text)) for other in below)
    return Shape.ALIKE if spaced > len(below) / 2 else Shape.UNLIKE


def _note_split_phrase(text: str, count: int, warn: Warn) -> None:
    """In a list of mostly one word a line, a line of two may be meant as one entry."""
    if " " in text and count < 1.5 * (text.strip().count("\n") + 1):
        for phrase in re.finditer(r"(?m)^ *[^\W\d]+ +[^\W\d][\w ]*$", text):
            where = f"Line {_line_at(text, phrase.start())} ({quoted(phrase[0])})"
            cause = f"{where} and any like it were read as several words"
            warn(Message("phrase-split", cause, "remove the spaces to make one."))
            return


def _examples(entries: list[str], text: str) -> str:
    more = f" and {len(entries) - 1:,} more" if len(entries) > 1 else ""
    return f"{quoted(entries[0])} on line {_line_of(entries[0], text)}{more}"


def _line_of(entry: str, text: str) -> int:
    lowered = text.lower()
    return _line_at(lowered, lowered.find(entry))


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _too_many() -> LimitError:
    return LimitError(f"The list is over the limit of {MAX_WORDS:,} words: shorten it.")
