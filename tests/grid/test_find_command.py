import json
from pathlib import Path

import numpy as np
import pytest

from spellhelper.board import Board
from spellhelper.cli import find, run
from spellhelper.play import grids
from spellhelper.reading import Doubt, Reading
from spellhelper.sources import Source


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("grid.txt").write_text("adg\nbeh\ncfi\n")
    Path("list.txt").write_text("zoo badge be beg")

    def command(*arguments, words=("--words", "list.txt")):
        return run(["find", "grid.txt", *words, *arguments]), *capsys.readouterr()

    return command


def test_paths_as_text(command):
    status, out, err = command()
    assert status == 0
    assert out.splitlines() == [
        "badge  (1,0)(0,0)(0,1)(0,2)(1,1)",
        "be     (1,0)(1,1)",
        "beg    (1,0)(1,1)(0,2)",
    ]
    assert "Words: 3, paths: 3." in err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--neighbours", "4"], ["be"]),
        (["--straight", "--threads", "2"], ["be"]),
        (["--min-length", "3", "--backend", "set"], ["badge", "beg"]),
        (["--fix", "0,0=#"], ["be", "beg"]),
    ],
)
def test_options(command, arguments, words):
    assert command("--words-only", *arguments)[1].split() == words


def test_json_with_stats(command):
    _, out, err = command("--json", "--stats", "--neighbours", "4")
    record = json.loads(out)
    assert record["words"] == {"be": [[[1, 0], [1, 1]]]}
    assert (record["stats"]["nodes"], record["stats"]["visits"]) == (11, 5)
    assert "compact-trie: 11 nodes, 132 bytes, 5 cell visits, build " in err


def test_an_empty_list_finds_nothing_and_says_why(command):
    Path("list.txt").write_text("\n")
    assert command()[:2] == (0, "")
    record = json.loads(command("--json")[1])
    assert (record["words"], record["warning_codes"]) == ({}, ["empty-list"])


def test_the_default_list(command):
    assert "badge" in command("--words-only", words=())[1].split()


def test_other_alphabets_and_notes(command):
    Path("grid.txt").write_text("My puzzle\nЖ;Б\nЮ;Я\n", encoding="utf-16")
    Path("list.txt").write_bytes("жюя\n".encode("cp1251"))
    _, out, err = command("--json")
    record = json.loads(out)
    assert record["words"] == {"жюя": [[[0, 0], [1, 0], [1, 1]]]}
    assert [note in err for note in record["warnings"]] == [True, True]


def test_words_that_need_a_doubtful_tile_are_marked(command, monkeypatch):
    reading = Reading(board=Board.from_text("ADG BEH CFI"), doubts={(0, 0): Doubt("blurred")})
    monkeypatch.setattr(find, "load_content", lambda name: (name, np.zeros((1, 1, 3))))
    monkeypatch.setattr(grids, "read_source", lambda name, *_, **__: Source(name, reading))
    _, out, err = command()
    assert ["doubtful" in line for line in out.splitlines()] == [True, False, False]
    assert "Tile 0,0" in err
    assert json.loads(command("--json", "--words-only")[1])["uncertain_words"] == ["badge"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--backend", "tree"], "sorted-list"),
        (["--words", "missing.txt"], "missing.txt does not exist"),
        (["--fix", "3,0=A"], "no cell 3,0"),
    ],
)
def test_bad_input_is_one_line(command, arguments, message):
    status, out, err = command(*arguments)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert message in err


def test_a_guessed_code_page_is_reported(run, tmp_path):
    (tmp_path / "grid.txt").write_bytes("été\nxxx\n".encode("cp1252"))
    (tmp_path / "list.txt").write_text("été\n", "utf-8")
    arguments = tmp_path / "grid.txt", "--words", tmp_path / "list.txt", "--backend", "set"
    record = run("find", *arguments, "--json").json
    assert list(record["words"]) == ["été"]
    assert "grid.txt" in record["warnings"][0]


def test_each_hint_names_its_flag(command):
    Path("grid.txt").write_text("tarsenilodpemcgu")
    Path("list.txt").write_text("tén\nquen\n", "utf-8")
    assert "add --square" in command()[2]
    _, out, err = command("--square")
    assert (out, "add --ignore-accents" in err, "Not found (2): tén, quen" in err) == ("", 1, 1)
    record = json.loads(command("--square", "--ignore-accents", "--json")[1])
    assert (list(record["words"]), record["missing"], record["warnings"]) == (["tén"], ["quen"], [])
    assert command("--square", "--fix", "0,0=Qu", "--words-only")[1] == "quen\n"
