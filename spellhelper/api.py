"""The calls of the Python API. They take what the commands take, through the same code."""

from __future__ import annotations

import os
import re
import threading
from collections.abc import Callable, Iterable
from operator import index
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from spellhelper.board import Board
from spellhelper.errors import InputError, Warn
from spellhelper.geometry import Box
from spellhelper.parsing.files import WordsLike, given_words
from spellhelper.parsing.grids import GridLike
from spellhelper.play import grids
from spellhelper.play.rules_choice import mode_for, rules_for
from spellhelper.reading import Reading
from spellhelper.solver.grid import DEFAULT_BACKEND, Matches
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.moves import best_moves
from spellhelper.solver.rules import RISING_MODES, Move, Rules
from spellhelper.sources import SourceLike, given_content, is_file_or_picture, read_source
from spellhelper.words.loading import load_lexicon

if TYPE_CHECKING:
    from spellhelper.solver.planner import Plan

BoardLike: TypeAlias = "Board | Reading | SourceLike | Iterable[str]"

_FILE_NAME = re.compile(r"[^\s/]*|[^\n]*\.(?i:txt|csv|tsv|json|png|jpe?g|webp|heic|gif|bmp)")


def read(
    source: SourceLike, *, region: tuple[int, int, int, int] | None = None, grid: int = 1
) -> Reading:
    """Read the board in a picture or a text.

    Args:
        source: A file's path or content, an open file, a Pillow image, an RGB array, or a
            board's text of several lines.
        region: Look only in this (left, top, width, height).
        grid: Which letter grid to take where there are several; 1 is the likeliest tower.

    Raises:
        InputError: The source cannot be used.
        NoBoardError: The picture holds no letter grid.
        SetupError: Tesseract is missing or failing.
    """
    box, number = _box(region), _whole("grid", grid, least=1)
    return read_source(*given_content(source), region=box, grid=number).reading


def solve(
    board: BoardLike,
    *,
    rules: Rules | str = "auto",
    lexicon: Lexicon | WordsLike | None = None,
    top: int | None = None,
    min_length: int = 0,
    exclude: Iterable[str] = (),
    sort: str = "score",
    mode: str = "auto",
) -> list[Move]:
    """Each playable word once, with its best path, by `score`, `length` or `alphabet`.

    Words that lose a rising game come last.
    """
    position = _position(board, rules, mode, lexicon, exclude)
    top = None if top is None else _whole("top", top)
    return best_moves(*position, top=top, min_length=_whole("min_length", min_length), sort=sort)


def plan(
    board: BoardLike,
    *,
    rules: Rules | str = "auto",
    lexicon: Lexicon | WordsLike | None = None,
    goal: str = "score",
    seconds: float = 10.0,
    work: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    exclude: Iterable[str] = (),
    on_progress: Callable[[Plan], None] | None = None,
    stop: threading.Event | None = None,
    mode: str = "auto",
) -> Plan:
    """The best whole game found in `seconds`, or in a fixed and repeatable amount of `work`.

    `on_progress` is given each better plan. Setting `stop` ends the search with the best so far.
    In a rising mode the plan is one turn: `moves[0]`, or no move for "add a row".
    """
    from spellhelper.solver import planner

    if not isinstance(rules, Rules):
        mode = mode_for(goal, mode)
    rising = mode in RISING_MODES or (isinstance(rules, Rules) and rules.rises)
    planner.prepare(rising)  # The kernels load while the board and the list are read.
    return planner.plan(
        *_position(board, rules, mode, lexicon, exclude),
        goal=goal,
        seconds=seconds if work is None else None,
        work=None if work is None else _whole("work", work),
        seed=_whole("seed", seed),
        threads=None if threads is None else _whole("threads", threads),
        on_progress=on_progress,
        stop=stop,
    )


def find_words(
    grid: GridLike | SourceLike,
    words: WordsLike,
    *,
    neighbours: int = 8,
    min_length: int = 1,
    straight: bool = False,
    backend: str = DEFAULT_BACKEND,
    ignore_accents: bool = False,
    square: bool = False,
    warn: Warn | None = None,
) -> list[str]:
    """Which of the words are in the grid, sorted and in lower case.

    The grid may also be a file's `Path` or a picture. `WordFinder` describes the options.
    """
    options = grids.GridOptions(
        neighbours=neighbours,
        min_length=min_length,
        straight=straight,
        ignore_accents=ignore_accents,
        backend=backend,
        words_only=True,
    )
    return list(_find(grid, words, options, square, warn).words)


def find_paths(
    grid: GridLike | SourceLike,
    words: WordsLike,
    *,
    neighbours: int = 8,
    min_length: int = 1,
    straight: bool = False,
    backend: str = DEFAULT_BACKEND,
    ignore_accents: bool = False,
    square: bool = False,
    warn: Warn | None = None,
) -> Matches:
    """The words that are in the grid, each with all its paths. See `find_words`."""
    options = grids.GridOptions(
        neighbours=neighbours,
        min_length=min_length,
        straight=straight,
        ignore_accents=ignore_accents,
        backend=backend,
    )
    return cast(Matches, _find(grid, words, options, square, warn).words)


def _find(
    given: GridLike | SourceLike,
    words: WordsLike,
    options: grids.GridOptions,
    square: bool,
    warn: Warn | None,
) -> grids.Findings:
    if is_file_or_picture(given):
        grid = grids.open_grid(*given_content(cast("SourceLike", given)))
    else:
        grid = grids.grid_of_rows(cast(GridLike, given))
    choice = grids.PuzzleWords.given(words)
    grid = grid.squared() if square else grid
    findings = grids.search_grid(grid, choice, options, hints=warn is not None)
    if warn:
        for warning in findings.warnings:
            warn(warning)
        if findings.doubtful:
            warn(grids.doubt_warning(findings))
    return findings


def _position(
    board: BoardLike,
    rules: Rules | str,
    mode: str,
    lexicon: Lexicon | WordsLike | None,
    exclude: Iterable[str],
) -> tuple[Board, Lexicon, Rules]:
    reading = _reading(board)
    edition = rules if isinstance(rules, Rules) else str(rules).lower()
    rules = rules_for(reading, edition, str(mode).lower())
    left_out = re.split(r"[\s,;]+", exclude) if isinstance(exclude, str) else given_words(exclude)
    return reading.board, _lexicon(lexicon).without(left_out), rules


def _reading(board: BoardLike) -> Reading:
    if isinstance(board, Reading):
        return board
    if isinstance(board, Board):
        return Reading(board=board)
    if isinstance(board, list | tuple) and all(isinstance(row, str) for row in board):
        return read("".join(f"{row.rstrip()}\n" for row in board) or "\n")
    if isinstance(board, str) and not _names_a_file(board):
        return read(f"{board}\n")
    return read(cast("SourceLike", board))


def _lexicon(lexicon: Lexicon | WordsLike | None) -> Lexicon:
    if lexicon is None:
        return load_lexicon()
    if isinstance(lexicon, Lexicon):
        return lexicon
    if isinstance(lexicon, os.PathLike) or (isinstance(lexicon, str) and _names_a_file(lexicon)):
        return load_lexicon(lexicon)
    return Lexicon.from_words(lexicon if isinstance(lexicon, str) else given_words(lexicon))


def _names_a_file(text: str) -> bool:
    """Whether a string is a file's name, even a mistyped one, and not the content itself."""
    return bool(_FILE_NAME.fullmatch(text)) or os.path.exists(text)  # noqa: PTH110 (never raises)


def _box(region: Iterable[int] | None) -> Box | None:
    if region is None:
        return None
    try:
        box = Box(*(round(number) for number in region))
    except (TypeError, ValueError, OverflowError):
        box = None
    if box is None or min(box.width, box.height) < 1:
        raise InputError("The region is not a box: give (left, top, width, height) in pixels.")
    return box


def _whole(name: str, number: Any, least: int | None = None) -> int:
    try:
        whole = int(number) if isinstance(number, float) and number.is_integer() else index(number)
    except TypeError:
        whole = None
    if whole is None or (least is not None and whole < least):
        lowest = "" if least is None else f" from {least}"
        raise InputError(f"{name} cannot be {number!r}: give a whole number{lowest}.")
    return whole
