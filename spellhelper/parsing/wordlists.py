"""Word lists from text: one word a line, several a line, or a column of a table."""

import csv
import io
import json
import os
import re
from contextlib import suppress
from pathlib import Path

from spellhelper.errors import InputError, LimitError
from spellhelper.parsing.text import MAX_TEXT_BYTES, Warn, decode_text, ignore, quoted, tidy

MAX_WORDS = 2_000_000
MAX_WORD_LENGTH = 1000

_HEAD_CHARACTERS = 8192
"""Titles and tables are told from this much of the start of the text."""
_MAX_TITLE_LINES = 10
_DELIMITERS = "\t;,|"
_PUNCTUATION = "\"'`‘’«»„[](){}.:!?*•-–—"  # noqa: RUF001
_ENTRY = re.compile(r'"[^"\n,;|\t]*"|[^\s,;|]+')
_LETTER = re.compile(r"[^\W\d_]")
_NOT_A_LETTER = re.compile(r"[\x00-@\[-`{-~\u2000-\u206f]")
_COMMENT = re.compile(r"^[ \t]*(?:#|//).*", re.MULTILINE)
_LIST_ITEM = re.compile(r"\W*+\d*+\W*+\w+")
_WORD_COLUMN = re.compile(r"(?i)words?|terms?|entry|entries|answers?|lemma|spelling")
_TITLE_SIGNS = re.compile(r"(?i):|\b(?:words|word ?list|list of|dictionary|vocabulary)\b")


def read_words(path: str | os.PathLike[str], warn: Warn = ignore) -> list[str]:
    """Read a word list from a file in any usual encoding. See `parse_words`."""
    file = Path(path)
    try:
        if file.is_dir():
            raise InputError(f"{file} is a folder: give the word list's own file.")
        with file.open("rb") as stream:
            data = stream.read(MAX_TEXT_BYTES + 1)
    except FileNotFoundError:
        raise InputError(f"There is no word list at {file}: check the path.") from None
    except OSError as error:
        raise InputError(f"Cannot read {file} ({error.strerror}): check the path.") from None
    text = decode_text(data, str(file), warn)
    try:
        return parse_words(text, lambda note: warn(f"{file}: {note}"))
    except InputError as error:
        raise type(error)(f"{file}: {error}") from None


def parse_words(text: str, warn: Warn = ignore) -> list[str]:
    """The words of a list in its order, in lower case and with composed accents.

    Raises:
        LimitError: There are too many words, or one is too long.
    """
    if max(map(text.count, "\r\n")) > 2 * MAX_WORDS:
        raise _too_many()
    text = tidy(_unescaped(text)).replace("“", '"').replace("”", '"')
    if ("#" in text or "//" in text) and (comment := _COMMENT.search(text)):
        warn(f"Comments were skipped, from line {_line_at(text, comment.start())}.")
        text = _COMMENT.sub("", text)
    column = _word_column(text, warn)
    text = _without_titles(text, warn) if column is None else column
    words = _entries(text.lower())
    if max(map(len, words), default=0) > MAX_WORD_LENGTH:
        word = max(words, key=len)
        raise LimitError(
            f"Line {_line_of(word, text)} has a word of over {MAX_WORD_LENGTH:,} letters, the "
            "limit: put each word on its own line."
        )
    _note_split_phrase(text, len(words), warn)
    return words if "".join(words).isalpha() else _cleaned(words, text, warn)


def _unescaped(text: str) -> str:
    """Undo the escapes in a JSON array of strings, if they all stand for real characters."""
    if "\\u" in text and text.lstrip().startswith("[") and text.count(",") < MAX_WORDS:
        with suppress(ValueError, RecursionError):
            return json.dumps(json.loads(text), ensure_ascii=False).encode().decode()
    return text


def _entries(text: str) -> list[str]:
    """Split at spaces and delimiters. Double quotes keep a phrase whole."""
    spaced = text
    for separator in f'{_DELIMITERS}"':
        spaced = spaced.replace(separator, " ")
    entries = spaced.split(maxsplit=MAX_WORDS)
    if len(entries) > MAX_WORDS:
        raise _too_many()
    return _ENTRY.findall(text) if '"' in text and " " in text else entries


def _cleaned(entries: list[str], text: str, warn: Warn) -> list[str]:
    """Strip quotes and bullets, and drop numbers unless the list holds nothing else."""
    words = [word for entry in entries if (word := entry.strip(f"{_PUNCTUATION} ").strip())]
    odd = [word for word in words if not word.isalpha()]
    numbers = [word for word in odd if not _LETTER.search(word)]
    if 0 < len(numbers) < len(words):
        warn(f"Entries with no letter were skipped: {_examples(numbers, text)}.")
        skipped = set(numbers)
        words = [word for word in words if word not in skipped]
    if mixed := [word for word in odd if _NOT_A_LETTER.search(word) and _LETTER.search(word)]:
        warn(f"Letters alone cannot spell some entries: {_examples(mixed, text)}.")
    return words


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
        for number, row in enumerate(table[:_MAX_TITLE_LINES], start=1):
            named = [index for index, cell in enumerate(row) if _WORD_COLUMN.fullmatch(cell)]
            if named and sum(map(bool, row)) > 1 and _is_header(row, table[number:]):
                warn(f"Only the column under {quoted(row[named[0]])} on line {number} was read.")
                return _column(text, delimiter, named[0], number)
        defined = sum(len(row) > 1 and " " not in row[0] and row[1].count(" ") > 1 for row in rows)
        if defined > len(rows) / 2:
            warn("Only the first column was read, as the second holds phrases.")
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
    head = _head(text)
    lines = [(n, line) for n, raw in enumerate(head) if (line := raw.strip(f" {_DELIMITERS}"))]
    last_title = -1
    for index, (number, line) in enumerate(lines[:-1][:_MAX_TITLE_LINES]):
        below = lines[index + 1 :]
        set_apart = below[0][0] > number + 1 and (len(below) < 2 or below[1][0] == below[0][0] + 1)
        if not _is_title(line, [line for _, line in below], set_apart):
            break
        warn(f"Line {number + 1} ({quoted(line)}) was skipped as a title.")
        last_title = number
    return "\n" * (last_title + 1) + text.split("\n", last_title + 1)[-1]


def _is_title(line: str, below: list[str], set_apart: bool) -> bool:
    """Whether a line at the top is unlike the list under it, in the way that a title is."""
    capitalised = sum(other.strip('"')[:1].isupper() for other in below) > len(below) / 2
    shouted = sum(map(str.isupper, below)) > len(below) / 2
    line = line.strip('"')
    stands_out = line.isupper() != shouted or line[:1].isupper() != capitalised
    if line.endswith(":"):
        return True
    if " " not in line:
        is_heading = set_apart or _WORD_COLUMN.fullmatch(line) or _TITLE_SIGNS.search(line)
        return line.isalpha() and stands_out and bool(is_heading)
    fields = re.split(f"[{_DELIMITERS}]", line)
    if ":" not in line and all(len(field.split()) < 2 for field in fields):
        return False
    if _LIST_ITEM.fullmatch(line):
        return False
    spaced = sum(bool(re.search(r"\w +\w", other)) for other in below) > len(below) / 2
    signs = [set_apart, stands_out, bool(_TITLE_SIGNS.search(line)), not spaced]
    return sum(signs) >= 2


def _note_split_phrase(text: str, count: int, warn: Warn) -> None:
    """In a list of mostly one word a line, a line of two may be meant as one entry."""
    if " " in text and count < 1.5 * (text.strip().count("\n") + 1):
        for phrase in re.finditer(r"(?m)^ *[^\W\d]+ +[^\W\d][\w ]*$", text):
            warn(
                f"Line {_line_at(text, phrase.start())} ({quoted(phrase[0])}) and any like it were "
                "read as several words: remove the spaces to make one."
            )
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
