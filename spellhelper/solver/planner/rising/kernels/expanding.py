"""List and value the turns that survive from some positions, with the tower's move finder."""

from typing import Annotated, Any, TypeAlias

from numpy.typing import NDArray

from spellhelper.solver.jit import entry_point, helper, popcount, trailing_zeros
from spellhelper.solver.planner.kernels.cells import CellGrid
from spellhelper.solver.planner.kernels.encoding import (
    MAX_WORD,
    NO_LETTER,
    RISK_GRADES,
    EncodedGame,
    EncodedTrie,
    risk_grade,
)
from spellhelper.solver.planner.kernels.moves import find_moves
from spellhelper.solver.planner.kernels.structs import Floats, Ints, Shorts, Struct, signed
from spellhelper.solver.planner.kernels.tilesets import (
    NO_TILES,
    SIDE,
    TileSet,
    in_column,
    load,
    mix,
    store,
)
from spellhelper.solver.planner.rising.kernels.network import (
    BLANK_FACE,
    FACE_MASK,
    LENGTH_SHIFT,
    STAR,
    ValueNetwork,
    assess,
)

PASS = -1


class Turn(Struct):
    """The end of a line of turns, before the last one's row has risen."""

    position: Annotated[Shorts, SIDE, SIDE]
    fingerprint: int
    parent: int
    move: int
    """Its place among the moves found in the parent's position, or `PASS`."""
    gain: float
    """The line's scores, less its fees."""
    points: float
    """What the position promises."""
    risk: float


Turns: TypeAlias = NDArray[Any]
"""An array of `Turn` records."""


class Expander(Struct):
    """What one thread needs. The caller sets the rules in `game`, and all but the grid."""

    game: EncodedGame
    network: ValueNetwork
    value: Annotated[Ints, FACE_MASK + 1]
    clears_row: Annotated[Ints, FACE_MASK + 1]
    """These two are by face."""
    usual_score: Annotated[Floats, 2 * STAR]
    """By face and star: what a tile that is kept can be expected to score."""
    risk_fee: Annotated[Floats, RISK_GRADES]
    grid: CellGrid


@entry_point
def expand(expander: Expander, trie: EncodedTrie, parents: Turns, most: int, turns: Turns) -> int:
    """Write up to `most` turns for each parent, the pass and then the longest words; count them."""
    game, grid, count = expander.game, expander.grid, 0
    for index in range(len(parents)):
        parent, first = parents[index], count
        _encode(expander, parent.position)
        find_moves(game, trie, grid, load(game.start), NO_TILES, MAX_WORD)
        for back in range(grid.move_count + 1):
            move, left, gain = PASS, load(game.start), parent.gain
            if back:
                move = grid.move_count - back
                left = load(grid.move_left[move])
                fee = expander.risk_fee[risk_grade(trie, signed(grid.move_word[move]))]
                gain += grid.move_score[move] - fee
            if not _survives(expander.network, left):
                continue
            turn = turns[count]
            turn.parent, turn.move, turn.gain = index, move, gain
            usual_score = _settle(expander, parent.position, left, turn)
            is_new = True
            for earlier in range(first, count):
                other = turns[earlier]
                is_new &= other.fingerprint != turn.fingerprint or other.gain < gain
            if is_new:
                points, turn.risk = assess(expander.network, turn.position)
                turn.points = usual_score + points
                count += 1
                if count - first == most:
                    break
    return count


@helper
def _encode(expander: Expander, position: Shorts) -> None:
    """Make a position the start of the game."""
    game = expander.game
    store(game.start, NO_TILES)
    store(game.blanks, NO_TILES)
    for digit in range(game.value_digits):
        store(game.value_bits[digit], NO_TILES)
    for tile in range(game.width * SIDE):
        code = signed(position[tile >> 4, tile & SIDE - 1])
        if code:
            face, part, bit = code & FACE_MASK, tile >> 6, tile & 63
            game.start[part] |= 1 << bit
            game.blanks[part] |= signed(face == BLANK_FACE) << bit
            for digit in range(game.value_digits):
                game.value_bits[digit, part] |= (expander.value[face] >> digit & 1) << bit
            game.letter[tile] = min(face - 1, NO_LETTER)
            game.star[tile], game.clears_row[tile] = code & STAR != 0, expander.clears_row[face]
            game.shortest[tile] = game.min_length + (code >> LENGTH_SHIFT)


@helper
def _survives(network: ValueNetwork, left: TileSet) -> bool:
    tallest = 0
    for column in range(network.width):
        tallest = max(tallest, popcount(in_column(left, column)))
    return tallest + 1 < network.ceiling


@helper
def _settle(expander: Expander, before: Shorts, left: TileSet, turn: Turn) -> float:
    """Let the tiles that are left fall into the turn's position, and sum their usual scores."""
    usual_score, fingerprint = 0.0, 0
    for column in range(expander.game.width):
        stack = in_column(left, column)
        for level in range(SIDE):
            turn.position[column, level] = 0
        for level in range(popcount(stack)):
            code = turn.position[column, level] = before[column, trailing_zeros(stack)]
            stack &= stack - 1
            usual_score += expander.usual_score[code & 2 * STAR - 1]
            fingerprint = 1021 * fingerprint + code
        fingerprint = mix(fingerprint, column)
    turn.fingerprint = fingerprint
    return usual_score
