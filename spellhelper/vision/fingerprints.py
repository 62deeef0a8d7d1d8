"""Prints: small pictures of glyphs, by which one glyph is known again."""

from collections.abc import Sequence
from itertools import repeat

import cv2
import numpy as np

from spellhelper.geometry import Pixels
from spellhelper.vision.patches import SIDE, Floats

FINGERPRINT_SIDE = 22
SAME_SHAPE = 0.36
"""Prints closer than this show one glyph."""


def take_fingerprints(ink: Floats) -> Pixels:
    """Each glyph centred on its weight and softened, so that its copies differ little."""
    strokes = (ink.astype(np.float32) - 0.2).clip(0, 1)
    strokes[:, :5] = strokes[:, -4:] = strokes[:, :, :5] = strokes[:, :, -5:] = 0
    weight = strokes.sum(axis=(1, 2)) + 1e-6
    places = np.arange(SIDE)
    xs, ys = strokes.sum(axis=1) @ places / weight, strokes.sum(axis=2) @ places / weight
    if not len(ink):
        return np.empty((0, FINGERPRINT_SIDE**2), np.uint8)
    # The glyphs' rims are empty, so they can be softened in one stack.
    stack = cv2.GaussianBlur(strokes.reshape(-1, SIDE), (5, 5), 1).reshape(strokes.shape)
    middles = zip(xs.tolist(), ys.tolist(), strict=True)
    soft = np.array([*map(cv2.getRectSubPix, stack, repeat((FINGERPRINT_SIDE,) * 2), middles)])
    soft = soft.reshape(len(ink), -1)
    return np.asarray(soft * (255 / (soft.max(axis=1, keepdims=True) + 1e-6)), np.uint8)


def distances(prints: Pixels, other: Pixels) -> Floats:
    """The greatest local difference, from 0 to 1: a Q's tail counts for as much as a whole bar."""
    return np.asarray((np.maximum(prints, other) - np.minimum(prints, other)).max(axis=-1) / 255)


def nearest(prints: Sequence[Pixels], other: Pixels, limit: float) -> int | None:
    """The place of the print most like another, if it is closer than `limit`."""
    if not prints:
        return None
    apart = distances(np.array(prints), other)
    return int(apart.argmin()) if apart.min() < limit else None
