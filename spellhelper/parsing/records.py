"""A board from the JSON that the commands print."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from spellhelper.board import Board, Cell
from spellhelper.editions import BY_NAME
from spellhelper.errors import InputError, Message
from spellhelper.parsing.text import Line
from spellhelper.reading import Doubt, Reading

_KEY = re.compile(r'\{\s*+"[^"\n]*+"\s*+:')
_LONGEST_HEADING = 2000


def is_record(text: str) -> bool:
    """Whether a text is JSON with keys, even if something stands above it."""
    return _KEY.search(text, 0, _LONGEST_HEADING) is not None


def parse_json(text: str, object_hook: Callable[[dict[str, Any]], Any] | None = None) -> Any:
    """As `json.loads`, with an error that quotes the line at fault."""
    try:
        return json.loads(text, object_hook=object_hook)
    except json.JSONDecodeError as error:
        line = Line(error.lineno, text[error.pos : error.pos + 80].partition("\n")[0])
        raise InputError(
            f"The JSON stops being valid at line {line}: "
            "give one whole JSON value, with no comment, spare comma or other text."
        ) from None
    except (ValueError, RecursionError):
        raise InputError("The JSON has a number or a nesting too large to read: mend it.") from None


def parse_record(text: str) -> Reading:
    """The board, with the doubts and warnings that it had when it was printed."""
    record = parse_json(text)
    try:
        return _reading(record)
    except (LookupError, TypeError, AttributeError, ValueError, OverflowError):
        raise InputError(
            "The JSON holds no sound `board` with `rows`: give it as it was printed."
        ) from None


def _reading(record: Any) -> Reading:
    given = record["board"]
    board = Board.from_text(" ".join(given["rows"]))

    def cell_at(row: int, column: int) -> Cell:
        if row not in range(board.height) or column not in range(board.width):
            raise IndexError
        return int(row), int(column)

    tiles = dict(board.items())
    for row, column in given.get("stars", ()):
        tiles[row, column] = replace(tiles[row, column], star=True)
    for row, column, length in given.get("min_lengths", ()):
        tiles[row, column] = replace(tiles[row, column], min_length=int(length))
    rows = (tuple(tiles.get((r, c)) for c in range(board.width)) for r in range(board.height))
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
        board=Board(tuple(rows)),
        doubts=doubts,
        warnings=tuple(Message(str(c), str(text)) for c, text in zip(codes, texts, strict=True)),
        edition=record.get("edition") if record.get("edition") in BY_NAME else None,
    )
