"""Trying a turn again before seeing the answer."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spellhelper.board import Cell
from spellhelper.errors import IllegalMoveError, InputError
from spellhelper.parsing.text import quoted
from spellhelper.play.review.results import GRADES, NEARLY, Review
from spellhelper.play.review.valuing import Appraiser, Position
from spellhelper.solver.moves import moves_spelling
from spellhelper.solver.rules import Move

ATTEMPT_SECONDS = 1.0
_LOSS_FORGIVEN = 0.25
"""A move that gives up only this share of what the played one did solves the turn."""


@dataclass(frozen=True, slots=True)
class Attempt:
    verdict: str
    """`solved`, `better`, `same`, `worse`, or `refused` if it is no move."""
    text: str
    """What to tell the player. It never names the answer."""
    move: Move | None = None

    @property
    def solved(self) -> bool:
        return self.verdict == "solved"


class Clue(NamedTuple):
    text: str
    path: tuple[Cell, ...]


class Retry:
    """One turn as a puzzle. It keeps no state, so make one whenever it is needed.

    Its `goal` is `word`, to find a word that scores more, or `plan`, to keep more within reach.
    """

    def __init__(self, review: Review, number: int) -> None:
        """Raises `InputError` if the turn has no `better` move."""
        if not 1 <= number <= len(review.turns):
            raise InputError(f"There is no turn {number}: give 1 to {len(review.turns)}.")
        self.turn = review.turns[number - 1]
        if not self.turn.better or not self.turn.move:
            raise InputError(f"Turn {number} has nothing better to find: try another.")
        self.answer = self.turn.better
        is_missed_word = NEARLY * self.answer.score > self.turn.score
        self.goal = "word" if is_missed_word else "plan"
        self._review, self._played = review, self.turn.move
        earlier = frozenset(turn.word for turn in review.turns[: number - 1] if turn.word)
        self._position = Position(self.turn.board, earlier)

    @property
    def prompt(self) -> str:
        played = f"You played {self._played.word.upper()} for {self._played.score:,}"
        if self.goal == "word":
            return f"{played}. Find a word worth about {self.answer.score:,}."
        return f"{played}, which gave up {self.turn.loss:,} later. Find a move that keeps more."

    def clue(self, letters: int) -> Clue:
        """The answer's length, and its first letters with their tiles, but never the last."""
        word = self.answer.word.upper()
        shown = max(0, min(letters, len(word) - 1))
        start = f", starting {word[:shown]}" if shown else ""
        return Clue(f"{len(word)} letters{start}.", self.answer.path[:shown])

    def attempt(
        self,
        tried: str | Sequence[Cell],
        *,
        seconds: float = ATTEMPT_SECONDS,
        work: int | None = None,
        stop: threading.Event | None = None,
    ) -> Attempt:
        """Judge a path, or a word by its best path. For the `plan` goal this takes `seconds`."""
        try:
            move = self._move(tried)
        except IllegalMoveError as error:
            return Attempt("refused", str(error))
        if _is_same(move, self._played):
            return Attempt("same", "That is the move you played.", move)
        if self.goal == "word":
            return self._by_score(move)
        if _is_same(move, self.answer):
            return self._by_loss(move, 0)
        rules = self._review.rules
        appraiser = Appraiser(rules, self._review.lexicon, work, stop=stop)
        after = appraiser.prospect(self._position.after(move, rules), seconds)
        loss = max(self.turn.reachable - move.score - after.total, 0)
        return self._by_loss(move, loss, is_exact=after.proven)

    def _move(self, tried: str | Sequence[Cell]) -> Move:
        board, rules = self.turn.board, self._review.rules
        if not isinstance(tried, str):
            move = rules.move(board, tried)
        elif moves := moves_spelling(board, [tried.strip()[: self._position.tiles + 1]], rules):
            move = next((m for m in moves if _is_same(m, self.answer)), moves[0])
        else:
            raise IllegalMoveError(f"{quoted(tried.upper())} cannot be made on this board.")
        if move.word in self._position.played:
            raise IllegalMoveError(f"{move.word.upper()} had been played already.")
        is_known = any(move.word == played.word for played in self._review.moves)
        if not is_known and move.word not in self._review.lexicon:
            raise IllegalMoveError(f"{move.word.upper()} is not in the word list.")
        return move

    def _by_score(self, move: Move) -> Attempt:
        gain = move.score - self._played.score
        scores = f"{move.word.upper()} scores {move.score:,}"
        if gain <= 0:
            return Attempt("worse", f"{scores}, which is no more than you had.", move)
        if move.score >= NEARLY * self.answer.score:
            return Attempt("solved", f"Yes! {scores}, {gain:,} more than you had.", move)
        return Attempt("better", f"{scores}, {gain:,} more than you had. There is more.", move)

    def _by_loss(self, move: Move, loss: int, *, is_exact: bool = True) -> Attempt:
        gain, word = self.turn.loss - loss, move.word.upper()
        noise = 0 if is_exact else min(GRADES["slip"] * self.turn.reachable, self.turn.loss / 2)
        keeps = f"{word} keeps {'' if is_exact else 'about '}{gain:,} more within reach"
        if loss <= max(_LOSS_FORGIVEN * self.turn.loss, noise):
            return Attempt("solved", f"Yes! {keeps}.", move)
        if gain > noise:
            return Attempt("better", f"{keeps}. There is more.", move)
        return Attempt("worse", f"{word} keeps no more within reach than your move.", move)


def _is_same(one: Move, other: Move) -> bool:
    return (one.word, one.score, one.cleared) == (other.word, other.score, other.cleared)
