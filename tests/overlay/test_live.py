"""`spellhelper capture` as a player runs it, beside a game in another process."""

import signal

import pytest

from benchmarks.rig.desktop import wait_for
from spellhelper.geometry import Box
from spellhelper.render.looks import MARK_COLOUR
from tests.overlay.looking import is_shown, lattice_of, marked, window_box

PANEL, MARKS = "spellhelper panel", "spellhelper marks"


@pytest.fixture
def game(desktop, tower):
    game = desktop.game()
    game.state = game.ask(board=str(tower), at=[400, 60], pitch=44, style="beside")
    return game


def play(desktop, hint):
    marked(desktop, hint)
    desktop.drag([lattice_of(hint).centre(cell) for cell in hint["moves"][0]["path"]])


def test_words_are_dragged_through_the_marks_and_the_panel_is_clicked_and_moved(
    desktop, game, capture, tmp_path
):
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" >"{tmp_path}/opened"\n')
    browser.chmod(0o755)
    helper, board = capture(BROWSER=str(browser)), Box(*game.state["box"])
    first = helper.next()
    # It chooses its place from a grab, which is blank while a compositor starts.
    wait_for(lambda: window_box(desktop, PANEL).right < board.left)
    play(desktop, first)
    desktop.start("xcompmgr")  # A compositor may come at any time.
    state, hint = game.next(), helper.next()
    assert (hint["board"]["rows"], hint["score"]) == (state["rows"], state["score"])

    panel = window_box(desktop, PANEL)
    assert not panel.overlap(window_box(desktop, "^Game$"))
    desktop.xdotool("mousemove", panel.right - 40, panel.top + 22, "click", 1)  # Quiet.
    wait_for(lambda: not is_shown(desktop, MARKS))
    desktop.xdotool("mousemove", panel.left + 40, panel.top + 22, "click", 1)
    play(desktop, hint)
    assert helper.next()["score"] == game.next()["score"] > state["score"]
    assert desktop.xdotool("getactivewindow", "getwindowname") == "Game"

    desktop.drag([(panel.left + 4, panel.top + 4), (500, 300), (1104, 404)])
    wait_for(lambda: window_box(desktop, PANEL)[:2] == (1100, 400))
    helper.say("nonsense\nrev")
    wait_for(
        lambda: (tmp_path / "opened").exists() and "review" in (tmp_path / "opened").read_text()
    )
    helper.process.send_signal(signal.SIGINT)
    assert helper.process.wait(20) == 0
    assert helper.lines.empty() and not desktop.xdotool("search", "--name", "^spellhelper")

    helper = capture()
    assert helper.next()["played"][0] == hint["played"][0]
    wait_for(lambda: window_box(desktop, PANEL)[:2] == (1100, 400))
    helper.say("side")
    wait_for(lambda: window_box(desktop, PANEL).right < board.left)


def test_marks_land_on_their_tile_at_a_fractional_scale(desktop, game, capture):
    hint = capture("--hint", keyboard=False, QT_SCALE_FACTOR="1.5").next()
    (cell,) = hint["nudge"]["path"]
    points, (x, y) = marked(desktop, hint), lattice_of(game.state).centre(cell)
    across, down = points[points[:, 0] == round(y), 1], points[points[:, 1] == round(x), 0]
    assert (across.min() + across.max() + 1) / 2 == pytest.approx(x, abs=2)
    assert (down.min() + down.max() + 1) / 2 == pytest.approx(y, abs=2)
    wait_for(lambda: not window_box(desktop, PANEL).overlap(Box(*hint["box"])))


def test_a_region_is_followed_with_no_window_until_ctrl_c(desktop, game, capture):
    helper = capture("--no-overlay", "--region", "350,50,800,800")
    assert helper.next()["box"] == pytest.approx(game.state["box"], abs=2)
    assert not desktop.xdotool("search", "--name", "^spellhelper")
    helper.process.send_signal(signal.SIGINT)
    assert helper.process.wait(20) == 0


def test_once_reads_the_screen(desktop, game, run, word_file, monkeypatch):
    monkeypatch.setenv("DISPLAY", desktop.env["DISPLAY"])
    monkeypatch.setenv("XDG_SESSION_TYPE", "x11")
    record = run("capture", "--once", "--json", "--words", word_file).json
    assert (record["board"]["rows"], len(record["moves"])) == (game.state["rows"], 5)


def test_a_watched_folder_is_shown_in_an_ordinary_window(desktop, capture, samples, tmp_path):
    helper = capture("--watch", str(tmp_path))
    (tmp_path / "shot.png").write_bytes((samples / "puzzmo.png").read_bytes())
    assert helper.next()["moves"]

    def shows_marks():
        picture = desktop.grab(window_box(desktop, PANEL)._replace(width=400))
        return (abs(picture.astype(int) - MARK_COLOUR) < 20).all(axis=2).any()

    wait_for(shows_marks)
    assert not is_shown(desktop, MARKS)


def test_solve_takes_a_copied_picture(desktop, need, samples, tower, run, word_file, monkeypatch):
    need("xclip")
    copy = "-quiet", "-selection", "clipboard", "-t", "image/png", str(samples / "puzzmo.png")
    desktop.start("xclip", *copy)
    monkeypatch.setenv("DISPLAY", desktop.env["DISPLAY"])
    monkeypatch.setenv("XDG_SESSION_TYPE", "x11")
    solved = wait_for(lambda: run("solve", "--clipboard", "--json", "--words", word_file).out)
    assert tower.rows[0] in solved
