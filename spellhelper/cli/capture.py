"""`spellhelper capture`"""

from __future__ import annotations

import signal
from contextlib import nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from spellhelper.capture import display
from spellhelper.cli import options
from spellhelper.cli.common import (
    check_picture_target,
    chosen_lexicon,
    offer_wordnik,
    position,
    present,
    start_qt,
)
from spellhelper.cli.output import compile_notice
from spellhelper.geometry import Box
from spellhelper.settings import load_settings
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.moves import best_moves

if TYPE_CHECKING:
    from spellhelper.live.coach import Preferences
    from spellhelper.live.target import Target


@click.command()
@click.option("--once", is_flag=True, help="Read the screen once, list the best words, and stop.")
@click.option("--monitor", type=click.IntRange(min=1), metavar="N", help="Look only on this one.")
@options.region
@options.grid
@click.option("--adb", is_flag=True, help="Follow an Android phone, not the screen.")
@click.option("--watch", type=options.FILE, metavar="FOLDER", help="Follow new screenshots there.")
@click.option("--no-overlay", is_flag=True, help="Open no window: keep the view in the terminal.")
@click.option("--hint", is_flag=True, help="Give a nudge, not the answer.")
@click.option("--plan", is_flag=True, help="Coach a whole game, not just the best next word.")
@options.goal
@options.seconds("5, or 0.5 to survive")
@options.top(5)
@click.option("--out", type=options.FILE, metavar="PNG", help="With --once, draw the words.")
@options.rules
@options.word_list
@options.as_json
def capture(
    once: bool,
    monitor: int | None,
    region: Box | None,
    grid: int,
    adb: bool,
    watch: Path | None,
    no_overlay: bool,
    hint: bool,
    plan: bool,
    goal: str,
    seconds: float | None,
    top: int,
    out: Path | None,
    rules: str | None,
    vocabulary: str | None,
    words: Path | None,
    as_json: bool,
) -> None:
    """Follow the game on the screen and draw the best word on it.

    It never clicks for you. Ctrl+C stops it.

    \b
    Example:
      spellhelper capture --plan
    """
    for clash, advice in (
        (adb and watch, "Give --adb or --watch, not both."),
        (once and (plan or hint), "--plan and --hint follow a game: leave out --once."),
        (out and not once, "--out needs --once."),
        (not plan and (seconds or goal != "score"), "--goal and --time need --plan."),
    ):
        if clash:
            raise click.UsageError(advice)
    if not (adb or watch):
        display.require_display()
    from spellhelper.live.coach import Preferences
    from spellhelper.live.planning import PlanRequest
    from spellhelper.live.target import Target

    target = Target(monitor=monitor, region=region, grid=grid, adb=adb, folder=watch)
    lexicon = chosen_lexicon(words, vocabulary)
    if once:
        if out:
            check_picture_target(out, [])
        source = target.read_once()
        start = position(source.reading, rules, lexicon)
        moves = best_moves(source.reading.board, lexicon, start.rules, top=top or None)
        present(source, replace(start, moves=tuple(moves)), as_json, out)
        offer_wordnik(words)
        return
    preferences = Preferences(
        rules=load_settings(rules=rules).rules,
        top=top or None,
        nudge=hint,
        plan=PlanRequest(goal, seconds) if plan else None,
    )
    follow = _follow_in_windows if display.has_display() and not no_overlay else _follow_in_terminal
    with compile_notice() if plan else nullcontext():
        follow(target, lexicon, preferences, as_json)
    offer_wordnik(words)


def _follow_in_terminal(
    target: Target, lexicon: Lexicon, wishes: Preferences, as_json: bool
) -> None:
    from spellhelper.cli.console import ConsoleDisplay, take_commands

    with target.coach(lexicon, [ConsoleDisplay(as_json=as_json, with_board=True)], wishes) as coach:
        take_commands(coach)
        for number in signal.SIGINT, signal.SIGTERM:
            signal.signal(number, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            coach.run()


def _follow_in_windows(
    target: Target, lexicon: Lexicon, wishes: Preferences, as_json: bool
) -> None:
    application = start_qt()  # Before mss: on Windows, the first to start sets the DPI awareness.
    from spellhelper.cli.console import ConsoleDisplay, take_commands
    from spellhelper.desktop.application import run_application
    from spellhelper.desktop.control import ControlWindow

    window = ControlWindow(
        target, lexicon, wishes, [ConsoleDisplay(as_json=as_json, with_board=False)]
    )
    window.ended.connect(application.exit)
    take_commands(window.coach)
    run_application(application)
    window.close()
    if window.failure:
        raise window.failure
