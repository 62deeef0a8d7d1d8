"""Pictures of the reader's stages, for bug reports."""

from collections.abc import Callable

import cv2
import numpy as np

from spellhelper.geometry import Pixels
from spellhelper.reading import Reading
from spellhelper.vision.locate.search import Search
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.patches import SIDE

Debug = Callable[[str, Pixels], None]
_CHOSEN, _OTHER, _DOUBTFUL = (0, 170, 0), (0, 90, 255), (230, 0, 0)


def show_search(debug: Debug, found: Search) -> None:
    """A box round each blob that was taken for a letter, and then each board's cells."""
    canvas = found.view.pixels.copy()
    for x, y, height, width, _ in found.letters.tolist():
        box = (round(x - width / 2), round(y - height / 2), round(width), round(height))
        cv2.rectangle(canvas, box, _DOUBTFUL, 1 + round(height / 40))
    debug("letters", canvas)
    canvas = found.view.pixels.copy()
    for rank, tiling in enumerate(found.boards):
        for row, column in np.ndindex(tiling.size):
            box = tiling.lattice.box((row, column))
            cv2.rectangle(canvas, tuple(box), _OTHER if rank else _CHOSEN, 2)
    debug("grids", canvas)


def show_reading(debug: Debug, tiling: Tiling, reading: Reading) -> None:
    """Each cell's ink beside what it was read as, in red where in doubt."""
    canvas = np.full((tiling.size.rows * SIDE, tiling.size.columns * 2 * SIDE, 3), 255, np.uint8)
    for row, column in np.ndindex(tiling.size):
        x, y = column * 2 * SIDE, row * SIDE
        ink = tiling.cells.ink[row, column].clip(0, 1)
        canvas[y : y + SIDE, x : x + SIDE] = (230 - 230 * ink)[..., None]
        colour = _DOUBTFUL if (row, column) in reading.doubts else _CHOSEN
        text = str(reading.board[row, column] or ".")
        cv2.putText(canvas, text, (x + SIDE + 2, y + 22), cv2.FONT_HERSHEY_SIMPLEX, 0.5, colour)
    debug("cells", canvas)
