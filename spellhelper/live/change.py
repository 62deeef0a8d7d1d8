"""Comparing two pictures of a board, by the middle of each cell alone.

The overlay never paints there, so its marks cannot set off a new reading.
"""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from spellhelper.capture.screen import Grab, is_identical
from spellhelper.geometry import Lattice, Pixels

Middles: TypeAlias = NDArray[np.float32]
"""Cells x samples x 3."""
Flags: TypeAlias = NDArray[np.bool_]

SAMPLES = 18
MIDDLE = slice(5, 13)
"""Of the `SAMPLES` across a cell."""
NOISE = 5.0
"""The mean change in a cell, in grey levels, that video compression can cause."""
FLAT = 4.0
FADED = 0.2
"""Ink with less than this share of its contrast has gone."""
SAME_SHAPE = 0.75
MOST_RESHAPED = 0.3
"""The share of the letters that a drag's line or pointer may cross."""
_THUMBNAIL_STEP = 16
_THUMBNAIL_NOISE = 12


class Differences(NamedTuple):
    """How each cell differs between two pictures."""

    changed: Flags
    """In any way, if only in colour."""
    reshaped: Flags
    """It has ink of another shape, or ink where it had none."""
    erased: Flags
    """Its ink has gone."""
    flat: Flags
    """It has no ink now."""

    @classmethod
    def of(cls, before: Middles, after: Middles) -> Differences:
        changed = changed_cells(before, after)
        (old, old_ink), (new, new_ink) = _shapes(before), _shapes(after)
        erased = (old_ink > FLAT) & (new_ink < FADED * old_ink)
        is_unlike = np.abs((old * new).mean(axis=1)) < SAME_SHAPE
        reshaped = (new_ink > FLAT) & ~erased & (is_unlike | (old_ink < FADED * new_ink))
        return cls(changed | reshaped | erased, reshaped, erased, new_ink <= FLAT)

    @property
    def in_ink(self) -> bool:
        """Whether more than colours differ."""
        return bool((self.reshaped | self.erased).any())

    def shaped(self, shape: tuple[int, ...]) -> Differences:
        return Differences(*(flags.reshape(shape) for flags in self))


def changed_cells(before: Middles, after: Middles) -> Flags:
    return np.asarray(np.abs(after - before).reshape(len(after), -1).mean(axis=1) > NOISE)


def middles(picture: Pixels, lattice: Lattice) -> Middles:
    box = lattice.bounds
    padding = (-box.top, box.bottom - picture.shape[0], -box.left, box.right - picture.shape[1])
    top, bottom, left, right = (max(0, pad) for pad in padding)
    part = picture[box.top + top : box.bottom, box.left + left : box.right]
    padded = cv2.copyMakeBorder(part, top, bottom, left, right, cv2.BORDER_CONSTANT)
    # In two steps, as averaging is quick only by a whole factor.
    width, height = lattice.columns * SAMPLES, lattice.rows * SAMPLES
    doubled = cv2.resize(padded, (2 * width, 2 * height), interpolation=cv2.INTER_LINEAR)
    cells = cv2.resize(doubled, (width, height), interpolation=cv2.INTER_AREA).reshape(
        lattice.rows, SAMPLES, lattice.columns, SAMPLES, 3
    )
    middle = cells[:, MIDDLE, :, MIDDLE].swapaxes(1, 2)
    return middle.reshape(lattice.rows * lattice.columns, -1, 3).astype(np.float32)


def is_alike(before: Pixels, after: Pixels) -> bool:
    """Whether two pictures differ by no more than a blinking caret or a clock."""
    if before.shape != after.shape or is_identical(before, after):
        return before.shape == after.shape
    size = [max(1, side // _THUMBNAIL_STEP) for side in before.shape[1::-1]]
    old, new = (cv2.resize(one, size, interpolation=cv2.INTER_AREA) for one in (before, after))
    return int(np.count_nonzero(cv2.absdiff(old, new).max(axis=2) > _THUMBNAIL_NOISE)) <= 4


def is_alike_everywhere(before: list[Grab], after: list[Grab]) -> bool:
    pairs = zip(before, after, strict=True)
    return len(before) == len(after) and all(is_alike(a.picture, b.picture) for a, b in pairs)


def _shapes(cells: Middles) -> tuple[Middles, Middles]:
    """Each cell's most contrasting channel, scaled to unit spread, and that spread."""
    channels = np.ascontiguousarray(cells.swapaxes(1, 2))
    centred = channels - channels.mean(axis=2, keepdims=True)
    spreads = np.sqrt(np.square(centred).mean(axis=2))
    best = centred[np.arange(len(cells)), spreads.argmax(axis=1)]
    spread = spreads.max(axis=1)
    return best / np.maximum(spread, 1e-3)[:, None], spread
