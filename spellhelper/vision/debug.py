"""Pictures of the reader's stages, for bug reports."""

from __future__ import annotations

import cv2
import numpy as np

from spellhelper.geometry import Pixels
from spellhelper.reading import Reading
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.patches import SIDE, Floats

_CHOSEN, _OTHER, _DOUBTFUL = (0, 170, 0), (0, 90, 255), (230, 0, 0)


def draw_letters(picture: Pixels, letters: Floats) -> Pixels:
    """A box round each blob that was taken for a letter."""
    canvas = picture.copy()
    for x, y, height, width, _ in letters.tolist():
        box = (round(x - width / 2), round(y - height / 2), round(width), round(height))
        cv2.rectangle(canvas, box, _DOUBTFUL, 1 + round(height / 40))
    return canvas


def draw_grids(picture: Pixels, tilings: list[Tiling]) -> Pixels:
    """Each grid's cells and rank."""
    canvas = picture.copy()
    for rank, tiling in enumerate(tilings, start=1):
        at, colour = tiling.lattice, _CHOSEN if rank == 1 else _OTHER
        for row, column in np.ndindex(at.rows, at.columns):
            cv2.rectangle(canvas, tuple(at.box((row, column))), colour, 2)
        corner = (at.bounds.left + 4, at.bounds.top + round(at.cell_height / 2))
        cv2.putText(
            canvas, str(rank), corner, cv2.FONT_HERSHEY_SIMPLEX, at.cell_height / 60, colour
        )
    return canvas


def draw_cells(tiling: Tiling, reading: Reading) -> Pixels:
    """Each cell's ink beside what it was read as, in red where in doubt."""
    rows, columns = tiling.lettered.shape
    canvas = np.full((rows * SIDE, columns * 2 * SIDE, 3), 255, np.uint8)
    for row, column in np.ndindex(rows, columns):
        x, y = column * 2 * SIDE, row * SIDE
        ink = tiling.cells.ink[row, column].clip(0, 1)
        canvas[y : y + SIDE, x : x + SIDE] = (230 - 230 * ink)[..., None]
        colour = _DOUBTFUL if (row, column) in reading.doubts else _CHOSEN
        text = str(reading.board[row, column] or ".")
        cv2.putText(canvas, text, (x + SIDE + 2, y + 22), cv2.FONT_HERSHEY_SIMPLEX, 0.5, colour)
    return canvas
