"""The three calls of the Python API: read a board, rank its moves, plan its game."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from spellhelper.board import Board
from spellhelper.errors import InputError
from spellhelper.geometry import Box, Pixels
from spellhelper.reading import Reading
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.moves import best_moves
from spellhelper.solver.rules import Move, Rules, choose_rules
from spellhelper.sources import load_content, read_source
from spellhelper.words.loading import load_lexicon

if TYPE_CHECKING:
    from spellhelper.solver.planner import Plan


def read(
    source: str | os.PathLike[str] | Image.Image | Pixels,
    *,
    region: tuple[int, int, int, int] | None = None,
    grid: int = 1,
) -> Reading:
    """Read the board in a picture file, a text file, a Pillow image or an RGB array.

    Args:
        source: Where the board is.
        region: Look only in this (left, top, width, height).
        grid: Which letter grid to take where there are several; 1 is the likeliest tower.

    Raises:
        InputError: The source cannot be used.
        NoBoardError: The picture holds no letter grid.
        SetupError: Tesseract is missing or failing.
    """
    if isinstance(source, str | os.PathLike):
        name, content = load_content(source)
    else:
        name = "The picture"
        content = np.asarray(source.convert("RGB") if isinstance(source, Image.Image) else source)
        if content.dtype != np.uint8 or content.shape[2:] != (3,) or not content.size:
            raise InputError("The array is not a picture: give height x width x 3 bytes of RGB.")
    return read_source(name, content, region=region and Box(*region), grid=grid).reading


def solve(
    board: Board | Reading,
    *,
    rules: Rules | str = "auto",
    lexicon: Lexicon | None = None,
    top: int | None = None,
    min_length: int = 0,
    exclude: Iterable[str] = (),
    sort: str = "score",
) -> list[Move]:
    """Each playable word once, with its best path, by `score`, `length` or `alphabet`."""
    position = _position(board, rules, lexicon, exclude)
    return best_moves(*position, top=top, min_length=min_length, sort=sort)


def plan(
    board: Board | Reading,
    *,
    rules: Rules | str = "auto",
    lexicon: Lexicon | None = None,
    goal: str = "score",
    seconds: float = 10.0,
    work: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    exclude: Iterable[str] = (),
    on_progress: Callable[[Plan], None] | None = None,
    stop: threading.Event | None = None,
) -> Plan:
    """The best whole game found in `seconds`, or in a fixed and repeatable amount of `work`.

    `on_progress` is given each better plan. Setting `stop` ends the search with the best so far.
    """
    from spellhelper.solver import planner

    return planner.plan(
        *_position(board, rules, lexicon, exclude),
        goal=goal,
        seconds=seconds if work is None else None,
        work=work,
        seed=seed,
        threads=threads,
        on_progress=on_progress,
        stop=stop,
    )


def _position(
    board: Board | Reading, rules: Rules | str, lexicon: Lexicon | None, exclude: Iterable[str]
) -> tuple[Board, Lexicon, Rules]:
    reading = board if isinstance(board, Reading) else Reading(board=board)
    if isinstance(rules, str):
        rules = choose_rules(rules, reading.board, reading.edition)
    words = load_lexicon() if lexicon is None else lexicon
    return reading.board, words.without([exclude] if isinstance(exclude, str) else exclude), rules
