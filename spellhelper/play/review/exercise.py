"""A lesson as a puzzle, for trying a turn again and for practice alike."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import NamedTuple

from spellhelper.board import Board, Cell, Tile
from spellhelper.editions import TOWER_BAG
from spellhelper.errors import IllegalMoveError, InputError
from spellhelper.play.review.judging import COMMON_SIZE, words_of_size
from spellhelper.play.review.verdict import Kind, Lesson, Step
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.moves import best_moves
from spellhelper.solver.rules import PLUS, Move, Rules

_WIDTH, _HEIGHT, _LEAST_LENGTH, _TOWERS_TRIED = 6, 7, 6, 40


class Puzzle(NamedTuple):
    rules: Rules
    board: Board
    spent: frozenset[str]
    lesson: Lesson
    played: Move | None = None
    """What the player did there, if that is known."""

    @classmethod
    def of(cls, rules: Rules, step: Step, lesson: Lesson | None) -> Puzzle | None:
        """None if there is nothing to find."""
        if not lesson or not lesson.moves:
            return None
        return cls(
            rules, step.board, step.spent, lesson, step.turn.move if step.turn.is_sure else None
        )

    @classmethod
    def generated(cls, seed: int, lexicon: Lexicon) -> Puzzle:
        """A small tower whose best common word is a long one."""
        draw, common = random.Random(seed), words_of_size(COMMON_SIZE)
        bag = [Tile(letter) for letter, count in TOWER_BAG.items() for _ in range(count)]
        for _ in range(_TOWERS_TRIED):
            tiles = draw.sample(bag, _WIDTH * _HEIGHT)
            board = Board.from_columns((tiles[at::_WIDTH] for at in range(_WIDTH)), _HEIGHT)
            best = next((m for m in best_moves(board, lexicon, PLUS) if m.word in common), None)
            if best and len(best.word) >= _LEAST_LENGTH:
                return cls(PLUS, board, frozenset(), Lesson(Kind.BETTER_WORD, (best,)))
        raise InputError("This word list has too few everyday words for puzzles: use another.")

    @property
    def key(self) -> str:
        return f"{self.rules.name} {self.rules.mode} {self.board}"


class Exercise:
    """One go at a puzzle. Any words count that meet its lesson in as many moves."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.board = puzzle, puzzle.board
        self.moves: list[Move] = []
        """Those made so far towards a goal of several moves, or that solved it."""
        self.failed: Move | None = None
        """The last move of the latest try, if that fell short."""
        self.nudge_path: tuple[Cell, ...] | None = None
        """The start of the answer's next move, once a nudge has given its length."""
        self.was_nudged = self.is_solved = self.is_over = False

    @property
    def target(self) -> Move:
        """The answer's next move."""
        return self.puzzle.lesson.moves[len(self.moves)]

    def attempt(self, path: Sequence[Cell], lexicon: Lexicon) -> None:
        """Raises IllegalMoveError if the path is no word to play."""
        rules, _, spent, lesson, _ = self.puzzle
        move = rules.move(self.board, path)
        if move.word in spent.union(earlier.word for earlier in self.moves):
            raise IllegalMoveError(f"{move.word.upper()} had been played: a word counts once.")
        if move.word not in lexicon and all(move.word != m.word for m in lesson.moves):
            raise IllegalMoveError(f"{move.word.upper()} is not in the word list: try another.")
        after, self.failed = rules.play(self.board, move), None
        self.is_solved = self.is_over = lesson.is_met_by(move, after, rules)
        if self.is_solved or len(self.moves) + 1 < len(lesson.moves):
            self.board, self.moves, self.nudge_path = after, [*self.moves, move], None
        else:
            self.restart()
            self.failed = move

    def restart(self) -> None:
        if self.moves:
            self.board, self.moves, self.nudge_path = self.puzzle.board, [], None

    def give_up(self) -> None:
        self.is_over = True

    def nudge(self) -> None:
        """Give the next word's length, and then one more letter each time, but never the last."""
        answer = self.puzzle.lesson.moves
        if [move.cleared for move in self.moves] != [m.cleared for m in answer[: len(self.moves)]]:
            self.restart()
        letters = 0 if self.nudge_path is None else len(self.nudge_path) + 1
        self.nudge_path, self.failed, self.was_nudged = self.target.path[:-1][:letters], None, True
