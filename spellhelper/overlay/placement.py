"""Where the overlay's windows go. Plain arithmetic, so any layout of monitors can be tested."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from spellhelper.geometry import Box, Lattice


class Monitor(NamedTuple):
    """A monitor as Qt reports it: its size is logical, but its origin is the desktop's own."""

    box: Box
    units: float
    """Desktop units to a logical pixel: the scale factor, but 1 on macOS, which counts points."""
    ratio: float
    """Real pixels to a logical pixel."""

    @property
    def on_desktop(self) -> Box:
        width, height = round(self.box.width * self.units), round(self.box.height * self.units)
        return Box(self.box.left, self.box.top, width, height)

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
    shares = [monitor.on_desktop.overlap(box) for monitor in monitors]
    areas = [share.width * share.height if share else 0 for share in shares]
    return areas.index(max(areas))


def beside(
    board: Box, size: tuple[int, int], gap: int, screen: Box, *, on_left: bool = False
) -> Box | None:
    """A place on the screen for a panel, clear of the board and of the row above it."""
    width, height = size
    level = max(screen.top, min(board.top, screen.bottom - height))
    flush = max(screen.left, min(board.left, screen.right - width))
    right = Box(board.right + gap, level, width, height)
    left = Box(board.left - gap - width, level, width, height)
    places = (
        *((left, right) if on_left else (right, left)),
        Box(flush, board.bottom + gap, width, height),
        Box(flush, board.top - 3 * gap - height, width, height),
    )
    return next((place for place in places if place.overlap(screen) == place), None)
