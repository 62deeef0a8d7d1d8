"""Finds the letters that stand alone in a picture, of any size, and tells which way up they are."""

from collections.abc import Iterable
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from spellhelper.geometry import Pixels
from spellhelper.vision.network import Kind, Shapes, judge_glyphs
from spellhelper.vision.patches import Flags, Floats, Palette, cut_glyphs

X, Y, HEIGHT, WIDTH, LIGHT = range(5)
"""The columns of an array of blobs. X and Y are the middle of a blob's box."""
SHORTEST, _SHORTEST_WHEN_HALVED, TALLEST = 7, 11, 27
"""The heights sought on one level of the pyramid, in its pixels."""

_STROKE = np.ones((9, 9), np.uint8)
_NEARBY = np.ones((5, 5), np.uint8)
_FAINTEST = 9
_STROKE_LEVEL = 0.4
"""A stroke ends where it falls to this share of its strongest pixel nearby."""
_GRAIN_LEVEL = 0.15
"""Marks so faint, beside the strokes further round them, are the grain of a tile."""
_MOST_BLOBS = 2000
_LEAST_CONFIDENCE = 0.6

# In letter heights.
_WIDEST = 1.7
_SAME_PLACE = 0.25
_GAP_IN_WORD, _INK_BESIDE = 0.25, 0.27
_WORD_BAND = (0.3, 0.9)
"""From a letter's top: where its neighbours in a word have ink."""
_SIZES_IN_WORD, _SIZE_STEP = 1.6, 1.25
_IN_LINE = 0.3
_CLEAR_LEAD = 0.4


def pyramid(picture: Pixels) -> list[Pixels]:
    """The picture in grey, at full size and halved again and again."""
    levels = [np.asarray(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), np.uint8)]
    while min(levels[-1].shape) >= 6 * _SHORTEST_WHEN_HALVED:
        half = cv2.resize(levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        levels.append(np.asarray(half, np.uint8))
    return levels


def find_letters(picture: Pixels, levels: Iterable[tuple[int, Pixels]]) -> Floats:
    """The blobs that read as letters, on some numbered levels of the picture's pyramid."""
    blobs, shapes = judge_blobs(picture, find_blobs(levels))
    return without_repeats(blobs[shapes.confidence > _LEAST_CONFIDENCE])


def find_blobs(levels: Iterable[tuple[int, Pixels]]) -> Floats:
    """The marks of a letter's size that stand apart, those in rows and columns first."""
    found = [np.empty((0, 5))]
    for level, grey in levels:
        for light in (False, True):
            blobs = _blobs(grey, light, _SHORTEST_WHEN_HALVED if level else SHORTEST)
            found.append(blobs * ([2**level] * 4 + [1]))
    blobs = np.concatenate(found)
    return np.asarray(blobs[np.argsort(-_peer_counts(blobs), kind="stable")[:_MOST_BLOBS]])


def blobs_at(middles: Floats, height: float) -> Floats:
    """Square blobs for letters whose places are already known."""
    blobs = np.zeros((len(middles), 5))
    blobs[:, [X, Y]], blobs[:, [HEIGHT, WIDTH]] = middles, height
    return blobs


def judge_blobs(picture: Pixels, blobs: Floats) -> tuple[Floats, Shapes]:
    """The blobs that are ink, rather than holes in letters, and the network's view of them."""
    patches = cut_glyphs(picture, blobs[:, :2], blobs[:, HEIGHT])
    palette = Palette.of(patches)
    inked = (palette.light_ink == blobs[:, LIGHT]) & (palette.contrast > _FAINTEST)
    return blobs[inked], judge_glyphs(palette.ink(patches)[inked])


def legibility(patches: Pixels) -> Floats:
    """The probability that each glyph patch holds a clear, upright letter."""
    return judge_glyphs(Palette.of(patches).ink(patches)).confidence


def without_repeats(blobs: Floats) -> Floats:
    """Keep one blob of each letter that was found on two levels."""
    x, y, height = blobs[:, :3].T.astype(np.float32)
    same = np.maximum(abs(x - x[:, None]), abs(y - y[:, None])) < _SAME_PLACE * height
    same &= abs(height - height[:, None]) < _SAME_PLACE * height
    return np.asarray(blobs[~np.tril(same, -1).any(axis=1)])


def _blobs(grey: Pixels, light: bool, shortest: int) -> Floats:
    strokes = cv2.morphologyEx(grey, cv2.MORPH_TOPHAT if light else cv2.MORPH_BLACKHAT, _STROKE)
    level = cv2.convertScaleAbs(
        cv2.dilate(strokes, _NEARBY), alpha=_STROKE_LEVEL, beta=_FAINTEST / 2
    )
    grain = cv2.convertScaleAbs(cv2.dilate(strokes, _STROKE), alpha=_GRAIN_LEVEL)
    mask = cv2.compare(strokes, cv2.max(level, grain), cv2.CMP_GT)
    boxes = cv2.connectedComponentsWithStats(mask)[2][1:, :4]
    _, _, width, height = boxes.T
    boxes = boxes[(height >= shortest) & (height <= TALLEST) & (width <= _WIDEST * height)]
    left, top, width, height = boxes[~_has_ink_beside(mask, boxes) & ~_in_words(boxes)].T
    return np.column_stack(
        [left + width / 2, top + height / 2, height, width, np.full(len(left), light)]
    )


def _has_ink_beside(mask: NDArray[Any], boxes: NDArray[Any]) -> Flags:
    """Which boxes have ink close beside them, as letters do in running text."""
    left, top, width, height = boxes.T[:, :, None, None]
    ys = top + (height * np.linspace(*_WORD_BAND, 5)[:, None]).astype(int)
    gaps = (height * np.linspace(0, _INK_BESIDE, 4)).astype(int) + 1
    sides = (left - gaps, left + width - 1 + gaps)
    inked = [mask[ys, xs.clip(0, mask.shape[1] - 1)].any(axis=2).sum(axis=1) for xs in sides]
    return np.asarray(np.maximum(*inked) >= 2)


def _in_words(boxes: NDArray[Any]) -> Flags:
    """Which boxes nearly touch another on their baseline."""
    left, top, width, height = boxes.T
    joined = np.zeros(len(boxes), bool)
    for shift in (0, 2):
        line = (top + height + shift) // 4
        order = np.lexsort((left, line))
        first, second = order[:-1], order[1:]
        gap = left[second] - left[first] - width[first]
        low, high = np.sort([height[first], height[second]], axis=0)
        close = (line[first] == line[second]) & (gap > -2) & (gap < _GAP_IN_WORD * high + 1.5)
        close &= high < _SIZES_IN_WORD * low
        joined[first[close]] = joined[second[close]] = True
    return joined


def _peer_counts(blobs: Floats) -> Floats:
    """How many blobs of about its size share each blob's row and column: few, for a photograph."""
    size = np.round(np.log(blobs[:, HEIGHT]) / np.log(_SIZE_STEP))
    peers = np.ones(len(blobs))
    for axis in (X, Y):
        key = size * 1e6 + blobs[:, axis] // (_IN_LINE * _SIZE_STEP**size)
        _, group, counts = np.unique(key, return_inverse=True, return_counts=True)
        peers *= counts[group]
    return peers


def readability(patches: Pixels) -> Floats:
    """The probability that each glyph patch holds a clear, upright letter or a digit.

    Digits count, or else a sudoku would read best upside down, where its 3 is an E.
    """
    shapes = judge_glyphs(Palette.of(patches).ink(patches))
    return np.asarray(shapes.confidence + shapes.kind[:, Kind.DIGIT])


def turn_votes(upright: Pixels, sideways: Pixels) -> Floats:
    """For 0 to 3 clockwise turns, how many glyph patches read well only once that is undone.

    Each glyph is given twice: cut to its height, and cut to its width. An O or an N has no vote.
    """
    patches = [np.rot90((upright, sideways)[turn % 2], turn, (1, 2)) for turn in range(4)]
    scores = readability(np.concatenate(patches)).reshape(4, -1)
    return np.asarray((scores - np.sort(scores, axis=0)[-2] > _CLEAR_LEAD).sum(axis=1), np.float64)
