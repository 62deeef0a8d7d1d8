"""Comparing colours. A difference is that of the channel which differs most, from 0 to 255."""

from __future__ import annotations

import cv2
import numpy as np

from spellhelper.geometry import Pixels
from spellhelper.vision.patches import Floats, median_colour

IDENTICAL = 5
"""Within the noise of a good JPEG."""
SAME = 10
SIMILAR = 25
"""As one colour is in a gradient, or after a poor JPEG."""
DISTINCT = 40
"""Past this, two tiles were meant to look different."""

_MOST_COMPARED = 200
_SAMPLES_ACROSS = 7


def difference(colours: Floats, others: Floats) -> Floats:
    apart = abs(colours - others)
    return np.asarray(np.maximum(np.maximum(apart[..., 0], apart[..., 1]), apart[..., 2]))


def pixel_difference(pixels: Pixels, others: Pixels) -> Pixels:
    """The difference of two pictures of one size."""
    red, green, blue = cv2.split(cv2.absdiff(pixels, others))
    return np.asarray(cv2.max(cv2.max(red, green), blue), np.uint8)


def commonest(colours: Floats) -> Floats:
    """The colour that most others are close to; black if there are none."""
    if not len(colours):
        return np.zeros(3)
    colours = colours[:: len(colours) // _MOST_COMPARED + 1]
    close = difference(colours, colours[:, None]) < SAME
    return np.asarray(np.median(colours[close[close.sum(axis=1).argmax()]], axis=0))


def colour_at(picture: Pixels, x: float, y: float, width: float, height: float) -> Floats | None:
    """The median colour of a strip about (x, y); None if it is outside the picture."""
    left, top = round(x - width / 2), round(y - height / 2)
    right, bottom = max(left + 1, round(x + width / 2)), max(top + 1, round(y + height / 2))
    strip = picture[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]
    if not strip.size:
        return None
    down, across = (length // _SAMPLES_ACROSS + 1 for length in strip.shape[:2])
    return np.asarray(median_colour(strip[::down, ::across].reshape(1, -1, 3))[0])
