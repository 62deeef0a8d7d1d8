"""A board and its rules in the form that the kernels read, and lines of play."""

from typing import Annotated, Any, NamedTuple, TypeAlias

import numpy as np

from spellhelper.board import Board, Cell, Tile
from spellhelper.solver.arraytrie import LATIN
from spellhelper.solver.jit import helper
from spellhelper.solver.planner.kernels.structs import Bytes, Indices, Ints, Struct
from spellhelper.solver.planner.kernels.tilesets import PARTS, SIDE, TILES, TileSet, tile_set
from spellhelper.solver.rules import Rules

MAX_WORD = 32
"""Longer words are never played, and nothing is called proven where one might be."""

LETTERS = (1 << len(LATIN)) - 1
NO_LETTER = len(LATIN)
RISK_SHIFT, RISK_GRADES = NO_LETTER + 1, 16
"""A word's grade of risk is kept in its mask, between the letters and `IS_WORD`."""
VOWELS = "AEIOUY"

EncodedTrie: TypeAlias = Indices
"""The nodes of an `ArrayTrie`, with grades of risk added. A word is known by its last node."""
MASK, FIRST_CHILD = 0, 1


class EncodedGame(Struct):
    """What never changes in a game. The arrays of `TILES` are by tile."""

    width: int
    start: Annotated[Ints, PARTS]
    blanks: Annotated[Ints, PARTS]
    vowels: Annotated[Ints, PARTS]
    letter: Annotated[Bytes, TILES]
    star: Annotated[Bytes, TILES]
    clears_row: Annotated[Bytes, TILES]
    shortest: Annotated[Bytes, TILES]
    """The fewest letters of a word that may use the tile."""
    value: Annotated[Ints, TILES]
    value_bits: Annotated[Ints, 64, PARTS]
    """For each binary digit, the tiles whose value has it."""
    value_digits: int
    multiplier: Annotated[Ints, MAX_WORD + 1]
    min_length: int
    long_word: int
    low_height: int
    low_bonus: int
    clear_bonus: int


class EncodedMove(NamedTuple):
    """A move: its word's trie node, the tiles that spell it, and the tiles left after it."""

    word: int
    path: tuple[int, ...]
    score: int
    left: TileSet


Line: TypeAlias = tuple[EncodedMove, ...]
"""Moves from the start of the game."""


def tile_at(board: Board, cell: Cell) -> int:
    """The number of the tile that starts in a cell."""
    return cell[1] * SIDE + board.height - 1 - cell[0]


def numbered_tiles(board: Board) -> dict[int, Tile]:
    return {tile_at(board, cell): tile for cell, tile in board.items()}


def encode_game(board: Board, rules: Rules) -> EncodedGame:
    tiles = numbered_tiles(board)
    game = EncodedGame.new(
        width=board.width,
        start=tile_set(tiles),
        blanks=tile_set(number for number, tile in tiles.items() if tile.is_blank),
        vowels=tile_set(number for number, tile in tiles.items() if tile.letter in VOWELS),
        letter=NO_LETTER,
        multiplier=[rules.multiplier(stars) for stars in range(MAX_WORD + 1)],
        min_length=rules.min_length,
        long_word=rules.long_word,
        low_height=rules.low_height,
        low_bonus=rules.low_bonus,
        clear_bonus=rules.clear_bonus,
    )
    for number, tile in tiles.items():
        if tile.is_letter:
            game.letter[number] = LATIN.index(tile.letter.lower())
            game.star[number] = tile.star
            game.clears_row[number] = tile.letter in rules.row_clearers
            game.shortest[number] = min(max(tile.min_length, rules.min_length), TILES - 1)
            game.value[number] = rules.value(tile)
    game.value_digits = int(game.value.view(np.uint64).max()).bit_length()
    for digit in range(game.value_digits):
        game.value_bits[digit] = tile_set(np.flatnonzero(game.value >> digit & 1).tolist())
    return game


@helper
def risk_grade(trie: EncodedTrie, word: Any) -> Any:
    """The grade of a word or, from Python, of each of an array of them. 0 is no risk."""
    return trie[word, MASK] >> RISK_SHIFT & RISK_GRADES - 1


def position_after(game: EncodedGame, line: Line) -> TileSet:
    return line[-1].left if line else tuple(game.start.tolist())
