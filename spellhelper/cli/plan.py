"""`spellhelper plan`"""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from spellhelper.advice import Advice
from spellhelper.board import Cell, Tile
from spellhelper.cli import options
from spellhelper.cli.common import check_picture_target, chosen_lexicon, offer_wordnik, position
from spellhelper.cli.output import compile_notice, is_terminal, note, show, show_json, warn
from spellhelper.cli.terminal import plan_lines
from spellhelper.geometry import Box
from spellhelper.render.records import plan_record
from spellhelper.solver import planner
from spellhelper.sources import load_content, read_source

DEFAULT_SECONDS = 10.0


@click.command()
@click.argument("source", type=options.SOURCE)
@options.seconds(f"{DEFAULT_SECONDS:g}")
@options.goal
@click.option("--seed", type=click.IntRange(min=0), default=0, metavar="N", help="Vary the search.")
@click.option(
    "--work",
    type=click.IntRange(min=1),
    metavar="N",
    help="Search a fixed amount, not a time, so that a seed always gives the same plan.",
)
@options.threads
@options.exclude
@click.option("--out", type=options.FILE, metavar="PNG", help="Draw a sheet of the steps.")
@options.rules
@options.word_list
@options.reading
@options.as_json
def plan(
    source: str,
    seconds: float | None,
    goal: str,
    seed: int,
    work: int | None,
    threads: int | None,
    exclude: list[str],
    out: Path | None,
    rules: str | None,
    vocabulary: str | None,
    words: Path | None,
    region: Box | None,
    grid: int,
    fixes: Sequence[tuple[Cell, Tile | None]],
    as_json: bool,
) -> None:
    """Plan a whole game. Ctrl+C prints the best plan yet.

    SOURCE is a screenshot, a text board, or - for standard input.

    \b
    Example:
      spellhelper plan screenshot.png --time 20 --out steps.png
    """
    if seconds and work:
        raise click.UsageError("Give --time or --work, not both.")
    if out:
        check_picture_target(out, [source])
    reading = read_source(*load_content(source), region=region, grid=grid, fixes=fixes).reading
    start = position(reading, rules, chosen_lexicon(words, vocabulary))
    if reading.doubts or reading.cut_off:
        warn("One wrong or missing tile ruins a plan: check the board with `spellhelper read`.")
    with _stop_on_interrupt() as stop, compile_notice(), _progress(start) as report:
        best = planner.plan(
            reading.board,
            start.lexicon,
            start.rules,
            goal=goal,
            seconds=seconds or DEFAULT_SECONDS,
            work=work,
            seed=seed,
            threads=threads,
            played=exclude,
            on_progress=report,
            stop=stop,
        )
    if stop.is_set() and not best.moves:
        note("Stopped before there was any plan.")
        raise click.Abort
    if as_json:
        show_json(plan_record(start, best, goal))
    else:
        show(plan_lines(start, best))
    if best.risky:
        names = ", ".join(best.risky).upper()
        warn(f"The game may refuse {names}: `--vocabulary everyday` avoids rare words.")
    if out:
        from spellhelper.play.guidance import Guide
        from spellhelper.render.pictures import plan_sheet, save_picture

        save_picture(plan_sheet(Guide(start, best)), out)
        note(f"Saved {out}")
    offer_wordnik(words)


@contextmanager
def _stop_on_interrupt() -> Iterator[threading.Event]:
    """The first Ctrl+C sets the event, and a second one interrupts as usual."""
    stop = threading.Event()

    def interrupt(*_: object) -> None:
        stop.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    previous = signal.signal(signal.SIGINT, interrupt)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, previous)


@contextmanager
def _progress(start: Advice) -> Iterator[Callable[[planner.Plan], None]]:
    """Show the best total so far: in place on a terminal, or else at most once a second."""
    in_place, last_shown = is_terminal(sys.stderr), -float("inf")

    def report(best: planner.Plan) -> None:
        nonlocal last_shown
        line = f"Best so far: {start.points(best.total)} in {len(best.moves)} words."
        if in_place:
            click.echo(f"\r\033[K{line} Ctrl+C takes it.", nl=False, err=True)
        elif time.monotonic() - last_shown >= 1:
            last_shown = time.monotonic()
            note(line)

    try:
        yield report
    finally:
        if in_place:
            click.echo("\r\033[K", nl=False, err=True)
