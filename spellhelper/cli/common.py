"""Steps that several commands take on the way from options to results."""

from collections.abc import Iterable
from pathlib import Path

from spellhelper.advice import Advice
from spellhelper.cli.output import note, warn_about
from spellhelper.errors import InputError
from spellhelper.reading import Reading
from spellhelper.settings import load_settings
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.rules import choose_rules
from spellhelper.words import wordnik
from spellhelper.words.loading import load_lexicon


def chosen_lexicon(words: Path | None, vocabulary: str | None) -> Lexicon:
    if words:
        return load_lexicon(words)
    return load_lexicon(vocabulary=load_settings(vocabulary=vocabulary).vocabulary)


def offer_wordnik(words: Path | None) -> None:
    if not words and not wordnik.is_installed():
        note("Tip: `spellhelper words get wordnik` downloads the list that Puzzmo is built on.")


def position(reading: Reading, rules: str | None, lexicon: Lexicon) -> Advice:
    """Settle the rules for a reading, and tell the player of that choice and of any doubt."""
    wanted = load_settings(rules=rules).rules
    chosen = choose_rules(wanted, reading.board, reading.edition)
    warn_about(reading)
    if wanted == "auto":
        note(f"Rules: {chosen.name} (picked from the board; --rules sets another).")
    if chosen.estimated:
        note("Scores marked ~ are estimates: this edition's own formula is not known.")
    return Advice(reading, chosen, lexicon)


def check_picture_target(target: Path, sources: Iterable[str]) -> None:
    """Refuse, before any work, a picture that cannot be saved or would replace its source."""
    from spellhelper.view.pictures import picture_format

    picture_format(target)
    if target.exists() and any(Path(s).exists() and target.samefile(s) for s in sources):
        raise InputError(f"--out would overwrite {target}: choose another name or folder.")
