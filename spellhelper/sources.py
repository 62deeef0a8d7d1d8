"""From a file, standard input or a picture in memory to a reading of its board."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any, TypeAlias, cast

import numpy as np
from PIL import Image

from spellhelper.board import Cell, Tile
from spellhelper.capture.pictures import decode_picture, image_pixels, is_picture
from spellhelper.errors import InputError, LimitError, Message, NoBoardError
from spellhelper.geometry import Box, Pixels, crop
from spellhelper.parsing import Warn, decode_text, ignore, parse_board
from spellhelper.parsing.text import blaming
from spellhelper.reading import Reading

SourceLike: TypeAlias = str | os.PathLike[str] | bytes | IO[bytes] | IO[str] | Image.Image | Pixels
"""What a program may give in place of a command's SOURCE."""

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


def load_content(source: str | os.PathLike[str]) -> tuple[str, Pixels | bytes]:
    """A file's name for messages, and its picture or undecoded text, told apart by content."""
    piped = source == STANDARD_INPUT
    name = "Standard input" if piped else os.fspath(source)
    try:
        if piped:
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b""
        elif Path(source).is_dir():
            raise IsADirectoryError
        else:
            with Path(source).open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
    except IsADirectoryError:
        raise InputError(f"{name} is a folder: name the screenshots in it.") from None
    except FileNotFoundError:
        raise InputError(f"{name} does not exist: check the name and the folder.") from None
    except OSError as error:
        raise InputError(f"Cannot read {name} ({error.strerror}): check the file.") from None
    except ValueError:
        raise InputError(f"{name!r} cannot be a file's name: check it.") from None
    return name, content_of(name, data)


def content_of(name: str, data: bytes) -> Pixels | bytes:
    """A file's picture, or else its undecoded text."""
    if not data:
        raise InputError(f"{name} is empty: give a screenshot or a text board.")
    if len(data) > MAX_FILE_BYTES:
        raise LimitError(f"{name} is over {MAX_FILE_BYTES >> 20} MB: give a smaller file.")
    return decode_picture(data, name) if is_picture(data) else data


def given_content(source: SourceLike) -> tuple[str, Pixels | bytes | str]:
    """As `load_content`, for what a program holds. A string with a line end is a board's text."""
    if isinstance(source, str) and "\n" in source:
        return "The text", source
    if isinstance(source, str | os.PathLike):
        return load_content(source)
    if isinstance(source, bytes | bytearray):
        return "The content", content_of("The content", bytes(source))
    if isinstance(source, io.IOBase):
        name = str(getattr(source, "name", "The file"))
        try:
            data = cast(IO[Any], source).read(MAX_FILE_BYTES + 1)
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot read {name} ({error}): open it as bytes.") from None
        return name, data if isinstance(data, str) else content_of(name, data)
    if isinstance(source, Image.Image):
        return "The picture", image_pixels(source)
    with suppress(ValueError):  # Ragged lists.
        array = np.asarray(source)
        if array.dtype == np.uint8 and array.shape[2:] == (3,) and array.size:
            return "The picture", array
    raise InputError(
        f"This {type(source).__name__} is not a picture: "
        "give a path, an image, or an array of height x width x 3 bytes of RGB."
    )


def is_file_or_picture(given: object) -> bool:
    if isinstance(given, np.ndarray):
        return bool(given.dtype == np.uint8)
    return isinstance(given, os.PathLike | bytes | bytearray | io.IOBase | Image.Image)


def read_source(
    name: str,
    content: Pixels | bytes | str,
    *,
    region: Box | None = None,
    grid: int = 1,
    fixes: Iterable[tuple[Cell, Tile | None]] = (),
    debug: Callable[[str, Pixels], None] | None = None,
) -> Source:
    """Read the board in a picture or text, then apply the player's `fixes`."""
    if isinstance(content, bytes | str):
        text = text_of(name, content)
        with parsing_of(name):
            reading, picture = parse_board(text), None
    else:
        reading, picture = _read_picture(name, content, region, grid, debug), content
    for cell, tile in fixes:
        reading = reading.corrected(cell, tile)
    return Source(name, reading, picture, grid)


def text_of(name: str, content: bytes | str, warn: Warn = ignore) -> str:
    return content if isinstance(content, str) else decode_text(content, name, warn)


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
def parsing_of(name: str) -> Iterator[None]:
    """Name the file in a parser's error, or say that it is not the picture that it seems."""
    try:
        with blaming(name):
            yield
    except InputError:
        if name.lower().endswith(PICTURE_SUFFIXES):
            raise InputError(f"{name} is not a picture: save the screenshot again.") from None
        raise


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
    return noting_other_grids(reading.shifted(part.left, part.top), grid)
