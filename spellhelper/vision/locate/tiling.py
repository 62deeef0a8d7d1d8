"""What locating hands on: a tiling, whether it is a board at all, and whether it is the game."""

from dataclasses import dataclass

import numpy as np

from spellhelper.editions import NARROWEST_TOWER, Size
from spellhelper.geometry import Lattice
from spellhelper.vision.confidence import LIKELY, PROBABLE, SURE
from spellhelper.vision.locate.cells import Cells
from spellhelper.vision.network import ALPHABET, ONE_WAY_UP, Kind
from spellhelper.vision.patches import Flags, Floats, Indices
from spellhelper.vision.scene import Holds

MANY = 16
"""So many letters on one lattice are no accident."""

_KEYBOARDS = ("QWERTYUIOP ASDFGHJKL ZXCVBNM", "AZERTYUIOP QSDFGHJKLM WXCVBN", "QWERTZ YXCVBNM")
_FEWEST_KEYS = 4
_SMALLEST_GRID, _FEWEST_IN_GRID = 3, 7
_LETTERS_IN_PATTERN, _MOST_REPEATS = 2, 4
"""A pattern of rings or bars reads as so few letters, each so many times or more."""

# Shares of a grid's cells, or of its letters.
_WELL_FILLED, _LEAST_IN_VIEW = 0.5, 0.25
_MOST_ODD = 1 / 3
"""Of pairs, or of keys in order."""
_LEAST_UPRIGHT = 0.12
"""Half the alphabet still reads when a board is upside down, but not `ONE_WAY_UP`."""
_TOWER_MERIT, _FLAW_COST = 3, 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Tiling:
    """A board's cells, and what each of them holds."""

    cells: Cells
    holds: Indices
    """One of `Holds` for each cell."""
    rival: Indices
    """What else it may hold; the same where there is no doubt."""
    tower: bool
    """Whether it is SpellTower's, with gravity, stars and minimum lengths."""
    tower_probability: float = 0
    page: Floats
    """The colour just above the letters."""
    well_height: int | None = None
    walled: bool = False
    """Whether the picture shows how wide the well is."""
    warning: str | None = None
    """`cut-off`, `covered` or `fragment`, if the board may go on past these cells."""

    @property
    def lattice(self) -> Lattice:
        return self.cells.grid.lattice

    @property
    def size(self) -> Size:
        return Size(*self.holds.shape)

    @property
    def lettered(self) -> Flags:
        return self.has(Holds.LETTER)

    @property
    def legible(self) -> Flags:
        """Which letters leave little doubt, by their shape alone."""
        return self.lettered & (self.cells.confidence > PROBABLE)

    @property
    def is_full(self) -> bool:
        return not self.has(Holds.NOTHING).any()

    @property
    def has_star_shape(self) -> bool:
        return bool((self.cells.star[self.lettered & self.cells.lettered] > SURE).any())

    def has(self, content: Holds) -> Flags:
        flags: Flags = self.holds == content
        return flags


def is_board(tiling: Tiling) -> bool:
    cells, lettered, legible = tiling.cells, tiling.lettered, tiling.legible
    labels = [ALPHABET[label] for label in cells.letter.argmax(axis=-1)[legible]]
    count, tiles = len(labels), (lettered | tiling.has(Holds.HIDDEN)).sum()
    if count < 2 or cells.kind[lettered, Kind.PAIR].mean() > _MOST_ODD or is_keyboard(tiling):
        return False
    if len(set(labels)) <= min(count / _MOST_REPEATS, _LETTERS_IN_PATTERN):
        wide = tiling.is_full and tiling.size.columns >= NARROWEST_TOWER
        return wide and tiling.tower and tiling.tower_probability > SURE and "O" not in labels
    if count < PROBABLE * tiles:  # Enough upright letters make a board, however much is covered.
        upright = sum(label in ONE_WAY_UP for label in labels) >= _LEAST_UPRIGHT * count
        upright &= len(set(labels)) >= min(count / 2, _FEWEST_IN_GRID)
        if count < (_LEAST_IN_VIEW if count >= MANY else _WELL_FILLED) * tiles or not upright:
            return False
    least = LIKELY if count >= _FEWEST_IN_GRID else PROBABLE
    if tiling.tower and tiling.tower_probability > least:
        return True
    filled = tiles >= _WELL_FILLED * lettered.size
    return bool(min(tiling.size) >= _SMALLEST_GRID and count >= _FEWEST_IN_GRID and filled)


def is_keyboard(tiling: Tiling) -> bool:
    labels, lettered = tiling.cells.letter.argmax(axis=-1), tiling.lettered & tiling.cells.lettered
    rows = [
        "".join(ALPHABET[label] for label in row[letters])
        for row, letters in zip(labels, lettered, strict=True)
    ]
    keyed = [r for r in rows if len(r) >= _FEWEST_KEYS and any(r in keys for keys in _KEYBOARDS)]
    return sum(map(len, keyed)) >= _MOST_ODD * int(lettered.sum())


def merit(tiling: Tiling) -> float:
    """The log of the odds that it is the game: a tower, or else large, whole and legible."""
    count = tiling.legible.sum()
    area = count * min(count, MANY) * tiling.cells.grid.pitch**2
    tower = tiling.tower * (tiling.tower_probability > LIKELY) * min(count / MANY, 1)
    flaws = 1 - count / (tiling.lettered | tiling.has(Holds.HIDDEN)).sum()
    return float(np.log(area) / 2 + _TOWER_MERIT * tower - _FLAW_COST * flaws)
