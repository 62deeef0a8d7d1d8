import shutil
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from PIL import Image
from spellhelper.play.record import Course, GameRecord, Turn, TurnKind

from spellhelper import Board, Lexicon, Reading
from spellhelper.play.review import Progress, keep_accuracy, review_game
from spellhelper.play.store import GameStore, GameSummary
from spellhelper.solver import planner
from spellhelper.solver.moves import moves_spelling
from spellhelper.solver.rules import PLUS
from spellhelper.storage import data_dir

WORDS = ["cat", "dog", "hay", "spice", "spices"]
LEXICON = Lexicon.from_words(WORDS)


def reading(text):
    return Reading(board=Board.from_text(text))


def playing(record, *words):
    for word in words:
        record = record.with_move(moves_spelling(record.board, [word], record.rules)[0])
    return record


def game(board, *words):
    return playing(GameRecord.starting(reading(board), PLUS), *words)


@pytest.fixture
def review(run, tmp_path):
    (words := tmp_path / "words.txt").write_text("\n".join(WORDS))
    return lambda *more: run("review", "--words", words, "--work", 100, *more)


def test_the_latest_game_with_a_word_is_reviewed_and_keeps_its_accuracy(review, run):
    store = GameStore()
    for record in game("CAT", "cat"), game("SPICES", "spice"), game("DOG"):
        store.save(record)
    assert review("--json").json["moves"][0]["loss"] == 12
    assert [one["accuracy"] for one in run("games", "--json").json["games"]] == [None, 83.3]
    assert review(1, "--json").json["score"] == 21
    assert "Accuracy: 83% over the last game, and 100% the game before." in run("games").out


def test_a_review_by_other_rules_is_not_kept(review):
    GameStore().save(game("CAT", "cat"))
    assert review("--rules", "puzzmo", "--json").json["score"] == 2021
    assert GameStore().summaries()[0].accuracy is None


def test_a_game_that_went_on_or_was_deleted_keeps_no_accuracy():
    store = GameStore()
    record = store.save(game("CAT DOG", "cat"))
    result = review_game(record, LEXICON, work=100)
    store.save(playing(record, "dog"))
    keep_accuracy(store, record, result)
    assert store.summaries()[0].accuracy is None
    store.delete(record.id)
    keep_accuracy(store, record, result)
    assert store.summaries() == []


def test_a_typed_game_is_kept_only_on_request_and_only_once(review, tmp_path):
    (board := tmp_path / "board.txt").write_text("SPICES\n")
    review(board, "--played", "spice")
    assert GameStore().summaries() == []
    for _ in range(2):
        assert "Kept as game 1." in review(board, "--played", "spice", "--save").err
    assert [(one.best_word, one.accuracy < 100) for one in GameStore().summaries()] == [
        ("spice", True)
    ]


def test_rows_corrections_and_unidentified_moves():
    record = game("... ... CAT", "cat").with_turns(
        Turn(TurnKind.ROWS, reading("... HAY DQG")),
        Turn(TurnKind.CORRECTION, reading("... HAY DOG")),
    )
    record = playing(record, "dog").with_turns(Turn(TurnKind.UNIDENTIFIED, reading("... ... ...")))
    result = review_game(record, LEXICON, work=100)
    assert [(turn.word, turn.best.word, turn.loss) for turn in result.turns] == [
        ("cat", "cat", 0),
        ("dog", "hay", 0),
        (None, "hay", 0),
    ]
    assert (result.has_new_rows, result.score) == (True, record.total)


def test_a_plan_made_during_the_game_counts_unless_a_word_of_it_was_banned(monkeypatch):
    record = game("SPICES", "spice")
    start = record.turns[0].board
    course = Course("score", start, planner.plan(start, LEXICON, PLUS, work=100), PLUS)
    monkeypatch.setattr(planner, "plan", lambda *_, **__: replace(course.plan, moves=()))
    record = replace(record, courses=(course,))
    assert review_game(record, LEXICON).par == 72
    assert review_game(record, LEXICON.without(["spices"])).par == 60


def test_the_last_releases_game_is_reviewed(shared, run, word_file):
    data_dir().mkdir(parents=True)
    shutil.copy(shared / "released/35f584a/games.json", data_dir())
    assert run("review", "--words", word_file, "--work", 1, "--json").json["score"] == 2439


def test_listing_showing_and_deleting(run):
    assert run("games").out.startswith("No game is stored yet")
    for record in game("CAT DOG", "cat", "dog"), game("SPICES", "spices"):
        GameStore().save(record)
    assert run("games", "list", "--top", 1).out.splitlines()[1].split()[-5:] == [
        "72",
        "1",
        "-",
        "SPICES",
        "72",
    ]
    assert "CAT\nDOG\n\nCAT 21\nDOG 21\n\nScore 42." in run("games", "show", 1).out
    assert run("games", "show", 1, "--json").json["moves"][1]["path"] == [[1, 0], [1, 1], [1, 2]]
    assert run("games", "delete", 1, 9).code == 2
    assert run("games", "delete", 2).code == 0
    assert [one["id"] for one in run("games", "--json").json["games"]] == [1]


@pytest.mark.parametrize(
    "arguments",
    [
        "review",
        "review 7",
        "games show 7",
        "games show x",
        "games --plot a.png",
        "games --json list",
    ],
)
def test_with_no_such_game(run, arguments):
    code, out, err = run(*arguments.split())
    assert (code, out, len(err.splitlines())) == (2, "", 1)


def test_the_plot_changes_with_the_games(run, tmp_path):
    plots = []
    for record in game("CAT", "cat"), game("SPICES", "spices"):
        GameStore().save(record)
        assert run("games", "--plot", tmp_path / "plot.png").code == 0
        with Image.open(tmp_path / "plot.png") as plot:
            plots.append(plot.crop((0, 300, plot.width, plot.height)).tobytes())
    assert plots[0] != plots[1]


def test_a_trend_compares_like_editions_in_the_order_played():
    first = datetime(2026, 1, 1, tzinfo=UTC)
    scores = [("plus", 100), ("plus", 200), ("classic", 9000), ("plus", 300), ("plus", 500)]
    progress = Progress.of(
        GameSummary(9 - day, first + timedelta(day), rules, score, 1, "cat", 21, None)
        for day, (rules, score) in reversed(list(enumerate(scores)))
    )
    assert (progress.score_trend, progress.accuracy_trend) == ((2, 150, 400), None)
    assert progress.best_game.score == 9000
