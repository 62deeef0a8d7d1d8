"""The game's rules as data, and the readable statement of how a move is scored and played.

Faster code elsewhere is held to this module by differential tests.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from spellhelper import editions
from spellhelper.board import Board, Cell, Tile
from spellhelper.errors import IllegalMoveError, InputError


@dataclass(frozen=True, slots=True)
class Move:
    """A word in lower case, the cells that spell it, and every cell it clears, sorted."""

    word: str
    score: int
    path: tuple[Cell, ...]
    cleared: tuple[Cell, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """One edition's rules. Use `dataclasses.replace` to try another assumption."""

    name: str
    values: tuple[int, ...]
    """What each letter from A to Z is worth."""
    multipliers: tuple[int, ...] = (1,)
    """By the number of stars in the word. More stars than are listed take the last."""
    min_length: int = 3
    long_word: int = 5
    """From this length, a word also clears the tiles that share an edge with it."""
    row_clearers: str = editions.RARE_LETTERS
    low_height: int = 2
    low_bonus: int = 0
    """Given at the end if no column is above `low_height`."""
    clear_bonus: int = 0
    """Given at the end, on top of `low_bonus`, if the board is empty."""
    estimated: bool = False
    """Whether the game's own scores are known to differ from these."""

    def value(self, tile: Tile) -> int:
        return self.values[ord(tile.letter) - ord("A")] if tile.is_letter else 0

    def multiplier(self, stars: int) -> int:
        return self.multipliers[min(stars, len(self.multipliers) - 1)]

    def move(self, board: Board, path: Sequence[Cell]) -> Move:
        """Score a path. Whether it spells a real word is for a word list to say.

        Raises:
            IllegalMoveError: The game would not let this path be drawn.
        """
        cells = tuple((row, column) for row, column in path)
        tiles = self._tiles_along(board, cells)
        taken = {
            other: tile
            for cell in cells
            for other, tile in self.swept(board, cell, len(cells)).items()
        }
        points = sum(map(self.value, taken.values()))
        score = points * len(cells) * self.multiplier(sum(tile.star for tile in tiles))
        word = "".join(tile.letter for tile in tiles).lower()
        return Move(word, score, cells, tuple(sorted(taken)))

    def swept(self, board: Board, cell: Cell, length: int) -> dict[Cell, Tile]:
        """The tiles that go when `cell` is in a word of this length, itself among them."""
        row, column = cell
        cells = [cell]
        if (own := board[cell]) and own.letter in self.row_clearers:
            cells += [(row, other) for other in range(board.width)]
        for side in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            if (beside := board[side]) and (beside.is_blank or length >= self.long_word):
                cells.append(side)
        return {other: tile for other in cells if (tile := board[other])}

    def play(self, board: Board, move: Move) -> Board:
        """The board after a move: its tiles go, and the rest fall straight down."""
        falls = landings(board, move.cleared)
        rows: list[list[Tile | None]] = [[None] * board.width for _ in range(board.height)]
        for cell, (row, column) in falls.items():
            rows[row][column] = board[cell]
        return Board(tuple(map(tuple, rows)))

    def bonus(self, board: Board) -> int:
        """What ending the game on this board adds."""
        tallest = board.tallest
        return self.low_bonus * (tallest <= self.low_height) + self.clear_bonus * (tallest == 0)

    def _tiles_along(self, board: Board, cells: tuple[Cell, ...]) -> list[Tile]:
        tiles = [tile for cell in cells if (tile := board[cell]) and tile.is_letter]
        if len(tiles) < len(cells):
            raise IllegalMoveError("The path crosses a cell with no letter: use letters only.")
        if len(set(cells)) < len(cells):
            raise IllegalMoveError("The path uses a tile twice: use each tile once.")
        if any(max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 1 for a, b in pairwise(cells)):
            raise IllegalMoveError("The path jumps: each tile must touch the one before it.")
        needed = max([self.min_length, *(tile.min_length for tile in tiles)])
        if len(cells) < needed:
            raise IllegalMoveError(f"The word is too short: it needs {needed} letters or more.")
        return tiles


def landings(board: Board, cleared: Iterable[Cell]) -> dict[Cell, Cell]:
    """Where each remaining tile comes to rest once the `cleared` cells are emptied."""
    gone = set(cleared)
    result = {}
    for column in range(board.width):
        floor = board.height - 1
        for row in reversed(range(board.height)):
            if board.tiles[row][column] and (row, column) not in gone:
                result[row, column] = (floor, column)
                floor -= 1
    return result


_CLASSIC = (1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10)
_MODERN = (1, 4, 4, 3, 1, 5, 3, 5, 1, 9, 6, 2, 4, 2, 1, 4, 12, 2, 1, 2, 1, 5, 5, 9, 5, 11)

CLASSIC = Rules(name="classic", values=_CLASSIC, estimated=True)
PLUS = Rules(name="plus", values=_MODERN, multipliers=(1, 2, 4, 8))
PUZZMO = Rules(
    name="puzzmo", values=_MODERN, multipliers=(1, 2, 3, 4), low_bonus=1000, clear_bonus=1000
)
EDITIONS = {rules.name: rules for rules in (CLASSIC, PLUS, PUZZMO)}


def choose_rules(name: str, board: Board, look: str | None = None) -> Rules:
    """The edition called `name`. For `auto`, go by the picture's `look`, then by the size."""
    if name in EDITIONS:
        return EDITIONS[name]
    if name != "auto":
        raise InputError(f"There are no rules called {name!r}: use auto, {', '.join(EDITIONS)}.")
    if look in EDITIONS:
        return EDITIONS[look]
    classic_size = (board.height, board.width) in editions.CLASSIC.towers
    return CLASSIC if classic_size and not board.stars else PUZZMO
