"""The application: all that a player can do, and the one view of it that front ends draw."""

from __future__ import annotations

import threading
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING

from spellhelper.errors import (
    SpellHelperError,
)
from spellhelper.play import wording
from spellhelper.play.planning import prepare_planner
from spellhelper.play.session.boards import BoardCommands
from spellhelper.play.session.choices import ChoiceCommands
from spellhelper.play.session.hints import HintCommands
from spellhelper.play.session.moves import MoveCommands, UnlistedWordError
from spellhelper.play.view import View, WayBack
from spellhelper.play.viewing import game_view, settings_view
from spellhelper.storage import LOCK_SECONDS

if TYPE_CHECKING:
    from spellhelper.play.review import Reviews

__all__ = ["Session", "UnlistedWordError"]


class Session(BoardCommands, MoveCommands, ChoiceCommands, HintCommands):
    """One player's game, grid and choices. Any thread may call any method.

    A command raises SpellHelperError if it cannot be done. One that gives a text gives a note
    for the player. `listeners` are called after each change, on its thread, and must not wait.

    Args:
        settings: By default, as saved.
        store: Where games are kept. Without one, nothing is.
        warn: Hears of failures that stop nothing, such as a game that cannot be saved.
    """

    @cached_property
    def reviews(self) -> Reviews:
        """Reviews of the stored games, and practice."""
        from spellhelper.play.review import Reviews

        assert self.store, "Only stored games can be reviewed."
        return Reviews(self.store, self.words, self._announce, self.warn)

    def view(self, top: int | None = 1) -> View:
        """What to show, with up to `top` suggestions. An answer in it counts as seen."""
        with self._lock:
            if not self._depth:
                self._refresh()
            game, games = None, self._library.games
            if self.has_game and not self.grid:
                about = self._adviser, self.words, self.settings, self.source, top
                game, games = game_view(*about, has_taught=bool(self._lesson)), games[1:]
                note = "" if self._is_rescored else game.rules_note
                game = replace(game, rules_note=note, is_score_pending=self._scorekeeper.is_pending)
            left = next((game for game in games if game.has_moves), None)
            return View(
                stamp=self._stamp,
                game=game,
                grid=self.grid,
                way_back=WayBack(left.id, wording.way_back(left)) if left else None,
                settings=settings_view(self._adviser, self.words, self.settings),
            )

    def warm_up(self) -> None:
        """Load in the background what is slow to load, before the player needs it."""

        def load() -> None:
            import_module("spellhelper.vision.reader")
            with suppress(SpellHelperError):  # The picture that needs this list will report it.
                _ = self.words.widest
            for rising in False, True:
                prepare_planner(rising).exception()
                self._announce()

        threading.Thread(target=load, name="warm-up", daemon=True).start()

    def close(self) -> None:
        """Stop all work, and store whatever is unsaved."""
        self.wait_for_score()
        with self._lock:
            self._adviser.is_planning = False
            self._adviser.drop_search()
            if "reviews" in self.__dict__:
                self.reviews.stop()
            if self._retry:
                self._retry.cancel()
            self._library.flush(LOCK_SECONDS)
