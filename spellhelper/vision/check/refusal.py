"""Says why a picture gave no board."""

from __future__ import annotations

from itertools import islice

import cv2
import numpy as np

from spellhelper.errors import Message, NoBoardError
from spellhelper.geometry import Pixels
from spellhelper.vision.colours import SAME
from spellhelper.vision.letters import SHORTEST, find_blobs, judge_blobs, pyramid
from spellhelper.vision.locate.extent import lay_out
from spellhelper.vision.locate.lattices import find_grids
from spellhelper.vision.locate.merits import is_keyboard
from spellhelper.vision.locate.search import find_tilings
from spellhelper.vision.network import Kind
from spellhelper.vision.odds import LIKELY, PROBABLE
from spellhelper.vision.straighten import view_of

_DARK = 40
_MOST_ENLARGED = 500_000
"""In pixels. A larger picture is not searched again for letters that are too small."""
_BLUR_SIDE, _LEAST_SHARPNESS = 800, 0.12
"""At this size, a sharp picture has edges that cross such a share of its range in one pixel."""
_GRIDS_TRIED = 3
_FEWEST_DIGITS = _FEWEST_TILES = 4


def refusal(picture: Pixels) -> NoBoardError:
    """The error for a picture in which the search found no grid."""
    code, cause, remedy = _cause(picture)
    return NoBoardError(Message(code, f"No board found in the picture, {cause}", remedy))


def _cause(picture: Pixels) -> tuple[str, str, str]:
    levels = pyramid(picture)
    darkest, lightest = cv2.minMaxLoc(levels[0])[:2]
    if lightest - darkest < SAME:
        return "plain-picture", "which is all one colour", "capture it again with the game in view."
    if lightest < _DARK:
        return "dark-picture", "which is nearly black", "take it again in more light."
    if _has_tiny_board(picture):
        cause = f"as its letters are under {SHORTEST} pixels tall"
        return "small-letters", cause, "zoom in, or use the picture at its full size."
    if _sharpness(levels) < _LEAST_SHARPNESS * (lightest - darkest):
        return "blurred-picture", "which is blurred", "hold the camera still and let it focus."
    blobs, shapes = judge_blobs(picture, find_blobs(enumerate(levels)))
    letters = blobs[shapes.sureness > LIKELY]
    digits = (shapes.kind[:, Kind.DIGIT] > PROBABLE).sum()
    if digits >= max(_FEWEST_DIGITS, len(letters)):
        return "digit-grid", "which shows numbers", "show a grid of letters."
    grids = islice(find_grids(picture, letters), _GRIDS_TRIED)
    tilings = [tiling for grid in grids if (tiling := lay_out(view_of(picture, None), grid))]
    if any(map(is_keyboard, tilings)):
        return "keyboard", "only a keyboard", "put it away, and show the game."
    if any(tiling.cells.clear_tiles.sum() >= _FEWEST_TILES for tiling in tilings):
        return "partial-grid", "as too little of its grid shows", "uncover it, and show all of it."
    return "no-board", "as no letters in it stand in rows and columns", "show the game's grid."


def _has_tiny_board(picture: Pixels) -> bool:
    if picture.shape[0] * picture.shape[1] > _MOST_ENLARGED:
        return False
    large = np.asarray(cv2.resize(picture, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC))
    grids = (one.cells.grid for one in find_tilings(view_of(large.astype(np.uint8), None))[0])
    return any(grid.capital * grid.pitch < 2 * (SHORTEST + 1) for grid in grids)


def _sharpness(levels: list[Pixels]) -> float:
    grey = next((level for level in levels if max(level.shape) <= _BLUR_SIDE), levels[-1])
    return float(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)).max())
