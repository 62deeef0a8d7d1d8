"""A plan tied to the board that it starts from, and what each of its steps is for."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from spellhelper.board import Board, Cell
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.planner.plans import Plan
from spellhelper.solver.rules import Move, Rules, origins


@dataclass(frozen=True, eq=False)
class Guide:
    """A game is on a plan while its board is one of the plan's, however it got there."""

    start: Board
    rules: Rules
    plan: Plan
    goal: str = "score"

    @classmethod
    def along(
        cls, paths: Iterable[Sequence[Cell]], start: Board, rules: Rules, goal: str = "score"
    ) -> Guide:
        """The plan that plays these paths, each on the board that the one before leaves."""
        board, moves = start, []
        for path in paths:
            moves.append(rules.move(board, path))
            board = rules.play(board, moves[-1])
        bonus = rules.bonus(board)
        total = sum(move.score for move in moves) + bonus
        plan = Plan(tuple(moves), bonus, total, False, (), board.tile_count)
        return cls(start, rules, plan, goal)

    @property
    def is_one_turn(self) -> bool:
        """Whether it is a turn of a rising game. With no move, that turn is a pass."""
        return self.rules.rises or self.goal == "survive"

    @property
    def words(self) -> set[str]:
        return {move.word for move in self.plan.moves}

    @cached_property
    def boards(self) -> tuple[Board, ...]:
        """The board before each move, then the last one."""
        boards = [self.start]
        for move in self.plan.moves:
            boards.append(self.rules.play(boards[-1], move))
        return tuple(boards)

    def steps_done(self, board: Board, lexicon: Lexicon) -> int | None:
        """How many moves lead to a board; None if it is off the plan, or a word to come is gone."""
        boards = self.boards[:1] if self.is_one_turn else self.boards
        done = boards.index(board) if board in boards else None
        is_playable = all(move.word in lexicon for move in self.plan.moves[done:])
        return done if is_playable else None

    def alternatives(self, lexicon: Lexicon) -> list[Guide]:
        """The next-best plans, on other best words. Each has this one among its own."""
        plans = [p for p in self.plan.alternatives if all(m.word in lexicon for m in p.moves)]
        this = replace(self.plan, alternatives=())
        return [
            replace(self, plan=replace(plan, alternatives=(*plans[:n], this, *plans[n + 1 :])))
            for n, plan in enumerate(plans)
        ]

    def is_best_word_ahead(self, done: int) -> bool:
        return self.plan.best_move in self.plan.moves[done:]

    def refusal_probability(self, lexicon: Lexicon, done: int = 0) -> float:
        """The chance that the game refuses the best word, while that is still to come."""
        best = self.plan.best_move
        return lexicon.refusal_odds(best.word) if best and self.is_best_word_ahead(done) else 0.0

    def saved(self, done: int) -> tuple[Cell, ...]:
        """Where the best word's tiles are, during the moves that set it up."""
        return self._places[done] if done < len(self._places) - 1 else ()

    @cached_property
    def purposes(self) -> tuple[str, ...]:
        """By step, such as "drops the P beside the I, for SPIN". Empty if it is for its points."""
        plan = self.plan
        if self.is_one_turn or not plan.best_move:
            return (plan.reason,) * len(plan.moves)
        word = plan.best_move.word.upper()
        set_up = [f"{_effect(word, *places)}, for {word}" for places in pairwise(self._places)]
        ending = "clears the board" if plan.tiles_left == 0 else "lowers the tower"
        later = f"{ending}, step by step, for the bonus" if plan.bonus else ""
        return (*set_up, "", *[later] * (len(plan.moves) - len(set_up) - 1))

    @cached_property
    def _places(self) -> list[tuple[Cell, ...]]:
        """Where the best word's tiles lie before each earlier move, and at last on its path."""
        if not (best := self.plan.best_move):
            return []
        earlier: Sequence[Move] = self.plan.moves[: self.plan.moves.index(best)]
        places = [best.path]
        for board, move in reversed(list(zip(self.boards, earlier, strict=False))):
            before = origins(board, move)
            places.insert(0, tuple(before[cell] for cell in places[0]))
        return places


def _effect(word: str, before: Sequence[Cell], after: Sequence[Cell]) -> str:
    falls = [now[0] - was[0] for was, now in zip(before, after, strict=True)]
    for one, other in pairwise(range(len(word))):
        if _touch(after[one], after[other]) and not _touch(before[one], before[other]):
            dropped, still = (one, other) if falls[one] > falls[other] else (other, one)
            side = "onto" if after[one][1] == after[other][1] else "beside"
            return f"drops the {word[dropped]} {side} the {word[still]}"
    if any(falls):
        return f"lowers the {word[falls.index(max(falls))]} towards its place"
    return "makes way"


def _touch(one: Cell, other: Cell) -> bool:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1
