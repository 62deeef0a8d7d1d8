"""A word list compiled for the game: its trie, and which of its words are risky or banned."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from spellhelper.solver.arraytrie import ArrayTrie, build_trie


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon:
    """The words a player may use. Get one from `load_lexicon` or `Lexicon.from_words`."""

    name: str
    trie: ArrayTrie
    spellings: bytes
    """The sorted words, one a line. A word's id is its line number."""
    risky: NDArray[np.bool_]
    """By word id: whether the game may refuse the word."""
    banned: frozenset[str] = frozenset()
    """Words that are still in the trie but must not be offered."""

    @classmethod
    def from_words(
        cls, words: Iterable[str], *, name: str = "custom", risky: Container[str] = ()
    ) -> Lexicon:
        """Compile the words that tiles can spell, which are those of the letters A to Z."""
        kept = sorted({word.lower() for word in words if word.isascii() and word.isalpha()})
        flags = np.fromiter((word in risky for word in kept), np.bool_, len(kept))
        return cls(name, build_trie(kept), "\n".join(kept).encode(), flags)

    @cached_property
    def words(self) -> list[str]:
        """Every word by id, banned ones included."""
        return self.spellings.decode().split()

    def word_id(self, word: str) -> int:
        """The id of a lower-case word, banned or not, or -1."""
        node = 0
        for letter in word:
            mask, first = map(int, self.trie.nodes[node])
            if not "a" <= letter <= "z" or not mask & (bit := 1 << ord(letter) - ord("a")):
                return -1
            node = first + (mask & bit - 1).bit_count()
        return int(self.trie.word_ids[node])

    def is_risky(self, word: str) -> bool:
        """Whether the game may refuse this word."""
        index = self.word_id(word.lower())
        return index < 0 or bool(self.risky[index])

    def without(self, words: Iterable[str]) -> Lexicon:
        """The same list with more words banned. Nothing is compiled again."""
        return replace(self, banned=self.banned | {word.lower() for word in words})

    def __contains__(self, word: str) -> bool:
        return word.lower() not in self.banned and self.word_id(word.lower()) >= 0

    def __iter__(self) -> Iterator[str]:
        return (word for word in self.words if word not in self.banned)

    def __len__(self) -> int:
        return len(self.risky) - sum(self.word_id(word) >= 0 for word in self.banned)

    def __repr__(self) -> str:
        return f"<Lexicon {self.name!r} of {len(self)} words>"
