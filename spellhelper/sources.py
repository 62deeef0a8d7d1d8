"""From a file, standard input or a picture in memory to a reading of its board."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from spellhelper.board import EMPTY, Cell, Tile, no_such_cell
from spellhelper.capture.pictures import decode_picture, is_picture
from spellhelper.errors import InputError, LimitError, Message, NoBoardError
from spellhelper.geometry import Box, Pixels, crop
from spellhelper.parsing import decode_text, parse_board, parse_grid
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
    grid: int = 1


@dataclass(frozen=True, slots=True)
class GridSource:
    """A letter grid in any alphabet. `reading` is None unless it came from a picture."""

    name: str
    rows: Sequence[str]
    warnings: Sequence[str]
    reading: Reading | None = None

    @property
    def doubtful(self) -> tuple[Cell, ...]:
        return tuple(sorted(self.reading.doubts)) if self.reading else ()


def load_content(source: str | os.PathLike[str]) -> tuple[str, Pixels | bytes]:
    """A file's name for messages, and its picture or undecoded text, told apart by content."""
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
    return name, data


def read_source(
    name: str,
    content: Pixels | bytes,
    *,
    region: Box | None = None,
    grid: int = 1,
    fixes: Iterable[tuple[Cell, Tile | None]] = (),
    debug: Callable[[str, Pixels], None] | None = None,
) -> Source:
    """Read the board in a picture or text, then apply the player's `fixes`."""
    if isinstance(content, bytes):
        text = decode_text(content, name)
        with _blaming(name):
            reading, picture = parse_board(text), None
    else:
        reading, picture = _read_picture(name, content, region, grid, debug), content
    for cell, tile in fixes:
        reading = reading.corrected(cell, tile)
    return Source(name, reading, picture, grid)


def read_grid(
    name: str,
    content: Pixels | bytes,
    *,
    region: Box | None = None,
    grid: int = 1,
    fixes: Iterable[tuple[Cell, Tile | None]] = (),
) -> GridSource:
    """Read a picture or text as a plain grid of letters, then apply the player's `fixes`."""
    if not isinstance(content, bytes):
        reading = read_source(name, content, region=region, grid=grid, fixes=fixes).reading
        return GridSource(name, reading.board.rows, reading.warnings, reading)
    warnings: list[str] = []
    text = decode_text(content, name, warnings.append)
    with _blaming(name):
        rows = parse_grid(text, warnings.append)
    letters = {cell: tile.letter if tile else EMPTY for cell, tile in fixes}
    return GridSource(name, with_cells(rows, letters), warnings)


def with_cells(rows: Sequence[str], letters: Mapping[Cell, str]) -> list[str]:
    """A grid with some of its cells replaced."""
    changed = list(rows)
    for (row, column), letter in letters.items():
        if row >= len(rows) or column >= len(rows[0]):
            raise no_such_cell((row, column), len(rows), len(rows[0]))
        changed[row] = changed[row][:column] + letter + changed[row][column + 1 :]
    return changed


def noting_other_grids(reading: Reading, grid: int) -> Reading:
    if reading.grid_count == 1:
        return reading
    warning = Message(
        "several-grids",
        f"The picture holds {reading.grid_count} letter grids and this is number {grid}",
        "choose another by its number or region.",
    )
    return replace(reading, warnings=(*reading.warnings, warning))


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    """Name the file in a parser's error."""
    try:
        yield
    except InputError as error:
        if name.lower().endswith(PICTURE_SUFFIXES):
            raise InputError(f"{name} is not a picture: save the screenshot again.") from None
        raise type(error)(error.message.about(name)) from None


def _read_picture(
    name: str,
    picture: Pixels,
    region: Box | None,
    grid: int,
    debug: Callable[[str, Pixels], None] | None,
) -> Reading:
    from spellhelper.vision.reader import Reader

    pixels, part = crop(picture, region)
    try:
        reading = Reader().read(pixels, grid=grid, debug=debug)
    except NoBoardError as error:
        raise NoBoardError(error.message.about(name)) from None
    lattice = reading.lattice and reading.lattice.shifted(part.left, part.top)
    return noting_other_grids(replace(reading, lattice=lattice), grid)
