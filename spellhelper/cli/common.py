"""Steps that several commands take on the way from options to results."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from spellhelper.advice import Advice
from spellhelper.capture import display
from spellhelper.cli.output import complain, has_colour, note, show, show_json, warn, warn_about
from spellhelper.cli.terminal import advice_lines
from spellhelper.errors import InputError, SetupError
from spellhelper.play.game import Game
from spellhelper.play.state import GameState
from spellhelper.play.word_choice import WORDNIK_OFFER, WordChoice
from spellhelper.render.records import advice_record
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.rules import Rules
from spellhelper.sources import Source

if TYPE_CHECKING:
    from PIL.Image import Image
    from PySide6.QtWidgets import QApplication

WORDNIK_TIP = "Tip: `spellhelper words get wordnik` downloads the list that Puzzmo is built on."


def chosen_lexicon(words: Path | None, vocabulary: str | None) -> Lexicon:
    return WordChoice(words, vocabulary, warn).lexicon


def new_game(
    words: Path | None, vocabulary: str | None, rules: str | None, *, stored: bool = False
) -> Game:
    store = None
    if stored:
        from spellhelper.play.store import GameStore

        store = GameStore(warn)
    return Game(WordChoice(words, vocabulary, warn), rules, store, warn=warn)


def opened(game: Game, source: Source) -> GameState:
    """Start a game, and tell the player of its rules and of any doubt."""
    state = game.open(source)
    rules = state.record.rules
    warn_about(source.reading)
    if game.wanted_rules == "auto":
        note_picked_rules(rules)
    if rules.estimated:
        note("Scores marked ~ are estimates: this edition's own formula is not known.")
    return state


def note_picked_rules(rules: Rules) -> None:
    note(f"Rules: {rules.name} (picked from the board; --rules sets another).")


def is_interactive() -> bool:
    """Whether a person is there to answer. Scripts and pipes are never asked."""
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))


def ask_for_wordnik(game: Game) -> None:
    """Offer Wordnik's list for one key. Only a clear yes or no is acted on."""
    note(f"{WORDNIK_OFFER}\nGet it now? y: yes, n: no and do not ask again, other keys: not now.")
    try:
        answer = click.getchar().lower()
        if answer == "y":
            note("Downloading.")
            game.get_wordnik()
        elif answer == "n":
            game.decline_wordnik()
    except SetupError as error:
        warn(error.message)


def mention_wordnik(game: Game) -> None:
    if game.state and game.state.offers_wordnik:
        note(WORDNIK_TIP)


def check_picture_target(target: Path, sources: Iterable[str]) -> None:
    """Refuse, before any work, a picture that cannot be saved or would replace its source."""
    from spellhelper.render.pictures import picture_format

    picture_format(target)
    if target.exists() and any(Path(s).exists() and target.samefile(s) for s in sources):
        raise InputError(f"--out would overwrite {target}: choose another name or folder.")


def save_and_say(picture: Image, target: Path) -> None:
    from spellhelper.render.pictures import save_picture

    save_picture(picture, target)
    note(f"Saved {target}")


def present(source: Source, advice: Advice, as_json: bool, target: Path | None) -> None:
    if as_json:
        show_json(advice_record(advice) | {"source": source.name})
    else:
        show(advice_lines(advice, colour=has_colour()))
    if target:
        from spellhelper.render.pictures import advice_picture

        save_and_say(advice_picture(advice, source.picture), target)


def start_qt() -> QApplication:
    display.require_display()
    try:
        from spellhelper.desktop.application import start_application
    except ImportError as error:
        raise SetupError(display.no_window(str(error))) from None
    return start_application(complain)
