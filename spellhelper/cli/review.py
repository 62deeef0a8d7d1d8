"""`spellhelper review`"""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from spellhelper.board import Cell, Tile
from spellhelper.cli import options
from spellhelper.cli.common import check_picture_target, note_assumption, save_and_say
from spellhelper.cli.output import (
    compile_notice,
    has_colour,
    note,
    printable,
    progress_line,
    show,
    show_json,
    warn,
    warn_about,
)
from spellhelper.cli.terminal import board_lines
from spellhelper.errors import InputError, Message
from spellhelper.geometry import Box
from spellhelper.play.game import Game
from spellhelper.play.line import Line
from spellhelper.play.planning import PlanRequest
from spellhelper.play.review import wording
from spellhelper.play.review.rebuilding import Ambiguity, rebuild
from spellhelper.play.review.reviews import Reviews
from spellhelper.play.review.verdict import Review
from spellhelper.play.review.view import Frame, lesson_frames
from spellhelper.play.rules_choice import rules_for, rules_of
from spellhelper.play.store import GameStore, fingerprint
from spellhelper.play.word_choice import WordChoice
from spellhelper.reading import Reading
from spellhelper.render.marks import Marks
from spellhelper.render.review import review_record
from spellhelper.settings import Settings, load_settings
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
@options.seconds("a fixed amount, so that the review repeats")
@options.work("for the planner's total")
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
    """Go through a game, and see what you could have played.

    With no SOURCE, this reviews your latest stored game. SOURCE is a game's number from
    `spellhelper games` or, with --played, the first board as a screenshot or text.

    \b
    Example:
      spellhelper review screenshot.png --played spice:165,medical,cat --out review.png
    """
    options.check_budget(seconds, work)
    check_picture_target(out, source)
    store, ambiguities = GameStore(warn), tuple[Ambiguity, ...]()
    reviews = Reviews(store, WordChoice(words, vocabulary, warn), warn=warn)
    if source and played:
        reading = read_source(*load_content(source), region=region, grid=grid, fixes=fixes).reading
        game, ambiguities = _typed_game(
            reading, "\n".join(played), load_settings(rules=rules, mode=mode)
        )
        if save:
            game = _saved(store, game)
            note(f"Kept as game {game.id}.")
    elif played or save or fixes or region or (source and not _GAME_NUMBER.fullmatch(source)):
        raise click.UsageError("Give a first board as SOURCE with its words as --played WORD,...")
    else:
        game = store.get(int(source)) if source else _latest(store)
        note(f"Game {game.id}, of {game.started.astimezone():%Y-%m-%d %H:%M}.")
        edition = rules if rules and rules != "auto" else game.rules.name
        mode = mode if mode and mode != "auto" else game.rules.mode
        if (edition, mode) != (game.rules.name, game.rules.mode):
            game = game.rescored(rules_of(game.main, edition, mode))
    asked = seconds, work, vocabulary, words
    recipe = repr(asked) if any(asked) else ""
    if not (result := reviews.stored(game, recipe)):
        request = PlanRequest(seconds=seconds, work=work, threads=threads)
        with compile_notice(), progress_line() as tell:
            result = reviews.judge(game, request, recipe, lambda n: tell(f"Reviewing: {n:.0%}"))
    for warning in wording.warnings(result):
        if warning not in result.line.turns[0].reading.warnings or not played:
            warn(warning)
    if as_json:
        show_json(review_record(result, ambiguities))
    else:
        show(review_lines(result))
    if out:
        from spellhelper.render.review_picture import review_picture

        save_and_say(review_picture(result), out)


def _latest(store: GameStore) -> Game:
    """The game last played, passing over boards that were only opened."""
    if latest := next((game for game in store.summaries() if game.words), None):
        return store.get(latest.id)
    remedy = "play one with the helper, or give a first board and its words."
    raise InputError(Message("no-games", "No game is stored yet", remedy))


def _saved(store: GameStore, game: Game) -> Game:
    """The game as stored, which it may be already."""
    alike = (store.get(one.id) for one in store.summaries() if one.score == game.main.total)
    same = (one for one in alike if fingerprint(one.main) == fingerprint(game.main))
    return next(same, None) or store.save(game) or game


def _typed_game(
    reading: Reading, played: str, settings: Settings
) -> tuple[Game, tuple[Ambiguity, ...]]:
    warn_about(reading)
    rules = rules_for(reading, settings.rules, settings.mode)
    transcript = rebuild(reading.board, played, rules, any_edition=settings.rules == "auto")
    if transcript.rules == rules:
        note_assumption(rules, settings)
    game = Game.of(transcript.played_from(Line.starting(reading, rules)))
    return replace(game, typed_words=played), transcript.ambiguities


def review_lines(result: Review) -> list[str]:
    rules, lines = result.line.rules, [*_table(result), ""]
    for step, judged in result.key_turns:
        assert judged.lesson
        frames = list(lesson_frames(rules, step.board, judged.lesson))
        text = f"Turn {step.number}: {wording.explanation(rules, step, judged)}"
        lines += [*textwrap.wrap(text, _TEXT_WIDTH), *_boards(frames[:2]), *_boards(frames[2:])]
        lines += [*textwrap.wrap(frames[-1].meaning, _TEXT_WIDTH), ""]
    headline, *rest = wording.summary(result)
    return [*lines, click.style(headline, bold=True), *rest]


def _table(result: Review) -> list[str]:
    rules, rows = result.line.rules, [("Played", "Could have played")]
    for step, (_, _, _, lesson, *_) in result.turns:
        moves = [wording.named(rules, move, " ") for move in lesson.moves] if lesson else ["-"]
        rows.append((printable(wording.played(rules, step)), ", ".join(moves) or "(add a row)"))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    head, *body = ("  ".join(map(str.ljust, row, widths)) for row in rows)
    lines = [click.style(f"  #  {head}  Gave up", dim=True)]
    for (step, judged), row in zip(result.turns, body, strict=True):
        grade = click.style(judged.grade, fg=_GRADE_COLOURS.get(judged.grade))
        verdict = f"{judged.loss:>7,}  {grade}" if judged.grade != "unknown" else f"{'-':>7}"
        lines.append(f"{step.number:>3}  {row}  {verdict}{' (aided)' * step.turn.aided}")
    return lines


def _boards(frames: Sequence[Frame]) -> list[str]:
    """Moves on their boards, side by side."""
    columns = []
    for frame in frames:
        marks = Marks(frame.path, frame.cleared, saved=frame.saved)
        drawn = board_lines(Reading(board=frame.board), marks, colour=has_colour())
        widths = [len(click.unstyle(line)) for line in drawn]
        padded = (line + " " * (max(widths) - n) for line, n in zip(drawn, widths, strict=True))
        columns.append([f"   {frame.caption}".ljust(max(widths)), *padded])
    return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]
