"""The scene network, run in NumPy: what each cell of a board, and of its surroundings, holds.

It sees a whole board at once, too small to read, so it can weigh a cell's colour and edges
against the page, the frame and the sizes that boards have. `scripts/train_scene_network.py`
builds its weights from drawn scenes.
"""

from __future__ import annotations

from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike

from spellhelper.geometry import Pixels
from spellhelper.storage import PACKAGE_DATA
from spellhelper.vision.network import softmax
from spellhelper.vision.patches import Flags, Floats, Indices

WEIGHTS = PACKAGE_DATA / "scene-network.npz"
DETAIL = 8
"""Pixels to a cell, each way. The first layers see a quarter of a cell at a time."""
UNIT = 1 / 32
BLOCKS = 5
REACH = 16
"""In cells: how far along its column and its row each block looks."""
_LEVELS = np.arange(256, dtype=np.float32)
_FINEST_STEP = 5
"""Differences of colour count in full up to about this, and by their logarithm from there on."""


class Holds(IntEnum):
    NOTHING = 0
    """An empty cell, or one outside the board."""
    LETTER = 1
    BLANK = 2
    HIDDEN = 3
    """A tile under a cover, or past the picture's edge."""


class Scene(NamedTuple):
    pixels: Pixels
    seen: Flags
    """Which of the pixels lie in the picture."""
    letters: Flags
    """The cells in which the board's letters were found."""
    photographed: bool

    def inputs(self) -> tuple[Indices, Flags]:
        """For each cell: its four quarters' numbers, in `UNIT`s, and what else is known of it."""
        (rows, columns), half = self.letters.shape, DETAIL // 2
        pixels = np.ascontiguousarray(self.pixels)
        tile, page = self._colours()
        edges = cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
        planes = [
            cv2.LUT(pixels, (_LEVELS / 2 - 64).astype(np.int8)),
            cv2.LUT(pixels, _steps_from(tile)),
            _greatest(cv2.LUT(pixels, abs(_steps_from(page)))),
            _greatest(cv2.LUT(edges, _steps_from(np.zeros(3)))) - np.int8(1 / UNIT),
        ]
        # A pixel's eight numbers move as one item, which is far quicker.
        merged = np.asarray(cv2.merge(planes)).view(np.int64)[..., 0] * self.seen
        quarters = merged.reshape(rows, 2, half, columns, 2, half).transpose(0, 3, 1, 4, 2, 5)
        known = np.dstack([self.letters, np.full_like(self.letters, self.photographed)])
        return quarters.reshape(rows, columns, 4, -1).view(np.int8), known

    def _colours(self) -> tuple[Floats, Floats]:
        """The usual colour beside the letters, and just above the highest in each column."""
        rows, columns = np.nonzero(self.letters)
        tiles = self.pixels[DETAIL * rows + DETAIL - 2, DETAIL * columns + 1]
        (standing,) = np.nonzero(self.letters.any(axis=0))
        tops = DETAIL * self.letters.argmax(axis=0)[standing] - 2
        pages = self.pixels[tops.clip(0), DETAIL * standing + DETAIL // 2]
        return np.median(tiles, axis=0), np.median(pages, axis=0)


def judge_scene(scene: Scene) -> Floats:
    """For each row and column, the probability of each of `Holds`."""
    quarters, known = scene.inputs()
    hidden = _relu(_dense("quarter", quarters * np.float32(UNIT)))
    cells = _dense("cell", np.dstack([hidden.reshape(*known.shape[:2], -1), known]))
    for name in (f"blocks.{number}" for number in range(BLOCKS)):
        down, across = np.split(_relu(_dense(f"{name}.told", cells)), 2, axis=-1)
        down = _spread(f"{name}.down", down)
        across = _spread(f"{name}.across", across.swapaxes(0, 1)).swapaxes(0, 1)
        weighed = _relu(_dense(f"{name}.weigh", np.dstack([cells, down, across])))
        cells += _dense(f"{name}.add", weighed)
    return softmax(_dense("last", cells))


def offsets(length: int) -> Indices:
    """For each pair of places on a line, the index of their weight. The last stands for too far."""
    apart = np.arange(length) - np.arange(length)[:, None]
    return np.where(abs(apart) <= REACH, apart + REACH, 2 * REACH + 1)


def _steps_from(colour: Floats) -> Indices:
    """A table for `cv2.LUT`, of how far each level is from a colour's."""
    steps = np.arcsinh((_LEVELS[:, None] - colour) / _FINEST_STEP) / 2
    return np.asarray((steps[None] / UNIT).round(), np.int8)


def _greatest(channels: ArrayLike) -> Indices:
    red, green, blue = cv2.split(np.asarray(channels))
    return np.asarray(np.maximum(np.maximum(red, green), blue))


def _spread(name: str, cells: Floats) -> Floats:
    """Each channel's weighted sums along the first axis."""
    channels = np.ascontiguousarray(cells.transpose(2, 0, 1))
    return np.asarray(_line_weights(name, len(cells)) @ channels).transpose(1, 2, 0)


@lru_cache(maxsize=4 * BLOCKS)
def _line_weights(name: str, length: int) -> Floats:
    weights = np.pad(_weights()[name], ((0, 0), (0, 1)))
    return np.ascontiguousarray(weights[:, offsets(length)])


def _dense(name: str, values: Floats) -> Floats:
    weight, bias = _weights()[f"{name}.weight"], _weights()[f"{name}.bias"]
    sums = values.reshape(-1, values.shape[-1]) @ weight.T
    sums += bias
    return np.asarray(sums.reshape(*values.shape[:-1], -1))


def _relu(values: Floats) -> Floats:
    return np.maximum(values, 0, out=values)


@cache
def _weights() -> dict[str, Floats]:
    with np.load(WEIGHTS) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}
