"""Stored games: an earlier release's, damaged ones, a kill, and two programs at once."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from spellhelper import EDITIONS, Board, InputError, Lexicon, Reading
from spellhelper.errors import SetupError
from spellhelper.play.game import Game
from spellhelper.play.record import GameRecord
from spellhelper.play.store import GameStore
from spellhelper.play.word_choice import WordChoice
from spellhelper.sources import Source, load_content, read_source
from tests.conftest import ROOT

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


def played(record, row):
    return record.with_move(RULES.move(record.board, [(row, 0), (row, 1), (row, 2)]))


def python(code):
    return subprocess.Popen([sys.executable, "-c", code], cwd=ROOT)


def test_the_released_game_resumes_with_its_score_and_paths(released, common_words):
    before = (released / "games.json").read_bytes()
    game = Game(WordChoice(common_words), "auto", GameStore(pytest.fail), warn=pytest.fail)
    game.follow(read_source(*load_content(released / "board.png")))
    record = game.now.record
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
    first, second = GameStore(pytest.fail).recent(9)
    assert (first.score, first.courses[0].plan.moves[0].word) == (21, "dog")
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
        "for _ in range(10): GameStore().save(played(GameRecord.starting(START, RULES), 0))"
    )
    assert [program.wait() for program in [python(code), python(code)]] == [0, 0]
    assert sorted(line.best_score for line in GameStore().summaries()) == [21] * 20 + [1323]


def test_two_programs_that_play_on_from_one_game_both_keep_theirs():
    store = GameStore()
    shared = store.save(GameRecord.starting(START, RULES))
    one, twin, other = (store.save(played(shared, row)) for row in (0, 0, 1))
    assert one.id == twin.id != other.id
    assert [line.best_word for line in store.summaries()] == ["dog", "cat"]


def test_an_accuracy_is_kept_until_the_game_goes_on():
    store = GameStore()
    record = store.save(played(GameRecord.starting(START, RULES), 0))
    store.set_accuracy(record.id, 80)
    assert store.save(record) and store.summaries()[0].accuracy == 80
    assert store.save(played(record, 1)) and store.summaries()[0].accuracy is None


@pytest.mark.parametrize("content", ["{", '{"version": 1, "games": [{"rules": 3}]}'])
@pytest.mark.parametrize("name", ["games.json", "games.sqlite"])
def test_a_damaged_file_is_reported_and_left_alone(home, name, content):
    file, warnings = home / "data" / name, []
    file.parent.mkdir(parents=True)
    file.write_text(content * 99 if name == "games.sqlite" else content)
    before = file.read_bytes()
    words = WordChoice(Lexicon.from_words(["cat"]))
    game = Game(words, "auto", GameStore(warnings.append), warn=warnings.append)
    game.follow(Source("test", START))
    game.play([(0, 0), (0, 1), (0, 2)])
    assert len(warnings) == 1 and "damaged" in warnings[0]
    assert (game.now.record.score, file.read_bytes()) == (21, before)


def test_a_newer_store_and_a_missing_game_are_refused(home):
    for number in 7, 10**30:
        for method in GameStore().get, GameStore().delete:
            with pytest.raises(InputError, match="no game"):
                method(number)
    GameStore().summaries()
    with closing(sqlite3.connect(home / "data/games.sqlite")) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(SetupError, match="newer"):
        GameStore().summaries()
