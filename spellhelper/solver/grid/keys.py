"""A word list as the search sees it: the letters to look for, and how the list spells them."""

import re
import unicodedata
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from operator import itemgetter

import numpy as np

from spellhelper.board import BLANK, EMPTY, HIDDEN
from spellhelper.parsing.wordlists import WORD_BREAK, run_together
from spellhelper.solver.grid.letters import DOTLESS_I, fold, fold_accents, fold_turkish

_NO_LETTER = re.compile(f"[{BLANK}{EMPTY}{HIDDEN}]")


class KeyList:
    """The distinct keys of some words, sorted. A key's id is its index in `texts`.

    A key is what the cells of a path must spell, once `fold` has been applied to them. Most words
    are their own key. Words can share one, and a phrase has two: with its breaks, and without.
    """

    def __init__(self, words: list[str], fold: Callable[[str], str]) -> None:
        """The words are in lower case."""
        self.fold = fold
        self.spellings: dict[str, list[str]] = {}
        """The words of each key that is not simply one word."""
        letters = "".join(words)
        if fold(letters) != letters or not letters.isalpha():
            words = self._keys_of(words)
        words = sorted(words)
        self.texts = [w for w, before in zip(words, ["", *words], strict=False) if w != before]
        self.lengths = np.fromiter(map(len, self.texts), np.int64, len(self.texts))
        self._ranges: dict[str, range] = {}
        first = 0
        while first < len(self.texts):
            letter = self.texts[first][0]
            self._ranges[letter] = range(first, bisect_right(self.texts, letter, key=itemgetter(0)))
            first = self._ranges[letter].stop

    def starting_with(self, letter: str) -> range:
        """The ids of the keys that start with a letter."""
        return self._ranges.get(letter, range(0))

    def words_of(self, key_id: int) -> list[str]:
        key = self.texts[key_id]
        return self.spellings.get(key) or [key]

    def spell(self, key_ids: Iterable[int]) -> list[str]:
        """The words of some keys, as the list spells them."""
        if self.spellings:
            return [word for key_id in key_ids for word in self.words_of(key_id)]
        texts = self.texts
        return [texts[key_id] for key_id in key_ids]

    def _keys_of(self, words: list[str]) -> list[str]:
        """Every key of the words. This fills `spellings`."""
        plain: list[str] = []
        others: defaultdict[str, set[str]] = defaultdict(set)
        for word in words:
            key = self.fold(word)
            if key == word and key.isalpha():
                plain.append(word)
                continue
            for form in {key, run_together(key)} if WORD_BREAK.search(key) else {key}:
                if form and not _NO_LETTER.search(form):
                    others[form].add(unicodedata.normalize("NFC", word))
        for word in others.keys() & plain:
            others[word].add(word)
        self.spellings = {key: sorted(spelt) for key, spelt in others.items() if spelt != {key}}
        return [*plain, *others]


def keys_by_folding(words: Iterable[str], ignore_accents: bool) -> list[KeyList]:
    """The words' keys, in one set for each way that a grid must be read to find them.

    A capital I is the capital of i, but in a word with Turkish's dotless letter it is that one's.
    """
    lowered = [word.strip().lower() for word in words]
    if ignore_accents:
        return [KeyList(lowered, fold_accents)]
    if DOTLESS_I not in "".join(lowered):
        return [KeyList(lowered, fold)]
    return [
        KeyList([word for word in lowered if DOTLESS_I not in word], fold),
        KeyList([word for word in lowered if DOTLESS_I in word], fold_turkish),
    ]
