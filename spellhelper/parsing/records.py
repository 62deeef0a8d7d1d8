"""A board from the JSON that the commands print."""

import json
import re
from dataclasses import replace
from typing import Any

from spellhelper.board import Board, Cell, Tile
from spellhelper.editions import BY_NAME
from spellhelper.errors import InputError, Message
from spellhelper.reading import Doubt, Reading

_START = re.compile(r'\s*\{\s*"[^"\n]*"\s*:')


def is_record(text: str) -> bool:
    return _START.match(text) is not None


def parse_record(text: str) -> Reading:
    """The board, with the doubts and warnings that it had when it was printed."""
    try:
        record = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError(
            "The JSON is damaged, or holds several boards: give one, as it was printed."
        ) from None
    try:
        return _reading(record)
    except (LookupError, TypeError, AttributeError, ValueError):
        raise InputError(
            "The JSON holds no sound `board` with `rows`: give it as it was printed."
        ) from None


def _reading(record: Any) -> Reading:
    given = record["board"]
    tiles = [list(row) for row in Board.from_text(" ".join(given["rows"])).tiles]

    def cell_at(row: int, column: int) -> Cell:
        if row not in range(len(tiles)) or column not in range(len(tiles[0])):
            raise IndexError
        return int(row), int(column)

    def mark(cell: Cell, **marks: Any) -> None:
        tile: Tile | None = tiles[cell[0]][cell[1]]
        if tile is None:
            raise ValueError
        tiles[cell[0]][cell[1]] = replace(tile, **marks)

    for row, column in given.get("stars", ()):
        mark(cell_at(row, column), star=True)
    for row, column, length in given.get("min_lengths", ()):
        mark(cell_at(row, column), min_length=int(length))
    doubts = {
        cell_at(*doubt["cell"]): Doubt(
            str(doubt["reason"]),
            tuple(map(str, doubt.get("alternatives", ()))),
            str(doubt.get("code", "unsure")),
        )
        for doubt in record.get("doubts", ())
    }
    texts = record.get("warnings", ())
    codes = record.get("warning_codes") or ["warning"] * len(texts)
    return Reading(
        board=Board(tuple(map(tuple, tiles))),
        doubts=doubts,
        warnings=tuple(Message(str(c), str(text)) for c, text in zip(codes, texts, strict=True)),
        edition=record.get("edition") if record.get("edition") in BY_NAME else None,
    )
