"""Two small convolutional networks, run in NumPy: one for glyphs, one for corner digits.

`scripts/train_networks.py` builds their weights from open fonts.
"""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache

import numpy as np

from spellhelper.storage import PACKAGE_DATA
from spellhelper.vision.patches import Floats

WEIGHTS = PACKAGE_DATA / "networks.npz"
STRIDES = {"glyph": (2, 2, 1, 2), "corner": (2, 1, 2, 2)}
"""Of each network's convolutions, which are followed by two dense layers."""
ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
ONE_WAY_UP = "ABDFGJKPQRTY"
"""The capitals that are like no letter when they are turned."""
HIDDEN_CORNER = 10
"""Corner classes are 0 for no digit, the digits 1 to 9, and this one."""
ACCENTS = ("", *"\u0301\u0300\u0302\u0308\u0303\u030a\u0327\u030c\u0328\u0307\u0306")
"""None, acute, grave, circumflex, diaeresis, tilde, ring, cedilla, caron, ogonek, dot, breve."""
_BATCH = 32  # Small enough to stay in the processor's cache.


class Kind(IntEnum):
    """What a glyph patch holds."""

    CAPITAL = 0
    LOWER = 1
    DIGIT = 2
    PAIR = 3
    JUNK = 4
    PLAIN = 5


HEADS = {"glyph": (len(ALPHABET), len(Kind), 2, 2, len(ACCENTS)), "corner": (HIDDEN_CORNER + 1,)}
"""The number of classes in each of a network's answers."""


@dataclass(frozen=True, slots=True)
class Shapes:
    """The glyph network's probabilities, a row for each patch."""

    letter: Floats
    kind: Floats
    star: Floats
    hidden: Floats
    """That something hides part of the letter. A pointer or a selection line does not count."""
    accent: Floats

    @property
    def confidence(self) -> Floats:
        """That the patch holds one letter, and that it is the likeliest."""
        single = self.kind[..., Kind.CAPITAL] + self.kind[..., Kind.LOWER]
        return np.asarray(single * self.letter.max(axis=-1))


def judge_glyphs(ink: Floats) -> Shapes:
    heads = np.split(_run("glyph", ink), np.cumsum(HEADS["glyph"])[:-1], axis=1)
    letter, kind, star, hidden, accent = map(softmax, heads)
    return Shapes(letter, kind, star[:, 1], hidden[:, 1], accent)


def judge_corners(ink: Floats) -> Floats:
    return softmax(_run("corner", ink))


def softmax(scores: Floats) -> Floats:
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


@cache
def _layers(network: str) -> list[tuple[Floats, Floats]]:
    with np.load(WEIGHTS) as stored:
        return [
            (stored[f"{network}.{n}.weight"].astype(np.float32), stored[f"{network}.{n}.bias"])
            for n in range(len(STRIDES[network]) + 2)
        ]


def _run(network: str, ink: Floats) -> Floats:
    *convolutions, (hidden, hidden_bias), (last, last_bias) = _layers(network)
    features = np.empty((len(ink), len(hidden)), np.float32)
    for start in range(0, len(ink), _BATCH):
        maps = ink[start : start + _BATCH, :, :, None].astype(np.float32)
        for (weight, bias), stride in zip(convolutions, STRIDES[network], strict=True):
            maps = _convolve(maps, weight, bias, stride)
        features[start : start + _BATCH] = maps.reshape(len(maps), len(hidden))
    return np.asarray(np.maximum(features @ hidden + hidden_bias, 0) @ last + last_bias)


def _convolve(maps: Floats, weight: Floats, bias: Floats, stride: int) -> Floats:
    count, side, _, depth = maps.shape
    size, margin = len(weight), len(weight) // 2
    padded = np.zeros((count, side + 2 * margin, side + 2 * margin, depth), np.float32)
    padded[:, margin:-margin, margin:-margin] = maps
    # Each row of a window is copied as one item, which is far quicker than number by number.
    out, (patch, row, pixel, _) = side // stride, padded.strides
    steps = (patch, row * stride, pixel * stride, row)
    rows = np.ndarray((count, out, out, size), f"V{size * pixel}", padded, strides=steps)
    windows = rows.copy().view(np.float32).reshape(-1, size * size * depth)
    result = (windows @ weight.reshape(-1, len(bias))).reshape(count, -1)
    result += np.tile(bias, out * out)
    np.maximum(result, np.zeros_like(result[0]), out=result)
    return np.asarray(result.reshape(count, out, out, -1))
