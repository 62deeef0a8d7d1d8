"""Evens out a photograph's light, by what it did to the tiles round the letters."""

import cv2
import numpy as np

from spellhelper.geometry import Pixels, Points
from spellhelper.vision.patches import Floats, Palette, cut_glyphs

_MOST_SAMPLES = 250
_WHITE = 238
_MOST_GAIN = 2.6
_CAST = 0.72
"""A light tile whose weakest channel has this share of its strongest is white in tinted light."""
_BLACK = 4
"""Added before taking logarithms."""
_STIFFNESS = np.diag([1e-6, 0.05, 0.05, 0.5, 0.5, 0.5])
_SAME_HUE = 0.07
_ONE_HUE = 0.6
"""Where fewer of the tiles than this share a hue, they tell nothing of the light."""
_SHADOW = 0.1
"""A tenth of the tiles are this much off the smooth fall of light, if a shadow lies on them."""
_FEWEST_IN_SHADOW = 25
_SHADOW_CAPITAL = 8
"""The height of letters, in pixels, at the scale where shadows are measured."""
_SMALLEST_SHADOW = 4
"""In capital heights: wide enough for a blank tile not to pass for one."""
_FIELD_SIDE = 24


def evened(flat: Pixels, letters: Points, capital: float) -> Pixels:
    """A flattened picture, as if its tiles had one colour all over the board.

    Light tiles suffer most from shade, which multiplies, and dark ones from glare, which adds.
    """
    letters = letters[:: len(letters) // _MOST_SAMPLES + 1]
    patches = cut_glyphs(flat, letters, capital)
    palette = Palette.of(patches)
    grounds, dark = np.log(palette.background + _BLACK), palette.light_ink.mean() > 0.5
    hues = grounds - grounds.mean(axis=1, keepdims=True)
    usual = abs(hues - np.median(hues, axis=0)).max(axis=1) < _SAME_HUE * (1 + 2 * dark)
    if usual.mean() < _ONE_HUE:
        return flat
    size = flat.shape[1], flat.shape[0]
    steps = (np.arange(_FIELD_SIDE) + 0.5) / _FIELD_SIDE
    nodes = np.stack(np.meshgrid(steps * size[0], steps * size[1]), axis=-1)
    smooth, misses = _smooth_field(letters[usual], grounds[usual], nodes, capital)
    field = np.exp(smooth) - _BLACK
    tile = np.median(palette.background[usual], axis=0)
    if dark:
        ink = max(np.percentile(patches.max(axis=(1, 2, 3)), 95), 1)
        gain = float(np.clip(_WHITE / ink, 1, _MOST_GAIN**0.5))
        lift = cv2.resize((tile - field).astype(np.float32), size)
        return np.asarray(cv2.addWeighted(flat, gain, lift, gain, 0, dtype=cv2.CV_8U))
    if usual.sum() >= _FEWEST_IN_SHADOW and np.percentile(misses, 90) > _SHADOW:
        field = _shadowed(flat, field, capital)
    # A coloured tile may be much darker than the screen's white, which must not be burnt.
    brightest = max(tile.max(), np.percentile(flat[::8, ::8].max(axis=2), 98))
    level = tile if tile.min() > _CAST * tile.max() else np.full(3, brightest)
    gains = tile * np.minimum(_WHITE / level.clip(1), _MOST_GAIN) / field.clip(1)
    spread = cv2.resize(gains.astype(np.float32), size)
    return np.asarray(cv2.multiply(flat, spread, dtype=cv2.CV_8U))


def _smooth_field(
    letters: Points, grounds: Floats, nodes: Points, capital: float
) -> tuple[Floats, Floats]:
    """The tiles' colour at some nodes, and how far each tile's brightness is from that surface."""
    middle, reach = letters.mean(axis=0), np.ptp(letters, axis=0).max() / 2 + capital
    nodes = nodes.clip(letters.min(axis=0) - 2 * capital, letters.max(axis=0) + 2 * capital)
    terms = _terms((letters - middle) / reach)
    fit = _fitted(terms, grounds)
    return _terms((nodes - middle) / reach) @ fit, abs((grounds - terms @ fit).mean(axis=1))


def _shadowed(flat: Pixels, field: Floats, capital: float) -> Floats:
    """A smooth field with the shadows that lie on the page. A median keeps their edges."""
    scale = _SHADOW_CAPITAL / capital
    small = cv2.resize(flat, None, None, scale, scale, cv2.INTER_LINEAR)
    ground = cv2.medianBlur(small, _SMALLEST_SHADOW * _SHADOW_CAPITAL + 1)
    field = np.asarray(cv2.resize(field, ground.shape[1::-1]), np.float64)
    share = ground.sum(axis=2, keepdims=True) / field.sum(axis=2, keepdims=True).clip(1)
    return np.asarray(field * share.clip(1 / _MOST_GAIN, _MOST_GAIN))


def _terms(places: Floats) -> Floats:
    x, y = np.moveaxis(places, -1, 0)
    return np.stack([np.ones_like(x), x, y, x * x, x * y, y * y], axis=-1)


def _fitted(terms: Floats, samples: Floats) -> Floats:
    """A quadratic surface through most of the samples."""
    misses = abs(samples - np.median(samples, axis=0)).max(axis=1)
    for _ in range(4):
        weighted = terms.T / (1 + (misses / (3 * np.median(misses) + 0.005)) ** 2) ** 2
        fit = np.linalg.solve(weighted @ terms + _STIFFNESS, weighted @ samples)
        misses = abs(samples - terms @ fit).max(axis=1)
    return np.asarray(fit)
