"""The part of the player's picture that a board was read from, to check doubtful tiles against."""

import io

from PIL import Image

from spellhelper.geometry import Pixels
from spellhelper.reading import Reading

CELL_PIXELS = 72
JPEG_QUALITY = 85


def board_picture(reading: Reading, picture: Pixels) -> bytes:
    """An upright JPEG of the board and of one cell more on every side."""
    lattice = reading.lattice
    assert lattice, "A reading of a picture has a lattice."
    if reading.warp:
        from spellhelper.vision.straighten import flatten

        picture = flatten(picture, reading.warp)
    first, last = lattice.box((-1, -1)), lattice.box((lattice.rows, lattice.columns))
    part = Image.fromarray(picture).crop((first.left, first.top, last.right, last.bottom))
    size = (lattice.columns + 2) * CELL_PIXELS, (lattice.rows + 2) * CELL_PIXELS
    file = io.BytesIO()
    part.resize(size).save(file, "JPEG", quality=JPEG_QUALITY)
    return file.getvalue()
