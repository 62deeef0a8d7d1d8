"""Passes the player's commands to the game, in order, and its states back to the window."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from spellhelper.desktop.window.jobs import Jobs, Result
from spellhelper.play.game import Game
from spellhelper.play.state import GameState
from spellhelper.play.store import GameStore
from spellhelper.play.word_choice import WordChoice
from spellhelper.settings import Settings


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
        self._prepared: GameState | None = None

    def do(
        self, command: Callable[[Game], Result], then: Callable[[Result], object] = lambda _: None
    ) -> None:
        self._jobs.queue(lambda: command(self._game), then)

    def do_aside(
        self, name: str, command: Callable[[Game], Result], then: Callable[[Result], object]
    ) -> None:
        """Run a command that may wait for long, without holding up the others."""
        self.do(lambda game: game, lambda game: self._jobs.start(name, lambda: command(game), then))

    def close(self) -> None:
        self.do(Game.close)

    @cached_property
    def _game(self) -> Game:
        """Made by the first command, in the background: its word list takes a while to load."""
        words = WordChoice(self._word_file, self._settings.vocabulary, self._warn)
        on_change = partial(self._jobs.post, partial(self.do, self._prepare, self._show))
        return Game(words, self._settings.rules, self.store, on_change=on_change, warn=self._warn)

    def _prepare(self, game: Game) -> tuple[GameState, GameState]:
        latest, old = game.now, self._prepared
        if old is None or _essence(old) != _essence(latest):
            old = self._prepared = latest
            latest.paths()
            _ = latest.guide and latest.guide.steps
        return old, latest

    def _show(self, states: tuple[GameState, GameState]) -> None:
        old, (self.state, self.latest) = self.state, states
        if self.state is not old:
            self.changed.emit()
        self.progressed.emit()


def _essence(state: GameState) -> tuple[object, ...]:
    return id(state.record), id(state.lexicon), state.offers_wordnik, state.planning is None
