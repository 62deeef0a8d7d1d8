"""Passes the player's commands to the game, in order, and its states back to the window."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from spellhelper.board import Cell
from spellhelper.desktop.window.jobs import Jobs, Result
from spellhelper.errors import LimitError
from spellhelper.play.game import Game
from spellhelper.play.state import GameState
from spellhelper.play.store import GameStore
from spellhelper.play.word_choice import WordChoice
from spellhelper.settings import Settings
from spellhelper.solver.rules import Move


class _Prepared(NamedTuple):
    state: GameState
    refusal: str = ""
    """Why its words cannot be listed, if they cannot."""


class GameLink(QObject):
    changed = Signal()
    """There is a new `state`."""
    progressed = Signal()
    """Only the `planning` of the state is new."""

    def __init__(
        self, jobs: Jobs, settings: Settings, word_file: Path | None, warn: Callable[[str], object]
    ) -> None:
        super().__init__()
        self._jobs, self._settings, self._word_file = jobs, settings, word_file
        self._warn: Callable[[str], None] = lambda message: jobs.post(partial(warn, message))
        self.store = GameStore(self._warn)
        self.state: GameState | None = None
        """What the window shows. Its words and its plan are worked out already."""
        self.latest: GameState | None = None
        """The same, with the newest progress of a plan."""
        self._prepared: _Prepared | None = None
        self._refusal = ""
        self._is_paused = False

    def paths(self, through: Cell | None = None) -> dict[str, list[Move]]:
        """The words of `state`: none, on a board that has too many."""
        return self.state.paths(through=through) if self.state and not self._refusal else {}

    def do(
        self, command: Callable[[Game], Result], then: Callable[[Result], object] = lambda _: None
    ) -> None:
        self._jobs.queue(lambda: command(self._game), then)

    def do_aside(
        self, name: str, command: Callable[[Game], Result], then: Callable[[Result], object]
    ) -> None:
        """Run a command that may wait for long, without holding up the others."""
        self.do(lambda game: game, lambda game: self._jobs.start(name, lambda: command(game), then))

    def pause(self) -> None:
        """Live play has the game. Listing every word for a hidden window would slow its hints."""
        self._is_paused = True

    def resume(self) -> None:
        self._is_paused = False
        self._refresh()

    def close(self) -> None:
        self.do(Game.close)

    @cached_property
    def _game(self) -> Game:
        """Made by the first command, in the background: its word list takes a while to load."""
        words = WordChoice(self._word_file, self._settings.vocabulary, self._warn)
        on_change = partial(self._jobs.post, self._refresh)
        return Game(words, self._settings.rules, self.store, on_change=on_change, warn=self._warn)

    def _refresh(self) -> None:
        if not self._is_paused and self._game.state:
            self.do(self._prepare, self._show)

    def _prepare(self, game: Game) -> tuple[_Prepared, GameState]:
        """Work out, off the window's thread, all that showing the game's state will ask of it."""
        latest = game.now
        if self._prepared is None or _essence(self._prepared.state) != _essence(latest):
            _ = latest.guide and latest.guide.steps
            try:
                latest.paths()
            except LimitError as error:
                self._prepared = _Prepared(latest, error.message)
            else:
                self._prepared = _Prepared(latest)
        return self._prepared, latest

    def _show(self, states: tuple[_Prepared, GameState]) -> None:
        old, ((self.state, self._refusal), self.latest) = self.state, states
        if self.state is not old:
            self.changed.emit()
            if self._refusal:
                self._warn(self._refusal)
        self.progressed.emit()


def _essence(state: GameState) -> tuple[object, ...]:
    """What tells two states apart, but for a plan's progress."""
    parts = state.record, state.lexicon, state.source and state.source.picture
    return *map(id, parts), state.offers_wordnik, state.planning is None
