"""From bytes to tidy text: encodings, line ends and characters that cannot be seen."""

import codecs
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from typing import TypeAlias

from spellhelper.errors import InputError, LimitError

MAX_TEXT_BYTES = 32 * 2**20

Warn: TypeAlias = Callable[[str], object]

_SAMPLE_BYTES = 2**16
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_DOCUMENT_SIGNATURES = (b"PK\x03\x04", b"{\\rtf", b"%PDF-", b"\xd0\xcf\x11\xe0")
_LATIN_PAGES = {"cp1252": "Western", "cp1250": "Central European"}
_OTHER_PAGES = {"cp1251": "Cyrillic", "cp1253": "Greek"}
_PUNCTUATION = "\xa0«»‘’‚“”„–—…•·"  # noqa: RUF001
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]|\x00(?![\x00\r\n,;]|\Z)")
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
    if len(data) > MAX_TEXT_BYTES:
        raise LimitError(f"{name} is over {MAX_TEXT_BYTES >> 20} MB, the limit for text: split it.")
    if data.startswith(_DOCUMENT_SIGNATURES):
        raise InputError(f"{name} is a document or an archive: save it as plain text or CSV.")
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    encoding = encoding or _unmarked_utf16(data[:_SAMPLE_BYTES])
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if not encoding and _CONTROL.search(data[:_SAMPLE_BYTES].decode("latin-1")):
            raise _not_text(name) from None
        if encoding or _is_mostly_utf8(data):
            line = data.count(b"\n", 0, error.start) + 1
            raise InputError(
                f"{name} is cut short or mixes encodings at line {line}: save it again as UTF-8."
            ) from None
        text = _decode_code_page(data, name, warn)
    if text.startswith("\0") or _CONTROL.search(text, 0, _SAMPLE_BYTES):
        raise _not_text(name)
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


def _unmarked_utf16(sample: bytes) -> str | None:
    """In UTF-16, every second byte names the script, and for most scripts is a control code."""
    wide_line_ends = not sample.isascii() and sample.count(b"\0\n") == sample.count(b"\n") > 0
    if not wide_line_ends and not _CONTROL.search(sample.decode("latin-1")):
        return None
    scripts = {"utf-16-le": sample[1::2], "utf-16-be": sample[::2]}
    for encoding in sorted(scripts, key=lambda encoding: len(set(scripts[encoding]))):
        text = sample.decode(encoding, "ignore")
        if ("\n" in text or len(set(scripts[encoding])) == 1) and not _CONTROL.search(text):
            visible = sum(letter.isprintable() or letter.isspace() for letter in text)
            if visible > 0.98 * len(text):
                return encoding
    return None


def _is_mostly_utf8(data: bytes) -> bool:
    text = data.decode("utf-8", "replace")
    damaged = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - damaged >= damaged


def _decode_code_page(data: bytes, name: str, warn: Warn) -> str:
    """Take the code page that makes the most letters. Only Latin words mix in ASCII letters."""
    sample = data[:_SAMPLE_BYTES]
    mixed = len(re.findall(rb"[A-Za-z][\xc0-\xff]|[\xc0-\xff][A-Za-z]", sample))
    unmixed = len(re.findall(rb"[\xc0-\xff][ ,;\t]?[\xc0-\xff]", sample))
    pages = _LATIN_PAGES if mixed >= unmixed else _OTHER_PAGES
    counts = Counter(data.translate(None, bytes(range(128)))[:_SAMPLE_BYTES])

    def oddities(page: str) -> int:
        characters = bytes(counts).decode(page, "replace")
        return sum(
            count
            for character, count in zip(characters, counts.values(), strict=True)
            if not character.isalpha() and character not in _PUNCTUATION
        )

    for page in sorted(pages, key=oddities):
        try:
            text = data.decode(page)
        except UnicodeDecodeError:
            continue
        if oddities(page) <= max(2, counts.total() // 10):
            warn(
                f"{name} is not UTF-8, so it was read as {pages[page]} Windows text ({page}): "
                "if letters look wrong, save it as UTF-8."
            )
            return text
    raise _not_text(name)


def _not_text(name: str) -> InputError:
    return InputError(
        f"{name} is neither a picture nor text: give a PNG, JPEG or WebP picture, or UTF-8 text."
    )
