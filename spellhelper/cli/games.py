"""`spellhelper games`"""

from pathlib import Path

import click
from click.core import ParameterSource

from spellhelper.cli import options
from spellhelper.cli.common import check_picture_target, save_and_say
from spellhelper.cli.output import note, printable, show, show_json, warn
from spellhelper.errors import InputError
from spellhelper.play.review.archive import Progress, accuracy_label
from spellhelper.play.store import GameStore, GameSummary
from spellhelper.play.wording import turn_labels, with_bonus
from spellhelper.render.records import reading_record
from spellhelper.render.review import summary_record

_NO_GAMES = "No game is stored yet: play one with `spellhelper capture`, or use `review --save`."


@click.command("list")
@options.top(20, "of the latest games")
@click.option("--plot", type=options.FILE, metavar="PNG", help="Draw all your games over time.")
@options.as_one_json
def list_games(top: int, plot: Path | None, as_json: bool) -> None:
    """List your games, and how you are getting on.

    \b
    Example:
      spellhelper games list --top 5
    """
    check_picture_target(plot)
    progress = Progress.of(GameStore(warn))
    if plot and not progress.games:
        raise InputError(_NO_GAMES)
    latest = progress.games[-top:]
    if as_json:
        show_json({"games": [summary_record(game) for game in latest]})
    elif latest:
        head = f"{'Game':>5}  {'Started':<16}  {'Rules':<14}   Score  Words  Accuracy  Best word"
        show([click.style(head, dim=True), *map(_line, latest), "", *progress.lines()])
        if latest[-1].accuracy is None and latest[-1].aided < latest[-1].words:
            note(f"Tip: `spellhelper review {latest[-1].id}` gives that game its accuracy.")
    else:
        show([_NO_GAMES])
    if plot:
        from spellhelper.render.review_picture import progress_picture

        save_and_say(progress_picture(progress), plot)


@click.group(invoke_without_command=True, params=list_games.params, commands=[list_games])
@click.pass_context
def games(context: click.Context, /, **listing: object) -> None:
    """List, show and delete your games, and see your progress.

    \b
    Example:
      spellhelper games --plot progress.png
    """
    if not context.invoked_subcommand:
        context.invoke(list_games, **listing)
    elif any(context.get_parameter_source(name) != ParameterSource.DEFAULT for name in listing):
        raise click.UsageError(f"Put the options after `{context.invoked_subcommand}`.")


@games.command("show")
@click.argument("number", type=int)
@options.as_one_json
def show_game(number: int, as_json: bool) -> None:
    """Show a game's first board and its words.

    \b
    Example:
      spellhelper games show 12
    """
    game = GameStore(warn).get(number)
    record = game.main
    start, *turns = record.turns
    if as_json:
        moves = [
            {
                "kind": turn.kind,
                "word": turn.words[0] if turn.words else None,
                "score": turn.score,
                "path": turn.move.path if turn.move else (),
                "aided": turn.aided,
            }
            for turn in turns
        ]
        head = {"id": number, "started": game.started.isoformat(), "rules": record.rules.name}
        head |= {"mode": record.rules.mode, "ceiling": record.rules.ceiling}
        show_json(head | reading_record(start.reading) | {"score": record.total, "moves": moves})
        return
    _, *words = (printable(label) for _, label in turn_labels(record))
    title = f"Game {number}, of {game.started.astimezone():%Y-%m-%d %H:%M}"
    total = f"Score {record.total:,}{with_bonus(record.bonus)}."
    show([f"{title}, by {record.rules.name} rules", "", str(start.board), "", *words, "", total])


@games.command()
@click.argument("numbers", type=int, nargs=-1, required=True, metavar="NUMBER...")
def delete(numbers: tuple[int, ...]) -> None:
    """Delete games for good.

    \b
    Example:
      spellhelper games delete 12 13
    """
    GameStore(warn).delete(*numbers)
    show([f"Deleted: {' '.join(map(str, dict.fromkeys(numbers)))}"])


def _line(game: GameSummary) -> str:
    rules = f"{game.rules} {game.mode}".removesuffix(" tower")
    return (
        f"{game.id:>5}  {game.started.astimezone():%Y-%m-%d %H:%M}  {rules:<14} "
        f"{game.score:>7,}  {game.words:>5}  {accuracy_label(game):>8}  "
        f"{printable(str(game.best_word)).upper()} {game.best_score:,}"
    )
