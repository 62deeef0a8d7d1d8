"""The options that several commands share, so that each means the same everywhere."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from spellhelper.board import parse_fix
from spellhelper.errors import InputError
from spellhelper.solver.rules import EDITIONS, MODES

if TYPE_CHECKING:
    from spellhelper.geometry import Box

Command = TypeVar("Command", bound=Callable[..., Any])

FILE = click.Path(path_type=Path, readable=False)
SOURCE = click.Path(allow_dash=True, readable=False)


def parse_region(text: str | Box) -> Box:
    from spellhelper.geometry import Box

    if isinstance(text, Box):
        return text
    if not re.fullmatch(r"(\s*-?\d{1,7}\s*,){2}\s*[1-9]\d{0,6}\s*,\s*[1-9]\d{0,6}\s*", text):
        raise InputError(f"{text!r} is not X,Y,W,H in whole pixels, such as 0,100,600,800.")
    return Box(*map(int, text.split(",")))


def parse_seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise InputError(f"{text!r} is not a number of seconds above 0.")
    return seconds


def _together(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a board.")
as_one_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
region = click.option(
    "--region", type=parse_region, metavar="X,Y,W,H", help="Look only in this part, in pixels."
)
grid = click.option(
    "--grid",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Take the Nth letter grid, where a picture holds several.",
)
reading = _together(
    region,
    grid,
    click.option(
        "--fix",
        "fixes",
        type=parse_fix,
        multiple=True,
        metavar="ROW,COL=LETTER",
        help="Correct a tile, counting from 0. Also A*, E5, # or a full stop. Can be repeated.",
    ),
)
rules = _together(
    click.option(
        "--rules",
        type=click.Choice(["auto", *EDITIONS], case_sensitive=False),
        help="The edition to score by.  [default: auto, or as saved]",
    ),
    click.option(
        "--mode",
        type=click.Choice(["auto", *MODES], case_sensitive=False),
        help="The game's mode. Ex Puzzle is puzzle.  [default: auto, or as saved]",
    ),
)
vocabulary = click.option(
    "--vocabulary",
    type=click.Choice(["everyday", "standard", "all"], case_sensitive=False),
    help="How rare a word may be.  [default: standard, or as saved]",
)
word_list = _together(
    vocabulary,
    click.option("--words", type=FILE, metavar="FILE", help="Use exactly this word list."),
)
exclude = click.option(
    "--exclude",
    multiple=True,
    metavar="WORD,...",
    callback=lambda _context, _option, texts: re.findall(r"[^\s,;]+", " ".join(texts)),
    help="Leave out these words, such as those already played. Can be repeated.",
)
threads = click.option(
    "--threads", type=click.IntRange(1, 256), metavar="N", help="Cores to use.  [default: all]"
)


def min_length(default: int) -> Callable[[Command], Command]:
    return click.option(
        "--min-length",
        type=click.IntRange(min=0),
        default=default,
        metavar="N",
        help="Only words of N letters or more.",
    )


def top(default: int, things: str = "words") -> Callable[[Command], Command]:
    return click.option(
        "--top",
        type=click.IntRange(min=0),
        default=default,
        show_default=True,
        metavar="N",
        help=f"How many {things} to list; 0 lists them all.",
    )


def seconds(default: str) -> Callable[[Command], Command]:
    return click.option(
        "--time",
        "seconds",
        type=parse_seconds,
        metavar="SECONDS",
        help=f"How long to plan.  [default: {default}]",
    )


def work(effect: str) -> Callable[[Command], Command]:
    text = f"In place of --time, search a fixed amount {effect}."
    return click.option("--work", type=click.IntRange(min=1), metavar="N", help=text)


def check_budget(seconds: float | None, work: int | None) -> None:
    if seconds and work:
        raise click.UsageError("Give --time or --work, not both.")


def goal(command: Command) -> Command:
    from spellhelper.play.planning import GOALS

    choice = click.Choice(list(GOALS), case_sensitive=False)
    text = "What to plan for."
    return click.option("--goal", type=choice, default="score", show_default=True, help=text)(
        command
    )
