"""The long words that one small word would line up.

The boards that the small words leave are mostly alike, so one walk of the trie serves them all:
each path carries a bit set of the boards on which its tiles touch.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from spellhelper.board import Board, Cell
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.rules import Move

MOST_SET_UPS = 64
_MOST_PATHS = 100_000
"""Only a board that is built to repeat itself nears this."""


def lined_up(
    board: Board, cells: Sequence[Cell], set_ups: Sequence[Move], lexicon: Lexicon, lengths: range
) -> Iterator[tuple[str, list[Cell], Move]]:
    """Each word on `cells`, with its tiles where they stand now and the first set-up for it."""
    contacts = _contacts(board, cells, set_ups)
    neighbours = np.argsort(contacts == 0, axis=1)[:, : (contacts != 0).sum(axis=1).max()]
    rows = board.rows
    letters = np.array([1 << ord(rows[r][c]) - ord("A") for r, c in cells], np.uint32)
    next_letters = letters[neighbours] * (np.take_along_axis(contacts, neighbours, 1) != 0)
    trie = np.frombuffer(lexicon.nodes, np.uint32).reshape(-1, 2)
    word_ids = np.frombuffer(lexicon.word_ids, np.int32)

    def children(nodes: NDArray[np.uint32], tiles: NDArray[np.intp]) -> NDArray[np.uint32]:
        return np.asarray(trie[nodes, 1] + np.bitwise_count(trie[nodes, 0] & letters[tiles] - 1))

    tiles = np.flatnonzero(trie[0, 0] & letters)
    paths, nodes = tiles[:, None], children(np.zeros(len(tiles), np.uint32), tiles)
    boards = ~np.zeros(len(tiles), np.uint64)
    for length in range(2, lengths.stop):
        at, slot = np.nonzero(trie[nodes, :1] & next_letters[tiles])
        last, tiles = tiles[at], neighbours[tiles[at], slot]
        boards = boards[at] & contacts[last, tiles]
        kept = np.flatnonzero((boards != 0) & (paths[at] != tiles[:, None]).all(1))[:_MOST_PATHS]
        at, tiles, boards = at[kept], tiles[kept], boards[kept]
        paths, nodes = np.column_stack([paths[at], tiles]), children(nodes[at], tiles)
        ends = np.flatnonzero((word_ids[nodes] >= 0) & (length in lengths))
        found = (column[ends].tolist() for column in (word_ids[nodes], paths, boards))
        for word_id, path, bits in zip(*found, strict=True):
            first = set_ups[(bits & -bits).bit_length() - 1]
            yield lexicon.words[word_id], [cells[tile] for tile in path], first


def _contacts(board: Board, cells: Sequence[Cell], set_ups: Sequence[Move]) -> NDArray[np.uint64]:
    """For each pair of `cells`, a bit for each set-up after which their tiles touch."""
    stays = np.array([[[bool(tile) for tile in row] for row in board.tiles]] * len(set_ups))
    for stay, move in zip(stays, set_ups, strict=True):
        stay[tuple(zip(*move.cleared, strict=True))] = False
    rows, columns = np.array(cells).T
    levels = stays[:, ::-1].cumsum(axis=1, dtype=np.int16)[:, ::-1][:, rows, columns]
    stays = stays[:, rows, columns]
    one, other = np.nonzero(abs(columns[:, None] - columns) <= 1)
    touch = (abs(levels[:, one] - levels[:, other]) <= 1) & stays[:, one] & stays[:, other]
    contacts = np.zeros((len(cells), len(cells)), np.uint64)
    contacts[one, other] = (1 << np.arange(len(set_ups), dtype=np.uint64)) @ touch
    return contacts
