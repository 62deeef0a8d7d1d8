"""Says why a picture gave no board."""

import re

import cv2
import numpy as np

from spellhelper.errors import Message, NoBoardError
from spellhelper.geometry import Pixels
from spellhelper.vision.colours import SAME
from spellhelper.vision.confidence import LIKELY, PROBABLE
from spellhelper.vision.letters import HEIGHT, SHORTEST, X, find_blobs, judge_blobs, pyramid
from spellhelper.vision.locate.tiling import MANY, Tiling
from spellhelper.vision.network import ALPHABET, Kind
from spellhelper.vision.patches import Floats
from spellhelper.vision.scene import Holds

_DARK = 40
_MOST_ENLARGED = 500_000
"""In pixels. A larger picture is not searched again for letters that are too small."""
_BLUR_SIDE, _LEAST_SHARPNESS = 800, 0.12
"""At this size, a sharp picture has edges that cross such a share of its range in one pixel."""
_FEWEST_DIGITS = _FEWEST_TILES = 4


def refusal(picture: Pixels, rejected: list[Tiling]) -> NoBoardError:
    """The error for a picture in which the search found no grid."""
    code, cause, remedy = _cause(picture, rejected)
    return NoBoardError(Message(code, f"No board found in the picture, {cause}", remedy))


def _cause(picture: Pixels, rejected: list[Tiling]) -> tuple[str, str, str]:
    levels = pyramid(picture)
    darkest, lightest = cv2.minMaxLoc(levels[0])[:2]
    if lightest - darkest < SAME:
        return "plain-picture", "which is all one colour", "capture it again with the game in view."
    if lightest < _DARK:
        return "dark-picture", "which is nearly black", "take it again in more light."
    if _has_tiny_letters(picture):
        cause = f"as its letters are under {SHORTEST} pixels tall"
        return "small-letters", cause, "zoom in, or use the picture at its full size."
    if _sharpness(levels) < _LEAST_SHARPNESS * (lightest - darkest):
        return "blurred-picture", "which is blurred", "hold the camera still and let it focus."
    blobs, shapes = judge_blobs(picture, find_blobs(enumerate(levels)))
    digits = (shapes.kind[:, Kind.DIGIT] > PROBABLE).sum()
    if digits >= max(_FEWEST_DIGITS, (shapes.confidence > LIKELY).sum()):
        return "digit-grid", "which shows numbers", "show a grid of letters."
    if _has_keys(blobs[shapes.confidence > LIKELY], shapes.letter[shapes.confidence > LIKELY]):
        return "keyboard", "only a keyboard", "put it away, and show the game."
    if any(one.legible.sum() >= _FEWEST_TILES and one.has(Holds.HIDDEN).any() for one in rejected):
        return "partial-grid", "as too little of its grid shows", "uncover it, and show all of it."
    return "no-board", "as no letters in it stand in rows and columns", "show the game's grid."


def _has_keys(letters: Floats, shapes: Floats) -> bool:
    """Whether some letters stand in a line in the order of a keyboard's top row."""
    order = np.argsort(letters[:, X])
    names, (ys, heights) = (
        np.array([*ALPHABET])[shapes.argmax(axis=1)[order]],
        letters[order, 1:3].T,
    )
    lines = ("".join(names[abs(ys - ys[n]) < heights[n]]) for n in np.flatnonzero(names == "R"))
    return any(re.search("E+R+T+[YZ]", line) for line in lines)


def _has_tiny_letters(picture: Pixels) -> bool:
    if picture.shape[0] * picture.shape[1] > _MOST_ENLARGED:
        return False
    large = cv2.resize(picture, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC).astype(np.uint8)
    blobs, shapes = judge_blobs(large, find_blobs([(0, pyramid(large)[0])]))
    return bool(
        ((shapes.confidence > LIKELY) & (blobs[:, HEIGHT] < 2 * SHORTEST + 2)).sum() >= MANY
    )


def _sharpness(levels: list[Pixels]) -> float:
    grey = next((level for level in levels if max(level.shape) <= _BLUR_SIDE), levels[-1])
    return float(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)).max())
