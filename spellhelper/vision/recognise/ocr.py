"""The second reader: Tesseract's opinion of each glyph, which is remembered."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from spellhelper.errors import SetupError
from spellhelper.geometry import Pixels
from spellhelper.vision import tesseract
from spellhelper.vision.fingerprints import SAME_SHAPE, nearest
from spellhelper.vision.patches import SIDE, Floats

_ROUND_LOWER_CASE = np.array([(0, 0), (9, 3), (6, 6)])
"""The margins that bring a patch of lower case to the scale and the line of capitals."""
_CAPITAL = SIDE
_LINE_HEIGHT = 2 * _CAPITAL
_PER_LINE, _SPACE, _MARGIN = 9, 18, 12
_STROKE = 0.35
_CENTRAL = 0.225
"""How far from a patch's middle its letters lie, as a share of its width and height."""
_MOST_ASKED, _MOST_KEPT = 60, 24
"""Glyphs in one call, and opinions for each letter."""


class Opinion(NamedTuple):
    text: str
    """Empty if Tesseract made nothing of the glyph."""
    confidence: float


class SecondReader:
    def __init__(self) -> None:
        self._known: dict[str, list[tuple[Pixels, Opinion]]] = {}
        """By the letter that the network saw."""
        self._works = True

    def recall(self, letter: str, fingerprint: Pixels) -> Opinion | None:
        kin = self._known.get(letter, [])
        place = nearest([known for known, _ in kin], fingerprint, SAME_SHAPE)
        return None if place is None else kin[place][1]

    def learn(self, letters: Sequence[str], fingerprints: Pixels, ink: Floats, lower: bool) -> None:
        """Ask about the first of these glyphs, all in one call.

        Among capitals, a small letter stays one, and disagrees: a Cyrillic soft sign reads b.
        """
        opinions = self.ask(list(np.pad(ink[:_MOST_ASKED], _ROUND_LOWER_CASE * lower)))
        for letter, fingerprint, opinion in zip(letters, fingerprints, opinions, strict=False):
            own = opinion._replace(text=opinion.text.upper()) if lower else opinion
            self._known[letter] = [(fingerprint, own), *self._known.get(letter, [])][:_MOST_KEPT]

    def ask(self, glyphs: Sequence[Floats]) -> list[Opinion]:
        """There are no opinions if Tesseract is missing, or once it has failed."""
        try:
            return read_glyphs(glyphs) if glyphs and self._works else []
        except SetupError:
            self._works = False
            return []


def read_glyphs(glyphs: Sequence[Floats]) -> list[Opinion]:
    """Raises SetupError if Tesseract is missing or fails."""
    sheet, places = _draw_sheet(glyphs)
    found: list[list[tesseract.Word]] = [[] for _ in glyphs]
    for word in tesseract.read_words(sheet):
        middle = np.add(word.box[:2], np.divide(word.box[2:], 2))
        found[int(abs(places - middle).sum(axis=1).argmin())].append(word)
    opinions = []
    for words in found:
        text = "".join(word.text for word in words)
        framed = len(words) == 1 and len(text) > 2 and (text[0] + text[-1]).upper() == "HH"
        opinions.append(Opinion(text[1:-1], words[0].confidence) if framed else Opinion("", 0))
    return opinions


def _draw_sheet(glyphs: Sequence[Floats]) -> tuple[Pixels, Floats]:
    """Each glyph as a word between two H's, and its (x, y). Tesseract is poor at lone letters."""
    frame = np.zeros((_LINE_HEIGHT, 22), np.float32)
    top, bottom = _CAPITAL // 2, _CAPITAL * 3 // 2
    frame[top:bottom, 1:4] = frame[top:bottom, 18:21] = frame[_CAPITAL - 2 : _CAPITAL + 1, 1:21] = 1
    words = [np.pad(np.hstack([frame, _trimmed(g), frame]), ((0, 0), (0, _SPACE))) for g in glyphs]
    lines = [words[start : start + _PER_LINE] for start in range(0, len(words), _PER_LINE)]
    widths = [np.array([word.shape[1] for word in line]) for line in lines]
    sheet, places = np.zeros((len(lines) * _LINE_HEIGHT, max(map(sum, widths)))), []
    for y, line, width in zip(range(0, len(sheet), _LINE_HEIGHT), lines, widths, strict=True):
        sheet[y : y + _LINE_HEIGHT, : width.sum()] = np.hstack(line)
        places += [(x, y + _CAPITAL) for x in width.cumsum() - (width + _SPACE) / 2]
    return (255 - 255 * np.pad(sheet, _MARGIN)).astype(np.uint8), np.add(places, _MARGIN)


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
        :, max(left - 4, 0) : left + width + 4
    ]
