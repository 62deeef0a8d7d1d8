"""Which words a game may use, and the player's changes to them."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from spellhelper.errors import SetupError, Warn, ignore
from spellhelper.settings import load_settings, save_settings
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.rules import PUZZMO, Rules
from spellhelper.words import corrections, wordnik
from spellhelper.words.loading import SCOWL_SIZES, load_lexicon

VOCABULARIES = tuple(SCOWL_SIZES)
WORDNIK_OFFER = (
    "Puzzmo's word list is built on Wordnik's. It has nearly twice our words, and plans with it "
    "score about 3% more. It is a free download of 2.4 MB from GitHub."
)


class WordChoice:
    """A vocabulary, by default the saved one, or else exactly the `words` of a file or list.

    Bans and additions are saved for every vocabulary. A file takes only those made while in use.
    """

    def __init__(
        self,
        words: Path | Lexicon | None = None,
        vocabulary: str | None = None,
        warn: Warn = ignore,
    ) -> None:
        self.vocabulary = (
            "" if words is not None else load_settings(vocabulary=vocabulary).vocabulary
        )
        """Empty for the player's own list."""
        self.file = words if isinstance(words, Path) else None
        self.warnings: list[str] = []
        """What was left out of that list."""
        if not isinstance(words, Lexicon):
            words = load_lexicon(words, vocabulary=self.vocabulary, warn=self.warnings.append)
        for warning in self.warnings:
            warn(warning)
        self.lexicon = words
        self._excluded: set[str] = set()
        self._known: corrections.WordChanges | None = None
        self.lacks_wordnik = bool(self.vocabulary) and not wordnik.is_installed()
        self._may_offer = self.lacks_wordnik and load_settings().wordnik != "no"

    @cached_property
    def widest(self) -> Lexicon:
        """Every word that the game might have taken."""
        return replace(load_lexicon(vocabulary="all"), banned=frozenset())

    def offers_wordnik_for(self, rules: Rules) -> bool:
        """Whether to make `WORDNIK_OFFER`, which stops once the player has turned it down."""
        return self._may_offer and self.lacks_wordnik and rules.name == PUZZMO.name

    def refresh(self) -> bool:
        """Take in the bans and additions that any program has made. True if there were any."""
        old = self._known
        with suppress(SetupError):  # The list stays as it is, and a ban or an addition says why.
            self._known = corrections.load()
        if old is None or (new := self._known) is None or new == old:
            return False
        if self.vocabulary and new.added != old.added:
            self.use(self.vocabulary)
            return True
        if added := new.added - old.added:
            words = Lexicon.from_words([*self.lexicon.words, *added], name=self.lexicon.name)
            self.lexicon = words.without(self.lexicon.banned)
        banned = (self.lexicon.banned - (old.banned - new.banned)) | (new.banned - old.banned)
        self.lexicon = replace(self.lexicon, banned=banned | self._excluded)
        return True

    def use(self, vocabulary: str) -> None:
        self.lexicon = load_lexicon(vocabulary=vocabulary).without(self._excluded)
        self.vocabulary = vocabulary

    def exclude(self, words: Iterable[str]) -> None:
        """Leave words out, without saving that."""
        self._excluded |= {word.lower() for word in words}
        self.lexicon = self.lexicon.without(self._excluded)

    def ban(self, word: str) -> None:
        """If the ban cannot be saved, it still holds here, and SetupError is raised."""
        self.lexicon = self.lexicon.without(corrections.checked([word]))
        corrections.remember("banned", [word])

    def get_wordnik(self, origin: str = wordnik.URL) -> None:
        """Download Wordnik's list and use it. This waits for the network."""
        wordnik.install(origin)
        self.lacks_wordnik = False
        self.__dict__.pop("widest", None)
        if self.vocabulary:
            self.use(self.vocabulary)

    def decline_wordnik(self) -> None:
        self._may_offer = False
        save_settings(wordnik="no")
