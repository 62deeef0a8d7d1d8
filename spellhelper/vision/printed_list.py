"""The text printed around a grid, such as a word search's list.

Tesseract's own page layout loses lone words and spaced-out letters. So the lines are cut out
here, and given to it as one tidy column. `play.listing` decides which of them are the list.
"""

from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from spellhelper.geometry import Box, Pixels, Warp, project
from spellhelper.reading import Reading
from spellhelper.vision.straighten.view import flatten
from spellhelper.vision.tesseract import read_words

MAX_LINES = 160
"""Those nearest to the grid are read."""

_GRID_PIXELS = 900
"""The page is scaled to give the grid's longer side this many. So are the sizes below."""
_REACH = 1.3
"""How far from the grid text is looked for, in grid sides."""
_LETTER_HEIGHTS = range(7, 90)
_WIDEST_STROKE = 25
_FAINTEST = 0.3
"""Of the grid's own contrast. Creases and shadows are fainter."""
_BOLDEST = 0.44
"""The widest stroke of text, in its heights."""
_HAIRLINE_GAIN = 1.4
"""Blur fades thin strokes, such as the bars of an E."""
_WIDEST_SPACE = 1.6
"""Between two letters of a line, in their heights."""
_LINE_HEIGHT, _LINE_PITCH, _LETTER_GAP = 30, 64, 4
"""On the sheet that Tesseract reads."""


class TextLine(NamedTuple):
    """Words that stand together on one line. Each column of a list has its own."""

    text: str
    box: Box
    """On the upright page, from the grid's top left corner."""
    stroke: float
    """The width of its letters' strokes."""
    confidence: float


class _Cutting(NamedTuple):
    box: Box
    stroke: float
    ink: Pixels
    """Scaled for the sheet."""


def read_text_around(picture: Pixels, reading: Reading) -> list[TextLine]:
    """The lines of text outside a reading's grid. Raises SetupError if Tesseract is missing."""
    page, outline = _upright_page(picture, reading)
    middle, corner = outline.mean(axis=0), outline.min(axis=0).tolist()
    cuttings = [cutting for ink in _inks(page, outline) for cutting in _cuttings(ink)]
    cuttings.sort(key=lambda cutting: float(np.linalg.norm(middle - cutting.box[:2])))
    cuttings = cuttings[:MAX_LINES]
    words = read_words(_sheet(cuttings)) if cuttings else []
    lines = []
    for number, (box, stroke, _) in enumerate(cuttings):
        if own := [w for w in words if (w.box.top + w.box.bottom) // (2 * _LINE_PITCH) == number]:
            own.sort(key=lambda word: word.box.left)
            place = box._replace(left=box.left - corner[0], top=box.top - corner[1])
            text = " ".join(word.text for word in own)
            lines.append(TextLine(text, place, stroke, min(word.confidence for word in own)))
    return lines


def _upright_page(picture: Pixels, reading: Reading) -> tuple[Pixels, NDArray[np.int32]]:
    """The grid's surroundings in grey and without perspective, and the grid's outline there."""
    assert reading.lattice
    grid, rows, columns = reading.lattice.bounds, reading.lattice.rows, reading.lattice.columns
    side = max(grid.width, grid.height)
    to_picture = np.array(reading.warp.matrix) if reading.warp else np.eye(3)
    near = grid.grown(round(_REACH * side))
    axes = np.linspace(near.left, near.right, 99), np.linspace(near.top, near.bottom, 99)
    probes = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2)
    places = project(to_picture, probes)
    seen = probes[((places >= 0) & (places <= picture.shape[1::-1])).all(axis=1)]
    start, end = seen.min(axis=0) - side / 20, seen.max(axis=0) + side / 20
    step = side / max(_GRID_PIXELS, 30 * max(rows, columns))
    to_picture = to_picture @ [[step, 0, start[0]], [0, step, start[1]], [0, 0, 1]]
    width, height = ((end - start) / step).astype(int).tolist()
    page = flatten(picture, Warp(width, height, tuple(map(tuple, to_picture.tolist()))))
    rim = [reading.point(r, c) for r in range(rows + 1) for c in (0, columns)]
    rim += [reading.point(r, c) for r in (0, rows) for c in range(columns)]
    outline = cv2.convexHull(project(np.linalg.inv(to_picture), rim).astype(np.int32))
    grey = cv2.cvtColor(page, cv2.COLOR_RGB2GRAY)
    return np.asarray(grey, np.uint8), np.asarray(outline[:, 0], np.int32)


def _inks(page: Pixels, outline: NDArray[np.int32]) -> list[Pixels]:
    """How much ink each pixel outside the grid has: of dark print, and of light."""
    page = np.asarray(cv2.GaussianBlur(page, (0, 0), 0.6))
    window = np.ones((_WIDEST_STROKE, _WIDEST_STROKE), np.uint8)
    lightest, darkest = (
        cv2.morphologyEx(page, op, window) for op in (cv2.MORPH_CLOSE, cv2.MORPH_OPEN)
    )
    paper = cv2.resize(cv2.medianBlur(page[::4, ::4].copy(), 11), page.shape[::-1])
    is_light = cv2.absdiff(paper, lightest) <= cv2.absdiff(paper, darkest)
    ink = np.where(is_light, lightest - page, page - darkest).astype(np.uint8)
    contrast = cv2.dilate(ink, window)
    grid = cv2.fillConvexPoly(np.zeros_like(page), outline, 1) > 0
    ink[grid | (contrast < _FAINTEST * np.percentile(contrast[grid], 75))] = 0
    ink = np.asarray(cv2.divide(ink, contrast, scale=255))
    return [ink * is_light, ink * ~is_light]


def _cuttings(ink: Pixels) -> list[_Cutting]:
    """Each row of letter-sized blobs, cut out without its neighbours."""
    _, blobs, stats, _ = cv2.connectedComponentsWithStats((ink > 127).astype(np.uint8))
    left, top, width, height, area = stats.T
    is_letter = np.isin(height, _LETTER_HEIGHTS) & (area > 0.12 * width * height)
    letters = [n for n in np.flatnonzero(is_letter[1:]) + 1 if not _is_tick_box(ink, stats[n])]
    bands = np.zeros_like(ink)
    for x, y, w, h, _ in stats[letters].tolist():
        reach = round(h * _WIDEST_SPACE / 2)
        bands[y + h // 4 : y + h - h // 4, max(x - reach, 0) : x + w + reach] = 1
    line_of = np.zeros(len(stats), np.int32)
    line_of[letters] = cv2.connectedComponents(bands)[1][
        (top + height // 2)[letters], left[letters]
    ]
    cuttings = []
    for line in np.unique(line_of[letters]):
        own = line_of == line
        x, y = int(left[own].min()), int(top[own].min())
        box = Box(x, y, int((left + width)[own].max()) - x, int((top + height)[own].max()) - y)
        if box.width < 1.2 * box.height or box.height not in _LETTER_HEIGHTS:
            continue
        around = box.grown(box.height // 3)
        part = np.s_[max(around.top, 0) : around.bottom, max(around.left, 0) : around.right]
        is_kept = own | ((height < _LETTER_HEIGHTS.start) & (width < box.height))  # Dots, hyphens.
        mask = cv2.dilate(is_kept[blobs[part]].astype(np.uint8), np.ones((3, 3), np.uint8))
        cut = np.asarray(ink[part] * mask, np.uint8)
        rim = np.hypot(*np.gradient(cut.astype(np.float32))).sum()
        if (stroke := float(2 * cut.sum() / rim)) < _BOLDEST * box.height:
            cuttings.append(_Cutting(box, stroke, _typeset(cut, box.height)))
    return cuttings


def _is_tick_box(ink: Pixels, stats: NDArray[np.int32]) -> bool:
    """Whether a blob is a square with ink all along its four sides."""
    x, y, width, height, _ = stats.tolist()
    blob, rim = ink[y : y + height, x : x + width] > 127, max(2, height // 10)
    sides = blob[:rim], blob[-rim:], blob.T[:rim], blob.T[-rim:]
    return abs(width - height) < height / 6 and all(side.any(axis=0).mean() > 0.9 for side in sides)


def _typeset(ink: Pixels, height: int) -> Pixels:
    """A line at the sheet's size, with spaced-out letters moved together."""
    zoom = _LINE_HEIGHT / height
    ink = np.asarray(cv2.resize(ink, None, None, zoom, zoom, cv2.INTER_CUBIC))
    ink = np.asarray(cv2.convertScaleAbs(ink, alpha=_HAIRLINE_GAIN))
    inked = np.flatnonzero(ink.max(axis=0) > 100)
    gaps = [range(a + 1, b) for a, b in pairwise(inked) if b > a + 1]
    excess = int(np.median([len(gap) for gap in gaps])) - _LETTER_GAP if gaps else 0
    return np.delete(ink, [x for gap in gaps for x in gap[1:-1][: max(excess, 0)]], axis=1)


def _sheet(cuttings: list[_Cutting]) -> Pixels:
    width = max(cutting.ink.shape[1] for cutting in cuttings) + 2 * _LINE_HEIGHT
    sheet = np.full((len(cuttings), _LINE_PITCH, width), 255, np.uint8)
    for row, (_, _, ink) in zip(sheet, cuttings, strict=True):
        top = (_LINE_PITCH - len(ink)) // 2
        row[top : top + len(ink), _LINE_HEIGHT : _LINE_HEIGHT + ink.shape[1]] -= ink
    return sheet.reshape(-1, width)
