"""The words that can be played on one board. It never changes, so any thread may ask it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from spellhelper.advice import Advice
from spellhelper.board import Board, Cell
from spellhelper.errors import InputError, Message
from spellhelper.reading import Reading
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.moves import ORDERS, all_moves, best_moves, has_move, moves_spelling
from spellhelper.solver.rules import Move, Rules

__all__ = ["ORDERS", "Position"]

MAX_PATTERN_LENGTH = 40


@dataclass(frozen=True, eq=False)
class Position:
    reading: Reading
    rules: Rules
    lexicon: Lexicon
    """Without the words that have been played or vetoed."""

    @property
    def board(self) -> Board:
        return self.reading.board

    @property
    def key(self) -> tuple[object, ...]:
        """Equal for positions that have the same moves."""
        return self.board, self.rules, self.lexicon.spellings, self.lexicon.banned

    @cached_property
    def has_word(self) -> bool:
        return has_move(self.board, self.lexicon, self.rules)

    @property
    def is_over(self) -> bool:
        """A rising game goes on without a word, and a Search ends with its star."""
        if self.rules.rises:
            return self.rules.is_lost(self.board)
        return (self.rules.mode == "search" and not self.board.stars) or not self.has_word

    def advice(self, moves: Sequence[Move] = ()) -> Advice:
        return Advice(self.reading, self.rules, self.lexicon, tuple(moves))

    def ranked(self, top: int | None = None, *, min_length: int = 0, sort: str = "score") -> Advice:
        """Each word with its best path, in one of the solver's `ORDERS`."""
        if (query := (top, min_length, sort)) not in self._rankings:
            self._rankings[query] = best_moves(
                self.board, self.lexicon, self.rules, top=top, min_length=min_length, sort=sort
            )
        return self.advice(self._rankings[query])

    def paths(
        self,
        *,
        through: Cell | None = None,
        pattern: str = "",
        min_length: int = 0,
        sort: str = "score",
    ) -> dict[str, list[Move]]:
        """Every path of each word that passes the filters, best first.

        `pattern` is a regular expression, found anywhere in a word.
        """
        matches = word_filter(pattern).search
        found: dict[str, list[Move]] = {}
        for move in self._all_moves:
            if len(move.word) >= min_length and (through is None or through in move.path):
                found.setdefault(move.word, []).append(move)
        words = sorted(
            filter(matches, found),
            key=lambda word: (found[word][0].fatal, ORDERS[sort](word, found[word][0].score)),
        )
        return {word: found[word] for word in words}

    def spelling(self, word: str) -> Advice:
        """Every path of a word, listed or not, best first."""
        return self.advice(moves_spelling(self.board, [word.strip()], self.rules))

    def after(self, move: Move) -> Position:
        """The next position, with the rankings made that have been asked of this one."""
        advice = self.advice().after(move)
        later = Position(advice.reading, self.rules, advice.lexicon)
        for top, min_length, sort in list(self._rankings):
            later.ranked(top, min_length=min_length, sort=sort)
        return later

    def seen_as(self, reading: Reading) -> Position:
        """This position in another picture of its board. What has been searched is kept."""
        if reading is self.reading:
            return self
        position = replace(self, reading=reading)
        position.__dict__["_rankings"] = self._rankings
        return position

    @cached_property
    def _rankings(self) -> dict[tuple[int | None, int, str], list[Move]]:
        return {}

    @cached_property
    def _all_moves(self) -> list[Move]:
        return all_moves(self.board, self.lexicon, self.rules)


def word_filter(pattern: str) -> re.Pattern[str]:
    """A player's filter. Repeated groups are refused, as they can take for ever to match."""
    try:
        if len(pattern) > MAX_PATTERN_LENGTH or re.search(r"\)[*+{]|([*+?}].*){7}", pattern):
            raise re.error("it is too involved")
        return re.compile(pattern.strip(), re.IGNORECASE)
    except (re.error, OverflowError) as error:
        cause = f"The filter cannot be used ({error})"
        remedy = "give letters, or a pattern such as ^re.*s$"
        raise InputError(Message("bad-filter", cause, remedy)) from None
