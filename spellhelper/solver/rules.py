"""The game's rules as data, and the readable statement of how a move is scored and played.

Faster code elsewhere is held to this module by differential tests.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from spellhelper import editions
from spellhelper.board import Board, Cell, Tile
from spellhelper.errors import IllegalMoveError, InputError

RISING_MODES = ("puzzle", "zen", "rush")
MODES = ("tower", *RISING_MODES, "search")
_SEARCH_SIDE = 7
_LEVEL = 0.8
"""The least share of the cells up to the tallest column that a level tower fills."""
_LOW = 2 / 3
"""The greatest share of the well that a low tower reaches."""


@dataclass(frozen=True, slots=True)
class Move:
    """A word in lower case, the cells that spell it, and every cell it clears, sorted."""

    word: str
    score: int
    path: tuple[Cell, ...]
    cleared: tuple[Cell, ...]
    fatal: bool = False
    """Whether the game is lost once this move's row has risen."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """One edition's rules in one mode. Use `dataclasses.replace` to try another assumption."""

    name: str
    """The edition."""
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
    mode: str = "tower"
    ceiling: int | None = None
    """The well's height in a rising mode. A column that fills it loses the game."""

    def __post_init__(self) -> None:
        if self.mode not in MODES:
            raise InputError(
                f"There is no mode called {self.mode!r}: use auto, {', '.join(MODES)}."
            )
        if self.rises and not (isinstance(self.ceiling, int) and self.ceiling > 0):
            raise InputError(f"The ceiling cannot be {self.ceiling!r}: give the well's height.")

    @property
    def rises(self) -> bool:
        """Whether a row is pushed in from below after each turn."""
        return self.mode in RISING_MODES

    def in_mode(self, mode: str, ceiling: int | None = None) -> "Rules":
        """These rules in another mode. Only Tower has an end bonus."""
        rules = replace(self, mode=mode, ceiling=ceiling if mode in RISING_MODES else None)
        if mode == "tower":
            return rules
        estimated = self.estimated or mode == "search"
        return replace(rules, low_bonus=0, clear_bonus=0, estimated=estimated)

    def value(self, tile: Tile) -> int:
        return self.values[ord(tile.letter) - ord("A")] if tile.is_letter else 0

    def multiplier(self, stars: int) -> int:
        """What a word with this many stars is multiplied by. In Search it needs one to score."""
        if self.mode == "search" and not stars:
            return 0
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
        fatal = any(
            sum(cell[1] == column for cell in taken) < excess
            for column, excess in self.excess(board).items()
        )
        return Move(word, score, cells, tuple(sorted(taken)), fatal)

    def excess(self, board: Board) -> dict[int, int]:
        """By column, how many tiles must go this turn if the next row is not to end the game."""
        if not self.rises or self.ceiling is None:
            return {}
        most = self.ceiling - 2
        return {
            at: len(tiles) - most for at, tiles in enumerate(board.columns) if len(tiles) > most
        }

    def is_fatal(self, board: Board, turn: Move | None) -> bool:
        """Whether a word, or the pass for None, loses the game."""
        return turn.fatal if turn else bool(self.excess(board))

    def is_lost(self, board: Board) -> bool:
        """Whether a column fills the well."""
        return any(excess > 1 for excess in self.excess(board).values())

    def raised(self, board: Board, row: Sequence[Tile]) -> Board:
        """The board once `row` has been pushed in from below. It grows if its top row is in use."""
        return Board((*(board.tiles if any(board.tiles[0]) else board.tiles[1:]), tuple(row)))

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


def origins(board: Board, move: Move) -> dict[Cell, Cell]:
    """For each tile that a move leaves, where it stood before the move."""
    return {new: old for old, new in landings(board, move.cleared).items()}


_CLASSIC = (1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10)
_MODERN = (1, 4, 4, 3, 1, 5, 3, 5, 1, 9, 6, 2, 4, 2, 1, 4, 12, 2, 1, 2, 1, 5, 5, 9, 5, 11)

CLASSIC = Rules(name="classic", values=_CLASSIC, estimated=True)
PLUS = Rules(name="plus", values=_MODERN, multipliers=(1, 2, 4, 8))
PUZZMO = Rules(
    name="puzzmo", values=_MODERN, multipliers=(1, 2, 3, 4), low_bonus=1000, clear_bonus=1000
)
EDITIONS = {rules.name: rules for rules in (CLASSIC, PLUS, PUZZMO)}


def make_rules(edition: str, mode: str = "tower", ceiling: int | None = None) -> Rules:
    """The rules of a named edition in one of the `MODES`."""
    if edition not in EDITIONS:
        raise InputError(f"There are no rules called {edition!r}: use auto, {', '.join(EDITIONS)}.")
    return EDITIONS[edition].in_mode(mode, ceiling)


def choose_rules(
    name: Rules | str,
    board: Board,
    look: str | None = None,
    mode: str = "auto",
    well_height: int | None = None,
    *,
    pictured: bool = False,
) -> Rules:
    """The rules to play `board` by. An edition or mode of `auto` is inferred from the rest.

    Args:
        name: An edition, `auto`, or rules that are kept as they are unless `mode` is another.
        look: The edition that the picture looks like.
        well_height: How many rows the well holds, where the picture shows that.
        pictured: Whether the board is from a picture, and so may lack its empty top rows.
    """
    known = name.name if isinstance(name, Rules) else look if name == "auto" else name
    well = well_height or (usual_well(board, known) if pictured or look else board.height)
    if isinstance(name, Rules):
        return name if mode in ("auto", name.mode) else name.in_mode(mode, name.ceiling or well)
    if mode == "auto":
        mode = likely_mode(board, known, well)
    if name == "auto":
        name = likely_edition(board, look, mode, well)
    return make_rules(name, mode, well)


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
