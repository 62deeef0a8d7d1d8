"""Cuts small squares from a picture and turns them into ink on a plain ground.

Each square is judged by its own colours, so light, dark and coloured tiles come out alike.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from spellhelper.geometry import Pixels

Floats: TypeAlias = NDArray[np.floating[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.integer[Any]]

SIDE = 32
"""The side of a glyph patch, which spans two capital heights."""
CORNER_SIDE = 24
_CORNER_SPAN = 0.56
_CORNER_OFFSET = np.array([0.28, -0.28])
_FAINTEST_INK = 16.0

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
    """For each patch: its ground colour, and the direction and strength of its ink."""

    ground: Floats
    axis: Floats
    """RGB weights that measure ink."""
    contrast: Floats

    @classmethod
    def of(cls, patches: Pixels) -> Palette:
        count = len(patches)
        ground = median_colour(patches[:, _SURROUND])
        middle = (patches[:, 7:25, 8:24].reshape(count, 288, 3) - ground[:, None]) @ _OPPONENTS.T
        weight = np.einsum("npc,npc->np", middle, middle)
        direction = ((weight * weight)[:, None] @ middle)[:, 0].astype(np.float64)
        direction[:, 0] += 1e-6
        unit = (direction / np.linalg.norm(direction, axis=1, keepdims=True)).astype(np.float32)
        strength = (middle @ unit[:, :, None])[:, :, 0]
        return cls(ground, unit @ _OPPONENTS, np.partition(strength, -10, axis=1)[:, -10])

    @property
    def light_ink(self) -> Flags:
        return np.asarray(self.axis.sum(axis=1) > 0)

    def ink(self, patches: Pixels) -> Floats:
        """The patches with 0 for the ground and about 1 for the letter."""
        count, side = patches.shape[:2]
        axis = self.axis / np.maximum(self.contrast, _FAINTEST_INK)[:, None]
        ink = (patches.reshape(count, side * side, 3).astype(np.float32) @ axis[:, :, None])[..., 0]
        ink -= (self.ground * axis).sum(axis=1, keepdims=True)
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
