"""Which words a game may use, and the player's changes to them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from spellhelper.parsing.text import Warn, ignore
from spellhelper.settings import load_settings, save_settings
from spellhelper.solver.lexicon import Lexicon
from spellhelper.words import corrections, wordnik
from spellhelper.words.loading import SCOWL_SIZES, load_lexicon

VOCABULARIES = tuple(SCOWL_SIZES)
WORDNIK_OFFER = (
    "Puzzmo's word list is built on Wordnik's. It has nearly twice our words, and plans with it "
    "score about 3% more. It is a free download of 2.4 MB from GitHub."
)


class WordChoice:
    """A vocabulary, by default the saved one, or else exactly the `words` of a file or list.

    Bans and additions are saved for every vocabulary. For a file they last while this does.
    """

    def __init__(
        self,
        words: Path | Lexicon | None = None,
        vocabulary: str | None = None,
        warn: Warn = ignore,
    ) -> None:
        self.is_custom = words is not None
        self.vocabulary = "" if self.is_custom else load_settings(vocabulary=vocabulary).vocabulary
        if not isinstance(words, Lexicon):
            words = load_lexicon(words, vocabulary=self.vocabulary, warn=warn)
        self.lexicon = words
        self._excluded: set[str] = set()
        self.lacks_wordnik = not self.is_custom and not wordnik.is_installed()
        self.offers_wordnik = self.lacks_wordnik and load_settings().wordnik != "no"

    @cached_property
    def widest(self) -> Lexicon:
        """Every word that the game might have taken."""
        return replace(load_lexicon(vocabulary="all"), banned=frozenset())

    def use(self, vocabulary: str) -> None:
        self.lexicon = load_lexicon(vocabulary=vocabulary).without(self._excluded)
        self.vocabulary, self.is_custom = vocabulary, False

    def exclude(self, words: Iterable[str]) -> None:
        """Leave words out, without saving that."""
        self._excluded |= set(words)
        self.lexicon = self.lexicon.without(self._excluded)

    def ban(self, word: str) -> None:
        """If the ban cannot be saved, it still holds here, and SetupError is raised."""
        self.lexicon = self.lexicon.without(corrections.checked([word]))
        corrections.remember("banned", [word])

    def unban(self, word: str) -> None:
        corrections.forget("banned", [word])
        self.lexicon = replace(self.lexicon, banned=self.lexicon.banned - {word.lower()})

    def add(self, word: str) -> None:
        corrections.remember("added", [word])
        if self.is_custom:
            self.lexicon = Lexicon.from_words([*self.lexicon, word], name=self.lexicon.name)
        else:
            self.use(self.vocabulary)

    def take_wordnik(self) -> None:
        """Start to use Wordnik's list, once it is installed."""
        self.lacks_wordnik = self.offers_wordnik = False
        self.__dict__.pop("widest", None)
        if not self.is_custom:
            self.use(self.vocabulary)

    def decline_wordnik(self) -> None:
        self.offers_wordnik = False
        save_settings(wordnik="no")
