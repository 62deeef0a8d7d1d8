"""The words that the player has banned or added."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from spellhelper.errors import InputError, Message
from spellhelper.storage import damaged, data_dir, editing_record, read_record

VERSION = 1
MAX_LENGTH = 64
Kind: TypeAlias = Literal["banned", "added"]


class WordChanges(NamedTuple):
    """A ban outranks an addition, so undoing either leaves the other as it was."""

    banned: frozenset[str]
    added: frozenset[str]


def load() -> WordChanges:
    record = read_record(_path(), VERSION)
    return WordChanges(_words(record, "banned"), _words(record, "added"))


def remember(kind: Kind, words: Iterable[str]) -> None:
    """Ban or add words. Adding a word lifts its ban."""
    new = checked(words)
    with editing_record(_path(), VERSION) as record:
        record[kind] = sorted(_words(record, kind) | new)
        if kind == "added":
            record["banned"] = sorted(_words(record, "banned") - new)


def forget(kind: Kind, words: Iterable[str]) -> None:
    """Undo bans or additions: all of those named, or none."""
    old = checked(words)
    with editing_record(_path(), VERSION) as record:
        known = _words(record, kind)
        if unknown := old - known:
            cause = f"{min(unknown).upper()} is not among your {kind} words"
            raise InputError(Message("no-such-correction", cause, "choose one that is."))
        record[kind] = sorted(known - old)


def _path() -> Path:
    return data_dir() / "corrections.json"


def _words(record: dict[str, Any], kind: Kind) -> frozenset[str]:
    words = record.get(kind, [])
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise damaged(_path())
    return frozenset(word.lower() for word in words)


def checked(words: Iterable[str]) -> set[str]:
    lowered = set()
    for word in words:
        if not (word.isascii() and word.isalpha() and len(word) <= MAX_LENGTH):
            raise InputError(
                f"Tiles cannot spell {word[:MAX_LENGTH]!r}: use up to {MAX_LENGTH} letters, A to Z."
            )
        lowered.add(word.lower())
    return lowered
