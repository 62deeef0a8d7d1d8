"""`spellhelper find`"""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path
from typing import Any

import click

from spellhelper.advice import UNCERTAIN
from spellhelper.board import FIX_PATTERN, Cell
from spellhelper.cli import options
from spellhelper.cli.common import check_picture_target, chosen_lexicon, save_and_say
from spellhelper.cli.output import REMEDIES, compile_notice, note, printable, show, warn, warn_about
from spellhelper.errors import InputError, code_of, reworded
from spellhelper.geometry import Box
from spellhelper.play.grids import (
    Findings,
    GridOptions,
    Paths,
    PuzzleGrid,
    PuzzleWords,
    doubt_warning,
    open_grid,
    search_grid,
    some_of,
    stats_line,
)
from spellhelper.play.open_grid import MAX_PUZZLE_WORDS, solve_puzzle
from spellhelper.solver.grid import BACKENDS, COMPILED_BACKENDS, DEFAULT_BACKEND
from spellhelper.sources import load_content

LINES_PER_WRITE = 2000
WORD_SEARCH_TIP = "For a word search with its list in the picture, add --word-search."


def _parse_fix(text: str) -> tuple[Cell, str]:
    match = FIX_PATTERN.fullmatch(text)
    if not match:
        raise InputError(f"{text!r} is not ROW,COL=LETTERS, such as 3,0=Qu.")
    return (int(match[1]), int(match[2])), match[3]


@click.command()
@click.argument("source", type=options.SOURCE)
@options.word_list
@click.option(
    "--neighbours",
    "--neighbors",
    type=click.Choice([4, 8]),
    default=8,
    show_default=True,
    help="With 4, words take no diagonal steps.",
)
@click.option(
    "--word-search",
    is_flag=True,
    help="Solve a puzzle: place each word of --words, or of the list in the picture.",
)
@click.option(
    "--straight/--bent",
    default=None,
    help="Whether words may turn.  [default: straight with --word-search, else bent]",
)
@click.option(
    "--out", type=options.FILE, metavar="FILE", help="Solve as --word-search, and save a picture."
)
@click.option("--ignore-accents", is_flag=True, help="Accented letters match plain ones.")
@click.option("--square", is_flag=True, help="One line of letters is a square, row after row.")
@options.min_length(1)
@click.option(
    "--words-only", is_flag=True, help="Leave out the paths. Fast however many there are."
)
@click.option(
    "--backend",
    type=click.Choice(BACKENDS, case_sensitive=False),
    metavar="NAME",
    help=f"How the words are held: {', '.join(BACKENDS)}.  [default: {DEFAULT_BACKEND}]",
)
@click.option("--stats", is_flag=True, help="Print the back end's size, cell visits and times.")
@options.threads
@options.region
@options.grid
@click.option(
    "--fix",
    "fixes",
    type=_parse_fix,
    multiple=True,
    metavar="ROW,COL=LETTERS",
    help="Correct a cell, counting from 0. Also # or a full stop. Can be repeated.",
)
@options.as_one_json
def find(
    source: str,
    vocabulary: str | None,
    words: Path | None,
    neighbours: int,
    word_search: bool,
    straight: bool | None,
    out: Path | None,
    ignore_accents: bool,
    square: bool,
    min_length: int,
    words_only: bool,
    backend: str | None,
    stats: bool,
    threads: int | None,
    region: Box | None,
    grid: int,
    fixes: Sequence[tuple[Cell, str]],
    as_json: bool,
) -> None:
    """List every word and path in any grid, with no game rules.

    SOURCE is a picture, a text grid in any alphabet, or - for standard input.

    \b
    Examples:
      spellhelper find photo.jpg --word-search --out solved.png
      spellhelper find puzzle.txt --words animals.txt --straight
    """
    check_picture_target(out, source)
    letters = open_grid(*load_content(source), region=region, grid=grid)
    letters = letters.squared() if square else letters
    for cell, text in fixes:
        letters = letters.corrected(cell, text)
    _warn_about_grid(letters)
    own_list = PuzzleWords.given(words) if words else None
    given = {"neighbours": neighbours, "straight": straight, "backend": backend, "threads": threads}
    given["ignore_accents"] = ignore_accents or None
    choices: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    solution = None
    if word_search or out:
        searched = solve_puzzle(letters, own_list, chosen_lexicon(None, vocabulary), **choices)
        found, solution = searched.findings, searched.solution
    else:
        chosen = GridOptions(min_length=min_length, words_only=words_only, **choices)
        choice = own_list or PuzzleWords.ours(chosen_lexicon(None, vocabulary))
        with compile_notice() if chosen.backend in COMPILED_BACKENDS else nullcontext():
            found = search_grid(letters, choice, chosen)
    for warning in found.warnings[len(letters.warnings) :]:
        warn(warning)

    notes = dict.fromkeys(found.doubtful, UNCERTAIN)
    extras: dict[str, object] = {"stats": asdict(found.stats)} if stats else {}
    paths = "" if words_only else f", paths: {found.path_count:,}"
    summary = f"Words: {len(found.words):,}{paths}."
    if solution:
        marks = {a.word: () if words_only else a.marks for a in solution.answers if a.marks}
        cells = {a.word: set().union(*a.marks) for a in solution.answers}
        doubtful = frozenset(word for word in marks if cells[word] & letters.doubts.keys())
        found = replace(found, words=marks, doubtful=doubtful)
        notes = {answer.word: answer.note for answer in solution.answers if answer.note}
        extras |= {"left_over": solution.left_over, "notes": notes}
        summary = f"{solution.summary}. Left over: {solution.left_over or 'nothing'}"
    if as_json:
        _print_json(letters, found, extras)
    else:
        lines = _lines(found.words, notes)
        while batch := list(islice(lines, LINES_PER_WRITE)):
            show(batch)
    if found.doubtful:
        warn(doubt_warning(found))
    if 0 < len(found.missing) <= MAX_PUZZLE_WORDS:
        missing = [f"{word} ({notes[word]})" if word in notes else word for word in found.missing]
        note(f"Not found {some_of(missing, len(missing))}")
    note(summary)
    if letters.picture is not None and not (words or solution):
        note(WORD_SEARCH_TIP)
    if stats:
        note(stats_line(found.stats))
    if solution and out:
        from spellhelper.render.word_search import solution_picture

        save_and_say(solution_picture(solution), out)


def _warn_about_grid(letters: PuzzleGrid) -> None:
    if letters.reading:
        warn_about(replace(letters.reading, doubts=letters.doubts, warnings=letters.warnings))
    else:
        for warning in letters.warnings:
            warn(warning)


def _lines(words: Paths, notes: Mapping[str, str]) -> Iterator[str]:
    """One line for each path, or for each word if there are no paths."""
    width = max(map(len, words), default=0)
    for word, paths in words.items():
        label, remark = printable(word), f"  ({notes[word]})" if word in notes else ""
        if not paths:
            yield label
        for path in paths:
            yield f"{label:{width}}  {''.join([f'({r},{c})' for r, c in path])}{remark}"


def _print_json(letters: PuzzleGrid, found: Findings, extras: Mapping[str, object]) -> None:
    """Write one object a word at a time, as all paths together may not fit in memory."""
    rest = {
        "missing": found.missing,
        "uncertain": sorted(letters.doubts),
        "uncertain_words": sorted(found.doubtful),
        "warnings": [reworded(warning, REMEDIES) for warning in found.warnings],
        "warning_codes": [code_of(warning) for warning in found.warnings],
        **extras,
    }
    write = sys.stdout.write
    write('{"words": {')
    for index, (word, paths) in enumerate(found.words.items()):
        write(f"{', ' * bool(index)}{json.dumps(word)}: {json.dumps(paths)}")
    click.echo("}, " + json.dumps(rest).removeprefix("{"))
