"""Choose tiles for a word, among those that removing others could bring together."""

from typing import Annotated

from spellhelper.solver.jit import entry_point, helper, subroutine
from spellhelper.solver.planner.kernels.appraisal import SweepAppraiser, appraise
from spellhelper.solver.planner.kernels.chosen import (
    UNCHOSEN,
    ChosenWord,
    WordPose,
    copy_levels,
    link,
    settle,
)
from spellhelper.solver.planner.kernels.encoding import MAX_WORD, EncodedGame
from spellhelper.solver.planner.kernels.shortlist import Shortlist, admit, empty_level
from spellhelper.solver.planner.kernels.sifting import LetterStock, widen
from spellhelper.solver.planner.kernels.structs import Bytes, Ints, Shorts, Struct
from spellhelper.solver.planner.kernels.tilesets import FULL_COLUMN, SIDE, TILES, TileSet

MAX_CHOICES = 2048
_STEPS_PER_CHOICE = 15


class PartialChoices(Struct):
    """Partial choices of tiles, by slot: two levels, of which one grows from the other."""

    tiles: Annotated[Shorts, 2 * MAX_CHOICES, MAX_WORD]
    level: Annotated[Ints, 2 * MAX_CHOICES, MAX_WORD]
    option_place: Annotated[Ints, TILES]
    option_tile: Annotated[Shorts, TILES]
    """The ways in which the choice at hand may grow."""
    word: ChosenWord
    pose: WordPose
    """The choice at hand."""
    shortlist: Shortlist
    work: int


@entry_point
def choose_tiles(
    game: EncodedGame,
    stock: LetterStock,
    left: TileSet,
    letters: Bytes,
    stars: int,
    appraiser: SweepAppraiser,
    choices: PartialChoices,
    halt: Bytes,
) -> int:
    """Beam search for the tiles of a word with exactly `stars` of the pinned stars.

    The stars are placed first, since they constrain the rest most; then the letters in order.
    Returns the level of the shortlist that holds the choices, ranked by their appraisal.
    """
    word, shortlist = choices.word, choices.shortlist
    word.length = len(letters)
    for place in range(word.length):
        choices.tiles[0, place], choices.level[0, place] = UNCHOSEN, SIDE - 1
    shortlist.count[0], shortlist.overflowed = 1, False
    level = 0
    for turn in range(stock.pinned_count + word.length):
        first, count = level * shortlist.width, shortlist.count[level]
        level = 1 - level
        empty_level(shortlist, level)
        for slot in range(first, first + count):
            if halt[0]:
                empty_level(shortlist, level)
                return level
            for place in range(word.length):
                word.tiles[place] = choices.tiles[slot, place]
            if turn < stock.pinned_count:
                options = _places_for_star(game, stock, letters, stars, word, choices, turn)
            else:
                options = _tiles_for_place(
                    game, stock, letters, word, choices, turn - stock.pinned_count
                )
            for option in range(options):
                place = choices.option_place[option]
                before, word.tiles[place] = word.tiles[place], choices.option_tile[option]
                _offer(game, left, appraiser, choices, slot, level)
                word.tiles[place] = before
    return level


@helper
def _places_for_star(
    game: EncodedGame,
    stock: LetterStock,
    letters: Bytes,
    stars: int,
    word: ChosenWord,
    choices: PartialChoices,
    turn: int,
) -> int:
    """List the options for one pinned star, which include leaving it out if enough are to come."""
    star, wanted, count = stock.pinned[turn], stars, 0
    for place in range(word.length):
        wanted -= word.tiles[place] != UNCHOSEN
    if wanted < stock.pinned_count - turn:
        choices.option_place[0], choices.option_tile[0], count = 0, word.tiles[0], 1
    if not wanted or game.shortest[star] > word.length:
        return count
    for place in range(word.length):
        if word.tiles[place] == UNCHOSEN and letters[place] == game.letter[star]:
            word.tiles[place] = star
            choices.option_place[count], choices.option_tile[count] = place, star
            count += _columns_for(stock, letters, word, 0) != 0
            word.tiles[place] = UNCHOSEN
    return count


@helper
def _tiles_for_place(
    game: EncodedGame,
    stock: LetterStock,
    letters: Bytes,
    word: ChosenWord,
    choices: PartialChoices,
    place: int,
) -> int:
    """List the options for the next letter."""
    if word.tiles[place] != UNCHOSEN:
        choices.option_place[0], choices.option_tile[0] = place, word.tiles[place]
        return 1
    columns, count = _columns_for(stock, letters, word, place), 0
    for index in range(stock.count[letters[place]]):
        tile = stock.tiles[letters[place], index]
        if columns >> tile // SIDE & 1 and _is_free(game, stock, word, tile, place):
            choices.option_place[count], choices.option_tile[count] = place, tile
            count += 1
    return count


@helper
def _is_free(
    game: EncodedGame, stock: LetterStock, word: ChosenWord, tile: int, place: int
) -> bool:
    is_free = not stock.is_pinned[tile] and game.shortest[tile] <= word.length
    for earlier in range(place):
        is_free &= word.tiles[earlier] != tile
    return bool(is_free)


@helper
def _columns_for(stock: LetterStock, letters: Bytes, word: ChosenWord, place: int) -> int:
    """The columns for a letter that follow the one before and lead on to the end of the word."""
    columns = FULL_COLUMN
    for later in range(word.length - 1, place - 1, -1):
        tile = word.tiles[later]
        own = stock.columns[letters[later]] if tile == UNCHOSEN else 1 << tile // SIDE
        columns = widen(columns) & own
    return columns & widen(1 << word.tiles[place - 1] // SIDE) if place else columns


@subroutine
def _offer(
    game: EncodedGame,
    left: TileSet,
    appraiser: SweepAppraiser,
    choices: PartialChoices,
    parent: int,
    level: int,
) -> None:
    """Appraise the tiles now in `choices.word`, and admit them if they beat the level's bar."""
    word, pose, shortlist = choices.word, choices.pose, choices.shortlist
    choices.work += _STEPS_PER_CHOICE
    link(word)
    copy_levels(word, choices.level[parent], pose.level)
    if not settle(word, pose, left):
        return
    rank = appraise(game, appraiser, word, pose, left)
    if rank > shortlist.bar[level]:
        slot = admit(shortlist, level, rank, choices.work)  # Each is the only one of its kind.
        copy_levels(word, pose.level, choices.level[slot])
        for place in range(word.length):
            choices.tiles[slot, place] = word.tiles[place]
