"""A game board, or a grid of any letters, from text."""

import re
from dataclasses import replace

from spellhelper.board import BLANK, EMPTY, TILE_PATTERN, Board, Cell, parse_tile
from spellhelper.errors import InputError, LimitError
from spellhelper.parsing.layout import Row, find_rows
from spellhelper.parsing.text import Warn, ignore, quoted, tidy
from spellhelper.reading import Reading

MAX_BOARD_SIDE = 50
MAX_GRID_SIDE = 3000
MAX_STARS_BY_CASE = 3

_CELL = re.compile(rf"(?ai:{TILE_PATTERN.pattern})|.")
_MARKED_LETTER = re.compile(r"[*0-9](?<=[A-Za-z].)")
_NOT_OF_THE_GAME = re.compile(r"[^A-Za-z#._]")


def parse_board(text: str) -> Reading:
    """Read a game board. What was skipped or assumed is in the reading's warnings.

    Raises:
        InputError: The text is not a board, or could be read in two ways.
    """
    notes: list[str] = []
    rows = find_rows(_tidy_cells(text), MAX_BOARD_SIDE, notes.append, marks=True)
    for row in rows:
        if stray := _NOT_OF_THE_GAME.search(row.letters):
            raise InputError(
                f"Line {row.number} ({quoted(row.source)}) holds {stray[0]!r}, which is not a "
                "tile: use A to Z, # for a blank and a full stop for an empty cell."
            )
    cells = [[cell[0] for cell in _CELL.finditer(row.cells.replace("_", BLANK))] for row in rows]
    board = Board(tuple(tuple(parse_tile(cell.upper()) for cell in row) for row in cells))
    if not board.stars:
        stars = _stars_by_case(cells, rows, notes.append)
        for cell, tile in board.items():
            if cell in stars:
                board = board.with_tile(cell, replace(tile, star=True))
    _note_floating_tile(board, rows, notes.append)
    return Reading(board=board, warnings=tuple(notes))


def parse_grid(text: str, warn: Warn = ignore) -> list[str]:
    """Read a grid in any alphabet, as rows of one character a cell, in the case given.

    A game board loses its stars and minimum lengths. Elsewhere, digits are cells.
    """
    text = _tidy_cells(text)
    if not _MARKED_LETTER.search(text):
        return [row.cells for row in find_rows(text, MAX_GRID_SIDE, warn, marks=False)]
    notes: list[str] = []
    try:
        rows = find_rows(text, MAX_GRID_SIDE, notes.append, marks=True)
    except LimitError:
        raise
    except InputError as error:
        try:
            return [row.cells for row in find_rows(text, MAX_GRID_SIDE, warn, marks=False)]
        except InputError:
            raise error from None
    if numbered := next((row for row in rows if re.search(r"[A-Za-z]\*?[0-9]", row.cells)), None):
        notes.append(
            f"Numbers after letters, as on line {numbered.number}, were taken as the game's "
            "minimum lengths and not as cells."
        )
    for note in notes:
        warn(note)
    return [row.letters for row in rows]


def _tidy_cells(text: str) -> str:
    """Also undo what word processors make of full stops."""
    return tidy(text).replace("…", EMPTY * 3).replace("·", EMPTY)


def _stars_by_case(cells: list[list[str]], rows: list[Row], warn: Warn) -> list[Cell]:
    """The few letters whose case differs from the rest."""
    places = {(r, c): text[0] for r, row in enumerate(cells) for c, text in enumerate(row)}
    small = [cell for cell, letter in places.items() if letter.islower()]
    capitals = [cell for cell, letter in places.items() if letter.isupper()]
    if not small or not capitals:
        return []
    for kind, stars in ("lower-case letters", small), ("capitals", capitals):
        if len(stars) <= MAX_STARS_BY_CASE:
            listed = ", ".join(f"{places[r, c].upper()} at {r},{c}" for r, c in stars)
            warn(f"The {kind} were taken as stars: {listed}.")
            return stars
    line = rows[min(small, capitals, key=len)[0][0]].number
    raise InputError(
        f"The board mixes {len(capitals)} capitals and {len(small)} lower-case letters (see line "
        f"{line}), so its stars are unclear: use one case, and put * after each star."
    )


def _note_floating_tile(board: Board, rows: list[Row], warn: Warn) -> None:
    for (row, column), _ in board.items():
        if row + 1 < board.height and board[row + 1, column] is None:
            warn(
                f"Line {rows[row + 1].number} has an empty cell under a tile, at "
                f"{row + 1},{column}: if it is a blank, write #."
            )
            return
