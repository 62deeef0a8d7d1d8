"""A game board from text."""

import re
from dataclasses import replace

from spellhelper.board import BLANK, Board, Cell, parse_tile
from spellhelper.errors import InputError, Message, Warn, code_of
from spellhelper.parsing.layout import (
    Notation,
    TextRow,
    find_rows,
    not_a_board,
    tidy_cells,
    too_large,
)
from spellhelper.parsing.records import is_record, parse_record
from spellhelper.reading import Doubt, Reading

MAX_BOARD_SIDE = 50
MAX_STARS_BY_CASE = 3

_CELL = re.compile(r"[A-Za-z]\*?[0-9]{0,2}|.")


def parse_board(text: str, *, pasted: bool = False) -> Reading:
    """Read a game board. What was skipped or assumed is in the reading's warnings.

    With `pasted`, a stray line such as `thanks` or `photo.jpeg` is refused, and so is any one row.

    Raises:
        InputError: The text is not a board, or could be read in two ways.
    """
    text = tidy_cells(text)
    reading = parse_record(text) if is_record(text) else _typed(text, pasted)
    if max(reading.board.height, reading.board.width) > MAX_BOARD_SIDE:
        raise too_large(MAX_BOARD_SIDE)
    return _doubting_hidden_tiles(reading)


def _typed(text: str, pasted: bool) -> Reading:
    notes: list[str] = []
    tower = Notation(MAX_BOARD_SIDE, [_CELL.findall], check=_check_tiles)
    rows = find_rows(text, tower, notes.append, pasted=pasted)
    tiles = (tuple(parse_tile(c.replace("_", BLANK).upper()) for c in row.cells) for row in rows)
    board = Board(tuple(tiles))
    stars = [] if board.stars else _stars_by_case(rows, notes.append)
    for cell, tile in board.items():
        if cell in stars:
            board = board.with_tile(cell, replace(tile, star=True))
    _note_floating_tile(board, rows, notes.append)
    return Reading(board=board, warnings=tuple(notes))


def _check_tiles(row: TextRow) -> None:
    if stray := next((cell for cell in row.cells if not re.match("[A-Za-z#._?]", cell)), None):
        remedy = "use A to Z, * after a star, # for a blank and a full stop for an empty cell."
        raise not_a_board(row.line, f"holds {stray!r}, which is not a tile", remedy)


def _stars_by_case(rows: list[TextRow], warn: Warn) -> list[Cell]:
    """The few letters whose case differs from the rest."""
    places = {(r, c): text[0] for r, row in enumerate(rows) for c, text in enumerate(row.cells)}
    small = [cell for cell, letter in places.items() if letter.islower()]
    capitals = [cell for cell, letter in places.items() if letter.isupper()]
    if not small or not capitals:
        return []
    for kind, stars in ("lower-case letters", small), ("capitals", capitals):
        if len(stars) <= MAX_STARS_BY_CASE:
            listed = ", ".join(f"{places[r, c].upper()} at {r},{c}" for r, c in stars)
            warn(Message("stars-by-case", f"The {kind} were taken as stars: {listed}."))
            return stars
    line = rows[min(small, capitals, key=len)[0][0]].line.number
    raise InputError(
        f"The board mixes {len(capitals)} capitals and {len(small)} lower-case letters (see line "
        f"{line}), so its stars are unclear: use one case, and put * after each star."
    )


def _note_floating_tile(board: Board, rows: list[TextRow], warn: Warn) -> None:
    for (row, column), _ in board.items():
        if row + 1 < board.height and board[row + 1, column] is None:
            cause = f"Line {rows[row + 1].line.number} has an empty cell under a tile"
            where = f"at {row + 1},{column}"
            warn(Message("floating-tile", f"{cause}, {where}", "if it is a blank, write #."))
            return


def _doubting_hidden_tiles(reading: Reading) -> Reading:
    """Give each `?` the doubt and the warning that a covered tile in a picture has."""
    hidden = [cell for cell, tile in reading.board.items() if tile.is_hidden]
    doubts = dict.fromkeys(hidden, Doubt("its letter is unknown", code="covered"))
    warnings = reading.warnings
    if hidden and "covered" not in map(code_of, warnings):
        cause = "No word runs through a tile marked ?, and scores may be off beside one"
        warnings += (Message("covered", cause, "fill in its letter."),)
    return replace(reading, doubts={**doubts, **reading.doubts}, warnings=warnings)
