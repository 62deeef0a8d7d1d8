"""`spellhelper review`"""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from spellhelper.board import Cell, Tile
from spellhelper.cli import options
from spellhelper.cli.common import (
    check_picture_target,
    chosen_lexicon,
    note_assumption,
    save_and_say,
)
from spellhelper.cli.output import (
    compile_notice,
    note,
    progress_line,
    show,
    show_json,
    warn,
    warn_about,
)
from spellhelper.geometry import Box
from spellhelper.play.review import (
    DEFAULT_SECONDS,
    Review,
    Transcript,
    keep_accuracy,
    latest_game,
    rebuild,
    review_game,
    save_typed,
)
from spellhelper.play.store import GameStore
from spellhelper.reading import Reading
from spellhelper.render import review as wording
from spellhelper.settings import load_settings
from spellhelper.solver.rules import EDITIONS, choose_rules
from spellhelper.sources import load_content, read_source

_GRADE_COLOURS = {"blunder": "red", "mistake": "red", "slip": "yellow", "best": "green"}
_GAME_NUMBER = re.compile("[0-9]{1,18}")
_TEXT_WIDTH = 88


@click.command()
@click.argument("source", type=options.SOURCE, required=False)
@click.option(
    "--played",
    multiple=True,
    metavar="WORD[:SCORE],...",
    help="The words played on SOURCE, in order. The game's own scores tell their paths apart.",
)
@click.option("--save", is_flag=True, help="Keep a --played game with your stored games.")
@options.seconds(f"{DEFAULT_SECONDS:g} in all")
@options.work("at each turn, so that the review repeats")
@options.threads
@click.option("--out", type=options.FILE, metavar="PNG", help="Draw the review, to share.")
@options.rules
@options.word_list
@options.reading
@options.as_one_json
def review(
    source: str | None,
    played: Sequence[str],
    save: bool,
    seconds: float | None,
    work: int | None,
    threads: int | None,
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
    """Go through a game, and see what each move missed.

    With no SOURCE, this reviews your latest stored game. SOURCE is a game's number from
    `spellhelper games` or, with --played, the first board as a screenshot or text.

    \b
    Example:
      spellhelper review screenshot.png --played spice:165,medical,cat --out review.png
    """
    options.check_budget(seconds, work)
    if out:
        check_picture_target(out, [source] if source else [])
    lexicon, store = chosen_lexicon(words, vocabulary), GameStore(warn)
    if source and played:
        reading = read_source(*load_content(source), region=region, grid=grid, fixes=fixes).reading
        game = _typed_game(reading, "\n".join(played), rules)
        record = save_typed(store, reading, game) if save else None
        if record:
            note(f"Kept as game {record.id}.")
    elif played or save or fixes or region or (source and not _GAME_NUMBER.fullmatch(source)):
        raise click.UsageError("Give a first board as SOURCE with its words as --played WORD,...")
    else:
        record = store.get(int(source)) if source else latest_game(store)
        note(f"Game {record.id}, of {record.started.astimezone():%Y-%m-%d %H:%M}.")
        if rules in EDITIONS and rules != record.rules.name:
            record = record.rescored(EDITIONS[rules])
        game = Transcript.of(record)
        for warning in game.warnings:
            warn(warning)
    with compile_notice(), progress_line() as tell:
        result = review_game(
            game,
            lexicon,
            seconds=seconds or DEFAULT_SECONDS,
            work=work,
            threads=threads,
            on_progress=lambda done: tell(f"Reviewing: {done:.0%}"),
        )
    for warning in result.warnings[len(game.warnings) :]:
        warn(warning)
    if as_json:
        show_json(wording.review_record(result))
    else:
        show(review_lines(result))
    if record:
        keep_accuracy(store, record, result, warn)
    if out:
        from spellhelper.render.review_picture import review_picture

        save_and_say(review_picture(result), out)


def _typed_game(reading: Reading, played: str, rules: str | None) -> Transcript:
    warn_about(reading)
    wanted = load_settings(rules=rules).rules
    chosen = choose_rules(wanted, reading.board, reading.edition)
    others = [other for other in EDITIONS.values() if wanted == "auto" and other != chosen]
    game = rebuild(reading.board, played, chosen, other_rules=others, doubtful=reading.doubts)
    if wanted == "auto" and game.rules == chosen:
        note_assumption(chosen, load_settings(rules=rules))
    for warning in game.warnings:
        warn(warning)
    return replace(game, warnings=(*reading.warnings, *game.warnings))


def review_lines(result: Review) -> list[str]:
    lines = _table(result)
    if result.key_turns:
        lines += ["", click.style("Turns that mattered", bold=True)]
    for turn in result.key_turns:
        lines.append(f"  {wording.turn_headline(result, turn)}.")
        lines += [line for reason in turn.reasons for line in _wrapped(reason.text, 4)]
    if meanings := wording.words_to_learn(result):
        lines += ["", click.style("Words to learn", bold=True)]
    for word, meaning in meanings.items():
        lines += _wrapped(f"{word.upper()}: {meaning}", 2)
    headline, *rest = wording.summary_lines(result)
    return [*lines, "", click.style(headline, bold=True), *rest]


def _table(result: Review) -> list[str]:
    rows: list[tuple[str, ...]] = [("Played", "Best there", "Best everyday")]
    for turn in result.turns:
        others = (wording.named(result, turn, m) if m else "-" for m in (turn.best, turn.everyday))
        rows.append((wording.played(result, turn), *others))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    head, *body = ("  ".join(map(str.ljust, row, widths)) for row in rows)
    lines = [click.style(f"  #  {head}  Gave up", dim=True)]
    for turn, row in zip(result.turns, body, strict=True):
        loss = f"{turn.loss:,}" if turn.move else "-"
        grade = click.style(turn.grade, fg=_GRADE_COLOURS.get(turn.grade)) if turn.move else ""
        lines.append(f"{turn.number:>3}  {row}  {loss:>7}  {grade}".rstrip())
    return lines


def _wrapped(text: str, indent: int) -> list[str]:
    return textwrap.wrap(
        text, _TEXT_WIDTH, initial_indent=" " * indent, subsequent_indent=" " * (indent + 2)
    )
