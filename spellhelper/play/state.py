"""All that a front end shows of a game at one moment. It never changes, so any thread reads it."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from spellhelper.advice import Advice
from spellhelper.board import Cell
from spellhelper.errors import IllegalMoveError, Message
from spellhelper.play.guidance import Guide
from spellhelper.play.planning import PlanProgress
from spellhelper.play.record import Course, GameRecord, Turn
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.moves import ORDERS, all_moves, best_moves, has_move, moves_spelling
from spellhelper.solver.rules import Move
from spellhelper.sources import Source

__all__ = ["ORDERS", "GameState", "Nudge", "UnlistedWordError"]


class UnlistedWordError(IllegalMoveError):
    """A legal path spells a word that the list lacks. A front end can offer to add `word`."""

    def __init__(self, word: str) -> None:
        cause = f"{word.upper()} is not in the word list"
        super().__init__(Message("unlisted-word", cause, "add it if the game takes it."))
        self.word = word


class Nudge(NamedTuple):
    """The start of a word."""

    letters: str
    path: tuple[Cell, ...]
    length: int

    @classmethod
    def of(cls, move: Move, letters: int) -> Nudge:
        return cls(move.word[:letters], move.path[:letters], len(move.word))

    def __str__(self) -> str:
        return f"{self.letters.upper().ljust(self.length, '-')} ({self.length})"


@dataclass(frozen=True, kw_only=True)
class GameState:
    record: GameRecord
    lexicon: Lexicon
    """The whole list. That of `position` lacks the words played or vetoed."""
    source: Source | None = None
    """Where the present board was seen, or None once a move has been made without a picture."""
    undone: tuple[Turn, ...] = ()
    """The turns that redo would bring back, the next first."""
    planning: PlanProgress | None = None
    offers_wordnik: bool = False
    """Whether to show `WORDNIK_OFFER`."""

    @cached_property
    def position(self) -> Advice:
        """The present board, with no moves."""
        return self._position(len(self.record.turns))

    @cached_property
    def guide(self) -> Guide | None:
        """The plan that the game is on, if the rest of it can be played."""
        return next(filter(None, map(self._guide, self.record.courses)), None)

    @property
    def has_word(self) -> bool:
        """Whether any word is left to play."""
        return has_move(self.record.board, self.position.lexicon, self.record.rules)

    @property
    def unlisted(self) -> str | None:
        """The last word played, if the game took it but the list lacks it: offer to add it."""
        played = self.record.played
        return played[-1] if played and played[-1] not in self.lexicon else None

    @property
    def summary(self) -> str:
        """The game so far in a sentence, or nothing before its first word."""
        record, points = self.record, self.position.points
        if not (best := record.best_turn):
            return ""
        count, bonus = len(record.played), record.total - record.score
        extra = f", with a bonus of {bonus:,}" * bool(bonus)
        return (
            f"{points(record.total)} points from {count} word{'s' * (count > 1)}{extra}. "
            f"The best was {best.words[0].upper()}, for {points(best.score)}."
        )

    def with_planning(self, planning: PlanProgress | None) -> GameState:
        """The same game at another point of a search. Unlike `replace`, this keeps the caches."""
        state = copy(self)
        object.__setattr__(state, "planning", planning)
        return state

    def ranked(self, top: int | None = None, *, min_length: int = 0, sort: str = "score") -> Advice:
        """The present board with each word's best path, in one of the solver's `ORDERS`."""
        query, at = (top, min_length, sort), self.position
        if query not in self._rankings:
            board, lexicon, rules = at.reading.board, at.lexicon, at.rules
            moves = best_moves(board, lexicon, rules, top=top, min_length=min_length, sort=sort)
            self._rankings[query] = replace(at, moves=tuple(moves))
        return self._rankings[query]

    def suggested(self, top: int | None = None) -> Advice:
        """The plan's next move, if there is one, and then the best other words."""
        if not (step := self.guide and self.guide.step):
            return self.ranked(top)
        best = () if top == 1 else self.ranked(top).moves
        others = (move for move in best if move.word != step.move.word)
        return replace(self.position, moves=(step.move, *others)[:top])

    def paths(
        self,
        *,
        through: Cell | None = None,
        text: str = "",
        min_length: int = 0,
        sort: str = "score",
    ) -> dict[str, list[Move]]:
        """Every path of each word, best first, for the words that pass the filters."""
        found: dict[str, list[Move]] = {}
        for move in self._all_moves:
            is_wanted = text.lower() in move.word and len(move.word) >= min_length
            if is_wanted and (through is None or through in move.path):
                found.setdefault(move.word, []).append(move)
        order = sorted(found, key=lambda word: ORDERS[sort](word, found[word][0].score))
        return {word: found[word] for word in order}

    def spelling(self, word: str) -> Advice:
        """The present board with the best path for a word, listed or not, if it has one."""
        moves = moves_spelling(self.record.board, [word.strip()], self.record.rules)
        return replace(self.position, moves=tuple(moves[:1]))

    def move_along(self, path: Sequence[Cell], *, unlisted: bool = False) -> Move:
        """The move that a path makes. Raises IllegalMoveError, or its `UnlistedWordError`."""
        move = self.record.rules.move(self.record.board, path)
        if move.word in self.record.played:
            raise IllegalMoveError(f"{move.word.upper()} has been played: a word counts once.")
        if not unlisted and move.word not in self.lexicon:
            raise UnlistedWordError(move.word)
        return move

    @cached_property
    def _rankings(self) -> dict[tuple[int | None, int, str], Advice]:
        return {}

    @cached_property
    def _all_moves(self) -> list[Move]:
        return all_moves(self.record.board, self.position.lexicon, self.record.rules)

    def _position(self, count: int) -> Advice:
        record = self.record.until(count)
        lexicon = self.lexicon.without(record.spent | record.vetoed)
        return Advice(record.turns[-1].reading, record.rules, lexicon)

    def _guide(self, course: Course) -> Guide | None:
        record, moves = self.record, course.plan.moves
        done = course.steps_done(record.board)
        if done is None or not all(move.word in self.position.lexicon for move in moves[done:]):
            return None
        boards = [turn.board for turn in record.turns]
        if course.start in boards:
            start = self._position(len(boards) - boards[::-1].index(course.start))
        else:  # The game left the plan's way, and came back to it further on.
            reading = self.position.reading.moved(course.start, {})
            start = Advice(reading, record.rules, self.lexicon)
        before = record.score - sum(move.score for move in moves[:done])
        return Guide(start, course.plan, course.goal, done, before)
