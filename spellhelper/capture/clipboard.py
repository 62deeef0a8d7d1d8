"""A copied picture, or a copied file."""

import io
import os
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote_to_bytes, urlsplit

from PIL import Image, ImageGrab

from spellhelper import system
from spellhelper.capture import display
from spellhelper.capture.pictures import decode_picture
from spellhelper.capture.tools import ToolError, output_of
from spellhelper.errors import InputError, SetupError
from spellhelper.geometry import Pixels
from spellhelper.system.packages import install_command


def paste() -> Pixels | Path:
    display.require_display()
    if file := _copied_file():
        return file
    content = io.BytesIO()
    try:
        copied = ImageGrab.grabclipboard()
        if isinstance(copied, Image.Image):
            copied.save(content, "PNG", compress_level=0)
    except NotImplementedError:
        raise SetupError(
            f"There is no program to read the clipboard: run `{install_command('clipboard')}`."
        ) from None
    except (OSError, Image.DecompressionBombError):
        copied = None
    if not copied:
        raise InputError("The clipboard holds no picture: copy a screenshot first.")
    if isinstance(copied, list):
        return Path(copied[0])
    return decode_picture(content.getvalue(), "The copied picture")


def _copied_file() -> Path | None:
    """Pillow names a copied file only on Windows. On macOS it gives Finder's icon for it."""
    if command := system.current().copied_file_command():
        with suppress(ToolError, OSError, ValueError):
            name = output_of(*command).partition(b"\n")[0].rstrip(b"\r")
            if name.startswith(b"file://"):
                name = unquote_to_bytes(urlsplit(name).path)
            if (file := Path(os.fsdecode(name))).is_absolute() and file.is_file():
                return file
    return None
