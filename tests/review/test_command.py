import pytest
from PIL import Image

from benchmarks.plan_boards import random_board
from benchmarks.review_games import random_moves, typed
from spellhelper.render.review_picture import GRADE_COLOURS
from spellhelper.solver.rules import PUZZMO


@pytest.fixture
def review(run, tmp_path):
    (board := tmp_path / "board.txt").write_text("BIRLED\nSPICES\n")
    (words := tmp_path / "words.txt").write_text("birled\nled\nspice\nspices\n")
    return lambda *more: run("review", board, "--words", words, "--work", 100, *more)


def test_the_report(review):
    code, out, err = review("--played", "led", "--played", "spice", "--rules", "plus")
    assert (code, "Reviewing: 0%" in err) == (0, True)
    assert out.splitlines()[1].split()[:7] == ["1", "LED", "18", "BIRLED", "150", "SPICES", "150"]
    assert "Turn 1: LED 18 gave up" in out
    assert "BIRLED: form of BIRL" in out
    assert "against a par of 150." in out


def test_json(review):
    record = review("--played", "led:18", "--rules", "puzzmo", "--json").json
    (move,) = record["moves"]
    assert (record["score"], record["bonus"], record["par"]) == (1018, 1000, 2150)
    assert (move["word"], move["score"], move["path"][0]) == ("led", 18, [0, 3])
    assert (move["best"]["word"], move["best"]["score"]) == ("birled", 150)
    assert move["loss"] == 2150 - 1018 - record["still_reachable"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([], "--played"),
        (["--played", "led,zebra"], "Word 2, ZEBRA, cannot be made"),
        (["--played", "\x1b[2Jled"], "Cannot read the words"),
        (["--played", "led", "--out", "review.txt"], "Cannot save a picture"),
        (["--played", "led", "--time", "1"], "not both"),
    ],
)
def test_bad_input_gets_one_line(review, arguments, said):
    code, out, err = review(*arguments, "--rules", "plus")
    assert (code, out, len(err.splitlines()), said in err, "\x1b" in err) == (2, "", 1, True, False)


def test_the_picture_shows_each_turns_grade(run, tmp_path, word_file, common_words):
    board, out = random_board(1, 5, 6, stars=1), tmp_path / "review.png"
    played = typed(random_moves(board, common_words, PUZZMO, 1))
    (file := tmp_path / "board.txt").write_text(str(board))
    options = "--words", word_file, "--work", 5, "--out", out, "--json"
    record = run("review", file, "--played", played, *options).json
    with Image.open(out) as picture:
        areas = {colour: count for count, colour in picture.getcolors(2**20)}
    key = 17 * 18
    drawn = {grade for grade, colour in GRADE_COLOURS.items() if areas[colour] > key}
    assert drawn - {"best"} == {move["grade"] for move in record["moves"]} - {"best"}
