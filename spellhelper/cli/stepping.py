"""A plan in the terminal: waiting for it, and going through it one drawn board at a time."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import click

from spellhelper.cli.common import is_interactive
from spellhelper.cli.output import compile_notice, has_colour, note, progress_line, show, warn
from spellhelper.cli.terminal import step_lines
from spellhelper.errors import InputError
from spellhelper.play.game import Game
from spellhelper.play.guidance import Guide
from spellhelper.play.planning import PlanRequest

KEYS = "Enter next, b back, r the game refused it, v veto the best word, 1-3 another plan, q quit."
_POLL_SECONDS = 0.1


def await_plan(game: Game, request: PlanRequest | None = None) -> Guide:
    """Make a plan, or wait for the one under way. The first Ctrl+C takes the best so far."""
    told = None
    with _stop_on_interrupt() as stop, compile_notice(), progress_line() as tell:
        if request:
            game.start_plan(request, is_awaited=True)
        while not (guide := game.wait_for_plan(_POLL_SECONDS)):
            state = game.now
            if (best := state.planning) and best.words and best != told:
                told, total = best, state.position.points(best.total)
                tell(f"Best so far: {total} in {best.words} words. Ctrl+C takes it.")
            if stop.is_set():
                game.stop_planning()
    if stop.is_set() and not guide.step:
        note("Stopped before there was any plan.")
        raise click.Abort
    return guide


def step_through(game: Game) -> None:
    while (guide := await_plan(game) if game.now.planning else game.now.guide) and guide.step:
        show(["", *step_lines(guide, colour=has_colour()), click.style(KEYS, dim=True)])
        key = _next_key()
        try:
            if key == "q":
                break
            if key == "b":
                game.undo()
            elif key == "r":
                game.ban(guide.step.move.word)
            elif key == "v":
                game.veto(guide.best_word)
            elif key.isdecimal():
                game.choose_plan(int(key) - 1)
            elif key in ("", "n"):
                game.step()
        except InputError as error:
            warn(error.message)
    if summary := game.now.summary:
        show(["", summary])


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
