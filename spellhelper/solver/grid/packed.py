"""The smallest back end: a trie whose nodes take only the bytes they need."""

from itertools import accumulate

import numpy as np

from spellhelper.solver.arraytrie import IS_WORD
from spellhelper.solver.grid.compact import CompactTrie
from spellhelper.solver.grid.keys import KeyList
from spellhelper.solver.grid.letters import NO_SYMBOL
from spellhelper.solver.grid.plain import DfsBackend

_ENDS_WORD = 0x80
_WIDTH_SHIFT = 5
_COUNT = 0x1F


class PackedTrie(DfsBackend[int]):
    """One block of bytes, with each node straight before its first child.

    A node is a header byte, its children's symbols, and how far each child but the first lies
    past the first. The header says whether a word ends here (1 bit), how many bytes each distance
    takes, less one (2 bits), and how many children there are (5 bits).
    """

    root = 0

    def __init__(self, keys: KeyList) -> None:
        super().__init__(keys)
        compact = CompactTrie(keys)
        alphabet = compact.alphabet
        self._symbols = {letter: alphabet.encode(letter).tolist() for letter in alphabet.letters}
        self._node_count = len(compact.trie.nodes)
        self._block = _pack(*np.transpose(compact.trie.nodes).tolist())

    def extend(self, prefix: int, letter: str) -> int | None:
        block, node = self._block, prefix
        for symbol in self._symbols.get(letter, (NO_SYMBOL,)):
            header, symbols = block[node], node + 1
            distances = symbols + (header & _COUNT)
            rank = block.find(symbol, symbols, distances) - symbols
            if rank < 0:
                return None
            width = (header >> _WIDTH_SHIFT & 3) + 1
            node = distances + width * (distances - symbols - 1)
            if rank:
                end = distances + width * rank
                node += int.from_bytes(block[end - width : end])
        return node

    def is_word(self, prefix: int) -> bool:
        return self._block[prefix] >= _ENDS_WORD

    def size(self) -> tuple[int, int]:
        return self._node_count, len(self._block)


def _pack(masks: list[int], firsts: list[int]) -> bytes:
    """Pack an array trie from its last node back, so that children are ready before parents."""
    symbols_of = {m: bytes(s for s in range(NO_SYMBOL) if m >> s & 1) for m in set(masks)}
    packed: dict[int, bytes] = {}
    for node in reversed(range(len(masks))):
        symbols = symbols_of[masks[node]]
        children = [packed.pop(firsts[node] + rank) for rank in range(len(symbols))]
        distances = list(accumulate(map(len, children[:-1])))
        width = (distances[-1].bit_length() + 7) // 8 if distances else 1
        header = _ENDS_WORD * (masks[node] >= IS_WORD) | (width - 1) << _WIDTH_SHIFT | len(symbols)
        table = [distance.to_bytes(width) for distance in distances]
        packed[node] = b"".join([header.to_bytes(), symbols, *table, *children])
    return packed[0]
