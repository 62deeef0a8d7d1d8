"""What a player needs to follow a plan: its best word, its risk, and what each step is for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from spellhelper.advice import Advice
from spellhelper.board import Board, Cell
from spellhelper.solver.lexicon import DOUBTFUL_PROBABILITY
from spellhelper.solver.planner import Plan
from spellhelper.solver.rules import Move, Rules, landings


@dataclass(frozen=True, slots=True)
class GuidedMove:
    """One move of a plan."""

    position: Advice
    """Before the move, which is its only one."""
    saved: tuple[Cell, ...] = ()
    """Where the best word's tiles are, while that word is still to come."""
    purpose: str = ""
    """Such as "drops the P beside the I". Empty for a move that is played for its points."""

    @property
    def move(self) -> Move:
        return self.position.moves[0]


@dataclass(frozen=True)
class Guide:
    """A plan, and the game's place in it. Its totals are for the whole game."""

    start: Advice
    plan: Plan
    goal: str = "score"
    done: int = 0
    """How many of its moves have been played."""
    score_before: int = 0
    """What the game had scored where the plan starts."""

    @cached_property
    def steps(self) -> tuple[GuidedMove, ...]:
        return _steps(self.start, self.plan)

    @property
    def step(self) -> GuidedMove | None:
        """The next one, unless the plan is finished."""
        return self.steps[self.done] if self.done < len(self.steps) else None

    @property
    def total(self) -> int:
        return self.score_before + self.plan.total

    @property
    def best_word(self) -> str:
        return self.plan.best_move.word if self.plan.best_move else ""

    @property
    def is_best_word_ahead(self) -> bool:
        return self.plan.best_move in self.plan.moves[self.done :]

    @property
    def odds(self) -> float:
        """The chance that the game refuses the best word."""
        return self.start.lexicon.refusal_odds(self.best_word) if self.is_best_word_ahead else 0.0

    @property
    def alternatives(self) -> tuple[Guide, ...]:
        """The next-best plans, on other best words. They can be taken only before step 1."""
        others = () if self.done else self.plan.alternatives
        return tuple(
            Guide(self.start, other, self.goal, 0, self.score_before)
            for other in others
            if all(move.word in self.start.lexicon for move in other.moves)
        )

    @property
    def headline(self) -> str:
        """The best word and its score."""
        best = self.plan.best_move
        return f"{best.word.upper()} for {self.start.points(best.score)}" if best else ""

    @property
    def risk(self) -> str:
        """A sentence on the chance that the best word is refused. Empty if that is slight."""
        if self.odds < DOUBTFUL_PROBABILITY:
            return ""
        chance = f"The game refuses about 1 in {max(2, round(1 / self.odds))} words like"
        if (left := self.plan.if_refused) is None:
            return f"{chance} {self.best_word.upper()}."
        total = self.start.points(self.score_before + left)
        return f"{chance} {self.best_word.upper()}: then you would end near {total}."

    @property
    def at_stake(self) -> str:
        """A sentence on what another word, played now, could cost. Empty if nothing rests on it."""
        stakes = [self.headline] * self.is_best_word_ahead
        stakes += [f"the bonus of {self.plan.bonus:,}"] * bool(self.plan.bonus)
        return f"Leaving the plan risks {' and '.join(stakes)}." if stakes and self.step else ""

    def swapped(self, index: int) -> Plan:
        """The plan of one of the `alternatives`, with this one in its place among them."""
        others = [other.plan for other in self.alternatives]
        chosen, others[index] = others[index], replace(self.plan, alternatives=())
        return replace(chosen, alternatives=tuple(others))


def _steps(start: Advice, plan: Plan) -> tuple[GuidedMove, ...]:
    if not plan.best_move:
        return ()
    positions, turn = list(start.steps(plan.moves)), plan.moves.index(plan.best_move)
    word = plan.best_move.word.upper()
    places = _places(start.reading.board, start.rules, plan.moves[:turn], plan.best_move.path)
    set_up = [
        GuidedMove(position, before, _purpose(word, before, after))
        for position, (before, after) in zip(positions, pairwise(places), strict=False)
    ]
    ending = "clears the board" if plan.tiles_left == 0 else "lowers the tower"
    later = f"{ending}, step by step, for the bonus" if plan.bonus else ""
    return (
        *set_up,
        GuidedMove(positions[turn]),
        *(GuidedMove(p, (), later) for p in positions[turn + 1 :]),
    )


def _places(
    board: Board, rules: Rules, moves: Sequence[Move], path: Sequence[Cell]
) -> list[tuple[Cell, ...]]:
    """Where the tiles of a later word lie before each of `moves`, and at last on its `path`."""
    rises = []
    for move in moves:
        rises.append({to: cell for cell, to in landings(board, move.cleared).items()})
        board = rules.play(board, move)
    places = [tuple(path)]
    for rise in reversed(rises):
        places.insert(0, tuple(rise[cell] for cell in places[0]))
    return places


def _purpose(word: str, before: Sequence[Cell], after: Sequence[Cell]) -> str:
    falls = [now[0] - was[0] for was, now in zip(before, after, strict=True)]
    for one, other in pairwise(range(len(word))):
        if _touch(after[one], after[other]) and not _touch(before[one], before[other]):
            dropped, still = (one, other) if falls[one] > falls[other] else (other, one)
            side = "onto" if after[one][1] == after[other][1] else "beside"
            return f"drops the {word[dropped]} {side} the {word[still]}"
    if any(falls):
        return f"lowers the {word[falls.index(max(falls))]} towards its place"
    return "makes way for the next words"


def _touch(one: Cell, other: Cell) -> bool:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1
