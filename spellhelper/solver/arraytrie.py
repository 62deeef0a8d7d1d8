"""A trie in flat arrays, built with NumPy alone so that it needs no compiling."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

LATIN = "abcdefghijklmnopqrstuvwxyz"
IS_WORD = 1 << 31


class ArrayTrie(NamedTuple):
    """Node 0 is the root, and a node's children lie side by side in alphabet order.

    `nodes[n]` is (mask, first child). Bit i of the mask is set if letter i has a child, which is
    at `first + popcount(mask & ((1 << i) - 1))`. `IS_WORD` is set if a word ends at the node, and
    `word_ids[n]` is then that word's place in the sorted list; otherwise it is -1.
    """

    nodes: NDArray[np.uint32]
    word_ids: NDArray[np.int32]


def build_trie(words: Sequence[str], alphabet: str = LATIN) -> ArrayTrie:
    """Build from sorted, distinct words in a sorted alphabet of up to 31 letters."""
    numbered = "".join(words).translate({ord(letter): n for n, letter in enumerate(alphabet)})
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    return build_numbered_trie(np.frombuffer(numbered.encode("ascii"), np.uint8), lengths)


def build_numbered_trie(letters: NDArray[np.uint8], lengths: NDArray[np.int64]) -> ArrayTrie:
    """Build level by level from the words' letters end to end, each a number below 31."""
    starts = np.cumsum(lengths) - lengths
    nodes = np.zeros((len(letters) + 1, 2), np.uint32)
    word_ids = np.full(len(nodes), -1, np.int32)
    count = 1
    unfinished = np.flatnonzero(lengths)
    parents = np.zeros(len(unfinished), np.int64)
    for depth in range(int(lengths.max(initial=0))):
        letter = letters[starts[unfinished] + depth]
        is_new = np.diff(parents * 32 + letter, prepend=-1) != 0
        owners = parents[is_new]
        eldest = np.flatnonzero(np.diff(owners, prepend=-1))
        bits = np.uint32(1) << letter[is_new]
        nodes[owners[eldest], 0] |= np.bitwise_or.reduceat(bits, eldest)
        nodes[owners[eldest], 1] = count + eldest
        reached = count + np.cumsum(is_new) - 1
        count += len(owners)

        ends = lengths[unfinished] == depth + 1
        nodes[reached[ends], 0] = IS_WORD
        word_ids[reached[ends]] = unfinished[ends]
        unfinished, parents = unfinished[~ends], reached[~ends]
    return ArrayTrie(nodes[:count].copy(), word_ids[:count].copy())
