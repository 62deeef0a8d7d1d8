"""A word list compiled for the game: its trie, and which of its words are risky or banned."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spellhelper.parsing.wordfiles import given_words
from spellhelper.solver.arraytrie import ArrayTrie, build_trie

DOUBTFUL_PROBABILITY = 0.05
"""From this probability of a refusal, a word is too doubtful for a plan to rest on."""
UNLIKELY_SIZE = 95
"""The size to give a word that a list made for word games lacks."""

_SIZE_BANDS = (0, 50, 60, 70, 80)
_LENGTH_BANDS = (4, 8, 14)
"""The last SCOWL size of each row below, and the last word length of each column."""
_REFUSED = np.array(
    [
        [0, 0, 0, 0],
        [0.003, 0.003, 0.008, 0.01],
        [0.01, 0.02, 0.08, 0.08],
        [0.03, 0.03, 0.22, 0.26],
        [0.04, 0.34, 0.47, 0.36],
        [0.7, 0.7, 0.9, 0.9],
    ]
)
"""The share of SCOWL's words that Puzzmo's list of February 2025 lacks."""
_USUAL_RISKY_SIZE = 70

PROBABILITY_BY_GRADE = np.array(sorted(set(_REFUSED.flat)))
"""Every value that a listed word's probability of a refusal can have, from 0 up."""
_GRADES = np.searchsorted(PROBABILITY_BY_GRADE, _REFUSED)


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
    sizes: NDArray[np.uint8] | None = None
    """By word id: its SCOWL size, which tells how rare it is, or 0 if the game is sure to take it.

    Without sizes, risky words count as size 70 and the others as sure.
    """

    @classmethod
    def from_words(
        cls,
        words: Iterable[str],
        *,
        name: str = "custom",
        risky: Container[str] = (),
        sizes: Mapping[str, int] | None = None,
    ) -> Lexicon:
        """Compile the words that tiles can spell, which are those of the letters A to Z.

        `words` may also be an open file, or one text with spaces between its words.

        Raises:
            InputError: The file cannot be read, or something in `words` is not text.
        """
        given = map(str.strip, _each_word(words))
        kept = sorted({word.lower() for word in given if word.isascii() and word.isalpha()})
        flags = np.fromiter((word in risky for word in kept), np.bool_, len(kept))
        by_id = np.array([sizes.get(word, 0) for word in kept], np.uint8) if sizes else None
        return cls(name, build_trie(kept), "\n".join(kept).encode(), flags, sizes=by_id)

    @cached_property
    def words(self) -> list[str]:
        """Every word by id, banned ones included."""
        return self.spellings.decode().split()

    def node_of(self, word: str) -> int:
        """The node of the trie that some lower-case letters lead to, or -1."""
        node = 0
        for letter in word:
            mask, first = map(int, self.trie.nodes[node])
            if not "a" <= letter <= "z" or not mask & (bit := 1 << ord(letter) - ord("a")):
                return -1
            node = first + (mask & bit - 1).bit_count()
        return node

    def word_id(self, word: str) -> int:
        """The id of a lower-case word, banned or not, or -1."""
        node = self.node_of(word)
        return -1 if node < 0 else int(self.trie.word_ids[node])

    def is_risky(self, word: str) -> bool:
        """Whether the game may refuse this word."""
        index = self.word_id(word.lower())
        return index < 0 or bool(self.risky[index])

    def refusal_odds(self, word: str) -> float:
        """The chance that the game refuses a word: 0 if it is sure, 1 if it is not in the list."""
        index = self.word_id(word.lower())
        return 1.0 if index < 0 else float(PROBABILITY_BY_GRADE[self.risk_grades(index, len(word))])

    def risk_grades(self, ids: ArrayLike, lengths: ArrayLike) -> NDArray[np.int64]:
        """The places in `PROBABILITY_BY_GRADE` of the words with these ids and lengths."""
        ids = np.asarray(ids)
        sizes = _USUAL_RISKY_SIZE * self.risky[ids] if self.sizes is None else self.sizes[ids]
        bands = np.searchsorted(_SIZE_BANDS, sizes), np.searchsorted(_LENGTH_BANDS, lengths)
        return np.asarray(_GRADES[bands])

    def without(self, words: Iterable[str]) -> Lexicon:
        """The same list with more words banned. Nothing is compiled again."""
        return replace(self, banned=self.banned | {word.lower() for word in _each_word(words)})

    def __contains__(self, word: str) -> bool:
        return word.lower() not in self.banned and self.word_id(word.lower()) >= 0

    def __iter__(self) -> Iterator[str]:
        return (word for word in self.words if word not in self.banned)

    def __len__(self) -> int:
        return len(self.risky) - sum(self.word_id(word) >= 0 for word in self.banned)

    def __repr__(self) -> str:
        return f"<Lexicon {self.name!r} of {len(self)} words>"


def _each_word(words: Iterable[str]) -> list[str]:
    return words.split() if isinstance(words, str) else given_words(words)
