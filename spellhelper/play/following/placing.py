"""Deciding which game a newly seen board belongs to, and what it means for that game."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from spellhelper.board import Board, Cell
from spellhelper.errors import Message
from spellhelper.play.following.candidates import Clues
from spellhelper.play.following.explain import explain
from spellhelper.play.following.matching import (
    has_lost_tiles,
    is_obstructed,
    is_part_of,
    is_same_game,
    placements,
)
from spellhelper.play.game import Game
from spellhelper.play.line import Basis, Line, Turn, TurnKind
from spellhelper.reading import Reading

HIDDEN = Message("partly-hidden", "Part of the board is out of sight", "bring all of it into view.")
NO_KNOWN_WORD = Message(
    "unidentified-move", "This board does not follow from the last by a known word: no score added."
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


class _View(Enum):
    """How well a picture shows the present game, and so how much may be concluded from it."""

    CLEAR = auto()
    """Any move, even one that no word explains."""
    OBSTRUCTED = auto()
    """Only a move by the rules: an edge or a large cover hides more than it did."""
    GLIMPSE = auto()
    """Only a foreseen move: in a passing picture, the gap under a falling tile looks covered."""
    PART = auto()
    """No move: all that shows is as it was, even if the tiles out of sight spell a word."""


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
    view = _view(last, seen, sure=sure)
    if view is _View.PART:
        return Placed(Outcome.HIDDEN)
    # An empty board ends every cleared game, so it cannot lead back to an old one.
    for other in games if any(seen.board.columns) and view is not _View.GLIMPSE else games[:1]:
        known = clues if other is game else Clues(clues.lexicon, clues.widest)
        is_plain, is_glimpse = sure and not is_obstructed(seen), view is _View.GLIMPSE
        for placed in placements(seen, other.line.board):
            if later := explain(other, placed, known, sure=is_plain, only_foreseen=is_glimpse):
                return Placed(Outcome.FOLLOWED, other.visiting(later))
    if not sure:
        return Placed(Outcome.UNEXPLAINED)
    verdict = _without_a_word(game, seen, view)
    may_be_falling = not lasting and has_lost_tiles(last, seen)
    is_in_doubt = may_be_falling and verdict.outcome is not Outcome.HIDDEN
    return Placed(Outcome.UNEXPLAINED) if is_in_doubt else verdict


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
    warnings = tuple(text for text in line.last.reading.warnings if text != NO_KNOWN_WORD)
    seen = replace(line.last.reading, warnings=warnings)
    for other in candidates:
        for placed in placements(seen, other.line.board):
            later = explain(other, placed, clues)
            if later and later.uncorrected.last.kind is not TurnKind.UNIDENTIFIED:
                settled = later.last.settled | _moved(line, later.board)
                return other.visiting(later.with_last(settled=settled))
    return game


def _moved(line: Line, board: Board) -> frozenset[Cell]:
    """The corrected cells of a line's board, where `board` is that one in another frame."""
    drop = board.height - line.board.height
    is_as_wide = board.width == line.board.width
    return frozenset((row + drop, column) for row, column in line.last.settled if is_as_wide)


def _view(known: Reading, seen: Reading, *, sure: bool) -> _View:
    covers = {cell: doubt for cell, doubt in seen.doubts.items() if doubt.code == "covered"}
    is_obstructed_anew = is_obstructed(seen) and not is_obstructed(known)
    if is_obstructed_anew and is_part_of(replace(seen, doubts=covers), known):
        return _View.PART
    if covers and not sure:
        return _View.GLIMPSE
    return _View.OBSTRUCTED if is_obstructed_anew else _View.CLEAR


def _without_a_word(game: Game, seen: Reading, view: _View) -> Placed:
    line = game.line
    known = line.last.reading
    if is_part_of(seen, known):
        return Placed(Outcome.HIDDEN)
    is_whole_at_last = is_part_of(known, seen)
    is_like = seen.board.width == line.board.width and is_same_game(line.board, seen.board)
    if not is_like or (is_whole_at_last and not game.has_moves):
        return Placed(Outcome.NEW_GAME)
    if is_whole_at_last:
        return Placed(
            Outcome.FOLLOWED, game.visiting(line.with_turns(Turn(TurnKind.CORRECTION, seen)))
        )
    if view is _View.OBSTRUCTED:
        return Placed(Outcome.HIDDEN)
    placed = next(placements(seen, line.board))
    reading = replace(placed, warnings=(*placed.warnings, NO_KNOWN_WORD))
    return Placed(
        Outcome.FOLLOWED,
        game.visiting(line.with_turns(Turn(TurnKind.UNIDENTIFIED, reading, basis=Basis.UNKNOWN))),
    )
