"""Seeing what `spellhelper capture` has put on a desktop."""

import numpy as np

from benchmarks.rig.desktop import wait_for
from spellhelper.geometry import Box, Lattice
from spellhelper.render.looks import MARK_COLOUR


def lattice_of(record):
    left, top, width, height = record["box"]
    rows = record.get("board", record)["rows"]
    return Lattice(left, top, width / len(rows[0]), height / len(rows), len(rows), len(rows[0]))


def marked(desktop, record):
    """Wait for the overlay on a hint's board, and give the (y, x) of its path's pixels."""
    box = Box(*record["box"])

    def found():
        points = np.argwhere((desktop.grab(box) == MARK_COLOUR).all(axis=2)) + np.array(
            [box.top, box.left]
        )
        return [points] if len(points) > 50 else None

    return wait_for(found)[0]


def is_shown(desktop, name):
    return bool(desktop.xdotool("search", "--onlyvisible", "--name", name))


def window_box(desktop, name):
    """Wait for a window, and give its place, without any frame."""
    number = wait_for(lambda: desktop.xdotool("search", "--onlyvisible", "--name", name)).split()[0]
    size = dict(
        line.split("=") for line in desktop.xdotool("getwindowgeometry", "--shell", number).split()
    )
    desktop.xdotool("mousemove", "--window", number, 0, 0)
    at = dict(line.split("=") for line in desktop.xdotool("getmouselocation", "--shell").split())
    return Box(int(at["X"]), int(at["Y"]), int(size["WIDTH"]), int(size["HEIGHT"]))
