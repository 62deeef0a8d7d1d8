"""`spellhelper plan`: waiting for a plan, and going through it one drawn board at a time."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from spellhelper.board import Cell, Tile
from spellhelper.cli import options
from spellhelper.cli.common import (
    ask_for_wordnik,
    check_picture_target,
    is_interactive,
    mention_wordnik,
    new_session,
    on_interrupt,
    opened,
    save_and_say,
)
from spellhelper.cli.output import (
    compile_notice,
    has_colour,
    note,
    progress_line,
    show,
    show_json,
    warn,
)
from spellhelper.cli.terminal import plan_lines, step_lines
from spellhelper.errors import InputError
from spellhelper.geometry import Box
from spellhelper.parsing.files import STANDARD_INPUT
from spellhelper.play.guide import Guide
from spellhelper.play.planning import PlanRequest, PlanSearch, prepare_planner
from spellhelper.play.rules_choice import mode_for
from spellhelper.play.word_choice import WordChoice
from spellhelper.play.wording import search_view, summary
from spellhelper.render.records import plan_record
from spellhelper.settings import load_settings
from spellhelper.solver.rules import RISING_MODES
from spellhelper.sources import load_content, read_source

if TYPE_CHECKING:
    from spellhelper.play.session import Session

DEFAULT_SECONDS = 10.0
KEYS = "Enter next, b back, r the game refused it, v veto the best word, 1-3 another plan, q quit."
_POLL_SECONDS = 0.1


@click.command()
@click.argument("source", type=options.SOURCE)
@options.seconds(f"{DEFAULT_SECONDS:g}")
@options.goal
@click.option("--seed", type=click.IntRange(min=0), default=0, metavar="N", help="Vary the search.")
@options.work("in all, so that a seed always gives the same plan")
@options.threads
@options.exclude
@click.option("--step", is_flag=True, help="Go through the plan one drawn board at a time.")
@click.option("--out", type=options.FILE, metavar="PNG", help="Draw a sheet of the steps.")
@options.rules
@options.word_list
@options.reading
@options.as_one_json
def plan(
    source: str,
    seconds: float | None,
    goal: str,
    seed: int,
    work: int | None,
    threads: int | None,
    exclude: list[str],
    step: bool,
    out: Path | None,
    rules: str | None,
    mode: str | None,
    vocabulary: str | None,
    words: Path | None,
    region: Box | None,
    grid: int,
    fixes: Sequence[tuple[Cell, Tile | None]],
    as_json: bool,
) -> None:
    """Plan a whole game, or one turn of a rising game. Ctrl+C prints the best plan yet.

    SOURCE is a screenshot, a text board, or - for standard input.

    \b
    Example:
      spellhelper plan screenshot.png --time 20 --out steps.png
    """
    options.check_budget(seconds, work)
    if step and (as_json or source == STANDARD_INPUT):
        raise click.UsageError("--step reads keys: name a file as SOURCE, and leave out --json.")
    check_picture_target(out, source)
    settings = load_settings(rules=rules, mode=mode)
    settings = replace(settings, mode=mode_for(goal, settings.mode))
    prepare_planner(settings.mode in RISING_MODES)  # It loads while the board is read.
    board = read_source(*load_content(source), region=region, grid=grid, fixes=fixes)
    choice = WordChoice(words, vocabulary, warn)
    choice.exclude(exclude)
    position = opened(board.reading, choice, settings)
    if board.reading.doubts or board.reading.cut_off:
        warn("One wrong or missing tile ruins a plan: check the board with `spellhelper read`.")
    if is_asked := choice.offers_wordnik_for(position.rules) and is_interactive() and not as_json:
        ask_for_wordnik(choice)
        position = replace(position, lexicon=choice.lexicon)
    request = PlanRequest(goal, seconds, work, seed, threads).sized_for(position, DEFAULT_SECONDS)
    start, guide = position.advice(), awaited(lambda: PlanSearch(position, request))
    if as_json:
        show_json(plan_record(start, guide))
    else:
        show(plan_lines(start, guide))
    if guide.plan.risky:
        names = ", ".join(guide.plan.risky).upper()
        warn(f"The game may refuse {names}: `--vocabulary everyday` avoids rare words.")
    if out:
        from spellhelper.render.pictures import plan_sheet

        save_and_say(plan_sheet(start, guide), out)
    if step:
        with closing(new_session(choice, settings)) as session:
            session.open(board)
            session.take_plan(guide, request)
            step_through(session)
    elif len(guide.plan.moves) > 1 and not as_json:
        note("--step shows one board at a time. --exclude WORD plans without a word.")
    if not is_asked:
        mention_wordnik(choice, position.rules)


def awaited(start: Callable[[], PlanSearch]) -> Guide:
    """The plan of the search that `start` gives. The first Ctrl+C takes the best so far."""
    told, stop = None, threading.Event()
    with on_interrupt(stop.set), compile_notice(), progress_line() as tell:
        search = start()
        while not search.wait(_POLL_SECONDS):
            if search.best is not told:
                told = search.best
                tell(f"{search_view(search).text} Ctrl+C takes it.")
            if stop.is_set():
                search.stop()
    if search.error:
        raise search.error
    if not search.best or (stop.is_set() and not search.best.plan.moves):
        note("Stopped before there was any plan.")
        raise click.Abort
    return search.best


def step_through(session: Session) -> None:
    while True:
        if search := session.search:
            awaited(lambda: search)
        game = session.view().game
        if not (game and game.plan and game.hint and game.plan.done < game.plan.count):
            break
        show(["", *step_lines(game, colour=has_colour()), click.style(KEYS, dim=True)])
        key = _next_key()
        try:
            if key == "q":
                break
            if key == "b":
                session.go_back()
            elif key == "r":
                session.ban(game.hint.letters)
            elif key == "v":
                session.veto(game.plan.best_word)
            elif key.isdecimal():
                session.choose_plan(int(key) - 1)
            elif key in ("", "n"):
                session.play_hint()
                if game.can_pass:
                    note("A new row has risen: give the next board to go on.")
                    break
        except InputError as error:
            warn(error.message)
    if session.has_game and (played := summary(session.game.main)):
        show(["", played])


def _next_key() -> str:
    """One key from a person, or the start of one line from a pipe, whose end quits."""
    try:
        return (click.getchar() if is_interactive() else input()).strip().lower()[:1]
    except (EOFError, UnicodeError):
        return "q"
