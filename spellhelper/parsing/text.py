"""From bytes to tidy text, its titles, and how the parsers word their messages."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from spellhelper.errors import InputError, LimitError, Message, SetupError, Warn, code_of, ignore
from spellhelper.system.packages import pip_command

MAX_TEXT_BYTES = 32 * 2**20

_LINE_ENDS = ("\r\n", *"\r\v\f\x85\u2028\u2029")
_INVISIBLE = "\x00\x1a\xad\u200b\u200e\u200f\u202a\u202c\u2060\ufe0f\ufeff"
_DECORATION = re.compile(r'\x1b\[[0-9;]*m|```[^\n`]*$|\A"?sep=."?$', re.MULTILINE)
"""Terminal colours, code fences and Excel's hint at the separator."""
MAX_TITLE_LINES = 10


def text_of(name: str, data: bytes | str, warn: Warn = ignore) -> str:
    """A file's text, in the encoding that chardet finds. `name` is for the messages."""
    if isinstance(data, str):
        return data
    import chardet

    if len(data) > MAX_TEXT_BYTES:
        raise LimitError(f"{name} is over {MAX_TEXT_BYTES >> 20} MB, the limit for text: split it.")
    found = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(data) + 1,
        compat_names=False,
    )
    encoding = found["encoding"] or "utf-8"  # Text with terminal colours is given none.
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise _not_text(name, found["mime_type"] or "") from None
    if not encoding.startswith(("ascii", "utf")):
        cause = f"{name} is not UTF-8, so it was read as {encoding}"
        warn(Message("code-page", cause, "if letters look wrong, save it as UTF-8."))
    return text


def _not_text(name: str, media_type: str) -> InputError | SetupError:
    if media_type in ("image/heic", "image/heif"):
        remedy = f"save it as PNG, or run: {pip_command('pillow-heif')}"
        return SetupError(Message("heic", f"{name} is a HEIC picture", remedy))
    if media_type.startswith("text/"):
        return InputError(f"{name} is cut short or mixes encodings: save it again as UTF-8.")
    return InputError(
        f"{name} is neither plain text nor a whole picture ({media_type}): "
        "save it as text or CSV, or as PNG or JPEG."
    )


def tidy(text: str) -> str:
    """Compose accents, unify line ends and drop what is not content. Lines keep their numbers."""
    if len(text) > MAX_TEXT_BYTES:
        raise LimitError(f"The text is over {MAX_TEXT_BYTES >> 20} MB, the limit: split it.")
    if text.startswith(("{\\rtf", "%PDF-", "PK\x03\x04")):
        raise InputError("This is a document or an archive: save it as plain text or CSV.")
    for ending in _LINE_ENDS:
        text = text.replace(ending, "\n")
    for character in _INVISIBLE:
        text = text.replace(character, "")
    if any(sign in text for sign in ("\x1b", "```", "sep=")):
        text = _DECORATION.sub("", text)
    # Composing takes quadratic time in the length of a run of accents.
    if not text.isascii() and re.search(r"[\u0300-\u036f]{32}", text):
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
