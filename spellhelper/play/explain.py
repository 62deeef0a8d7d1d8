"""Working out what the player did, from the game so far and the board that is now seen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from spellhelper.play.matching import Outline, merged, misfits
from spellhelper.play.record import GameRecord, TurnKind
from spellhelper.reading import Reading
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.moves import all_moves
from spellhelper.solver.rules import Move

MAX_NEW_ROWS = 2
RECENT_TURNS = 3
"""A board may follow from any of this many, as one of them may be undone or misread."""
MAX_REMOVED = 70
"""No one word clears more tiles than this."""


class _Guess(NamedTuple):
    """How the game may have gone, before `rows` new rows rose."""

    record: GameRecord
    rows: int = 0


def explain(
    record: GameRecord,
    seen: Reading,
    lexicon: Lexicon,
    expected: Sequence[Move] = (),
    *,
    only_foreseen: bool = False,
) -> GameRecord | None:
    """The game after whatever gives the board `seen`: a word, planned steps, new rows or an undo.

    `seen` is as wide as the game. No change, the `expected` moves and the plan are foreseen:
    they are tried before any other.
    """
    if record.turns[-1].kind is TurnKind.UNIDENTIFIED:  # That may have been half of this move.
        before = record.until(len(record.turns) - 1)
        if later := explain(before, seen, lexicon, only_foreseen=only_foreseen):
            return later
    outline, hinted = Outline.of(seen), [record.with_move(move) for move in expected]
    later = _best_fit(_foreseen(record, outline, hinted), seen, outline)
    if later or only_foreseen:
        return later
    return _best_fit(_unforeseen(record, outline, lexicon, hinted), seen, outline)


def one_turn(
    record: GameRecord, seen: Reading, lexicon: Lexicon, score: int | None = None
) -> GameRecord | None:
    """The game after one word, which may have to make a given `score`, or new rows, or both."""
    outline = Outline.of(seen)
    return _best_fit(_searched(record, outline, lexicon, score), seen, outline)


def _best_fit(guesses: Iterable[_Guess], seen: Reading, outline: Outline) -> GameRecord | None:
    """The first guess that fits exactly, or else the one that needs the fewest excuses."""
    fits = []
    for guess in guesses:
        count = misfits(guess.record.turns[-1], outline.lowered(guess.rows))
        if count == 0:
            return _confirmed(guess, seen)
        if count is not None:
            fits.append((count, guess))
    return _confirmed(min(fits, key=lambda fit: fit[0])[1], seen) if fits else None


def _foreseen(record: GameRecord, seen: Outline, hinted: Sequence[GameRecord]) -> Iterator[_Guess]:
    """No change, the hint or the plan. If one of these fits, no other word is a better guess."""
    yield _Guess(record)
    for later in hinted:
        yield from (_Guess(later, rows) for rows in _possible_rows(record, seen))
    # Every cleared game ends on one empty board, which a game that has gone looks like too.
    if seen.letters:
        yield from map(_Guess, _along_plans(record))


def _unforeseen(
    record: GameRecord, seen: Outline, lexicon: Lexicon, hinted: Sequence[GameRecord]
) -> Iterator[_Guess]:
    earlier = [record.until(count) for count in range(len(record.turns) - 1, 0, -1)]
    yield from map(_Guess, earlier)
    yield from _searched(record, seen, lexicon)
    for before in earlier[: RECENT_TURNS - 1]:
        yield from _foreseen(before, seen, ())
        yield from _searched(before, seen, lexicon)
    # Two words may pass between pictures. Trying any first word would find false pairs.
    for later in hinted[:1]:
        yield from _searched(later, seen, lexicon)


def _along_plans(record: GameRecord) -> Iterator[GameRecord]:
    for course in record.courses:
        if (done := course.steps_done(record.board)) is not None:
            later = record
            for move in course.plan.moves[done:]:
                later = later.with_move(move)
                yield later


def _searched(
    record: GameRecord, seen: Outline, lexicon: Lexicon, score: int | None = None
) -> Iterator[_Guess]:
    """New rows alone, and each word that could have left the letters above them."""
    for rows in _possible_rows(record, seen):
        if rows and any(record.board.columns):
            yield _Guess(record, rows)
        alike: dict[object, list[Move]] = {}
        for move in _moves_within(record, seen.lowered(rows), lexicon):
            if score in (None, move.score):
                alike.setdefault(record.rules.play(record.board, move), []).append(move)
        for best, *others in alike.values():
            words = dict.fromkeys(move.word for move in others if move.word != best.word)
            yield _Guess(record.with_move(best, tuple(words)), rows)


def _possible_rows(record: GameRecord, seen: Outline) -> range:
    """How many new rows there may be: a new row is full."""
    full = [
        all((level, column) in seen.letters for column in range(record.board.width))
        for level in range(MAX_NEW_ROWS)
    ]
    return range([*full, False].index(False) + 1)


def _moves_within(record: GameRecord, seen: Outline, lexicon: Lexicon) -> list[Move]:
    """The moves that take about as many tiles as have gone, and only letters that have gone."""
    last = record.turns[-1]
    known = Outline.of(last.reading, last.settled)
    removed = len(known.letters) - len(seen.letters)
    slack = len(known.unsure) + len(seen.unsure)
    before = Counter((column, letter) for (_, column), letter in known.letters.items())
    after = Counter((column, letter) for (_, column), letter in seen.sure.items())
    if not -slack < removed <= MAX_REMOVED or (after - before).total() > len(known.unsure):
        return []
    gone = before - after
    within = {cell for cell, tile in record.board.items() if (cell[1], tile.letter) in gone}
    moves = all_moves(record.board, lexicon.without(record.played), record.rules, within)
    return [move for move in moves if abs(len(move.cleared) - removed) <= slack]


def _confirmed(guess: _Guess, seen: Reading) -> GameRecord:
    """A guessed game, brought up to date with the picture that bears it out."""
    record, last = guess.record, guess.record.turns[-1]
    turn = merged(last, seen, guess.rows)
    if guess.rows or (last.kind is TurnKind.WORD and turn.board != last.board):
        kind = TurnKind.ROWS if guess.rows else TurnKind.CORRECTION
        return record.with_turns(replace(turn, kind=kind, move=None, words=(), score=0))
    return replace(record, turns=(*record.turns[:-1], turn))
