"""The game in hand: everything that a player can do to it, for every front end."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from spellhelper.board import Cell, Tile
from spellhelper.errors import InputError, Message
from spellhelper.parsing.text import Warn, ignore
from spellhelper.play.following import Outcome, place
from spellhelper.play.guidance import Guide
from spellhelper.play.planning import PlanRequest, prepare_planner
from spellhelper.play.record import Course, GameRecord, Turn, TurnKind
from spellhelper.play.replanning import PlanKeeper
from spellhelper.play.shelf import Shelf
from spellhelper.play.state import GameState
from spellhelper.play.teaching import lesson_ids, taught, unteach
from spellhelper.play.word_choice import WordChoice
from spellhelper.settings import load_settings
from spellhelper.solver.rules import PUZZMO, Move, choose_rules
from spellhelper.sources import Source
from spellhelper.words import wordnik

if TYPE_CHECKING:
    from spellhelper.play.store import GameStore
    from spellhelper.vision.reader import Reader


class Game:
    """Any thread may call any method. Each change makes a new `state`, and is stored.

    Args:
        rules: An edition or `auto`; by default, as saved.
        store: Where games are kept. Without one, nothing is.
        on_change: Called after each change, on the thread that made it. It must not wait.
            More can be added to `listeners`.
        warn: Hears of failures that stop nothing, such as a game that cannot be saved.
    """

    def __init__(
        self,
        words: WordChoice,
        rules: str | None = None,
        store: GameStore | None = None,
        *,
        on_change: Callable[[], object] = lambda: None,
        warn: Warn = ignore,
    ) -> None:
        self.words, self.warn = words, warn
        self.listeners = [on_change]
        self.wanted_rules = load_settings(rules=rules).rules
        self.state: GameState | None = None
        """None until a board is opened."""
        self._lock = threading.RLock()
        self._shelf = Shelf(store, self._warn)
        self._plans = PlanKeeper(self._lock, lambda: self.state, self._hear_planner, self._warn)
        self._seen: tuple[Source, Turn] | None = None
        self._lesson: tuple[Turn, set[str]] | None = None
        """The last correction and what it taught the reader, which an undo takes back."""

    @property
    def now(self) -> GameState:
        """The `state`, for a caller that needs a board. Raises InputError if none is open."""
        if not (state := self.state):
            raise InputError(Message("no-game", "No board is open", "open one first."))
        return state

    # Getting a board.

    def open(self, source: Source) -> GameState:
        """Start a new game."""
        reading = source.reading
        rules = choose_rules(self.wanted_rules, reading.board, reading.edition)
        with self._lock:
            self._take(GameRecord.starting(reading, rules), source)
            return self.now

    def resume(self, game_id: int | None = None) -> bool:
        """Take up a stored game, by default the latest. Gives whether there was one."""
        with self._lock:
            if record := self._shelf.find(game_id):
                self._take(record)
            return record is not None

    def delete(self, game_id: int) -> None:
        """Delete a stored game. If it is the one in hand, no board is open any more."""
        with self._lock:
            self._shelf.delete(game_id)
            if self.state and self.state.record.id == game_id:
                self._plans.drop()
                self.state = self._seen = None
                self._announce()

    def follow(
        self, source: Source, *, sure: bool = True, lasting: bool = True, hinted: Move | None = None
    ) -> Outcome:
        """Find a new picture's place in this game or another recent one, or else start a game.

        `sure` and `lasting` are as for `following.place`. `hinted` is the move that the player
        was shown, if that is not the plan's.
        """
        with self._lock:
            state = self.state
            games = self._shelf.candidates(state.record if state else None, self.wanted_rules)
            step = state.guide.step if state and state.guide else None
            expected = [move for move in (hinted, step and step.move) if move]
            lexicon, widest = self.words.lexicon, lambda: self.words.widest
            outcome, record = place(
                games, source.reading, lexicon, widest, expected, sure=sure, lasting=lasting
            )
            if record:
                self._take(record, source)
            elif outcome is Outcome.NEW_GAME:
                self.open(source)
            return outcome

    def correct(self, cell: Cell, tile: Tile | None, reader: Reader | None = None) -> None:
        """Set a tile right. If the board is in a picture, the reader learns the letter's glyph."""
        with self._lock, self._plans.keeping():
            state = self.now
            last, source = state.record.turns[-1], state.source
            turn = last.corrected(cell, tile)
            if turn.reading == last.reading:
                return
            if source and source.picture is not None:
                before = lesson_ids()
                reading = taught(reader, source.picture, last.reading, cell, tile)
                turn = replace(last, reading=reading).corrected(cell, tile)
                self._lesson = turn, lesson_ids() - before
            self._publish(state.record.with_turns(turn))

    def set_rules(self, name: str) -> None:
        """Choose an edition or `auto`. The present game is scored anew."""
        with self._lock, self._plans.keeping():
            record = self.state.record if self.state else None
            if record:
                first = record.turns[0].reading
                rules = choose_rules(name, first.board, first.edition)
                self._publish(record if rules == record.rules else record.rescored(rules))
            self.wanted_rules = name

    # Playing.

    def play(self, path: Sequence[Cell], *, unlisted: bool = False) -> Move:
        """Raises IllegalMoveError, or its `UnlistedWordError` unless the word may be `unlisted`."""
        with self._lock:
            state = self.now
            move = state.move_along(path, unlisted=unlisted)
            undone = state.undone[1:] if state.undone and state.undone[0].move == move else ()
            self._publish(state.record.with_move(move), undone)
            self._plans.catch_up()
            return move

    def step(self) -> Move:
        """Play the plan's next move."""
        with self._lock:
            guide = self.now.guide
            if not (guide and guide.step):
                raise InputError(Message("no-step", "There is no next step", "make a plan."))
            return self.play(guide.step.move.path)

    def go_to(self, turn: int) -> None:
        """Undo or redo until the turn with this index is the last. 0 is the start."""
        with self._lock:
            state = self.now
            turns, count = state.record.turns + state.undone, max(turn, 0) + 1
            self._publish(replace(state.record, turns=turns[:count]), turns[count:])
            if self._lesson and any(turn is self._lesson[0] for turn in turns[count:]):
                unteach(self._lesson[1])
            self._plans.catch_up()

    def undo(self) -> None:
        with self._lock:
            self.go_to(len(self.now.record.turns) - 2)

    def redo(self) -> None:
        with self._lock:
            self.go_to(len(self.now.record.turns))

    def go_to_step(self, done: int) -> None:
        """Play or undo the plan's moves until this many of them are done."""
        with self._lock:
            while (guide := self.now.guide) and guide.step and guide.done < done:
                self.step()
            for _ in self.now.record.turns[1:]:
                if (guide := self.now.guide) and guide.done > max(done, 0):
                    self.undo()

    # The word list. A plan that needs a word which has gone is made again.

    def ban(self, word: str) -> None:
        """The game refused a word: never offer it again."""
        with self._changing_words():
            self.words.ban(word)

    def unban(self, word: str) -> None:
        with self._changing_words():
            self.words.unban(word)

    def add(self, word: str) -> None:
        with self._changing_words():
            self.words.add(word)

    def veto(self, word: str) -> None:
        """Do without a word in this game only."""
        with self._lock, self._plans.keeping():
            state = self.now
            vetoed = state.record.vetoed | {word.lower()}
            self._publish(replace(state.record, vetoed=vetoed), state.undone)

    def set_vocabulary(self, vocabulary: str) -> None:
        with self._changing_words():
            self.words.use(vocabulary)

    def get_wordnik(self, origin: str = wordnik.URL) -> None:
        """Download Wordnik's list and use it. This waits for the network."""
        wordnik.install(origin)
        with self._changing_words():
            self.words.take_wordnik()
            guide = self.state.guide if self.state else None
        if guide and not guide.done:
            self.start_plan(self._plans.last_request(guide.goal))

    def decline_wordnik(self) -> None:
        with self._lock:
            self.words.decline_wordnik()
            self._refresh()

    # Plans.

    def start_plan(self, request: PlanRequest, *, is_awaited: bool = False) -> None:
        """Plan from the present board in the background, in place of any search under way.

        A failure is a warning, unless the search `is_awaited` by `wait_for_plan`.
        """
        with self._lock:
            self._plans.start(self.now, request, is_awaited=is_awaited)

    def always_plan(self, request: PlanRequest) -> None:
        """From now on, plan whenever the game is not on a plan."""
        with self._lock:
            prepare_planner()
            self._plans.always(request)

    def stop_planning(self) -> None:
        """Take the best plan so far. It arrives within a moment."""
        self._plans.stop()

    def wait_for_plan(self, seconds: float) -> Guide | None:
        """The outcome of the latest search, or None if that has not ended within this long.

        Its plan may have no moves. Raises the error that ended the search, if one did.
        """
        return self._plans.wait(seconds)

    def choose_plan(self, index: int) -> None:
        """Take one of `guide.alternatives`. The plan that it replaces becomes one of them."""
        with self._lock:
            guide = self.now.guide
            if not guide or not 0 <= index < len(guide.alternatives):
                raise InputError(f"There is no other plan {index + 1}: choose a listed one.")
            record = self.now.record
            self._adopt(Course(guide.goal, record.board, guide.swapped(index), record.rules))

    def drop_plan(self) -> None:
        """Stop planning, and forget this game's plans."""
        with self._lock:
            self.close()
            if state := self.state:
                self._publish(replace(state.record, courses=()), state.undone)

    def close(self) -> None:
        """Stop any search. The game is stored already."""
        with self._lock:
            self._plans.close()

    def _take(self, record: GameRecord, source: Source | None = None) -> None:
        """Make a record the present one, as seen in `source`."""
        old = self.state.record if self.state else None
        self._seen = (source, record.turns[-1]) if source else None
        if old and old.is_same_as(record):
            with self._plans.keeping():
                self._publish(record)
            return
        self._plans.drop()
        self._shelf.put_away(old)
        self._publish(record)
        self._plans.catch_up()

    @contextmanager
    def _changing_words(self) -> Iterator[None]:
        with self._lock, self._plans.keeping():
            try:
                yield
            finally:
                self._plans.drop()
                self._refresh()

    def _hear_planner(self, course: Course | None) -> None:
        if course:
            self._adopt(course)
        else:
            self.state = self.now.with_planning(self._plans.progress)
            self._announce()

    def _adopt(self, course: Course) -> None:
        self._publish(self.now.record.with_course(course), self.now.undone)

    def _refresh(self) -> None:
        if self.state:
            self._publish(self.state.record, self.state.undone)

    def _publish(self, record: GameRecord, undone: tuple[Turn, ...] = ()) -> None:
        old = self.state.record if self.state else None
        self._plans.drop_if_outdated(record)
        self.state = GameState(
            record=record if record is old else self._shelf.save(record),
            lexicon=self.words.lexicon,
            source=self._source_of(record),
            undone=undone,
            planning=self._plans.progress,
            offers_wordnik=self.words.offers_wordnik and record.rules == PUZZMO,
        )
        self._announce()

    def _announce(self) -> None:
        for listener in list(self.listeners):
            listener()

    def _warn(self, message: str) -> None:
        self.warn(message)  # A front end may replace `warn`.

    def _source_of(self, record: GameRecord) -> Source | None:
        """The last picture, if only corrections have been made since."""
        source, seen = self._seen or (None, None)
        for turn in reversed(record.turns):
            if source and turn is seen:
                return replace(source, reading=record.turns[-1].reading)
            if turn.kind is not TurnKind.CORRECTION:
                break
        return None
