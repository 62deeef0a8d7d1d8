"""`spellhelper capture`"""

from __future__ import annotations

import signal
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from spellhelper.capture import display
from spellhelper.cli import options
from spellhelper.cli.common import (
    check_picture_target,
    mention_wordnik,
    new_game,
    opened,
    present,
    start_qt,
)
from spellhelper.cli.output import compile_notice, note, warn
from spellhelper.errors import SetupError
from spellhelper.geometry import Box
from spellhelper.play.game import Game
from spellhelper.play.planning import SURVIVAL_SECONDS, USUAL_SECONDS, PlanRequest
from spellhelper.settings import load_settings

if TYPE_CHECKING:
    from spellhelper.live.coach import Coach, Preferences
    from spellhelper.live.location import GameLocation


@click.command()
@click.option("--once", is_flag=True, help="Read the screen once, list the best words, and stop.")
@click.option("--monitor", type=click.IntRange(min=1), metavar="N", help="Look only on this one.")
@options.region
@options.grid
@click.option("--adb", is_flag=True, help="Follow an Android phone, not the screen.")
@click.option("--watch", type=options.FILE, metavar="FOLDER", help="Follow new screenshots there.")
@click.option("--no-overlay", is_flag=True, help="Open no window: keep the view in the terminal.")
@click.option("--hint", is_flag=True, help="Give a nudge, not the answer.")
@click.option("--quiet", is_flag=True, help="Record, and show nothing until asked for a nudge.")
@click.option("--plan", is_flag=True, help="Coach a whole game, not just the best next word.")
@options.goal
@options.seconds(f"{USUAL_SECONDS:g}, or {SURVIVAL_SECONDS:g} to survive")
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
    quiet: bool,
    plan: bool,
    goal: str,
    seconds: float | None,
    top: int,
    out: Path | None,
    rules: str | None,
    mode: str | None,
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
        (once and quiet, "--quiet follows a game: leave out --once."),
        (out and not once, "--out needs --once."),
        (not plan and (seconds or goal != "score"), "--goal and --time need --plan."),
    ):
        if clash:
            raise click.UsageError(advice)
    if not (adb or watch):
        display.require_display()
    from spellhelper.live.coach import Preferences
    from spellhelper.live.location import GameLocation

    location = GameLocation(monitor=monitor, region=region, grid=grid, adb=adb, folder=watch)
    game = new_game(words, vocabulary, rules, stored=not once)
    if once:
        if out:
            check_picture_target(out, [])
        source = location.read_once()
        present(source, opened(game, source).ranked(top or None), as_json, out)
        mention_wordnik(game)
        return
    request = PlanRequest(goal, seconds) if plan else None
    preferences = Preferences(top=top or None, nudge=hint, quiet=quiet, plan=request)
    follow = _follow_in_windows if display.has_display() and not no_overlay else _follow_in_terminal
    try:
        with compile_notice() if plan else nullcontext():
            coach = follow(location, game, preferences, as_json)
    except SetupError as error:
        if error.code != "no-live-capture" or as_json:
            raise
        from spellhelper.cli.serve import serve_page

        warn(f"{error.message.cause}. Share the game's tab with the page that opens now.")
        serve_page(
            load_settings(rules=rules, mode=mode, vocabulary=vocabulary), words, screen="live"
        )
    else:
        _sum_up(game, coach.wants_review, words, vocabulary)


def _sum_up(game: Game, wants_review: bool, words: Path | None, vocabulary: str | None) -> None:
    if wants_review:
        from spellhelper.cli.review import review

        context = click.get_current_context()
        context.invoke(review, words=words, vocabulary=vocabulary, played=(), fixes=())
    elif game.state and game.state.summary:
        note(f"{game.state.summary} `spellhelper review` goes through the game.")
    mention_wordnik(game)


def _follow_in_terminal(
    location: GameLocation, game: Game, wishes: Preferences, as_json: bool
) -> Coach:
    from spellhelper.cli.console import ConsoleDisplay, take_commands

    with location.coach(game, [ConsoleDisplay(as_json=as_json, with_board=True)], wishes) as coach:
        take_commands(coach)
        for number in signal.SIGINT, signal.SIGTERM:
            signal.signal(number, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            coach.run()
        return coach


def _follow_in_windows(
    location: GameLocation, game: Game, wishes: Preferences, as_json: bool
) -> Coach:
    application = start_qt()  # Before mss: on Windows, the first to start sets the DPI awareness.
    from spellhelper.cli.console import ConsoleDisplay, take_commands
    from spellhelper.desktop.application import run_application
    from spellhelper.desktop.control import ControlWindow

    console = ConsoleDisplay(as_json=as_json, with_board=False)
    window = ControlWindow(location, game, wishes, [console])
    window.ended.connect(application.exit)
    take_commands(window.coach)
    run_application(application)
    window.close()
    if window.failure:
        raise window.failure
    return window.coach
