"""Runs the Tesseract program. Pictures go through a pipe, so nothing is written to disk."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

import cv2

from spellhelper.errors import Message, SetupError
from spellhelper.geometry import Pixels
from spellhelper.system import install_command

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
_OPTIONS = "-l eng --psm 6 --dpi 150 -c tessedit_do_invert=0 -c tessedit_create_tsv=1"
_TABLE_HEAD = "level\tpage_num"


class Word(NamedTuple):
    text: str
    middle: int
    """How far down the picture it stands."""


def version() -> str:
    run = _run(["--version"])
    found = re.search(rb"tesseract v?(\d[\w.-]*)", run.stdout + run.stderr)
    return found[1].decode() if found else "unknown"


def read_words(sheet: Pixels, characters: str) -> list[Word]:
    """The words on a grey sheet, spelt with some characters. Raises SetupError if it fails."""
    options = [*_OPTIONS.split(), "-c", f"tessedit_char_whitelist={characters}"]
    run = _run(["stdin", "stdout", *options], cv2.imencode(".png", sheet)[1].tobytes())
    _, head, table = run.stdout.decode(errors="replace").partition(_TABLE_HEAD)
    complaint = " ".join(run.stderr.decode(errors="replace").split())
    if "traineddata" in complaint and not head:
        raise _failure("cannot load eng.traineddata", "check or unset TESSDATA_PREFIX, or get it")
    if run.returncode or not head:
        detail = complaint[:80] or f"exit code {run.returncode}"
        raise _failure(f"crashed or gave no result ({detail})", "reinstall it")
    rows = re.findall(r"^5(?:\t\d+){6}\t(\d+)\t\d+\t(\d+)\t\S+\t(\S+)", table, re.MULTILINE)
    return [Word(text, int(top) + int(height) // 2) for top, height, text in rows]


def _run(arguments: list[str], given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(
            [_program(), *arguments],
            input=given,
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
            check=False,
            env={"OMP_THREAD_LIMIT": "1", **os.environ},  # More only slow so small a job.
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except subprocess.TimeoutExpired:
        raise _failure(f"gave no answer in {TIMEOUT_SECONDS:g} seconds", "reinstall it") from None
    except OSError as error:
        raise _failure(f"cannot be run ({error.strerror})", "reinstall it") from None


def _program() -> str:
    """Tesseract's path. Installers and windowed programs often leave it off the PATH."""
    folders = (os.path.expandvars(folder) for folder in _USUAL_FOLDERS)
    usual = os.pathsep.join(folder for folder in folders if Path(folder).is_absolute())
    program = shutil.which("tesseract") or shutil.which("tesseract", path=usual)
    if program is None:
        raise _failure("is not installed", "install it")
    return program


def _failure(cause: str, remedy: str) -> SetupError:
    command = install_command("tesseract")
    return SetupError(Message("no-tesseract", f"Tesseract {cause}", f"{remedy} with `{command}`."))
