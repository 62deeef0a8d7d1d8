"""Finds a grid that was typed as lines of a fixed-width font, with no room between its letters."""

from collections.abc import Iterator

import cv2
import numpy as np

from spellhelper.geometry import Lattice, Pixels
from spellhelper.vision.lattice.grid import SLACK, LetterGrid
from spellhelper.vision.letters import SHORTEST
from spellhelper.vision.patches import Flags, Floats, Indices

_FEWEST_LINES = 4
_JOINED_GAP = 0.8
"""In letter heights: letters closer than this are of one line, and of one word."""
_IN_LINE = 0.6
"""In letter heights: how far apart the ends of a block's lines may be."""
_GUTTER, _LETTER_BODY = 0.15, 0.45
"""As shares of the mean ink down a column, and of the most ink along a line."""
_WELL_INKED = 0.8
"""The quantile that stands for the most."""


def find_typed_grids(grey: Pixels) -> Iterator[LetterGrid]:
    """Blocks of evenly spaced lines, equally long, whose letters stand in columns."""
    _, ink = cv2.threshold(grey, 0, 1, cv2.THRESH_OTSU)
    ink = np.asarray(ink if ink.mean() < 0.5 else 1 - ink, np.uint8)
    heights = cv2.connectedComponentsWithStats(ink)[2][1:, cv2.CC_STAT_HEIGHT]
    heights = heights[heights >= SHORTEST]
    if len(heights) < _FEWEST_LINES**2:
        return
    height = float(np.median(heights))
    joined = cv2.dilate(ink, np.ones((1, round(_JOINED_GAP * height) | 1), np.uint8))
    words = np.asarray(cv2.connectedComponentsWithStats(joined)[2][1:, :4], int)
    words = words[(words[:, 3] >= height / 2) & (words[:, 2] > 2 * words[:, 3])]
    while len(words):
        ends = np.column_stack([words[:, 0], words[:, 0] + words[:, 2]])
        block = (abs(ends - ends[0]) < _IN_LINE * height).all(axis=1)
        if block.sum() >= _FEWEST_LINES and (grid := _grid_of(ink, words[block])):
            yield grid
        words = words[~block]


def _grid_of(ink: Pixels, words: Indices) -> LetterGrid | None:
    (left, top), (right, bottom) = (
        words[:, :2].min(axis=0),
        (words[:, :2] + words[:, 2:]).max(axis=0),
    )
    block = ink[top:bottom, left:right]
    down = block.mean(axis=0)
    columns = _even_runs(_runs(down > _GUTTER * down.mean()))
    bodies = np.array([_body(block[y - top : y - top + tall]) + y for _, y, _, tall in words])
    rows = _even_runs(bodies)
    if columns is None or rows is None:
        return None
    (x, width, across), (y, height, count) = columns, rows
    lattice = Lattice(float(left) + x - width / 2, y - height / 2, width, height, count, across)
    return LetterGrid(lattice, float(np.median(np.diff(bodies))) / height)


def _body(line: Pixels) -> Floats:
    """The top and bottom of a line of text, without its ascenders and descenders."""
    along = line.mean(axis=1)
    inked = np.flatnonzero(along > _LETTER_BODY * np.quantile(along, _WELL_INKED))
    return np.array([inked[0], inked[-1] + 1], float)


def _runs(flags: Flags) -> Floats:
    """The start and end of each run of true flags."""
    return np.flatnonzero(np.diff(np.r_[False, flags, False])).reshape(-1, 2).astype(float)


def _even_runs(runs: Floats) -> tuple[float, float, int] | None:
    """The first middle, the step and the number of runs, if they are evenly spaced."""
    if len(runs) < _FEWEST_LINES:
        return None
    middles, places = runs.mean(axis=1), np.arange(len(runs))
    step, first = np.polyfit(places, middles, 1).tolist()
    even = abs(middles - first - step * places).max() < SLACK * step
    return (first, step, len(runs)) if even else None
