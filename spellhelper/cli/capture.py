"""`spellhelper capture`"""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from spellhelper.capture import display
from spellhelper.cli import options
from spellhelper.cli.common import (
    check_picture_target,
    mention_wordnik,
    new_session,
    opened,
    present,
)
from spellhelper.cli.output import note, warn
from spellhelper.errors import SetupError
from spellhelper.play.planning import USUAL_SECONDS, PlanRequest
from spellhelper.play.word_choice import WordChoice
from spellhelper.settings import load_settings

if TYPE_CHECKING:
    from spellhelper.geometry import Box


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
@click.option("--plan", is_flag=True, help="Plan a whole game, not just the best next word.")
@options.goal
@options.seconds(f"{USUAL_SECONDS:g}")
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
    from spellhelper.live.location import GameLocation

    location = GameLocation(monitor=monitor, region=region, grid=grid, adb=adb, folder=watch)
    choice = WordChoice(words, vocabulary, warn)
    settings = load_settings(rules=rules, mode=mode, vocabulary=vocabulary)
    if once:
        from spellhelper.render.pictures import only_board

        check_picture_target(out)
        source = only_board(location.read_once())
        position = opened(source.reading, choice, settings)
        present(source, position.ranked(top or None), as_json, out)
        mention_wordnik(choice, position.rules)
        return
    from spellhelper.cli.live import LivePlay

    session = new_session(choice, settings)
    session.set_help("plan" if plan else "best", PlanRequest(goal, seconds))
    if hint or quiet:
        session.set_help("quiet" if quiet else "hint")
    play = LivePlay(session, location, top or None, as_json=as_json)
    try:
        with closing(session):
            play.run(with_panel=display.has_display() and not no_overlay)
    except SetupError as error:
        if error.code != "no-live-capture" or as_json:
            raise
        from spellhelper.cli.serve import serve_page

        warn(f"{error.message.cause}. Share the game's tab with the page that opens now.")
        serve_page(new_session(choice, settings), screen="live")
    if play.wants_review:
        from spellhelper.cli.review import review

        context = click.get_current_context()
        context.invoke(review, words=words, vocabulary=vocabulary, played=(), fixes=())
    elif game := session.view().game:
        if game.summary:
            note(f"{game.summary} `spellhelper review` goes through the game.")
        mention_wordnik(choice, game.advice.rules)
