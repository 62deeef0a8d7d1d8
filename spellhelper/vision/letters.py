"""Finds the letters that stand alone in a picture, of any size and either polarity."""

from __future__ import annotations

from collections.abc import Iterable

import cv2
import numpy as np

from spellhelper.geometry import Pixels
from spellhelper.vision.network import Kind, judge_glyphs
from spellhelper.vision.patches import Flags, Floats, Palette, cut_glyphs

X, Y, HEIGHT, WIDTH, LIGHT = range(5)
"""The columns of an array of blobs. X and Y are the middle of a blob's box."""

_STROKE = np.ones((9, 9), np.uint8)
_NEARBY = np.ones((5, 5), np.uint8)
_FAINTEST = 9
_SHORTEST, _SHORTEST_WHEN_HALVED, _TALLEST = 7, 11, 27
_MOST_BLOBS = 3000


def pyramid(picture: Pixels) -> list[Pixels]:
    """The picture in grey, at full size and halved again and again."""
    levels = [np.asarray(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), np.uint8)]
    while min(levels[-1].shape) >= 6 * _SHORTEST_WHEN_HALVED:
        half = cv2.resize(levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        levels.append(np.asarray(half, np.uint8))
    return levels


def find_letters(picture: Pixels, levels: Iterable[tuple[int, Pixels]]) -> Floats:
    """The blobs that read as letters, on some numbered levels of the picture's pyramid."""
    found = [np.empty((0, 5))]
    for level, grey in levels:
        for light in (False, True):
            blobs = _blobs(grey, light, _SHORTEST_WHEN_HALVED if level else _SHORTEST)
            found.append(blobs[~_crowded(blobs)] * ([2**level] * 4 + [1]))
    blobs = np.concatenate(found)
    blobs = blobs[np.argsort(-_peer_counts(blobs), kind="stable")[:_MOST_BLOBS]]
    patches = cut_glyphs(picture, blobs[:, :2], blobs[:, HEIGHT])
    palette = Palette.of(patches)
    inked = palette.light_ink == blobs[:, LIGHT]  # Or the blob is a hole in a letter.
    inked &= palette.contrast > _FAINTEST
    shapes = judge_glyphs(palette.ink(patches)[inked])
    sureness = shapes.kind[:, [Kind.CAPITAL, Kind.LOWER]].sum(axis=1) * shapes.letter.max(axis=1)
    return without_repeats(blobs[inked][sureness > 0.6])


def without_repeats(blobs: Floats) -> Floats:
    """Keep one blob of each letter that was found on two levels."""
    x, y, height = blobs[:, :3].T.astype(np.float32)
    same = np.maximum(abs(x - x[:, None]), abs(y - y[:, None])) < 0.25 * height
    same &= abs(height - height[:, None]) < 0.25 * height
    return np.asarray(blobs[~np.tril(same, -1).any(axis=1)])


def _blobs(grey: Pixels, light: bool, shortest: int) -> Floats:
    strokes = cv2.morphologyEx(grey, cv2.MORPH_TOPHAT if light else cv2.MORPH_BLACKHAT, _STROKE)
    level = cv2.convertScaleAbs(cv2.dilate(strokes, _NEARBY), alpha=0.4, beta=_FAINTEST / 2)
    mask = cv2.compare(strokes, level, cv2.CMP_GT)
    _, _, stats, _ = cv2.connectedComponentsWithStats(mask)
    left, top, width, height, area = stats[1:].T
    blobs = np.column_stack(
        [left + width / 2, top + height / 2, height, width, np.full(len(left), light)]
    )
    sized = (height >= shortest) & (height <= _TALLEST) & (width <= 1.7 * height)
    return np.asarray(blobs[sized & (area >= height)])


def _crowded(blobs: Floats) -> Flags:
    """Which blobs nearly touch a neighbour on their line, as letters do in running text."""
    crowded = np.zeros(len(blobs), bool)
    baseline = blobs[:, Y] + blobs[:, HEIGHT] / 2
    for shift in (0, 2):
        line = (baseline + shift) // 4
        order = np.lexsort((blobs[:, X], line))
        first, second = blobs[order[:-1]], blobs[order[1:]]
        gap = second[:, X] - first[:, X] - (first[:, WIDTH] + second[:, WIDTH]) / 2
        low, high = np.sort([first[:, HEIGHT], second[:, HEIGHT]], axis=0)
        close = (np.diff(line[order]) == 0) & (gap < 0.3 * high) & (gap > -2) & (high < 1.6 * low)
        crowded[order[:-1][close]] = crowded[order[1:][close]] = True
    return crowded


def _peer_counts(blobs: Floats) -> Floats:
    """How many blobs of about its size share each blob's row and column: few, for a photograph."""
    size = np.round(np.log(blobs[:, HEIGHT]) / np.log(1.25))
    peers = np.ones(len(blobs))
    for axis in (X, Y):
        key = size * 1e6 + blobs[:, axis] // (0.3 * 1.25**size)
        _, group, counts = np.unique(key, return_inverse=True, return_counts=True)
        peers *= counts[group]
    return peers
