"""The last few games, kept in step with the store, which other programs change too."""

from contextlib import suppress
from datetime import datetime

from spellhelper.errors import InputError, Message, SetupError, Warn
from spellhelper.play.documents import to_json
from spellhelper.play.game import Game
from spellhelper.play.store import GameStore

RECENT_GAMES = 5
BRIEF_WAIT = 0.25
"""How many seconds play waits for a store that another program holds."""


class Library:
    """A store that fails stops nothing: its games wait here until a `flush` succeeds."""

    def __init__(self, store: GameStore | None, warn: Warn) -> None:
        self._store, self._warn = store, warn
        self.current: Game | None = None
        self.others: list[Game] = []
        """Latest first."""
        self._unsaved: set[datetime] = set()
        """When each game that has unsaved changes was started."""
        self._is_failing = False

    @property
    def games(self) -> list[Game]:
        return [self.current, *self.others] if self.current else self.others

    def put(self, game: Game) -> None:
        """Make a game the current one, to be stored. A board that was only looked at is dropped."""
        old = self.current
        is_same = old is not None and old.is_same_as(game)
        self.others = [other for other in self.games if not other.is_same_as(game)]
        self.current = game
        if old and not is_same and len(old.main) == len(old.lines) == 1 and not old.guides:
            self._discard(old)
        # A picture of the same board changes nothing that is stored, and is spared the disk.
        is_in_place = old and is_same and old.cursor == game.cursor
        if self._store and not (old and is_in_place and to_json(old) == to_json(game)):
            self._unsaved.add(game.started)
        if game.id is None:  # Its id is wanted at once.
            self.flush()

    def flush(self, wait: float = BRIEF_WAIT) -> bool:
        """Store what is unsaved, oldest first. Gives whether all is now stored."""
        try:
            for game in reversed(self.games):
                if self._store and game.started in self._unsaved:
                    self._replace(game, self._store.save(game, wait))
                    self._is_failing = False
        except SetupError as error:
            self._report(error)
        self.others = [
            game
            for n, game in enumerate(self.others, start=1)
            if n < RECENT_GAMES or game.started in self._unsaved
        ]
        return not self._unsaved

    def refresh(self, wait: float = BRIEF_WAIT) -> bool:
        """Take in what other programs have done. Gives whether the current game changed."""
        if not self._store or self._unsaved:
            return False
        current, known = self.current, {game.id: game for game in self.games}
        try:
            revisions = self._store.revisions(RECENT_GAMES, wait)
            games = {
                game_id: known[game_id]
                if game_id in known and known[game_id].revision == revision
                else self._load(game_id, wait)
                for game_id, revision in revisions.items()
            }
            if current and current.id:
                is_recent = current.id in games
                self.current = games.pop(current.id) if is_recent else self._load(current.id, wait)
            self.others = [game for game in games.values() if game]
        except SetupError as error:
            self._report(error)
        return self.current is not current

    def get(self, game_id: int) -> Game:
        """Raises InputError if there is no such game."""
        known = next((game for game in self.games if game.id == game_id), None)
        if game := known or (self._store and self._store.get(game_id)):
            return game
        raise InputError("No games are stored here: open a board.")

    def delete(self, game_id: int) -> None:
        if self._store:
            self._store.delete(game_id)
        for game in self.games:
            if game.id == game_id:
                self._replace(game, None)

    def _replace(self, old: Game, new: Game | None) -> None:
        self._unsaved.discard(old.started)
        if self.current is old:
            self.current = new
        self.others = [kept for game in self.others if (kept := new if game is old else game)]

    def _discard(self, game: Game) -> None:
        self._replace(game, None)
        if self._store:
            with suppress(SetupError):  # Lists leave out a game with no words anyway.
                self._store.discard(game, BRIEF_WAIT)

    def _load(self, game_id: int, wait: float) -> Game | None:
        assert self._store
        try:
            return self._store.get(game_id, wait)
        except InputError as error:
            if error.code == "damaged-game":
                self._store.report_damage(game_id)
            return None

    def _report(self, error: SetupError) -> None:
        if not self._is_failing:
            self._warn(Message("not-stored", f"Games are not being saved for now. {error}"))
        self._is_failing = True
