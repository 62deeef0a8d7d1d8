import pytest
from PIL import Image

from spellhelper.render.review_picture import GRADE_COLOURS

DOCUMENTED = """score bonus par loss accuracy finding planning finished still_reachable best_word
    longest_word key_turns ambiguous board rules estimated warnings warning_codes moves"""
DOCUMENTED_FOR_A_MOVE = """word score path cleared uncertain risky turn board best everyday better
    loss missed reachable exact grade line reasons"""


@pytest.fixture
def review(review, tmp_path):
    (board := tmp_path / "board.txt").write_text("BIRLED\nSPICES\n")
    return lambda *more: review(board, "--work", 20, *more)


def test_the_report(review):
    code, out, err = review("--played", "led", "--played", "spice", "--rules", "plus")
    assert (code, "Reviewing: 0%" in err) == (0, True)
    assert out.splitlines()[2].split()[::3][:2] == ["2", "SPICES"]
    assert "SPICE went further: SPICES for" in out
    assert "with every word in the list, finds 150." in out


def test_json(review):
    record = review("--played", "led:18", "--rules", "puzzmo", "--json").json
    (move,) = record["moves"]
    assert (record["score"], record["bonus"], record["par"]) == (1018, 1000, 2150)
    assert (move["word"], move["score"], move["path"][0]) == ("led", 18, [0, 3])
    assert (move["best"]["word"], move["best"]["score"]) == ("birled", 150)
    assert move["better"]["word"] == move["everyday"]["word"] == move["line"][0]["word"] == "spices"
    assert set(record) >= {*DOCUMENTED.split()}
    assert set(move) >= {*DOCUMENTED_FOR_A_MOVE.split()}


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


def test_the_picture_shows_each_turns_grade(review, tmp_path):
    out = tmp_path / "review.png"
    record = review("--played", "led,spice", "--out", out, "--json").json
    with Image.open(out) as picture:
        areas = {colour: count for count, colour in picture.getcolors(2**20)}
    key = 17 * 18
    drawn = {grade for grade, colour in GRADE_COLOURS.items() if areas[colour] > key}
    assert drawn - {"best"} == {move["grade"] for move in record["moves"]} - {"best"}
