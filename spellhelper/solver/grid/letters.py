"""Letters of any script: when two are the same, and how they are numbered for a trie."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import count
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from spellhelper.board import BLANK, EMPTY
from spellhelper.errors import InputError

NO_SYMBOL = 31
"""Symbols are below this, so that a node's children fit a 32-bit mask with a bit to spare."""


def fold(text: str) -> str:
    """One character for each letter, whatever its case, accents' encoding or place in a word."""
    if text.isascii():
        return text.lower()
    lowered = unicodedata.normalize("NFC", text.lower())
    return lowered.replace("i\N{COMBINING DOT ABOVE}", "i").replace(
        "\N{GREEK SMALL LETTER FINAL SIGMA}", "\N{GREEK SMALL LETTER SIGMA}"
    )


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


class WordList:
    """The distinct words, folded and sorted. A word's id is its place in `words`."""

    def __init__(self, words: Iterable[str]) -> None:
        if isinstance(words, str):
            raise InputError("The words are one string: give a list, such as text.split().")
        folded = lowered = [word.strip().lower() for word in words]
        letters = "".join(lowered)
        self._spellings: dict[str, str] = {}
        if fold(letters) != letters:
            folded = [fold(word) for word in lowered]
            self._spellings = {
                key: unicodedata.normalize("NFC", word)
                for key, word in zip(folded, lowered, strict=True)
                if key != word
            }
        if BLANK in letters or EMPTY in letters:
            folded = [word for word in folded if BLANK not in word and EMPTY not in word]
        folded.sort()
        self.words = [w for w, before in zip(folded, ["", *folded], strict=False) if w != before]
        self.lengths = np.fromiter(map(len, self.words), np.int64, len(self.words))

    def starting_with(self, letter: str) -> range:
        """The ids of the words that start with a letter."""
        initial = itemgetter(0)
        first = bisect_left(self.words, letter, key=initial)
        return range(first, bisect_right(self.words, letter, first, key=initial))

    def spell(self, word_ids: NDArray[np.intp]) -> list[str]:
        """The words as they were given, in lower case."""
        words = [self.words[word_id] for word_id in word_ids.tolist()]
        return [self._spellings.get(word, word) for word in words] if self._spellings else words


class Alphabet:
    """Writes each letter of some words as `width` symbols, in a way that keeps their order.

    Up to 31 letters take one symbol each, up to 961 take two, and so on.
    """

    def __init__(self, words: Iterable[str]) -> None:
        points = code_points("".join(words))
        used = np.zeros(int(points.max(initial=0)) + 2, np.bool_)
        used[points] = True
        letters = np.flatnonzero(used)
        self.width = next(width for width in count(1) if NO_SYMBOL**width >= len(letters))
        base = next(base for base in count(1) if base**self.width >= len(letters))
        self._table = np.full((self.width, len(used)), NO_SYMBOL, np.uint8)
        self._table[:, letters] = np.unravel_index(np.arange(len(letters)), [base] * self.width)
        self.letters = "".join(map(chr, letters.tolist()))

    def planes(self, points: NDArray[np.uint32]) -> NDArray[np.uint8]:
        """Row i holds each letter's symbol i, or `NO_SYMBOL` for a letter that is in no word."""
        return self._table.take(points, axis=1, mode="clip")

    def encode(self, text: str) -> NDArray[np.uint8]:
        """The letters' symbols end to end."""
        return self.planes(code_points(text)).T.ravel()
