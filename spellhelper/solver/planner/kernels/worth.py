"""What play is worth exactly (`Objective`), and how promising a position looks (`Heuristic`)."""

from typing import Annotated

from spellhelper.solver.jit import entry_point, helper, popcount, subroutine
from spellhelper.solver.planner.kernels.encoding import (
    RISK_GRADES,
    EncodedGame,
    EncodedMove,
    EncodedTrie,
    Line,
    position_after,
    risk_grade,
)
from spellhelper.solver.planner.kernels.structs import Floats, Struct
from spellhelper.solver.planner.kernels.tilesets import (
    BYTES,
    TileSet,
    in_column,
    load,
    size,
    weigh,
)

TOLERANCE = 1e-6
"""Worths that differ by no more than this are equal."""
VOWEL_SHARE = 0.42
"""The share of vowels at which letters make words most easily."""


class Objective(Struct):
    """A goal as a number to make large: rewards and fees for its moves, and a worth at the end."""

    per_point: float
    per_letter: float
    last_word_only: int
    """Whether only the last word is rewarded, so that the others just prepare it."""
    word_fee: float
    risk_fee: Annotated[Floats, RISK_GRADES]
    risk_share: Annotated[Floats, RISK_GRADES]
    """By grade of risk: the part of its reward that a word gives up, on top of `risk_fee`."""
    tile_fee: float
    """For each tile left at the end."""


class Heuristic(Struct):
    """Weights that guess what is still to come from a position."""

    tile_sums: Annotated[Floats, BYTES, 256]
    roughness: float
    """For the square of each step in height."""
    imbalance: float
    """For too many vowels, or too few, in each island of columns."""
    stranding: float
    """For leaving an island of columns that holds no word."""


def without_risk(objective: Objective) -> Objective:
    """The same objective for a player whose every word is accepted."""
    kept = "per_point", "per_letter", "last_word_only", "word_fee", "tile_fee"
    return Objective.new(**{name: getattr(objective, name) for name in kept})


def worth_of(game: EncodedGame, trie: EncodedTrie, objective: Objective, line: Line) -> float:
    """A line's worth, if play stops after it."""
    rewarded = line[-1:] if objective.last_word_only else line
    rewards = sum(reward_of(trie, objective, step) for step in rewarded)
    fees = sum(fee(objective, trie, step.word) for step in line)
    return rewards - fees + compiled_ending(game, objective, position_after(game, line))


def reward_of(trie: EncodedTrie, objective: Objective, step: EncodedMove) -> float:
    return reward(objective, trie, step.word, len(step.path), step.score)


@helper
def reward(objective: Objective, trie: EncodedTrie, word: int, length: int, score: int) -> float:
    full = objective.per_point * score + objective.per_letter * length
    return float(full * (1 - objective.risk_share[risk_grade(trie, word)]))


@helper
def fee(objective: Objective, trie: EncodedTrie, word: int) -> float:
    return float(objective.word_fee + objective.risk_fee[risk_grade(trie, word)])


@subroutine
def ending(game: EncodedGame, objective: Objective, left: TileSet) -> float:
    """The worth of stopping in this position."""
    if objective.last_word_only:
        return 0.0
    tallest = 0
    for column in range(game.width):
        tallest = max(tallest, popcount(in_column(left, column)))
    bonus = game.low_bonus * (tallest <= game.low_height) + game.clear_bonus * (tallest == 0)
    return objective.per_point * bonus - objective.tile_fee * size(left)


compiled_ending = entry_point(ending)


@helper
def _imbalance(letters: int, vowels: int) -> float:
    return (vowels - VOWEL_SHARE * letters) ** 2 / (letters + 2)


@subroutine
def prospects(game: EncodedGame, heuristic: Heuristic, left: TileSet) -> float:
    """Guess what is still to come. Only differences between positions mean anything."""
    total = weigh(heuristic.tile_sums, left)
    letters = vowels = before = rough = 0
    stranded = False
    for column in range(game.width):
        stack = in_column(left, column)
        height = popcount(stack)
        rough += (height - before) ** 2 if column else 0
        letters += popcount(stack & ~in_column(load(game.blanks), column))
        vowels += popcount(stack & in_column(load(game.vowels), column))
        if (before and not height) or (height and column == game.width - 1):
            total -= heuristic.imbalance * _imbalance(letters, vowels)
            stranded |= letters < game.min_length or vowels == 0
            letters = vowels = 0
        before = height
    return total - heuristic.roughness * rough - heuristic.stranding * stranded
