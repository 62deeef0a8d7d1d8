"""From a picture to a board."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from spellhelper.board import BLANK, Board, Cell, Tile
from spellhelper.errors import InputError, NoBoardError
from spellhelper.geometry import Box, Lattice, Pixels
from spellhelper.reading import Doubt, Reading
from spellhelper.vision import debug as stages
from spellhelper.vision.locate.blanks import Colours
from spellhelper.vision.locate.cells import Cells
from spellhelper.vision.locate.extent import Layout
from spellhelper.vision.locate.follow import follow
from spellhelper.vision.locate.grids import Grid
from spellhelper.vision.locate.search import find_layouts
from spellhelper.vision.network import ALPHABET, Kind
from spellhelper.vision.patches import Floats
from spellhelper.vision.recognise import marks
from spellhelper.vision.recognise.memory import GlyphMemory
from spellhelper.vision.recognise.prints import take_prints
from spellhelper.vision.recognise.votes import Debug, Verdict, name_letters
from spellhelper.vision.straighten import View, straighten, view_of

_SMALLEST_PICTURE = 16
_SURE_MARK = 0.9
_MOST_STYLES = 8


@dataclass(frozen=True, slots=True)
class _Style:
    """What a reading taught about how its board is drawn."""

    grid: Grid
    colours: Colours
    tower: bool


class Reader:
    """Reads boards, and learns their glyphs and colours as it goes.

    With `remember`, glyphs and corrections are kept on disk for later runs.
    """

    def __init__(self, *, remember: bool = True) -> None:
        self._memory = GlyphMemory(on_disk=remember)
        self._styles: list[_Style] = []

    def read(self, picture: Pixels, *, grid: int = 1, debug: Debug | None = None) -> Reading:
        """Find and read the picture's `grid`th letter grid; the likeliest tower is the first.

        `debug` is given a name and a picture for each stage. Raises NoBoardError, and InputError
        for a grid that is not there.
        """

        def locate(view: View) -> tuple[list[Layout], Floats]:
            layouts, letters = find_layouts(view.pixels)
            if debug:
                debug("letters", stages.draw_letters(view.pixels, letters))
                debug("grids", stages.draw_grids(view.pixels, layouts))
            return layouts, letters

        view, layouts = straighten(_checked(picture), locate)
        picture = view.pixels
        if not layouts:
            raise _no_board()
        if not 1 <= grid <= len(layouts):
            held = "only one" if len(layouts) == 1 else f"grids 1 to {len(layouts)}"
            raise InputError(f"There is no grid {grid}: the picture holds {held}.")
        layout = layouts[grid - 1]
        style = self._keep(_Style(layout.cells.grid, layout.colours, marks.is_tower(layout)))
        found = marks.read_marks(picture, layout, style.tower)
        reading = self._spell(layout, found, style.tower, debug)
        lines = style.tower and marks.has_lines(picture, layout)
        edition = marks.tell_edition(layout, found, lines) if style.tower else None
        rows, shaded = len(layout.lettered), edition == "puzzmo" and marks.shaded_rows(layout) > 1
        cut_off = layout.cut_off or (shaded and rows < marks.TOWER_SHAPE[0] - 1)
        warnings = list(reading.warnings)
        if cut_off:
            warnings.append("The board is cut off by an edge: bring all of it into view.")
        if style.tower and marks.is_washed_out(layout, lines):
            warnings.append(
                "The colours are washed out, so stars and blanks may be missing: turn HDR off."
            )
        reading = replace(
            reading,
            warnings=tuple(warnings),
            edition=edition,
            cut_off=cut_off,
            grid_count=len(layouts),
            warp=view.warp,
        )
        if debug:
            debug("cells", stages.draw_cells(layout, reading))
        return reading

    def reread(self, picture: Pixels, lattice: Lattice, previous: Reading) -> Reading:
        """Read exactly the cells of `lattice`, where the board of `previous` was last seen.

        Raises NoBoardError if they no longer hold a board at rest.
        """
        if previous.warp:  # A camera never holds still.
            raise _no_board()
        picture = _checked(picture)
        style = self._style(picture, lattice)
        layout = follow(
            picture, replace(style.grid, lattice=lattice), style.colours, previous.board
        )
        self._keep(replace(style, colours=layout.colours))
        reading = self._spell(layout, marks.read_marks(picture, layout, style.tower), style.tower)
        return replace(
            reading,
            edition=previous.edition,
            cut_off=previous.cut_off,
            grid_count=previous.grid_count,
        )

    def correct(self, picture: Pixels, reading: Reading, cell: Cell, letter: str) -> None:
        """Remember that the glyph in a cell is `letter`. A cell with no glyph teaches nothing."""
        if letter.upper() not in set(ALPHABET):
            raise InputError(f"{letter!r} is not a letter: use one from A to Z.")
        if reading.lattice is None or cell not in reading.board:
            raise InputError(
                f"The picture has no cell {cell[0]},{cell[1]}: choose one of its tiles."
            )
        picture = view_of(_checked(picture), reading.warp).pixels
        grid = replace(self._style(picture, reading.lattice).grid, lattice=reading.lattice)
        row, column = cell
        seen = Cells.survey(picture, grid.part(row, row + 1, column, column + 1))
        if not seen.plain.all():
            shape = ALPHABET[seen.letter.argmax()]
            self._memory.corrections.add(shape, letter.upper(), take_prints(seen.ink[0])[0])

    def _keep(self, style: _Style) -> _Style:
        others = [one for one in self._styles if not _fits(one, style.grid.lattice)]
        self._styles = [style, *others][:_MOST_STYLES]
        return style

    def _style(self, picture: Pixels, lattice: Lattice) -> _Style:
        """The style of the latest board with cells of this size, or else of the one now there."""
        for style in self._styles:
            if _fits(style, lattice):
                return style
        whole = Box(0, 0, picture.shape[1], picture.shape[0])
        if box := lattice.bounds.grown(round(lattice.cell_width)).overlap(whole):
            for layout in find_layouts(
                _checked(picture[box.top : box.bottom, box.left : box.right])
            )[0]:
                style = _Style(layout.cells.grid, layout.colours, marks.is_tower(layout))
                if _fits(style, lattice):
                    return self._keep(style)
        raise _no_board()

    def _spell(
        self, layout: Layout, found: marks.Marks, tower: bool, debug: Debug | None = None
    ) -> Reading:
        numbered = found.corner.argmax(axis=1) > 0
        verdicts = name_letters(layout, (found.star > 0.5) | numbered, tower, self._memory, debug)
        rows = [[Tile(BLANK) if blank else None for blank in row] for row in layout.blank]
        doubts, stars, corners = dict(layout.doubts), found.star.tolist(), found.corner.tolist()
        for index, (row, column) in enumerate(np.argwhere(layout.lettered).tolist()):
            hidden = bool(found.hidden[index] and numbered.any())
            tile, doubt = _tile(verdicts[index], stars[index], corners[index], hidden)
            rows[row][column] = tile
            if doubt:
                doubts[row, column] = doubt
        pairs = np.argwhere(layout.lettered & (layout.cells.kind[..., Kind.PAIR] > 0.5))
        return Reading(
            board=Board(tuple(map(tuple, rows))),
            doubts=dict(sorted(doubts.items())),
            warnings=tuple(
                f"The tile at {row},{column} has two letters: only the first is used."
                for row, column in pairs.tolist()
            )
            + self._memory.warnings(doubts),
            lattice=layout.cells.grid.lattice,
        )


def _tile(
    verdict: Verdict, star: float, corner: list[float], hidden: bool
) -> tuple[Tile, Doubt | None]:
    """A tile, and the gravest doubt about it."""
    likeliest = corner.index(max(corner))
    tile = Tile(verdict.letter, star > 0.5, likeliest)
    if verdict.doubt:
        others = tuple(str(replace(tile, letter=other)) for other in verdict.doubt.alternatives)
        return tile, replace(verdict.doubt, alternatives=others)
    if max(star, 1 - star) < _SURE_MARK:
        return tile, Doubt("its star is unclear", (str(replace(tile, star=not tile.star)),))
    if hidden or corner[likeliest] < _SURE_MARK:
        second = max(set(range(len(corner))) - {likeliest}, key=corner.__getitem__)
        return tile, Doubt("its corner digit is unclear", (str(replace(tile, min_length=second)),))
    return tile, None


def _fits(style: _Style, lattice: Lattice) -> bool:
    return abs(style.grid.pitch / lattice.cell_height - 1) < 0.03


def _checked(picture: Pixels) -> Pixels:
    if picture.ndim != 3 or picture.shape[2] != 3 or picture.dtype != np.uint8:
        raise InputError("The picture is not RGB: give an array of height x width x 3 bytes.")
    if min(picture.shape[:2]) < _SMALLEST_PICTURE:
        raise _no_board()
    return np.ascontiguousarray(picture)


def _no_board() -> NoBoardError:
    return NoBoardError("No board found in the picture: show the whole grid, large and uncovered.")
