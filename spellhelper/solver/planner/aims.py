"""What a goal is worth, exactly (`Aim`), and how promising a position looks for it (`Outlook`)."""

from typing import Annotated

from spellhelper.solver.jit import kernel, popcount
from spellhelper.solver.planner.game import IS_RISKY, MASK, Game, Line, Step, Trie, position_after
from spellhelper.solver.planner.structs import Floats, Struct
from spellhelper.solver.planner.tilesets import (
    BYTES,
    SIDE,
    TileSet,
    helper,
    in_column,
    load,
    size,
    weigh,
)

TOLERANCE = 1e-6
"""Worths that differ by no more than this are equal."""
VOWEL_SHARE = 0.42
"""The share of vowels at which letters make words most easily."""


class Aim(Struct):
    """A goal as a number to make large: rewards and fees for its moves, and a worth at the end."""

    per_point: float
    per_letter: float
    last_word_only: int
    """Whether only the last word is rewarded, so that the others just prepare it."""
    word_fee: float
    risk_fee: float
    risk_share: float
    """The part of its reward that a risky word gives up, on top of `risk_fee`."""
    tile_fee: float
    """For each tile left at the end."""


class Outlook(Struct):
    """Weights that guess what is still to come from a position."""

    tile_sums: Annotated[Floats, BYTES, 256]
    height_worth: Annotated[Floats, SIDE, SIDE + 1]
    """By column and height."""
    roughness: float
    """For the square of each step in height."""
    imbalance: float
    """For too many vowels, or too few, in each island of columns."""
    stranding: float
    """For leaving an island of columns that holds no word."""
    carry: float
    """The part of each position's outlook that is kept as gain: it has to be lived through."""


def without_risk(aim: Aim) -> Aim:
    """The same aim for a player whose every word is accepted."""
    kept = "per_point", "per_letter", "last_word_only", "word_fee", "tile_fee"
    return Aim.new(**{name: getattr(aim, name) for name in kept})


def worth_of(game: Game, trie: Trie, aim: Aim, line: Line) -> float:
    """A line's worth, if play stops after it."""
    rewarded = line[-1:] if aim.last_word_only else line
    rewards = sum(reward_of(trie, aim, step) for step in rewarded)
    fees = sum(fee(aim, trie, step.word) for step in line)
    return rewards - fees + ending(game, aim, position_after(game, line))


def reward_of(trie: Trie, aim: Aim, step: Step) -> float:
    return reward(aim, trie, step.word, len(step.path), step.score)


@helper
def reward(aim: Aim, trie: Trie, word: int, length: int, score: int) -> float:
    full = aim.per_point * score + aim.per_letter * length
    return full * (1 - aim.risk_share) if trie[word, MASK] & IS_RISKY else full


@helper
def fee(aim: Aim, trie: Trie, word: int) -> float:
    return aim.word_fee + aim.risk_fee if trie[word, MASK] & IS_RISKY else aim.word_fee


@kernel(allocates=False)
def ending(game: Game, aim: Aim, left: TileSet) -> float:
    """The worth of stopping in this position."""
    if aim.last_word_only:
        return 0.0
    tallest = 0
    for column in range(game.width):
        tallest = max(tallest, popcount(in_column(left, column)))
    bonus = game.low_bonus * (tallest <= game.low_height) + game.clear_bonus * (tallest == 0)
    return aim.per_point * bonus - aim.tile_fee * size(left)


@helper
def _imbalance(letters: int, vowels: int) -> float:
    return (vowels - VOWEL_SHARE * letters) ** 2 / (letters + 2)


@kernel(allocates=False)
def prospects(game: Game, outlook: Outlook, left: TileSet) -> float:
    """Guess what is still to come. Only differences between positions mean anything."""
    total = weigh(outlook.tile_sums, left)
    letters = vowels = before = rough = 0
    stranded = False
    for column in range(game.width):
        stack = in_column(left, column)
        height = popcount(stack)
        total += outlook.height_worth[column, height]
        rough += (height - before) ** 2 if column else 0
        letters += popcount(stack & ~in_column(load(game.blanks), column))
        vowels += popcount(stack & in_column(load(game.vowels), column))
        if (before and not height) or (height and column == game.width - 1):
            total -= outlook.imbalance * _imbalance(letters, vowels)
            stranded |= letters < game.min_length or vowels == 0
            letters = vowels = 0
        before = height
    return total - outlook.roughness * rough - outlook.stranding * stranded
