"""Every move on a game board, in plain Python: one board is solved before Numba has loaded."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from typing import NamedTuple

from spellhelper.board import Board, Cell, Tile
from spellhelper.errors import IllegalMoveError, InputError, LimitError, Message
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.rules import Move, Rules

MAX_STEPS = 2_000_000
"""A full tower takes about 20,000 steps. Only a board built to repeat itself nears this."""
MAX_STEPS_FROM_A_TILE = 100_000
"""Where paths explode, this is reached far sooner."""

ORDERS: dict[str, Callable[[str, int], tuple[int, int, str]]] = {
    "score": lambda word, score: (-score, -len(word), word),
    "length": lambda word, score: (-len(word), -score, word),
    "alphabet": lambda word, score: (0, 0, word),
}


class _Spot(NamedTuple):
    """A letter tile. Sets of cells are integers, with one bit for each cell."""

    cell: Cell
    letter: str
    letter_bit: int
    cell_bit: int
    neighbours: list["_Spot"]


class _Scorer:
    """Scores paths as `Rules.move` does, but on bit sets worked out once for the board."""

    def __init__(self, board: Board, rules: Rules) -> None:
        self._rules, self._width = rules, board.width
        self._tiles = dict(board.items())
        bits = {cell: _cell_bit(board, cell) for cell in self._tiles}
        self._short = dict.fromkeys(bits, 0)
        self._long = dict(self._short)
        self._by_value: dict[int, int] = {}
        for cell, tile in self._tiles.items():
            for table, length in (self._short, 0), (self._long, rules.long_word):
                table[cell] = sum(bits[other] for other in rules.swept(board, cell, length))
            value = rules.value(tile)
            self._by_value[value] = self._by_value.get(value, 0) | bits[cell]
        self._excess = [
            (sum(bit for cell, bit in bits.items() if cell[1] == column), excess)
            for column, excess in rules.excess(board).items()
        ]

    def score(self, path: list[Cell]) -> tuple[bool, int, int] | None:
        """Whether a path survives, its score and what it clears; None if it is too short."""
        swept = self._long if len(path) >= self._rules.long_word else self._short
        cleared = stars = 0
        for cell in path:
            tile = self._tiles[cell]
            if tile.min_length > len(path):
                return None
            cleared |= swept[cell]
            stars += tile.star
        points = 0
        for value, cells in self._by_value.items():
            points += value * (cleared & cells).bit_count()
        survives = all((cleared & cells).bit_count() >= excess for cells, excess in self._excess)
        return survives, points * len(path) * self._rules.multiplier(stars), cleared

    def cells(self, bits: int) -> tuple[Cell, ...]:
        found = []
        while bits:
            found.append(divmod((bits & -bits).bit_length() - 1, self._width))
            bits &= bits - 1
        return tuple(found)


def best_moves(
    board: Board,
    lexicon: Lexicon,
    rules: Rules,
    *,
    top: int | None = None,
    min_length: int = 0,
    sort: str = "score",
) -> list[Move]:
    """Each playable word once, with its best path, in one of the `ORDERS`; fatal ones come last."""
    if sort not in ORDERS:
        raise InputError(f"Cannot sort by {sort!r}: use {', '.join(ORDERS)}.")
    if top is not None and top < 0:
        raise InputError(f"Cannot list the top {top} words: give a number from 0 up.")
    scorer = _Scorer(board, rules)
    best: dict[str, tuple[tuple[bool, int, int], tuple[Cell, ...]]] = {}

    def keep_if_best(word: str, path: list[Cell]) -> None:
        score = scorer.score(path)
        if score is not None and (word not in best or score[:2] > best[word][0][:2]):
            best[word] = score, tuple(path)

    def rank(word: str) -> tuple[bool, tuple[int, int, str]]:
        survives, score, _ = best[word][0]
        return not survives, ORDERS[sort](word, score)

    def move(word: str) -> Move:
        (survives, score, cleared), path = best[word]
        return Move(word, score, path, scorer.cells(cleared), not survives)

    _walk(board, lexicon, max(min_length, rules.min_length), keep_if_best)
    return [move(word) for word in sorted(best, key=rank)[:top]]


def all_moves(
    board: Board, lexicon: Lexicon, rules: Rules, within: Collection[Cell] | None = None
) -> list[Move]:
    """Every legal path of every word, best first; if `within` is given, on those cells only."""
    moves = []

    def keep_if_legal(_word: str, path: list[Cell]) -> None:
        with suppress(IllegalMoveError):
            moves.append(rules.move(board, path))

    _walk(board, lexicon, rules.min_length, keep_if_legal, within)
    return sorted(moves, key=lambda move: (move.fatal, -move.score))


def has_move(board: Board, lexicon: Lexicon, rules: Rules) -> bool:
    """Whether any word can be played. The search ends at the first."""

    def stop_if_legal(_word: str, path: list[Cell]) -> None:
        with suppress(IllegalMoveError):
            rules.move(board, path)
            raise StopIteration

    try:
        _walk(board, lexicon, rules.min_length, stop_if_legal)
    except StopIteration:
        return True
    return False


def moves_spelling(board: Board, words: Iterable[str], rules: Rules) -> list[Move]:
    """Every legal way to spell the given words, in a word list or not, best first."""
    return all_moves(board, Lexicon.from_words(words), rules)


def _walk(
    board: Board,
    lexicon: Lexicon,
    min_length: int,
    found: Callable[[str, list[Cell]], None],
    within: Collection[Cell] | None = None,
) -> None:
    """Follow the trie over the board, depth first, and report each path that spells a word."""
    nodes, word_ids = lexicon.nodes, lexicon.word_ids
    path: list[Cell] = []
    steps = limit = 0

    def extend(node: int, prefix: str, used: int, spots: list[_Spot]) -> None:
        nonlocal steps
        steps += 1
        if steps > limit:
            raise _too_many_paths()
        mask = nodes[2 * node]
        if word_ids[node] >= 0 and len(path) >= min_length and prefix not in lexicon.banned:
            found(prefix, path)
        for cell, letter, letter_bit, cell_bit, neighbours in spots:
            if mask & letter_bit and not used & cell_bit:
                path.append(cell)
                child = nodes[2 * node + 1] + (mask & letter_bit - 1).bit_count()
                extend(child, prefix + letter, used | cell_bit, neighbours)
                path.pop()

    try:
        for start in _spots(board, within):
            limit = min(steps + MAX_STEPS_FROM_A_TILE, MAX_STEPS)
            extend(0, "", 0, [start])
    except RecursionError:
        raise _too_many_paths() from None


def _too_many_paths() -> LimitError:
    cause = "This board has too many paths to score"
    return LimitError(Message("too-many-moves", cause, "search it as a plain grid."))


def _spots(board: Board, within: Collection[Cell] | None) -> list[_Spot]:
    spots = {
        cell: _Spot(cell, tile.letter.lower(), _letter_bit(tile), _cell_bit(board, cell), [])
        for cell, tile in board.items()
        if tile.is_letter and (within is None or cell in within)
    }
    for (row, column), spot in spots.items():
        around = ((row + down, column + right) for down in (-1, 0, 1) for right in (-1, 0, 1))
        spot.neighbours.extend(spots[c] for c in around if c in spots and c != spot.cell)
    return list(spots.values())


def _cell_bit(board: Board, cell: Cell) -> int:
    return 1 << cell[0] * board.width + cell[1]


def _letter_bit(tile: Tile) -> int:
    return 1 << ord(tile.letter) - ord("A")
