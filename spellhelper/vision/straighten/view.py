"""What straightening hands on: a picture in which a board may stand upright."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from spellhelper.geometry import Box, Pixels, Warp, crop
from spellhelper.vision.patches import Floats

_MAP_STEP = 8
"""A warp is smooth, so it is worked out at every so many pixels and interpolated between."""


@dataclass(frozen=True, slots=True)
class View:
    """A picture as it is, or flattened."""

    pixels: Pixels
    original_size: tuple[int, int]
    """Width and height."""
    warp: Warp | None = None
    photographed: bool = False
    """Whether the colours are a camera's, and so only roughly the game's."""
    letters: Floats | None = None
    """The letters by which it was flattened, as blobs."""

    def shows(self, points: ArrayLike) -> NDArray[np.bool_]:
        """Which (x, y) of this view lie in the original picture."""
        there = self.warp.to_original(points) if self.warp else np.asarray(points)
        return np.asarray(((there >= 0) & (there <= self.original_size)).all(axis=-1))


def view_of(picture: Pixels, warp: Warp | None) -> View:
    """A picture as a warp flattens it, or as it is."""
    size = picture.shape[1], picture.shape[0]
    return View(flatten(picture, warp), size, warp, warp is not None)


def flatten(original: Pixels, warp: Warp | None) -> Pixels:
    """The flattened picture, or with no warp the original. Past its edges, their colours go on."""
    if warp is None:
        return original
    area = _area(original, warp)
    if area is None:
        return np.zeros((warp.height, warp.width, original.shape[2]), np.uint8)
    source, _ = crop(original, area)
    middle = np.array([warp.width, warp.height]) / 2
    step = np.linalg.norm(np.subtract(*warp.to_original([middle, middle + 1]))) / 2**0.5
    # Detail finer than the flattened picture's pixels would come back as moiré.
    halvings = max(0, round(float(np.log2(step))))
    for _ in range(halvings):
        source = np.asarray(cv2.pyrDown(source))
    # One step to spare on each side, where enlarging the map cannot interpolate.
    xs, ys = (
        (np.arange(-1, length // _MAP_STEP + 2) + 0.5) * _MAP_STEP
        for length in (warp.width, warp.height)
    )
    coarse = warp.to_original(np.stack(np.meshgrid(xs, ys), axis=-1)) - area[:2] - 0.5
    across, down = (
        cv2.resize(axis, None, fx=_MAP_STEP, fy=_MAP_STEP)[
            _MAP_STEP : _MAP_STEP + warp.height, _MAP_STEP : _MAP_STEP + warp.width
        ]
        for axis in np.moveaxis(coarse / 2**halvings, -1, 0).astype(np.float32)
    )
    flat = cv2.remap(source, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(flat)


def _area(original: Pixels, warp: Warp) -> Box | None:
    """The part of the original that the flattened picture shows."""
    xs, ys = np.meshgrid(np.linspace(0, warp.width, 9), np.linspace(0, warp.height, 9))
    points = warp.to_original(np.column_stack([xs.ravel(), ys.ravel()]))
    left, top = np.floor(points.min(axis=0)).astype(int).tolist()
    right, bottom = np.ceil(points.max(axis=0)).astype(int).tolist()
    whole = Box(0, 0, original.shape[1], original.shape[0])
    return whole.overlap(Box(left, top, right - left, bottom - top))
