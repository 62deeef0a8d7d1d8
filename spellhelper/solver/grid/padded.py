"""A grid as one flat, padded array."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from spellhelper.board import EMPTY, Cell
from spellhelper.errors import LimitError
from spellhelper.parsing.grids import Rows, row_of
from spellhelper.solver.grid.letters import code_points

Offsets: TypeAlias = NDArray[np.uint32]

MAX_CELLS = 50_000_000
MAX_TILE_KINDS = 10_000
NO_OFFSET = 0
"""It lies in the border, so no path uses it."""

_FIRST_PLACEHOLDER = 0xF0000
"""Unicode keeps the code points from here on for private use."""


class PaddedGrid:
    """The rows end to end inside a border of empty cells, so that no step needs a bounds check.

    An offset is an index into `text`. Adding one of `steps` to it gives a neighbour.
    """

    def __init__(self, rows: Rows, neighbours: int, straight: bool) -> None:
        """The rows are folded, and all of one width."""
        self.straight = bool(straight)
        self.stride = stride = len(rows[0]) + 1 if rows else 1
        if len(rows) * (stride - 1) > MAX_CELLS:
            raise LimitError(f"The grid is over the limit of {MAX_CELLS:,} cells: cut it down.")
        placeholders = _placeholders(rows)
        self.tiles = {placeholder: letters for letters, placeholder in placeholders.items()}
        """For each character of `text` that stands for a tile of several letters, the letters."""
        lines = [
            row if isinstance(row, str) else "".join([placeholders.get(cell, cell) for cell in row])
            for row in rows
        ]
        border = EMPTY * (stride + 1)
        self.text = border + EMPTY.join(lines) + border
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
        self.by_letter: Offsets = np.argsort(narrow, kind="stable").astype(np.uint32)
        ordered = narrow[self.by_letter]
        ends = [*(np.flatnonzero(ordered[1:] != ordered[:-1]) + 1).tolist(), len(ordered)]
        self.spans: dict[str, tuple[int, int]] = {
            chr(ordered[begin]): (begin, end) for begin, end in zip([0, *ends], ends, strict=False)
        }
        """For each character of `text` in order, the part of `by_letter` that holds its offsets."""

    def offsets(self, character: str) -> Offsets:
        """Where a character stands, in reading order."""
        begin, end = self.spans.get(character, (0, 0))
        return self.by_letter[begin:end]

    def initials(self) -> list[str]:
        """The letters that cells start with, sorted."""
        return sorted({self.tiles.get(character, character)[0] for character in self.spans})

    def starts(self, letter: str) -> Offsets:
        """The offsets of the cells that start with a letter."""
        tiles = [self.offsets(key) for key, letters in self.tiles.items() if letters[0] == letter]
        return np.concatenate([self.offsets(letter), *tiles]) if tiles else self.offsets(letter)

    def spelt(self, path: Iterable[int]) -> str:
        characters = [self.text[offset] for offset in path]
        return "".join([self.tiles.get(c, c) for c in characters] if self.tiles else characters)

    def cells(self, offsets: Offsets) -> Iterator[Cell]:
        rows, columns = np.divmod(offsets - (self.stride + 1), self.stride)
        return zip(rows.tolist(), columns.tolist(), strict=True)


def folded(rows: Rows, fold: Callable[[str], str]) -> list[Sequence[str]]:
    """The rows with every cell folded. A row is a string only if each cell is one character."""
    result: list[Sequence[str]] = []
    for row in rows:
        if isinstance(row, str) and len(line := fold(row)) == len(row):
            result.append(line)
        else:
            result.append(row_of([fold(cell) or EMPTY for cell in row]))
    return result


def _placeholders(rows: Rows) -> dict[str, str]:
    """A character that the grid does not hold, for each tile of several letters."""
    tiles = {cell for row in rows if not isinstance(row, str) for cell in row if len(cell) > 1}
    if not tiles:
        return {}
    if len(tiles) > MAX_TILE_KINDS:
        raise LimitError(
            f"The grid has over {MAX_TILE_KINDS:,} different tiles of several letters, the limit: "
            "cut it down."
        )
    taken = {*"".join(tiles)}.union(*rows)
    free = (
        character for character in map(chr, count(_FIRST_PLACEHOLDER)) if character not in taken
    )
    return dict(zip(sorted(tiles), free, strict=False))
