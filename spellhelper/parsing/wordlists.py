"""Word lists from text.

A line holds words, parted by spaces or delimiters. A line that also holds a note, such as a
definition, a tag or a flag, gives only its first word: see `notes`.
"""

import re
from typing import NamedTuple

from spellhelper.errors import LimitError, Message, Warn, ignore
from spellhelper.parsing.notes import (
    DELIMITERS,
    HEAD_CHARACTERS,
    LETTER,
    WORD_HEADING,
    headed_column,
    json_words,
    without_notes,
)
from spellhelper.parsing.records import is_record
from spellhelper.parsing.text import MAX_TITLE_LINES, Line, quoted, tidy, title_signs, title_warning

MAX_WORDS = 2_000_000
MAX_WORD_LENGTH = 1000

_PUNCTUATION = "\"'`‘’«»„[](){}.:!?*•-–— "  # noqa: RUF001
_COMMENT = r"(?m)^[ \t]*+(?:#|//).*"
_TITLE_WORDING = r"(?i):$|\b(?:words|word ?list|list of|dictionary|vocabulary)\b"
_MOST_WORDS_IN_A_PHRASE = 6
_MOST_WORDS_A_LINE = 2.5
"""With more on average, spaces part the entries of a list and make no phrases."""

WORD_BREAK = re.compile(r"[\s\-\u2010-\u2014]")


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
    text = _body(text, warn, phrases=False)
    words = _words(text, warn)
    _note_split_phrase(text, len(words), warn)
    _note_unspellable(words, text, warn)
    return words


def parse_entries(text: str, warn: Warn = ignore) -> Entries:
    """As `parse_words`, for a word search: `sea lion` on a line of its own is also one entry."""
    text = _body(text, warn, phrases=True)
    listed = words = _words(text, warn)
    _note_unspellable([word for word in words if not WORD_BREAK.search(word)], text, warn)
    if " " in text:
        fields = [field for field in re.split(f"[\n{DELIMITERS}]", text) if field.strip()]
        if len(words) <= _MOST_WORDS_A_LINE * len(fields):
            known = set(words)
            listed = [entry for field in fields for entry in _entries_of(field.lower(), known)]
            words = list(dict.fromkeys([*words, *listed]))
    return Entries(listed, words)


def run_together(phrase: str) -> str:
    """The letters of a phrase or a hyphenated word, as a grid holds them."""
    return re.sub(rf"{WORD_BREAK.pattern}|['\u2019.,!?]", "", phrase)


def _entries_of(field: str, known: set[str]) -> list[str]:
    words = [word for entry in _split(field) if (word := _stripped(entry)) in known]
    is_phrase = 1 < len(words) <= _MOST_WORDS_IN_A_PHRASE and '"' not in field
    return [" ".join(words)] if is_phrase else words


def _body(text: str, warn: Warn, *, phrases: bool) -> str:
    """The text without comments, titles, notes and other columns. Lines keep their place."""
    if max(map(text.count, "\r\n")) > 2 * MAX_WORDS:
        raise _too_many()
    text = tidy(text)
    if ("#" in text or "//" in text) and (comment := re.search(_COMMENT, text)):
        line = _line_at(text, comment.start())
        warn(Message("comments-skipped", f"Comments were skipped, from line {line}."))
        text = re.sub(_COMMENT, "", text)
    if is_record(text):
        return tidy(json_words(text, warn))
    # A JSON array is read as any other list is, once its escapes are undone.
    text = tidy(re.sub(r"(?i)\\u(?!d[89a-f])([0-9a-f]{4})", lambda m: chr(int(m[1], 16)), text))
    text = text.replace("“", '"').replace("”", '"')
    column = headed_column(text, warn)
    return without_notes(column or _without_titles(text, warn), warn, phrases=phrases)


def _without_titles(text: str, warn: Warn) -> str:
    """A title shows two signs: `title_signs`, its wording, or spaces that other lines lack."""
    head = (raw.strip(f' {DELIMITERS}"') for raw in text[:HEAD_CHARACTERS].split("\n"))
    lines = [Line(number, line) for number, line in enumerate(head, start=1) if line]
    skipped = 0
    for index, line in enumerate(lines[:-1][:MAX_TITLE_LINES]):
        below = lines[index + 1 :]
        is_worded = re.search(_TITLE_WORDING, line.text) or re.fullmatch(WORD_HEADING, line.text)
        is_alone = sum(_is_spaced(other.text) for other in below) <= len(below) / 2
        is_unlike = line.text.endswith(":") or (
            _is_spaced(line.text) and bool(is_alone or is_worded)
        )
        if is_unlike + bool(is_worded) + title_signs(line, below) < 2:
            break
        warn(title_warning(line))
        skipped = line.number
    return "\n" * skipped + text.split("\n", skipped)[-1]


def _is_spaced(line: str) -> bool:
    return re.search(rf"{LETTER}[*':\"]*+ +[^,;|]", line) is not None


def _words(text: str, warn: Warn) -> list[str]:
    """Strip quotes and bullets, and drop numbers unless the list holds nothing else."""
    words = _split(text.lower())
    if len(longest := max(words, key=len, default="")) > MAX_WORD_LENGTH:
        raise LimitError(
            f"{_examples([longest], text)} has over {MAX_WORD_LENGTH:,} letters, the limit: "
            "put each word on its own line."
        )
    if "".join(words).isalpha():
        return words
    words = [word for entry in words if (word := _stripped(entry))]
    has_letter = re.compile(LETTER).search
    numbers = [word for word in words if not has_letter(word)]
    if not 0 < len(numbers) < len(words):
        return words
    cause = f"Entries with no letter were skipped: {_examples(numbers, text)}."
    warn(Message("numbers-skipped", cause))
    return list(filter(has_letter, words))


def _split(text: str) -> list[str]:
    """Split at spaces and delimiters. Double quotes keep a phrase whole."""
    spaced = text
    for separator in f'{DELIMITERS}"':
        spaced = spaced.replace(separator, " ")
    entries = spaced.split(maxsplit=MAX_WORDS)
    if len(entries) > MAX_WORDS:
        raise _too_many()
    has_phrases = '"' in text and " " in text
    return re.findall(r'"[^"\n,;|\t]*"|[^\s,;|]+', text) if has_phrases else entries


def _stripped(entry: str) -> str:
    return entry.strip(_PUNCTUATION).strip()


def _note_unspellable(words: list[str], text: str, warn: Warn) -> None:
    odd = (word for word in words if not word.isalpha() and re.search(LETTER, word))
    if mixed := [word for word in odd if re.search(r"[\x00-@\[-`{-~\u2000-\u206f]", word)]:
        cause = f"Letters alone cannot spell some entries: {_examples(mixed, text)}."
        warn(Message("unspellable", cause))


def _note_split_phrase(text: str, count: int, warn: Warn) -> None:
    """In a list of mostly one word a line, a line of two may be meant as one entry."""
    is_column = " " in text and count < 1.5 * (text.strip().count("\n") + 1)
    if is_column and (phrase := re.search(r"(?m)^ *+[^\W\d]++ ++[^\W\d][\w ]*+$", text)):
        cause = f"Line {_line_at(text, phrase.start())} and any like it were read as several words"
        warn(Message("phrase-split", cause, "remove the spaces to make one."))


def _examples(entries: list[str], text: str) -> str:
    more = f" and {len(entries) - 1:,} more" if len(entries) > 1 else ""
    line = _line_at(lowered := text.lower(), lowered.find(entries[0]))
    return f"{quoted(entries[0])} on line {line.number}{more}"


def _line_at(text: str, position: int) -> Line:
    start = text.rfind("\n", 0, position) + 1
    return Line(text.count("\n", 0, start) + 1, text[start : start + 80].partition("\n")[0])


def _too_many() -> LimitError:
    return LimitError(f"The list is over the limit of {MAX_WORDS:,} words: shorten it.")
