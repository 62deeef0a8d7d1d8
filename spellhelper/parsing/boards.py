"""A game board, or a grid of any letters, from text."""

import re
from dataclasses import replace

from spellhelper.board import BLANK, TILE_PATTERN, Board, Cell, parse_tile
from spellhelper.errors import InputError, Message
from spellhelper.parsing.layout import TextRow, find_rows, tidy_cells, too_large
from spellhelper.parsing.records import is_record, parse_record
from spellhelper.parsing.text import Warn, quoted
from spellhelper.reading import Reading

MAX_BOARD_SIDE = 50
MAX_STARS_BY_CASE = 3

_CELL = re.compile(rf"(?ai:{TILE_PATTERN.pattern})|.")
_NOT_OF_THE_GAME = re.compile(r"[^A-Za-z#._]")


def parse_board(text: str) -> Reading:
    """Read a game board. What was skipped or assumed is in the reading's warnings.

    Raises:
        InputError: The text is not a board, or could be read in two ways.
    """
    text = tidy_cells(text)
    if is_record(text):
        reading = parse_record(text)
        if max(reading.board.height, reading.board.width) > MAX_BOARD_SIDE:
            raise too_large(MAX_BOARD_SIDE)
        return reading
    notes: list[str] = []
    rows = find_rows(text, MAX_BOARD_SIDE, notes.append, marks=True)
    for row in rows:
        if stray := _NOT_OF_THE_GAME.search("".join(row.cells)):
            raise InputError(
                f"Line {row.number} ({quoted(row.source)}) holds {stray[0]!r}, which is not a "
                "tile: use A to Z, # for a blank and a full stop for an empty cell."
            )
    cells = [[cell[0] for cell in _CELL.finditer(row.written.replace("_", BLANK))] for row in rows]
    board = Board(tuple(tuple(parse_tile(cell.upper()) for cell in row) for row in cells))
    if not board.stars:
        stars = _stars_by_case(cells, rows, notes.append)
        for cell, tile in board.items():
            if cell in stars:
                board = board.with_tile(cell, replace(tile, star=True))
    _note_floating_tile(board, rows, notes.append)
    return Reading(board=board, warnings=tuple(notes))


def _stars_by_case(cells: list[list[str]], rows: list[TextRow], warn: Warn) -> list[Cell]:
    """The few letters whose case differs from the rest."""
    places = {(r, c): text[0] for r, row in enumerate(cells) for c, text in enumerate(row)}
    small = [cell for cell, letter in places.items() if letter.islower()]
    capitals = [cell for cell, letter in places.items() if letter.isupper()]
    if not small or not capitals:
        return []
    for kind, stars in ("lower-case letters", small), ("capitals", capitals):
        if len(stars) <= MAX_STARS_BY_CASE:
            listed = ", ".join(f"{places[r, c].upper()} at {r},{c}" for r, c in stars)
            warn(Message("stars-by-case", f"The {kind} were taken as stars: {listed}."))
            return stars
    line = rows[min(small, capitals, key=len)[0][0]].number
    raise InputError(
        f"The board mixes {len(capitals)} capitals and {len(small)} lower-case letters (see line "
        f"{line}), so its stars are unclear: use one case, and put * after each star."
    )


def _note_floating_tile(board: Board, rows: list[TextRow], warn: Warn) -> None:
    for (row, column), _ in board.items():
        if row + 1 < board.height and board[row + 1, column] is None:
            cause = f"Line {rows[row + 1].number} has an empty cell under a tile"
            where = f"at {row + 1},{column}"
            warn(Message("floating-tile", f"{cause}, {where}", "if it is a blank, write #."))
            return
