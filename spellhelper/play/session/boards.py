"""A session's commands that take a board, or correct one."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from spellhelper.advice import Advice
from spellhelper.board import Cell, Tile
from spellhelper.errors import InputError, Message
from spellhelper.geometry import Lattice, Pixels, Warp
from spellhelper.play import wording
from spellhelper.play.following.candidates import Clues
from spellhelper.play.following.matching import Place
from spellhelper.play.following.placing import HIDDEN, Outcome, is_tower, place, reconsidered
from spellhelper.play.game import Game
from spellhelper.play.line import TurnKind
from spellhelper.play.open_grid import OpenGrid
from spellhelper.play.position import Position
from spellhelper.play.rules_choice import is_wanted, rules_for, with_rules_seen
from spellhelper.play.session.core import SessionCore, command
from spellhelper.reading import Reading
from spellhelper.sources import Source, read_source
from spellhelper.storage import PACKAGE_DATA

SAMPLE = PACKAGE_DATA / "sample.txt"


class BoardCommands(SessionCore):
    @command
    def open(self, source: Source) -> None:
        """Start a new game."""
        self._take(self._new_game(source.reading), source)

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
    def solve(self, source: Source, top: int) -> Advice:
        """`show` a board, and rank its words as if it stood alone, but for the game's ceiling."""
        reading = source.reading
        rules = self._new_game(reading).rules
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
        self.grid = change(self.shown_grid)

    @command
    def as_grid(self) -> None:
        self.grid = OpenGrid.of(self.source or Source("The board", self.position.reading))

    @command
    def as_tower(self) -> None:
        source, corrected = self.shown_grid.as_tower()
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
        from spellhelper.vision.reader import Reader

        line, source, glyph = self.game.line, self.source, self._corrected_glyph
        if not (glyph and source and source.picture is not None):
            raise InputError("No letter has just been corrected in a picture: correct one first.")
        lesson, turn = Reader().teach(source.picture, source.reading, *glyph), line.last
        for cell in lesson.cells:  # Its other copies on this board.
            if (tile := turn.board[cell]) and tile.is_letter:
                turn = turn.corrected(cell, replace(tile, letter=glyph[1]))
        self._take(self.game.visiting(line.with_turns(turn)))
        self._lesson = lesson, line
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

    @command
    def read_score(self, picture: Pixels, lattice: Lattice, warp: Warp | None = None) -> None:
        """Start looking for the game's own score in a picture of the board at the cursor."""
        if self.has_game:
            self._scorekeeper.read(self.game, picture, lattice, warp)

    def wait_for_score(self) -> None:
        """Return once each `read_score` has ended. Never wait inside a command."""
        self._scorekeeper.wait()

    @property
    def shown_grid(self) -> OpenGrid:
        if not self.grid:
            raise InputError(Message("no-grid", "No grid is open", "open one first."))
        return self.grid

    @property
    def _corrected_glyph(self) -> tuple[Cell, str] | None:
        """The cell and its new letter, if the last turn changed one letter of a picture's."""
        line, source = self.game.line, self.source
        if not source or source.picture is None or line.last.kind is not TurnKind.CORRECTION:
            return None
        before, after = line.turns[-2].board, line.board
        changed = [
            (cell, new.letter)
            for cell in line.last.settled
            if (old := before[cell]) and (new := after[cell])
            if old.is_letter and new.is_letter and old.letter != new.letter
        ]
        return changed[0] if len(changed) == 1 else None

    @property
    def _clues(self) -> Clues:
        return Clues(self.words.lexicon, lambda: self.words.widest)

    def _new_game(self, reading: Reading) -> Game:
        return Game.starting(reading, rules_for(reading, self.settings.rules, self.settings.mode))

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
            games.append(self._new_game(grid.reading))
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

    def _read_score_of(self, source: Source | None) -> None:
        if source and source.picture is not None and source.reading.lattice:
            self.read_score(source.picture, source.reading.lattice, source.reading.warp)
