"""A copied picture, or a copied file."""

import io
from pathlib import Path

from PIL import Image, ImageGrab

from spellhelper.capture import display
from spellhelper.capture.pictures import decode_picture
from spellhelper.errors import InputError, SetupError
from spellhelper.geometry import Pixels
from spellhelper.system import install_command


def paste() -> Pixels | Path:
    display.require_display()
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
