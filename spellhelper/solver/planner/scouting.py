"""Find the words that a position's tiles might be brought to spell, and choose tiles for them."""

from typing import Annotated, NamedTuple

import numpy as np

from spellhelper.solver.arraytrie import IS_WORD, LATIN
from spellhelper.solver.jit import kernel
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.planner.game import MASK, MAX_WORD, Game, Trie
from spellhelper.solver.planner.shortlist import Shortlist, admit, empty_level
from spellhelper.solver.planner.structs import Bytes, Ints, Shorts, Struct, signed
from spellhelper.solver.planner.targets import (
    UNCHOSEN,
    Pose,
    Target,
    appraise,
    copy_levels,
    link,
    settle,
)
from spellhelper.solver.planner.tilesets import (
    FULL_COLUMN,
    SIDE,
    TILES,
    TileSet,
    helper,
    in_column,
)

MAX_CHOICES = 2048
NO_WORD = -1
_MAX_PINNED_STARS = 6
_STEPS_PER_CHOICE = 15
_LETTERS = len(LATIN)


class Catalogue(NamedTuple):
    """The playable words. Word n is `letters[start[n]:start[n] + length[n]]`, from 0 for A."""

    letters: Bytes
    start: Ints
    length: Ints
    node: Ints


class Stock(Struct):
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


class Choices(Struct):
    """Partial choices of tiles, by slot: two levels, of which one grows from the other."""

    tiles: Annotated[Shorts, 2 * MAX_CHOICES, MAX_WORD]
    level: Annotated[Ints, 2 * MAX_CHOICES, MAX_WORD]
    option_place: Annotated[Ints, TILES]
    option_tile: Annotated[Shorts, TILES]
    """The ways in which the choice at hand may grow."""
    work: int


def list_words(lexicon: Lexicon, trie: Trie) -> Catalogue:
    text = np.frombuffer(lexicon.spellings + b"\n", np.uint8)
    ends = np.flatnonzero(text == ord("\n"))
    lengths = np.diff(ends, prepend=-1) - 1
    nodes = np.flatnonzero(trie[:, MASK] >= IS_WORD)
    ids = lexicon.trie.word_ids[nodes]
    return Catalogue(text - np.uint8(ord("a")), (ends - lengths)[ids], lengths[ids], nodes)


def take_stock(game: Game, left: TileSet, *, pin_stars: bool) -> Stock:
    stock = Stock.new()
    _count_tiles(game, stock, left, _MAX_PINNED_STARS if pin_stars else 0)
    return stock


@kernel(allocates=False)
def _count_tiles(game: Game, stock: Stock, left: TileSet, most_pinned: int) -> None:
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
def _widen(columns: int) -> int:
    return columns | columns << 1 | columns >> 1


@kernel(allocates=False)
def sift_words(catalogue: Catalogue, stock: Stock, stars: Ints, values: Ints) -> None:
    """For each word, the most stars it could hold, and the value of its letters.

    The stars are `NO_WORD` if letters are lacking, or lie in columns too far apart.
    """
    for word in range(len(catalogue.node)):
        start = end = catalogue.start[word]
        columns, star_count, value = FULL_COLUMN, 0, 0
        while columns and end < start + catalogue.length[word]:
            letter = catalogue.letters[end]
            stock.used[letter] += 1
            columns = _widen(columns) & stock.columns[letter]
            columns *= stock.used[letter] <= stock.count[letter]
            star_count += stock.used[letter] <= stock.star_count[letter]
            value += stock.value[letter]
            end += 1
        for index in range(start, end):
            stock.used[catalogue.letters[index]] = 0
        stars[word], values[word] = star_count if columns else NO_WORD, value


@kernel(allocates=False)
def choose_tiles(
    game: Game,
    stock: Stock,
    left: TileSet,
    letters: Bytes,
    stars: int,
    target: Target,
    pose: Pose,
    choices: Choices,
    shortlist: Shortlist,
    halt: Bytes,
) -> int:
    """Beam search for the tiles of a word with exactly `stars` of the pinned stars.

    The stars are placed first, since they constrain the rest most; then the letters in order.
    Returns the level of the shortlist that holds the choices, ranked by their appraisal.
    """
    target.length = len(letters)
    for place in range(target.length):
        choices.tiles[0, place], choices.level[0, place] = UNCHOSEN, SIDE - 1
    shortlist.count[0], shortlist.overflowed = 1, False
    level = signed(0)
    for turn in range(stock.pinned_count + target.length):
        first, count = level * shortlist.width, shortlist.count[level]
        level = 1 - level
        empty_level(shortlist, level)
        for slot in range(first, first + count):
            if halt[0]:
                empty_level(shortlist, level)
                return level
            for place in range(target.length):
                target.tiles[place] = choices.tiles[slot, place]
            if turn < stock.pinned_count:
                options = _places_for_star(game, stock, letters, stars, target, choices, turn)
            else:
                options = _tiles_for_place(
                    game, stock, letters, target, choices, turn - stock.pinned_count
                )
            for option in range(options):
                place = choices.option_place[option]
                before, target.tiles[place] = target.tiles[place], choices.option_tile[option]
                _offer(game, left, target, pose, choices, slot, shortlist, level)
                target.tiles[place] = before
    return level


@helper
def _places_for_star(
    game: Game,
    stock: Stock,
    letters: Bytes,
    stars: int,
    target: Target,
    choices: Choices,
    turn: int,
) -> int:
    """List the options for one pinned star, which include leaving it out if enough are to come."""
    star, wanted, count = stock.pinned[turn], stars, 0
    for place in range(target.length):
        wanted -= target.tiles[place] != UNCHOSEN
    if wanted < stock.pinned_count - turn:
        choices.option_place[0], choices.option_tile[0], count = 0, target.tiles[0], 1
    if not wanted or game.shortest[star] > target.length:
        return count
    for place in range(target.length):
        if target.tiles[place] == UNCHOSEN and letters[place] == game.letter[star]:
            target.tiles[place] = star
            choices.option_place[count], choices.option_tile[count] = place, star
            count += _columns_for(stock, letters, target, signed(0)) != 0
            target.tiles[place] = UNCHOSEN
    return count


@helper
def _tiles_for_place(
    game: Game, stock: Stock, letters: Bytes, target: Target, choices: Choices, place: int
) -> int:
    """List the options for the next letter."""
    if target.tiles[place] != UNCHOSEN:
        choices.option_place[0], choices.option_tile[0] = place, target.tiles[place]
        return 1
    columns, count = _columns_for(stock, letters, target, place), 0
    for index in range(stock.count[letters[place]]):
        tile = stock.tiles[letters[place], index]
        if columns >> tile // SIDE & 1 and _is_free(game, stock, target, tile, place):
            choices.option_place[count], choices.option_tile[count] = place, tile
            count += 1
    return count


@helper
def _is_free(game: Game, stock: Stock, target: Target, tile: int, place: int) -> bool:
    is_free = not stock.is_pinned[tile] and game.shortest[tile] <= target.length
    for earlier in range(place):
        is_free &= target.tiles[earlier] != tile
    return bool(is_free)


@helper
def _columns_for(stock: Stock, letters: Bytes, target: Target, place: int) -> int:
    """The columns for a letter that follow the one before and lead on to the end of the word."""
    columns = FULL_COLUMN
    for later in range(target.length - 1, place - 1, -1):
        tile = target.tiles[later]
        own = stock.columns[letters[later]] if tile == UNCHOSEN else 1 << tile // SIDE
        columns = _widen(columns) & own
    return columns & _widen(1 << target.tiles[place - 1] // SIDE) if place else columns


@kernel(allocates=False)
def _offer(
    game: Game,
    left: TileSet,
    target: Target,
    pose: Pose,
    choices: Choices,
    parent: int,
    shortlist: Shortlist,
    level: int,
) -> None:
    """Appraise the tiles now in `target`, and admit them if they beat the level's bar."""
    choices.work += _STEPS_PER_CHOICE
    link(target)
    copy_levels(target, choices.level[parent], pose.level)
    if not settle(target, pose, left):
        return
    rank = appraise(game, target, pose, left)
    if rank > shortlist.bar[level]:
        slot = admit(shortlist, level, rank, choices.work)  # Each is the only one of its kind.
        copy_levels(target, pose.level, choices.level[slot])
        for place in range(target.length):
            choices.tiles[slot, place] = target.tiles[place]
