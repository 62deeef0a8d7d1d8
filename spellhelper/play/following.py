"""Deciding which game a newly seen board belongs to, and what it means for that game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from spellhelper.editions import TOWER_SIZES
from spellhelper.errors import Message
from spellhelper.play.explain import explain, one_turn
from spellhelper.play.matching import (
    has_lost_tiles,
    is_obstructed,
    is_part_of,
    is_same_game,
    placements,
)
from spellhelper.play.record import GameRecord, Turn, TurnKind
from spellhelper.reading import Reading
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.rules import Move

MOST_UNDONE = 1
"""A board from further back than this many words starts another try, and both games are kept."""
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
    record: GameRecord | None = None
    """The game that the board belongs to, if it is `FOLLOWED`."""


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
    """Whether a picture is of this game, by its look or its size, rather than of another grid."""
    return reading.edition is not None or (reading.board.height, reading.board.width) in TOWER_SIZES


def place(
    games: Sequence[GameRecord],
    seen: Reading,
    lexicon: Lexicon,
    widest: Callable[[], Lexicon],
    expected: Sequence[Move],
    *,
    sure: bool,
    lasting: bool,
) -> Placed:
    """Find a board's place in the present game, which comes first, or in another recent one.

    Unless the board is `sure`, only a word of `lexicon` or another rule can explain it. Unless
    it is `lasting` too, tiles may not go unexplained: the game may have stalled as they fell.
    """
    if not games:
        return Placed(Outcome.NEW_GAME if sure else Outcome.UNEXPLAINED)
    game, last = games[0], games[0].turns[-1].reading
    view = _view(last, seen, sure=sure)
    if view is _View.PART:
        return Placed(Outcome.HIDDEN)
    # An empty board ends every cleared game, so it cannot lead back to an old one.
    for other in games if any(seen.board.columns) and view is not _View.GLIMPSE else games[:1]:
        moves = expected if other is game else ()
        for placed in placements(seen, other.board):
            if later := explain(other, placed, lexicon, moves, only_foreseen=view is _View.GLIMPSE):
                is_replay = len(other.played) - len(later.played) > MOST_UNDONE
                return Placed(Outcome.FOLLOWED, later.forked() if is_replay else later)
    if not sure:
        return Placed(Outcome.UNEXPLAINED)
    if not is_obstructed(seen):
        for placed in placements(seen, game.board):
            is_like = is_same_game(game.board, placed.board)  # The widest list is slow to load.
            if is_like and (later := one_turn(game, placed, widest())):
                return Placed(Outcome.FOLLOWED, later)
    verdict = _without_a_word(game, seen, view)
    may_be_falling = not lasting and has_lost_tiles(last, seen)
    is_in_doubt = may_be_falling and verdict.outcome is not Outcome.HIDDEN
    return Placed(Outcome.UNEXPLAINED) if is_in_doubt else verdict


def _view(known: Reading, seen: Reading, *, sure: bool) -> _View:
    covers = {cell: doubt for cell, doubt in seen.doubts.items() if doubt.code == "covered"}
    is_obstructed_anew = is_obstructed(seen) and not is_obstructed(known)
    if is_obstructed_anew and is_part_of(replace(seen, doubts=covers), known):
        return _View.PART
    if covers and not sure:
        return _View.GLIMPSE
    return _View.OBSTRUCTED if is_obstructed_anew else _View.CLEAR


def _without_a_word(game: GameRecord, seen: Reading, view: _View) -> Placed:
    known = game.turns[-1].reading
    if is_part_of(seen, known):
        return Placed(Outcome.HIDDEN)
    is_whole_at_last = is_part_of(known, seen)
    is_like = seen.board.width == game.board.width and is_same_game(game.board, seen.board)
    if not is_like or (is_whole_at_last and not game.has_moves):
        return Placed(Outcome.NEW_GAME)
    if is_whole_at_last:
        return Placed(Outcome.FOLLOWED, game.with_turns(Turn(TurnKind.CORRECTION, seen)))
    if view is _View.OBSTRUCTED:
        return Placed(Outcome.HIDDEN)
    placed = next(placements(seen, game.board))
    reading = replace(placed, warnings=(*placed.warnings, NO_KNOWN_WORD))
    return Placed(Outcome.FOLLOWED, game.with_turns(Turn(TurnKind.UNIDENTIFIED, reading)))
