"""Decides which game a board belongs to, and keeps the games on disk."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from spellhelper.errors import SetupError
from spellhelper.live.framing import placements
from spellhelper.live.game import Game, Turn
from spellhelper.live.history import KEPT_GAMES, load_games, save_games
from spellhelper.reading import Reading
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.rules import EDITIONS, Move, choose_rules


class Journal:
    """The last few games, so that a look at another window or a restart loses nothing."""

    def __init__(self, rules: str, lexicon: Lexicon, warn: Callable[[str], None]) -> None:
        self._rules, self._lexicon, self._warn = rules, lexicon, warn
        self._saving = True
        self._games: list[Game] = []
        try:
            self._games = load_games()
        except SetupError as error:
            self._stop_saving(error)
        self._saved = list(self._games)
        if rules in EDITIONS:
            self._games = [game for game in self._games if game.rules.name == rules]

    @property
    def game(self) -> Game:
        return self._games[0]

    def update(self, game: Game) -> None:
        self._games[0] = game

    def admit(self, reading: Reading, expected: Sequence[Move], *, sure: bool) -> Reading | None:
        """Make a board the present one, and give its reading in its game's frame.

        A board that no rule explains is refused unless it is `sure`, as is a partly hidden one.
        """
        # Every cleared game ends on the same empty board, so that cannot lead back to an old one.
        candidates = self._games if any(reading.board.columns) else self._games[:1]
        for index, game in enumerate(candidates):
            for placed in placements(reading, game.board):
                hinted = () if index else expected
                if later := game.explain(placed.board, self._lexicon, hinted):
                    del self._games[index]
                    self._games.insert(0, later)
                    return placed
        if not sure or (self._games and self.game.is_partly_hidden(reading)):
            return None
        if self._games and reading.board.width == self.game.board.width:
            placed = next(placements(reading, self.game.board))
            if later := self.game.continued(placed.board):
                self.update(later)
                warning = (
                    "This board does not follow from the last by a known word: no score added."
                )
                return replace(placed, warnings=(*placed.warnings, warning))
        rules = choose_rules(self._rules, reading.board, reading.edition)
        self._games = [Game(rules, (Turn(reading.board),)), *self._games[: KEPT_GAMES - 1]]
        return reading

    def save(self) -> None:
        if self._saving and self._games != self._saved:
            try:
                save_games(self._games)
            except SetupError as error:
                self._stop_saving(error)
            self._saved = list(self._games)

    def _stop_saving(self, error: SetupError) -> None:
        self._saving = False
        self._warn(f"This game will not be remembered. {error}")
