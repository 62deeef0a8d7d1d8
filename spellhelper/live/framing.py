"""Fitting readings to one frame of rows and columns, however much of it a picture shows."""

from collections.abc import Iterator
from dataclasses import replace

from spellhelper.board import Board
from spellhelper.editions import SHORTEST_TOWER, TOWER_HEIGHTS
from spellhelper.reading import Reading


def tallest(board: Board) -> int:
    return max(map(len, board.columns))


def reframed(reading: Reading, height: int, width: int, shift: int = 0) -> Reading:
    """The reading in a frame with the same floor, its tiles moved `shift` columns to the right."""
    old, drop = reading.board, height - reading.board.height
    rows = [[old[row - drop, column - shift] for column in range(width)] for row in range(height)]
    board = Board(tuple(map(tuple, rows)))
    moved = {(row + drop, column + shift): doubt for (row, column), doubt in reading.doubts.items()}
    lattice = reading.lattice
    if lattice:
        lattice = lattice.shifted(-shift * lattice.cell_width, -drop * lattice.cell_height)
        lattice = replace(lattice, rows=height, columns=width)
    doubts = {cell: doubt for cell, doubt in moved.items() if cell in board}
    return replace(reading, board=board, doubts=doubts, lattice=lattice)


def placements(reading: Reading, frame: Board) -> Iterator[Reading]:
    """Every way to put a reading in a game's frame. Empty edge columns may not have been seen."""
    used = [index for index, column in enumerate(reading.board.columns) if column] or [0]
    height = max(frame.height, tallest(reading.board))
    shifts = range(-used[0], frame.width - used[-1])
    for shift in [0] if reading.board.width == frame.width else shifts:
        yield reframed(reading, height, frame.width, shift)


def with_headroom(reading: Reading, rows: int = 1) -> Reading:
    """The reading with empty rows on top to grow into, as far as its tower and picture go."""
    board, lattice = reading.board, reading.lattice
    assert lattice
    in_picture = board.height + int(lattice.top / lattice.cell_height + 0.1)
    wanted = min(tallest(board) + rows, TOWER_HEIGHTS.get(board.width, 0), in_picture)
    return reading if reading.cut_off else reframed(reading, max(board.height, wanted), board.width)


def is_whole_tower(reading: Reading) -> bool:
    board = reading.board
    return board.width in TOWER_HEIGHTS and board.height >= SHORTEST_TOWER and not reading.cut_off


def merit(reading: Reading) -> tuple[bool, int]:
    """Among grids seen at once, the highest is the likeliest to be the game."""
    return reading.board.width in TOWER_HEIGHTS, sum(map(len, reading.board.columns))
