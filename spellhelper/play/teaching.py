"""Passing a corrected letter on to the reader, so that the same glyph is right from then on."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from spellhelper.board import Cell, Tile
from spellhelper.errors import InputError, NoBoardError
from spellhelper.geometry import Pixels
from spellhelper.reading import Reading

if TYPE_CHECKING:
    from spellhelper.vision.reader import Reader


def lesson_ids() -> set[str]:
    """The ids of all that the reader has been taught."""
    from spellhelper.vision.corrections import stored_corrections

    return {one.id for one in stored_corrections()}


def unteach(ids: set[str]) -> None:
    from spellhelper.vision.corrections import forget_corrections

    if known := ids and ids & lesson_ids():
        forget_corrections(known)


def taught(
    reader: Reader | None, picture: Pixels, reading: Reading, cell: Cell, tile: Tile | None
) -> Reading:
    """Teach the reader a cell's letter, and give the reading with its other such glyphs mended."""
    old, doubt = reading.board[cell], reading.doubts.get(cell)
    if not (tile and old and reading.lattice) or tile.is_blank:
        return reading
    if doubt.code == "covered" if doubt else old.letter == tile.letter:
        return reading  # There is no glyph to see, or nothing was wrong with its letter.
    from spellhelper.vision.reader import Reader

    reader = reader or Reader()
    try:
        reader.teach(picture, reading, cell, tile.letter)
        again = reader.reread(picture, reading.lattice, reading)
    except (InputError, NoBoardError):
        return reading
    for other, was in reading.board.items():
        now = again.board[other]
        if was.letter == old.letter and now and now.letter == tile.letter:
            reading = reading.corrected(other, replace(was, letter=tile.letter))
            if other in again.doubts:
                reading = replace(reading, doubts={**reading.doubts, other: again.doubts[other]})
    return reading
