"""The scene network, run in NumPy: what each cell of a board, and of its surroundings, holds.

It sees a whole board at once, too small to read, so it can weigh a cell's colour and edges
against the page, the frame and the sizes that boards have. `scripts/train_scene_network.py`
builds its weights from drawn scenes.
"""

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
"""Pixels to a cell, each way. The first layer sees a quarter of a cell at a time."""
UNIT = 1 / 32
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


class Judgement(NamedTuple):
    """Probabilities, by row and column."""

    holds: Floats
    """Of each of `Holds`."""
    well: Floats
    """That a cell lies within the board's walls, and no higher than the picture shows its well."""
    tower: Floats
    """That a letter is one of a SpellTower board."""


class Scene(NamedTuple):
    pixels: Pixels
    seen: Flags
    """Which of the pixels lie in the picture."""
    letters: Flags
    """The cells in which the glyph network sees a letter, be it the board's or not."""
    rare: Flags
    """Those that show a J, Q, X or Z."""
    photographed: bool

    def inputs(self) -> tuple[Indices, Flags]:
        """For each cell: its four quarters' numbers, in `UNIT`s, and what else is known of it."""
        (rows, columns), half = self.letters.shape, DETAIL // 2
        pixels = np.ascontiguousarray(self.pixels)
        tile, page = self.colours()
        edges = cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
        planes = [
            cv2.LUT(pixels, (_LEVELS / 2 - 64).astype(np.int8)),
            cv2.LUT(pixels, _steps_from(tile)),
            _greatest(cv2.LUT(pixels, abs(_steps_from(page)))),
            _greatest(cv2.LUT(edges, _steps_from(np.zeros(1)))) - np.int8(1 / UNIT),
        ]
        # A pixel's eight numbers move as one item, which is far quicker.
        merged = np.asarray(cv2.merge(planes)).view(np.int64)[..., 0] * self.seen
        quarters = merged.reshape(rows, 2, half, columns, 2, half).transpose(0, 3, 1, 4, 2, 5)
        known = np.dstack([self.letters, self.rare, np.full_like(self.rare, self.photographed)])
        return quarters.reshape(rows, columns, 4, -1).view(np.int8), known

    def colours(self) -> tuple[Floats, Floats]:
        """The usual colour beside the letters, and just above the highest in each column."""
        letters = self.letters if self.letters.any() else ~self.letters
        rows, columns = np.nonzero(letters)
        tiles = self.pixels[DETAIL * rows + DETAIL - 2, DETAIL * columns + 1]
        (standing,) = np.nonzero(letters.any(axis=0))
        tops = DETAIL * letters.argmax(axis=0)[standing] - 2
        pages = self.pixels[tops.clip(0), DETAIL * standing + DETAIL // 2]
        return np.sort(tiles, axis=0)[len(tiles) // 2], np.sort(pages, axis=0)[len(pages) // 2]


def judge_scene(scene: Scene) -> Judgement:
    (quarters, known), weights = scene.inputs(), _weights()
    rows, columns = scene.letters.shape

    def dense(name: str, values: Floats, block: int = 0) -> Floats:
        return np.asarray(weights[name][block] @ values + weights[f"{name}_bias"][block])

    inputs = quarters.reshape(rows * columns * 4, -1).T * np.float32(UNIT)
    hidden = _relu(dense("quarter", inputs)).reshape(-1, rows * columns, 4).transpose(2, 0, 1)
    cells = dense("cell", np.vstack([*hidden, known.reshape(rows * columns, -1).T]))
    for block, (down, across) in enumerate(zip(*_line_weights(rows, columns), strict=True)):
        first, second = _relu(dense("tell", cells, block)).reshape(2, -1, rows, columns)
        heard = np.vstack([down @ first, second @ across]).reshape(cells.shape)
        cells += dense("add", _relu(dense("weigh", np.vstack([cells, heard]), block)), block)
    scores = dense("last", cells).T.reshape(rows, columns, -1)
    well, tower = np.moveaxis((1 + np.tanh(scores[..., len(Holds) :] / 2)) / 2, -1, 0)
    return Judgement(softmax(scores[..., : len(Holds)]), well, tower)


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


def _relu(values: Floats) -> Floats:
    return np.maximum(values, 0, out=values)


@lru_cache(maxsize=4)
def _line_weights(rows: int, columns: int) -> tuple[Floats, Floats]:
    """For each block and channel, the matrices that sum along a column and along a row."""
    down, across = np.pad(_weights()["lines"], ((0, 0), (0, 0), (0, 0), (0, 1)))
    return down.take(offsets(rows), axis=-1), across.take(offsets(columns), axis=-1)


@cache
def _weights() -> dict[str, Floats]:
    with np.load(WEIGHTS) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}
