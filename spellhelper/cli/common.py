"""Steps that several commands take on the way from options to results."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from spellhelper.advice import Advice
from spellhelper.capture import display
from spellhelper.cli.output import complain, has_colour, note, show, show_json, warn, warn_about
from spellhelper.cli.terminal import advice_lines
from spellhelper.errors import InputError, SetupError
from spellhelper.reading import Reading
from spellhelper.render.records import advice_record
from spellhelper.settings import load_settings
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.rules import choose_rules
from spellhelper.sources import Source
from spellhelper.words import wordnik
from spellhelper.words.loading import load_lexicon

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication


def chosen_lexicon(words: Path | None, vocabulary: str | None) -> Lexicon:
    if words:
        return load_lexicon(words, warn=warn)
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
    from spellhelper.render.pictures import picture_format

    picture_format(target)
    if target.exists() and any(Path(s).exists() and target.samefile(s) for s in sources):
        raise InputError(f"--out would overwrite {target}: choose another name or folder.")


def present(source: Source, advice: Advice, as_json: bool, target: Path | None) -> None:
    if as_json:
        show_json(advice_record(advice) | {"source": source.name})
    else:
        show(advice_lines(advice, colour=has_colour()))
    if target:
        from spellhelper.render.pictures import advice_picture, save_picture

        save_picture(advice_picture(advice, source.picture), target)
        note(f"Saved {target}")


def start_qt() -> QApplication:
    display.require_display()
    try:
        from spellhelper.desktop.application import start_application
    except ImportError as error:
        raise SetupError(display.no_window(str(error))) from None
    return start_application(complain)
