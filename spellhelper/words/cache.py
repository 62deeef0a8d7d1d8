"""Compiled word lists on disk, each named by a hash of all that it was made from."""

import hashlib
import struct
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import numpy as np

from spellhelper.errors import SetupError
from spellhelper.solver.arraytrie import ArrayTrie
from spellhelper.solver.lexicon import Lexicon
from spellhelper.storage import cache_dir, write_atomically

VERSION = 3
KEPT_FILES = 8
_HEADER = struct.Struct("<4I")  # version, CRC-32 of all that follows it, nodes, words
_CHECKED_FROM = 8


def cached(name: str, ingredients: Iterable[bytes], build: Callable[[], Lexicon]) -> Lexicon:
    """Load a compiled list; if it is missing, stale or damaged, build it and try to keep it."""
    key = hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in ingredients))
    path = cache_dir() / "lexicons" / f"{key.hexdigest()[:32]}.trie"
    with suppress(OSError, ValueError, struct.error):
        return _unpack(name, bytearray(path.read_bytes()))
    lexicon = build()
    with suppress(SetupError, OSError):  # With nowhere to write, the next run builds it again.
        write_atomically(path, _pack(lexicon))
        _drop_oldest(path.parent)
    return lexicon


def _pack(lexicon: Lexicon) -> bytes:
    nodes, word_ids = lexicon.trie.nodes, lexicon.trie.word_ids
    sizes = bytes(len(lexicon.risky)) if lexicon.sizes is None else lexicon.sizes.tobytes()
    by_word = lexicon.risky.tobytes() + sizes + lexicon.spellings
    body = nodes.tobytes() + word_ids.tobytes() + by_word
    counts = len(nodes), len(lexicon.risky)
    checksum = zlib.crc32(body, zlib.crc32(_HEADER.pack(0, 0, *counts)[_CHECKED_FROM:]))
    return _HEADER.pack(VERSION, checksum, *counts) + body


def _unpack(name: str, content: bytearray) -> Lexicon:
    version, checksum, node_count, word_count = _HEADER.unpack_from(content)
    if (version, checksum) != (VERSION, zlib.crc32(memoryview(content)[_CHECKED_FROM:])):
        raise ValueError("stale or damaged")
    offset = _HEADER.size
    nodes = np.frombuffer(content, np.uint32, 2 * node_count, offset).reshape(-1, 2)
    word_ids = np.frombuffer(content, np.int32, node_count, offset := offset + nodes.nbytes)
    risky = np.frombuffer(content, np.bool_, word_count, offset := offset + word_ids.nbytes)
    sizes = np.frombuffer(content, np.uint8, word_count, offset := offset + word_count)
    spellings = bytes(content[offset + word_count :])
    return Lexicon(name, ArrayTrie(nodes, word_ids), spellings, risky, sizes=sizes)


def _drop_oldest(folder: Path) -> None:
    for path in sorted(folder.glob("*.trie"), key=lambda p: p.stat().st_mtime_ns)[:-KEPT_FILES]:
        path.unlink()
