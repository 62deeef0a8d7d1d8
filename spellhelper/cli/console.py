"""Live play in the terminal: the view as text or JSON, and commands typed one to a line."""

import os
import re
import signal
import sys
import textwrap
import threading
from contextlib import suppress
from dataclasses import replace
from functools import partial

import click
from click import style

from spellhelper.board import Board, parse_fix
from spellhelper.cli.output import has_colour, is_terminal, note, show, show_json, warn_about
from spellhelper.cli.terminal import board_lines
from spellhelper.errors import InputError
from spellhelper.live.follower import STARTING, Sight
from spellhelper.overlay.controls import Control, Controls, Kind, cautions, remarks
from spellhelper.play.view import GameView, View
from spellhelper.render.marks import Marks
from spellhelper.render.records import Record, game_record


class Console:
    """Notes and warnings and, `with_view`, the hint.

    On a terminal the view is redrawn in place. Elsewhere each change is printed once.
    """

    def __init__(self, controls: Controls, *, with_view: bool) -> None:
        self._controls, self._with_view = controls, with_view
        self._in_place = with_view and is_terminal(sys.stdout)
        self._board: Board | None = None
        self._rules, self._status = "", STARTING
        self._lines: list[str] = []

    def show(self, view: View, sight: Sight) -> None:
        game = view.game if sight.snapshot else None
        if self._in_place:
            self._redraw(view, game, sight.status)
            return
        if sight.status and sight.status != self._status:
            note(sight.status)
        self._status = sight.status
        if not game:
            return
        if game.rules_line != self._rules:
            self._rules = game.rules_line
            note(f"{game.rules_line}.")
        if game.reading.board != self._board:
            self._board = game.reading.board
            warn_about(game.reading, "by typing ")
        if self._with_view and (lines := _lines(replace(game, search=None))) != self._lines:
            self._lines = lines
            show([*lines, ""])

    def _redraw(self, view: View, game: GameView | None, status: str) -> None:
        """With no game it is wiped, as a board left in the terminal could be taken for one."""
        keys = textwrap.wrap(_keys(self._controls.offered(view)), 78)
        lines = [*_lines(game), "", f"{game.rules_line}."] if game else [status]
        lines += [style(line, dim=True) for line in keys]
        if lines != self._lines:
            self._lines = lines
            click.clear()
            show(lines)
            if game:
                warn_about(game.reading, "by typing ")


class JsonLines:
    """One line for each board, printed once its plan and its score are settled."""

    def __init__(self, *, waits_for_score: bool) -> None:
        self._waits_for_score = waits_for_score
        """Otherwise a score that is already sure is not checked against the screen first."""
        self._board: Board | None = None
        self._held: Record | None = None

    def show(self, view: View, sight: Sight) -> None:
        if not ((game := view.game) and sight.snapshot):
            return
        if game.reading.board != self._board:
            self.close()
            self._board = game.reading.board
        elif not self._held:
            return
        self._held = game_record(
            game, sight.snapshot.screen_lattice.bounds if game.source else None
        )
        is_in_doubt = not game.score_sure or (game.advice.rules.estimated and bool(game.played))
        is_unread = game.source and (game.is_score_pending or not sight.is_surveyed)
        if not (game.search or (is_unread and (is_in_doubt or self._waits_for_score))):
            self.close()

    def close(self) -> None:
        held, self._held = self._held, None
        if held:
            show_json(held)


def _lines(game: GameView) -> list[str]:
    lines = []
    if game.revealed != 0:
        lines += [*board_lines(game.reading, Marks.of_game(game), colour=has_colour()), ""]
    lines += [style(line, bold=True) for line in (game.score_line, game.status) if line]
    lines += [style(line, fg="red") for line in cautions(game)]
    for rank, move in enumerate(game.suggestions or filter(None, [game.hint]), start=1):
        is_hint = game.hint and move.label == game.hint.label
        line = f"{'>' if is_hint else ' '}{rank:>2}  {move.label:<20} {move.points:>7}"
        line = f"{line}  {', '.join(move.notes)}".rstrip()
        lines.append(style(line, fg="yellow" if is_hint else None))
    return lines + remarks(game)


def _keys(controls: list[Control]) -> str:
    keys = [
        f"{control.key}{control.argument}: {control.label}"
        for control in controls
        if control.kind in (Kind.BUTTON, Kind.MENU)
    ]
    levels = ", ".join(control.name for control in controls if control.kind is Kind.SWITCH)
    others = "1-9: Pick a word", "3,0=Q: Correct a tile", levels, "mode NAME"
    return f"Type, then Enter. {'; '.join([*keys, *others])}."


def take_commands(controls: Controls, top: int | None) -> None:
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
                    text = line.decode(errors="replace")
                    controls.follower.request(partial(obey, controls, top, text))

    if sys.stdin is not None:
        threading.Thread(target=listen, name="keyboard", daemon=True).start()


def obey(controls: Controls, top: int | None, line: str) -> None:
    text, session = line.strip().lower(), controls.follower.session
    if text.isdecimal() and len(text) < 5:
        session.choose(int(text) - 1)
    elif "=" in text:
        session.correct(*parse_fix(text.removeprefix("fix")))
    elif text:
        offered = controls.offered(session.view(top))
        if not (control := next((one for one in offered if _is_named(one, text)), None)):
            raise InputError(f"{text[:20]!r} is not a command now. {_keys(offered)}")
        if said := control.run():
            note(str(said))


def _is_named(control: Control, text: str) -> bool:
    typed = re.fullmatch(r"([a-z]+) ?(\w*)", text)
    if not (typed and typed[1].startswith(control.key) and control.name.startswith(typed[1])):
        return False
    return (control.argument or "1") == (typed[2] or "1")
