"""Results go to standard output; warnings, notes and progress go to standard error."""

from __future__ import annotations

import json
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TextIO

import click

from spellhelper import system
from spellhelper.errors import reworded

if TYPE_CHECKING:
    from spellhelper.reading import Reading

MAX_DOUBTS_SHOWN = 8
_PIPED_PROGRESS_SECONDS = 2.0
_CLEAR_LINE = "\r\033[K"
REMEDIES = {
    "no-board-on-screen": "bring the whole game into view, or point to it with --region X,Y,W,H.",
    "no-monitors": "use --region instead of --monitor.",
    "no-such-correction": "see them with `spellhelper words list`.",
    "too-many-moves": "list its words with `spellhelper find --words-only`.",
    "accents": "add --ignore-accents to find them.",
    "no-list": "give it with --words FILE, or photograph the whole page.",
    "maybe-square": "if so, add --square.",
    "too-many-paths": "ask for the words only, with --words-only, or raise --min-length.",
    "download-failed": "check the connection, or name a saved copy with --from FILE.",
    "glyph-corrected": "if that was a slip, forget it with `spellhelper glyphs --forget LETTER`.",
    "no-such-glyph": "`spellhelper glyphs` lists them.",
    "no-network": "join the phone's Wi-Fi, or give its address with --address.",
    "port-taken": "stop the other `spellhelper serve`, or choose another with --port N.",
    "rules-assumed": "--rules and --mode set others.",
    "several-grids": "choose another with --grid N or --region X,Y,W,H.",
}
"""The command line's own remedy for a warning or an error, by its code."""


def is_terminal(stream: TextIO | None) -> bool:
    """Whether a stream is a terminal that obeys escape codes."""
    if stream is None or not stream.isatty() or os.environ.get("TERM") == "dumb":
        return False
    return system.current().enable_ansi(stream)


def has_colour() -> bool:
    return is_terminal(sys.stdout) and not os.environ.get("NO_COLOR")


def show(lines: Iterable[str]) -> None:
    click.echo("\n".join(lines), color=has_colour())


def show_json(record: Mapping[str, object]) -> None:
    click.echo(json.dumps(record))


def note(message: str) -> None:
    with suppress(OSError):  # There is nowhere left to say that this failed.
        click.echo(printable(message), err=True)


def warn(message: str) -> None:
    note(f"Warning: {reworded(message, REMEDIES)}")


def complain(message: str) -> None:
    note(f"Error: {reworded(message, REMEDIES)}")


def warn_about(reading: Reading, how_to_fix: str = "with --fix ") -> None:
    """Say all that may be wrong with a reading."""
    for warning in reading.warnings:
        warn(warning)
    doubts = sorted(reading.doubts.items())
    for (row, column), doubt in doubts[:MAX_DOUBTS_SHOWN]:
        tile = reading.board[row, column]
        fault = f"was read as {tile or 'empty'} but is doubtful {doubt}"
        fault = "cannot be seen, so no word uses it" if tile and tile.is_hidden else fault
        warn(f"Tile {row},{column} {fault}. Correct it {how_to_fix}{row},{column}=LETTER.")
    if len(doubts) > MAX_DOUBTS_SHOWN:
        warn(f"{len(doubts)} tiles in all are doubtful: try a larger or sharper picture.")


def printable(text: str) -> str:
    """Users' text as one line that cannot steer the terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """Give a function that tells of progress: in place on a terminal, or else now and then."""
    in_place, due = is_terminal(sys.stderr), 0.0

    def tell(line: str) -> None:
        nonlocal due
        if in_place:
            click.echo(f"{_CLEAR_LINE}{line} ", nl=False, err=True)
        elif time.monotonic() >= due:
            due = time.monotonic() + _PIPED_PROGRESS_SECONDS
            note(line)

    try:
        yield tell
    finally:
        if in_place:
            click.echo(_CLEAR_LINE, nl=False, err=True)


@contextmanager
def compile_notice() -> Iterator[None]:
    """Say so if the block has to compile the fast search. This imports Numba."""
    from spellhelper.solver.jit import on_compile

    with on_compile(lambda: note("Compiling the fast search. This happens only once.")):
        yield
