"""Finds what may be letters, by measures that do not depend on which way up they are."""

from dataclasses import dataclass

import cv2
import numpy as np

from spellhelper.geometry import Pixels, Points
from spellhelper.vision.patches import Floats

SMALLEST, LARGEST = 8, 48
"""In pixels across. The range is wide, so that one scale holds a board's near and far letters."""
QUICK_PIXELS = 1_300_000
"""A scale up to this size is quick to search."""
_WIDEST_STROKE = np.ones((11, 11), np.uint8)
_NEARBY = np.ones((9, 9), np.uint8)
_FAINTEST = 5
_SHARE_OF_NEARBY_INK = 0.45
_LONGEST_OUTLINE = 7
"""In diameters: a W's is about six, and moiré's and wood's are longer."""
_BAR = 0.17
"""A blob no wider than this, against its length, may be an I but is as likely a ruled line."""
_MOST_BLOBS = 4500


@dataclass(frozen=True, slots=True)
class Blobs:
    """Marks of one polarity, in the pixels of the picture that was searched."""

    centres: Points
    sizes: Floats
    """The diameter of the least circle round each."""
    strengths: Floats
    """How far each stands out from its ground, in grey levels."""
    outlines: list[Floats]


def find_blobs(grey: Pixels, *, light: bool) -> Blobs:
    """The marks that are lighter, or darker, than what is round them. The strongest come first."""
    strokes = cv2.morphologyEx(
        grey, cv2.MORPH_TOPHAT if light else cv2.MORPH_BLACKHAT, _WIDEST_STROKE
    )
    nearby = cv2.dilate(strokes, _NEARBY)
    level = cv2.convertScaleAbs(nearby, alpha=_SHARE_OF_NEARBY_INK, beta=_FAINTEST)
    mask = cv2.compare(strokes, level, cv2.CMP_GT)
    found = []
    for outline in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        if not 1.5 * SMALLEST <= len(outline) <= _LONGEST_OUTLINE * LARGEST:
            continue
        if cv2.contourArea(outline, oriented=True) > 0:  # The edge of a hole.
            continue
        (x, y), radius = cv2.minEnclosingCircle(outline)
        size = 2 * radius + 1
        if SMALLEST <= size <= LARGEST and min(cv2.minAreaRect(outline)[1]) > _BAR * size:
            column, row = outline[len(outline) // 2, 0]
            found.append((int(nearby[row, column]), x + 0.5, y + 0.5, size, outline))
    found = sorted(found, key=lambda blob: -blob[0])[:_MOST_BLOBS]
    table = np.array([blob[:4] for blob in found], np.float64).reshape(-1, 4)
    return Blobs(table[:, 1:3], table[:, 3], table[:, 0], [blob[4][:, 0] + 0.5 for blob in found])
