"""The search for the paths that make a whole list of words legal, one after another.

A position is a string with one character a cell, column after column, each from the bottom up and
closed by an empty cell. That is quick to compare, and to search for a word. Scores and cleared
tiles come from the readable rules.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from spellhelper.board import EMPTY, Board, Cell, Tile
from spellhelper.errors import IllegalMoveError
from spellhelper.parsing.played import Played
from spellhelper.solver.rules import Move, Rules

_MOVE_COST, _POSITION_COST = 60, 100
"""In steps along a path, which take about a microsecond each."""


class Way(NamedTuple):
    """One way to play a word that lets all the later ones be played."""

    move: Move
    then: "Fork"


@dataclass(eq=False, slots=True)
class Fork:
    """A position, and the ways on from it. Paths with one score and one result count as one."""

    ways: list[Way] = field(default_factory=list)
    readings: int = 0
    best_total: int = 0

    def add(self, way: Way) -> None:
        if way.then.readings:
            self.ways.append(way)
            self.readings += way.then.readings
            self.best_total = max(self.best_total, way.move.score + way.then.best_total)

    def best_moves(self) -> Iterator[Move]:
        """The reading with the highest total."""
        fork = self
        while fork.ways:
            move, fork = max(fork.ways, key=lambda way: way.move.score + way.then.best_total)
            yield move


class _OverError(Exception):
    """The search has spent its steps, or has the one reading that was wanted."""


class ReadingSearch:
    """Searches depth first, and visits no position twice. The result is `root`."""

    def __init__(
        self,
        board: Board,
        rules: Rules,
        entries: Sequence[Played],
        steps: int,
        *,
        just_one: bool = False,
    ) -> None:
        self._rules, self._entries, self._steps, self._just_one = rules, entries, steps, just_one
        self._height, self._stride = board.height, board.height + 1
        self._around = [c * self._stride + r for c in (-1, 0, 1) for r in (-1, 0, 1) if c or r]
        kinds = dict.fromkeys([None, *(tile for _, tile in board.items())])
        self._tiles: dict[str, Tile | None] = {chr(n): tile for n, tile in enumerate(kinds)}
        self._letters = {n: tile.letter.lower() if tile else EMPTY for n, tile in enumerate(kinds)}
        codes = {tile: code for code, tile in self._tiles.items()}
        self._empty = codes[None]
        self._forks: dict[tuple[int, str], Fork] = {}
        self.root = Fork()
        self.deepest = 0
        """The most words that were played in a row."""
        self.is_complete = False
        """Whether every reading was found."""
        cells = ((row, c) for c in range(board.width) for row in range(board.height - 1, -2, -1))
        with suppress(_OverError):
            self._explore(self.root, 0, "".join(codes[board[cell]] for cell in cells))
            self.is_complete = True

    @property
    def is_hopeless(self) -> bool:
        return self.is_complete and not self.root.readings

    def _explore(self, fork: Fork, turn: int, position: str) -> None:
        self._spend(_POSITION_COST)
        self.deepest = max(self.deepest, turn)
        if turn == len(self._entries):
            fork.readings, fork.best_total = 1, self._rules.bonus(self._board(position))
            if self._just_one:
                raise _OverError
            return
        outcomes = self._outcomes(self._entries[turn], position)
        for (_, after), move in sorted(outcomes.items(), key=lambda outcome: -outcome[1].score):
            is_new = (turn, after) not in self._forks
            then = self._forks.setdefault((turn, after), Fork())
            try:
                if is_new and self._has_letters_for(self._entries[turn + 1 :], after):
                    self._explore(then, turn + 1, after)
            finally:  # What was found before the search ended still counts.
                fork.add(Way(move, then))

    def _outcomes(self, entry: Played, position: str) -> dict[tuple[int, str], Move]:
        outcomes: dict[tuple[int, str], Move] = {}
        board = None
        for path in self._paths(entry.word, position.translate(self._letters)):
            if entry.start in (None, path[0]):
                self._spend(_MOVE_COST)
                board = board or self._board(position)
                with suppress(IllegalMoveError):
                    move = self._rules.move(board, path)
                    if entry.score in (None, move.score):
                        outcomes.setdefault((move.score, self._after(position, move)), move)
        return outcomes

    def _paths(self, word: str, letters: str) -> Iterator[list[Cell]]:
        paths = [[place] for place, letter in enumerate(letters) if letter == word[0]]
        while paths:
            self._spend(1)
            path = paths.pop()
            if len(path) == len(word):
                yield [(self._height - 1 - p % self._stride, p // self._stride) for p in path]
                continue
            for step in self._around:
                place = path[-1] + step
                is_inside = 0 <= place < len(letters)
                if is_inside and letters[place] == word[len(path)] and place not in path:
                    paths.append([*path, place])

    def _has_letters_for(self, entries: Sequence[Played], position: str) -> bool:
        """Tiles keep their columns, so each word needs its letters in neighbouring ones."""
        self._spend(_POSITION_COST)
        columns: dict[str, int] = {}
        for number, column in enumerate(self._columns(position.translate(self._letters))):
            for letter in set(column):
                columns[letter] = columns.get(letter, 0) | 1 << number
        for entry in entries:
            reach = -1
            for letter in entry.word:
                reach = (reach | reach << 1 | reach >> 1) & columns.get(letter, 0)
            if not reach:
                return False
        return True

    def _after(self, position: str, move: Move) -> str:
        codes = list(position)
        for row, column in move.cleared:
            codes[column * self._stride + self._height - 1 - row] = self._empty
        return "".join(
            column.replace(self._empty, "").ljust(self._stride, self._empty)
            for column in self._columns("".join(codes))
        )

    def _columns(self, position: str) -> list[str]:
        return [position[at : at + self._stride] for at in range(0, len(position), self._stride)]

    def _board(self, position: str) -> Board:
        rows = (position[level :: self._stride] for level in reversed(range(self._height)))
        return Board(tuple(tuple(map(self._tiles.__getitem__, row)) for row in rows))

    def _spend(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise _OverError
