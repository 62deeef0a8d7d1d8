"""Working out what the player did, from the game so far and the board that is now seen."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from spellhelper.play.following.candidates import Clues, possible_moves, with_rivals
from spellhelper.play.following.matching import Outline, merged, misfits, without_new_rows
from spellhelper.play.game import Game
from spellhelper.play.guide import Guide
from spellhelper.play.line import Basis, Line, Turn, TurnKind, may_be_equal
from spellhelper.reading import Reading
from spellhelper.solver.lexicon import Lexicon

RECENT_TURNS = 3
"""A board may follow from any of this many, as one of them may be undone or misread."""


class _Guess(NamedTuple):
    """How the game may have gone, before `rows` new rows rose."""

    line: Line
    rows: int = 0


def explain(
    game: Game,
    seen: Reading,
    clues: Clues,
    *,
    sure: bool = True,
    lasting: bool = True,
    only_foreseen: bool = False,
) -> Line | None:
    """The line that gives the board `seen`: a known one, or one with words or rows added.

    `seen` is as wide as the game. No change, the turns ahead of the cursor, the hint and the plan
    are foreseen: they are tried before any other. Only a `sure` board may follow by a word that
    the player's list lacks. Only in a `lasting` one do unclear cells make another word likelier:
    a tile that is still falling looks like one that has gone.
    """
    line, readings = game.line, [*without_new_rows(seen)]
    if (base := line.uncorrected).last.kind is TurnKind.UNIDENTIFIED and not base.last.words:
        before = replace(Game.of(base.until(len(base) - 1)), guides=game.guides)
        words = Clues(clues.lexicon, clues.widest)
        later = explain(
            before, seen, words, sure=sure, lasting=lasting, only_foreseen=only_foreseen
        )
        if later:
            return later  # That turn was half of this move, or a misread picture of it.
    outlines = [*map(Outline.of, readings)]
    guess = _best_fit(_foreseen(game, outlines, clues), outlines)
    if not guess and not only_foreseen:
        guess = _best_fit(_unforeseen(game, outlines, clues, sure=sure), outlines)
    if not guess:
        return None
    known = max(map(guess.line.shared_with, game.lines))
    if len(guess.line) != len(line) + 1 or guess.line.shared_with(line) < len(line):
        clues = clues._replace(selected=())
    elif clues.selected:
        known = len(line)  # The second time round, the word may be another.
    later = with_rivals(guess.line, known, outlines[guess.rows], clues)
    if seen.doubts and not lasting and later.board != guess.line.board:
        return None
    for reading in reversed(readings[: guess.rows]):
        later = _updated(later.with_row(), reading)
    return later if guess.rows else _updated(later, seen)


def _best_fit(guesses: Iterable[_Guess], seen: Sequence[Outline]) -> _Guess | None:
    """The first guess that fits exactly, or else the one that needs the fewest excuses."""
    fits = []
    for guess in guesses:
        count = misfits(guess.line.last, seen[guess.rows])
        if count == 0:
            return guess
        if count is not None:
            fits.append((count, guess))
    return min(fits, key=lambda fit: fit[0])[1] if fits else None


def _foreseen(game: Game, seen: Sequence[Outline], clues: Clues) -> Iterator[_Guess]:
    """If one of these fits, no other board is a better guess."""
    line = game.line
    yield _Guess(line)
    # Every cleared game ends on one empty board, which a game that has gone looks like too.
    yield from map(_Guess, islice(game.ahead(), None if seen[0].letters else 1))
    for later in map(line.with_move, clues.hints):
        yield from (_Guess(later, rows) for rows in range(len(seen)))
    if seen[0].letters:
        yield from map(_Guess, _along_plans(game.guides, line, clues.lexicon))


def _unforeseen(
    game: Game, seen: Sequence[Outline], clues: Clues, *, sure: bool
) -> Iterator[_Guess]:
    line, lexicon = game.line, clues.lexicon
    earlier = [line.until(count) for count in range(len(line) - 1, 0, -1)]
    yield from map(_Guess, earlier)
    for other in game.lines if seen[0].letters else ():
        counts = range(len(other), other.shared_with(line), -1)
        yield from (_Guess(other.until(count)) for count in counts)
    yield from _searched(line, seen, clues, widely=False)
    if sure:
        yield from _searched(line, seen, clues, widely=True)
    ends = [other for other in game.lines if other.shared_with(line) < len(other)]
    for start in (*ends, *earlier[: RECENT_TURNS - 1]):
        if seen[0].letters:
            yield from map(_Guess, _along_plans(game.guides, start, lexicon))
        yield from _searched(start, seen, clues, widely=False)
    # Two words may pass between pictures. Trying any first word would find false pairs, and even
    # these may have come in the other order, for other points.
    for hint in clues.hints[:1]:
        first = line.with_move(hint).with_last(basis=Basis.UNKNOWN)
        yield from _searched(first, seen, clues, widely=False)


def _along_plans(guides: Iterable[Guide], line: Line, lexicon: Lexicon) -> Iterator[Line]:
    for guide in guides:
        if (done := guide.steps_done(line.board, lexicon)) is not None:
            later = line
            for move in guide.plan.moves[done:]:
                later = later.with_move(move)
                yield later


def _searched(
    line: Line, seen: Sequence[Outline], clues: Clues, *, widely: bool
) -> Iterator[_Guess]:
    """New rows alone, and each word that could have left the letters above them."""
    for rows, outline in enumerate(seen):
        if rows and any(line.board.columns):
            yield _Guess(line, rows)
        for move in possible_moves(line, outline, clues, widely=widely):
            yield _Guess(line.with_move(move), rows)


def _updated(line: Line, seen: Reading) -> Line:
    """A line brought up to date with its picture. Seeing a hidden tile is no correction."""
    turn = merged(line.last, seen)
    if may_be_equal(turn.board, line.board):
        return line.with_turn(len(line) - 1, turn)
    return line.with_turns(Turn(TurnKind.CORRECTION, turn.reading, settled=turn.settled))
