"""The one table of what sets the game's editions apart, other than scoring (`solver/rules.py`)."""

from dataclasses import dataclass
from typing import NamedTuple

RARE_LETTERS = "JQXZ"
"""They have tiles of their own colour, and clear their row."""

TOWER_BAG = dict(
    zip(
        "ABCDEFGHIJKLMNOPQRSTUVWXYZ#",
        (8, 2, 5, 4, 12, 2, 3, 3, 10, 1, 1, 6, 3, 7, 7, 4, 1, 7, 10, 7, 4, 1, 1, 1, 2, 1, 4),
        strict=True,
    )
)
"""The tiles of a full 9x13 tower. Puzzmo's vary by one a letter, so it is a hint, not a rule."""


class Size(NamedTuple):
    rows: int
    columns: int


STANDARD_TOWER = Size(13, 9)
CUBE = Size(6, 6)
SEARCH = Size(7, 7)
RISING_START_ROWS = 5
"""The height at which Puzzle and Rush games start."""
MOST_STARS = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Edition:
    name: str
    title: str
    towers: tuple[Size, ...]
    """The sizes of a full tower."""
    other_boards: tuple[Size, ...] = ()
    has_stars: bool = True


CLASSIC = Edition(
    name="classic",
    title="Classic SpellTower",
    towers=(Size(12, 8), Size(12, 9), Size(15, 10)),  # Android, iPhone, iPad
    has_stars=False,
)
PLUS = Edition(name="plus", title="SpellTower+", towers=(STANDARD_TOWER,))
PUZZMO = Edition(name="puzzmo", title="Puzzmo", towers=(STANDARD_TOWER,), other_boards=(CUBE,))
BY_NAME = {edition.name: edition for edition in (CLASSIC, PLUS, PUZZMO)}

TOWER_HEIGHTS = {
    size.columns: size.rows
    for size in sorted(size for edition in BY_NAME.values() for size in edition.towers)
}
"""The most rows that a tower of each width can have."""
SHORTEST_TOWER = min(TOWER_HEIGHTS.values())
TALLEST_TOWER = max(TOWER_HEIGHTS.values())
NARROWEST_TOWER, WIDEST_TOWER = min(TOWER_HEIGHTS), max(TOWER_HEIGHTS)
TOWER_SIZES = frozenset(size for edition in BY_NAME.values() for size in edition.towers)
