"""Telling whether a known board is still there, under a selection, a pop-up and our own marks.

A selection or a pop-up changes a few tiles anywhere. A move empties the tops of columns, and a
scroll or a new row changes most tiles at once. Only those take the hint down.
"""

from collections.abc import Iterable
from enum import Enum, auto

import numpy as np

from spellhelper.board import Cell
from spellhelper.geometry import Pixels, flagged_cells
from spellhelper.live.change import MOST_RESHAPED, Differences, Flags, is_alike, middles
from spellhelper.live.snapshot import Snapshot
from spellhelper.play.following.matching import MOST_EXCUSED, Place

SHORTEST_WORD = 3
"""Any move empties at least this many cells, all at the tops of columns."""
MOST_SELECTED_AT_ONCE = 4
"""A player selects tile by tile, while a scroll or a new row changes them all together."""
LONGEST_SELECTION = 28
LEAST_HIGHLIGHT = 20
SAME_HIGHLIGHT = 45
"""In grey levels. The game may give the tiles that a word would clear another colour."""
LEAST_LIT = 0.15
"""The share of a selected tile that its letter and a drag's line leave in view."""


class Sign(Enum):
    STILL_THERE = auto()
    ODD = auto()
    """It may have changed. If that lasts, it is worth taking the marks off to read it."""
    CHANGED = auto()


class Lookout:
    """Compares each new picture of a board's place with the one that was read."""

    def __init__(self, watched: Snapshot) -> None:
        self._lattice, reading = watched.lattice, watched.reading
        self._known = self._last = middles(watched.picture, watched.lattice)
        self._picture, board = watched.picture, reading.board
        self._tiles = np.array([[tile is not None for tile in row] for row in board.tiles])
        self._blanks = self._mask([cell for cell, tile in board.items() if tile.is_blank])
        self._stars = self._mask(board.stars)
        self._letters = int((self._tiles & ~self._blanks).sum())
        self._doubtful = self._mask(reading.doubts)
        self._obscured = self._mask(watched.obscured)[::-1]
        self._selected: list[Cell] = []

    def look(self, picture: Pixels) -> tuple[Sign, frozenset[Place]]:
        """What a picture shows, and the tiles that are selected in it."""
        if not self._letters and not is_alike(self._picture, picture):
            return Sign.CHANGED, frozenset()
        last, now = self._last, middles(picture, self._lattice)
        self._last = now
        # What a pop-up hid when the board was read is learnt as it comes out, if it is as expected.
        shows_a_tile = self._blanks.ravel() | ~Differences.of(self._known, now).flat
        revealed = self._obscured.ravel() & (shows_a_tile == self._tiles.ravel())
        self._known = np.where(revealed[:, None, None], now, self._known)
        since_read = Differences.of(self._known, now).shaped(self._tiles.shape)
        had_word = len(self._selected) >= SHORTEST_WORD
        self._selected = self._selection(since_read)
        selected = self._mask(self._selected)
        since_last = Differences.of(last, now).shaped(selected.shape)
        if self._has_moved(since_read, since_last, selected, is_spelt=had_word):
            return Sign.CHANGED, frozenset()
        places = frozenset((len(selected) - 1 - row, column) for row, column in self._selected)
        return self._oddness(since_read, selected), places

    def _has_moved(
        self, since_read: Differences, since_last: Differences, selected: Flags, *, is_spelt: bool
    ) -> bool:
        """A pop-up may stand in emptied cells, so one is enough once a word `is_spelt`."""
        erased = since_read.erased & self._tiles
        bare = since_read.flat | since_read.erased
        emptied = self._from_top(bare | since_read.changed) & bare
        fewest = 1 if is_spelt else min(SHORTEST_WORD, self._tiles.sum())
        if (emptied & erased).any() and emptied.sum() >= fewest:
            return True
        altered = (since_read.reshaped | since_read.erased) & self._tiles & ~selected
        at_once = (altered & (since_last.reshaped | since_last.erased)).sum()
        many = max(MOST_RESHAPED * self._letters, min(MOST_SELECTED_AT_ONCE, self._letters - 1))
        arrived = since_read.reshaped & ~self._tiles
        if erased.sum() > MOST_EXCUSED or arrived.sum() > 2 * MOST_EXCUSED:  # More than a pop-up.
            return True
        return bool(at_once > many or altered.sum() > max(many, LONGEST_SELECTION))

    def _oddness(self, since_read: Differences, selected: Flags) -> Sign:
        """Over a wallpaper an emptied cell is not flat, and an undo puts tiles back on top."""
        tops = self._from_top(since_read.erased | since_read.reshaped & ~selected)
        risen = since_read.changed & ~since_read.flat & ~self._tiles
        stacked = np.logical_and.accumulate((risen | self._tiles)[::-1])[::-1] & risen
        is_cleared_up = (self._doubtful & ~selected & since_read.reshaped).any()
        is_covered = (since_read.reshaped & self._tiles & ~selected).sum() > LONGEST_SELECTION / 2
        # On a plain page, even one tile that was missed in mid-fall shows when it lands.
        has_landed = stacked.any() and (since_read.flat | stacked | self._tiles).all()
        has_left = (tops & since_read.flat).any()  # So does one that had yet to fall.
        has_moved = has_landed or has_left or tops.sum() + stacked.sum() >= SHORTEST_WORD
        return Sign.ODD if is_cleared_up or is_covered or has_moved else Sign.STILL_THERE

    def _selection(self, since_read: Differences) -> list[Cell]:
        """The tiles that have taken the colour of the first to light up, earliest first."""
        letters = self._tiles & ~self._blanks
        if not (changed := letters & since_read.changed & ~since_read.erased).any():
            return []
        now, before = (cells.reshape(*letters.shape, -1, 3) for cells in (self._last, self._known))
        grounds, old = np.median(now, axis=2), np.median(before, axis=2)
        usual = np.median(old[letters], axis=0)  # A tile returns to it as a pop-up goes.
        contrast = np.minimum(*(np.abs(grounds - other).max(axis=2) for other in (old, usual)))
        cells = flagged_cells(changed)
        cells.sort(key=lambda cell: ([*self._selected, cell].index(cell), -contrast[cell]))
        if not (lit := [cell for cell in cells if contrast[cell] > LEAST_HIGHLIGHT]):
            return []
        first = now[min(lit, key=lambda cell: self._stars[cell])]  # A star hides its own colour.
        likeness = np.abs(first[:, None] - first).max(axis=2) < LEAST_HIGHLIGHT
        highlight = first[likeness.sum(axis=1).argmax()]  # The commonest colour in it.
        shown, was_shown = (
            (np.abs(samples - highlight).max(axis=3) < SAME_HIGHLIGHT).mean(axis=2)
            for samples in (now, before)
        )
        has_gained = shown - was_shown > LEAST_LIT
        cells = [cell for cell in cells if has_gained[cell] or (self._stars[cell] and cell in lit)]
        return cells if len(cells) <= LONGEST_SELECTION else []

    def _from_top(self, cells: Flags) -> Flags:
        """The tiles among `cells` that have only others of them above."""
        return np.asarray(np.logical_and.accumulate(cells | ~self._tiles) & self._tiles)

    def _mask(self, cells: Iterable[Cell]) -> Flags:
        mask = np.zeros_like(self._tiles)
        for cell in cells:
            mask[cell] = True
        return mask
