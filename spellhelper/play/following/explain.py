"""Working out what the player did, from the game so far and the board that is now seen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from spellhelper.play.following.matching import Outline, merged, misfits
from spellhelper.play.game import Game
from spellhelper.play.guide import Guide
from spellhelper.play.line import Line, Turn, TurnKind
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

    line: Line
    rows: int = 0


def explain(
    game: Game,
    seen: Reading,
    lexicon: Lexicon,
    expected: Sequence[Move] = (),
    *,
    only_foreseen: bool = False,
) -> Line | None:
    """The line that gives the board `seen`: a known one, or one with words or rows added.

    `seen` is as wide as the game. No change, the turns ahead of the cursor, the `expected` moves
    and the plan are foreseen: they are tried before any other.
    """
    line, outline = game.line, Outline.of(seen)
    if (base := line.uncorrected).last.kind is TurnKind.UNIDENTIFIED and not base.last.words:
        before = replace(Game.of(base.until(len(base) - 1)), guides=game.guides)
        if later := explain(before, seen, lexicon, only_foreseen=only_foreseen):
            return later  # That turn was half of this move, or a misread picture of it.
    hinted = [line.with_move(move) for move in expected]
    later = _best_fit(_foreseen(game, outline, hinted, lexicon), seen, outline)
    if later or only_foreseen:
        return later
    return _best_fit(_unforeseen(game, outline, lexicon, hinted), seen, outline)


def one_turn(line: Line, seen: Reading, lexicon: Lexicon, score: int | None = None) -> Line | None:
    """The game after one word, which may have to make a given `score`, or new rows, or both."""
    outline = Outline.of(seen)
    return _best_fit(_searched(line, outline, lexicon, score), seen, outline)


def _best_fit(guesses: Iterable[_Guess], seen: Reading, outline: Outline) -> Line | None:
    """The first guess that fits exactly, or else the one that needs the fewest excuses."""
    fits = []
    for guess in guesses:
        count = misfits(guess.line.last, outline.lowered(guess.rows))
        if count == 0:
            return _confirmed(guess, seen)
        if count is not None:
            fits.append((count, guess))
    return _confirmed(min(fits, key=lambda fit: fit[0])[1], seen) if fits else None


def _foreseen(
    game: Game, seen: Outline, hinted: Sequence[Line], lexicon: Lexicon
) -> Iterator[_Guess]:
    """If one of these fits, no other word is a better guess."""
    line = game.line
    yield _Guess(line)
    # Every cleared game ends on one empty board, which a game that has gone looks like too.
    yield from map(_Guess, islice(game.ahead(), None if seen.letters else 1))
    for later in hinted:
        yield from (_Guess(later, rows) for rows in _possible_rows(line, seen))
    if seen.letters:
        yield from map(_Guess, _along_plans(game.guides, line, lexicon))


def _unforeseen(
    game: Game, seen: Outline, lexicon: Lexicon, hinted: Sequence[Line]
) -> Iterator[_Guess]:
    line = game.line
    earlier = [line.until(count) for count in range(len(line) - 1, 0, -1)]
    yield from map(_Guess, earlier)
    for other in game.lines if seen.letters else ():
        counts = range(len(other), other.shared_with(line), -1)
        yield from (_Guess(other.until(count)) for count in counts)
    yield from _searched(line, seen, lexicon)
    ends = [other for other in game.lines if other.shared_with(line) < len(other)]
    for start in (*ends, *earlier[: RECENT_TURNS - 1]):
        if seen.letters:
            yield from map(_Guess, _along_plans(game.guides, start, lexicon))
        yield from _searched(start, seen, lexicon)
    # Two words may pass between pictures. Trying any first word would find false pairs.
    for later in hinted[:1]:
        yield from _searched(later, seen, lexicon)


def _along_plans(guides: Iterable[Guide], line: Line, lexicon: Lexicon) -> Iterator[Line]:
    for guide in guides:
        if (done := guide.steps_done(line.board, lexicon)) is not None:
            later = line
            for move in guide.plan.moves[done:]:
                later = later.with_move(move)
                yield later


def _searched(
    line: Line, seen: Outline, lexicon: Lexicon, score: int | None = None
) -> Iterator[_Guess]:
    """New rows alone, and each word that could have left the letters above them."""
    for rows in _possible_rows(line, seen):
        if rows and any(line.board.columns):
            yield _Guess(line, rows)
        alike: dict[object, list[Move]] = {}
        for move in _moves_within(line, seen.lowered(rows), lexicon):
            if score in (None, move.score):
                alike.setdefault(line.rules.play(line.board, move), []).append(move)
        for moves in alike.values():
            yield _Guess(line.with_turns(line.last.after(moves[0], line.rules).among(moves)), rows)


def _possible_rows(line: Line, seen: Outline) -> range:
    """How many new rows there may be: a new row is full."""
    full = [
        all((level, column) in seen.letters for column in range(line.board.width))
        for level in range(MAX_NEW_ROWS)
    ]
    return range([*full, False].index(False) + 1)


def _moves_within(line: Line, seen: Outline, lexicon: Lexicon) -> list[Move]:
    """The moves that take about as many tiles as have gone, and only letters that have gone."""
    last = line.last
    known = Outline.of(last.reading, last.settled)
    removed = len(known.letters) - len(seen.letters)
    slack = len(known.unsure) + len(seen.unsure)
    before = Counter((column, letter) for (_, column), letter in known.letters.items())
    after = Counter((column, letter) for (_, column), letter in seen.sure.items())
    if not -slack < removed <= MAX_REMOVED or (after - before).total() > len(known.unsure):
        return []
    gone = before - after
    within = {cell for cell, tile in line.board.items() if (cell[1], tile.letter) in gone}
    moves = all_moves(line.board, lexicon.without(line.played), line.rules, within)
    return [move for move in moves if abs(len(move.cleared) - removed) <= slack]


def _confirmed(guess: _Guess, seen: Reading) -> Line:
    """A guessed game, brought up to date with the picture that bears it out."""
    line, last = guess.line, guess.line.last
    turn = merged(last, seen, guess.rows)
    if guess.rows or turn.board != last.board:
        kind = TurnKind.ROWS if guess.rows else TurnKind.CORRECTION
        return line.with_turns(Turn(kind, turn.reading, settled=turn.settled))
    return line.until(len(line) - 1).with_turns(turn)
