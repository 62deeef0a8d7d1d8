"""Live play beside Chromium, on a page with a sticky header, a selection line and pop-ups."""

import os
from pathlib import Path
from urllib.parse import quote

import pytest

from benchmarks.page_rig import LEAN_CHROMIUM
from benchmarks.rig.desktop import wait_for
from tests.overlay.looking import (
    is_shown,
    lattice_of,
    marked,
    window_box,
)

MARKS = "spellhelper marks"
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
            *LEAN_CHROMIUM,
            *["--disable-quic", "--no-first-run", "--disable-sync"],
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


def test_the_marks_and_the_panel_on_a_page_with_a_drag_line_pop_ups_and_a_header(
    desktop, open_page, tower, capture
):
    # Without a compositor, a busy Chromium blanks what our marks uncover, until it repaints.
    desktop.start("xcompmgr")
    page, helper = open_page(tower), capture()
    hint, blinks = helper.next(), []
    # The score is on the right.
    wait_for(lambda: window_box(desktop, "spellhelper panel").right < hint["box"][0])
    for _ in range(3):
        page.play_hint(hint, on_tile=lambda: blinks.append(not is_shown(desktop, MARKS)))
        hint = helper.next()
        assert (hint["score"], hint["board"]["rows"]) == page.state()
        assert (hint["doubts"], hint["warnings"]) == ([], [])
    assert not any(blinks)
    marked(desktop, hint)
    desktop.xdotool("key", "d")
    wait_for(lambda: not is_shown(desktop, MARKS))
    desktop.xdotool("key", "u")
    page.play_hint(hint)
    assert helper.next()["played"] == [*hint["played"], hint["moves"][0]["word"]]
