"""Live play in the terminal: hints as text or JSON, and commands typed one to a line."""

from __future__ import annotations

import os
import signal
import sys
import threading
from contextlib import suppress
from functools import partial

import click

from spellhelper.board import Board, parse_fix
from spellhelper.cli.output import has_colour, is_terminal, note, show, show_json, warn, warn_about
from spellhelper.cli.terminal import hint_lines
from spellhelper.errors import InputError
from spellhelper.live.coach import Coach
from spellhelper.live.hint import Hint
from spellhelper.render.records import hint_record

KEYS = (
    "Type, then Enter: 1-9 pick a word, n next, r the game refused it,",
    "m one more letter, 3,0=Q correct a tile, p pause, q quit.",
)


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
            show([*lines, "", rules, *(click.style(line, dim=True) for line in KEYS)])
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
    commands = {
        "next": coach.choose,
        "refused": coach.refuse,
        "more": coach.reveal,
        "pause": coach.toggle_pause,
        "quit": coach.quit,
    }
    if not text:
        return
    if text.isdecimal() and len(text) < 5:
        coach.choose(int(text) - 1)
    elif "=" in text:
        coach.correct(*parse_fix(text.removeprefix("fix")))
    elif name := next((name for name in commands if name.startswith(text)), None):
        commands[name]()
    else:
        raise InputError(f"{text[:20]!r} is not a command. {' '.join(KEYS)}")
