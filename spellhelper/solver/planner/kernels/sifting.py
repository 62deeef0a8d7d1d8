"""Rule out the words whose letters a position lacks, or holds in columns too far apart."""

from typing import Annotated, NamedTuple

from spellhelper.solver.arraytrie import LATIN
from spellhelper.solver.jit import entry_point, helper
from spellhelper.solver.planner.kernels.encoding import EncodedGame
from spellhelper.solver.planner.kernels.structs import Bytes, Ints, Shorts, Struct
from spellhelper.solver.planner.kernels.tilesets import FULL_COLUMN, SIDE, TILES, TileSet, in_column

NO_WORD = -1
_MAX_PINNED_STARS = 6
_LETTERS = len(LATIN)


class Spellings(NamedTuple):
    """Word n is `letters[start[n]:start[n] + length[n]]`, from 0 for A, and ends at `node[n]`."""

    letters: Bytes
    start: Ints
    length: Ints
    node: Ints


class LetterStock(Struct):
    """A position's tiles, by letter."""

    count: Annotated[Ints, _LETTERS]
    tiles: Annotated[Shorts, _LETTERS, TILES]
    columns: Annotated[Ints, _LETTERS]
    """A bit for each column that holds the letter."""
    star_count: Annotated[Ints, _LETTERS]
    value: Annotated[Ints, _LETTERS]
    pinned: Annotated[Shorts, _MAX_PINNED_STARS]
    """The stars that are given their places in a word before any other tile."""
    pinned_count: int
    is_pinned: Annotated[Bytes, TILES]
    used: Annotated[Ints, _LETTERS]
    """Room for `sift_words` to count in."""


def take_stock(game: EncodedGame, left: TileSet, *, pin_stars: bool) -> LetterStock:
    stock = LetterStock.new()
    _count_tiles(game, stock, left, _MAX_PINNED_STARS if pin_stars else 0)
    return stock


@entry_point
def _count_tiles(game: EncodedGame, stock: LetterStock, left: TileSet, most_pinned: int) -> None:
    for tile in range(game.width * SIDE):
        letter = game.letter[tile]
        if letter >= _LETTERS or not in_column(left, tile // SIDE) >> tile % SIDE & 1:
            continue
        stock.tiles[letter, stock.count[letter]] = tile
        stock.count[letter] += 1
        stock.columns[letter] |= 1 << tile // SIDE
        stock.star_count[letter] += game.star[tile]
        stock.value[letter] = game.value[tile]
        stock.is_pinned[tile] = game.star[tile] and stock.pinned_count < most_pinned
        if stock.is_pinned[tile]:
            stock.pinned[stock.pinned_count] = tile
            stock.pinned_count += 1


@helper
def widen(columns: int) -> int:
    return columns | columns << 1 | columns >> 1


@entry_point
def sift_words(spellings: Spellings, stock: LetterStock, stars: Ints, values: Ints) -> None:
    """For each word, the most stars it could hold, and the value of its letters.

    The stars are `NO_WORD` if letters are lacking, or lie in columns too far apart.
    """
    for word in range(len(spellings.node)):
        start = end = spellings.start[word]
        columns, star_count, value = FULL_COLUMN, 0, 0
        while columns and end < start + spellings.length[word]:
            letter = spellings.letters[end]
            stock.used[letter] += 1
            columns = widen(columns) & stock.columns[letter]
            columns *= stock.used[letter] <= stock.count[letter]
            star_count += stock.used[letter] <= stock.star_count[letter]
            value += stock.value[letter]
            end += 1
        for index in range(start, end):
            stock.used[spellings.letters[index]] = 0
        stars[word], values[word] = star_count if columns else NO_WORD, value
