"""A board, its rules and a word list in the form that the kernels read, and lines of play."""

from bisect import bisect_left
from typing import Annotated, NamedTuple, TypeAlias

import numpy as np

from spellhelper.board import Board, Cell, Tile
from spellhelper.solver.arraytrie import IS_WORD, LATIN
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.planner.structs import Bytes, Indices, Ints, Struct
from spellhelper.solver.planner.tilesets import (
    PARTS,
    SIDE,
    TILES,
    TileSet,
    tile_set,
)
from spellhelper.solver.rules import Rules

MAX_WORD = 32
"""Longer words are never played, and nothing is called proven where one might be."""

LETTERS = (1 << len(LATIN)) - 1
NO_LETTER = 29
IS_RISKY = 1 << 30
VOWELS = "AEIOUY"

Trie: TypeAlias = Indices
"""The nodes of an `ArrayTrie`, with `IS_RISKY` added. A word is known by its last node."""
MASK, FIRST_CHILD = 0, 1


class Game(Struct):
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


class Step(NamedTuple):
    """A move: its word's trie node, the tiles that spell it, and the tiles left after it."""

    word: int
    path: tuple[int, ...]
    score: int
    left: TileSet


Line: TypeAlias = tuple[Step, ...]
"""Moves from the start of the game."""


def tile_at(board: Board, cell: Cell) -> int:
    """The number of the tile that starts in a cell."""
    return cell[1] * SIDE + board.height - 1 - cell[0]


def numbered_tiles(board: Board) -> dict[int, Tile]:
    return {tile_at(board, cell): tile for cell, tile in board.items()}


def encode_game(board: Board, rules: Rules) -> Game:
    tiles = numbered_tiles(board)
    game = Game.new(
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
        if not tile.is_blank:
            game.letter[number] = LATIN.index(tile.letter.lower())
            game.star[number] = tile.star
            game.clears_row[number] = tile.letter in rules.row_clearers
            game.shortest[number] = min(max(tile.min_length, rules.min_length), TILES - 1)
            game.value[number] = rules.value(tile)
    game.value_digits = int(game.value.view(np.uint64).max()).bit_length()
    for digit in range(game.value_digits):
        game.value_bits[digit] = tile_set(np.flatnonzero(game.value >> digit & 1).tolist())
    return game


def encode_words(lexicon: Lexicon) -> Trie:
    """The list's trie with risky words marked, and banned ones unmarked as words."""
    trie = np.array(lexicon.trie.nodes)
    ends = np.flatnonzero(lexicon.trie.word_ids >= 0)
    ids = lexicon.trie.word_ids[ends]
    trie[ends[lexicon.risky[ids]], MASK] |= IS_RISKY
    if lexicon.banned:
        words = lexicon.words
        places = ((bisect_left(words, word), word) for word in lexicon.banned)
        is_banned = np.zeros(len(words), np.bool_)
        is_banned[[place for place, word in places if words[place : place + 1] == [word]]] = True
        trie[ends[is_banned[ids]], MASK] &= IS_WORD - 1
    return trie


def position_after(game: Game, line: Line) -> TileSet:
    return line[-1].left if line else tuple(game.start.tolist())
