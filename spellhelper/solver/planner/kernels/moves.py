"""The game's kernels: find, score and apply every move of a position.

Paths grow a letter at a time, all of one length together. That lets the loops keep or drop a path
by arithmetic, where a depth-first search would mispredict a branch at almost every step. The
loops that look things up are kept apart from those that close up the results, because a store to
an address that is not known yet holds up the loads behind it.
"""

import numpy as np

from spellhelper.solver.arraytrie import IS_WORD
from spellhelper.solver.jit import entry_point, helper, popcount, subroutine
from spellhelper.solver.planner.kernels.cells import (
    MAX_MOVES,
    MAX_PATHS,
    SHARE_OF_ROOM,
    STRIDE,
    CellGrid,
    lay_out,
)
from spellhelper.solver.planner.kernels.encoding import (
    FIRST_CHILD,
    LETTERS,
    MASK,
    MAX_WORD,
    EncodedGame,
    EncodedMove,
    EncodedTrie,
)
from spellhelper.solver.planner.kernels.lanes import LANES, lanes_sharing, write_sums
from spellhelper.solver.planner.kernels.structs import Bytes, Shorts, unsigned
from spellhelper.solver.planner.kernels.tilesets import (
    NO_TILES,
    TileSet,
    common,
    load,
    size,
    store,
    union,
    without,
)

NEIGHBOURS = (-STRIDE - 1, -STRIDE, -STRIDE + 1, -1, 1, STRIDE - 1, STRIDE, STRIDE + 1)
NO_MOVE = -(2**62)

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


@subroutine
def find_moves(
    game: EncodedGame,
    trie: EncodedTrie,
    grid: CellGrid,
    left: TileSet,
    spared: TileSet,
    most_letters: int,
) -> None:
    """Fill `grid` with every move, by every path, that clears none of the `spared` tiles."""
    lay_out(game, grid, left, spared, most_letters)
    grid.move_count = grid.truncated = 0
    begin, end = 0, _start_paths(trie, grid)
    length = 1
    while begin < end:
        _list_words(game, trie, grid, left, begin, end, length)
        if length == MAX_WORD:
            grid.truncated = True
            break
        steps = _step_to_neighbours(trie, grid, begin, end, length)
        begin, end = end, _extend_paths(trie, grid, end, steps, length)
        length += 1
    grid.work += _STEPS_PER_POSITION + end + _STEPS_PER_MOVE * grid.move_count


compiled_find_moves = entry_point(find_moves)


@entry_point
def try_tiles(
    game: EncodedGame, grid: CellGrid, left: TileSet, tiles: Shorts
) -> tuple[int, TileSet]:
    """`play_tiles` in any position."""
    lay_out(game, grid, left, NO_TILES, MAX_WORD)
    return play_tiles(game, grid, left, tiles)


@subroutine
def play_tiles(
    game: EncodedGame, grid: CellGrid, left: TileSet, tiles: Shorts
) -> tuple[int, TileSet]:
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
    return _score_of(game, cleared, len(tiles), stars), without(left, cleared)


@helper
def _value_of(game: EncodedGame, tiles: TileSet) -> int:
    """The sum of the tiles' values, a binary digit at a time."""
    total, digit = 0, game.value_digits
    while digit:
        digit -= 1
        total = 2 * total + size(common(tiles, load(game.value_bits[digit])))
    return total


@helper
def _score_of(game: EncodedGame, cleared: TileSet, length: int, stars: int) -> int:
    return _value_of(game, cleared) * length * int(game.multiplier[stars])


@helper
def copy_path(grid: CellGrid, move: int, tiles: Bytes) -> None:
    """Write the tiles that spell a move."""
    path = grid.move_path[move]
    for place in range(grid.move_length[move] - 1, -1, -1):
        tiles[place] = grid.tile[grid.path_cell[path]]
        path = grid.path_parent[path]


_compiled_copy_path = entry_point(copy_path)


def found_move(grid: CellGrid, move: int) -> EncodedMove:
    """One of the moves found, for use from Python."""
    tiles = np.zeros(grid.move_length[move], np.uint8)
    _compiled_copy_path(grid, move, tiles)
    left = tuple(grid.move_left[move].tolist())
    return EncodedMove(
        int(grid.move_word[move]), tuple(tiles.tolist()), int(grid.move_score[move]), left
    )


@helper
def _start_paths(trie: EncodedTrie, grid: CellGrid) -> int:
    """Note each cell's neighbours, list the paths of one letter, and return how many there are."""
    count = 0
    for index in range(grid.filled_count):
        cell = grid.filled[index]
        near = 0
        for way in range(LANES):
            bit = grid.neighbours[cell, way] = 1 << grid.letter[unsigned(cell + NEIGHBOURS[way])]
            near |= bit
        grid.wants[cell] = near | IS_WORD
        if trie[0, MASK] >> grid.letter[cell] & 1:
            grid.path_cell[count], grid.path_trail[count] = cell, 1 << (cell & 63)
            grid.path_node[count] = _child(trie, unsigned(0), grid.letter[cell])
            grid.path_longest[count] = grid.longest[cell]
            count += 1
    return count


@helper
def _child(trie: EncodedTrie, node: int, letter: int) -> int:
    return unsigned(trie[node, FIRST_CHILD] + popcount(trie[node, MASK] & (1 << letter) - 1))


@helper
def _step_to_neighbours(
    trie: EncodedTrie, grid: CellGrid, begin: int, end: int, length: int
) -> int:
    """List each step from these paths that the trie allows, and return how many there are."""
    for path in range(unsigned(begin), unsigned(end)):
        cell = grid.path_cell[path]
        wanted = trie[grid.path_node[path], MASK] & LETTERS * (length < grid.path_longest[path])
        grid.ways[path] = lanes_sharing(grid.neighbours[cell], wanted)
    room = (MAX_PATHS - end) // SHARE_OF_ROOM - LANES
    count = 0
    for path in range(unsigned(begin), unsigned(end)):
        if count > room:
            grid.truncated = True
            break
        ways, here = grid.ways[path], path << _CELL_BITS | grid.path_cell[path]
        write_sums(grid.steps, count, _OFFSETS[ways], here)
        count += popcount(ways)
    return count


@helper
def _extend_paths(trie: EncodedTrie, grid: CellGrid, end: int, steps: int, length: int) -> int:
    """Append the steps as paths, less those that reuse a cell or can lead to no word."""
    for step in range(steps):
        parent, cell = divmod(grid.steps[step], unsigned(1 << _CELL_BITS))
        node = _child(trie, grid.path_node[parent], grid.letter[cell])
        is_used = grid.path_trail[parent] >> (cell & 63) & 1 != 0
        if length >= _EXACT_TRAIL and is_used:
            is_used = _passes_through(grid, parent, length, cell)
        grid.step_node[step] = node
        is_allowed = (length < grid.longest[cell]) & (not is_used)
        grid.step_wants[step] = trie[node, MASK] & grid.wants[cell] * is_allowed
    count = 0
    for step in range(steps):
        grid.live_steps[unsigned(count)] = step
        count += grid.step_wants[step] != 0
    for index in range(count):
        step, path = grid.live_steps[index], unsigned(end + index)
        parent, cell = divmod(grid.steps[step], unsigned(1 << _CELL_BITS))
        grid.path_cell[path], grid.path_parent[path] = cell, parent
        grid.path_node[path] = grid.step_node[step]
        grid.path_trail[path] = grid.path_trail[parent] | 1 << (cell & 63)
        grid.path_longest[path] = min(grid.path_longest[parent], grid.longest[cell])
    return end + count


@helper
def _passes_through(grid: CellGrid, path: int, length: int, cell: int) -> bool:
    found = False
    for _ in range(length):
        found |= grid.path_cell[path] == cell
        path = grid.path_parent[path]
    return found


@helper
def _list_words(
    game: EncodedGame,
    trie: EncodedTrie,
    grid: CellGrid,
    left: TileSet,
    begin: int,
    end: int,
    length: int,
) -> None:
    """Turn the paths that spell words into moves."""
    if length < game.min_length:
        return
    count = found = grid.move_count
    room = count + (MAX_MOVES - count) // 2
    for path in range(unsigned(begin), unsigned(end)):
        if found == room:
            grid.truncated = True
            break
        grid.move_path[unsigned(found)] = path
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
        grid.move_score[count] = _score_of(game, cleared, length, stars)
        store(grid.move_left[count], without(left, cleared))
        count += 1
    grid.move_count = count
