"""Steps that several commands take on the way from options to results."""

from __future__ import annotations

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from spellhelper.advice import Advice
from spellhelper.capture import display
from spellhelper.cli.output import (
    REMEDIES,
    complain,
    has_colour,
    note,
    show,
    show_json,
    warn,
    warn_about,
)
from spellhelper.cli.terminal import advice_lines
from spellhelper.errors import InputError, SetupError, reworded
from spellhelper.play.position import Position
from spellhelper.play.rules_choice import assumption, rules_for
from spellhelper.play.word_choice import WORDNIK_OFFER, WordChoice
from spellhelper.reading import Reading
from spellhelper.render.records import advice_record
from spellhelper.settings import Settings
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.rules import Rules
from spellhelper.sources import Source

if TYPE_CHECKING:
    from PIL.Image import Image
    from PySide6.QtWidgets import QApplication

    from spellhelper.play.session import Session

WORDNIK_TIP = "Tip: `spellhelper words get wordnik` downloads the list that Puzzmo is built on."


def chosen_lexicon(words: Path | None, vocabulary: str | None) -> Lexicon:
    return WordChoice(words, vocabulary, warn).lexicon


def new_session(words: WordChoice, settings: Settings) -> Session:
    """A session on the player's stored games."""
    from spellhelper.play.session import Session
    from spellhelper.play.store import GameStore

    return Session(words, settings, GameStore(warn), warn)


def opened(reading: Reading, words: WordChoice, settings: Settings) -> Position:
    """A board on its own, once the player has been told of its rules and of any doubt."""
    rules = rules_for(reading, settings.rules, settings.mode)
    warn_about(reading)
    note_assumption(rules, settings)
    if rules.estimated:
        note("Scores marked ~ are estimates: the game's own formula is not known.")
    reading = replace(reading, warnings=(*reading.warnings, *words.warnings))
    return Position(reading, rules, words.lexicon)


def note_assumption(rules: Rules, settings: Settings) -> None:
    if assumed := assumption(rules, settings):
        note(reworded(assumed, REMEDIES))


def is_interactive() -> bool:
    """Whether a person is there to answer. Scripts and pipes are never asked."""
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))


@contextmanager
def on_interrupt(stop: Callable[[], object]) -> Iterator[None]:
    """The first Ctrl+C calls `stop`, and a second one interrupts as usual.

    A KeyboardInterrupt is a last resort: one that strikes as a worker thread starts hangs the exit.
    """

    def interrupt(*_: object) -> None:
        stop()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    previous = signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


def ask_for_wordnik(words: WordChoice) -> None:
    """Offer Wordnik's list for one key. Only a clear yes or no is acted on."""
    note(f"{WORDNIK_OFFER}\nGet it now? y: yes, n: no and do not ask again, other keys: not now.")
    try:
        answer = click.getchar().lower()
        if answer == "y":
            note("Downloading.")
            words.get_wordnik()
        elif answer == "n":
            words.decline_wordnik()
    except SetupError as error:
        warn(error.message)


def mention_wordnik(words: WordChoice, rules: Rules) -> None:
    if words.offers_wordnik_for(rules):
        note(WORDNIK_TIP)


def check_picture_target(target: Path | None, *sources: str | None) -> None:
    """Refuse, before any work, a picture that cannot be saved or would replace its source."""
    if target is None:
        return
    from spellhelper.render.pictures import picture_format

    picture_format(target)
    if target.exists() and any(s and Path(s).exists() and target.samefile(s) for s in sources):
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
        from spellhelper.overlay.application import start_application
    except ImportError as error:
        raise SetupError(display.no_window(str(error))) from None
    return start_application(complain)
