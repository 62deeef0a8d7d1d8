"""A grid laid out for searching."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from spellhelper.board import EMPTY, Board, Cell
from spellhelper.errors import InputError, LimitError
from spellhelper.solver.grid.letters import code_points, fold

Grid: TypeAlias = Board | str | Iterable[Iterable[str]]
"""Rows of letters, a board, or one string whose rows are parted by spaces, lines or slashes."""

Places: TypeAlias = NDArray[np.uint32]

MAX_CELLS = 50_000_000


class Field:
    """The rows end to end inside a border of empty cells, so that no step needs a bounds check.

    A place is an index into `text`. Adding one of `steps` to it gives a neighbour.
    """

    def __init__(self, grid: Grid, neighbours: int, straight: bool) -> None:
        if neighbours not in (4, 8):
            raise InputError(f"A cell cannot have {neighbours!r} neighbours: use 4 or 8.")
        rows = _rows(grid)
        self.straight = straight
        self.stride = stride = len(rows[0]) + 1 if rows else 1
        if len(rows) * (stride - 1) > MAX_CELLS:
            raise LimitError(f"The grid is over the limit of {MAX_CELLS:,} cells: cut it down.")
        border = EMPTY * (stride + 1)
        self.text = border + EMPTY.join(rows) + border
        self.points = code_points(self.text)
        self.steps = np.array(
            [
                down * stride + right
                for down in (-1, 0, 1)
                for right in (-1, 0, 1)
                if (down or right) and (neighbours == 8 or not (down and right))
            ],
            np.int64,
        )

        narrow = self.points.astype(np.min_scalar_type(self.points.max()))  # Sorts far faster.
        self.by_letter: Places = np.argsort(narrow, kind="stable").astype(np.uint32)
        ordered = narrow[self.by_letter]
        ends = [*(np.flatnonzero(ordered[1:] != ordered[:-1]) + 1).tolist(), len(ordered)]
        self.spans: dict[str, tuple[int, int]] = {
            chr(ordered[begin]): (begin, end) for begin, end in zip([0, *ends], ends, strict=False)
        }
        """For each letter in order, the part of `by_letter` that holds its places."""

    def places(self, letter: str) -> Places:
        """Where a letter stands, in reading order."""
        begin, end = self.spans.get(letter, (0, 0))
        return self.by_letter[begin:end]

    def cells(self, places: Places) -> Iterator[Cell]:
        rows, columns = np.divmod(places - (self.stride + 1), self.stride)
        return zip(rows.tolist(), columns.tolist(), strict=True)


def _rows(grid: Grid) -> list[str]:
    if isinstance(grid, Board):
        grid = grid.rows
    elif isinstance(grid, str):
        grid = grid.replace("/", " ").split()
    rows = []
    for number, row in enumerate(grid, start=1):
        if isinstance(row, str):
            rows.append(fold(row))
        else:
            cells = [fold(cell or EMPTY) for cell in row]
            if wide := next((cell for cell in cells if len(cell) > 1), None):
                raise InputError(f"Row {number} has {wide!r} in one cell: give each cell a letter.")
            rows.append("".join(cells))
        if len(rows[-1]) != len(rows[0]):
            raise InputError(
                f"Row {number} has {len(rows[-1])} cells but row 1 has {len(rows[0])}: "
                "fill empty cells with a full stop."
            )
    return rows
