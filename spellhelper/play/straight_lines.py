"""Exact and approximate matching along a grid's rows, columns and diagonals."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from spellhelper.board import Cell
from spellhelper.parsing.grids import Rows
from spellhelper.solver.grid.letters import code_points, fold_accents

_LOOK_ALIKES = "il1|!jt o0qdc cg ce ef uvy mnh rn b83 bh s5 pf pr z2 vw gq9"
"""Groups of characters that print or OCR confuses, in either case."""


class NearMatch(NamedTuple):
    letters: str
    cells: tuple[Cell, ...]
    distance: float
    """Levenshtein's, where swapping two look-alikes costs a half."""


class StraightLines:
    """Every line of a grid, read both ways, in lower case and without accents."""

    def __init__(self, rows: Rows) -> None:
        lines: defaultdict[tuple[int, int], list[Cell]] = defaultdict(list)
        for row, cells in enumerate(rows):
            for column in range(len(cells)):
                for line in enumerate([row, column, row - column, row + column]):
                    lines[line].append((row, column))
        letters: list[tuple[str, Cell]] = []
        for line_cells in lines.values():
            for way in line_cells, line_cells[::-1]:
                letters += [(a, (r, c)) for r, c in way for a in fold_accents(rows[r][c])]
                letters.append((" ", way[-1]))
        self._text = "".join(letter for letter, _ in letters)
        self._cells = tuple(cell for _, cell in letters)

    def __contains__(self, letters: str) -> bool:
        return letters in self._text

    def near(self, word: str, most: int) -> Iterator[NearMatch]:
        """The stretches of the lines that are within a distance of `most` from a word."""
        longest = len(word) + most
        windows = sliding_window_view(code_points(self._text + " " * longest), longest).T
        lengths = np.arange(longest + 1.0)[:, None]
        distances = np.tile(lengths, windows.shape[1])  # By a stretch's length, and its start.
        for letter in word:
            alike = code_points("".join(g for g in _LOOK_ALIKES.split() if letter in g))
            swaps = (windows != ord(letter)) * (1 - np.isin(windows, alike) / 2)
            best = distances + 1
            best[1:] = np.minimum(best[1:], distances[:-1] + swaps)
            distances = np.minimum.accumulate(best - lengths) + lengths
        for length, start in np.argwhere(distances <= most).tolist():
            part = slice(start, start + length)
            if (letters := self._text[part]).isalpha():
                yield NearMatch(letters, self._cells[part], float(distances[length, start]))
