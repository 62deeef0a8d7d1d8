"""`spellhelper find`"""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import TypeAlias, TypedDict

import click

from spellhelper.advice import UNCERTAIN
from spellhelper.board import EMPTY, Cell, Tile
from spellhelper.cli import options
from spellhelper.cli.common import chosen_lexicon
from spellhelper.cli.output import compile_notice, note, printable, show, warn, warn_about
from spellhelper.geometry import Box
from spellhelper.parsing import read_words
from spellhelper.solver.grid import (
    BACKENDS,
    DEFAULT_BACKEND,
    Matches,
    SearchStats,
    WordFinder,
)
from spellhelper.solver.grid.backends import COMPILED_BACKENDS
from spellhelper.sources import GridSource, load_content, read_grid, with_cells

Found: TypeAlias = Mapping[str, Sequence[Sequence[Cell]]]

LINES_PER_WRITE = 2000
DOUBTFUL_WORDS_SHOWN = 10


class SearchOptions(TypedDict):
    neighbours: int
    min_length: int
    straight: bool
    threads: int | None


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
@options.reading
@options.as_json
def find(
    source: str,
    vocabulary: str | None,
    words: Path | None,
    neighbours: int,
    straight: bool,
    min_length: int,
    words_only: bool,
    backend: str,
    stats: bool,
    threads: int | None,
    region: Box | None,
    grid: int,
    fixes: Sequence[tuple[Cell, Tile | None]],
    as_json: bool,
) -> None:
    """List every word and path in any letter grid, with no game rules.

    SOURCE is a picture, a text grid in any alphabet, or - for standard input.

    \b
    Example:
      spellhelper find puzzle.txt --words animals.txt --straight
    """
    letters = read_grid(*load_content(source), region=region, grid=grid, fixes=fixes)
    _warn_about_grid(letters)
    list_warnings: list[str] = []
    entries = read_words(words, list_warnings.append) if words else chosen_lexicon(None, vocabulary)
    for warning in list_warnings:
        warn(warning)

    finder = WordFinder(entries, backend=backend)
    search: SearchOptions = {
        "neighbours": neighbours,
        "min_length": min_length,
        "straight": straight,
        "threads": threads,
    }
    found: Found
    with compile_notice() if backend in COMPILED_BACKENDS else nullcontext():
        if words_only:
            listed, cost = finder.survey(letters.rows, **search)
            found = {word: [] for word in listed}
        else:
            found = finder.paths(letters.rows, **search)
            cost = found.stats
        doubtful = []
        if letters.doubtful:
            holes = with_cells(letters.rows, dict.fromkeys(letters.doubtful, EMPTY))
            doubtful = sorted(set(found) - set(finder.words(holes, **search)))

    if as_json:
        extras: dict[str, object] = {
            "uncertain": letters.doubtful,
            "uncertain_words": doubtful,
            "warnings": [*letters.warnings, *list_warnings],
        }
        _print_json(found, extras | {"stats": asdict(cost)} if stats else extras)
    else:
        lines = _lines(found, set() if words_only else set(doubtful))
        while batch := list(islice(lines, LINES_PER_WRITE)):
            show(batch)
    _warn_about_words(doubtful)
    paths = f", paths: {found.path_count:,}" if isinstance(found, Matches) else ""
    note(f"Words: {len(found):,}{paths}.")
    if stats:
        note(_stats_line(cost))


def _warn_about_grid(letters: GridSource) -> None:
    if letters.reading:
        warn_about(letters.reading)
    else:
        for warning in letters.warnings:
            warn(warning)


def _warn_about_words(doubtful: Sequence[str]) -> None:
    if doubtful:
        shown = ", ".join(doubtful[:DOUBTFUL_WORDS_SHOWN])
        more = ", ..." * (len(doubtful) > DOUBTFUL_WORDS_SHOWN)
        warn(f"Words that need a doubtful tile ({len(doubtful):,}): {shown}{more}")


def _lines(found: Found, doubtful: set[str]) -> Iterator[str]:
    """One line for each path, or for each word if there are no paths."""
    width = max(map(len, found), default=0)
    for word, paths in found.items():
        label, remark = printable(word), f"  ({UNCERTAIN})" * (word in doubtful)
        if not paths:
            yield label
        for path in paths:
            yield f"{label:{width}}  {''.join([f'({r},{c})' for r, c in path])}{remark}"


def _print_json(found: Found, extras: Mapping[str, object]) -> None:
    """Write one object a word at a time, as all paths together may not fit in memory."""
    write = sys.stdout.write
    write('{"words": {')
    for index, (word, paths) in enumerate(found.items()):
        write(f"{', ' * bool(index)}{json.dumps(word)}: {json.dumps(paths)}")
    click.echo("}, " + json.dumps(extras).removeprefix("{"))


def _stats_line(cost: SearchStats) -> str:
    return (
        f"{cost.backend}: {cost.nodes:,} nodes, {cost.bytes:,} bytes, {cost.visits:,} cell visits, "
        f"build {cost.build_seconds * 1000:,.1f} ms, search {cost.search_seconds * 1000:,.1f} ms."
    )
