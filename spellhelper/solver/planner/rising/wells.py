"""A rising board, its rules and the fitted weights, in the form that the kernels read."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple, TypeAlias

import numpy as np

from spellhelper.board import BLANK, Board, Tile
from spellhelper.editions import TOWER_BAG
from spellhelper.solver.lexicon import PROBABILITY_BY_GRADE
from spellhelper.solver.planner.kernels.encoding import VOWELS, EncodedTrie, encode_game
from spellhelper.solver.planner.kernels.structs import Floats, Shorts, Singles
from spellhelper.solver.planner.kernels.tilesets import SIDE
from spellhelper.solver.planner.rising.kernels.expanding import Expander, Turn, Turns, expand
from spellhelper.solver.planner.rising.kernels.network import (
    BLANK_FACE,
    FACE_MASK,
    FACES,
    LENGTH_SHIFT,
    STAR,
    WINDOW,
)
from spellhelper.solver.rules import Rules

Weights: TypeAlias = Mapping[str, Singles]

WEIGHTS_FILE = files("spellhelper") / "data/rising-network.npz"
USUAL_LENGTH = 7.5
"""What a tile usually scores for each point of its value. The network gives the rest."""
TURN = Turn.new().dtype  # type: ignore[attr-defined]

_USUAL_STAR_SCORE = 300
_REFUSAL_FEE = 60
"""A refused word costs only the time to try it, and its lead over the next best."""
_RECENCY = 0.85
"""How much less each level up says about the rows to come."""
_LETTER_BAG = np.array(
    [FACES.index(face) for face, count in TOWER_BAG.items() if face != BLANK for _ in range(count)]
)


class Hardness(NamedTuple):
    """What new rows are like."""

    blanks: float
    """The share of tiles that are blank."""
    extra_lengths: Floats
    """The share of letters that need 0, 1, 2... letters more than the shortest word has."""

    @property
    def inputs(self) -> Floats:
        """What the network is told of it."""
        extra = np.arange(len(self.extra_lengths)).clip(max=4)
        return np.array([self.blanks, self.extra_lengths @ extra])

    def sample(self, random: np.random.Generator, *shape: int) -> Shorts:
        """The codes of some new tiles."""
        extra = random.choice(len(self.extra_lengths), shape, p=self.extra_lengths)
        letters = random.choice(_LETTER_BAG, shape) | extra << LENGTH_SHIFT
        return np.where(random.random(shape) < self.blanks, BLANK_FACE, letters).astype(np.int16)


def estimate_hardness(position: Shorts) -> Hardness:
    """Judge by the tiles on the board, the newest most, so that no rate has to be assumed."""
    faces = position & FACE_MASK
    weights = (faces > 0) * _RECENCY ** np.arange(SIDE)
    counts = np.bincount((position >> LENGTH_SHIFT).ravel(), (weights * (faces < BLANK_FACE)).flat)
    counts[0] += 1
    blanks = weights[faces == BLANK_FACE].sum()
    return Hardness(blanks / (blanks + counts.sum()), counts / counts.sum())


def encode_position(board: Board, rules: Rules) -> Shorts:
    position = np.zeros((SIDE, SIDE), np.int16)
    for (row, column), tile in board.items():
        extra = max(tile.min_length - rules.min_length, 0)
        code = FACES.index(tile.letter) | STAR * tile.star | extra << LENGTH_SHIFT
        position[column, board.height - 1 - row] = code
    return position


def usual_scores(expander: Expander, turns: Turns) -> Floats:
    """What the tiles that each turn leaves can be expected to score."""
    scores: Floats = expander.usual_score[turns["position"] & 2 * STAR - 1].sum(axis=(1, 2))
    return scores


def best_for_each_parent(turns: Turns, worths: Floats) -> Turns:
    order = np.argsort(-worths, kind="stable")
    _, best = np.unique(turns["parent"][order], return_index=True)
    return turns[order[best]]


def push_row(turns: Turns, row: Shorts) -> Turns:
    """The same turns once a row, or one for each, has risen."""
    risen = turns.copy()
    risen["position"][..., 1:] = turns["position"][..., :-1]
    risen["position"][:, : row.shape[-1], 0] = row
    return risen


@cache
def fitted_weights() -> Weights:
    with WEIGHTS_FILE.open("rb") as file:
        return dict(np.load(file))


def new_expander(
    width: int,
    rules: Rules,
    hardness: Hardness,
    weights: Weights,
    usual_length: float = USUAL_LENGTH,
) -> Expander:
    expander = Expander.new(game=encode_game(Board(((None,) * width,)), rules))
    network = expander.network
    for face, letter in enumerate(FACES[1:], start=1):
        value, clears_row = rules.value(Tile(letter)), letter in rules.row_clearers
        expander.value[face], expander.clears_row[face] = value, clears_row
        network.traits[face] = letter in VOWELS, letter == BLANK, value, clears_row
    expander.game.value_digits = int(expander.value.view(np.uint64).max()).bit_length()
    expander.usual_score = np.tile(usual_length * expander.value, 2)
    expander.usual_score[STAR:] += _USUAL_STAR_SCORE * (rules.multiplier(1) - rules.multiplier(0))
    expander.risk_fee[: len(PROBABILITY_BY_GRADE)] = _REFUSAL_FEE * np.array(PROBABILITY_BY_GRADE)
    network.width, network.ceiling = width, rules.ceiling or SIDE
    network.affinity, network.weights = weights["affinity"], weights["weights"][:WINDOW]
    network.bias[:] = weights["bias"] + hardness.inputs @ weights["weights"][WINDOW:]
    network.output_weights = weights["output_weights"].T
    network.output_bias = weights["output_bias"]
    return expander


def next_turns(expander: Expander, trie: EncodedTrie, parents: Turns, most: int) -> Turns:
    """For each parent, up to `most` turns that survive."""
    turns = np.zeros(len(parents) * most, TURN)
    return turns[: expand(expander, trie, parents, most, turns)]
