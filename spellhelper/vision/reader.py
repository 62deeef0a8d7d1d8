"""From a picture to a board, in four stages: straighten, locate, recognise and check."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from spellhelper.board import Cell
from spellhelper.editions import BY_NAME
from spellhelper.errors import InputError, Message, NoBoardError
from spellhelper.geometry import Box, Lattice, Pixels, crop
from spellhelper.reading import Reading
from spellhelper.vision import debug as drawings
from spellhelper.vision.check.refusal import refusal
from spellhelper.vision.check.report import checked, checked_again
from spellhelper.vision.corrections import GlyphCorrection, Lesson
from spellhelper.vision.fingerprints import SAME_SHAPE, distances, take_fingerprints
from spellhelper.vision.locate.cells import Cells
from spellhelper.vision.locate.follow import Style, follow, lost
from spellhelper.vision.locate.search import find_tilings
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.network import ALPHABET
from spellhelper.vision.patches import Floats
from spellhelper.vision.recognise.memory import GlyphMemory
from spellhelper.vision.recognise.tiles import recognise
from spellhelper.vision.recognise.votes import Debug
from spellhelper.vision.straighten import View, straighten, view_of

_SMALLEST_PICTURE = 16
_MOST_STYLES = 8


class Reader:
    """Reads boards, and learns their glyphs and colours as it goes.

    With `remember`, glyphs and corrections are kept on disk for later runs.
    """

    def __init__(self, *, remember: bool = True) -> None:
        self._memory = GlyphMemory(on_disk=remember)
        self._styles: list[Style] = []

    def read(self, picture: Pixels, *, grid: int = 1, debug: Debug | None = None) -> Reading:
        """Find and read the picture's `grid`th letter grid; the likeliest tower is the first.

        `debug` is given a name and a picture for each stage. Raises NoBoardError, and InputError
        for a grid that is not there.
        """

        def locate(view: View) -> tuple[list[Tiling], Floats]:
            tilings, letters = find_tilings(view)
            if debug:
                debug("letters", drawings.draw_letters(view.pixels, letters))
                debug("grids", drawings.draw_grids(view.pixels, tilings))
            return tilings, letters

        picture = _valid(picture)
        view, tilings = straighten(picture, locate)
        if not tilings:
            raise refusal(picture)
        return self._reading(view, tilings, grid, debug)

    def read_screen(self, picture: Pixels, *, grid: int = 1) -> Reading:
        """As `read`, for a grab of the screen: it looks for no tilt, and for no cause of a refusal.

        Live play searches again and again while no game shows, and those take most of the time.
        """
        view = view_of(_valid(picture), None)
        if not (tilings := find_tilings(view)[0]):
            raise lost("is not on the screen")
        return self._reading(view, tilings, grid, None)

    def _reading(
        self, view: View, tilings: list[Tiling], grid: int, debug: Debug | None
    ) -> Reading:
        if not 1 <= grid <= len(tilings):
            held = "only one" if len(tilings) == 1 else f"grids 1 to {len(tilings)}"
            raise InputError(f"There is no grid {grid}: the picture holds {held}.")
        tiling = tilings[grid - 1]
        self._keep(Style.of(tiling))
        reading = recognise(view.pixels, tiling, self._memory, debug=debug)
        if debug:
            debug("cells", drawings.draw_cells(tiling, reading))
        return replace(checked(view, tiling, reading), grid_count=len(tilings), warp=view.warp)

    def reread(self, picture: Pixels, lattice: Lattice, previous: Reading) -> Reading:
        """Read exactly the cells of `lattice`, where the board of `previous` was last seen.

        Covered cells are in doubt. Raises NoBoardError if the cells hold no board at rest, or if
        most of it is covered.
        """
        if previous.warp:  # A camera never holds still.
            raise lost("has moved")
        view = view_of(_valid(picture), None)
        style = self._style(view, lattice)
        tiling = follow(view, style.at(lattice), previous.board)
        edition = BY_NAME.get(previous.edition or "")
        # Each glyph that a pop-up spoils is a new one, and Tesseract takes ten times all the rest.
        with self._memory.only_recalling():
            reading = recognise(view.pixels, tiling, self._memory, edition)
        reading = checked_again(view, tiling, reading, previous.board)
        if not any(doubt.code == "covered" for doubt in reading.doubts.values()):
            self._keep(replace(style, theme=tiling.theme))
        return replace(
            reading,
            edition=previous.edition,
            cut_off=previous.cut_off,
            grid_count=previous.grid_count,
        )

    def teach(self, picture: Pixels, reading: Reading, cell: Cell, letter: str) -> Lesson:
        """Read the glyph in a cell as `letter` from now on, in every picture.

        Raises InputError if the cell shows no glyph, and NoBoardError if the board has gone.
        """
        if letter.upper() not in set(ALPHABET):
            raise InputError(f"{letter!r} is not a letter: use one from A to Z.")
        refusal = InputError(f"Cell {cell[0]},{cell[1]} shows no letter: choose a tile that does.")
        if reading.lattice is None or cell not in reading.board:
            raise refusal
        view = view_of(_valid(picture), reading.warp)
        cells = Cells.survey(view, self._style(view, reading.lattice).at(reading.lattice).grid)
        if cells.plain[cell] or (cell in reading.doubts and reading.doubts[cell].code == "covered"):
            raise refusal
        shapes = cells.letter.argmax(axis=-1)
        kin = (shapes == shapes[cell]) & ~cells.plain
        (own,) = take_fingerprints(cells.ink[cell][None])
        kin[kin] = distances(take_fingerprints(cells.ink[kin]), own) < SAME_SHAPE
        correction = GlyphCorrection(ALPHABET[shapes[cell]], letter.upper(), own.tobytes())
        twins = tuple((row, column) for row, column in np.argwhere(kin).tolist())
        return Lesson(correction, twins, self._memory.corrections.add(correction))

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
            for tiling in find_tilings(view_of(_valid(crop(view.pixels, box)[0]), None))[0]:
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
