"""A plan in the terminal: waiting for it, and going through it one drawn board at a time."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from spellhelper.cli.common import is_interactive
from spellhelper.cli.output import compile_notice, has_colour, note, progress_line, show, warn
from spellhelper.cli.terminal import step_lines
from spellhelper.errors import InputError
from spellhelper.play.guide import Guide
from spellhelper.play.planning import PlanSearch
from spellhelper.play.wording import search_view, summary

if TYPE_CHECKING:
    from spellhelper.play.session import Session

KEYS = "Enter next, b back, r the game refused it, v veto the best word, 1-3 another plan, q quit."
_POLL_SECONDS = 0.1


def awaited(start: Callable[[], PlanSearch]) -> Guide:
    """The plan of the search that `start` gives. The first Ctrl+C takes the best so far."""
    told = None
    with _stop_on_interrupt() as stop, compile_notice(), progress_line() as tell:
        search = start()
        while not search.wait(_POLL_SECONDS):
            if search.best is not told:
                told = search.best
                tell(f"{search_view(search).text} Ctrl+C takes it.")
            if stop.is_set():
                search.stop()
    if search.error:
        raise search.error
    if not search.best or (stop.is_set() and not search.best.plan.moves):
        note("Stopped before there was any plan.")
        raise click.Abort
    return search.best


def step_through(session: Session) -> None:
    while True:
        if search := session.search:
            awaited(lambda: search)
        game = session.view().game
        if not (game and game.plan and game.hint and game.plan.done < game.plan.count):
            break
        show(["", *step_lines(game, colour=has_colour()), click.style(KEYS, dim=True)])
        key = _next_key()
        try:
            if key == "q":
                break
            if key == "b":
                session.go_back()
            elif key == "r":
                session.ban(game.hint.letters)
            elif key == "v":
                session.veto(game.plan.best_word)
            elif key.isdecimal():
                session.choose_plan(int(key) - 1)
            elif key in ("", "n"):
                session.play_hint()
                if game.can_pass:
                    note("A new row has risen: give the next board to go on.")
                    break
        except InputError as error:
            warn(error.message)
    if session.has_game and (played := summary(session.game.main)):
        show(["", played])


def _next_key() -> str:
    """One key from a person, or the start of one line from a pipe, whose end quits."""
    try:
        return (click.getchar() if is_interactive() else input()).strip().lower()[:1]
    except (EOFError, UnicodeError):
        return "q"


@contextmanager
def _stop_on_interrupt() -> Iterator[threading.Event]:
    """The first Ctrl+C sets the event, and a second one interrupts as usual."""
    stop = threading.Event()

    def interrupt(*_: object) -> None:
        stop.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    previous = signal.signal(signal.SIGINT, interrupt)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, previous)
