"""What a board suggests about its well, mode and edition, where the player has not said."""

from collections import Counter

from spellhelper import editions
from spellhelper.board import Board

_SEARCH_SIDE = 7
_LEVEL = 0.8
"""The least share of the cells up to the tallest column that a level tower fills."""
_LOW = 2 / 3
"""The greatest share of the well that a low tower reaches."""


def usual_well(board: Board, edition: str | None) -> int:
    """How many rows a well of this board's width holds, and no fewer than the board has."""
    towers = editions.BY_NAME[edition].towers if edition in editions.BY_NAME else ()
    heights = editions.TOWER_HEIGHTS | {size.columns: size.rows for size in towers}
    return max(board.height, heights.get(board.width, 0))


def likely_mode(board: Board, edition: str | None, well: int) -> str:
    """Search for its square and star, Puzzle for a low, level tower in a tall well, else Tower."""
    if edition == "puzzmo":
        return "tower"
    if _has_search_star(board):
        return "search"
    heights = [len(column) for column in board.columns]
    is_low = editions.RISING_START_ROWS <= max(heights) <= _LOW * well
    is_level = min(heights) > 0 and sum(heights) >= _LEVEL * max(heights) * board.width
    return "puzzle" if is_low and is_level else "tower"


def likely_edition(board: Board, look: str | None, mode: str, well: int) -> str:
    """The edition by the picture's look, then by the well's size, then by the mode and tiles."""
    if look in editions.BY_NAME and (mode == "tower" or look != "puzzmo"):
        return look
    if (well, board.width) in editions.CLASSIC.towers and not board.stars:
        return "classic"
    # SpellTower+ always deals exactly these tiles. Puzzmo does so on about one day in four.
    has_plus_tiles = Counter(tile.letter for _, tile in board.items()) == editions.TOWER_BAG
    return "plus" if mode != "tower" or has_plus_tiles else "puzzmo"


def _has_search_star(board: Board) -> bool:
    """Whether the only star is in the middle of Search's square, or can have fallen from there."""
    if board.width != _SEARCH_SIDE or board.height > _SEARCH_SIDE or len(board.stars) != 1:
        return False
    middle = _SEARCH_SIDE // 2
    stars = [tile.star for tile in board.columns[middle]]
    return any(stars) and len(stars) - 1 - middle <= stars.index(True) <= middle
