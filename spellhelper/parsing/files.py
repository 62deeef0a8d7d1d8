"""The content of a named or open file, and word lists in any form that programs hold them."""

import io
import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO, Any, TypeAlias, TypeVar, cast

from spellhelper.errors import InputError, Message, Warn, ignore
from spellhelper.parsing.text import MAX_TEXT_BYTES, blaming, naming, text_of
from spellhelper.parsing.wordlists import parse_entries, parse_words

STANDARD_INPUT = "-"
WordsLike: TypeAlias = Iterable[str] | os.PathLike[str]
"""The words themselves, an open file, or a file's `Path`."""

Parsed = TypeVar("Parsed")


def read_file(path: str | os.PathLike[str], limit: int) -> tuple[str, bytes]:
    """A file's name for messages, and its bytes, of which there are over `limit` if it is cut."""
    name = "Standard input" if path == STANDARD_INPUT else os.fspath(path)
    if "\0" in name:
        raise InputError(f"{name!r} cannot be a file's name: check it.")
    try:
        if path == STANDARD_INPUT:
            return name, sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
        if Path(path).is_dir():
            raise InputError(f"{name} is a folder: name a file in it.")
        with Path(path).open("rb") as file:
            return name, file.read(limit + 1)
    except FileNotFoundError:
        raise InputError(f"{name} does not exist: check the name and the folder.") from None
    except OSError as error:
        raise InputError(f"Cannot read {name} ({error.strerror}): check the file.") from None


def read_open_file(file: io.IOBase, limit: int) -> tuple[str, bytes | str]:
    """As `read_file`. A file that was opened as text gives text."""
    name = str(getattr(file, "name", "The file"))
    try:
        return name, cast(IO[Any], file).read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {name} ({error}): open it as bytes.") from None


def parse_list(
    parse: Callable[[str, Warn], Parsed], content: str | bytes, name: str, warn: Warn
) -> Parsed:
    """Parse a list's content, with its name in each warning and error."""
    if not (text := text_of(name, content, warn)).strip():
        warn(Message("empty-list", f"{name} is empty", "check the file."))
    with blaming(name):
        return parse(text, naming(name, warn))


def list_content(words: object) -> tuple[str | bytes, str] | None:
    """The content and the name of a `Path` or an open file. None for anything else."""
    if isinstance(words, os.PathLike):
        return read_file(words, MAX_TEXT_BYTES)[::-1]
    return read_open_file(words, MAX_TEXT_BYTES)[::-1] if isinstance(words, io.IOBase) else None


def given_words(words: WordsLike, warn: Warn = ignore, *, phrases: bool = False) -> list[str]:
    """A program's own words as they are, or those of a file as the commands read it."""
    if content := list_content(words):
        if phrases:
            return parse_list(parse_entries, *content, warn).sought
        return parse_list(parse_words, *content, warn)
    if isinstance(words, str):
        raise InputError(
            "The words are one string: give a list, such as text.split(), or a file's Path."
        )
    listed = list(words) if isinstance(words, Iterable) else [words]
    if not all(issubclass(kind, str) for kind in set(map(type, listed))):
        odd = next(word for word in listed if not isinstance(word, str))
        raise InputError(f"The words hold a {type(odd).__name__}: give a list of strings.")
    return cast(list[str], listed)
