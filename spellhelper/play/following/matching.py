"""Comparing a board that was just seen with one that is known, when either may be in doubt."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple, TypeAlias

from spellhelper.board import HIDDEN, Board, Cell
from spellhelper.play.line import Turn, TurnKind
from spellhelper.reading import Reading

Place: TypeAlias = tuple[int, int]
"""(level above the floor, column), which is the same in frames of any height."""

MOST_EXCUSED = 8
"""More known tiles than this, all misread, are a cover: it might hide a move."""
LEAST_HIDDEN = 6
"""Fewer letters than this, gone with nothing falling, may be a word rather than a window."""
SAME_GAME_SHARE = 0.6
MAX_NEW_ROWS = 4


class Outline(NamedTuple):
    """A board's letters and blanks by place, and the places where it may be wrong."""

    letters: dict[Place, str]
    unsure: frozenset[Place]
    marks: frozenset[tuple[Place, str]]
    """The tiles that have a star or a digit."""

    @classmethod
    def of(cls, reading: Reading, settled: frozenset[Cell] = frozenset()) -> Outline:
        floor = reading.board.height - 1
        tiles = {(floor - row, column): tile for (row, column), tile in reading.board.items()}
        unsure = {(floor - row, column) for row, column in (*reading.doubts, *settled)}
        return cls(
            {at: tile.letter for at, tile in tiles.items()},
            frozenset(unsure.union(at for at, tile in tiles.items() if tile.is_hidden)),
            frozenset((at, str(t)) for at, t in tiles.items() if t.star or t.min_length),
        )

    @property
    def sure(self) -> dict[Place, str]:
        return {at: letter for at, letter in self.letters.items() if at not in self.unsure}


def misfits(known: Turn, seen: Outline) -> int | None:
    """In how many places two boards differ, if doubts and corrections excuse them all.

    A hidden tile differs from no other, but too many of them may hide a move.
    """
    expected = Outline.of(known.reading, known.settled)
    differing = {at for at, _ in expected.letters.items() ^ seen.letters.items()}
    contradicted = differing - expected.unsure
    if not contradicted <= seen.unsure or len(contradicted) > MOST_EXCUSED:
        return None
    pairs = ((expected.letters.get(at), seen.letters.get(at)) for at in differing)
    return sum(None in pair or HIDDEN not in pair for pair in pairs)


def merged(known: Turn, seen: Reading) -> Turn:
    """The best of two readings of one board, in the frame of the known one if it fits that.

    A tile is taken from the picture unless that is in doubt there or the player has set it. Once
    a word has borne a board out, its stars and digits stand: a pop-up's figures can pass for them.
    """
    height = max(known.board.height, seen.board.tallest)
    old, new = (reframed(reading, height, known.board.width) for reading in (known.reading, seen))
    settled = frozenset((row + height - known.board.height, c) for row, c in known.settled)
    hidden = {cell for cell, tile in old.board.items() if tile.is_hidden}
    kept = {*(new.doubts.keys() - hidden), *settled}
    if known.kind in (TurnKind.WORD, TurnKind.ROWS, TurnKind.CORRECTION):
        sure = (cell for cell, _ in old.board.items() if cell not in old.doubts)
        kept |= {cell for cell in sure if new.board[cell] != old.board[cell]} - hidden
    board = new.board
    for cell in filter(board.__contains__, kept):
        board = board.with_tile(cell, old.board[cell])
    doubts = {cell: doubt for cell, doubt in new.doubts.items() if cell not in kept}
    doubts |= {cell: doubt for cell, doubt in old.doubts.items() if cell in kept}
    reading = replace(new, board=board, doubts=doubts, cut_off=new.cut_off and old.cut_off)
    return replace(known, reading=reading.without_past_warnings(), settled=settled)


def without_new_rows(reading: Reading) -> Iterator[Reading]:
    """A reading, and then as it was before each row that may have just risen.

    A new row is full, and several have tiles above them.
    """
    yield reading
    for _ in range(min(MAX_NEW_ROWS, max(1, reading.board.tallest - 1))):
        *rows, bottom = reading.board.tiles
        if not all(bottom):
            return
        board = Board(((None,) * len(bottom), *rows))
        falls = {
            (row, column): (row + 1, column) for row, column in reading.doubts if row < len(rows)
        }
        yield (reading := reading.moved(board, falls))


def is_obstructed(reading: Reading) -> bool:
    """Whether an edge or a cover, larger than a pop-up, may hide a move."""
    covered = sum(doubt.code == "covered" for doubt in reading.doubts.values())
    return reading.cut_off or covered > MOST_EXCUSED


def is_part_of(part: Reading, whole: Reading) -> bool:
    """Whether a reading, of any size, shows a board with some of its tiles out of sight."""
    letters = sure_letters(part)
    everything = {cell: tile.letter for cell, tile in whole.board.items() if not tile.is_blank}
    missing = len(everything) - len(letters)
    if not letters or missing <= 0:
        return missing > 0
    top, left = min(letters)
    for row, column in everything:
        placed = {(r - top + row, c - left + column): v for (r, c), v in letters.items()}
        if all(everything.get(at) == v or at in whole.doubts for at, v in placed.items()):
            unclear = {(r - top + row, c - left + column) for r, c in part.doubts}
            gone = everything.keys() - placed.keys() - unclear
            is_topped = bool(gone) and all(at[0] < row for at in gone)
            return missing >= LEAST_HIDDEN or is_obstructed(part) or is_topped
    return False


def is_same_game(before: Board, after: Board) -> bool:
    """Whether a board of the same width is still much like an earlier one."""
    old, new = _stacks(before), _stacks(after)
    shared = sum(
        block.size
        for was, now in zip(old, new, strict=True)
        for block in SequenceMatcher(None, was, now).get_matching_blocks()
    )
    has_only_lost = all(
        all(letter in remaining for letter in now)
        for remaining, now in zip(map(iter, old), new, strict=True)
    )
    return has_only_lost or shared >= SAME_GAME_SHARE * max(len("".join(old)), len("".join(new)))


def reframed(reading: Reading, height: int, width: int, shift: int = 0) -> Reading:
    """The reading in a frame with the same floor, its tiles moved `shift` columns to the right."""
    old, drop = reading.board, height - reading.board.height
    if not drop and not shift and width == old.width:
        return reading
    rows = [[old[row - drop, column - shift] for column in range(width)] for row in range(height)]
    board = Board(tuple(map(tuple, rows)))
    moves = {(r, c): (r + drop, c + shift) for r, c in {*reading.doubts, *reading.faces}}
    lattice = reading.lattice
    if lattice:
        lattice = lattice.shifted(-shift * lattice.cell_width, -drop * lattice.cell_height)
        lattice = replace(lattice, rows=height, columns=width)
    inside = {cell: to for cell, to in moves.items() if to in board}
    return replace(reading.moved(board, inside), lattice=lattice)


def placements(reading: Reading, frame: Board) -> Iterator[Reading]:
    """Every way to put a reading in a game's frame. Empty edge columns may not have been seen."""
    used = [index for index, column in enumerate(reading.board.columns) if column] or [0]
    height = max(frame.height, reading.board.tallest)
    shifts = range(-used[0], frame.width - used[-1])
    for shift in [0] if reading.board.width == frame.width else shifts:
        yield reframed(reading, height, frame.width, shift)


def _stacks(board: Board) -> list[str]:
    return ["".join(tile.letter for tile in column) for column in board.columns]


def sure_letters(reading: Reading) -> dict[Cell, str]:
    tiles = reading.board.items()
    return {at: tile.letter for at, tile in tiles if not tile.is_blank and at not in reading.doubts}
