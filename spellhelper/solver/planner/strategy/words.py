"""A word list in the form that the kernels read."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np

from spellhelper.solver.arraytrie import IS_WORD
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.planner.kernels.encoding import MASK, RISK_SHIFT, EncodedTrie
from spellhelper.solver.planner.kernels.sifting import Spellings


class EncodedWords(NamedTuple):
    """Banned words keep their spellings, but are no words in the trie."""

    lexicon: Lexicon
    trie: EncodedTrie
    spellings: Spellings
    has_risk: bool

    def without(self, words: Iterable[str]) -> Self:
        trie = self.trie.copy()
        trie[self.nodes_of(words), MASK] &= IS_WORD - 1
        return self._replace(trie=trie)

    def nodes_of(self, words: Iterable[str]) -> list[int]:
        """Where those of the words end that are in the trie."""
        return [node for word in words if (node := self.lexicon.node_of(word.lower())) >= 0]


_latest: EncodedWords | None = None
"""The last list to be encoded, with no bans. A game plans many times with one list."""


def encode_words(lexicon: Lexicon) -> EncodedWords:
    global _latest
    whole = _latest
    if whole is None or not _differ_only_in_bans(whole.lexicon, lexicon):
        whole = _latest = _encode_whole(lexicon)
    return whole._replace(lexicon=lexicon).without(lexicon.banned)


def _differ_only_in_bans(a: Lexicon, b: Lexicon) -> bool:
    return a.nodes is b.nodes and a.grades is b.grades


def _encode_whole(lexicon: Lexicon) -> EncodedWords:
    text = np.frombuffer(lexicon.spellings + b"\n", np.uint8)
    ends = np.flatnonzero(text == ord("\n"))
    word_ids = np.asarray(lexicon.word_ids)
    nodes = np.flatnonzero(word_ids >= 0)
    ids = word_ids[nodes]
    lengths = np.diff(ends, prepend=-1)[ids] - 1
    spellings = Spellings(text - np.uint8(ord("a")), ends[ids] - lengths, lengths, nodes)
    trie = np.array(lexicon.nodes, np.uint32).reshape(-1, 2)
    grades = np.frombuffer(lexicon.grades, np.uint8)[ids]
    trie[nodes, MASK] |= grades.astype(np.uint32) << RISK_SHIFT
    return EncodedWords(lexicon, trie, spellings, bool(grades.any()))
