"""Reads text with the Tesseract program, through pytesseract.

Each call starts a process, which takes a tenth of a second or more. Each raises SetupError, with
the code `no-tesseract` and the install command, if Tesseract is missing or fails.
"""

import os
import re
import shutil
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from spellhelper.errors import Message, SetupError
from spellhelper.geometry import Box, Pixels
from spellhelper.system.packages import install_command

TIMEOUT_SECONDS = 15.0

_USUAL_FOLDERS = (
    r"%ProgramFiles%\Tesseract-OCR",
    r"%ProgramFiles(x86)%\Tesseract-OCR",
    r"%LOCALAPPDATA%\Programs\Tesseract-OCR",
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "/opt/local/bin",
)
_OPTIONS = (
    "--dpi 150 --psm 6 -c tessedit_create_tsv=1 -c tessedit_do_invert=0 -c load_system_dawg=0"
)
"""Page segmentation mode 6 is one block of text. The dictionary would only be slow to load."""
_WORD_ROW = re.compile(r"^5(?:\t\d+){5}" + r"\t(\S+)" * 6 + "$", re.MULTILINE)


class Word(NamedTuple):
    text: str
    box: Box
    confidence: float
    """From 0 to 1."""


def check() -> None:
    """A trial run."""
    read_words(np.full((48, 48), 255, np.uint8))


def read_words(picture: Pixels) -> list[Word]:
    """The words in a block of grey text, dark on light. Letters read best 20 to 50 pixels tall."""
    from pytesseract import pytesseract

    if (program := _program()) is None:
        raise _failure("is not installed", "install it")
    pytesseract.tesseract_cmd = program
    pytesseract.environ = {**os.environ, "OMP_THREAD_LIMIT": "1"}  # More only slow so small a job.
    image = Image.fromarray(picture)
    image.format = "BMP"  # The quickest to write.
    try:
        # `image_to_data` would first run `tesseract --version`, and exit on an odd answer.
        table = pytesseract.run_and_get_output(image, "tsv", "eng", _OPTIONS, 0, TIMEOUT_SECONDS)
    except (OSError, RuntimeError, UnboundLocalError, ValueError) as error:
        detail = " ".join(str(getattr(error, "message", error)).split())
        if "traineddata" in detail:
            remedy = "check or unset TESSDATA_PREFIX, or get it"
            raise _failure("cannot load eng.traineddata", remedy) from None
        raise _failure(f"gave no result ({detail[:80] or 'a crash'})", "reinstall it") from None
    return [
        Word(text, Box(*map(int, box)), float(confidence) / 100)
        for *box, confidence, text in _WORD_ROW.findall(table.replace("\r", ""))
    ]


def _program() -> str | None:
    """Tesseract's path. Installers and windowed programs often leave it off the PATH."""
    folders = (os.path.expandvars(folder) for folder in _USUAL_FOLDERS)
    usual = os.pathsep.join(folder for folder in folders if Path(folder).is_absolute())
    return shutil.which("tesseract") or shutil.which("tesseract", path=usual)


def _failure(cause: str, remedy: str) -> SetupError:
    command = install_command("tesseract")
    return SetupError(Message("no-tesseract", f"Tesseract {cause}", f"{remedy} with `{command}`."))
