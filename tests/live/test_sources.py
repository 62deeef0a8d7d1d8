"""Phones and folders, through stand-in programs and files."""

import io
import os
import sys

import pytest
from PIL import ImageOps

from spellhelper import EDITIONS
from spellhelper.live.coach import Preferences
from spellhelper.live.location import GameLocation
from spellhelper.play.planning import PlanRequest
from spellhelper.render.looks import LOOKS
from spellhelper.render.pictures import hint_picture
from spellhelper.render.tiles import draw_board
from tests.live.stage import Recorder, new_game

RULES = EDITIONS["puzzmo"]


def screenshot(board):
    look, content = LOOKS["puzzmo"], io.BytesIO()
    ImageOps.expand(draw_board(board, look, 40), 30, look.page).save(content, "PNG")
    return content.getvalue()


def steps(coach, count):
    for _ in range(count):
        coach.step()


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Put a shell script on the PATH."""
    if sys.platform == "win32":
        pytest.skip("the stand-ins are shell scripts")
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")

    def install(name, script):
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)

    return install


def test_a_folder_is_followed_through_half_written_and_other_files(tmp_path, common_words, tower):
    folder, seen = tmp_path / "shots", Recorder()
    folder.mkdir()
    (folder / "1.png").write_bytes(screenshot(tower))
    with GameLocation(folder=folder).coach(new_game(common_words), [seen], Preferences()) as coach:
        steps(coach, 3)
        move = seen.hint.move
        content = screenshot(RULES.play(tower, move))
        (folder / "notes.txt").write_text("hello")
        (folder / "2.png").write_bytes(content[: len(content) // 2])
        steps(coach, 3)
        assert seen.board == tower
        (folder / "2.png").write_bytes(content)
        steps(coach, 3)
    assert [hint.played for hint in seen.shown] == [(), (move.word,)]
    assert seen.hint.picture is not None


def test_planned_steps_may_pass_between_screenshots_or_with_none(tmp_path, common_words, tower):
    seen, game = Recorder(), new_game(common_words)
    (tmp_path / "1.png").write_bytes(screenshot(tower))
    wishes = Preferences(plan=PlanRequest(work=30, threads=1))
    with GameLocation(folder=tmp_path).coach(game, [seen], wishes) as coach:
        steps(coach, 3)
        guide = game.wait_for_plan(300)
        (tmp_path / "2.png").write_bytes(screenshot(guide.steps[3].position.reading.board))
        steps(coach, 3)
        assert seen.hint.score == sum(move.score for move in guide.plan.moves[:3])
        assert (seen.hint.plan.step, seen.hint.plan.total) == (4, guide.total)
        coach.advance()
        assert (seen.hint.plan.step, seen.hint.move) == (5, guide.plan.moves[4])
        assert seen.hint.picture is None and hint_picture(seen.hint)
        coach.go_back()
        assert seen.hint.plan.step == 4 and seen.hint.picture is not None


def test_a_phone_is_followed_past_a_warning_and_an_unplugging(
    program, tmp_path, common_words, tower
):
    shot, seen = tmp_path / "phone.png", Recorder()
    shot.write_bytes(screenshot(tower))
    program("adb", f'[ "$*" = "exec-out screencap -p" ] && echo Multiple displays && cat "{shot}"')
    with GameLocation(adb=True).coach(new_game(common_words), [seen], Preferences()) as coach:
        steps(coach, 5)
        move = seen.hint.move
        assert len(seen.shown) == 1
        shot.unlink()
        steps(coach, 2)
        assert "USB debugging" in seen.status
        shot.write_bytes(screenshot(RULES.play(tower, move)))
        steps(coach, 2)
    assert seen.hint.played == (move.word,)


def test_a_phone_that_never_answers_is_an_error(program, run, word_file):
    program("adb", "echo 'error: no devices/emulators found' >&2; exit 1")
    code, _, err = run("capture", "--adb", "--once", "--words", word_file)
    assert code == 4
    assert "no devices" in err
