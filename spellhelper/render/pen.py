"""Draws marks on a board: for the overlay and saved pictures alike.

Marks keep out of the middle of every cell, where the letter is and where live play watches for
change. Each kind has its own shape and a contrasting rim, so none depends on colour or theme.
"""

from collections.abc import Sequence

from PIL import Image

from spellhelper.geometry import Box, Lattice, Warp
from spellhelper.render.layer import CORNERS, Layer, Spot, middle
from spellhelper.render.looks import CASING, COVERED, DOUBT, FATAL, LIGHT, SAVED, Colour
from spellhelper.render.marks import Marks
from spellhelper.render.trail import Tag, draw_trail, room, tags

_FOOT = 0.385j
"""Where a small mark lies under a letter. No path passes there unless it takes the tile."""
_DIAMOND = (-0.1j, 0.13, 0.1j, -0.13)
_CROSS_ARM, _CROSS_WIDTH = 0.055, 0.03
_FRAME_REACH, _FRAME_WIDTH = 0.45, 0.055
_BADGE_REACH, _BADGE_RADIUS = 0.37, 0.16


def marks_layer(
    lattice: Lattice, marks: Marks, warp: Warp | None = None
) -> tuple[Image.Image, Box] | None:
    """The marks on a clear layer, and where that lies. None if there is nothing to mark.

    With a reading's `warp`, they lie on the original photograph and not on the flattened one.
    """
    doubtful = {*marks.doubtful, *marks.covered}
    cells = {*marks.path, *marks.cleared, *marks.saved, *doubtful}
    if not cells:
        return None
    layer, arrows = Layer(lattice, cells, warp), tags(marks.path, lattice.rows, lattice.columns)
    for cell in doubtful:
        _frame(layer, middle(cell), COVERED if cell in marks.covered else DOUBT)
    if not marks.done:  # Once the player is selecting, only the path matters.
        for cell in set(marks.cleared) - set(marks.path):
            _cross(layer, middle(cell) + _FOOT)
        for cell in set(marks.saved) - set(marks.path):
            layer.shape([middle(cell) + _FOOT + tip for tip in _DIAMOND], SAVED)
    if marks.path:
        draw_trail(layer, marks.path, arrows, marks.done, fatal=marks.fatal)
    if marks.fatal:
        _badge(layer, middle(marks.path[-1]), "\N{MULTIPLICATION SIGN}", FATAL, arrows)
    for cell in doubtful:
        sign, colour = ("!", COVERED) if cell in marks.covered else ("?", DOUBT)
        _badge(layer, middle(cell), sign, colour, arrows)
    return layer.finish(), layer.box


def draw_marks(
    image: Image.Image, lattice: Lattice, marks: Marks, warp: Warp | None = None
) -> None:
    if drawn := marks_layer(lattice, marks, warp):
        layer, box = drawn
        image.paste(layer, (box.left, box.top), layer)


def _cross(layer: Layer, at: Spot) -> None:
    """Small and colourless: a long word has thirty of these round it."""
    width = max(_CROSS_WIDTH, layer.rim)
    for colour, extra in (LIGHT, layer.rim), (CASING, 0):
        for corner in CORNERS[:2]:
            arm = corner * (_CROSS_ARM + extra / 2)
            layer.bar(at - arm, at + arm, width + 1.5 * extra, colour)


def _frame(layer: Layer, at: Spot, colour: Colour) -> None:
    for ink, width in (CASING, _FRAME_WIDTH + 2 * layer.rim), (colour, _FRAME_WIDTH):
        outer, inner = (
            [at + corner * (_FRAME_REACH + side * width) for corner in (*CORNERS, CORNERS[0])]
            for side in (0.5, -0.5)
        )
        layer.fill([*outer, *reversed(inner)], ink)


def _badge(layer: Layer, at: Spot, sign: str, colour: Colour, arrows: Sequence[Tag]) -> None:
    """A sign in whichever corner of a cell the path leaves free."""
    corners = (at + corner * _BADGE_REACH for corner in CORNERS)
    spot = max(corners, key=lambda corner: room(corner, arrows))
    layer.disc(spot, _BADGE_RADIUS + layer.rim, CASING)
    layer.disc(spot, _BADGE_RADIUS, colour)
    layer.text(spot, sign, _BADGE_RADIUS * 1.7, CASING)
