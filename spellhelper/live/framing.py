"""How much of a picture to watch, and which of its grids."""

from spellhelper.editions import SHORTEST_TOWER, TOWER_HEIGHTS
from spellhelper.play.following.matching import reframed
from spellhelper.reading import Reading


def with_headroom(reading: Reading, rows: int = 1) -> Reading:
    """The reading with empty rows on top to grow into, as far as its tower and picture go."""
    board, lattice = reading.board, reading.lattice
    assert lattice
    in_picture = board.height + int(lattice.top / lattice.cell_height + 0.1)
    wanted = min(board.tallest + rows, TOWER_HEIGHTS.get(board.width, 0), in_picture)
    return reading if reading.cut_off else reframed(reading, max(board.height, wanted), board.width)


def is_whole_tower(reading: Reading) -> bool:
    board = reading.board
    return board.width in TOWER_HEIGHTS and board.height >= SHORTEST_TOWER and not reading.cut_off


def merit(reading: Reading) -> tuple[bool, int]:
    """Among grids seen at once, the highest is the likeliest to be the game."""
    return reading.board.width in TOWER_HEIGHTS, sum(map(len, reading.board.columns))
