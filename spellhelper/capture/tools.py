"""Running the programs that take pictures for us."""

import shutil
import subprocess

from spellhelper.capture.pictures import picture_in
from spellhelper.errors import InputError
from spellhelper.geometry import Pixels

TIMEOUT_SECONDS = 15


class ToolError(Exception):
    """Another program failed. The text is a few words, its own where it gave any."""


def output_of(name: str, *arguments: str) -> bytes:
    program = shutil.which(name)
    if not program:
        raise ToolError(f"{name} is not installed")
    try:
        done = subprocess.run(
            [program, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise ToolError(f"{name} did not answer") from None
    except OSError as error:
        raise ToolError(f"{name}: {error.strerror}") from None
    if done.returncode:
        raise ToolError(_complaint(name, done.stderr))
    return done.stdout


def picture_from(name: str, *arguments: str) -> Pixels:
    """The picture that a program writes to its standard output."""
    content = output_of(name, *arguments)
    try:
        picture = picture_in(content, name)
    except InputError:
        raise ToolError(f"{name} gave a damaged picture") from None
    if picture is None:  # adb passes on the phone's complaints as output.
        raise ToolError(_complaint(name, content[:200]))
    return picture


def _complaint(name: str, output: bytes) -> str:
    lines = output.decode(errors="replace").strip().splitlines()
    said = next((line for line in lines if not line.startswith("*")), "")  # adb's start-up notes.
    return f"{name}: {said.removeprefix(f'{name}: ')}" if said else f"{name} gave nothing"
