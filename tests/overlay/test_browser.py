"""Live play beside Chromium, on a page with a sticky header, a selection line and pop-ups."""

import os
import time
from pathlib import Path
from urllib.parse import quote

import pytest
from PIL import Image

from benchmarks.rig.desktop import wait_for
from spellhelper import Board
from spellhelper.geometry import Box
from spellhelper.render.looks import CASING, DOUBT, MARK_COLOUR
from tests.overlay.looking import (
    COMPILING,
    assert_silent,
    is_shown,
    lattice_of,
    marked,
    window_box,
)

SLOW_TILE = 0.7
"""Seconds on each tile of a slowly selected word."""
POP_UP = 1.4
HEADER = (27, 29, 41)


class Page:
    def __init__(self, desktop, board, profile):
        self.desktop, self.turn = desktop, 0
        rows = (
            "".join(t.letter.lower() if t.star else t.letter for t in row) for row in board.tiles
        )
        desktop.start(
            "chromium",
            f"--app={Path(__file__).with_name('tower.html').as_uri()}#{quote(','.join(rows))}",
            f"--user-data-dir={profile}",
            *["--start-maximized", "--test-type", "--log-level=3"],
            *["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"],
            *["--disable-background-networking", "--disable-component-update"],
            "--host-resolver-rules=MAP * ~NOTFOUND",
            *["--no-sandbox"] * (os.geteuid() == 0),
        )
        self.state()
        wait_for(lambda: count(desktop.grab(), HEADER) > 50_000)

    def state(self, selected=0):
        """The score and the rows, once this many tiles are selected."""
        search = "search", "--name", f"^tower {self.turn} {selected} ", "getwindowname"
        score, rows = wait_for(lambda: self.desktop.xdotool(*search)).split()[3:5]
        return int(score), rows.split(",")

    def play(self, lattice, path, on_tile=lambda: None):
        for count, cell in enumerate(path, start=1):
            x, y = map(round, lattice.centre(cell))
            self.desktop.xdotool("mousemove", x, y, *["mousedown", 1] * (count == 1))
            self.state(count)  # A busy Chromium skips pointer moves that pile up.
            on_tile()
        self.desktop.xdotool("mouseup", 1)
        self.turn += 1
        self.state()

    def play_hint(self, hint, **options):
        marked(self.desktop, hint)
        self.play(lattice_of(hint), hint["moves"][0]["path"], **options)


@pytest.fixture
def open_page(desktop, need, tmp_path):
    need("chromium")
    return lambda board: Page(desktop, board, tmp_path / "profile")


def count(picture, colour):
    return int((picture == colour).all(axis=2).sum())


def assert_marks_stay(desktop, hint, seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        picture = desktop.grab(Box(*hint["box"]))
        assert any(count(picture, colour) > 20 for colour in (MARK_COLOUR, CASING))
        time.sleep(0.01)


def test_no_mark_blinks_in_a_whole_game_and_the_panel_goes_with_it(
    desktop, open_page, tower, capture
):
    page, helper = open_page(tower), capture()
    while True:
        hint = helper.next()
        assert (hint["score"], hint["board"]["rows"]) == page.state()
        assert (hint["doubts"], hint["warnings"]) == ([], [])
        if not hint["moves"]:
            break
        marked(desktop, hint)
        assert_marks_stay(desktop, hint, POP_UP)
        seconds = SLOW_TILE if page.turn == 1 else 0.02
        page.play_hint(hint, on_tile=lambda h=hint, s=seconds: assert_marks_stay(desktop, h, s))
    assert page.turn > 4
    assert_silent(helper, POP_UP)
    wait_for(lambda: is_shown(desktop, "spellhelper panel"))
    desktop.xdotool("key", "x")
    wait_for(lambda: not is_shown(desktop, "spellhelper panel"))


def test_a_plan_survives_the_top_row_going_under_the_header(desktop, open_page, tower, capture):
    page, helper = open_page(tower), capture("--plan", "--time", "1")
    hint = helper.next(COMPILING)
    for _ in range(3):
        page.play_hint(hint)
        hint = helper.next()
    marked(desktop, hint)
    desktop.xdotool("key", "d")
    wait_for(lambda: not is_shown(desktop, "spellhelper marks"))
    assert_silent(helper, 4)
    desktop.xdotool("key", "u")
    page.play_hint(hint)
    assert helper.next()["plan"] == hint["plan"] | {"step": 5}


def test_the_controls_and_warnings_stay_in_reach(desktop, open_page, tower, capture):
    page, helper = open_page(tower), capture()
    browser, hint = desktop.xdotool("getactivewindow"), helper.next()
    board, panel = Box(*hint["box"]), window_box(desktop, "spellhelper panel")
    assert panel.right < board.left  # The game's own score is on the right.
    assert count(desktop.grab(panel), DOUBT) < 500
    helper.say("side")
    wait_for(lambda: window_box(desktop, "spellhelper panel").left > board.right)

    page.play(lattice_of(hint), [(12, 4), (11, 4), (10, 4)])  # No word.
    assert "unidentified-move" in helper.next()["warning_codes"]
    wait_for(lambda: count(desktop.grab(window_box(desktop, "spellhelper panel")), DOUBT) > 2000)

    controls = window_box(desktop, "spellhelper live")
    pause = controls.left + controls.width // 4, controls.bottom - 22
    desktop.xdotool("mousemove", *pause, "click", 1)
    wait_for(lambda: not is_shown(desktop, "spellhelper marks"))
    assert desktop.xdotool("getactivewindow") == browser


def test_screenshots_may_skip_planned_steps(desktop, open_page, tower, capture, tmp_path):
    page, folder = open_page(tower), tmp_path / "shots"
    folder.mkdir()
    helper = capture("--watch", str(folder), "--plan", "--time", "1", "--no-overlay")
    Image.fromarray(desktop.grab()).save(folder / "1.png")
    hints = [helper.next(COMPILING)]
    for _ in range(4):
        helper.say("done")
        hints.append(helper.next())
    for _ in range(4):
        helper.say("back")
        helper.next()
    for hint in hints[:3]:
        page.play(lattice_of(hints[0]), hint["moves"][0]["path"])
    time.sleep(POP_UP)
    Image.fromarray(desktop.grab()).save(folder / "2.png")
    hint = helper.next()
    assert (hint["score"], hint["plan"]) == (page.state()[0], hints[3]["plan"])


def test_a_plan_is_stepped_through_in_the_terminal(desktop, open_page, word_file, tmp_path):
    board = Board.from_text("HOUSE CATSR DOGEA PIGNT HENSI")
    page, shot = open_page(board), tmp_path / "shot.png"
    Image.fromarray(desktop.grab()).save(shot)
    options = "--words", str(word_file), "--rules", "puzzmo"
    terminal = desktop.spellhelper("plan", str(shot), "--step", "--work", "20", *options)
    lattice = lattice_of(
        {"box": [480, 110 + window_box(desktop, "^tower").top, 250, 250], "rows": board.rows}
    )
    while "points from" not in (line := terminal.lines.get(timeout=COMPILING)):
        if line.startswith("Path: "):
            page.play(lattice, [tuple(map(int, cell.split(","))) for cell in line.split()[1:]])
            terminal.say("")
    total = int(line.split()[0].replace(",", ""))
    assert page.turn > 1 and total - page.state()[0] in (0, 1000, 2000)
