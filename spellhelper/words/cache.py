"""Compiled word lists on disk, each named by a hash of all that it was made from."""

import hashlib
import io
import struct
import zlib
from array import array
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from spellhelper.errors import SetupError
from spellhelper.solver.lexicon import Lexicon
from spellhelper.storage import cache_dir, write_atomically

VERSION = 4
"""Raise it when the layout changes, or the probabilities that a `Lexicon`'s grades stand for."""
KEPT_FILES = 8
_HEADER = struct.Struct("<7I")  # The version, the CRC-32 of the parts, and the size of each.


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
