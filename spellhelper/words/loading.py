"""Choosing the word list: a vocabulary with the player's corrections, or exactly one file.

Compiled lists are kept on disk, each named by a hash of all that it was made from.
"""

import hashlib
import io
import os
import struct
import zlib
from array import array
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from spellhelper.errors import InputError, SetupError, Warn, ignore
from spellhelper.parsing.files import given_words
from spellhelper.solver.lexicon import UNLIKELY_SIZE, Lexicon
from spellhelper.storage import cache_dir, write_atomically
from spellhelper.words import corrections, embedded, wordnik

SCOWL_SIZES = {"everyday": 50, "standard": 70, "all": 80}
SURE_SIZE = 60
"""Puzzmo accepts 98% of SCOWL's words up to this size, and far fewer above it."""
VERSION = 4
"""Raise it when the layout changes, or the probabilities that a `Lexicon`'s grades stand for."""
KEPT_FILES = 8
_HEADER = struct.Struct("<7I")  # The version, the CRC-32 of the parts, and the size of each.


def load_lexicon(
    file: str | os.PathLike[str] | None = None,
    *,
    vocabulary: str = "standard",
    warn: Warn | None = None,
) -> Lexicon:
    """The words of exactly one file, or else a vocabulary with the player's bans and additions.

    A vocabulary is `everyday`, `standard` or `all`. It draws on Wordnik's list once that is
    installed. Either kind is compiled once and cached. `warn` hears of skipped lines in a file.
    """
    if file is not None:
        return _from_file(Path(file), warn or ignore)
    if vocabulary not in SCOWL_SIZES:
        raise InputError(f"There is no vocabulary {vocabulary!r}: use {', '.join(SCOWL_SIZES)}.")
    banned, added = corrections.load()
    use_wordnik = wordnik.is_installed()
    name = f"{vocabulary} ({'Wordnik' if use_wordnik else 'SCOWL'})"
    recipe = f"{name} {SCOWL_SIZES[vocabulary]} {SURE_SIZE} {wordnik.SHA256} {sorted(added)}"

    def build() -> Lexicon:
        words, sizes = _vocabulary(vocabulary, use_wordnik)
        words = (words - embedded.slurs()) | added
        sizes |= dict.fromkeys(added, 0)
        risky = {word for word in words if sizes[word] > SURE_SIZE}
        return Lexicon.from_words(words, name=name, risky=risky, sizes=sizes)

    sources = recipe.encode(), *(file.read_bytes() for file in embedded.FILES)
    return cached(name, sources, build).without(banned)


def _from_file(path: Path, warn: Warn) -> Lexicon:
    words = given_words(path, warn=warn)
    return cached(
        path.name, ["\n".join(words).encode()], lambda: Lexicon.from_words(words, name=path.name)
    )


def _vocabulary(vocabulary: str, use_wordnik: bool) -> tuple[set[str], dict[str, int]]:
    """A vocabulary's words, and the sizes that give their risk of a refusal: 0 for none."""
    scowl = embedded.scowl_words(SCOWL_SIZES[vocabulary])
    if not use_wordnik:
        words = scowl if vocabulary == "everyday" else scowl | embedded.confirmed_words()
        return words, embedded.risk_sizes()
    sure = wordnik.words()
    sizes = dict.fromkeys(scowl, UNLIKELY_SIZE) | dict.fromkeys(sure, 0)
    if vocabulary == "standard":
        return sure, sizes
    return (scowl & sure if vocabulary == "everyday" else scowl | sure), sizes


def cached(name: str, ingredients: Iterable[bytes], build: Callable[[], Lexicon]) -> Lexicon:
    """Load a compiled list; if it is missing, stale or damaged, build it and try to keep it."""
    key = hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in ingredients))
    path = cache_dir() / "lexicons" / f"{key.hexdigest()[:32]}.trie"
    with suppress(OSError, ValueError, struct.error):
        return _unpack(name, path.read_bytes())
    lexicon = build()
    with suppress(SetupError, OSError):  # With nowhere to write, the next run builds it again.
        write_atomically(path, _pack(lexicon))
        _drop_oldest(path.parent)
    return lexicon


def _pack(lexicon: Lexicon) -> bytes:
    trie = lexicon.nodes.tobytes(), lexicon.word_ids.tobytes()
    parts = *trie, lexicon.spellings, lexicon.risky, lexicon.grades
    body = b"".join(parts)
    return _HEADER.pack(VERSION, zlib.crc32(body), *map(len, parts)) + body


def _unpack(name: str, content: bytes) -> Lexicon:
    version, checksum, *sizes = _HEADER.unpack_from(content)
    body = content[_HEADER.size :]
    if (version, checksum, sum(sizes)) != (VERSION, zlib.crc32(body), len(body)):
        raise ValueError("stale or damaged")
    nodes, word_ids, spellings, risky, grades = map(io.BytesIO(body).read, sizes)
    return Lexicon(name, array("I", nodes), array("i", word_ids), spellings, risky, grades)


def _drop_oldest(folder: Path) -> None:
    for path in sorted(folder.glob("*.trie"), key=lambda p: p.stat().st_mtime_ns)[:-KEPT_FILES]:
        path.unlink()
