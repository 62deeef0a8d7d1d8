"""Reads the tiles that show more than a plain letter: two or three of them, or an accent."""

import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from spellhelper.board import Cell
from spellhelper.editions import CUBE
from spellhelper.geometry import Pixels
from spellhelper.vision.confidence import CERTAIN, LIKELY, POSSIBLE, PROBABLE
from spellhelper.vision.locate.cells import Cells
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.network import ACCENTS, ALPHABET, Kind, judge_glyphs
from spellhelper.vision.patches import SIDE, Floats, Palette, cut

_FINE, _SPAN = 96, 3
"""A tile is looked at again in so many pixels, across so many capital heights."""
_CAPITAL = _FINE / _SPAN
_STROKE = 0.45
_HEIGHTS, _OFF_MIDDLE, _WIDEST = (0.4, 1.45), 0.35, 1.15
"""In capital heights: what a letter of the face measures, and how far from the middle it lies."""
_X_HEIGHT = 0.72
"""Of a lower-case letter with an ascender, as a share of its height."""
_BAR = 0.3
_MOST_LETTERS = 3
_PARTINGS_TRIED = 6


class Face(NamedTuple):
    text: str
    sure: bool

    @property
    def letter(self) -> str:
        """The nearest plain letter."""
        return unicodedata.normalize("NFD", self.text)[0]


def read_faces(picture: Pixels, tiling: Tiling, letters: dict[Cell, str]) -> dict[Cell, Face]:
    """The faces that differ from the plain `letters` read for their cells."""
    cells, faces = tiling.cells, {}
    readable = tiling.lettered & cells.lettered & (cells.hidden < LIKELY)
    # Pairs are for dice. A tower has no accents, but its stars and digits can pass for them.
    least_pair = LIKELY if tiling.tower or max(readable.shape) > CUBE.columns else POSSIBLE
    least_accent = CERTAIN if tiling.tower else LIKELY
    for row, column in np.argwhere(readable & (1 - cells.accent[..., 0] > least_accent)).tolist():
        if face := _accented(
            letters[row, column], cells.accent[row, column], lower=cells.grid.lower
        ):
            faces[row, column] = face
    for row, column in np.argwhere(readable & (cells.kind[..., Kind.PAIR] > least_pair)).tolist():
        face = _several_letters(picture, cells, (row, column))
        if face and face.sure:
            faces[row, column] = face
        elif cells.kind[row, column, Kind.PAIR] > LIKELY:
            faces[row, column] = face or Face(letters[row, column], sure=False)
    return faces


def _accented(letter: str, probability: Floats, *, lower: bool) -> Face | None:
    forms = [unicodedata.normalize("NFC", letter + accent) for accent in ACCENTS]
    if lower:  # Its dot is no accent.
        forms = [letter if form == "İ" else form for form in forms]
    possible = probability * [len(form) == 1 for form in forms]
    best = int(possible.argmax())
    return Face(forms[best], bool(probability[best] > PROBABLE)) if forms[best] != letter else None


def _several_letters(picture: Pixels, cells: Cells, cell: Cell) -> Face | None:
    """Part the tile's ink in each likely way, and keep the way whose pieces read best."""
    grid = cells.grid
    centre = np.array([grid.of_letters.centre(cell)])
    palette = Palette(
        cells.background[cell][None], cells.axis[cell][None], cells.contrast[cell][None]
    )
    ink = _writing(palette.ink(cut(picture, centre, _SPAN * grid.capital * grid.pitch, _FINE))[0])
    best, face = 0.0, None
    for borders in _partings(ink):
        pieces = [_read_piece(ink, left, right) for left, right in pairwise(borders)]
        if (confidence := float(np.prod([probability for _, probability in pieces]))) > best:
            best, face = (
                confidence,
                Face("".join(text for text, _ in pieces), confidence > PROBABLE),
            )
    return face


def _writing(ink: Floats) -> Floats:
    """The ink of the letters alone, without the tile's rim and its points."""
    _, labels, boxes, centres = cv2.connectedComponentsWithStats((ink > _STROKE).astype(np.uint8))
    heights, off = boxes[:, cv2.CC_STAT_HEIGHT] / _CAPITAL, abs(centres - _FINE / 2) / _CAPITAL
    kept = (heights > _HEIGHTS[0]) & (heights < _HEIGHTS[1])
    kept &= (off[:, 1] < _OFF_MIDDLE) & (off[:, 0] < _WIDEST - _OFF_MIDDLE)
    mask = cv2.dilate(kept[np.asarray(labels, int)].astype(np.uint8), np.ones((3, 3), np.uint8))
    return np.asarray(ink.clip(0) * mask, np.float32)


def _partings(ink: Floats) -> Iterator[list[int]]:
    """Columns that may border the letters: the gaps, or where there are none, the thinnest ink."""
    profile = (ink > _STROKE).sum(axis=0)
    runs = np.flatnonzero(np.diff(np.r_[False, profile > 0, False])).reshape(-1, 2)
    if 1 < len(runs) <= _MOST_LETTERS:
        yield [0, *((runs[:-1, 1] + runs[1:, 0]) // 2).tolist(), _FINE]
    elif len(runs) == 1:
        left, right = runs[0].tolist()
        inner = np.arange(left + (right - left) // 3, right - (right - left) // 3)
        for column in inner[np.argsort(profile[inner], kind="stable")[:_PARTINGS_TRIED]].tolist():
            yield [0, column, _FINE]


def _read_piece(ink: Floats, left: int, right: int) -> tuple[str, float]:
    piece = np.zeros_like(ink)
    piece[:, left:right] = ink[:, left:right]
    x, y, width, height = cv2.boundingRect((piece > _STROKE).astype(np.uint8))
    if not height:
        return "", 0.0
    patches = []
    for body in (height, _X_HEIGHT * height):
        middle, side = (x + width / 2 - 0.5, y + height - body / 2 - 0.5), round(2 * body)
        square = cv2.getRectSubPix(piece, (side, side), middle)
        patches.append(cv2.resize(square, (SIDE, SIDE), interpolation=cv2.INTER_AREA))
    shapes = judge_glyphs(np.array(patches))
    best = shapes.confidence.argmax()
    letter = ALPHABET[shapes.letter[best].argmax()]
    if left == 0 and width < _BAR * height and letter in "IL":  # A tile starts with a capital.
        return "I", float(shapes.letter[best, [ALPHABET.index(one) for one in "IL"]].sum())
    return letter, float(shapes.confidence[best])
