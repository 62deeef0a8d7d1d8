"""The value network: what a position promises in points, and its risk of losing the game.

Each column is summarised in a few numbers. One hidden layer looks at a column and two on
each side, and gives that column's share of the points and the probability that it ends the game.
"""

import math
from collections.abc import Callable
from typing import Annotated, Any, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

from spellhelper.board import BLANK, EMPTY, HIDDEN
from spellhelper.solver.arraytrie import LATIN
from spellhelper.solver.jit import subroutine
from spellhelper.solver.planner.kernels.structs import Shorts, Singles, Struct, unsigned
from spellhelper.solver.planner.kernels.tilesets import SIDE

FACES = EMPTY + LATIN.upper() + BLANK + HIDDEN
BLANK_FACE = FACES.index(BLANK)
FACE_MASK, STAR, LENGTH_SHIFT = 31, 32, 6
"""A tile's code is its place in `FACES`, a flag, and its minimum length less the usual one.

A position is an array of codes by column and level, with level 0 at the bottom.
"""

TRAITS = 4
"""Features that add up over a column's faces: vowels, blanks, value and row clearers."""
FEATURES = TRAITS + 7
REACH = 2
WINDOW = (2 * REACH + 1) * FEATURES
UNITS = 32


class ValueNetwork(Struct):
    """The fitted weights, set up for one well, and room to work in."""

    width: int
    ceiling: int
    traits: Annotated[Singles, FACE_MASK + 1, TRAITS]
    affinity: Annotated[Singles, FACE_MASK + 1, FACE_MASK + 1]
    """How readily two faces follow each other in words."""
    weights: Annotated[Singles, WINDOW, UNITS]
    bias: Annotated[Singles, UNITS]
    output_weights: Annotated[Singles, 2, UNITS]
    output_bias: Annotated[Singles, 2]
    features: Annotated[Singles, (SIDE + 2 * REACH) * FEATURES]
    """By column, with zeros beyond the walls."""
    hidden: Annotated[Singles, UNITS]


@subroutine
def summarise(network: ValueNetwork, position: Shorts) -> None:
    """Fill in the features of a settled position that survives the next row."""
    features, affinity = network.features, network.affinity
    for column in range(network.width):
        height = numbers = below = left_below = 0
        left = position[column - 1, 0] & FACE_MASK if column else 0
        vowels = blanks = value = clearers = upward = leftward = np.float32(0)
        while position[unsigned(column), unsigned(height)]:
            code = position[unsigned(column), unsigned(height)]
            face = unsigned(code & FACE_MASK)
            height += 1
            left_above = position[unsigned(column - 1), height] & FACE_MASK if column else 0
            numbers += min(code >> LENGTH_SHIFT, 4)
            vowels += network.traits[face, 0]
            blanks += network.traits[face, 1]
            value += network.traits[face, 2]
            clearers += network.traits[face, 3]
            upward += affinity[face, unsigned(below)]
            leftward += (
                affinity[face, unsigned(left_below)]
                + affinity[face, unsigned(left)]
                + affinity[face, unsigned(left_above)]
            )
            below, left_below, left = code & FACE_MASK, left, left_above
        at, headroom = (column + REACH) * FEATURES, network.ceiling - 1 - height
        features[at], features[at + 1] = vowels, blanks
        features[at + 2], features[at + 3] = value, clearers
        features[at + 4], features[at + 5] = numbers, height
        features[at + 6], features[at + 7] = headroom, 1 / headroom
        features[at + 8] = 1 / (1 + min(column, network.width - 1 - column))
        features[at + 9], features[at + 10] = upward, leftward
        features[at - 1] += leftward  # The last feature counts both sides.


@subroutine
def assess(network: ValueNetwork, position: Shorts) -> tuple[float, float]:
    """A position's points, on top of what its tiles usually score, and its risk."""
    summarise(network, position)
    points, survival = 0.0, 1.0
    for column in range(network.width):
        for unit in range(UNITS):
            network.hidden[unit] = network.bias[unit]
        for feature in range(WINDOW):
            number = network.features[unsigned(column * FEATURES + feature)]
            _add_scaled(network.hidden, network.weights[feature], number)
        share, logit = network.output_bias[0], network.output_bias[1]
        for unit in range(UNITS):
            active = max(network.hidden[unit], np.float32(0))
            share += active * network.output_weights[0, unit]
            logit += active * network.output_weights[1, unit]
        points += share
        survival /= 1 + math.exp(logit)
    return points, 1 - survival


def _define_add_scaled(_: Any, out: Any, row: Any, number: Any) -> Any:
    vector = ir.VectorType(ir.FloatType(), UNITS)

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        sums, terms = (
            builder.bitcast(
                context.make_array(kind)(context, builder, array).data, vector.as_pointer()
            )
            for kind, array in zip((out, row), arguments, strict=False)
        )
        first = builder.insert_element(vector(None), arguments[2], ir.IntType(32)(0))
        factors = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), UNITS)(None))
        scaled = builder.fmul(builder.load(terms, align=4), factors)
        builder.store(builder.fadd(builder.load(sums, align=4), scaled), sums, align=4)

    return numba.void(out, row, numba.float32), generate


_add_scaled = cast(Callable[[Singles, Singles, Any], None], intrinsic(_define_add_scaled))
"""In a kernel: `out += row * number` for `UNITS` numbers, which Numba would do one at a time."""
