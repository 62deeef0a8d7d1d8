"""Live play in the terminal: hints as text or JSON, and commands typed one to a line."""

from __future__ import annotations

import os
import re
import signal
import sys
import threading
from contextlib import suppress
from functools import partial

import click

from spellhelper.board import Board, parse_fix
from spellhelper.cli.common import is_interactive
from spellhelper.cli.output import has_colour, is_terminal, note, show, show_json, warn, warn_about
from spellhelper.cli.terminal import hint_lines
from spellhelper.errors import InputError
from spellhelper.live.coach import Coach
from spellhelper.live.hint import Hint
from spellhelper.play.word_choice import WORDNIK_OFFER
from spellhelper.render.records import hint_record

KEYS = (
    "Type, then Enter: 1-9 pick a word, n next, r the game refused it, m one more letter,",
    "3,0=Q correct a tile, s side of the panel, p pause, q quit.",
)
_STEP_KEYS = "With no new picture: d done, I played it; b back."
_PLAN_KEYS = "v veto the plan's best word, o or o2 take another plan."


class ConsoleDisplay:
    """On a terminal the view is redrawn in place. Elsewhere each change is printed once."""

    def __init__(self, *, as_json: bool, with_board: bool) -> None:
        self._as_json, self._with_board = as_json, with_board
        self._in_place = is_terminal(sys.stdout) and not as_json
        self._board: Board | None = None
        self._rules = ""
        self._status: str | None = None
        self._lines: list[str] = []

    def show(self, hint: Hint) -> None:
        reading, self._status = hint.advice.reading, None
        lines = hint_lines(hint, board=self._with_board, colour=has_colour())
        rules = f"{hint.advice.rules_line}."
        if self._in_place:
            click.clear()
            keys = [*KEYS, *[_STEP_KEYS] * self._with_board, *[_PLAN_KEYS] * bool(hint.plan)]
            show([*_offers(hint), *lines, "", rules, *(click.style(k, dim=True) for k in keys)])
            warn_about(reading, "by typing ")
            return
        if hint.planning is not None:
            return
        is_new, self._board = reading.board != self._board, reading.board
        if rules != self._rules:
            self._rules = rules
            note(rules)
        if is_new:
            warn_about(reading, "by typing ")
        if self._as_json and is_new:
            show_json(hint_record(hint))
        elif not self._as_json and lines != self._lines:
            self._lines = lines
            show([*lines, ""])

    def clear(self, status: str | None) -> None:
        is_new = status is not None and status != self._status
        self._status = status or self._status
        if self._in_place and (is_new or (self._with_board and status is None)):
            click.clear()  # A board left in the terminal could be taken for the game.
        if status and is_new:
            note(status)

    def warn(self, message: str) -> None:
        warn(message)


def _offers(hint: Hint) -> list[str]:
    offers = []
    if hint.offers_wordnik and is_interactive():
        offers.append(f"{WORDNIK_OFFER} Type y to get it, or no to stop this offer.")
    if hint.unlisted:
        offers.append(f"Type a to add {hint.unlisted.upper()} to your words.")
    if hint.is_over and hint.played:
        offers.append("Type rev to review this game.")
    return [click.style(f"{offer}\n", fg="green") for offer in offers]


def take_commands(coach: Coach) -> None:
    """Pass typed lines to the coach. With no standard input, or at its end, nothing happens."""
    if hasattr(signal, "SIGTTIN"):  # In the background, reading would suspend the process.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)

    def listen() -> None:
        pending = b""
        with suppress(OSError):
            # Not sys.stdin: a thread blocked inside its lock aborts the interpreter at exit.
            while chunk := os.read(0, 1024):
                *lines, pending = (pending[-1024:] + chunk).split(b"\n")
                for line in lines:
                    coach.request(partial(_obey, coach, line.decode(errors="replace")))

    if sys.stdin is not None:
        threading.Thread(target=listen, name="keyboard", daemon=True).start()


def _obey(coach: Coach, line: str) -> None:
    text = line.strip().lower()
    commands = {  # A start of a name means the first that has it.
        "next": coach.choose,
        "refused": coach.refuse,
        "more": coach.reveal,
        "pause": coach.toggle_pause,
        "quit": coach.quit,
        "done": coach.advance,
        "back": coach.go_back,
        "side": coach.move_panel,
        "veto": coach.veto,
        "add": coach.add_unlisted,
        "yes": coach.get_wordnik,
        "no": coach.game.decline_wordnik,
        "review": coach.review,
    }
    if not text:
        return
    if text.isdecimal() and len(text) < 5:
        coach.choose(int(text) - 1)
    elif other := re.fullmatch(r"o(?:ther)? ?([1-9]?)", text):
        coach.game.choose_plan(int(other[1] or 1) - 1)
    elif "=" in text:
        coach.correct(*parse_fix(text.removeprefix("fix")))
    elif name := next((name for name in commands if name.startswith(text)), None):
        commands[name]()
    else:
        raise InputError(f"{text[:20]!r} is not a command. {' '.join(KEYS)}")
