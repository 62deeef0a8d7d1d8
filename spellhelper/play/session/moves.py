"""A session's commands that make a move, or go through the history."""

from collections.abc import Sequence
from dataclasses import replace

from spellhelper.board import Cell
from spellhelper.errors import IllegalMoveError, InputError, Message
from spellhelper.play.following.scoring import with_choice
from spellhelper.play.game import Cursor
from spellhelper.play.session.core import SessionCore, command


class UnlistedWordError(IllegalMoveError):
    """A legal path spells a word that the list lacks. A front end can offer to add `word`."""

    def __init__(self, word: str) -> None:
        cause = f"{word.upper()} is not in the word list"
        super().__init__(Message("unlisted-word", cause, "add it if the game takes it."))
        self.word = word


class MoveCommands(SessionCore):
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
        from spellhelper.play.review.rebuilding import rebuild

        line = self.game.line
        while line.has_moves:
            line = line.until(len(line) - 1)
        found = rebuild(line.board, text, line.rules, any_edition=self.settings.rules == "auto")
        game = self.game if found.rules == line.rules else self.game.rescored(found.rules)
        game = game.visiting(found.played_from(line))
        if any(game.ahead()):  # A shorter list leaves the longer one as a variation.
            game = replace(game, lines=(game.line, *game.lines), cursor=Cursor(0, len(game.line)))
        game = game.promoted()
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
