"""Floating windows under a real window manager, and on monitors of different scales."""

import subprocess
import sys
from contextlib import closing

import cv2
import pytest

from benchmarks.rig.desktop import Desktop, wait_for
from spellhelper.geometry import Box, Lattice
from spellhelper.overlay.placement import Monitor, monitor_showing

WINDOWS = (sys.executable, "-m", "tests.systems.floating_windows")


@pytest.fixture
def desktop(need):
    need("Xvfb", "openbox", "xdotool", "xrandr")
    with closing(Desktop("1920x1080")) as running:
        yield running


def test_a_floating_window_stays_above_a_maximised_one_and_leaves_it_the_focus(desktop):
    def focused():
        return desktop.xdotool("getwindowfocus", "getwindowname")

    browser, ours = (desktop.start(*WINDOWS, keyboard=True) for _ in range(2))
    browser.ask(browser="game")
    wait_for(lambda: focused() == "game")
    ours.ask(button=[200, 200, 300, 300])
    wait_for(lambda: desktop.xdotool("search", "--onlyvisible", "--name", "^button$"))
    for _ in range(2):
        desktop.xdotool("mousemove", 350, 350, "click", 1)
        assert (ours.next(), focused()) == ({"clicked": "button"}, "game")
        desktop.xdotool("mousemove", 900, 700, "click", 1)  # This raises the browser.
        assert browser.next() == {"clicked": "browser"}


def test_a_mark_lands_on_its_pixels_on_monitors_of_different_scales(desktop):
    def red_box():
        return Box(*cv2.boundingRect(cv2.inRange(desktop.grab(), (250, 0, 0), (255, 5, 5))))

    for name, shape in ("left", "960/254x1080/286+0+0"), ("right", "960/254x900/238+960+180"):
        output = "screen" if name == "left" else "none"
        subprocess.run(["xrandr", "--setmonitor", name, shape, output], env=desktop.env, check=True)
    ours = desktop.start(*WINDOWS, keyboard=True, QT_SCREEN_SCALE_FACTORS="left=2;right=1.25")
    for square in Box(700, 800, 120, 120), Box(1500, 700, 200, 200), Box(20, 40, 60, 60):
        assert sorted(ours.ask(square=square)["ratios"]) == [1.25, 2]
        wait_for(lambda square=square: red_box() == square)


@pytest.mark.parametrize(
    ("monitors", "board", "index", "in_pixels"),
    [
        pytest.param(
            [Monitor(Box(0, 0, 1920, 1080), 2, 2), Monitor(Box(-1920, 300, 1536, 864), 1.25, 1.25)],
            Box(-300, 400, 200, 200),
            1,
            Box(1620, 100, 200, 200),
            id="Windows counts pixels, and scales each monitor about its own corner",
        ),
        pytest.param(
            [Monitor(Box(0, 0, 1920, 1080), 1, 1), Monitor(Box(-1440, 180, 1440, 900), 1, 2)],
            Box(-300, 400, 200, 200),
            1,
            Box(2280, 440, 400, 400),
            id="macOS counts points",
        ),
    ],
)
def test_a_board_on_a_monitor_left_of_the_main_one(monitors, board, index, in_pixels):
    assert monitor_showing(board, monitors) == index
    monitor = monitors[index]
    assert monitor.in_pixels(Lattice(*board, 1, 1)).bounds == in_pixels
    assert monitor.pixels_of(monitor.window_for(in_pixels)) == in_pixels
