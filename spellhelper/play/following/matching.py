"""Comparing a board that was just seen with one that is known, when either may be in doubt."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple, TypeAlias

from spellhelper.board import Board, Cell
from spellhelper.play.line import Turn, TurnKind
from spellhelper.reading import Reading

Place: TypeAlias = tuple[int, int]
"""(level above the floor, column), which is the same in frames of any height."""

MOST_EXCUSED = 8
"""More known tiles than this, all misread, are a cover: it might hide a move."""
LEAST_HIDDEN = 6
"""Fewer letters than this, gone with nothing falling, may be a word rather than a window."""
SAME_GAME_SHARE = 0.6


class Outline(NamedTuple):
    """A board's letters and blanks by place, and the places where it may be wrong."""

    letters: dict[Place, str]
    unsure: frozenset[Place]

    @classmethod
    def of(cls, reading: Reading, settled: frozenset[Cell] = frozenset()) -> Outline:
        floor = reading.board.height - 1
        letters = {(floor - row, column): t.letter for (row, column), t in reading.board.items()}
        return cls(letters, frozenset((floor - r, c) for r, c in {*reading.doubts, *settled}))

    @property
    def sure(self) -> dict[Place, str]:
        return {at: letter for at, letter in self.letters.items() if at not in self.unsure}

    def lowered(self, rows: int) -> Outline:
        """Without its bottom rows."""
        letters = {(up - rows, c): v for (up, c), v in self.letters.items() if up >= rows}
        return Outline(letters, frozenset((up - rows, c) for up, c in self.unsure if up >= rows))


def misfits(known: Turn, seen: Outline) -> int | None:
    """In how many places two boards differ, if doubts and corrections excuse them all."""
    expected = Outline.of(known.reading, known.settled)
    differing = {at for at, _ in expected.letters.items() ^ seen.letters.items()}
    contradicted = differing - expected.unsure
    if contradicted <= seen.unsure and len(contradicted) <= MOST_EXCUSED:
        return len(differing)
    return None


def merged(known: Turn, seen: Reading, rows: int = 0) -> Turn:
    """The best of two readings of one board, in the frame of `seen`, which has `rows` new rows.

    A tile is taken from the picture unless that is in doubt there or the player has set it. Once
    a word has borne a board out, its stars and digits stand: a pop-up's figures can pass for them.
    """
    drop = seen.board.height - rows - known.board.height
    settled = frozenset((row + drop, column) for row, column in known.settled)
    board, doubts = seen.board, dict(seen.doubts)
    kept = {*seen.doubts, *settled}
    if known.kind in (TurnKind.WORD, TurnKind.ROWS, TurnKind.CORRECTION):
        sure = (cell for cell, _ in known.board.items() if cell not in known.reading.doubts)
        kept |= {(r + drop, c) for r, c in sure if board[r + drop, c] != known.board[r, c]}
    for row, column in kept:
        if row < board.height - rows and (row, column) in board:
            board = board.with_tile((row, column), known.board[row - drop, column])
            doubts.pop((row, column), None)
            if doubt := known.reading.doubts.get((row - drop, column)):
                doubts[row, column] = doubt
    cut_off = seen.cut_off and known.reading.cut_off
    reading = replace(seen, board=board, doubts=doubts, cut_off=cut_off).without_past_warnings()
    return replace(known, reading=reading, settled=settled)


def is_obstructed(reading: Reading) -> bool:
    """Whether an edge or a cover, larger than a pop-up, may hide a move."""
    covered = sum(doubt.code == "covered" for doubt in reading.doubts.values())
    return reading.cut_off or covered > MOST_EXCUSED


def is_part_of(part: Reading, whole: Reading) -> bool:
    """Whether a reading, of any size, shows a board with some of its tiles out of sight."""
    letters = _sure_letters(part)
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


def has_lost_tiles(before: Reading, after: Reading) -> bool:
    return len(_sure_letters(after)) < len(_sure_letters(before))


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


def _sure_letters(reading: Reading) -> dict[Cell, str]:
    tiles = reading.board.items()
    return {at: tile.letter for at, tile in tiles if not tile.is_blank and at not in reading.doubts}
