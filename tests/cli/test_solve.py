import io
import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from spellhelper import Board, Doubt, Lexicon, Reading
from spellhelper.advice import Advice
from spellhelper.cli import output
from spellhelper.cli.terminal import advice_lines
from spellhelper.render.looks import MARK_COLOUR
from spellhelper.render.records import advice_record
from spellhelper.solver.moves import best_moves
from spellhelper.solver.rules import PUZZMO


@pytest.fixture
def small(tmp_path):
    (tmp_path / "board.txt").write_text("..T\nC#S\nA*TE5\n")
    (tmp_path / "words.txt").write_text("cat\nate\ndog\n")
    return tmp_path / "board.txt", "--words", tmp_path / "words.txt"


def test_json_for_a_small_board(run, small):
    record = run("solve", *small, "--json").json
    assert record["board"] == {
        "rows": ["..T", "C#S", "ATE"],
        "stars": [[2, 0]],
        "min_lengths": [[2, 2, 5]],
        "uncertain": [],
    }
    assert (record["rules"], record["warnings"]) == ("puzzmo", [])
    assert record["moves"] == [
        {
            "word": "cat",
            "score": 42,
            "path": [[1, 0], [2, 0], [2, 1]],
            "cleared": [[1, 0], [1, 1], [2, 0], [2, 1]],
            "uncertain": False,
            "risky": False,
            "fatal": False,
            "estimate": False,
        }
    ]


def test_piped_output_is_plain_and_says_which_rules(run, small):
    code, out, err = run("solve", *small)
    assert code == 0
    assert out.isascii()
    assert "\x1b" not in out
    assert "[A*]" in out
    assert "(#)" in out
    assert "Rules: Puzzmo, Tower." in err


def test_a_terminal_gets_colour_and_arrows(run, small, monkeypatch):
    monkeypatch.setattr(output, "is_terminal", lambda _: True)
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[42m C↓" in run("solve", *small).out


def test_saved_rules_apply_until_overridden_and_classic_is_an_estimate(run, small):
    run("defaults", "--rules", "classic")
    assert "~15" in run("solve", *small).out
    assert run("solve", *small, "--rules", "plus", "--json").json["rules"] == "plus"


@pytest.mark.parametrize(
    ("word", "code", "answer"),
    [("CAT", 0, "Yes"), ("sta", 0, "not in the word list"), ("dog", 1, "No"), ("ate", 1, "No")],
)
def test_can_i_make_this_word(run, small, word, code, answer):
    outcome = run("solve", *small, "--word", word)
    assert outcome.code == code
    assert answer in outcome.err


def test_fix_changes_a_tile(run, small):
    assert run("read", small[0], "--fix", "2,2=e", "--fix", "0,2=.").out == "...\nC#S\nA*TE\n"


def test_a_doubtful_tile_and_the_words_through_it_are_marked():
    reading = Reading(board=Board.from_text("CAT DOG"), doubts={(0, 0): Doubt("blurred", ("G",))})
    lexicon = Lexicon.from_words(["cat", "dog"])
    advice = Advice(reading, PUZZMO, lexicon, tuple(best_moves(reading.board, lexicon, PUZZMO)))
    text, record = "\n".join(advice_lines(advice, colour=False)), advice_record(advice)
    assert "C?" in text
    assert "CAT?" in text
    assert "DOG?" not in text
    assert record["board"]["uncertain"] == [(0, 0)]
    assert {m["word"]: m["uncertain"] for m in record["moves"]} == {"cat": True, "dog": False}


@pytest.mark.parametrize("name", ["classic", "dark", "puzzmo"])
def test_sample_pictures_read_as_their_text(run, samples, name):
    assert run("read", samples / f"{name}.png").out == (samples / f"{name}.txt").read_text()


def test_a_picture_comes_through_standard_input(run, samples, monkeypatch):
    piped = io.TextIOWrapper(io.BytesIO((samples / "classic.png").read_bytes()))
    monkeypatch.setattr(sys, "stdin", piped)
    assert run("read", "-").out == (samples / "classic.txt").read_text()


def test_debug_saves_a_picture_of_each_stage(run, samples, tmp_path):
    assert run("read", samples / "classic.png", "--debug", tmp_path / "stages").code == 0
    assert len(list((tmp_path / "stages").glob("*.png"))) >= 3


def test_out_marks_the_best_path_on_a_copy_even_within_a_region(run, samples, word_file, tmp_path):
    folder = tmp_path / "Télé 图"
    folder.mkdir()
    source = shutil.copy(samples / "puzzmo.png", folder / "board 1.png")
    original = np.asarray(Image.open(source).convert("RGB"))
    drawn = []
    for region in [], ["--region", "7,9,5000,5000"]:
        assert (
            run("solve", source, "--words", word_file, "--out", folder / "o.png", *region).code == 0
        )
        with Image.open(folder / "o.png") as image:
            assert image.width > original.shape[1]
            copy = np.asarray(image)[: original.shape[0], : original.shape[1]]
        assert (copy != original).any(axis=2).mean() < 0.15
        drawn.append(np.argwhere((copy == MARK_COLOUR).all(axis=2)).mean(axis=0))
    assert np.abs(drawn[0] - drawn[1]).max() < 2


def test_one_bad_file_does_not_stop_the_rest(run, small, tmp_path):
    board, *words = small
    twin = tmp_path / "other/board.txt"
    twin.parent.mkdir()
    twin.write_text("DOG\n")
    code, out, err = run(
        "solve", board, "nothing.png", twin, *words, "--json", "--out", tmp_path / "o"
    )
    assert code == 2
    assert [json.loads(line)["moves"][0]["word"] for line in out.splitlines()] == ["cat", "dog"]
    assert "nothing.png does not exist" in err
    assert {path.name for path in (tmp_path / "o").iterdir()} == {
        "board-words.png",
        "board-2-words.png",
    }


def test_a_text_board_needs_no_tesseract_and_no_heavy_library(small):
    program = """
import sys
from spellhelper.cli import run
assert run(sys.argv[1:]) == 0
assert not {"cv2", "numba", "PySide6", "sqlite3"} & set(sys.modules)
"""
    subprocess.run(
        [sys.executable, "-c", program, "solve", *small], check=True, capture_output=True
    )
