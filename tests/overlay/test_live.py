"""`spellhelper capture` as a player runs it, beside a game in another process."""

import json
import signal
import time

import numpy as np
import pytest

from benchmarks.rig.desktop import wait_for
from spellhelper import Board
from spellhelper.geometry import Box
from spellhelper.render.looks import MARK_COLOUR
from tests.overlay.looking import COMPILING, assert_silent, lattice_of, marked, window_box


def play(desktop, hint, rank=0):
    marked(desktop, hint)
    desktop.drag([lattice_of(hint).centre(cell) for cell in hint["moves"][rank]["path"]])


def start_compositor(desktop):
    compositor = desktop.start("xcompmgr")
    wait_for(lambda: desktop.xdotool("search", "--name", "xcompmgr"))
    return compositor


@pytest.fixture
def game(desktop, tower):
    game = desktop.game()
    game.state = game.ask(board=str(tower), at=[600, 100])
    return game


@pytest.fixture(scope="module")
def classics(shared):
    labels = json.loads((shared / "screenshots/labels.json").read_text())
    return [(shared / "screenshots" / n, v["rows"]) for n, v in labels.items() if "classic/" in n]


@pytest.mark.parametrize(("compositor", "look"), [(False, "puzzmo"), (True, "plus-dark")])
def test_a_whole_game_is_dragged_through_the_overlay(desktop, tower, capture, compositor, look):
    if compositor:
        start_compositor(desktop)
    game = desktop.game()
    state, played = game.ask(board=str(tower), at=[600, 100], look=look), []
    helper = capture(keyboard=False)
    while True:
        hint = helper.next()
        assert (hint["board"]["rows"], hint["board"]["stars"]) == (state["rows"], state["stars"])
        assert (hint["score"], hint["played"], hint["warnings"]) == (state["score"], played, [])
        if not hint["moves"]:
            break
        play(desktop, hint)
        played.append(hint["moves"][0]["word"])
        state = game.next()
    assert len(set(played)) == len(played) > 4
    assert_silent(helper)


def test_a_planned_game_survives_a_stray_move_and_a_restart(desktop, game, capture):
    options = "--plan", "--time", "1"
    helper = capture(*options)
    play(desktop, helper.next(COMPILING), rank=1)
    state, hint = game.next(), helper.next()
    total, steps = hint["plan"]["total"], hint["plan"]["steps"]
    assert hint["score"] == state["score"] > 0
    for step in range(1, steps + 1):
        if step == 3:
            helper.stop()
            helper = capture(*options)
            hint = helper.next()
        assert hint["plan"] == {"step": step, "steps": steps, "total": total}
        play(desktop, hint)
        state, hint = game.next(), helper.next()
        assert hint["board"]["rows"] == state["rows"]
    assert state["score"] + hint["bonus"] == total


def test_once_reads_a_real_screenshot_in_another_window(desktop, classics, capture):
    path, rows = classics[0]
    desktop.game().ask(picture=str(path), at=[700, 20])
    helper = capture("--once")
    record = helper.next()
    assert (record["board"]["rows"], record["rules"], len(record["moves"])) == (rows, "classic", 5)
    assert helper.process.wait(20) == 0


def test_real_screenshots_in_turn_are_each_reported_once(desktop, classics, capture):
    viewer, helper = desktop.game(), capture()
    for path, rows in classics[::2] + classics[1::2]:  # Two of them, side by side, hold one board.
        viewer.ask(picture=str(path), at=[500, 20])
        hint = helper.next()
        assert hint["board"]["rows"] == rows
        marked(desktop, hint)
    assert_silent(helper)


@pytest.mark.parametrize("compositor", ["none", "running", "stopped"])
def test_the_overlay_is_steady_and_hides_nothing_else(desktop, game, tower, capture, compositor):
    process = None if compositor == "none" else start_compositor(desktop)
    box, window = Box(*game.state["box"]), desktop.xdotool("getactivewindow")
    game.ask()
    clean, helper = desktop.grab(box), capture()
    hint = helper.next()
    marked(desktop, hint)
    if compositor == "stopped":
        process.stop()
        time.sleep(1.5)
        marked(desktop, hint)
    first = desktop.grab(box)
    for _ in range(20):
        time.sleep(0.05)
        assert np.array_equal(desktop.grab(box), first)
    assert 0.005 < (first != clean).any(axis=2).mean() < 0.1
    assert desktop.xdotool("getactivewindow") == window
    assert_silent(helper, 0)

    play(desktop, hint)
    assert helper.next()["score"] == game.next()["score"] > 0
    other = Board(tower.tiles[::-1])
    game.ask(board=str(other))
    assert helper.next()["board"]["rows"] == list(other.rows)


@pytest.mark.parametrize("scale", ["1", "1.5", "2"])
def test_marks_land_on_their_tile_at_any_scale(desktop, game, capture, scale):
    hint = capture("--hint", QT_SCALE_FACTOR=scale).next()
    (cell,) = hint["nudge"]["path"]
    points, (x, y) = marked(desktop, hint), lattice_of(game.state).centre(cell)
    across, down = points[points[:, 0] == round(y), 1], points[points[:, 1] == round(x), 0]
    assert (across.min() + across.max() + 1) / 2 == pytest.approx(x, abs=2)
    assert (down.min() + down.max() + 1) / 2 == pytest.approx(y, abs=2)


def test_typed_commands_and_the_control_window(desktop, game, capture, home):
    helper = capture()
    words = [move["word"] for move in helper.next()["moves"]]
    bans = home / "data/corrections.json"
    helper.say("nonsense\n3\nr")
    wait_for(lambda: bans.exists() and json.loads(bans.read_text())["banned"] == [words[2]])
    helper.say("12,0=L")
    assert helper.next()["board"]["rows"][12][0] == "L"
    controls = window_box(desktop, "spellhelper live")
    quit_button = controls.right - controls.width // 4, controls.bottom - 22
    desktop.xdotool("mousemove", *quit_button, "click", 1)
    assert helper.process.wait(20) == 0


@pytest.mark.parametrize(
    "options", [(), ("--no-overlay", "--region", "500,50,800,950"), ("--plan",)]
)
def test_ctrl_c_leaves_nothing_behind(desktop, game, capture, options):
    helper = capture(*options)
    if "--plan" in options:
        wait_for(lambda: desktop.xdotool("search", "--onlyvisible", "--name", "spellhelper panel"))
    else:
        assert helper.next()["box"] == pytest.approx(game.state["box"], abs=2)
    helper.process.send_signal(signal.SIGINT)
    assert helper.process.wait(20) == 0
    assert not desktop.xdotool("search", "--name", "^spellhelper")


def test_a_watched_folder_is_shown_in_an_ordinary_window(desktop, capture, samples, tmp_path):
    helper = capture("--watch", str(tmp_path))
    (tmp_path / "shot.png").write_bytes((samples / "puzzmo.png").read_bytes())
    assert helper.next()["moves"]
    wait_for(
        lambda: (np.abs(desktop.grab().astype(int) - MARK_COLOUR).sum(axis=2) < 30).sum() > 200, 0.2
    )
    assert not desktop.xdotool("search", "--onlyvisible", "--name", "spellhelper marks")


def test_solve_takes_a_copied_picture(desktop, need, samples, tower, word_file):
    need("xclip")
    copy = "-quiet", "-selection", "clipboard", "-t", "image/png", str(samples / "puzzmo.png")
    desktop.start("xclip", *copy)
    helper = desktop.spellhelper("solve", "--clipboard", "--json", "--words", str(word_file))
    assert helper.next()["board"]["rows"] == list(tower.rows)
