"""The content of a file that is named or open, with one line for each way that reading fails."""

import io
import os
import sys
from pathlib import Path
from typing import IO, Any, cast

from spellhelper.errors import InputError

STANDARD_INPUT = "-"


def read_file(path: str | os.PathLike[str], limit: int) -> tuple[str, bytes]:
    """A file's name for messages, and its bytes, of which there are over `limit` if it is cut."""
    name = "Standard input" if path == STANDARD_INPUT else os.fspath(path)
    if "\0" in name:
        raise InputError(f"{name!r} cannot be a file's name: check it.")
    try:
        if path == STANDARD_INPUT:
            return name, sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
        if Path(path).is_dir():
            raise InputError(f"{name} is a folder: name a file in it.")
        with Path(path).open("rb") as file:
            return name, file.read(limit + 1)
    except FileNotFoundError:
        raise InputError(f"{name} does not exist: check the name and the folder.") from None
    except OSError as error:
        raise InputError(f"Cannot read {name} ({error.strerror}): check the file.") from None


def read_open_file(file: io.IOBase, limit: int) -> tuple[str, bytes | str]:
    """As `read_file`. A file that was opened as text gives text."""
    name = str(getattr(file, "name", "The file"))
    try:
        return name, cast(IO[Any], file).read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {name} ({error}): open it as bytes.") from None
