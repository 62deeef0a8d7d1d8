"""`spellhelper doctor`"""

import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import closing
from importlib.util import find_spec
from typing import NamedTuple

import click

from spellhelper import system
from spellhelper.capture import display
from spellhelper.cli.common import chosen_lexicon
from spellhelper.cli.output import REMEDIES, printable, show
from spellhelper.errors import SetupError, SpellHelperError, reworded
from spellhelper.storage import cache_dir, data_dir, write_atomically
from spellhelper.system.packages import install_command, pip_command
from spellhelper.words import wordnik

_QT_SECONDS = 60
_OPEN_QT = """
from spellhelper.cli.common import start_qt
from spellhelper.errors import SetupError
try:
    start_qt()
except SetupError as error:
    raise SystemExit(f"Error: {error}")
"""


class Check(NamedTuple):
    """`run` says what it found, or raises an error that gives the fix."""

    name: str
    run: Callable[[], str]
    optional: bool = False


@click.command()
def doctor() -> int:
    """Check the set-up, and print the fix for anything missing.

    \b
    Example:
      spellhelper doctor
    """
    status = 0
    for check in CHECKS:
        try:
            verdict, colour, detail = "ok", "green", check.run()
        except SpellHelperError as error:
            verdict, colour = ("optional", "yellow") if check.optional else ("FIX", "red")
            detail = reworded(error.message, REMEDIES)
            status = status if check.optional else SetupError.exit_code
        show([f"{click.style(verdict.ljust(8), fg=colour)} {check.name:<10} {printable(detail)}"])
    return status


def _tesseract() -> str:
    from spellhelper.vision import tesseract

    tesseract.check()
    return "it is the second reader of letters, and reads scores and printed lists."


def _screen() -> str:
    from spellhelper.capture.screen import DesktopScreen

    if display.is_wayland():
        return _wayland()
    with closing(DesktopScreen()) as screen:
        areas = screen.areas()
        screen.grab(areas[0])
    monitors = "; ".join(
        f"monitor {number} is {area.width}x{area.height} at {area.left},{area.top}"
        for number, area in enumerate(areas, start=1)
    )
    return f"{system.current().capture_route}, with the overlay: {monitors}"


def _wayland() -> str:
    from spellhelper.capture import wayland
    from spellhelper.capture.tools import ToolError

    try:
        wayland.from_grim()
    except ToolError as error:
        wayland.from_portal()
        return f"Wayland, through the desktop portal; live play shares a browser tab ({error})."
    return "Wayland, through grim; live hints are shown in a window, as it allows no overlay."


def _qt() -> str:
    """In a process of its own, because Qt ends one in which it cannot start."""
    display.require_display()
    try:
        done = subprocess.run(
            [sys.executable, "-c", _OPEN_QT],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=_QT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise SetupError(display.no_window("Qt gave no answer")) from None
    last_words = done.stderr.strip().rpartition("\n")[2]
    if last_words.startswith("Error: "):
        raise SetupError(last_words.removeprefix("Error: "))
    if done.returncode:
        raise SetupError(display.no_window(last_words or f"Qt ended with code {done.returncode}"))
    return "it can open windows."


def _files() -> str:
    for folder in data_dir(), cache_dir():
        write_atomically(folder / "write-test", b"")
        (folder / "write-test").unlink(missing_ok=True)
    return f"yours are in {data_dir()}, caches in {cache_dir()}"


def _words() -> str:
    lexicon = chosen_lexicon(None, None)
    return f"{lexicon.name}, {len(lexicon):,} words"


def _wordnik() -> str:
    if not wordnik.is_installed():
        raise SetupError("For the words that Puzzmo takes, run `spellhelper words get wordnik`.")
    return f"{len(wordnik.words()):,} words"


def _clipboard() -> str:
    program = system.current().clipboard_program()
    if program and not shutil.which(program):
        raise SetupError(f"For `solve --clipboard`, run `{install_command('clipboard')}`.")
    return "`solve --clipboard` can read it."


def _phone() -> str:
    from spellhelper.capture.feeds import PhoneFeed

    height, width, _ = PhoneFeed().next_picture().shape
    return f"adb sees a {width}x{height} screen."


def _heic() -> str:
    if not find_spec("pillow_heif"):
        raise SetupError(f"For iPhone HDR screenshots, run `{pip_command('pillow-heif')}`.")
    return "pillow-heif is installed."


CHECKS = (
    Check("Screen", _screen),
    Check("Qt", _qt),
    Check("Files", _files),
    Check("Words", _words),
    Check("Tesseract", _tesseract, optional=True),
    Check("Wordnik", _wordnik, optional=True),
    Check("Clipboard", _clipboard, optional=True),
    Check("Android", _phone, optional=True),
    Check("HEIC", _heic, optional=True),
)
