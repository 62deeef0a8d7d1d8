"""What straightening hands on: a picture in which a board may stand upright."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spellhelper.geometry import Pixels, Warp


@dataclass(frozen=True, slots=True)
class View:
    """A picture as it is, or flattened."""

    pixels: Pixels
    original_size: tuple[int, int]
    """Width and height."""
    warp: Warp | None = None
    photographed: bool = False
    """Whether the colours are a camera's, and so only roughly the game's."""

    def shows(self, points: ArrayLike) -> NDArray[np.bool_]:
        """Which (x, y) of this view lie in the original picture."""
        there = self.warp.to_original(points) if self.warp else np.asarray(points)
        return np.asarray(((there >= 0) & (there <= self.original_size)).all(axis=-1))


def view_of(picture: Pixels, warp: Warp | None) -> View:
    """A picture as a warp flattens it, or as it is."""
    size = picture.shape[1], picture.shape[0]
    return View(warp.flatten(picture) if warp else picture, size, warp, warp is not None)
