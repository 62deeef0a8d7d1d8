"""Passing a corrected letter on to the reader, so that the same glyph is right from then on."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from spellhelper.board import Cell
from spellhelper.errors import InputError
from spellhelper.play.line import Line, TurnKind
from spellhelper.sources import Source

if TYPE_CHECKING:
    from spellhelper.vision.corrections import Lesson


def corrected_glyph(line: Line, source: Source | None) -> tuple[Cell, str] | None:
    """The cell and its new letter, if the last turn changed one letter of a picture's."""
    if not source or source.picture is None or line.last.kind is not TurnKind.CORRECTION:
        return None
    before, after = line.turns[-2].board, line.board
    changed = [
        (cell, new.letter)
        for cell in line.last.settled
        if (old := before[cell]) and (new := after[cell])
        if old.is_letter and new.is_letter and old.letter != new.letter
    ]
    return changed[0] if len(changed) == 1 else None


def teach(line: Line, source: Source | None) -> tuple[Line, Lesson]:
    """Teach the reader that glyph, and give the line with its other copies corrected."""
    from spellhelper.vision.reader import Reader

    if not (glyph := corrected_glyph(line, source)):
        raise InputError("No letter has just been corrected in a picture: correct one first.")
    assert source and source.picture is not None
    lesson, turn = Reader().teach(source.picture, source.reading, *glyph), line.last
    for cell in lesson.cells:
        if (tile := turn.board[cell]) and tile.is_letter:
            turn = turn.corrected(cell, replace(tile, letter=glyph[1]))
    return line.with_turns(turn), lesson
