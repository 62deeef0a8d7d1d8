"""Cuts small squares from a picture and turns them into ink on a plain background.

Each square is judged by its own colours, so light, dark and coloured tiles come out alike.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from spellhelper.geometry import Lattice, Pixels, Point

Floats: TypeAlias = NDArray[np.floating[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.integer[Any]]

SIDE = 32
"""The side of a glyph patch, which spans two capital heights."""
CORNER_SIDE = 24
_CORNER_SPAN = 0.56
_CORNER_OFFSET = np.array([0.28, -0.28])
_FAINTEST_INK = 16.0
"""Weaker ink is not brought up to full strength."""
_AVERAGED_STEP = 1.4
"""Shrunk by more than this, a picture loses thin strokes unless its pixels are averaged."""
_STRONGEST_PIXELS = 10

# Brightness, and two colour differences that count for less because JPEG and video smear them.
_OPPONENTS = np.array(
    [[0.299, 0.587, 0.114], [0.175, -0.147, -0.028], [-0.075, -0.147, 0.222]], np.float32
)

# Every other pixel of a frame that lies inside the tile, and mostly clear of its letter and star.
_SURROUND = np.zeros((SIDE, SIDE), bool)
_SURROUND[4:28, 4:28] = np.indices((24, 24)).sum(axis=0) % 2
_SURROUND[8:24, 8:24] = False


@dataclass(frozen=True, slots=True)
class Palette:
    """For each patch: its background, and the direction and strength of its ink."""

    background: Floats
    axis: Floats
    """RGB weights that measure ink."""
    contrast: Floats

    @classmethod
    def of(cls, patches: Pixels) -> Palette:
        """Ink is whatever differs most from the background."""
        count = len(patches)
        background = median_colour(patches[:, _SURROUND])
        middle = (
            patches[:, 7:25, 8:24].reshape(count, 288, 3) - background[:, None]
        ) @ _OPPONENTS.T
        weight = np.einsum("npc,npc->np", middle, middle)
        direction = ((weight * weight)[:, None] @ middle)[:, 0].astype(np.float64)
        direction[:, 0] += 1e-6
        unit = (direction / np.linalg.norm(direction, axis=1, keepdims=True)).astype(np.float32)
        strength = (middle @ unit[:, :, None])[:, :, 0]
        contrast = np.partition(strength, -_STRONGEST_PIXELS, axis=1)[:, -_STRONGEST_PIXELS]
        return cls(background, unit @ _OPPONENTS, contrast)

    @property
    def light_ink(self) -> Flags:
        return np.asarray(self.axis.sum(axis=1) > 0)

    def ink(self, patches: Pixels) -> Floats:
        """The patches with 0 for the background and about 1 for the letter."""
        count, side = patches.shape[:2]
        axis = self.axis / np.maximum(self.contrast, _FAINTEST_INK)[:, None]
        ink = (patches.reshape(count, side * side, 3).astype(np.float32) @ axis[:, :, None])[..., 0]
        ink -= (self.background * axis).sum(axis=1, keepdims=True)
        return np.asarray(ink.clip(-1, 1.5).reshape(count, side, side))


def median_colour(pixels: Pixels) -> Floats:
    """The median of each list of pixels, channel by channel."""
    return np.sort(pixels, axis=1, kind="stable")[:, pixels.shape[1] // 2].astype(np.float32)


def cut(picture: Pixels, centres: Floats, spans: Floats | float, side: int) -> Pixels:
    """Squares `spans` wide about each (x, y), resampled to `side` pixels."""
    patches = np.empty((len(centres), side, side, 3), np.uint8)
    widths = np.broadcast_to(spans, len(centres)).tolist()
    for index, ((x, y), span) in enumerate(zip(centres.tolist(), widths, strict=True)):
        fine = side * min(4, max(1, round(span / side + 0.1)))  # Or thin strokes would be missed.
        step = span / fine
        start = (step - span - 1) / 2
        patch = cv2.warpAffine(
            picture,
            np.array([[step, 0, x + start], [0, step, y + start]]),
            (fine, fine),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        if fine > side:
            patch = cv2.resize(patch, (side, side), interpolation=cv2.INTER_AREA)
        patches[index] = patch
    return patches


def cut_glyphs(picture: Pixels, centres: Floats, heights: Floats | float) -> Pixels:
    """Patches about letters whose capitals are `heights` high."""
    return cut(picture, centres, 2 * heights, SIDE)


def cut_corners(picture: Pixels, centres: Floats, pitch: float) -> Pixels:
    """The top right corners of the cells about `centres`."""
    return cut(picture, centres + _CORNER_OFFSET * pitch, _CORNER_SPAN * pitch, CORNER_SIDE)


def resample(
    picture: Pixels, corner: Point, step: Point, size: tuple[int, int], *, smooth: bool = True
) -> Pixels:
    """`size` pixels from `corner` on, each `step` of the picture's. Past its edges they go on.

    All three are given across and then down. Unless `smooth`, thin strokes may be missed.
    """
    start, steps = np.array(corner), np.array(step)
    if not smooth or steps.min() < _AVERAGED_STEP:
        place = np.column_stack([np.diag(steps), start + steps / 2 - 0.5])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return np.asarray(cv2.warpAffine(picture, place, size, None, flags, cv2.BORDER_REPLICATE))
    first = np.ceil(-start / steps).clip(0, size).astype(int)
    last = np.floor((picture.shape[1::-1] - start) / steps).clip(0, size).astype(int)
    if (last <= first).any():
        return resample(picture, corner, step, size, smooth=False)
    (left, top), (right, bottom) = (
        (start + end * steps).round().astype(int) for end in (first, last)
    )
    part = picture[top:bottom, left:right]
    # Halving is much the quickest way to average, and 16 samples to a pixel are plenty.
    halvings = 1 if steps.min() <= 2 * _AVERAGED_STEP else 2
    small = cv2.resize(part, ((last - first) << halvings).tolist())
    for _ in range(halvings):
        small = cv2.resize(small, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    (left, top), (right, bottom) = first.tolist(), (size - last).tolist()
    return np.asarray(cv2.copyMakeBorder(small, top, bottom, left, right, cv2.BORDER_REPLICATE))


def groups_of(flags: Flags) -> list[Flags]:
    """The sets of flagged cells that touch, the largest first."""
    count, labels = cv2.connectedComponents(flags.astype(np.uint8))
    return sorted((labels == n for n in range(1, count)), key=lambda group: -group.sum())


def cut_glyph_rows(picture: Pixels, at: Lattice, height: float) -> Pixels:
    """The patches of `cut_glyphs` about the middles of a lattice's cells, cut all at once."""
    pitch = np.array([at.cell_width, at.cell_height])
    stride = (pitch / (2 * height) * SIDE).round().astype(int)
    step = pitch / stride
    x, y = (at.centre((0, 0)) - step * SIDE / 2).tolist()
    width, tall = (stride * (at.columns - 1, at.rows - 1) + SIDE).tolist()
    sheet = resample(picture, (x, y), (step[0], step[1]), (width, tall))
    windows = sliding_window_view(sheet, (SIDE, SIDE, 3))[:: stride[1], :: stride[0]]
    return np.asarray(windows.reshape(-1, SIDE, SIDE, 3))
