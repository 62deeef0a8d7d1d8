"""`spellhelper doctor`"""

import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import closing
from importlib.util import find_spec
from typing import NamedTuple

import click

from spellhelper.capture import display
from spellhelper.cli.common import chosen_lexicon
from spellhelper.cli.output import printable, show
from spellhelper.errors import SetupError, SpellHelperError
from spellhelper.storage import cache_dir, data_dir, write_atomically
from spellhelper.system import install_command
from spellhelper.words import wordnik

_OPEN_QT = """
import sys
from spellhelper.cli.common import start_qt
from spellhelper.errors import SetupError
try:
    start_qt()
except SetupError as error:
    sys.exit(str(error))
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
            detail = str(error)
            status = status if check.optional else SetupError.exit_code
        show([f"{click.style(verdict.ljust(8), fg=colour)} {check.name:<10} {printable(detail)}"])
    return status


def _tesseract() -> str:
    from spellhelper.vision.recognise.ocr import check_tesseract

    return check_tesseract()


def _screen() -> str:
    from spellhelper.capture.feeds import WaylandFeed
    from spellhelper.capture.screen import DesktopScreen

    if display.is_wayland():
        WaylandFeed().next_picture()
        return "Wayland: hints are shown in a window, as it allows no overlay."
    with closing(DesktopScreen()) as screen:
        areas = screen.areas()
        screen.grab(areas[0])
    return "; ".join(
        f"monitor {number} is {area.width}x{area.height} at {area.left},{area.top}"
        for number, area in enumerate(areas, start=1)
    )


def _windows() -> str:
    """In a process of its own, because Qt ends one in which it cannot start."""
    try:
        done = subprocess.run(
            [sys.executable, "-c", _OPEN_QT], capture_output=True, errors="replace", timeout=30
        )
    except subprocess.TimeoutExpired:
        raise SetupError("Qt did not start: use `capture --no-overlay`.") from None
    if done.returncode:
        raise SetupError(done.stderr.strip().rpartition("\n")[2].removeprefix("Error: "))
    return "Qt can open the overlay and the window."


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
    program = "wl-paste" if display.is_wayland() else "xclip"
    if display.system() not in ("darwin", "win32") and not shutil.which(program):
        raise SetupError(f"For `solve --clipboard`, run `{install_command('clipboard')}`.")
    return "`solve --clipboard` can read it."


def _phone() -> str:
    from spellhelper.capture.feeds import PhoneFeed

    height, width, _ = PhoneFeed().next_picture().shape
    return f"adb sees a {width}x{height} screen."


def _heic() -> str:
    if not find_spec("pillow_heif"):
        raise SetupError("For iPhone HDR screenshots, run `pip install pillow-heif`.")
    return "pillow-heif is installed."


CHECKS = (
    Check("Tesseract", _tesseract),
    Check("Screen", _screen),
    Check("Windows", _windows),
    Check("Files", _files),
    Check("Words", _words),
    Check("Wordnik", _wordnik, optional=True),
    Check("Clipboard", _clipboard, optional=True),
    Check("Android", _phone, optional=True),
    Check("HEIC", _heic, optional=True),
)
