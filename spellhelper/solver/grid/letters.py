"""Letters of any script: when two are the same, and how they are numbered for a trie."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

import numpy as np
from numpy.typing import NDArray

NO_SYMBOL = 31
"""Symbols are below this, so that a node's children fit a 32-bit mask with a bit to spare."""
PAST_END = 32
"""Fills the planes that a cell does not need, where other cells hold more letters."""
DOTLESS_I = "\N{LATIN SMALL LETTER DOTLESS I}"

_ACCENT = re.compile("[\u0300-\u036f]")
_PLAIN_FORMS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", DOTLESS_I: "i", "æ": "ae", "œ": "oe", "ß": "ss"}
)
"""For the letters that Unicode does not take apart."""


def fold(text: str) -> str:
    """One character for each letter, whatever its case, accents' encoding or place in a word."""
    if text.isascii():
        return text.lower()
    lowered = unicodedata.normalize("NFC", text.lower())
    return lowered.replace("i\N{COMBINING DOT ABOVE}", "i").replace(
        "\N{GREEK SMALL LETTER FINAL SIGMA}", "\N{GREEK SMALL LETTER SIGMA}"
    )


def fold_turkish(text: str) -> str:
    """As `fold`, but a capital I is that of the dotless letter."""
    return fold(unicodedata.normalize("NFC", text).replace("I", DOTLESS_I))


def fold_accents(text: str) -> str:
    """As `fold`, and without accents. A ligature becomes its two letters."""
    if text.isascii():
        return text.lower()
    bare = _ACCENT.sub("", unicodedata.normalize("NFD", fold(text)))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_FORMS)


def has_accents(text: str) -> bool:
    return not text.isascii() and fold_accents(text) != fold(text)


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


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
        self.table = np.full((self.width, len(used)), NO_SYMBOL, np.uint8)
        """The planes of every code point. The last stands for all higher ones."""
        self.table[:, letters] = np.unravel_index(np.arange(len(letters)), [base] * self.width)
        self.letters = "".join(map(chr, letters.tolist()))

    def planes(self, points: NDArray[np.uint32]) -> NDArray[np.uint8]:
        """Row i holds each letter's symbol i, or `NO_SYMBOL` for a letter that is in no word."""
        return self.table.take(points, axis=1, mode="clip")

    def encode(self, text: str) -> NDArray[np.uint8]:
        """The letters' symbols end to end."""
        return self.planes(code_points(text)).T.ravel()
