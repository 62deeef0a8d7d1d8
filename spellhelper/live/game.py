"""One game's history, and how each new board is explained from it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import NamedTuple, TypeAlias

from spellhelper.board import Board, Cell
from spellhelper.reading import Reading
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.moves import all_moves
from spellhelper.solver.rules import Move, Rules

Stacks: TypeAlias = tuple[str, ...]
"""Each column's letters from the bottom up."""

MAX_NEW_ROWS = 2
RECENT_TURNS = 3
"""A board may follow from any of this many, as one of them may be undone or misread."""
SAME_GAME_SHARE = 0.6
LEAST_HIDDEN = 6
"""Fewer letters than this, gone with nothing falling, are taken for a word and not a window."""
MAX_REMOVED = 70
"""No one word clears more tiles than this."""


class Turn(NamedTuple):
    """A board, and what led to it."""

    board: Board
    words: tuple[str, ...] = ()
    """The word played, then any others that would have left the same board."""
    score: int = 0


class Course(NamedTuple):
    """A plan that is being followed."""

    goal: str
    start: Board
    moves: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Game:
    rules: Rules
    turns: tuple[Turn, ...]
    course: Course | None = None

    @property
    def board(self) -> Board:
        return self.turns[-1].board

    @property
    def score(self) -> int:
        return sum(turn.score for turn in self.turns)

    @property
    def played(self) -> tuple[str, ...]:
        return tuple(turn.words[0] for turn in self.turns if turn.words)

    @property
    def spent(self) -> set[str]:
        """Every word that may have been played."""
        return {word for turn in self.turns for word in turn.words}

    def explain(self, board: Board, lexicon: Lexicon, expected: Sequence[Move]) -> Game | None:
        """The game after a word, a new row or an undo that gives `board`, if there is one.

        `board` is as wide as the game's. The `expected` moves on the last board are tried first.
        """
        goal = stacks(board)
        for count in range(len(self.turns), 0, -1):
            if stacks(self.turns[count - 1].board) == goal:
                return replace(self, turns=self.turns[:count]).amended(board)
        for count in range(len(self.turns), max(len(self.turns) - RECENT_TURNS, 0), -1):
            earlier = replace(self, turns=self.turns[:count])
            hinted = expected if count == len(self.turns) else ()
            if later := earlier._advanced(board, lexicon, hinted):
                return later
        # Two words may pass between pictures. Trying any first word would find false pairs.
        for move in expected[:1]:
            halfway = self._with(Turn(self.rules.play(self.board, move), (move.word,), move.score))
            return halfway._advanced(board, lexicon, ())
        return None

    def continued(self, board: Board) -> Game | None:
        """The game after an unknown word or a misread, if `board` is still much like it."""
        old, new = stacks(self.board), stacks(board)
        shared = sum(
            block.size
            for before, after in zip(old, new, strict=True)
            for block in SequenceMatcher(None, before, after).get_matching_blocks()
        )
        most = max(len("".join(old)), len("".join(new)))
        if _can_shrink(old, new) or shared >= SAME_GAME_SHARE * most:
            return self._with(Turn(board))
        return None

    def amended(self, board: Board) -> Game:
        """The same game with its present board read anew."""
        return replace(self, turns=(*self.turns[:-1], self.turns[-1]._replace(board=board)))

    def is_partly_hidden(self, reading: Reading) -> bool:
        """Whether a reading, of any size, is of the present board with a part out of sight."""
        whole = _letters(self.board)
        part = {
            c: letter for c, letter in _letters(reading.board).items() if c not in reading.doubts
        }
        if not part or len(whole) - len(_letters(reading.board)) < LEAST_HIDDEN:
            return not reading.doubts and not part
        top, left = min(part)
        return any(
            all(whole.get((r - top + row, c - left + column)) == v for (r, c), v in part.items())
            for row, column in whole
        )

    def _with(self, turn: Turn) -> Game:
        return replace(self, turns=(*self.turns, turn))

    def _advanced(self, board: Board, lexicon: Lexicon, expected: Sequence[Move]) -> Game | None:
        """The game after one word, or new rows from below, or both."""
        goal = stacks(board)
        for rows in range(min(MAX_NEW_ROWS, *map(len, goal)) + 1):
            rest = tuple(column[rows:] for column in goal)
            if rows and rest == stacks(self.board) and any(rest):
                return self._with(Turn(board))
            if moves := self._moves_leaving(rest, lexicon, expected):
                words = tuple(dict.fromkeys(move.word for move in moves))
                return self._with(Turn(board, words, moves[0].score))
        return None

    def _moves_leaving(
        self, goal: Stacks, lexicon: Lexicon, expected: Sequence[Move]
    ) -> list[Move]:
        board, start = self.board, stacks(self.board)
        removed = len("".join(start)) - len("".join(goal))
        if not 0 < removed <= MAX_REMOVED or not _can_shrink(start, goal):
            return []

        def fitting(moves: Sequence[Move]) -> Iterator[Move]:
            for move in moves:
                if len(move.cleared) == removed and stacks(self.rules.play(board, move)) == goal:
                    yield move

        if hinted := next(fitting(expected), None):
            return [hinted]
        gone = [Counter(before) - Counter(after) for before, after in zip(start, goal, strict=True)]
        within = {cell for cell, tile in board.items() if tile.letter in gone[cell[1]]}
        return list(fitting(all_moves(board, lexicon.without(self.played), self.rules, within)))


def stacks(board: Board) -> Stacks:
    return tuple("".join(tile.letter for tile in column) for column in board.columns)


def _can_shrink(start: Stacks, goal: Stacks) -> bool:
    """Whether taking tiles away can turn one board into the other."""
    return all(
        all(letter in remaining for letter in after)
        for remaining, after in zip(map(iter, start), goal, strict=True)
    )


def _letters(board: Board) -> dict[Cell, str]:
    return {cell: tile.letter for cell, tile in board.items() if not tile.is_blank}
