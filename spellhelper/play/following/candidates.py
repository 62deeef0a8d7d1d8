"""Which words may have led from one board to the next, as several often do."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from heapq import nlargest
from typing import NamedTuple

from spellhelper.board import Board, Cell, Tile
from spellhelper.play.following.matching import Outline, Place, misfits
from spellhelper.play.line import Basis, Line, Turn
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.moves import all_moves
from spellhelper.solver.rules import Move

MAX_REMOVED = 70
"""No one word clears more tiles than this."""


class Clues(NamedTuple):
    """What tells which word was played, other than the boards."""

    lexicon: Lexicon
    widest: Callable[[], Lexicon]
    """Gives every word that the game might take. It is slow the first time."""
    hints: Sequence[Move] = ()
    """The moves on show. They are likely, but being shown proves nothing."""
    selected: Sequence[Collection[Place]] = ()
    """The tiles that were selected, frame by frame, before the word went."""


def possible_moves(line: Line, seen: Outline, clues: Clues, *, widely: bool) -> list[Move]:
    """The moves that take about as many tiles as have gone, and only letters that have gone.

    The commonest words come first. Sought `widely`, they include those that are not listed.
    """
    last = line.last
    known = Outline.of(last.reading, last.settled)
    removed = len(known.letters) - len(seen.letters)
    slack = len(known.unsure) + len(seen.unsure)
    before = Counter((column, letter) for (_, column), letter in known.letters.items())
    after = Counter((column, letter) for (_, column), letter in seen.sure.items())
    if not -slack < removed <= MAX_REMOVED or (after - before).total() > len(known.unsure):
        return []
    gone = before - after
    tiles = {cell: tile for cell, tile in line.board.items() if (cell[1], tile.letter) in gone}
    within = _path_cells(line, tiles, removed - slack)
    played = [turn.words[0] for turn in line.turns if len(turn.words) == 1]
    moves: list[Move] = []
    for lexicon in [clues.lexicon, clues.widest()] if widely else [clues.lexicon]:
        others = lexicon.without([*played, *(move.word for move in moves)])
        moves += all_moves(line.board, others, line.rules, within)
    return sorted(
        (move for move in moves if abs(len(move.cleared) - removed) <= slack),
        key=lambda move: (clues.lexicon.refusal_odds(move.word), len(move.word)),
    )


def _path_cells(line: Line, gone: Mapping[Cell, Tile], least: int) -> set[Cell]:
    """The cells of any word that clears `least` tiles or more, all among those that may be `gone`.

    A long word takes its neighbours too, which rules out most cells and so most of the search.
    """
    board, rules = line.board, line.rules

    def sweeps(length: int) -> dict[Cell, int]:
        swept = {cell: rules.swept(board, cell, length) for cell in gone}
        return {cell: len(tiles) for cell, tiles in swept.items() if tiles.keys() <= gone.keys()}

    short = sweeps(rules.min_length)
    may_be_short = sum(nlargest(rules.long_word - 1, short.values())) >= least
    return set(short if may_be_short else sweeps(rules.long_word))


def with_rivals(line: Line, first: int, seen: Outline, clues: Clues) -> Line:
    """The line, which ends on `seen`, with the options of each word from turn `first` on."""
    for index, turn in enumerate(line.turns[first:], start=first):
        if turn.move:
            after = seen if index == len(line) - 1 else Outline.of(turn.reading)
            rival = _with_options(line.until(index), turn.move, after, clues)
            basis = Basis.UNKNOWN if turn.basis is Basis.UNKNOWN else rival.basis
            line = line.with_turn(index, replace(rival, basis=basis))
    return line


def _with_options(line: Line, guess: Move, seen: Outline, clues: Clues) -> Turn:
    """The turn that leads to `seen`, by any of the moves that fit it as well as the best."""
    moves = dict.fromkeys([guess, *possible_moves(line, seen, clues, widely=True)])
    clearings = {move.cleared: move for move in moves}
    turns = {cells: line.last.after(move, line.rules) for cells, move in clearings.items()}
    fits = {
        cleared: (count, len(Outline.of(turn.reading).marks ^ seen.marks))
        for cleared, turn in turns.items()
        if (count := misfits(turn, seen)) is not None
    }
    best = min(fits.values())
    fitting = [move for move in moves if fits.get(move.cleared) == best]
    fitting = _as_selected(fitting, line.board, clues.selected)
    turn = turns[fitting[0].cleared]
    alike = [move for move in fitting if turns[move.cleared].board == turn.board]
    # A cover can hide the difference between two boards.
    return replace(turn, basis=turn.basis if alike == fitting else Basis.UNKNOWN).among(alike)


def _as_selected(
    moves: list[Move], board: Board, selected: Sequence[Collection[Place]]
) -> list[Move]:
    """The moves whose paths begin as the selection grew, if any do.

    Its last tiles may have come between two frames, so a longer word is only less likely.
    """
    for count, places in enumerate(reversed(selected)):
        cells = {(board.height - 1 - level, column) for level, column in places}
        if not (fitting := [move for move in moves if set(move.path[: len(cells)]) == cells]):
            break
        moves = fitting if count else sorted(fitting, key=lambda move: len(move.path) > len(cells))
    return moves
