"""A session's state, and the steps that every command takes to change it."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import wraps
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from spellhelper.board import Board
from spellhelper.errors import InputError, Message, Warn, ignore
from spellhelper.play.adviser import Adviser
from spellhelper.play.following.scorekeeper import Revision, Scorekeeper
from spellhelper.play.game import Game
from spellhelper.play.library import Library
from spellhelper.play.line import Line
from spellhelper.play.open_grid import OpenGrid
from spellhelper.play.planning import PlanSearch
from spellhelper.play.position import Position
from spellhelper.play.store import GameStore
from spellhelper.play.word_choice import WordChoice
from spellhelper.settings import Settings, load_settings
from spellhelper.sources import Source
from spellhelper.storage import LOCK_SECONDS

if TYPE_CHECKING:
    from spellhelper.vision.corrections import Lesson

Owner = TypeVar("Owner", bound="SessionCore")
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

RETRY_SECONDS = 2.0
"""How soon a game that could not be saved is tried again."""


def command(
    method: Callable[Concatenate[Owner, Arguments], Result],
) -> Callable[Concatenate[Owner, Arguments], Result]:
    """Run a method alone, on what is stored now, and then tell the listeners."""

    @wraps(method)
    def run(self: Owner, /, *arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        with self.acting_on():
            return method(self, *arguments, **named)

    return run


class SessionCore:
    def __init__(
        self,
        words: WordChoice,
        settings: Settings | None = None,
        store: GameStore | None = None,
        warn: Warn = ignore,
    ) -> None:
        self.words, self.store, self.warn = words, store, warn
        self.settings = settings or load_settings()
        self.listeners: list[Callable[[], object]] = []
        self.is_live = False
        """Set while pictures are being watched: then every game is planned, not only this one."""
        self.grid: OpenGrid | None = None
        self._lock, self._depth = threading.RLock(), 0
        self._library = Library(store, lambda message: self.warn(message))
        self._retry: threading.Timer | None = None
        self._adviser = Adviser(self._hear)
        self._scorekeeper = Scorekeeper(self._revise)
        self._stamp = self._board_stamp = 0
        self._stamped: tuple[object, object] = None, None
        self._position: Position | None = None
        self._expected: Position | None = None
        self._seen: tuple[Source, Board] | None = None
        """The last picture, and the board that the game had for it before any correction."""
        self._lesson: tuple[Lesson, Line] | None = None
        """What the reader was last taught, and the line before that."""
        self._is_rescored = self._saves_later = False
        self._library.refresh(LOCK_SECONDS)

    @contextmanager
    def acting_on(self, stamp: int | None = None, *, on_advice: bool = True) -> Iterator[None]:
        """Make the commands inside one step. Raises InputError if the view of `stamp` is past.

        Unless they depend `on_advice`, a view is not past while only its advice has changed.
        """
        with self._lock:
            if not self._depth:
                self._refresh()
            oldest = self._stamp if on_advice else self._board_stamp
            if stamp is not None and not oldest <= stamp <= self._stamp:
                raise InputError(
                    Message("board-changed", "The board has just changed", "look again.")
                )
            self._depth += 1
            try:
                yield
            finally:
                self._depth -= 1
                self._save()
                self.words.refresh()
                self._settle()
                if not self._depth:
                    self._announce()

    @contextmanager
    def saving_afterwards(self) -> Iterator[None]:
        """Wait for the disk only once the block has ended, so that a hint in it comes sooner."""
        self._saves_later = True
        try:
            yield
        finally:
            self._saves_later = False
            self._save()

    @property
    def has_game(self) -> bool:
        return self._library.current is not None

    @property
    def game(self) -> Game:
        if not (game := self._library.current):
            raise InputError(Message("no-game", "No board is open", "open one first."))
        return game

    @property
    def position(self) -> Position:
        """The board at the cursor, with the words that are left."""
        with self._lock:
            line, known = self.game.line, filter(None, (self._position, self._expected))
            lexicon = self.words.lexicon.without(self.game.spent | self.game.vetoed)
            new = Position(line.last.reading, line.rules, lexicon)
            self._position = next((p.seen_as(new.reading) for p in known if p.key == new.key), new)
            return self._position

    @property
    def source(self) -> Source | None:
        """The picture or text of the board at the cursor, until a move leaves that behind."""
        with self._lock:
            line = self.game.line
            if not self._seen or self._seen[1] != line.uncorrected.board:
                return None
            source, seen = self._seen[0], self._seen[0].reading
            reading = replace(line.last.reading, lattice=seen.lattice, warp=seen.warp)
            return replace(source, reading=replace(reading, grid_count=seen.grid_count))

    def _take(self, game: Game, source: Source | None = None) -> None:
        """Make a game the current one, as seen in `source`."""
        old = self._library.current
        if old and old.is_same_as(game):
            game = game.marking_aid(old, self._adviser.answered)
            if self._has_outscored_main_line(old, game):
                game = game.promoted()
        else:
            self._seen = self._lesson = None
            self._is_rescored = False
        if source:
            self._seen = source, game.line.uncorrected.board
        self.grid = None
        self._library.put(game)
        self._settle()

    def _has_outscored_main_line(self, old: Game, game: Game) -> bool:
        """Whether a variation has just been played out, for more points."""
        line = game.line
        if not game.cursor.line or line.total <= game.main.total:
            return False
        if any(line.shared_with(known) == len(line) for known in old.lines):
            return False
        lexicon = self.words.lexicon.without(line.spent)
        return Position(line.last.reading, line.rules, lexicon).is_over

    def _refresh(self) -> None:
        """Take in what other programs have changed."""
        if any([self._library.refresh(), self.words.refresh()]):
            self._settle()

    def _settle(self) -> None:
        """After any change: bring the advice and the stamp up to date."""
        state: tuple[object, ...] = (self.grid, self.settings, self._lesson)
        advice = None
        if game := self._library.current:
            self._adviser.update(game, self.position, is_live=self.is_live)
            doubts = sorted(game.line.last.reading.doubts)
            state += (game.started, game.cursor, doubts, self.position.key)
            advice = self._adviser.state
        else:
            self._adviser.drop_search()
        if (state, advice) != self._stamped:
            self._stamp += 1
            self._board_stamp = self._board_stamp if state == self._stamped[0] else self._stamp
            self._stamped = state, advice

    def _save(self) -> None:
        with self._lock:
            if self._depth or self._saves_later or self._library.flush() or self._retry:
                return
            self._retry = threading.Timer(RETRY_SECONDS, self._save_again)
            self._retry.daemon = True
            self._retry.start()

    def _save_again(self) -> None:
        with self.acting_on():
            self._retry = None

    def _hear(self, search: PlanSearch) -> None:
        with self.acting_on():
            if search is not self._adviser.search or search.is_running:
                return
            self._adviser.search = None
            if search.error:
                self._adviser.is_planning = False
                self.warn(search.error.message)
            elif search.best and (search.best.plan.moves or search.best.is_one_turn):
                self._library.put(self.game.with_guide(search.best))

    def _revise(self, revision: Revision) -> None:
        with self.acting_on():
            if game := revision(self._library.current):
                self._library.put(game)

    def _announce(self) -> None:
        for listener in list(self.listeners):
            listener()
