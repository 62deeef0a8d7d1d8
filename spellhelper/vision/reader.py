"""From a picture to a board, in three stages: straighten, locate and recognise."""

from dataclasses import replace

import numpy as np

from spellhelper.board import Cell
from spellhelper.errors import InputError, Message, NoBoardError
from spellhelper.geometry import Box, Lattice, Pixels, crop, flagged_cells
from spellhelper.reading import Reading
from spellhelper.vision.corrections import GlyphCorrection, Lesson, add_correction
from spellhelper.vision.debug import Debug, show_reading, show_search
from spellhelper.vision.fingerprints import SAME_SHAPE, distances, take_fingerprints
from spellhelper.vision.locate.cells import Cells
from spellhelper.vision.locate.follow import Style, follow, lost
from spellhelper.vision.locate.search import Search, search_picture
from spellhelper.vision.network import ALPHABET
from spellhelper.vision.recognise.ocr import SecondReader
from spellhelper.vision.recognise.tiles import recognise
from spellhelper.vision.refusal import refusal
from spellhelper.vision.scene import Holds
from spellhelper.vision.straighten.view import View, view_of

_SMALLEST_PICTURE = 16
_MOST_STYLES = 8


class Reader:
    """Reads boards, and learns their glyphs and styles as it goes. It obeys glyph corrections."""

    def __init__(self) -> None:
        self._second = SecondReader()
        self._styles: list[Style] = []

    def read(self, picture: Pixels, *, grid: int = 1, debug: Debug | None = None) -> Reading:
        """Find and read the picture's `grid`th letter grid; the likeliest game is the first.

        `debug` is given a name and a picture for each stage. Raises NoBoardError, and InputError
        for a grid that is not there.
        """
        found = search_picture(picture := _valid(picture))
        if debug:
            show_search(debug, found)
        if not found.boards:
            raise refusal(picture, found.rejected)
        reading = self._reading(found, grid)
        if debug:
            show_reading(debug, found.boards[grid - 1], reading)
        return reading

    def read_screen(self, picture: Pixels, *, grid: int = 1) -> Reading:
        """As `read`, for a grab of the screen: it looks for no tilt, and for no cause of a refusal.

        Live play searches again and again while no game shows, and those take most of the time.
        """
        found = Search.of(view_of(_valid(picture), None))
        if not found.boards:
            raise lost("is not on the screen")
        return self._reading(found, grid)

    def _reading(self, found: Search, grid: int) -> Reading:
        if not 1 <= grid <= (count := len(found.boards)):
            held = "only one" if count == 1 else f"grids 1 to {count}"
            raise InputError(f"There is no grid {grid}: the picture holds {held}.")
        tiling = found.boards[grid - 1]
        self._keep(Style.of(tiling))
        reading = recognise(found.view.pixels, tiling, self._second)
        return replace(reading, grid_count=count, warp=found.view.warp)

    def reread(self, picture: Pixels, lattice: Lattice, previous: Reading) -> Reading:
        """Read exactly the cells of `lattice`, where the board of `previous` was last seen.

        Raises NoBoardError if the cells hold no board at rest, or if most of it is covered.
        """
        if previous.warp:  # A camera never holds still.
            raise lost("has moved")
        view = view_of(_valid(picture), None)
        tiling = follow(view, self._style(view, lattice), lattice, previous.board)
        if tiling.lettered.any() and not (tiling.is_full or tiling.has(Holds.HIDDEN).any()):
            self._keep(Style.of(tiling))
        return replace(
            recognise(view.pixels, tiling, self._second, previous),
            cut_off=previous.cut_off,
            grid_count=previous.grid_count,
            well_height=previous.well_height,
        )

    def teach(self, picture: Pixels, reading: Reading, cell: Cell, letter: str) -> Lesson:
        """Read the glyph in a cell as `letter` from now on, in every picture.

        Raises InputError if the cell shows no glyph, and NoBoardError if the board has gone.
        """
        if letter.upper() not in set(ALPHABET):
            raise InputError(f"{letter!r} is not a letter: use one from A to Z.")
        tile = reading.board[cell]
        if reading.lattice is None or tile is None or not tile.is_letter:
            raise InputError(f"Cell {cell[0]},{cell[1]} shows no letter: choose a tile that does.")
        view = view_of(_valid(picture), reading.warp)
        cells = Cells.survey(view, self._style(view, reading.lattice).at(reading.lattice))
        shapes = cells.letter.argmax(axis=-1)
        kin = (shapes == shapes[cell]) & ~cells.plain
        (own,) = take_fingerprints(cells.ink[cell][None])
        kin[kin] = distances(take_fingerprints(cells.ink[kin]), own) < SAME_SHAPE
        correction = GlyphCorrection(ALPHABET[shapes[cell]], letter.upper(), own.tobytes())
        return Lesson(correction, tuple(flagged_cells(kin)), add_correction(correction))

    def _keep(self, style: Style) -> Style:
        others = [one for one in self._styles if not one.fits(style.grid.lattice)]
        self._styles = [style, *others][:_MOST_STYLES]
        return style

    def _style(self, view: View, lattice: Lattice) -> Style:
        """The style of the latest board with cells of this size, or else of the one now there."""
        for style in self._styles:
            if style.fits(lattice):
                return style
        whole = Box(0, 0, view.pixels.shape[1], view.pixels.shape[0])
        if box := lattice.bounds.grown(round(lattice.cell_width)).overlap(whole):
            for tiling in Search.of(view_of(_valid(crop(view.pixels, box)[0]), None)).boards:
                if (style := Style.of(tiling)).fits(lattice):
                    return self._keep(style)
        raise lost("is covered, or has gone")


def _valid(picture: Pixels) -> Pixels:
    if picture.ndim != 3 or picture.shape[2] != 3 or picture.dtype != np.uint8:
        raise InputError("The picture is not RGB: give an array of height x width x 3 bytes.")
    if min(picture.shape[:2]) < _SMALLEST_PICTURE:
        cause = f"No board found in the picture, which is under {_SMALLEST_PICTURE} pixels across"
        raise NoBoardError(Message("small-letters", cause, "use the picture at its full size."))
    return np.ascontiguousarray(picture)
