"""Tesseract, asked once about a sheet of glyphs."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from spellhelper.errors import SetupError
from spellhelper.geometry import Pixels
from spellhelper.system import install_command
from spellhelper.vision.network import ALPHABET
from spellhelper.vision.patches import SIDE, Floats

TIMEOUT_SECONDS = 15.0

_USUAL_FOLDERS = (
    r"%ProgramFiles%\Tesseract-OCR",
    r"%ProgramFiles(x86)%\Tesseract-OCR",
    r"%LOCALAPPDATA%\Programs\Tesseract-OCR",
    r"%LOCALAPPDATA%\Tesseract-OCR",
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "/opt/local/bin",
)
_OPTIONS = f"--psm 6 --dpi 150 -c tessedit_do_invert=0 -c tessedit_char_whitelist={ALPHABET}"
_ZOOM = 2
_CAPITAL = SIDE // 2 * _ZOOM
_LINE_HEIGHT = 2 * _CAPITAL
_PER_LINE = 6


def check_tesseract() -> str:
    """Tesseract's version, after a trial run. Raises SetupError if it cannot read."""
    with _explained_failures():
        banner = subprocess.run(
            [_program(), "--version"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    _recognise(np.full((_LINE_HEIGHT, _LINE_HEIGHT), 255, np.uint8))
    version = re.search(rb"tesseract v?(\d[\w.-]*)", banner.stdout + banner.stderr)
    return version[1].decode() if version else "unknown"


def draw_sheet(glyphs: Floats) -> Pixels:
    """Set the glyphs in lines, each between two H's: Tesseract is poor at lone letters."""
    frame = np.zeros((_LINE_HEIGHT, 30), np.float32)
    top, bottom = _CAPITAL // 2, _CAPITAL * 3 // 2
    frame[top:bottom, 4:7] = frame[top:bottom, 23:26] = frame[_CAPITAL - 2 : _CAPITAL + 1, 4:26] = 1
    lines = []
    for start in range(0, len(glyphs), _PER_LINE):
        parts = [frame]
        for glyph in glyphs[start : start + _PER_LINE]:
            parts += [_trimmed(glyph), frame]
        lines.append(np.hstack(parts))
    width = max(line.shape[1] for line in lines)
    sheet = np.vstack([np.pad(line, ((0, 0), (0, width - line.shape[1]))) for line in lines])
    return np.asarray(255 - 255 * np.pad(sheet, 12), np.uint8)


def read_sheet(sheet: Pixels, count: int) -> list[str]:
    """Tesseract's letter for each of a sheet's glyphs, or "" where its answer does not line up."""
    letters = []
    lines = _recognise(sheet)
    for start in range(0, count, _PER_LINE):
        text, expected = lines.get(start // _PER_LINE, ""), min(_PER_LINE, count - start)
        letters += _between_frames(text, expected)
    return letters


def _between_frames(text: str, count: int) -> list[str]:
    match = re.fullmatch("H" + "(.|..|)H" * count, text)
    if match is None:
        return [""] * count
    return [found[0] if len(set(found)) == 1 else "" for found in match.groups()]


def _trimmed(glyph: Floats) -> Floats:
    """A glyph enlarged and cut to its width, without the marks round it."""
    large = cv2.resize(
        glyph.astype(np.float32), None, fx=_ZOOM, fy=_ZOOM, interpolation=cv2.INTER_CUBIC
    )
    _, labels, boxes, centres = cv2.connectedComponentsWithStats((large > 0.35).astype(np.uint8))
    central = (abs(centres - _CAPITAL) < _CAPITAL * 0.45).all(axis=1)
    central &= boxes[:, cv2.CC_STAT_HEIGHT] < 1.6 * _CAPITAL  # Not the ground, nor a tile's rim.
    mask = cv2.dilate(central[np.asarray(labels, int)].astype(np.uint8), np.ones((3, 3), np.uint8))
    left, _, width, _ = cv2.boundingRect(mask)
    return np.asarray(((large - 0.2) / 0.6).clip(0, 1) * mask)[
        :, max(left - 2, 0) : left + width + 2
    ]


def _recognise(sheet: Pixels) -> dict[int, str]:
    """The text of each line of a sheet, by the line's number."""
    import pytesseract

    pytesseract.pytesseract.tesseract_cmd = _program()
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # More threads only slow so small a job.
    with _explained_failures():
        table = pytesseract.image_to_data(
            Image.fromarray(sheet), "eng", _OPTIONS, timeout=TIMEOUT_SECONDS
        )
        header, *rows = (row.split("\t") for row in table.splitlines())
        top, height = header.index("top"), header.index("height")
        lines: dict[int, str] = {}
        for row in rows:
            number = (int(row[top]) + int(row[height]) // 2 - 12) // _LINE_HEIGHT
            lines[number] = lines.get(number, "") + re.sub("[^A-Z]", "", row[-1])
    return lines


def _program() -> str:
    """Tesseract's path. Installers and windowed programs often leave it off the PATH."""
    folders = (os.path.expandvars(folder) for folder in _USUAL_FOLDERS)
    usual = os.pathsep.join(folder for folder in folders if Path(folder).is_absolute())
    program = shutil.which("tesseract") or shutil.which("tesseract", path=usual)
    if program is None:
        command = install_command("tesseract")
        raise SetupError(f"Tesseract is needed to read pictures: install it with `{command}`.")
    return program


@contextmanager
def _explained_failures() -> Iterator[None]:
    try:
        yield
    except (RuntimeError, OSError, ValueError, IndexError, subprocess.SubprocessError) as error:
        text, command = " ".join(str(error).split()), install_command("tesseract")
        if "traineddata" in text or "Failed loading language" in text:
            problem = "cannot load eng.traineddata: check or unset TESSDATA_PREFIX, or get it"
        elif isinstance(error, subprocess.TimeoutExpired) or "process timeout" in text:
            problem = f"gave no answer in {TIMEOUT_SECONDS:g} seconds: try again, or reinstall it"
        else:
            problem = f"crashed or gave no result ({text[:80]}): reinstall it"
        raise SetupError(f"Tesseract {problem} with `{command}`.") from None
