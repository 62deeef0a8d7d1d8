"""Sets glyphs on a sheet, so that Tesseract can be asked about all of them at once."""

from __future__ import annotations

import re
from collections.abc import Sequence

import cv2
import numpy as np

from spellhelper.geometry import Pixels
from spellhelper.vision import tesseract
from spellhelper.vision.network import ALPHABET
from spellhelper.vision.patches import SIDE, Floats

_CAPITAL = SIDE
_LINE_HEIGHT = 2 * _CAPITAL
_PER_LINE = 6
_MARGIN = 12
_STROKE = 0.35
_CENTRAL = 0.225
"""How far from a patch's middle its letters lie, as a share of its width and height."""


def check_tesseract() -> str:
    """Raises SetupError if Tesseract cannot read."""
    tesseract.read_words(np.full((_LINE_HEIGHT, _LINE_HEIGHT), 255, np.uint8))
    return "it gives a second opinion on letters."


def read_glyphs(glyphs: Sequence[Floats], *, lower: bool = False) -> list[str]:
    """The letters in each glyph patch, as capitals, or "" where the answer does not line up.

    With `lower` they may be in lower case. Raises SetupError if Tesseract is missing or fails.
    """
    lines = [""] * len(range(0, len(glyphs), _PER_LINE))
    letters = ALPHABET + ALPHABET.lower() * lower
    for word in tesseract.read_words(draw_sheet(glyphs), tesseract.Layout.BLOCK, letters):
        middle = word.box.top + word.box.height // 2
        lines[np.clip((middle - _MARGIN) // _LINE_HEIGHT, 0, len(lines) - 1)] += word.text
    texts: list[str] = []
    for line in lines:
        count = min(_PER_LINE, len(glyphs) - len(texts))
        match = re.fullmatch("H" + "([A-Z]|[A-Z]{2}|)H" * count, line.upper())
        texts += match.groups() if match else [""] * count
    return texts


def draw_sheet(glyphs: Sequence[Floats]) -> Pixels:
    """Set the glyphs in lines, each between two H's: Tesseract is poor at lone letters."""
    frame = np.zeros((_LINE_HEIGHT, 30), np.float32)
    top, bottom = _CAPITAL // 2, _CAPITAL * 3 // 2
    frame[top:bottom, 4:7] = frame[top:bottom, 23:26] = frame[_CAPITAL - 2 : _CAPITAL + 1, 4:26] = 1
    lines = []
    for start in range(0, len(glyphs), _PER_LINE):
        parts = [frame]
        for glyph in glyphs[start : start + _PER_LINE]:
            parts += [_trimmed(glyph), frame]
        lines.append(np.hstack(parts))
    width = max(line.shape[1] for line in lines)
    sheet = np.vstack([np.pad(line, ((0, 0), (0, width - line.shape[1]))) for line in lines])
    return np.asarray(255 - 255 * np.pad(sheet, _MARGIN), np.uint8)


def _trimmed(glyph: Floats) -> Floats:
    """A glyph enlarged and cut to its width, without the marks round it."""
    size = np.array([_LINE_HEIGHT * glyph.shape[1] // glyph.shape[0], _LINE_HEIGHT])
    large = cv2.resize(glyph.astype(np.float32), size.tolist(), interpolation=cv2.INTER_CUBIC)
    _, labels, boxes, centres = cv2.connectedComponentsWithStats((large > _STROKE).astype(np.uint8))
    central = (abs(centres - size / 2) < size * _CENTRAL).all(axis=1)
    central &= boxes[:, cv2.CC_STAT_HEIGHT] < 1.6 * _CAPITAL  # Not the ground, nor a tile's rim.
    mask = cv2.dilate(central[np.asarray(labels, int)].astype(np.uint8), np.ones((3, 3), np.uint8))
    left, _, width, _ = cv2.boundingRect(mask)
    return np.asarray(((large - 0.2) / 0.6).clip(0, 1) * mask)[
        :, max(left - 2, 0) : left + width + 2
    ]
