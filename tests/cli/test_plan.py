import io
import json
import re
import signal
import subprocess
import sys

import pytest
from PIL import Image

from spellhelper import EDITIONS


def replayed_total(board, record):
    rules, total = EDITIONS[record["rules"]], 0
    for step in record["moves"]:
        move = rules.move(board, step["path"])
        assert (move.word, move.score) == (step["word"], step["score"])
        board, total = rules.play(board, move), total + move.score
    assert record["bonus"] == rules.bonus(board)
    return total + record["bonus"]


def test_a_plan_is_legal_repeatable_and_drawn(run, samples, tower, word_file, tmp_path):
    command = "plan", samples / "puzzmo.txt", "--words", word_file, "--work", 300, "--json"
    record = run(*command, "--out", tmp_path / "steps.png").json
    assert replayed_total(tower, record) == record["total"] > 3000
    assert run(*command).json == record
    with Image.open(tmp_path / "steps.png") as sheet:
        assert sheet.height > 520 * (len(record["moves"]) // 5)


def test_a_small_endgame_is_proven_and_avoids_played_words(run, tmp_path):
    (tmp_path / "board.txt").write_text("CAT\nDOG\n")
    (tmp_path / "words.txt").write_text("cat\ndog\ngod\n")
    out = run(
        "plan", tmp_path / "board.txt", "--words", tmp_path / "words.txt", "--exclude", "dog"
    ).out
    assert "GOD" in out
    assert "Total 2,042, with a bonus of 2,000. The board is cleared. Proven best." in out


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no Ctrl+C for one process")
def test_ctrl_c_prints_the_best_plan_yet(samples, tower, word_file):
    arguments = "plan", samples / "puzzmo.txt", "--words", word_file, "--time", "500", "--json"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-m", "spellhelper", *arguments], **pipes) as process:
        assert any("so far" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        record = json.loads(process.communicate(timeout=120)[0])
    assert process.returncode == 0
    assert replayed_total(tower, record) == record["total"] > 0


def test_a_plan_is_stepped_through_with_a_refusal_and_a_step_back(run, tmp_path, monkeypatch):
    (board := tmp_path / "board.txt").write_text("CAT\nDOG")
    (words := tmp_path / "words.txt").write_text("cat dog god")
    monkeypatch.setattr("sys.stdin", io.StringIO("\nb\nr\n\n\n"))
    code, out, _ = run("plan", board, "--step", "--words", words, "--work", 5)
    steps = re.findall(r"Step (\d) of \d: ([A-Z]+)", out)
    assert code == 0 and [number for number, _ in steps[:4]] == ["1", "2", "1", "1"]
    assert steps[2][1] not in [word for _, word in steps[3:]]
    assert "points from" in out.splitlines()[-1]


@pytest.mark.parametrize(("key", "asked_again"), [("n", False), ("x", True)])
def test_a_person_is_offered_wordnik_and_a_no_is_remembered(
    run, tmp_path, monkeypatch, key, asked_again
):
    (board := tmp_path / "board.txt").write_text("CAT\nDOG")
    monkeypatch.setattr("click.getchar", lambda: key)
    assert "Get it now?" not in run("plan", board, "--work", 5).err
    monkeypatch.setattr("spellhelper.cli.plan.is_interactive", lambda: True)
    assert "Get it now?" in run("plan", board, "--work", 5).err
    assert ("Get it now?" in run("plan", board, "--work", 5).err) == asked_again
