"""Where the overlay's windows go. Plain arithmetic, so any layout of monitors can be tested."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from spellhelper.geometry import Box, Lattice, Pixels

_STEP = 8
"""Places are tried this many logical pixels apart."""
_EDGE = 24
"""The least contrast, in grey levels, of text or a button."""
_SPECK = 0.002
"""The share of a halo that one digit fills."""
_MARGIN, _HALO = 5, 25
"""In steps: the space kept round anything drawn, and that which it may grow into."""


class Monitor(NamedTuple):
    """A monitor as Qt reports it: its size is logical, but its origin is the desktop's own."""

    box: Box
    units: float
    """Desktop units to a logical pixel: the scale factor, but 1 on macOS, which counts points."""
    ratio: float
    """Real pixels to a logical pixel."""

    def to_desktop(self, window: Box) -> Box:
        return self._scaled(window, self.units)

    def from_desktop(self, box: Box) -> Box:
        return self._scaled(box, 1 / self.units)

    def _scaled(self, box: Box, factor: float) -> Box:
        place = box.left - self.box.left, box.top - self.box.top, *box[2:]
        left, top, width, height = (round(value * factor) for value in place)
        return Box(self.box.left + left, self.box.top + top, width, height)

    def in_pixels(self, lattice: Lattice) -> Lattice:
        """A lattice on the desktop, in real pixels from this monitor's corner."""
        return lattice.shifted(-self.box.left, -self.box.top).scaled(self.ratio / self.units)

    def window_for(self, pixels: Box) -> Box:
        """The least window, in Qt's coordinates, that covers some of this monitor's real pixels."""
        left, top = math.floor(pixels.left / self.ratio), math.floor(pixels.top / self.ratio)
        right, bottom = math.ceil(pixels.right / self.ratio), math.ceil(pixels.bottom / self.ratio)
        return Box(self.box.left + left, self.box.top + top, right - left, bottom - top)

    def pixels_of(self, window: Box) -> Box:
        left, top = window.left - self.box.left, window.top - self.box.top
        return Box(*(round(value * self.ratio) for value in (left, top, *window[2:])))


def monitor_showing(box: Box, monitors: Sequence[Monitor]) -> int:
    """The index of the monitor with most of a box that is in desktop units."""
    shares = [monitor.to_desktop(monitor.box).overlap(box) for monitor in monitors]
    areas = [share.width * share.height if share else 0 for share in shares]
    return areas.index(max(areas))


def clearest_place(picture: Pixels, room: Box, board: Box | None, size: tuple[int, int]) -> Box:
    """The place in `room`, of which `picture` is a grab, where a window covers least.

    What stands alone near the board counts most, as the game's score and buttons do. Among
    clear places, the one nearest to the board's top wins.
    """
    rows, columns = max(1, room.height // _STEP), max(1, room.width // _STEP)
    grey = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), (columns * _STEP, rows * _STEP))
    edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > _EDGE
    drawn = edges.reshape(rows, _STEP, columns, _STEP).mean(axis=(1, 3))
    drawn /= cv2.blur(drawn, (_HALO, _HALO)) + _SPECK
    cost = cv2.blur(drawn, (_MARGIN, _MARGIN)) + 0.1 * cv2.blur(drawn, (_HALO, _HALO))
    y, x = np.ogrid[:rows, :columns]
    y, x = room.top + _STEP * (y + 0.5), room.left + _STEP * (x + 0.5)
    if board:
        across = np.maximum(0, np.maximum(board.left - x, x - board.right))
        down = np.maximum(0, np.maximum(board.top - y, y - board.bottom))
        cost *= 1 + 50 * np.exp(-4 * np.hypot(across, down) / board.width)
        cost += 1e5 * (np.maximum(across, down) < _STEP)
        cost += 1e-6 * (across + np.abs(y - board.top - size[1] / 2))
    else:
        cost += 1e-6 * (room.right - x + y)
    width, height = (
        min(-(-side // _STEP), most) for side, most in zip(size, (columns, rows), strict=True)
    )
    sums = cv2.integral(cost)
    totals = sums[height:, width:] - sums[:-height, width:]
    totals += sums[:-height, :-width] - sums[height:, :-width]
    row, column = divmod(int(totals.argmin()), totals.shape[1])
    return Box(room.left + _STEP * column, room.top + _STEP * row, *size)
