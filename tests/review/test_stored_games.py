"""Stored verdicts, the list of games, and progress."""

import shutil

import pytest
from PIL import Image

from spellhelper.play.game import Game
from spellhelper.play.review import reviews as module
from spellhelper.play.review.archive import Progress
from spellhelper.play.session import Session
from spellhelper.play.store import GameStore
from spellhelper.play.word_choice import WordChoice
from spellhelper.settings import load_settings
from spellhelper.sources import Source
from spellhelper.storage import data_dir
from tests.review.conftest import LEXICON, line, stored


def listed(run, field):
    return [game[field] for game in run("games", "--json").json["games"]]


def test_the_latest_game_with_a_word_is_reviewed_once(review, run, monkeypatch):
    stored("CAT", "cat"), stored("SPICES", "spice")
    GameStore().save(Game.of(line("DOG", "dog").until(1)))
    first = review("--json").json
    assert (first["moves"][0]["loss"], listed(run, "accuracy")) == (12, [None, 88.9])
    monkeypatch.setattr(module, "review_game", None)
    run("words", "ban", "spices")
    assert review("--json").json == run("review", "--json").json == first


def test_other_rules_or_options_leave_the_verdict_alone(review, run):
    stored("SPICES", "spice")
    assert review("--rules", "puzzmo", "--json").json["score"] == 2060
    assert review("--mode", "zen", "--json").json["mode"] == "zen"
    assert listed(run, "accuracy") == [None]
    first = review("--json").json
    assert review("--work", 1).code == 0
    assert run("review", "--json").json == first


def test_a_verdict_is_dropped_only_when_the_main_line_changes(reviews):
    store, whole = GameStore(), line("CAT DOG", "cat,dog")
    verdict = reviews.judge(game := stored("CAT DOG", "cat"))
    game = store.save(game.stepped(-1).visiting(line("CAT DOG", "dog")))
    assert reviews.stored(game).turns[0][1] == verdict.turns[0][1]
    assert reviews.stored(store.save(game.visiting(whole))) is None
    reviews.judge(game)  # It ends after the game has gone on.
    assert store.summaries()[0].accuracy is None


def test_only_words_found_alone_in_earlier_games_are_the_players(reviews):
    stored("BIRLED.", "birled", aided=True)
    before = stored("BIRLED", "led")
    stored("BIRLED", "birled")
    after = stored("BIRLED", "led")
    assert [reviews.judge(game).accuracy < 100 for game in (before, after)] == [False, True]


def test_copied_moves_are_not_the_players(review, run):
    stored("CAT", "cat"), stored("SPICES", "spices", aided=True)
    record = review("--json").json
    assert (record["own_moves"], record["warning_codes"]) == (0, ["no-own-moves"])
    assert "Accuracy" not in review().out
    assert (listed(run, "accuracy"), listed(run, "aided")) == ([None, None], [0, 1])
    assert "Best score: 21 " in run("games").out


def test_progress_names_the_costliest_kind_of_miss(reviews, run):
    for board, played in ("SPICES", "spice"), ("CAT*OWERS", "cat"), ("TOWERS", "tower"):
        reviews.judge(stored(board, played))
    text = run("games").out
    assert "costs you most: a star spent cheaply, 114 points in your last 3 reviewed" in text
    assert "Accuracy: 89% over the last game, and 51% the game before." in text


def test_a_typed_game_is_kept_only_on_request_and_only_once(review, run, tmp_path):
    (board := tmp_path / "board.txt").write_text("SPICES\n")
    review(board, "--played", "spice")
    assert GameStore().summaries() == []
    for _ in range(2):
        assert (
            "Kept as game 1." in review(board, "--played", "spice", "--rules", "plus", "--save").err
        )
    assert listed(run, "accuracy") == [88.9]


def test_an_earlier_accuracy_is_listed_but_not_counted(shared, run, reviews):
    data_dir().mkdir(parents=True, exist_ok=True)
    shutil.copyfile(shared / "released/7b49932/games.sqlite", data_dir() / "games.sqlite")
    assert listed(run, "accuracy") == [81.5, None, 87.6, 96.2, None, 99.2]
    assert (Progress.of(GameStore()).accuracies, "82% old" in run("games").out) == ([], True)
    reviews.judge(GameStore().get(6))
    assert (listed(run, "old_accuracy")[5], Progress.of(GameStore()).accuracies) == (99.2, [100])


def test_the_first_releases_game_is_reviewed(shared, review):
    data_dir().mkdir(parents=True)
    shutil.copy(shared / "released/35f584a/games.json", data_dir())
    assert review("--work", 1, "--json").json["score"] == 2439


def test_listing_showing_and_deleting(run):
    assert run("games").out.startswith("No game is stored yet")
    stored("CAT DOG", "cat,dog"), stored("SPICES", "spices")
    assert run("games", "list", "--top", 1).out.splitlines()[1].endswith("1         -  SPICES 72")
    assert "CAT\nDOG\n\nCAT 21\nDOG 21\n\nScore 42." in run("games", "show", 1).out
    assert run("games", "show", 1, "--json").json["moves"][1]["path"] == [[1, 0], [1, 1], [1, 2]]
    assert run("games", "delete", 1, 9).code == 2
    assert run("games", "delete", 2).code == 0
    assert (listed(run, "id"), listed(run, "mode")) == ([1], ["tower"])


@pytest.mark.parametrize(
    "arguments", ["review", "review 7", "games show x", "games --plot a.png", "games --json list"]
)
def test_with_no_such_game(run, arguments):
    code, out, err = run(*arguments.split())
    assert (code, out, len(err.splitlines())) == (2, "", 1)


def test_the_plot_changes_with_the_games(run, tmp_path):
    plots = []
    for word in "cat", "spices":
        stored(word.upper(), word)
        assert run("games", "--plot", tmp_path / "plot.png").code == 0
        with Image.open(tmp_path / "plot.png") as plot:
            plots.append(plot.crop((0, 300, plot.width, plot.height)).tobytes())
    assert plots[0] != plots[1]


def test_a_typed_game_is_never_aided_and_can_be_shortened():
    session = Session(WordChoice(LEXICON), load_settings(rules="plus"), store := GameStore())
    session.open(Source("typed", line("CAT DOG", "cat").turns[0].reading))
    assert session.view().game.hint
    for text in "cat,dog", "cat":
        session.enter_words(text)
        assert [(game.words, game.aided) for game in store.summaries()] == [(len(text) // 3, 0)]
    assert store.get(1).main.played == ("cat",)
