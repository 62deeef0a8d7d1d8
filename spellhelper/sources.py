"""From a file, standard input or a picture in memory to a reading of its board."""

from __future__ import annotations

import io
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import IO, TYPE_CHECKING, TypeAlias

from spellhelper.board import Cell, Tile
from spellhelper.errors import InputError, LimitError, Message, NoBoardError
from spellhelper.parsing.boards import parse_board
from spellhelper.parsing.files import read_file, read_open_file
from spellhelper.parsing.text import blaming, text_of
from spellhelper.reading import Reading

if TYPE_CHECKING:  # A typed board is read without Pillow and NumPy.
    from PIL.Image import Image

    from spellhelper.geometry import Box, Pixels

SourceLike: TypeAlias = "str | os.PathLike[str] | bytes | IO[bytes] | IO[str] | Image | Pixels"
"""What a program may give in place of a command's SOURCE."""

MAX_FILE_BYTES = 256 * 2**20


@dataclass(frozen=True, slots=True)
class Source:
    """A board and where it came from. `picture` is None for a text board."""

    name: str
    reading: Reading
    picture: Pixels | None = None
    grid: int = 1


def load_content(source: str | os.PathLike[str]) -> tuple[str, Pixels | bytes]:
    """A file's name for messages, and its picture or undecoded text."""
    name, data = read_file(source, MAX_FILE_BYTES)
    return name, content_of(name, data)


def content_of(name: str, data: bytes) -> Pixels | bytes:
    """A file's picture, or else its undecoded text."""
    if not data:
        raise InputError(f"{name} is empty: give a screenshot or a text board.")
    if len(data) > MAX_FILE_BYTES:
        raise LimitError(f"{name} is over {MAX_FILE_BYTES >> 20} MB: give a smaller file.")
    if 0 not in data:  # Every picture format has a zero byte, so Pillow need not be loaded.
        return data
    from spellhelper.capture.pictures import picture_in

    picture = picture_in(data, name)
    return data if picture is None else picture


def given_content(source: SourceLike) -> tuple[str, Pixels | bytes | str]:
    """As `load_content`, for what a program holds. A string with a line end is a board's text."""
    if isinstance(source, str) and "\n" in source:
        return "The text", source
    if isinstance(source, str | os.PathLike):
        return load_content(source)
    if isinstance(source, bytes | bytearray):
        return "The content", content_of("The content", bytes(source))
    if isinstance(source, io.IOBase):
        name, data = read_open_file(source, MAX_FILE_BYTES)
        return name, data if isinstance(data, str) else content_of(name, data)
    from spellhelper.capture.pictures import given_pixels

    return "The picture", given_pixels(source)


def is_file_or_picture(given: object) -> bool:
    if isinstance(given, os.PathLike | bytes | bytearray | io.IOBase):
        return True
    # Pillow's images and NumPy's arrays have this. An array of letters is a grid.
    return hasattr(given, "__array_interface__") and getattr(given, "dtype", "uint8") == "uint8"


def read_source(
    name: str,
    content: Pixels | bytes | str,
    *,
    region: Box | None = None,
    grid: int = 1,
    fixes: Iterable[tuple[Cell, Tile | None]] = (),
    debug: Callable[[str, Pixels], None] | None = None,
    pasted: bool = False,
) -> Source:
    """Read the board in a picture or text, then apply the player's `fixes`.

    With `pasted`, a stray line of text is refused: see `parse_board`.
    """
    if isinstance(content, bytes | str):
        text = text_of(name, content)
        with blaming(name):
            reading, picture = parse_board(text, pasted=pasted), None
    else:
        reading, picture = _read_picture(name, content, region, grid, debug), content
    for cell, tile in fixes:
        reading = reading.corrected(cell, tile)
    return Source(name, reading, picture, grid)


def noting_other_grids(reading: Reading, grid: int) -> Reading:
    if reading.grid_count == 1:
        return reading
    warning = Message(
        "several-grids",
        f"The picture holds {reading.grid_count} letter grids and this is number {grid}",
        "choose another by its number or region.",
    )
    return replace(reading, warnings=(*reading.warnings, warning))


def _read_picture(
    name: str,
    picture: Pixels,
    region: Box | None,
    grid: int,
    debug: Callable[[str, Pixels], None] | None,
) -> Reading:
    import cv2

    from spellhelper.geometry import crop
    from spellhelper.vision.reader import Reader

    pixels, part = crop(picture, region)
    try:
        reading = Reader().read(pixels, grid=grid, debug=debug)
    except NoBoardError as error:
        raise NoBoardError(error.message.about(name)) from None
    except cv2.error as error:
        if "Insufficient memory" in str(error) or "bad_alloc" in str(error):
            raise MemoryError from None
        raise
    return noting_other_grids(reading.shifted(part.left, part.top), grid)
