"""From a file, standard input or a picture in memory to a reading of its board."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from spellhelper.board import Cell, Tile
from spellhelper.capture.pictures import decode_picture, is_picture
from spellhelper.errors import InputError, LimitError, NoBoardError
from spellhelper.geometry import Box, Pixels
from spellhelper.parsing import decode_text, parse_board
from spellhelper.reading import Reading

STANDARD_INPUT = "-"
MAX_FILE_BYTES = 256 * 2**20
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".heic", ".bmp", ".gif", ".tiff", ".avif")


@dataclass(frozen=True, slots=True)
class Source:
    """A board and where it came from. `picture` is None for a text board."""

    name: str
    reading: Reading
    picture: Pixels | None = None


def load_content(source: str | os.PathLike[str]) -> tuple[str, Pixels | str]:
    """A file's name for messages, and its picture or text, told apart by content."""
    piped = source == STANDARD_INPUT
    name = "Standard input" if piped else os.fspath(source)
    try:
        if piped:
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b""
        elif Path(source).is_dir():
            raise InputError(f"{name} is a folder: name the screenshots in it.")
        else:
            with Path(source).open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise InputError(f"{name} does not exist: check the name and the folder.") from None
    except OSError as error:
        raise InputError(f"Cannot read {name} ({error.strerror}): check the file.") from None
    if not data:
        raise InputError(f"{name} is empty: give a screenshot or a text board.")
    if len(data) > MAX_FILE_BYTES:
        raise LimitError(f"{name} is over {MAX_FILE_BYTES >> 20} MB: give a smaller file.")
    if is_picture(data):
        return name, decode_picture(data, name)
    return name, decode_text(data, name)


def read_source(
    name: str,
    content: Pixels | str,
    *,
    region: Box | None = None,
    grid: int = 1,
    fixes: Iterable[tuple[Cell, Tile | None]] = (),
    debug: Callable[[str, Pixels], None] | None = None,
) -> Source:
    """Read the board in a picture or text, then apply the player's `fixes`."""
    if isinstance(content, str):
        reading, picture = _read_text(name, content), None
    else:
        reading, picture = _read_picture(name, content, region, grid, debug), content
    for cell, tile in fixes:
        reading = reading.corrected(cell, tile)
    return Source(name, reading, picture)


def _read_text(name: str, text: str) -> Reading:
    try:
        return parse_board(text)
    except InputError as error:
        if name.lower().endswith(PICTURE_SUFFIXES):
            raise InputError(f"{name} is not a picture: save the screenshot again.") from None
        raise type(error)(f"{name}: {error}") from None


def _read_picture(
    name: str,
    picture: Pixels,
    region: Box | None,
    grid: int,
    debug: Callable[[str, Pixels], None] | None,
) -> Reading:
    from spellhelper.vision.reader import Reader

    whole = Box(0, 0, picture.shape[1], picture.shape[0])
    part = whole.overlap(region or whole)
    if part is None:
        raise InputError(
            f"The region lies outside {name}: keep it within {whole.width}x{whole.height} pixels."
        )
    crop = picture[part.top : part.bottom, part.left : part.right]
    try:
        reading = Reader().read(crop, grid=grid, debug=debug)
    except NoBoardError as error:
        raise NoBoardError(f"{name}: {error}") from None
    warnings = reading.warnings
    if reading.grid_count > 1:
        warnings += (
            f"The picture holds {reading.grid_count} letter grids and this is number {grid}: "
            "choose another with --grid N or --region X,Y,W,H.",
        )
    lattice = reading.lattice and reading.lattice.shifted(part.left, part.top)
    return replace(reading, lattice=lattice, warnings=warnings)
