"""Telling whether a known board is still there, under a selection, a pop-up and our own marks."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from itertools import takewhile

import numpy as np

from spellhelper.board import Cell
from spellhelper.geometry import Pixels
from spellhelper.live.change import MOST_RESHAPED, Differences, Flags, is_alike, middles, thumbnail
from spellhelper.live.snapshot import Snapshot
from spellhelper.play.following.matching import MOST_EXCUSED, Place

SHORTEST_WORD = 3
"""Any move empties at least this many cells, all at the tops of columns."""
MOST_SELECTED_AT_ONCE = 4
"""A player selects tile by tile, while a scroll or a new row changes them all together."""
LONGEST_SELECTION = 28
SAME_HIGHLIGHT = 45
"""In grey levels. The game may give the tiles that a word would clear another colour."""


class Sign(Enum):
    STILL_THERE = auto()
    ODD = auto()
    """It may have changed. If that lasts, it is worth taking the marks off to read it."""
    CHANGED = auto()
    GONE = auto()
    """The picture has another size, or the place of a cleared board shows something else."""


class Lookout:
    """Compares each new picture of a board's place with the one that was read."""

    def __init__(self, watched: Snapshot) -> None:
        self._lattice, reading = watched.lattice, watched.reading
        self._known = self._last = middles(watched.picture, watched.lattice)
        self._shape, self._thumbnail = watched.picture.shape, thumbnail(watched.picture)
        board = reading.board
        self._tiles = np.array([[tile is not None for tile in row] for row in board.tiles])
        self._blanks = self._mask([cell for cell, tile in board.items() if tile.is_blank])
        self._letters = int((self._tiles & ~self._blanks).sum())
        self._doubtful = self._mask(list(reading.doubts))
        self._obscured = self._mask(self._cells(watched.obscured))

    def look(self, picture: Pixels, places: Sequence[Place]) -> tuple[Sign, int]:
        """What a picture shows, and how many tiles of a path are selected in it."""
        if picture.shape != self._shape:
            return Sign.GONE, 0
        if not self._letters and not is_alike(self._thumbnail, thumbnail(picture)):
            return Sign.GONE, 0
        last, now = self._last, middles(picture, self._lattice)
        self._last = now
        # What a pop-up hid when the board was read is learnt as it comes out.
        shows_a_tile = self._blanks.ravel() | ~Differences.of(self._known, now).flat
        revealed = self._obscured.ravel() & shows_a_tile
        self._known = np.where(revealed[:, None, None], now, self._known)
        since_read = Differences.of(self._known, now).shaped(self._tiles.shape)
        if not since_read.changed.any():
            return Sign.STILL_THERE, 0
        path = self._cells(places)
        count = self._selected(path, since_read)
        selected = self._mask(path[:count])
        since_last = Differences.of(last, now).shaped(selected.shape)
        if self._has_moved(since_read, since_last, selected, is_spelt=0 < count == len(path)):
            return Sign.CHANGED, 0
        return self._oddness(since_read, selected), count

    def _has_moved(
        self, since_read: Differences, since_last: Differences, selected: Flags, *, is_spelt: bool
    ) -> bool:
        """A pop-up may stand in emptied cells, so one is enough once the hint `is_spelt`."""
        erased = since_read.erased & self._tiles
        bare = since_read.flat | since_read.erased
        emptied = self._from_top(bare | since_read.changed) & bare
        fewest = 1 if is_spelt else min(SHORTEST_WORD, self._tiles.sum())
        if (emptied & erased).any() and emptied.sum() >= fewest:
            return True
        altered = (since_read.reshaped | since_read.erased) & self._tiles & ~selected
        at_once = (altered & (since_last.reshaped | since_last.erased)).sum()
        many = max(MOST_RESHAPED * self._letters, min(MOST_SELECTED_AT_ONCE, self._letters - 1))
        is_covered = erased.sum() > MOST_EXCUSED
        return bool(is_covered or at_once > many or altered.sum() > max(many, LONGEST_SELECTION))

    def _oddness(self, since_read: Differences, selected: Flags) -> Sign:
        """Over a wallpaper an emptied cell is not flat, and an undo puts tiles back on top."""
        tops = self._from_top(since_read.erased | since_read.reshaped & ~selected)
        risen = since_read.changed & ~since_read.flat & ~self._tiles
        stacked = np.logical_and.accumulate((risen | self._tiles)[::-1])[::-1] & risen
        is_cleared_up = (self._doubtful & ~selected & since_read.reshaped).any()
        is_covered = (since_read.reshaped & self._tiles & ~selected).sum() > LONGEST_SELECTION / 2
        # On a plain page, even one tile that was missed in mid-fall shows when it lands.
        has_landed = stacked.any() and (since_read.flat | stacked | self._tiles).all()
        has_moved = has_landed or tops.sum() + stacked.sum() >= SHORTEST_WORD
        return Sign.ODD if is_cleared_up or is_covered or has_moved else Sign.STILL_THERE

    def _selected(self, path: Sequence[Cell], since_read: Differences) -> int:
        """A selected tile has the colour of the first, or else the game's line across it.

        An obscured tile's own look is not known, so the tiles after it speak for it.
        """
        shown = [(n, cell) for n, cell in enumerate(path, start=1) if not self._obscured[cell]]
        lit = list(takewhile(lambda step: since_read.changed[step[1]], shown))
        cells = self._last.reshape(*self._tiles.shape, -1, 3)
        colours = [cells[cell].mean(axis=0) for _, cell in lit]
        counts = (
            count
            for (count, cell), colour in zip(lit, colours, strict=True)
            if since_read.reshaped[cell] or np.abs(colour - colours[0]).max() < SAME_HIGHLIGHT
        )
        return max(counts, default=0)

    def _from_top(self, cells: Flags) -> Flags:
        """The tiles among `cells` that have only others of them above."""
        return np.asarray(np.logical_and.accumulate(cells | ~self._tiles) & self._tiles)

    def _cells(self, places: Iterable[Place]) -> list[Cell]:
        return [(len(self._tiles) - 1 - level, column) for level, column in places]

    def _mask(self, cells: Sequence[Cell]) -> Flags:
        rows, columns = self._tiles.shape
        return np.array([[(r, c) in cells for c in range(columns)] for r in range(rows)])
