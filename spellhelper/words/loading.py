"""Choosing the word list: a vocabulary with the player's corrections, or exactly one file."""

import os
from pathlib import Path

from spellhelper.errors import InputError, Warn, ignore
from spellhelper.parsing.files import given_words
from spellhelper.solver.lexicon import UNLIKELY_SIZE, Lexicon
from spellhelper.words import corrections, embedded, wordnik
from spellhelper.words.cache import cached

SCOWL_SIZES = {"everyday": 50, "standard": 70, "all": 80}
SURE_SIZE = 60
"""Puzzmo accepts 98% of SCOWL's words up to this size, and far fewer above it."""


def load_lexicon(
    file: str | os.PathLike[str] | None = None,
    *,
    vocabulary: str = "standard",
    warn: Warn | None = None,
) -> Lexicon:
    """The words of exactly one file, or else a vocabulary with the player's bans and additions.

    A vocabulary is `everyday`, `standard` or `all`. It draws on Wordnik's list once that is
    installed. Either kind is compiled once and cached. `warn` hears of skipped lines in a file.
    """
    if file is not None:
        return _from_file(Path(file), warn or ignore)
    if vocabulary not in SCOWL_SIZES:
        raise InputError(f"There is no vocabulary {vocabulary!r}: use {', '.join(SCOWL_SIZES)}.")
    banned, added = corrections.load()
    use_wordnik = wordnik.is_installed()
    name = f"{vocabulary} ({'Wordnik' if use_wordnik else 'SCOWL'})"
    recipe = f"{name} {SCOWL_SIZES[vocabulary]} {SURE_SIZE} {wordnik.SHA256} {sorted(added)}"

    def build() -> Lexicon:
        words, sizes = _vocabulary(vocabulary, use_wordnik)
        words = (words - embedded.slurs()) | added
        sizes |= dict.fromkeys(added, 0)
        risky = {word for word in words if sizes[word] > SURE_SIZE}
        return Lexicon.from_words(words, name=name, risky=risky, sizes=sizes)

    sources = recipe.encode(), *(file.read_bytes() for file in embedded.FILES)
    return cached(name, sources, build).without(banned)


def _from_file(path: Path, warn: Warn) -> Lexicon:
    words = given_words(path, warn=warn)
    return cached(
        path.name, ["\n".join(words).encode()], lambda: Lexicon.from_words(words, name=path.name)
    )


def _vocabulary(vocabulary: str, use_wordnik: bool) -> tuple[set[str], dict[str, int]]:
    """A vocabulary's words, and the sizes that give their risk of a refusal: 0 for none."""
    scowl = embedded.scowl_words(SCOWL_SIZES[vocabulary])
    if not use_wordnik:
        words = scowl if vocabulary == "everyday" else scowl | embedded.confirmed_words()
        return words, embedded.risk_sizes()
    sure = wordnik.words()
    sizes = dict.fromkeys(scowl, UNLIKELY_SIZE) | dict.fromkeys(sure, 0)
    if vocabulary == "standard":
        return sure, sizes
    return (scowl & sure if vocabulary == "everyday" else scowl | sure), sizes
