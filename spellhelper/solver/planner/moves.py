"""The game's kernels: find, score and apply every move of a position.

Paths grow a letter at a time, all of one length together. That lets the loops keep or drop a path
by arithmetic, where a depth-first search would mispredict a branch at almost every step. The
loops that look things up are kept apart from those that close up the results, because a store to
an address that is not known yet holds up the loads behind it.
"""

from typing import Annotated

import numpy as np

from spellhelper.solver.arraytrie import IS_WORD
from spellhelper.solver.jit import kernel, popcount, trailing_zeros
from spellhelper.solver.planner.game import (
    FIRST_CHILD,
    LETTERS,
    MASK,
    MAX_WORD,
    NO_LETTER,
    Game,
    Step,
    Trie,
)
from spellhelper.solver.planner.lanes import LANES, lanes_sharing, write_sums
from spellhelper.solver.planner.structs import Bytes, Indices, Ints, Shorts, Struct
from spellhelper.solver.planner.tilesets import (
    PARTS,
    SIDE,
    TILES,
    TileSet,
    common,
    helper,
    in_column,
    is_empty,
    load,
    size,
    store,
    tile_set,
    union,
    without,
)

STRIDE = SIDE + 2
"""Cells are numbered up each column, with a border of empty cells all round."""
CELLS = STRIDE * STRIDE
NEIGHBOURS = (-STRIDE - 1, -STRIDE, -STRIDE + 1, -1, 1, STRIDE - 1, STRIDE, STRIDE + 1)
MAX_PATHS = 130_000
MAX_MOVES = 40_000
NO_TILES = (0, 0, 0, 0)
NO_MOVE = -(2**62)

_NO_TILE = TILES
_ALONE = np.array([*(tile_set([tile]) for tile in range(TILES)), NO_TILES], np.int64)
_SHARE_OF_ROOM = 4
"""Where paths explode, those of one length get one part in this many of the room that is left."""
_STEPS_PER_POSITION = 150
_STEPS_PER_MOVE = 3
_EXACT_TRAIL = 7
"""Two cells that share a bit of a trail are at least this many steps apart."""
_CELL_BITS = 9
_OFFSETS = np.array(
    [
        np.resize([offset for way, offset in enumerate(NEIGHBOURS) if ways >> way & 1], LANES)
        for ways in range(1 << LANES)
    ],
    np.int32,
)
"""For each set of directions, as bits: their offsets, and then padding."""


class Grid(Struct):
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
    steps: Annotated[Indices, MAX_PATHS // _SHARE_OF_ROOM]
    """A path and the next cell, packed together."""
    step_node: Annotated[Indices, MAX_PATHS // _SHARE_OF_ROOM]
    step_wants: Annotated[Indices, MAX_PATHS // _SHARE_OF_ROOM]
    live_steps: Annotated[Indices, MAX_PATHS // _SHARE_OF_ROOM]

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


@kernel(allocates=False)
def find_moves(
    game: Game, trie: Trie, grid: Grid, left: TileSet, spared: TileSet, most_letters: int
) -> None:
    """Fill `grid` with every move, by every path, that clears none of the `spared` tiles."""
    lay_out(game, grid, left, spared, most_letters)
    grid.move_count = grid.truncated = 0
    begin, end = np.int64(0), _start_paths(trie, grid)
    length = np.int64(1)
    while begin < end:
        _list_words(game, trie, grid, left, begin, end, length)
        if length == MAX_WORD:
            grid.truncated = True
            break
        steps = _step_to_neighbours(trie, grid, begin, end, length)
        begin, end = end, _extend_paths(trie, grid, end, steps, length)
        length += 1
    grid.work += _STEPS_PER_POSITION + end + _STEPS_PER_MOVE * grid.move_count


@kernel(allocates=False)
def lay_out(game: Game, grid: Grid, left: TileSet, spared: TileSet, most_letters: int) -> None:
    """Put a position in the grid's cells."""
    _drop_tiles(game, grid, left)
    _note_clearing(game, grid, spared, most_letters)


@kernel(allocates=False)
def play_tiles(game: Game, grid: Grid, left: TileSet, tiles: Shorts) -> tuple[int, TileSet]:
    """The score for a word's tiles in the position laid out, and the position after it.

    The score is `NO_MOVE` if a tile has gone, or does not touch the one before it.
    """
    cleared, stars, before = NO_TILES, 0, -1
    for tile in tiles:
        cell = grid.cell[tile]
        is_near = before < 0 or abs(cell - before) == 1 or abs(abs(cell - before) - STRIDE) <= 1
        if grid.tile[cell] != tile or not is_near:
            return NO_MOVE, left
        cleared = union(cleared, load(grid.takes[int(len(tiles) >= game.long_word), cell]))
        stars += game.star[tile]
        before = cell
    return score_of(game, cleared, len(tiles), stars), without(left, cleared)


@helper
def _cell_at(column: int, level: int) -> int:
    return (column + 1) * STRIDE + level + 1


@helper
def value_of(game: Game, tiles: TileSet) -> int:
    """The sum of the tiles' values, a binary digit at a time."""
    total, digit = 0, game.value_digits
    while digit:
        digit -= 1
        total = 2 * total + size(common(tiles, load(game.value_bits[digit])))
    return total


@helper
def score_of(game: Game, cleared: TileSet, length: int, stars: int) -> int:
    return value_of(game, cleared) * length * int(game.multiplier[stars])


@kernel(allocates=False)
def copy_path(grid: Grid, move: int, tiles: Bytes) -> None:
    """Write the tiles that spell a move."""
    path = grid.move_path[move]
    for place in range(grid.move_length[move] - 1, -1, -1):
        tiles[place] = grid.tile[grid.path_cell[path]]
        path = grid.path_parent[path]


def step_of(grid: Grid, move: int) -> Step:
    """One of the moves found, for use from Python."""
    tiles = np.zeros(grid.move_length[move], np.uint8)
    copy_path(grid, move, tiles)
    left = tuple(grid.move_left[move].tolist())
    return Step(int(grid.move_word[move]), tuple(tiles.tolist()), int(grid.move_score[move]), left)


@helper
def _drop_tiles(game: Game, grid: Grid, left: TileSet) -> None:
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
            cell = grid.filled[count] = _cell_at(column, level)
            grid.tile[cell], grid.cell[tile] = tile, cell
            grid.letter[cell] = game.letter[tile]
            grid.rows[level + 1, tile >> 6] |= 1 << (tile & 63)
            stack &= stack - 1
            resting += 1
            count += 1
    grid.filled_count = count


@helper
def _note_clearing(game: Game, grid: Grid, spared: TileSet, most_letters: int) -> None:
    """Work out what each cell clears, and keep words off the cells that clear a spared tile."""
    for index in range(grid.filled_count):
        cell = grid.filled[index]
        own = load(_ALONE[grid.tile[cell]])
        if game.clears_row[grid.tile[cell]]:
            own = load(grid.rows[cell % STRIDE])
        sides = NO_TILES
        for offset in (-STRIDE, -1, 1, STRIDE):
            sides = union(sides, load(_ALONE[grid.tile[np.uint32(cell + offset)]]))
        store(grid.takes[0, cell], union(own, common(sides, load(game.blanks))))
        store(grid.takes[1, cell], union(own, sides))
        is_free = is_empty(common(sides, spared))
        grid.longest[cell] = (
            most_letters if is_free else min(max(game.long_word - 1, 0), most_letters)
        )
        if not is_empty(common(own, spared)) or not grid.longest[cell]:
            grid.letter[cell] = NO_LETTER


@helper
def _start_paths(trie: Trie, grid: Grid) -> int:
    count = 0
    for index in range(grid.filled_count):
        cell = grid.filled[index]
        near = 0
        for way in range(LANES):
            bit = grid.neighbours[cell, way] = 1 << grid.letter[np.uint32(cell + NEIGHBOURS[way])]
            near |= bit
        grid.wants[cell] = near | IS_WORD
        if trie[0, MASK] >> grid.letter[cell] & 1:
            grid.path_cell[count], grid.path_trail[count] = cell, 1 << (cell & 63)
            grid.path_node[count] = _child(trie, np.uint32(0), grid.letter[cell])
            grid.path_longest[count] = grid.longest[cell]
            count += 1
    return count


@helper
def _child(trie: Trie, node: np.uint32, letter: int) -> np.uint32:
    return np.uint32(trie[node, FIRST_CHILD] + popcount(trie[node, MASK] & (1 << letter) - 1))


@helper
def _step_to_neighbours(trie: Trie, grid: Grid, begin: int, end: int, length: int) -> int:
    """List each step from these paths that the trie allows, and return how many there are."""
    for path in range(np.uint32(begin), np.uint32(end)):
        cell = grid.path_cell[path]
        wanted = trie[grid.path_node[path], MASK] & LETTERS * (length < grid.path_longest[path])
        grid.ways[path] = lanes_sharing(grid.neighbours[cell], wanted)
    room = (MAX_PATHS - end) // _SHARE_OF_ROOM - LANES
    count = 0
    for path in range(np.uint32(begin), np.uint32(end)):
        if count > room:
            grid.truncated = True
            break
        ways, here = grid.ways[path], path << _CELL_BITS | grid.path_cell[path]
        write_sums(grid.steps, count, _OFFSETS[ways], here)
        count += popcount(ways)
    return count


@helper
def _extend_paths(trie: Trie, grid: Grid, end: int, steps: int, length: int) -> int:
    """Append the steps as paths, less those that reuse a cell or can lead to no word."""
    for step in range(steps):
        parent, cell = divmod(grid.steps[step], np.uint32(1 << _CELL_BITS))
        node = _child(trie, grid.path_node[parent], grid.letter[cell])
        is_used = grid.path_trail[parent] >> (cell & 63) & 1 != 0
        if length >= _EXACT_TRAIL and is_used:
            is_used = _passes_through(grid, parent, length, cell)
        grid.step_node[step] = node
        grid.step_wants[step] = trie[node, MASK] & grid.wants[cell] * (
            (length < grid.longest[cell]) > is_used
        )
    count = 0
    for step in range(steps):
        grid.live_steps[np.uint32(count)] = step
        count += grid.step_wants[step] != 0
    for index in range(count):
        step, path = grid.live_steps[index], np.uint32(end + index)
        parent, cell = divmod(grid.steps[step], np.uint32(1 << _CELL_BITS))
        grid.path_cell[path], grid.path_parent[path] = cell, parent
        grid.path_node[path] = grid.step_node[step]
        grid.path_trail[path] = grid.path_trail[parent] | 1 << (cell & 63)
        grid.path_longest[path] = min(grid.path_longest[parent], grid.longest[cell])
    return end + count


@helper
def _passes_through(grid: Grid, path: np.uint32, length: int, cell: np.uint32) -> bool:
    found = False
    for _ in range(length):
        found |= grid.path_cell[path] == cell
        path = grid.path_parent[path]
    return found


@helper
def _list_words(
    game: Game, trie: Trie, grid: Grid, left: TileSet, begin: int, end: int, length: int
) -> None:
    """Turn the paths that spell words into moves."""
    if length < game.min_length:
        return
    count = found = grid.move_count
    room = count + (MAX_MOVES - count) // 2
    for path in range(np.uint32(begin), np.uint32(end)):
        if found == room:
            grid.truncated = True
            break
        grid.move_path[np.uint32(found)] = path
        found += trie[grid.path_node[path], MASK] >= IS_WORD
    takes = grid.takes[int(length >= game.long_word)]
    for move in range(count, found):
        last = earlier = grid.move_path[move]
        cleared, stars, shortest = NO_TILES, 0, 0
        for _ in range(length):
            cell = grid.path_cell[earlier]
            cleared = union(cleared, load(takes[cell]))
            stars += game.star[grid.tile[cell]]
            shortest = max(shortest, game.shortest[grid.tile[cell]])
            earlier = grid.path_parent[earlier]
        if length < shortest:
            continue
        grid.move_path[count], grid.move_word[count] = last, grid.path_node[last]
        grid.move_length[count] = length
        grid.move_score[count] = score_of(game, cleared, length, stars)
        store(grid.move_left[count], without(left, cleared))
        count += 1
    grid.move_count = count
