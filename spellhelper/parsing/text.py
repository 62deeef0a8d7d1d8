"""From bytes to tidy text: encodings, line ends and characters that cannot be seen."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from spellhelper.errors import InputError, LimitError, Message, code_of

MAX_TEXT_BYTES = 32 * 2**20

Warn: TypeAlias = Callable[[str], object]

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = {
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
}
_DOCUMENT_SIGNATURES = (b"PK\x03\x04", b"{\\rtf", b"%PDF-", b"\xd0\xcf\x11\xe0")
_MISLEADING = re.compile(rb"\A[A-Za-z]|[\x1a\x1b]|\0(?<=[A-Za-z\x80-\xff]{3}\0)\0*")
"""What chardet is shown a letter for. It would take a board that starts BM or MZ for a picture or a
program, and terminal colours, DOS's end mark or padding after a word for binary data."""
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_LINE_ENDS = ("\r\n", *"\r\v\f\x85\u2028\u2029")
_INVISIBLE = "\x00\x1a\xad\u200b\u200e\u200f\u202a\u202c\u2060\ufe0f\ufeff"
_CODE_FENCE = re.compile(r"```[^\n`]*$", re.MULTILINE)
_SEPARATOR_HINT = re.compile(r'\A"?sep=."?$', re.MULTILINE)
_COMBINING_RUN = re.compile(r"[\u0300-\u036f]{32}")


def ignore(_: str) -> None:
    """The `warn` callback of a caller who does not want to know."""


def decode_text(data: bytes, name: str, warn: Warn = ignore) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or a Windows code page. `name` is for the messages."""
    import chardet

    if len(data) > MAX_TEXT_BYTES:
        raise LimitError(f"{name} is over {MAX_TEXT_BYTES >> 20} MB, the limit for text: split it.")
    if data.startswith(_DOCUMENT_SIGNATURES):
        raise InputError(f"{name} is a document or an archive: save it as plain text or CSV.")
    encoding = chardet.detect(
        _MISLEADING.sub(b"a", data),
        include_encodings=[*_UNICODE, *_CODE_PAGES],
        max_bytes=MAX_TEXT_BYTES,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise InputError(
            f"{name} is neither a picture nor text: "
            "give a PNG, JPEG or WebP picture, or UTF-8 text."
        )
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{name} is cut short or mixes encodings at line {line}: save it again as UTF-8."
        ) from None
    if script := _CODE_PAGES.get(encoding):
        cause = f"{name} is not UTF-8, so it was read as {script} Windows text ({encoding})"
        warn(Message("code-page", cause, "if letters look wrong, save it as UTF-8."))
    return text


def tidy(text: str) -> str:
    """Compose accents, unify line ends and drop what is not content. Lines keep their numbers."""
    if len(text) > MAX_TEXT_BYTES:
        raise LimitError(f"The text is over {MAX_TEXT_BYTES >> 20} MB, the limit: split it.")
    for ending in _LINE_ENDS:
        if ending[0] in text:
            text = text.replace(ending, "\n")
    for character in _INVISIBLE:
        text = text.replace(character, "")
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    if "`" in text:
        text = _CODE_FENCE.sub("", text)
    if hint := _SEPARATOR_HINT.match(text):
        text = text[hint.end() :]
    if text.isascii():
        return text
    if _COMBINING_RUN.search(text):  # Composing takes quadratic time in the length of a run.
        raise LimitError("The text piles over 30 accents on one letter: remove them.")
    return unicodedata.normalize("NFC", text)


def quoted(text: str) -> str:
    """A piece of the input, short and safe enough for a one-line message."""
    text = text.strip()
    return repr(text if len(text) <= 40 else text[:37] + "...")


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Name the file in a parser's error."""
    try:
        yield
    except InputError as error:
        raise type(error)(error.message.about(name)) from None


def naming(name: str, warn: Warn) -> Warn:
    """Name the file in a parser's warnings."""
    return lambda note: warn(Message(code_of(note), note).about(name))
