"""Small grids as the text that the kernels of `bitboard` read."""

from collections.abc import Callable, Mapping, Sequence
from string import ascii_lowercase, ascii_uppercase

from spellhelper.board import BLANK, EMPTY
from spellhelper.parsing.grids import Rows
from spellhelper.solver.grid.padded import folded

UNSUPPORTED = -1
SLOTS = 64
GRID_END = "\f"
ROW_END = "/"
JOIN = "\0"
"""Stands between the letters of one tile."""

_CONTROL_CODES = range(0x80, 0xA0)
"""No plain grid and no tile holds these."""
_PLAIN = [
    f"{letters}{BLANK}{EMPTY}{ROW_END}{GRID_END}".encode()
    for letters in (ascii_lowercase, ascii_uppercase)
]


def encode_grid(rows: Rows, fold: Callable[[str], str]) -> str:
    """One grid's text. A large one, or one with more than letters and holes, has no cells."""
    if len(rows) * len(rows[0] if rows else "") > SLOTS:
        return GRID_END
    letters = "".join([row if isinstance(row, str) else "".join(row) for row in rows])
    if not letters.replace(EMPTY, "").replace(BLANK, "").isalpha():
        return GRID_END
    if not letters.isascii():  # Folding may change how many letters a cell has.
        rows = folded(rows, fold)
    lines = [row if isinstance(row, str) else "".join(map(JOIN.join, row)) for row in rows]
    return fold(ROW_END.join(lines)) + GRID_END


def encode_grids(
    grids: Sequence[object], fold: Callable[[str], str], tiles: Mapping[str, str]
) -> str | None:
    """Many grids' text, or None unless they are all strings that need no parsing."""
    if len(tiles) > len(_CONTROL_CODES):
        return None
    try:
        text = GRID_END.join(grids) + GRID_END  # type: ignore[arg-type]
    except TypeError:
        return None
    text = text.replace("\n", ROW_END)
    data = text.encode(errors="replace")
    if all(data.translate(None, plain) for plain in _PLAIN) or text.count(GRID_END) != len(grids):
        return None
    text = fold(text)
    # In two steps, as one tile's letters may hold the letter that stands for another.
    for number, short in zip(_CONTROL_CODES, tiles, strict=False):
        text = text.replace(fold(short), chr(number))
    for number, letters in zip(_CONTROL_CODES, tiles.values(), strict=False):
        text = text.replace(chr(number), JOIN.join(fold(letters)))
    return text
