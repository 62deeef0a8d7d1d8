"""What became of a picture with a known board, and whether each real picture got its result."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from benchmarks.common import SHARED
from spellhelper.board import Board, Cell, Tile
from spellhelper.capture.pictures import decode_picture
from spellhelper.errors import NoBoardError, code_of
from spellhelper.geometry import Pixels
from spellhelper.reading import Reading
from spellhelper.vision.reader import Reader

EXACT, NEEDLESS, FLAGGED, REFUSED, SILENT = OUTCOMES = (
    "exact",
    "exact, flagged",
    "wrong, flagged",
    "refused",
    "silently wrong",
)
_ABOUT_EXTENT = {"covered", "cut-off", "fragment"}
"""Warnings that excuse tiles that are missing."""

_COVERED = ("banner", "bottom-panel", "finger", "toast", "volume-bar")
_CUT_OFF = ("cut-column", "today-safari", "today-green-theme", "today-two-rows")
_FACES = {
    "accents": dict(
        zip([(0, 1), (1, 0), (2, 2), (3, 1), (3, 3)], "ÄÖÜÑÉ", strict=True),
    ),
    "boggle-upright": {(1, 1): "QU"},
    "wordament-ch": {(0, 1): "CH"},
    "wordament-ve": {(0, 2): "VE"},
    "wordbrain-accent": {(3, 1): "É"},
}
_TRACED = ("classic-selected-word", "word-hunt-traced", "tower-beside-panel", "squaredle-holes")
"""A line is drawn over some of their tiles, which may be in doubt."""
_EDITIONS = {"classic": "classic", "puzzmo": "puzzmo", "other-games": None, "photos": None}
_STARS = {"late-two-columns": [[5, 0]]}


def attempt(picture: Pixels, reader: Reader | None = None) -> Reading | NoBoardError:
    """What a reader makes of a picture: by default, one with an empty memory."""
    try:
        return (reader or Reader()).read(picture)
    except NoBoardError as error:
        return error


def judge(reading: Reading | NoBoardError, board: Board, *, covered: bool = False) -> str:
    """A wrong board is flagged only by a warning about its fault, or a doubt on each wrong cell.

    Empty outer rows and columns change no move, so they do not count.
    """
    if isinstance(reading, NoBoardError):
        return REFUSED
    read, true = _from_corner(reading.board, reading.board), _from_corner(board, board)
    wrong = {cell for cell in read.keys() | true.keys() if read.get(cell) != true.get(cell)}
    if not wrong:
        return NEEDLESS if reading.doubts or reading.warnings else EXACT
    codes = set(map(code_of, reading.warnings))
    unflagged = wrong - _from_corner(reading.doubts, reading.board).keys()
    if "washed-out" in codes:
        unflagged = {one for one in unflagged if _letter(read.get(one)) != _letter(true.get(one))}
    misshapen = len(read) < len(true) or any(tile.is_hidden for tile in read.values())
    return (
        FLAGGED if not unflagged or (codes & _ABOUT_EXTENT and (misshapen or covered)) else SILENT
    )


def gains_cells(reading: Reading | NoBoardError, board: Board) -> bool:
    return isinstance(reading, Reading) and reading.board.tile_count > board.tile_count


def _from_corner(things: Board | Mapping[Cell, Any], board: Board) -> dict[Cell, Any]:
    """Things by their height, and their distance from the first column with a tile."""
    left = min((column for (_, column), _ in board.items()), default=0)
    return {(board.height - row, column - left): one for (row, column), one in things.items()}


def _letter(tile: Tile | None) -> str:
    return "" if tile is None or tile.is_blank else tile.letter


def labelled_pictures() -> Iterator[tuple[Path, dict[str, Any]]]:
    for folder in (SHARED / "screenshots", SHARED / "pictures", SHARED / "reports"):
        for name, label in json.loads((folder / "labels.json").read_text("utf-8")).items():
            yield folder / name, label


def fault_in(path: Path, label: dict[str, Any], reader: Reader | None = None) -> str | None:
    """How the reading of a labelled picture falls short of its right result, if it does."""
    name, reading = path.stem, attempt(decode_picture(path.read_bytes(), path.name), reader)
    if isinstance(reading, NoBoardError):
        excused = name == "boggle-turned" and "turned" in str(reading)
        return None if label["rows"] is None or excused else str(reading)
    if label["rows"] is None:
        return "a board was read"
    if name == "cyrillic":
        return None if (3, 0) in reading.doubts else "a foreign letter passed in silence"
    if name in _COVERED:
        warned = "covered" in map(code_of, reading.warnings) and "?" in str(reading.board)
        outcome = judge(reading, Board.from_text(" ".join(label["rows"])), covered=True)
        return None if warned and outcome != SILENT else "no warning that it is covered"
    if reading.cut_off != (name in _CUT_OFF):
        return f"cut_off is {reading.cut_off}"
    rows = [
        "".join(reading.faces.get((r, c), one)[0] if name == "accents" else one for c, one in row)
        for r, row in enumerate(map(enumerate, reading.board.rows))
    ]
    allowed = [label["rows"]]
    if reading.cut_off:
        allowed += [label["rows"][:-1], [row[:-1] for row in label["rows"]]]
    if rows not in allowed or list(map(list, reading.board.stars)) != label.get(
        "stars", _STARS.get(name, [])
    ):
        return f"read as {reading.board!r}"
    if reading.edition != _EDITIONS.get(path.parent.name, reading.edition):
        return f"its edition is {reading.edition}"
    if dict(reading.faces) != _FACES.get(name, {}):
        return f"its faces are {reading.faces}"
    if name == "two-games" and reading.grid_count != 2:
        return f"{reading.grid_count} grids"
    if "well" in label and [reading.board.width, reading.well_height] != label["well"]:
        return f"its well is {reading.well_height} high"
    excused_codes = {"face", *["unsure"] * (name in _TRACED)}
    doubts = {cell: one for cell, one in reading.doubts.items() if one.code not in excused_codes}
    warnings = [one for one in reading.warnings if code_of(one) != "cut-off"]
    if doubts or warnings:
        return f"needlessly flagged: {doubts} {warnings}"
    return None
