"""Live play in the terminal: the view as text or JSON, and commands typed one to a line."""

from __future__ import annotations

import os
import re
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import click
from click import style

from spellhelper.board import Board, parse_fix
from spellhelper.cli.common import is_interactive
from spellhelper.cli.output import has_colour, is_terminal, note, show, show_json, warn_about
from spellhelper.cli.terminal import board_lines
from spellhelper.errors import InputError
from spellhelper.live.follower import Follower, Sight
from spellhelper.play.view import GameView, View
from spellhelper.render.marks import Marks
from spellhelper.render.records import game_record

KEYS = (
    "Type, then Enter: 1-9 pick a word, n next, r the game refused it, m one more letter,",
    "best, plan, hint or quiet; 3,0=Q correct a tile, p pause, q quit.",
)


class Console:
    """On a terminal the view is redrawn in place. Elsewhere each change is printed once."""

    def __init__(self, *, as_json: bool) -> None:
        self._as_json = as_json
        self._in_place = is_terminal(sys.stdout) and not as_json
        self._board: Board | None = None
        self._rules = self._status = ""
        self._lines: list[str] = []

    def show(self, view: View, sight: Sight) -> None:
        game, status = view.game, sight.status
        if not (game and sight.snapshot):
            if self._in_place:
                click.clear()  # A board left in the terminal could be taken for the game.
            if status and (self._in_place or status != self._status):
                note(status)
            self._status = status
            return
        self._status = ""
        lines, rules = _lines(game), f"{game.rules_line}."
        if self._in_place:
            click.clear()
            show([*_offers(game), *lines, "", rules, *(style(k, dim=True) for k in KEYS)])
            warn_about(game.reading, "by typing ")
            return
        if self._as_json and game.search:
            return
        is_new, self._board = game.reading.board != self._board, game.reading.board
        if rules != self._rules:
            self._rules = rules
            note(rules)
        if is_new:
            warn_about(game.reading, "by typing ")
        if self._as_json and is_new:
            show_json(game_record(game, game.source and sight.snapshot.desktop_lattice.bounds))
        elif not self._as_json and lines != self._lines:
            self._lines = lines
            show([*lines, ""])


def _lines(game: GameView) -> list[str]:
    lines = []
    if game.revealed != 0:
        lines += [*board_lines(game.reading, Marks.of_game(game), colour=has_colour()), ""]
    lines += [style(line, bold=True) for line in (game.score_line, game.status) if line]
    for index, move in enumerate(game.suggestions or filter(None, [game.hint])):
        pointer = ">" if move == game.hint else " "
        notes = ", ".join(move.notes)
        line = f"{pointer}{index + 1:>2}  {move.label:<20} {move.points:>7}  {notes}"
            f"{pointer}{index + 1:>2}  {move.label:<20} {move.points:>7}  {', '.join(move.notes)}"
        )
        lines.append(style(line.rstrip(), fg="yellow" if move == game.hint else None))
    return lines


def _offers(game: GameView) -> list[str]:
    offers = []
    if game.wordnik_offer and is_interactive():
        offers.append(f"{game.wordnik_offer} Type y to get it, or no to stop this offer.")
    if game.unlisted:
        offers.append(f"Type a to add {game.unlisted.upper()} to your words.")
    return [style(f"{offer}\n", fg="green") for offer in offers]


def take_commands(follower: Follower) -> None:
    """Obey typed lines. With no standard input, or at its end, nothing happens."""
    if hasattr(signal, "SIGTTIN"):  # In the background, reading would suspend the process.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)

    def listen() -> None:
        pending = b""
        with suppress(OSError):
            # Not sys.stdin: a thread blocked inside its lock aborts the interpreter at exit.
            while chunk := os.read(0, 1024):
                *lines, pending = (pending[-1024:] + chunk).split(b"\n")
                for line in lines:
                    follower.request(partial(_obey, follower, line.decode(errors="replace")))

    if sys.stdin is not None:
        threading.Thread(target=listen, name="keyboard", daemon=True).start()


def _obey(follower: Follower, line: str) -> None:
    text, session = line.strip().lower(), follower.session
    commands: dict[str, Callable[[], object]] = {  # A start of a name means the first that has it.
        "more": session.reveal,
        "pause": follower.toggle_pause,
        "quit": follower.stop,
        "done": session.play_hint,
        "back": session.go_back,
    }
    if not text:
        return
    if text.isdecimal() and len(text) < 5:
        session.choose(int(text) - 1)
    elif other := re.fullmatch(r"o(?:ther)? ?([1-9]?)", text):
        session.choose_plan(int(other[1] or 1) - 1)
    elif "=" in text:
        session.correct(*parse_fix(text.removeprefix("fix")))
    elif name := next((name for name in commands if name.startswith(text)), None):
        commands[name]()
    else:
        raise InputError(f"{text[:20]!r} is not a command. {' '.join(KEYS)}")
