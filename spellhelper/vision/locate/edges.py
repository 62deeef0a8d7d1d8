"""Notices a board that goes on past the edge of the picture or of its window."""

from __future__ import annotations

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from spellhelper.geometry import Pixels
from spellhelper.vision.locate.cells import SAME_COLOUR, Cells, difference
from spellhelper.vision.patches import Flags, Floats, median_colour

_STEPS = 32
"""Samples to a cell, each way."""
_TOLERANCE = 22


class Side(NamedTuple):
    cut: bool
    """Whether the board goes on, unseen, on this side."""
    clips_letters: bool
    """Whether the edge runs through the outermost letters found."""
    overrun: float = 1.0
    """How far the tiles' colour goes on past this side, in cells."""


def cut_sides(picture: Pixels, cells: Cells, lettered: Flags) -> list[Side]:
    """The bottom, top, right and left sides of a grid."""
    arrays: tuple[NDArray[Any], ...] = (*_with_surroundings(picture, cells), cells.ground, lettered)
    sides, tile = [], cells.tile_colour()
    for upright in (True, False):
        turned = arrays if upright else tuple(array.swapaxes(0, 1) for array in arrays)
        for step in (1, -1):
            view, seen, ground, letters = (array[::step] for array in turned)
            reach = cells.grid.capital / 2 + step * cells.grid.offset[upright]
            strip = (slice(-2 * _STEPS, None), slice(_STEPS, -_STEPS))
            side = _last_side(view[strip], seen[strip], ground[-1], letters[-1], reach)
            sides.append(
                side._replace(overrun=_overrun(view[strip], seen[strip], letters[-1], tile))
            )
    # Where the page is unlike the tiles, a sliver of their colour is the start of another row.
    if cells.grid.has_tower_cells and sum(side.overrun < 0.1 for side in sides) >= 2:
        return [side._replace(cut=side.cut or 0.12 < side.overrun < 0.3) for side in sides]
    return sides


def _with_surroundings(picture: Pixels, cells: Cells) -> tuple[Pixels, Flags]:
    """The grid and a ring of cells round it, resampled, and which samples are in the picture."""
    at = cells.grid.part(-1, len(cells.inside) + 1, -1, cells.inside.shape[1] + 1).lattice
    x = at.left + (np.arange(at.columns * _STEPS) + 0.5) * at.cell_width / _STEPS
    y = at.top + (np.arange(at.rows * _STEPS) + 0.5) * at.cell_height / _STEPS
    place = np.array([[x[1] - x[0], 0, x[0] - 0.5], [0, y[1] - y[0], y[0] - 0.5]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    view = cv2.warpAffine(picture, place, (len(x), len(y)), None, flags, cv2.BORDER_REPLICATE)
    height, width = picture.shape[:2]
    return np.asarray(view, np.uint8), np.outer((y > 0) & (y < height), (x > 0) & (x < width))


def _overrun(view: Pixels, seen: Flags, lettered: Flags, tile: Floats) -> float:
    if lettered.mean() < 0.5 or lettered.sum() < 5 or not seen[_STEPS + 2].any():
        return 1.0
    lines = difference(median_colour(view[_STEPS + 2 :, ::5]), tile) < SAME_COLOUR
    return (2 + int(np.append(lines & seen[_STEPS + 2 :].max(axis=1), False).argmin())) / _STEPS


def _last_side(view: Pixels, seen: Flags, ground: Floats, lettered: Flags, reach: float) -> Side:
    """Judge a grid's last row and the one after it. Letters end `reach` past a cell's middle."""
    if not lettered.any():
        return Side(False, False)
    strips = view.reshape(2 * _STEPS, -1, _STEPS, 3)[:, lettered, 3:-3].astype(np.float32)
    visible = seen.reshape(2 * _STEPS, -1, _STEPS)[:, lettered, _STEPS // 2].max(axis=1)
    off_tile = difference(strips, ground[lettered, None])
    going = visible & ((off_tile < _TOLERANCE).mean(axis=(1, 2)) > 0.12)
    middle = _STEPS // 2
    # Past the letter's middle, the tile's colour must go on until the letter has ended.
    clear = middle + int(np.append(going[middle:], False).argmin())
    never_resumes = not going[clear:_STEPS].any()
    if clear < middle + reach * _STEPS + 1 and never_resumes and lettered.sum() > 2:
        return Side(True, True)
    if not visible[round((0.9 if lettered.sum() > 3 else 0.8) * _STEPS)]:
        return Side(reach > 0.2, False)
    # In the next row: the tile's colour, the start of a letter on most tiles, and then an end.
    depth = 2 + int(np.append(going[_STEPS + 2 :], False).argmin())
    start = round((0.5 - reach) * _STEPS)
    if lettered.sum() < 3 or not 3 < depth < _STEPS - 3:
        return Side(False, False)
    end = depth - 2 if visible[_STEPS + depth] else depth  # A window's edge is a little blurred.
    beyond = off_tile[_STEPS:] > 2 * _TOLERANCE
    inked = beyond[start - 1 : end, :, 4:-4].any(axis=(0, 2)).mean() > 0.6
    spaced = beyond[3 : start - 2].mean() < 0.4 if start > 5 else True
    return Side(bool(inked and spaced), False)
