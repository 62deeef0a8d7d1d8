"""What the page can do. Each command may add to its answer, which always has the new state."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from spellhelper.board import parse_tile
from spellhelper.errors import InputError, Message
from spellhelper.play.grids import grid_of_reading
from spellhelper.play.planning import PlanRequest
from spellhelper.play.review import Retry, rebuild
from spellhelper.play.state import UnlistedWordError
from spellhelper.play.word_choice import VOCABULARIES
from spellhelper.render.records import Record
from spellhelper.settings import save_settings
from spellhelper.solver.rules import EDITIONS
from spellhelper.sources import read_source
from spellhelper.web.reviews import ReviewJob, finished
from spellhelper.web.table import GOALS, Table
from spellhelper.web.values import Values
from spellhelper.web.views import position_stamp
from spellhelper.words import corrections

Command = Callable[[Table, Values], Record | None]

MAX_PLAN_SECONDS = 60
STOPPING_SECONDS = 10
SAMPLE = Path(__file__).with_name("sample.txt")
COMMANDS: dict[str, Command] = {}
SLOW = {"wordnik", "attempt"}
"""These wait for the network or the planner, and other commands do not wait for them."""


def command(function: Command) -> Command:
    COMMANDS[function.__name__.replace("_", "-")] = function
    return function


def _check_position(table: Table, values: Values) -> None:
    """Two browsers may act at once: the later one must not act on a board that it has not seen."""
    if values.has("position") and values.text("position") != position_stamp(table.game.now):
        raise InputError(Message("board-changed", "The board has just changed", "look again."))


# Boards


@command
def sample(table: Table, _: Values) -> None:
    table.open_tower(read_source("The sample", SAMPLE.read_bytes()))


@command
def correct(table: Table, values: Values) -> None:
    _check_position(table, values)
    table.game.correct(values.cell("cell"), parse_tile(values.text("tile")))


@command
def next_grid(table: Table, _: Values) -> None:
    if not (source := table.pictured()) or source.picture is None:
        raise InputError("The picture is no longer here: choose it again.")
    number = source.grid % source.reading.grid_count + 1
    table.show(read_source(source.name, source.picture, grid=number))


@command
def as_grid(table: Table, _: Values) -> None:
    table.show_grid(grid_of_reading(table.game.now.position.reading), table.pictured())


@command
def as_tower(table: Table, _: Values) -> None:
    letters, source = table.open_grid.letters, table.source
    is_as_read = source and grid_of_reading(source.reading).rows == letters.rows
    table.open_tower(source if source and is_as_read else read_source("The grid", letters.text))


@command
def correct_grid(table: Table, values: Values) -> None:
    grid = table.open_grid
    letters = grid.letters.corrected(values.cell("cell"), values.text("text"))
    table.grid = replace(grid, letters=letters)


@command
def square_grid(table: Table, _: Values) -> None:
    table.grid = replace(table.open_grid, letters=table.open_grid.letters.squared())


# Playing


@command
def play(table: Table, values: Values) -> Record:
    _check_position(table, values)
    try:
        move = table.game.play(values.path("path"), unlisted=values.flag("unlisted"))
    except UnlistedWordError as error:
        return {"unlisted": error.word}
    if values.flag("add"):
        table.game.add(move.word)
    return {"note": f"{move.word.upper()} +{table.game.now.position.points(move.score)}"}


@command
def undo(table: Table, values: Values) -> None:
    _check_position(table, values)
    table.game.undo()


@command
def redo(table: Table, values: Values) -> None:
    _check_position(table, values)
    table.game.redo()


@command
def nudge_mode(table: Table, values: Values) -> None:
    table.is_nudging = values.flag("on")


@command
def nudge(table: Table, _: Values) -> None:
    table.nudge()


# The word list


@command
def ban(table: Table, values: Values) -> Record:
    table.game.ban(word := values.text("word"))
    return {"note": f"{word.upper()} is banned. Settings can bring it back."}


@command
def add(table: Table, values: Values) -> None:
    table.game.add(values.text("word").strip())


@command
def forget(table: Table, values: Values) -> None:
    """Lift a word's ban, or else take back its addition."""
    word, game = values.text("word"), table.game
    if word in corrections.load().banned:
        game.unban(word)
        return
    corrections.forget("added", [word])
    if not game.words.is_custom:
        game.set_vocabulary(game.words.vocabulary)


@command
def wordnik(table: Table, values: Values) -> Record | None:
    if not values.flag("wanted"):
        table.game.decline_wordnik()
        return None
    table.game.get_wordnik()
    return {"note": "Wordnik's list is in use."}


@command
def settings(table: Table, values: Values) -> None:
    if values.has("rules"):
        table.game.set_rules(rules := values.choice("rules", ["auto", *EDITIONS]))
        save_settings(rules=rules)
    if values.has("vocabulary"):
        table.game.set_vocabulary(vocabulary := values.choice("vocabulary", VOCABULARIES))
        save_settings(vocabulary=vocabulary)


# Plans


@command
def plan(table: Table, values: Values) -> None:
    seconds = values.number("seconds", 0, most=MAX_PLAN_SECONDS)
    request = PlanRequest(values.choice("goal", GOALS), seconds or None)
    table.stop_review()
    if table.game.now.planning:  # It ends first, so that searches cannot pile up.
        table.game.stop_planning()
        table.game.wait_for_plan(STOPPING_SECONDS)
    table.game.start_plan(request)
    if table.shared_tab.is_watching:
        table.game.always_plan(request)


@command
def stop_plan(table: Table, _: Values) -> None:
    table.game.stop_planning()


@command
def drop_plan(table: Table, _: Values) -> None:
    table.game.drop_plan()


@command
def choose_plan(table: Table, values: Values) -> None:
    table.game.choose_plan(values.number("index"))


@command
def veto(table: Table, values: Values) -> None:
    (word,) = corrections.checked([values.text("word")])
    table.game.veto(word)


@command
def step(table: Table, values: Values) -> None:
    _check_position(table, values)
    table.game.step()


@command
def step_back(table: Table, values: Values) -> Record:
    _check_position(table, values)
    done = guide.done if (guide := table.game.now.guide) else 0
    table.game.go_to_step(done - 1)
    return {"stepped": done > 0}


# Reviews


@command
def review(table: Table, values: Values) -> None:
    record, job = table.store.get(values.number("id")), table.review
    if not (job and job.is_of(record) and not job.error):
        table.stop_review()
        lexicon, announce = table.game.words.lexicon, table.changes.announce
        table.review = ReviewJob(record, lexicon, table.store, announce)


@command
def stop_review(table: Table, _: Values) -> None:
    table.stop_review()


@command
def attempt(table: Table, values: Values) -> Record:
    tried = _retry(table, values).attempt(values.path("path"))
    return {"attempt": {"text": tried.text, "solved": tried.solved}}


@command
def clue(table: Table, values: Values) -> Record:
    return {"clue": _retry(table, values).clue(values.number("letters"))._asdict()}


def _retry(table: Table, values: Values) -> Retry:
    return Retry(finished(table.review, values.number("id")), values.number("turn"))


@command
def enter_words(table: Table, values: Values) -> Record:
    """Play a typed list of words from the present board, as a game to review."""
    record = table.game.now.record
    transcript = rebuild(record.board, values.text("words"), record.rules)
    for move in transcript.moves:
        table.game.play(move.path, unlisted=True)
    unsure = ", ".join(ambiguity.word.upper() for ambiguity in transcript.ambiguities)
    return {"note": unsure and f"More than one path fits {unsure}. Give scores to tell them apart."}


@command
def delete_game(table: Table, values: Values) -> None:
    table.game.delete(values.number("id"))
