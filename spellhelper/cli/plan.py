"""`spellhelper plan`"""

from collections.abc import Sequence
from pathlib import Path

import click

from spellhelper.board import Cell, Tile
from spellhelper.cli import options
from spellhelper.cli.common import (
    ask_for_wordnik,
    check_picture_target,
    is_interactive,
    mention_wordnik,
    new_game,
    opened,
    save_and_say,
)
from spellhelper.cli.output import note, show, show_json, warn
from spellhelper.cli.stepping import await_plan, step_through
from spellhelper.cli.terminal import plan_lines
from spellhelper.geometry import Box
from spellhelper.play.planning import PlanRequest, prepare_planner
from spellhelper.render.records import plan_record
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
    options.check_budget(seconds, work)
    if step and (as_json or source == STANDARD_INPUT):
        raise click.UsageError("--step reads keys: name a file as SOURCE, and leave out --json.")
    if out:
        check_picture_target(out, [source])
    prepare_planner()
    board = read_source(*load_content(source), region=region, grid=grid, fixes=fixes)
    game = new_game(words, vocabulary, rules, stored=step)
    game.words.exclude(exclude)
    is_asked = opened(game, board).offers_wordnik and is_interactive() and not as_json
    if board.reading.doubts or board.reading.cut_off:
        warn("One wrong or missing tile ruins a plan: check the board with `spellhelper read`.")
    if is_asked:
        ask_for_wordnik(game)
    request = PlanRequest(goal, seconds or DEFAULT_SECONDS, work, seed, threads)
    guide = await_plan(game, request)
    if as_json:
        show_json(plan_record(guide.start, guide.plan, goal))
    else:
        show(plan_lines(guide))
    if guide.plan.risky:
        names = ", ".join(guide.plan.risky).upper()
        warn(f"The game may refuse {names}: `--vocabulary everyday` avoids rare words.")
    if out:
        from spellhelper.render.pictures import plan_sheet

        save_and_say(plan_sheet(guide), out)
    if step:
        step_through(game)
    elif guide.step and not as_json:
        note("--step shows one board at a time. --exclude WORD plans without a word.")
    if not is_asked:
        mention_wordnik(game)
