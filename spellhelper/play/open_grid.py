"""A grid that is not a tower, as a session holds it. It never changes: each step makes another."""

from __future__ import annotations

from dataclasses import dataclass, replace

from spellhelper.board import Cell, Tile, parse_tile
from spellhelper.play.grids import PuzzleGrid, PuzzleWords, grid_of_reading
from spellhelper.sources import Source, read_source


@dataclass(frozen=True, eq=False)
class OpenGrid:
    letters: PuzzleGrid
    source: Source | None = None
    """The board as it was read, unless the grid was typed."""
    own_list: PuzzleWords | None = None

    @classmethod
    def of(cls, source: Source) -> OpenGrid:
        return cls(grid_of_reading(source.reading, source.name, source.picture), source)

    def corrected(self, cell: Cell, text: str) -> OpenGrid:
        return replace(self, letters=self.letters.corrected(cell, text))

    def squared(self) -> OpenGrid:
        return replace(self, letters=self.letters.squared(), source=None)

    def with_list(self, text: str | bytes) -> OpenGrid:
        """An empty text goes back to our own list."""
        return replace(self, own_list=PuzzleWords.from_text(text) if text else None)

    def as_tower(self) -> tuple[Source, list[tuple[Cell, Tile | None]]]:
        """The board as it was read, and the cells that the player has since set in the grid."""
        if not (source := self.source):
            return read_source("The grid", self.letters.text), []
        read = grid_of_reading(source.reading)
        cells = ((r, c) for r in range(read.height) for c in range(read.width))
        return source, [
            ((r, c), parse_tile(self.letters.rows[r][c].upper()))
            for r, c in cells
            if self.letters.rows[r][c] != read.rows[r][c]
            or ((r, c) in read.doubts and (r, c) not in self.letters.doubts)
        ]
