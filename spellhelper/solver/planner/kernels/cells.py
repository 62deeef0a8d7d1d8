"""A position laid out in cells, with what each cell clears, and room for its paths and moves."""

from typing import Annotated

import numpy as np

from spellhelper.solver.jit import helper, subroutine, trailing_zeros
from spellhelper.solver.planner.kernels.encoding import NO_LETTER, EncodedGame
from spellhelper.solver.planner.kernels.lanes import LANES
from spellhelper.solver.planner.kernels.structs import (
    Bytes,
    Indices,
    Ints,
    Shorts,
    Struct,
    unsigned,
)
from spellhelper.solver.planner.kernels.tilesets import (
    NO_TILES,
    PARTS,
    SIDE,
    TILES,
    TileSet,
    common,
    in_column,
    is_empty,
    load,
    store,
    tile_set,
    union,
    without,
)

STRIDE = SIDE + 2
"""Cells are numbered up each column, with a border of empty cells all round."""
CELLS = STRIDE * STRIDE
MAX_PATHS = 130_000
MAX_MOVES = 40_000

_NO_TILE = TILES
_ALONE = np.array([*(tile_set([tile]) for tile in range(TILES)), NO_TILES], np.int64)
SHARE_OF_ROOM = 4
"""Where paths explode, those of one length get one part in this many of the room that is left."""


class CellGrid(Struct):
    """One position laid out in cells, with its paths and moves. Each thread needs its own."""

    tile: Annotated[Indices, CELLS]
    cell: Annotated[Shorts, TILES]
    """By tile, and out of date for those that have gone."""
    letter: Annotated[Bytes, CELLS]
    neighbours: Annotated[Indices, CELLS, LANES]
    """The letter in each direction, as a bit."""
    wants: Annotated[Indices, CELLS]
    """The bits of a trie node that make it worth reaching in this cell."""
    longest: Annotated[Bytes, CELLS]
    """The most letters that a word through the cell may have."""
    takes: Annotated[Ints, 2, CELLS, PARTS]
    """What the cell clears as part of a short word, and of a long one."""
    rows: Annotated[Ints, STRIDE, PARTS]
    filled: Annotated[Indices, TILES]
    filled_count: int

    path_cell: Annotated[Indices, MAX_PATHS]
    path_parent: Annotated[Indices, MAX_PATHS]
    path_trail: Annotated[Ints, MAX_PATHS]
    """A bit for each cell of the path, by its number modulo 64."""
    path_node: Annotated[Indices, MAX_PATHS]
    path_longest: Annotated[Bytes, MAX_PATHS]

    ways: Annotated[Bytes, MAX_PATHS]
    """By path: the directions in which it may grow, as bits."""
    steps: Annotated[Indices, MAX_PATHS // SHARE_OF_ROOM]
    """A path and the next cell, packed together."""
    step_node: Annotated[Indices, MAX_PATHS // SHARE_OF_ROOM]
    step_wants: Annotated[Indices, MAX_PATHS // SHARE_OF_ROOM]
    """0 if the step leads nowhere."""
    live_steps: Annotated[Indices, MAX_PATHS // SHARE_OF_ROOM]

    move_path: Annotated[Indices, MAX_MOVES]
    move_word: Annotated[Indices, MAX_MOVES]
    move_length: Annotated[Bytes, MAX_MOVES]
    move_score: Annotated[Ints, MAX_MOVES]
    move_left: Annotated[Ints, MAX_MOVES, PARTS]
    """The position after the move."""
    move_count: int
    truncated: int
    """Whether some moves may be missing, for want of room."""
    work: int
    """A running count of steps, each about the work of one path."""


@subroutine
def lay_out(
    game: EncodedGame, grid: CellGrid, left: TileSet, spared: TileSet, most_letters: int
) -> None:
    """Put a position in the grid's cells."""
    _drop_tiles(game, grid, left)
    _note_clearing(game, grid, spared, most_letters)


@helper
def _drop_tiles(game: EncodedGame, grid: CellGrid, left: TileSet) -> None:
    """Put each tile in its cell. Tiles that a typed board leaves floating fall after one move."""
    for cell in range(CELLS):
        grid.tile[cell] = _NO_TILE
        grid.letter[cell] = NO_LETTER
    for row in range(STRIDE):
        store(grid.rows[row], NO_TILES)
    fallen = not is_empty(without(load(game.start), left))
    count = 0
    for column in range(game.width):
        stack, resting = in_column(left, column), 0
        while stack:
            tile = column * SIDE + trailing_zeros(stack)
            level = resting if fallen else tile % SIDE
            cell = grid.filled[count] = (column + 1) * STRIDE + level + 1
            grid.tile[cell], grid.cell[tile] = tile, cell
            grid.letter[cell] = game.letter[tile]
            grid.rows[level + 1, tile >> 6] |= 1 << (tile & 63)
            stack &= stack - 1
            resting += 1
            count += 1
    grid.filled_count = count


@helper
def _note_clearing(game: EncodedGame, grid: CellGrid, spared: TileSet, most_letters: int) -> None:
    """Work out what each cell clears, and keep words off the cells that clear a spared tile."""
    for index in range(grid.filled_count):
        cell = grid.filled[index]
        own = load(_ALONE[grid.tile[cell]])
        if game.clears_row[grid.tile[cell]]:
            own = load(grid.rows[cell % STRIDE])
        sides = NO_TILES
        for offset in (-STRIDE, -1, 1, STRIDE):
            sides = union(sides, load(_ALONE[grid.tile[unsigned(cell + offset)]]))
        always = union(own, common(sides, load(game.blanks)))
        store(grid.takes[0, cell], always)
        store(grid.takes[1, cell], union(own, sides))
        most_short = min(max(game.long_word - 1, 0), most_letters)
        grid.longest[cell] = most_letters if is_empty(common(sides, spared)) else most_short
        if not is_empty(common(always, spared)) or not grid.longest[cell]:
            grid.letter[cell] = NO_LETTER
