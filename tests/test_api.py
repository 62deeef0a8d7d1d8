"""The Python calls take what the commands take."""

import io
import json

import numpy as np
import pytest
from PIL import Image

import spellhelper
from spellhelper import Board, Doubt, InputError, Reading, find_words, read, solve
from spellhelper.render.records import reading_record

BOARD = Board.from_text("CA*TS DOGE5")


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my board.txt").write_text(f"{BOARD}\n", "utf-16")
    (tmp_path / "words.txt").write_text("My word list\ncat - a pet\nbird - it flies\n")
    return tmp_path / "my board.txt", tmp_path / "words.txt"


def test_forms_of_a_board(files):
    text = str(BOARD)
    expected = solve(BOARD, lexicon=["cat"])
    assert [move.word for move in expected] == ["cat"]
    for board in (
        *(text.replace("\n", gap) for gap in "\n /"),
        *(text.split(), text.encode(), io.StringIO(text), io.BytesIO(text.encode())),
        *(files[0], "my board.txt"),
    ):
        assert solve(board, lexicon=["cat"]) == expected


def test_forms_of_a_list(files):
    with files[1].open() as text, files[1].open("rb") as data:
        for words in {"CAT"}, iter(["cat"]), "cat bird", "words.txt", files[1], text, data:
            assert [move.word for move in solve(BOARD, lexicon=words)] == ["cat"]
    assert solve(BOARD, lexicon=["cat", "dog"], exclude="cat, dog") == []


def test_forms_of_a_grid(files):
    for grid in ["C A T S", "D O G E"], "C,A,T,S\nD,O,G,E", str(BOARD), Reading(board=BOARD):
        assert find_words(grid, ["cat"]) == ["cat"]
    notes = []
    assert find_words(*files, warn=notes.append) == ["cat"]
    assert {"title-skipped", "definitions-skipped"} <= {note.code for note in notes}


@pytest.mark.parametrize(
    ("grid", "words"),
    [
        (["C T", "DOG"], ["cot"]),
        ("A1B/C2D", ["a1b"]),
        ("Cat/dog", ["cat"]),
        ("Word\nGRID", ["word"]),
        (["Monday", "ABCDEF"], ["monday"]),
    ],
)
def test_even_rows_are_taken_as_they_are(grid, words):
    assert find_words(grid, words) == words


def test_a_sixteen_bit_image_and_a_numpy_region(samples, tmp_path):
    grey = np.asarray(Image.open(samples / "puzzmo.png").convert("L")).astype(np.uint16) * 257
    Image.fromarray(grey).save(file := tmp_path / "deep.png")
    with Image.open(file) as image:
        reading = read(image, region=np.array([0, 0, *image.size]))
    assert reading.board.rows == read(file).board.rows == read(samples / "puzzmo.txt").board.rows


def test_printed_json_reads_back_with_its_doubts(run, tmp_path):
    reading = Reading(board=BOARD, doubts={(0, 0): Doubt("blurred", ("G",))}, warnings=("Cut.",))
    (file := tmp_path / "board.json").write_text(json.dumps(reading_record(reading), indent=1))
    assert read(file) == reading
    (words := tmp_path / "words.txt").write_text("cat\ndog\n")
    assert run("find", file, "--words", words, "--json").json["uncertain_words"] == ["cat"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: solve("board.png"), "does not exist"),
        (lambda: solve("shots/a.png"), "does not exist"),
        (lambda: solve(None), "NoneType is not a picture"),
        (lambda: solve("CAT DO"), "has 3 cells"),
        (lambda: solve(BOARD, lexicon=7), "list of strings"),
        (lambda: solve(BOARD, lexicon="missing.txt"), "does not exist"),
        (lambda: solve(BOARD, lexicon=[], rules=None), "none"),
        (lambda: solve(BOARD, lexicon=[], top="3"), "whole number"),
        (lambda: solve(BOARD, lexicon=[], exclude=[1]), "list of strings"),
        (lambda: spellhelper.plan(BOARD, lexicon=[], seconds="1"), "give a number"),
        (lambda: read("CAT\n", region=(1, 2, 3)), "not a box"),
        (lambda: read("CAT\n", region="1,2,3,4"), "not a box"),
        (lambda: read("CAT\n", grid=0), "from 1"),
        (lambda: read("a\0b"), "cannot be a file's name"),
        (lambda: read(np.zeros((9, 9))), "not a picture"),
        (lambda: read('{"board": {"rows": ["CAT"], "stars": [[5, 0]]}}\n'), "no sound"),
        (lambda: read('{"board": {"rows": ["CAT"]}}\n' * 2), "line 2.*one whole JSON value"),
    ],
)
def test_bad_arguments_are_input_errors(call, message):
    with pytest.raises(InputError, match=message):
        call()
