"""Prints: small pictures of glyphs, by which one glyph is known again."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from spellhelper.geometry import Pixels
from spellhelper.vision.patches import SIDE, Floats

PRINT_SIDE = 22
SAME_SHAPE = 0.36
"""Prints closer than this show one glyph."""


def take_prints(ink: Floats) -> Pixels:
    """Each glyph centred on its weight and softened, so that its copies differ little."""
    strokes = (ink.astype(np.float32) - 0.2).clip(0, 1)
    strokes[:, :5] = strokes[:, -4:] = strokes[:, :, :5] = strokes[:, :, -5:] = 0
    weight = strokes.sum(axis=(1, 2)) + 1e-6
    places = np.arange(SIDE)
    xs, ys = strokes.sum(axis=1) @ places / weight, strokes.sum(axis=2) @ places / weight
    prints = np.empty((len(ink), PRINT_SIDE**2), np.uint8)
    for index, (glyph, x, y) in enumerate(zip(strokes, xs.tolist(), ys.tolist(), strict=True)):
        soft = cv2.getRectSubPix(cv2.GaussianBlur(glyph, (5, 5), 1), (PRINT_SIDE,) * 2, (x, y))
        prints[index] = soft.ravel() * (255 / (soft.max() + 1e-6))
    return prints


def distances(prints: Pixels, other: Pixels) -> Floats:
    """The greatest local difference, from 0 to 1: a Q's tail counts for as much as a whole bar."""
    return np.asarray((np.maximum(prints, other) - np.minimum(prints, other)).max(axis=-1) / 255)


def nearest(prints: Sequence[Pixels], other: Pixels, limit: float) -> int | None:
    """The place of the print most like another, if it is closer than `limit`."""
    if not prints:
        return None
    apart = distances(np.array(prints), other)
    return int(apart.argmin()) if apart.min() < limit else None
