"""Phones, folders, Wayland and macOS, through stand-in programs and files."""

import io
import os
import sys

import mss
import pytest
from PIL import Image, ImageOps

from spellhelper import EDITIONS, SetupError
from spellhelper.capture import display
from spellhelper.live.coach import Preferences
from spellhelper.live.target import Target
from spellhelper.render.looks import LOOKS
from spellhelper.render.tiles import draw_board
from tests.live.stage import Recorder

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
    with Target(folder=folder).coach(common_words, [seen], Preferences()) as coach:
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


def test_a_phone_is_followed_past_a_warning_and_an_unplugging(
    program, tmp_path, common_words, tower
):
    shot, seen = tmp_path / "phone.png", Recorder()
    shot.write_bytes(screenshot(tower))
    program("adb", f'[ "$*" = "exec-out screencap -p" ] && echo Multiple displays && cat "{shot}"')
    with Target(adb=True).coach(common_words, [seen], Preferences()) as coach:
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


def test_wayland_uses_the_desktops_own_tool(program, tmp_path, common_words, tower, monkeypatch):
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    shot, seen = tmp_path / "screen.png", Recorder()
    shot.write_bytes(screenshot(tower))
    program("grim", "exit 1")
    program("spectacle", f'for last; do :; done; cp "{shot}" "$last"')
    with Target().coach(common_words, [seen], Preferences()) as coach:
        steps(coach, 4)
    assert seen.board == tower


def test_a_black_wayland_screen_names_wayland_and_offers_files(program, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    Image.new("RGB", (800, 600)).save(tmp_path / "black.png")
    for name in "grim", "spectacle", "gnome-screenshot":
        program(name, f'for last; do :; done; cp "{tmp_path}/black.png" "$last"')
    with pytest.raises(SetupError, match=r"Wayland.*solve FILE"):
        Target().read_once()


def test_macos_without_permission_names_screen_recording(monkeypatch):
    monkeypatch.setattr(display, "system", lambda: "darwin")
    monkeypatch.setattr(display, "is_wayland", lambda: False)
    monkeypatch.setattr(display, "_macos_allows_recording", lambda: False)
    with pytest.raises(SetupError, match="Screen Recording"):
        Target().read_once()


def test_a_failed_grab_names_the_display_and_offers_files(monkeypatch):
    def fail():
        raise mss.ScreenShotError("XGetImage() failed\nwith details")

    monkeypatch.setattr(display, "system", lambda: "win32")
    monkeypatch.setattr(display, "is_wayland", lambda: False)
    monkeypatch.setattr(mss, "MSS", fail)
    with pytest.raises(SetupError, match=r"^Cannot grab the display.*solve FILE`\.$"):
        Target().read_once()
