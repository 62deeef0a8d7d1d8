"""Word lists from files, and from whatever else a program may hold them in."""

import io
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeAlias, TypeVar, cast

from spellhelper.errors import InputError
from spellhelper.parsing.files import read_file, read_open_file
from spellhelper.parsing.text import MAX_TEXT_BYTES, Warn, blaming, ignore, naming, text_of
from spellhelper.parsing.wordlists import parse_entries, parse_words

WordsLike: TypeAlias = Iterable[str] | os.PathLike[str]
"""The words themselves, an open file, or a file's `Path`."""

Parsed = TypeVar("Parsed")


def read_words(path: str | os.PathLike[str], warn: Warn = ignore) -> list[str]:
    """Read a word list from a file in any usual encoding. See `parse_words`."""
    return given_words(Path(path), warn)


def parse_list(
    parse: Callable[[str, Warn], Parsed], content: str | bytes, name: str, warn: Warn
) -> Parsed:
    """Parse a list's content, with its name in each warning and error."""
    text = text_of(name, content, warn)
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
