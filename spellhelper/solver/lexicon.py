"""A word list compiled for the game: its trie, and which of its words are risky or banned.

Only compiling needs NumPy, so a list from the cache solves a board without loading it.
"""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache

from spellhelper.parsing.files import given_words

DOUBTFUL_PROBABILITY = 0.05
"""From this probability of a refusal, a word is too doubtful for a plan to rest on."""
UNLIKELY_SIZE = 95
"""The size to give a word that a list made for word games lacks."""

_SIZE_BANDS = (0, 50, 60, 70, 80)
_LENGTH_BANDS = (4, 8, 14)
"""The last SCOWL size of each row below, and the last word length of each column."""
_REFUSED = (
    (0, 0, 0, 0),
    (0.003, 0.003, 0.008, 0.01),
    (0.01, 0.02, 0.08, 0.08),
    (0.03, 0.03, 0.22, 0.26),
    (0.04, 0.34, 0.47, 0.36),
    (0.7, 0.7, 0.9, 0.9),
)
"""The share of SCOWL's words that Puzzmo's list of February 2025 lacks."""
_USUAL_RISKY_SIZE = 70

PROBABILITY_BY_GRADE = tuple(sorted({float(share) for row in _REFUSED for share in row}))
"""Every value that a listed word's probability of a refusal can have, from 0 up."""


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon:
    """The words a player may use. Get one from `load_lexicon` or `Lexicon.from_words`."""

    name: str
    nodes: array[int]
    word_ids: array[int]
    """These two are those of an `ArrayTrie`, flattened."""
    spellings: bytes
    """The sorted words, one a line. A word's id is its line number."""
    risky: bytes
    """By word id: 1 if the game may refuse the word."""
    grades: bytes
    """By word id: the place in `PROBABILITY_BY_GRADE` of its probability of a refusal."""
    banned: frozenset[str] = frozenset()
    """Words that are still in the trie but must not be offered."""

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

        `words` may also be an open file, or one text with spaces between its words. `sizes`
        are SCOWL's, or 0 for a sure word. Without them, risky words count as size 70.

        Raises:
            InputError: The file cannot be read, or something in `words` is not text.
        """
        from spellhelper.solver.arraytrie import build_trie

        given = map(str.strip, _each_word(words))
        kept = sorted({word.lower() for word in given if word.isascii() and word.isalpha()})
        flags = bytes(word in risky for word in kept)
        sizes = sizes or {word: _USUAL_RISKY_SIZE for word in kept if word in risky}
        grades = bytes(_grade(sizes.get(word, 0), len(word)) for word in kept)
        trie = build_trie(kept)
        nodes, word_ids = array("I", trie.nodes.tobytes()), array("i", trie.word_ids.tobytes())
        return cls(name, nodes, word_ids, "\n".join(kept).encode(), flags, grades)

    @cached_property
    def words(self) -> list[str]:
        """Every word by id, banned ones included."""
        return _split(self.spellings)

    def node_of(self, word: str) -> int:
        """The node of the trie that some lower-case letters lead to, or -1."""
        node = 0
        for letter in word:
            mask, first = self.nodes[2 * node : 2 * node + 2]
            if not "a" <= letter <= "z" or not mask & (bit := 1 << ord(letter) - ord("a")):
                return -1
            node = first + (mask & bit - 1).bit_count()
        return node

    def word_id(self, word: str) -> int:
        """The id of a lower-case word, banned or not, or -1."""
        node = self.node_of(word)
        return -1 if node < 0 else self.word_ids[node]

    def is_risky(self, word: str) -> bool:
        """Whether the game may refuse this word."""
        index = self.word_id(word.lower())
        return index < 0 or bool(self.risky[index])

    def refusal_odds(self, word: str) -> float:
        """The chance that the game refuses a word: 0 if it is sure, 1 if it is not in the list."""
        index = self.word_id(word.lower())
        return 1.0 if index < 0 else PROBABILITY_BY_GRADE[self.grades[index]]

    def without_risk(self) -> Lexicon:
        """The same words, all taken to be accepted."""
        return replace(self, risky=bytes(len(self.risky)), grades=bytes(len(self.grades)))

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


@cache
def _grade(size: int, length: int) -> int:
    share = _REFUSED[bisect_left(_SIZE_BANDS, size)][bisect_left(_LENGTH_BANDS, length)]
    return PROBABILITY_BY_GRADE.index(share)


def _each_word(words: Iterable[str]) -> list[str]:
    return words.split() if isinstance(words, str) else given_words(words)


@lru_cache(maxsize=4)
def _split(spellings: bytes) -> list[str]:
    """Shared by the copies of a list that differ only in their banned words."""
    return spellings.decode().split()
