"""Stored games: an earlier release's, damaged ones, a kill, and two programs at once."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from spellhelper import EDITIONS, Board, InputError, Reading
from spellhelper.errors import SetupError
from spellhelper.play.game import Game
from spellhelper.play.store import GameStore
from spellhelper.sources import load_content, read_source
from tests.conftest import ROOT
from tests.play.conftest import typed

RULES = EDITIONS["puzzmo"]
START = Reading(board=Board.from_text("CAT DOG"))


@pytest.fixture
def released(shared, home):
    shutil.copytree(shared / "released/35f584a", home / "data")
    return home / "data"


def write_old(home, *games):
    (home / "data").mkdir(parents=True, exist_ok=True)
    (home / "data/games.json").write_text(json.dumps({"version": 1, "games": games}))


def old_game(*turns, plan=None):
    entries = [dict(zip(("board", "words", "score"), turn, strict=True)) for turn in turns]
    return {"rules": "puzzmo", "turns": entries, "plan": plan}


def played(game, row):
    move = RULES.move(game.line.board, [(row, 0), (row, 1), (row, 2)])
    return game.visiting(game.line.with_move(move))


def sql(home, *statements, **options):
    with closing(sqlite3.connect(home / "data/games.sqlite", **options)) as database, database:
        return [database.execute(statement).fetchall() for statement in statements]


def python(code):
    return subprocess.Popen([sys.executable, "-c", code], cwd=ROOT)


def test_the_released_game_resumes_with_its_score_and_paths(released, new_session):
    before = (released / "games.json").read_bytes()
    session = new_session()
    session.follow(read_source(*load_content(released / "board.png")))
    record = session.game.line
    assert (record.score, record.played) == (2439, ("crispness", "mediators"))
    assert [turn.move.score for turn in record.turns if turn.move] == [1323, 1116]
    assert len(GameStore().summaries()) == 1
    assert (released / "games.json").read_bytes() == before


def test_every_kind_of_old_turn_is_migrated_in_order(home):
    plan = {"goal": "score", "board": "...\nDOG", "paths": [[[1, 0], [1, 1], [1, 2]]]}
    latest = old_game(("CAT\nDOG", [], 0), ("...\nDOG", ["cat"], 21), plan=plan)
    earlier = old_game(
        ("...\nPOT\nHEN", [], 0),
        ("POT\nHEN\nXYZ", [], 0),
        ("HEN\nXYZ\nABC", ["pot", "top"], 21),
        ("...\nXYZ\nABC", [], 0),
        ("...\n...\nABC", ["zap"], 99),
    )
    write_old(home, latest, earlier)
    first, second = GameStore(pytest.fail).get(2), GameStore().get(1).main
    assert (first.main.score, first.guides[0].plan.moves[0].word) == (21, "dog")
    kinds = ["start", "rows", "word", "rows", "unidentified", "unidentified"]
    assert [turn.kind for turn in second.turns] == kinds
    assert (second.score, second.spent) == (120, {"pot", "top", "zap"})


def test_an_old_game_is_imported_once_and_stays_deleted(home):
    write_old(home, old_game(("CAT", [], 0), ("...", ["cat"], 21)))
    (line,) = GameStore().summaries()
    GameStore().delete(line.id)
    assert GameStore().summaries() == []


def test_a_kill_during_the_migration_loses_nothing(released):
    killed = python(
        "import os; from spellhelper.play import store; write = store._write\n"
        "store._write = lambda *given: (write(*given), os._exit(9))\n"
        "store.GameStore().summaries()"
    )
    assert killed.wait() == 9
    assert [line.score for line in GameStore().summaries()] == [2439]


def test_two_programs_at_once_migrate_once_and_keep_all_their_games(released):
    code = (
        "from tests.play.test_store import *\n"
        "for _ in range(10): GameStore().save(played(Game.starting(START, RULES), 0))"
    )
    assert [program.wait() for program in [python(code), python(code)]] == [0, 0]
    assert sorted(line.best_score for line in GameStore().summaries()) == [21] * 20 + [1323]


def test_two_programs_that_play_on_from_one_game_both_keep_theirs():
    store = GameStore()
    shared = store.save(Game.starting(START, RULES))
    one, twin, other = (store.save(played(shared, row)) for row in (0, 0, 1))
    assert one.id == twin.id == other.id
    assert [line.played for line in store.get(one.id).lines] == [("dog",), ("cat",)]


@pytest.mark.parametrize("content", ["{", '{"version": 1, "games": 3}'])
@pytest.mark.parametrize("name", ["games.json", "games.sqlite"])
def test_a_damaged_file_is_reported_and_left_alone(home, name, content, new_session):
    file, warnings = home / "data" / name, []
    file.parent.mkdir(parents=True)
    file.write_text(content * 99 if name == "games.sqlite" else content)
    before = file.read_bytes()
    session = new_session(["cat"], warnings.append)
    session.follow(typed(START.board))
    session.play([(0, 0), (0, 1), (0, 2)])
    assert len(warnings) == 1 and "damaged" in warnings[0]
    assert (session.game.line.score, file.read_bytes()) == (21, before)


def test_a_newer_store_and_a_missing_game_are_refused(home):
    for number in 7, 10**30:
        for method in GameStore().get, GameStore().delete:
            with pytest.raises(InputError, match="no game"):
                method(number)
    GameStore().summaries()
    with closing(sqlite3.connect(home / "data/games.sqlite")) as database:
        database.execute("PRAGMA user_version = 3")
    with pytest.raises(SetupError, match="newer"):
        GameStore().summaries()


@pytest.fixture
def released_sqlite(shared, home):
    """What `games --json` listed of the file, which is now the player's."""
    (home / "data").mkdir(parents=True)
    shutil.copyfile(shared / "released/7b49932/games.sqlite", home / "data/games.sqlite")
    return json.loads((shared / "released/7b49932/games-listed.json").read_text())["games"]


def assert_whole(listed, run):
    games = run("games", "--json").json["games"]
    assert [
        {key: game[key] for key in old} for game, old in zip(games, listed, strict=True)
    ] == listed
    for old in listed:
        main = GameStore().get(old["id"]).main
        assert (main.total, len(main.played)) == (old["score"], old["words"])


def test_the_released_database_opens_whole_and_is_then_one_file(
    released_sqlite, run, home, new_session
):
    assert_whole(released_sqlite, run)
    session = new_session()
    for old in released_sqlite:
        session.resume(old["id"])
        session.go_back()
        assert session.view().game.can_go_forward
    assert_whole(released_sqlite, run)
    assert [GameStore().get(n).rules.mode for n in (2, 4)] == ["tower", "puzzle"]
    assert [len(GameStore().get(n).guides) for n in (2, 3)] == [1, 4]
    assert [file.name for file in (home / "data").glob("games*")] == ["games.sqlite"]


def test_a_kill_or_two_programs_during_its_upgrade_lose_nothing(released_sqlite, run):
    opening = "import os; from spellhelper.play.store import GameStore\n{}\nGameStore().summaries()"
    assert (
        python(opening.format("GameStore._import_old_games = lambda *_: os._exit(9)")).wait() == 9
    )
    assert [program.wait() for program in [python(opening.format("")) for _ in "ab"]] == [0, 0]
    assert_whole(released_sqlite, run)


def test_a_malformed_old_game_costs_only_itself(home):
    write_old(home, {"rules": 3}, old_game(("CAT", [], 0), ("...", ["cat"], 21)), None)
    warnings = []
    assert [line.best_word for line in GameStore(warnings.append).summaries()] == ["cat"]
    assert len(warnings) == 2 and GameStore(pytest.fail).summaries()


@pytest.mark.parametrize(
    "damage", ["document = '{'", "document = x'ff'", "started = 'soon'", "score = 'x'", "rules = 1"]
)
def test_a_damaged_row_costs_only_itself(home, new_session, damage):
    for _ in range(3):
        GameStore().save(played(Game.starting(START, RULES), 0))
    sql(home, f"UPDATE games SET {damage} WHERE id = 3")
    warnings = []
    session = new_session(["pig"], warnings.append)
    session.show(typed("PIG HEN"))
    session.play_hint()
    assert {1, 2, 4} <= {line.id for line in session.store.summaries()}
    assert [warning.code for warning in warnings] == ["damaged-game"]


def test_saving_resumes_once_another_program_lets_go(home, new_session):
    warnings = []
    session = new_session(["cat", "dog", "pig"], warnings.append)
    session.open(typed("CAT DOG"))
    with closing(sqlite3.connect(home / "data/games.sqlite")) as holder:
        holder.execute("BEGIN IMMEDIATE")
        session.play_hint()
        session.open(typed("PIG HEN"))
    session.play_hint()
    assert [line.words for line in GameStore().summaries()] == [1, 1]
    assert [warning.code for warning in warnings] == ["not-stored"]
