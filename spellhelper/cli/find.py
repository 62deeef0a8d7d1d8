"""`spellhelper find`"""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path

import click

from spellhelper.advice import UNCERTAIN
from spellhelper.board import FIX_PATTERN, Cell
from spellhelper.cli import options
from spellhelper.cli.common import chosen_lexicon
from spellhelper.cli.output import compile_notice, note, printable, show, warn, warn_about
from spellhelper.cli.remedies import REMEDIES
from spellhelper.errors import InputError, code_of, reworded
from spellhelper.geometry import Box
from spellhelper.play.grids import (
    BACKENDS,
    DEFAULT_BACKEND,
    Findings,
    GridOptions,
    PuzzleGrid,
    PuzzleWords,
    doubt_warning,
    open_grid,
    search_grid,
    some_of,
)
from spellhelper.solver.grid import SearchStats
from spellhelper.solver.grid.backends import COMPILED_BACKENDS
from spellhelper.sources import load_content

LINES_PER_WRITE = 2000
MOST_MISSING_SHOWN = 200
"""With more words missing, the list is a dictionary and not a puzzle's."""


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
@click.option("--straight", is_flag=True, help="Words do not turn, as in a printed word search.")
@click.option("--ignore-accents", is_flag=True, help="Accented letters match plain ones.")
@click.option("--square", is_flag=True, help="One line of letters is a square, row after row.")
@options.min_length(1)
@click.option(
    "--words-only", is_flag=True, help="Leave out the paths. Fast however many there are."
)
@click.option(
    "--backend",
    type=click.Choice(BACKENDS, case_sensitive=False),
    default=DEFAULT_BACKEND,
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
    straight: bool,
    ignore_accents: bool,
    square: bool,
    min_length: int,
    words_only: bool,
    backend: str,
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
    Example:
      spellhelper find puzzle.txt --words animals.txt --straight
    """
    letters = open_grid(*load_content(source), region=region, grid=grid)
    letters = letters.squared() if square else letters
    for cell, text in fixes:
        letters = letters.corrected(cell, text)
    _warn_about_grid(letters)
    if words:
        choice = PuzzleWords.from_file(words)
    else:
        choice = PuzzleWords.ours(chosen_lexicon(None, vocabulary))
    chosen = GridOptions(
        neighbours=neighbours,
        min_length=min_length,
        straight=straight,
        ignore_accents=ignore_accents,
        words_only=words_only,
        backend=backend,
        threads=threads,
    )
    with compile_notice() if backend in COMPILED_BACKENDS else nullcontext():
        found = search_grid(letters, choice, chosen)
    for warning in found.warnings[len(letters.warnings) :]:
        warn(warning)

    if as_json:
        _print_json(letters, found, stats)
    else:
        lines = _lines(found)
        while batch := list(islice(lines, LINES_PER_WRITE)):
            show(batch)
    if found.doubtful:
        warn(doubt_warning(found))
    if 0 < len(found.missing) <= MOST_MISSING_SHOWN:
        note(f"Not found {some_of(found.missing, MOST_MISSING_SHOWN)}")
    paths = "" if words_only else f", paths: {found.path_count:,}"
    note(f"Words: {len(found.words):,}{paths}.")
    if stats:
        note(_stats_line(found.stats))


def _warn_about_grid(letters: PuzzleGrid) -> None:
    if letters.reading:
        warn_about(replace(letters.reading, doubts=letters.doubts, warnings=letters.warnings))
    else:
        for warning in letters.warnings:
            warn(warning)


def _lines(found: Findings) -> Iterator[str]:
    """One line for each path, or for each word if there are no paths."""
    width = max(map(len, found.words), default=0)
    for word, paths in found.words.items():
        label, remark = printable(word), f"  ({UNCERTAIN})" * (word in found.doubtful)
        if not paths:
            yield label
        for path in paths:
            yield f"{label:{width}}  {''.join([f'({r},{c})' for r, c in path])}{remark}"


def _print_json(letters: PuzzleGrid, found: Findings, stats: bool) -> None:
    """Write one object a word at a time, as all paths together may not fit in memory."""
    rest: Mapping[str, object] = {
        "missing": found.missing,
        "uncertain": sorted(letters.doubts),
        "uncertain_words": sorted(found.doubtful),
        "warnings": [reworded(warning, REMEDIES) for warning in found.warnings],
        "warning_codes": [code_of(warning) for warning in found.warnings],
        **({"stats": asdict(found.stats)} if stats else {}),
    }
    write = sys.stdout.write
    write('{"words": {')
    for index, (word, paths) in enumerate(found.words.items()):
        write(f"{', ' * bool(index)}{json.dumps(word)}: {json.dumps(paths)}")
    click.echo("}, " + json.dumps(rest).removeprefix("{"))


def _stats_line(cost: SearchStats) -> str:
    return (
        f"{cost.backend}: {cost.nodes:,} nodes, {cost.bytes:,} bytes, {cost.visits:,} cell visits, "
        f"build {cost.build_seconds * 1000:,.1f} ms, search {cost.search_seconds * 1000:,.1f} ms."
    )
