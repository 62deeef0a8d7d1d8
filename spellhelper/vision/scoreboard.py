"""The numbers that change around a board from one picture to the next. One may be its score.

Lines of text are found by their edges, in any colours. Only those that differ go to Tesseract,
all on one sheet, so a busy screen costs no more than a bare one.
"""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import NamedTuple

import cv2
import numpy as np

from spellhelper.geometry import Box, Lattice, Pixels, Point, Warp, crop
from spellhelper.vision import tesseract
from spellhelper.vision.straighten.view import flatten

LARGEST_PITCH = 96
"""A picture with larger cells is reduced."""
LEAST_CONTRAST = 24
"""Between ink and its ground, in levels of one channel."""
LEAST_HEIGHT = 8
"""In pixels."""
MOST_HEIGHT = 2.0
"""In cells."""
LONGEST_LINE = 30
"""As a multiple of its height. A longer one is prose."""
MOST_LINES = 8
"""Of those that changed, the nearest are read."""
NOISE = 90
"""How far ink may differ, from 0 to 255, in two pictures of the same text."""

_ROW_HEIGHT = 32
_SHAPES = (1.0, 1), (1.3, 2), (0.8, 1)
"""Each line is read at these stretches and weights, which seldom make the same mistake."""
_NUMBER = re.compile(r"(?<![\d:])(?:\d{1,3}(?:[,.' ]\d{3})+|\d+)(?![\d%]|:\d)")
_OUR_GUESS = re.compile(r"unsure|\d\?")
"""Our own terminal or page may be in the picture, and must not bear itself out."""
_LIKE_DIGITS = str.maketrans("Il|![]Oo", "11111100")


class Change(NamedTuple):
    """A number that is new in a picture, and the one that it replaced."""

    old: int | None
    new: int
    is_clear: bool = True
    """Whether both were read alike twice."""
    place: Point = (0.0, 0.0)
    """The middle of its line, in cells from the board's bottom left corner."""


@dataclass(eq=False)
class _Text:
    """One line of it."""

    box: Box
    place: Point
    ink: Pixels
    """From 0 for the ground to 255."""
    readings: tuple[list[int], ...] = ()
    """Its numbers in each of the `_SHAPES`, once it has been read."""

    def looks_like(self, other: _Text) -> bool:
        return self.ink.shape == other.ink.shape and cv2.absdiff(self.ink, other.ink).max() < NOISE


class Surroundings:
    """What a picture shows besides its board."""

    def __init__(self, picture: Pixels, lattice: Lattice, warp: Warp | None = None) -> None:
        self._picture = flatten(picture, warp)
        zoom = min(1.0, LARGEST_PITCH / lattice.cell_height)
        if zoom < 1:
            reduced = cv2.resize(self._picture, None, None, zoom, zoom, cv2.INTER_AREA)
            self._picture = np.asarray(reduced, np.uint8)
        self._lattice = lattice.scaled(zoom)
        self._known: dict[Box, _Text] = {}

    def changes_since(self, earlier: Surroundings, near: Change | None = None) -> list[Change]:
        """The numbers that have changed, nearest the board first; or only those `near` one.

        Raises SetupError if there is text to read and no Tesseract.
        """
        olds, news = earlier._lines(near), self._lines(near)
        gone = [old for old in olds if not any(map(old.looks_like, news))]
        come = [new for new in news if not any(map(new.looks_like, olds))]
        middle = near.place if near else (self._lattice.columns / 2, -self._lattice.columns / 2)
        come = sorted(come, key=lambda new: math.dist(new.place, middle))[:MOST_LINES]
        pairs = [(_replaced_by(new, gone), new) for new in come]
        _read([text for text in dict.fromkeys(chain(*pairs)) if text and not text.readings])
        return [change for old, new in pairs for change in _changes(old, new)]

    def _lines(self, near: Change | None) -> list[_Text]:
        at, board = self._lattice, self._lattice.bounds
        whole = region = Box(0, 0, *self._picture.shape[1::-1])
        if near:
            y, reach = board.bottom + near.place[1] * at.cell_height, MOST_HEIGHT * at.cell_height
            region = Box(0, round(y - reach), whole.width, round(2 * reach))
        if not whole.overlap(region):
            return []
        for box in (boxes := _text_boxes(self._picture, region, at)):
            if box not in self._known:
                x = (box.left + box.width / 2 - board.left) / at.cell_width
                y = (box.top + box.height / 2 - board.bottom) / at.cell_height
                self._known[box] = _Text(box, (x, y), _ink(crop(self._picture, box.grown(1))[0]))
        return [self._known[box] for box in boxes]


def _changes(old: _Text | None, new: _Text) -> list[Change]:
    votes: Counter[tuple[int | None, int]] = Counter()
    for index, now in enumerate(new.readings):
        was = old.readings[index] if old else []
        come, gone = [n for n in now if n not in was], [n for n in was if n not in now]
        votes.update(zip(gone if len(gone) == len(come) else repeat(None), come, strict=False))
    return [Change(*pair, count > 1, new.place) for pair, count in votes.most_common()]


def _text_boxes(picture: Pixels, region: Box, lattice: Lattice) -> list[Box]:
    """The lines of text in a region, outside the board. They are glyphs that stand side by side."""
    pixels, region = crop(picture, region)
    red, green, blue = cv2.split(cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((2, 2))))
    edges = (cv2.max(cv2.max(red, green), blue) > LEAST_CONTRAST).astype(np.uint8)
    cv2.rectangle(edges, lattice.shifted(-region.left, -region.top).bounds.grown(2), 0, cv2.FILLED)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(edges)
    heights = stats[:, cv2.CC_STAT_HEIGHT]
    is_sized = (heights >= LEAST_HEIGHT) & (heights <= MOST_HEIGHT * lattice.cell_height)
    glyphs, bands = [], np.zeros_like(edges)
    for label in np.flatnonzero(is_sized[1:]) + 1:
        x, y, width, height = glyph = Box(*stats[label, :4].tolist())
        waist, reach = slice(y + height // 3, glyph.bottom - height // 3), round(0.6 * height)
        is_hollow = label not in labels[waist, x + width // 4 : glyph.right - width // 4]
        is_rule = height > max(1.5 * width, lattice.cell_height)
        # Round a label or an empty cell. A nought is narrower.
        is_frame = is_hollow and width > min(1.2 * height, 0.8 * lattice.cell_width)
        if not is_rule and not is_frame:
            glyphs.append(glyph)
            bands[waist, max(0, x - reach) : glyph.right + reach] = 1
    _, line_at = cv2.connectedComponents(bands)
    corners: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for x, y, width, height in glyphs:
        corners[line_at[y + height // 2, x]] += [(x, y), (x + width - 1, y + height - 1)]
    boxes = (
        Box(*cv2.boundingRect(np.add(at, region[:2], dtype=np.int32))) for at in corners.values()
    )
    return [box for box in boxes if box.width <= LONGEST_LINE * box.height]


def _ink(pixels: Pixels) -> Pixels:
    rim = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    ink = np.abs(pixels - np.median(rim, axis=0)) @ (0.3, 0.5, 0.2)
    return np.asarray(ink * 255 / max(ink.max(), 1), np.uint8)


def _replaced_by(new: _Text, gone: Sequence[_Text]) -> _Text | None:
    """The nearest line of about the same size."""
    alike = (old for old in gone if 0.6 < old.box.height / new.box.height < 1 / 0.6)
    return min(alike, key=lambda old: math.dist(old.place, new.place), default=None)


def _read(texts: Sequence[_Text]) -> None:
    """Give each line its `readings`, with one call."""
    if not texts:
        return
    rows = [_row(text.ink, *shape) for text in texts for shape in _SHAPES]
    step = 2 * _ROW_HEIGHT
    sheet = np.zeros((step * len(rows), max(row.shape[1] for row in rows) + step), np.uint8)
    for index, row in enumerate(rows):
        crop(sheet, Box(step // 2, index * step + step // 4, *row.shape[::-1]))[0][:] = row
    lines: list[list[tesseract.Word]] = [[] for _ in rows]
    for word in tesseract.read_words(255 - sheet):
        lines[(word.box.top + word.box.height // 2) // step].append(word)
    numbers = map(_numbers, lines)
    for text in texts:
        text.readings = tuple(next(numbers) for _ in _SHAPES)


def _row(ink: Pixels, stretch: float, weight: int) -> Pixels:
    width = max(1, round(ink.shape[1] * stretch * _ROW_HEIGHT / len(ink)))
    method = cv2.INTER_AREA if len(ink) > _ROW_HEIGHT else cv2.INTER_CUBIC
    row = cv2.resize(ink, (width, _ROW_HEIGHT), interpolation=method)
    return np.asarray(cv2.dilate(row, np.ones((weight, weight), np.uint8)))


def _numbers(words: Sequence[tesseract.Word]) -> list[int]:
    """The whole numbers in a line, but for those of a clock or a percentage.

    A 1 that is a bare stroke is often read as a letter, and as a word of its own.
    """
    text, right = "", -_ROW_HEIGHT
    for word in words:
        digits = word.text.translate(_LIKE_DIGITS)
        is_number = not re.search("[A-Za-z]", digits)
        is_joined = is_number and text[-1:].isdigit() and word.box.left - right < _ROW_HEIGHT / 2
        text += " " * (not is_joined) + (digits if is_number else word.text)
        right = word.box.right
    numbers = [] if _OUR_GUESS.search(text) else _NUMBER.findall(text)
    return [int(re.sub(r"\D", "", number)) for number in numbers]
