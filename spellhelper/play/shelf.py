"""The last few games, at hand: a look at another window or a restart loses nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spellhelper.errors import Message, SetupError
from spellhelper.parsing.text import Warn
from spellhelper.play.record import GameRecord
from spellhelper.solver.rules import EDITIONS

if TYPE_CHECKING:
    from spellhelper.play.store import GameStore

RECENT_GAMES = 4


class Shelf:
    """A store that fails is given up with one warning, and play goes on."""

    def __init__(self, store: GameStore | None, warn: Warn) -> None:
        self._store, self._warn = store, warn
        self._recent: list[GameRecord] | None = None

    def candidates(self, present: GameRecord | None, rules: str) -> list[GameRecord]:
        """The games that a board may belong to, likeliest first."""
        others = [
            game
            for game in self._games()
            if (rules not in EDITIONS or game.rules.name == rules)
            and not (present and game.is_same_as(present))
        ]
        return [present, *others] if present else others

    def find(self, game_id: int | None) -> GameRecord | None:
        if game_id is not None and self._store:
            return self._store.get(game_id)
        return next(iter(self._games()), None)

    def save(self, record: GameRecord) -> GameRecord:
        others = self.candidates(record, "auto")[1:RECENT_GAMES]
        try:
            record = self._store.save(record) if self._store else record
        except SetupError as error:
            self._give_up(error)
        self._recent = [record, *others]
        return record

    def put_away(self, record: GameRecord | None) -> None:
        """The player turns to another game. A board that was only looked at is not kept."""
        if record and not record.has_moves and not record.courses:
            self._recent = self.candidates(record, "auto")[1:]
            try:
                if self._store:
                    self._store.discard(record)
            except SetupError as error:
                self._give_up(error)

    def delete(self, game_id: int) -> None:
        if self._store:
            self._store.delete(game_id)
        self._recent = [game for game in self._games() if game.id != game_id]

    def _games(self) -> list[GameRecord]:
        if self._recent is None:
            self._recent = []
            try:
                self._recent = self._store.recent(RECENT_GAMES) if self._store else []
            except SetupError as error:
                self._give_up(error)
        return self._recent

    def _give_up(self, error: SetupError) -> None:
        self._store = None
        self._warn(Message("not-stored", f"This game will not be remembered. {error}"))
