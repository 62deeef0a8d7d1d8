"""Deciding which game a newly seen board belongs to, and what it means for that game."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from spellhelper.board import Board
from spellhelper.errors import Message, code_of
from spellhelper.play.following.candidates import Clues
from spellhelper.play.following.explain import explain
from spellhelper.play.following.matching import (
    is_obstructed,
    is_part_of,
    is_same_game,
    placements,
    sure_letters,
)
from spellhelper.play.game import Game
from spellhelper.play.line import Basis, Turn, TurnKind
from spellhelper.reading import Reading

HIDDEN = Message("partly-hidden", "Part of the board is out of sight", "bring all of it into view.")
NO_KNOWN_WORD = Message(
    "unidentified-move", "This board does not follow from the last by a known word."
)


class Outcome(Enum):
    FOLLOWED = auto()
    """The board has its place in a game: the same board, a later one, or an earlier one."""
    NEW_GAME = auto()
    HIDDEN = auto()
    """It is the game's board, with a part out of sight. Nothing changes."""
    UNEXPLAINED = auto()
    """No rule explains it, and it may be a passing frame. Nothing changes."""


class Placed(NamedTuple):
    outcome: Outcome
    game: Game | None = None
    """If it is `FOLLOWED`, the game that the board belongs to, with its cursor there."""


def is_tower(reading: Reading) -> bool:
    """Whether a picture that carries on no game is of this one, rather than of another grid.

    A full grid of plain letters is a word search, whatever its size, unless it looks like the game.
    """
    board = reading.board
    tiles = [tile for row in board.tiles for tile in row]
    has_fallen = board == Board.from_columns(board.columns, board.height)
    is_plain = all(tile and not (tile.is_blank or tile.star or tile.min_length) for tile in tiles)
    return reading.edition is not None or (has_fallen and not is_plain)


def place(
    games: Sequence[Game], seen: Reading, clues: Clues, *, sure: bool, lasting: bool
) -> Placed:
    """Find a board's place in the present game, which comes first, or in another recent one.

    Unless the board is `sure`, only a listed word or another rule can explain it. Unless
    it is `lasting` too, tiles may not go unexplained: the game may have stalled as they fell.
    """
    if not games:
        return Placed(Outcome.NEW_GAME if sure else Outcome.UNEXPLAINED)
    game, last = games[0], games[0].line.last.reading
    covers = {cell: doubt for cell, doubt in seen.doubts.items() if doubt.code == "covered"}
    hides_more = is_obstructed(seen) and not is_obstructed(last)
    if hides_more and is_part_of(replace(seen, doubts=covers), last):
        return Placed(Outcome.HIDDEN)  # Even if the tiles out of sight spell a word.
    # In a passing picture, the gap under a falling tile looks covered.
    is_glimpse, is_plain = bool(covers) and not sure, sure and not is_obstructed(seen)
    # An empty board ends every cleared game, so it cannot lead back to an old one.
    for other in games if any(seen.board.columns) and not is_glimpse else games[:1]:
        known = clues if other is game else Clues(clues.lexicon, clues.widest)
        for placed in placements(seen, other.line.board):
            if later := explain(
                other, placed, known, sure=is_plain, lasting=lasting, only_foreseen=is_glimpse
            ):
                return Placed(Outcome.FOLLOWED, other.visiting(later))
    if not sure:
        return Placed(Outcome.UNEXPLAINED)
    is_like = seen.board.width == last.board.width and is_same_game(last.board, seen.board)
    is_whole_at_last = is_part_of(last, seen)
    if is_part_of(seen, last) or (is_like and hides_more and not is_whole_at_last):
        return Placed(Outcome.HIDDEN)
    if not lasting and len(sure_letters(seen)) < len(sure_letters(last)):
        return Placed(Outcome.UNEXPLAINED)
    if not is_like or (is_whole_at_last and not game.has_moves):
        return Placed(Outcome.NEW_GAME)
    turn = Turn(TurnKind.CORRECTION, seen)
    if not is_whole_at_last:
        placed = next(placements(seen, last.board))
        reading = replace(placed, warnings=(*placed.warnings, NO_KNOWN_WORD))
        turn = Turn(TurnKind.UNIDENTIFIED, reading, basis=Basis.UNKNOWN)
    return Placed(Outcome.FOLLOWED, game.visiting(game.line.with_turns(turn)))


def reconsidered(games: Sequence[Game], clues: Clues) -> Game:
    """The present game, which comes first, once the player has corrected its board.

    A board that had no place while it was misread may have one now, in any of the games.
    """
    game = games[0]
    line, origin = game.line, game.line.uncorrected.last
    if origin.kind is TurnKind.UNIDENTIFIED:
        candidates = games[:1]
    elif not game.has_moves:
        candidates = games[1:]
    else:
        return game
    warnings = tuple(
        text for text in line.last.reading.warnings if code_of(text) != NO_KNOWN_WORD.code
    )
    seen = replace(line.last.reading, warnings=warnings)
    for other in candidates:
        for placed in placements(seen, other.line.board):
            later = explain(other, placed, clues)
            if later and later.uncorrected.last.kind is not TurnKind.UNIDENTIFIED:
                drop = later.board.height - line.board.height
                settled = {(row + drop, column) for row, column in line.last.settled}
                if later.board.width == line.board.width:
                    later = later.with_last(settled=later.last.settled | settled)
                return other.visiting(later)
    return game
