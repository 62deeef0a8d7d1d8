"""`spellhelper plan`"""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import click

from spellhelper.board import Cell, Tile
from spellhelper.cli import options
from spellhelper.cli.common import (
    ask_for_wordnik,
    check_picture_target,
    is_interactive,
    mention_wordnik,
    new_session,
    opened,
    save_and_say,
)
from spellhelper.cli.output import note, show, show_json, warn
from spellhelper.cli.stepping import awaited, step_through
from spellhelper.cli.terminal import plan_lines
from spellhelper.geometry import Box
from spellhelper.play.planning import PlanRequest, PlanSearch, prepare_planner
from spellhelper.play.rules_choice import mode_for
from spellhelper.play.word_choice import WordChoice
from spellhelper.render.records import plan_record
from spellhelper.settings import load_settings
from spellhelper.solver.rules import RISING_MODES
from spellhelper.sources import STANDARD_INPUT, load_content, read_source

DEFAULT_SECONDS = 10.0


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
    if out:
        check_picture_target(out, [source])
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
