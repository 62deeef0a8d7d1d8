"""The application: all that a player can do, and the one view of it that front ends draw."""

from __future__ import annotations

import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property, wraps
from importlib import import_module
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from spellhelper.advice import Advice
from spellhelper.board import Board, Cell, Tile
from spellhelper.errors import IllegalMoveError, InputError, Message, SetupError, SpellHelperError
from spellhelper.parsing import Warn, ignore
from spellhelper.play import teaching, wording
from spellhelper.play.adviser import Adviser
from spellhelper.play.following import (
    HIDDEN,
    Clues,
    Outcome,
    Place,
    Revision,
    Scorekeeper,
    is_tower,
    place,
    reconsidered,
    with_choice,
)
from spellhelper.play.game import Cursor, Game
from spellhelper.play.guide import Guide
from spellhelper.play.library import Library
from spellhelper.play.line import Line
from spellhelper.play.open_grid import OpenGrid
from spellhelper.play.planning import PlanRequest, PlanSearch, prepare_planner
from spellhelper.play.position import Position
from spellhelper.play.rules_choice import is_wanted, rules_for, rules_of, with_rules_seen
from spellhelper.play.view import MoveView, View, WayBack
from spellhelper.play.viewing import game_view, settings_view
from spellhelper.play.word_choice import WordChoice
from spellhelper.settings import Settings, load_settings, save_settings
from spellhelper.sources import Source, read_source
from spellhelper.storage import LOCK_SECONDS, PACKAGE_DATA
from spellhelper.words import corrections, wordnik

if TYPE_CHECKING:
    from spellhelper.geometry import Box, Lattice, Pixels, Warp
    from spellhelper.play.review import Reviews
    from spellhelper.play.store import GameStore
    from spellhelper.vision.corrections import Lesson

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

SAMPLE = PACKAGE_DATA / "sample.txt"
RETRY_SECONDS = 2.0
"""How soon a game that could not be saved is tried again."""


class UnlistedWordError(IllegalMoveError):
    """A legal path spells a word that the list lacks. A front end can offer to add `word`."""

    def __init__(self, word: str) -> None:
        cause = f"{word.upper()} is not in the word list"
        super().__init__(Message("unlisted-word", cause, "add it if the game takes it."))
        self.word = word


def command(
    method: Callable[Concatenate[Session, Arguments], Result],
) -> Callable[Concatenate[Session, Arguments], Result]:
    """Run a method alone, on what is stored now, and then tell the listeners."""

    @wraps(method)
    def run(self: Session, /, *arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        with self.acting_on():
            return method(self, *arguments, **named)

    return run


class Session:
    """One player's game, grid and choices. Any thread may call any method.

    A command raises SpellHelperError if it cannot be done. One that gives a text gives a note
    for the player. `listeners` are called after each change, on its thread, and must not wait.

    Args:
        settings: By default, as saved.
        store: Where games are kept. Without one, nothing is.
        warn: Hears of failures that stop nothing, such as a game that cannot be saved.
    """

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
        self._library.refresh(LOCK_SECONDS)

    @contextmanager
    def acting_on(self, stamp: int | None = None, *, on_advice: bool = True) -> Iterator[None]:
        """Make the commands inside one step. Raises InputError if the view of `stamp` is past.

        Unless they depend `on_advice`, a view is not past while only its advice has changed.
        """
        with self._lock:
            if not self._depth:
                self._library.refresh()
                self._settle()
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
                self._settle()
                if not self._depth:
                    self._announce()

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

    def anticipate(self) -> None:
        """Rank the words that follow the hint, so that they are ready if it is played."""
        with self._lock:
            if self.has_game and (hint := self._adviser.shown) and not self.game.rules.rises:
                self._expected = self.position.after(hint)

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

    # What there is.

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

    @property
    def search(self) -> PlanSearch | None:
        """The search for a plan that is running, if one is."""
        return self._adviser.search

    @property
    def score_box(self) -> Box | None:
        """Where the game's own score was last found, in the picture given to `read_score`."""
        return self._scorekeeper.box

    @property
    def step(self) -> tuple[Guide, int] | None:
        """The plan that the game is on, and how many of its moves have been played."""
        return self._advising.step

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
                self._library.refresh()
                self._settle()
            game, games = None, self._library.games
            if self.has_game and not self.grid:
                about = self._adviser, self.words, self.settings, self.source, top
                game, games = game_view(*about, has_taught=bool(self._lesson)), games[1:]
                game = replace(game, is_score_pending=self._scorekeeper.is_pending)
            left = next((game for game in games if game.has_moves), None)
            return View(
                stamp=self._stamp,
                game=game,
                grid=self.grid,
                way_back=WayBack(left.id, wording.way_back(left)) if left else None,
                settings=settings_view(self._adviser, self.words, self.settings),
            )

    def word_list(
        self,
        top: int | None = None,
        *,
        through: Cell | None = None,
        pattern: str = "",
        min_length: int = 0,
        sort: str = "score",
    ) -> tuple[list[MoveView], int]:
        """The first `top` words that pass the filters, and how many do. They count as seen."""
        at = self.position
        self._adviser.answered.add(at.board)
        if through or pattern:
            paths = at.paths(through=through, pattern=pattern, min_length=min_length, sort=sort)
            advice = at.advice([best for best, *_ in paths.values()])
        else:  # Several times quicker, as it keeps only each word's best path.
            advice = at.ranked(min_length=min_length, sort=sort)
        return [wording.move_view(advice, move) for move in advice.moves[:top]], len(advice.moves)

    def paths_of(self, word: str) -> list[MoveView]:
        """Every way to play a word, best first."""
        advice = self.position.spelling(word)
        return [wording.move_view(advice, move) for move in advice.moves]

    # Boards.

    @command
    def open(self, source: Source) -> None:
        """Start a new game."""
        rules = rules_for(source.reading, self.settings)
        self._take(Game.starting(source.reading, rules), source)

    def open_sample(self) -> None:
        source = read_source("The sample", SAMPLE.read_bytes())
        self.open(replace(source, reading=replace(source.reading, edition="puzzmo")))

    @command
    def follow(
        self,
        source: Source,
        *,
        sure: bool = True,
        lasting: bool = True,
        selected: Sequence[Collection[Place]] = (),
    ) -> Outcome:
        """Find a board's place in this game or another recent one, or else start a game.

        `sure` and `lasting` are as for `following.place`, and `selected` as for its `Clues`.
        """
        outcome = self._place(source, selected, sure=sure, lasting=lasting)
        if outcome is Outcome.NEW_GAME:
            self.open(source)
        return outcome

    @command
    def show(self, source: Source) -> str:
        """Take a board that the player gives: the next of a game, a new game, or another grid.

        Raises InputError, with the code `partly-hidden`, if a part of the game is out of sight.
        """
        outcome, is_typed = self._place(source), source.picture is None
        if outcome is Outcome.FOLLOWED:
            self._read_score_of(source)
            return wording.carrying_on(self.game.line, self._adviser.step)
        if outcome is Outcome.HIDDEN and not is_typed:
            raise InputError(HIDDEN)
        if is_typed or is_tower(source.reading):
            self.open(source)
            self._read_score_of(source)
        else:
            self.grid = OpenGrid.of(source)
        return ""

    @command
    def read_score(self, picture: Pixels, lattice: Lattice, warp: Warp | None = None) -> None:
        """Start looking for the game's own score in a picture of the board at the cursor."""
        if self.has_game:
            self._scorekeeper.read(self.game, picture, lattice, warp)

    def wait_for_score(self, seconds: float | None = None) -> bool:
        """Whether each `read_score` has ended within this time. Never wait inside a command."""
        return self._scorekeeper.wait(seconds)

    @command
    def solve(self, source: Source, top: int) -> Advice:
        """`show` a board, and rank its words as if it stood alone, but for the game's ceiling."""
        reading = source.reading
        rules = rules_for(reading, self.settings)
        try:
            self.show(source)
        except InputError as error:
            if error.code != HIDDEN.code:
                raise
            reading = replace(reading, warnings=(*reading.warnings, HIDDEN))
        if self.has_game and not self.grid:
            rules = self.game.rules if self.game.rules.rises else rules
            self._adviser.answered.add(self.game.line.board)
        return Position(reading, rules, self.words.lexicon).ranked(top)

    @command
    def next_grid(self) -> str:
        """Take the next of the letter grids in the picture."""
        source = self.grid.source if self.grid else self.source
        if not source or source.picture is None:
            raise InputError("The picture is no longer here: choose it again.")
        number = source.grid % source.reading.grid_count + 1
        return self.show(read_source(source.name, source.picture, grid=number))

    @command
    def open_grid(self, grid: OpenGrid) -> None:
        """Show a grid that is no tower. The game stays open behind it."""
        self.grid = grid

    @command
    def change_grid(self, change: Callable[[OpenGrid], OpenGrid]) -> None:
        self.grid = change(self._open_grid)

    @command
    def as_grid(self) -> None:
        self.grid = OpenGrid.of(self.source or Source("The board", self.position.reading))

    @command
    def as_tower(self) -> None:
        source, corrected = self._open_grid.as_tower()
        if self.has_game and source.reading.board == self.game.line.board:
            self.grid = None
        else:
            self.open(source)
        for cell, tile in corrected:
            self.correct(cell, tile)

    @command
    def resume(self, game_id: int | None = None) -> None:
        """Take up a stored game, by default the latest, if there is one."""
        games = self._library.games if game_id is None else [self._library.get(game_id)]
        if games:
            self._take(games[0])

    @command
    def delete(self, game_id: int) -> None:
        self._library.delete(game_id)

    @command
    def correct(self, cell: Cell, tile: Tile | None) -> None:
        """Set one tile right."""
        line = self.game.line
        turn = line.last.corrected(cell, tile)
        if turn.reading != line.last.reading:
            games = [self.game.visiting(line.with_turns(turn)), *self._candidates()[1:]]
            self._take(reconsidered(games, self._clues), source := self.source)
            self._read_score_of(source)
            self._lesson = None

    @command
    def teach(self) -> str:
        """Read the glyph that was just corrected as its new letter, in every picture."""
        before = self.game.line
        line, lesson = teaching.teach(before, self.source)
        self._take(self.game.visiting(line))
        self._lesson = lesson, before
        return f"That shape is now read as {lesson.correction.letter}."

    @command
    def unteach(self) -> None:
        """Take back the last `teach`."""
        if not self._lesson:
            raise InputError("No letter has just been taught: forget one from their list.")
        (lesson, before), self._lesson = self._lesson, None
        lesson.undo()
        if self.game.line.uncorrected.board == before.uncorrected.board:
            self._take(self.game.visiting(before))

    # Moves, and the history.

    @command
    def play(self, path: Sequence[Cell], *, unlisted: bool = False) -> str:
        """Raises IllegalMoveError, or its `UnlistedWordError` unless the word may be `unlisted`."""
        line = self.game.line
        move = line.rules.move(line.board, path)
        if move.word in line.played:
            raise IllegalMoveError(f"{move.word.upper()} has been played: a word counts once.")
        if not unlisted and move.word not in self.words.lexicon:
            raise UnlistedWordError(move.word)
        note = f"{move.word.upper()} +{self.position.advice().points(move)}"
        line = line.with_move(move)
        is_followed_by_a_row = line.rules.rises and line.rules.mode != "rush"
        self._take(self.game.visiting(line.with_row() if is_followed_by_a_row else line))
        return note

    @command
    def add_row(self) -> None:
        """Pass. The new row's tiles are hidden until a picture shows them or they are typed."""
        line = self.game.line
        if not line.rules.rises:
            raise InputError("No row rises in this mode: choose Puzzle, Zen or Rush.")
        self._take(self.game.visiting(line.with_row()))

    @command
    def play_hint(self) -> str:
        """Do as advised: play the hint, or add a row."""
        if self.has_game and (hint := self._adviser.hint):
            return self.play(hint.path)
        if not self.game.rules.rises or self.position.is_over:
            raise InputError(Message("no-step", "There is no word to play", "open another board."))
        self.add_row()
        return ""

    @command
    def enter_words(self, text: str) -> None:
        """Make a typed list of words, played from the first board, the main line."""
        from spellhelper.play.review import rebuild

        line = self.game.line
        while line.has_moves:
            line = line.until(len(line) - 1)
        line = rebuild(line.board, text, line.rules).played_from(line)
        game = self.game.visiting(line).promoted()
        self._adviser.answered.clear()  # These words were played before any answer here.
        self._take(replace(game, typed_words=text))

    @command
    def choose_word(self, turns: int, index: int) -> None:
        """Say which of a `TurnView`'s `choices` was played."""
        game = self.game
        line = game.lines[game.cursor.line]
        self._library.put(game.revised(line, with_choice(line, turns, index)))

    @command
    def go_back(self) -> None:
        self._take(self.game.stepped(-1))

    @command
    def go_forward(self) -> None:
        self._take(self.game.stepped(1))

    @command
    def go_to(self, line: int, turns: int) -> None:
        game = self.game
        if not (0 <= line < len(game.lines) and 0 < turns <= len(game.lines[line])):
            raise InputError("The game has no such turn: choose one from its history.")
        self._take(replace(game, cursor=Cursor(line, turns)))

    @command
    def make_main_line(self) -> None:
        self._take(self.game.promoted())

    # Rules and words.

    @command
    def set_defaults(self, /, **choices: str) -> None:
        """Save `rules`, `mode` or `vocabulary`. A game with a move in it keeps its rules."""
        for name, value in choices.items():
            wording.check_option(name, value)
        if vocabulary := choices.get("vocabulary"):
            self.words.use(vocabulary)
        self.settings = replace(self.settings, **choices)
        if choices.keys() & {"rules", "mode"} and self.has_game and not self.game.has_moves:
            self.rescore(self.settings.rules, self.settings.mode)
        save_settings(**choices)

    @command
    def rescore(self, edition: str | None = None, mode: str | None = None) -> None:
        """Correct this game's edition or mode, which scores its moves anew."""
        game = self.game
        edition, mode = edition or game.rules.name, mode or game.rules.mode
        wording.check_option("rules", edition)
        wording.check_option("mode", mode)
        if (rules := rules_of(game.line, edition, mode)) != game.rules:
            self._take(game.rescored(rules))

    @command
    def ban(self, word: str) -> str:
        """The game refused a word: never offer it again."""
        self.words.ban(word)
        return f"{word.upper()} is banned."

    @command
    def add_word(self, word: str) -> None:
        self.words.add(word.strip())

    @command
    def forget_word(self, word: str) -> None:
        """Lift a word's ban, or else take back its addition."""
        self.words.forget(word)

    @command
    def veto(self, word: str) -> None:
        """Do without a word in this game only."""
        self._take(replace(self.game, vetoed=self.game.vetoed | corrections.checked([word])))

    @command
    def lift_veto(self, word: str) -> None:
        """Plans that were made without the word are dropped, which brings back the one before."""
        game, word = self.game, word.lower()
        first = next((n for n, guide in enumerate(game.guides) if word in guide.words), 0)
        self._take(replace(game, vetoed=game.vetoed - {word}, guides=game.guides[first:]))

    def get_wordnik(self, origin: str = wordnik.URL) -> str:
        """Download Wordnik's list and use it. This waits for the network, and holds nobody up."""
        self.words.get_wordnik(origin)
        with self.acting_on():
            if self.has_game and (step := self._adviser.step) and not step[1]:
                self._adviser.start_search()
        return "Wordnik's list is in use."

    @command
    def decline_wordnik(self) -> None:
        self.words.decline_wordnik()

    # Hints and plans.

    @command
    def set_help(self, level: str, request: PlanRequest | None = None) -> None:
        """Choose one of `wording.HELP_LEVELS`. A nudge comes from plans if the answers did."""
        wording.check_option("help", level)
        self._adviser.request = request or self._adviser.request
        self._adviser.set_level(level)

    @command
    def choose(self, index: int) -> None:
        """Make another suggestion the hint, counting from 0."""
        self._advising.choose(index)

    @command
    def reveal(self) -> None:
        """Give away one more letter of a nudge."""
        self._advising.reveal()

    @command
    def start_plan(self, request: PlanRequest) -> None:
        """Plan from here, and again whenever this game leaves its plan."""
        wording.check_option("goal", request.goal)
        self._advising.request = request
        self._advising.start_search()

    @command
    def take_plan(self, guide: Guide, request: PlanRequest) -> None:
        """Follow a plan that `request` has already made for this game."""
        self._take(self.game.with_guide(guide))
        self.set_help("plan", request)

    def stop_planning(self) -> None:
        """Take the best plan so far. It arrives within a moment."""
        if search := self.search:
            search.stop()

    @command
    def cancel_plan(self) -> None:
        """Give up the search. A plan that the game is on stays."""
        self._advising.keep_to_present_plan()

    @command
    def choose_plan(self, index: int) -> None:
        """Take one of the plan's `others`. The plan that it replaces becomes one of them."""
        step = self._advising.step
        others = step[0].alternatives(self.position.lexicon) if step and not step[1] else []
        if not 0 <= index < len(others):
            raise InputError(f"There is no other plan {index + 1}: choose a listed one.")
        self._take(self.game.with_guide(others[index]))

    @property
    def _advising(self) -> Adviser:
        """The adviser, for a command that needs a board."""
        _ = self.game
        return self._adviser

    @property
    def _open_grid(self) -> OpenGrid:
        if not self.grid:
            raise InputError(Message("no-grid", "No grid is open", "open one first."))
        return self.grid

    @property
    def _clues(self) -> Clues:
        return Clues(self.words.lexicon, lambda: self.words.widest)

    def _candidates(self) -> list[Game]:
        """The games that a board may belong to, likeliest first."""
        library = self._library
        others = [game for game in library.others if is_wanted(game.rules, self.settings)]
        return [library.current, *others] if library.current else others

    def _place(
        self,
        source: Source,
        selected: Sequence[Collection[Place]] = (),
        *,
        sure: bool = True,
        lasting: bool = True,
    ) -> Outcome:
        games, settings = self._candidates(), self.settings
        # A first board with no mark of the game on it was taken for a grid.
        if grid := self.grid and self.grid.source:
            games.append(Game.starting(grid.reading, rules_for(grid.reading, settings)))
        hints = [self._adviser.shown] if self.has_game and self._adviser.shown else []
        clues = self._clues._replace(hints=hints, selected=selected)
        outcome, game = place(games, source.reading, clues, sure=sure, lasting=lasting)
        if not game:
            return outcome
        # A game's first board begins the next game if the player has since chosen other rules.
        is_outdated = game.has_moves and not is_wanted(game.rules, settings)
        if not game.line.has_moves and (is_outdated or (grid and game.is_same_as(games[-1]))):
            return Outcome.NEW_GAME if sure else Outcome.UNEXPLAINED
        self._take(with_rules_seen(game, settings), replace(source, reading=game.line.last.reading))
        return outcome

    def _take(self, game: Game, source: Source | None = None) -> None:
        """Make a game the current one, as seen in `source`."""
        old = self._library.current
        if old and old.is_same_as(game):
            game = game.marking_aid(old, self._adviser.answered)
            if self._has_outscored_main_line(old, game):
                game = game.promoted()
        else:
            self._seen = self._lesson = None
        if source:
            self._seen = source, game.line.uncorrected.board
        self.grid = None
        self._library.put(game)
        self._settle()

    def _read_score_of(self, source: Source | None) -> None:
        if source and source.picture is not None and source.reading.lattice:
            self.read_score(source.picture, source.reading.lattice, source.reading.warp)

    def _revise(self, revision: Revision) -> None:
        with self.acting_on():
            if game := revision(self._library.current):
                self._library.put(game)

    def _has_outscored_main_line(self, old: Game, game: Game) -> bool:
        """Whether a variation has just been played out, for more points."""
        line = game.line
        if line.total <= game.main.total or any(
            line.shared_with(o) == len(line) for o in old.lines
        ):
            return False
        lexicon = self.words.lexicon.without(line.spent)
        return Position(line.last.reading, line.rules, lexicon).is_over

    def _settle(self) -> None:
        """After any change: bring the words, the advice and the stamp up to date."""
        with suppress(SetupError):  # The list stays as it is, and a ban or an addition says why.
            self.words.refresh()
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
        if not (self._library.is_saved or self._retry):
            self._retry = threading.Timer(RETRY_SECONDS, self._save_again)
            self._retry.daemon = True
            self._retry.start()

    def _save_again(self) -> None:
        with self.acting_on():
            self._retry = None
            self._library.flush()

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

    def _announce(self) -> None:
        for listener in list(self.listeners):
            listener()
