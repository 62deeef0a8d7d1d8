"""Shows the scene network a board with its surroundings, and keeps its view of each cell."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from spellhelper.board import Cell
from spellhelper.editions import STANDARD_TOWER, WIDEST_TOWER, Size
from spellhelper.geometry import Pixels
from spellhelper.vision.check.witnesses import is_the_game
from spellhelper.vision.colours import IDENTICAL, SAME, difference
from spellhelper.vision.locate.cells import span
from spellhelper.vision.locate.grid import LetterGrid
from spellhelper.vision.locate.mosaic import Side
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.patches import Flags, Floats, resample
from spellhelper.vision.scene import DETAIL, Holds, Scene, judge_scene
from spellhelper.vision.straighten import View

_MARGIN = 3
"""In cells, past the board and past the room that a full tower would take."""
_SEEMING, _KNOWN_PAGE = 0.1, 1e-4
"""What is left of the odds of a hidden tile, in a cell of the page's or the blanks' colour."""
_FAR = 2
"""In cells: further than one small cover reaches."""
_NEGLIGIBLE = 0.02
_LARGEST = Size(18, 12)
"""The network has learnt nothing of larger grids."""


@dataclass(frozen=True, slots=True)
class Survey:
    """Arrays indexed by the rows and columns of a board and of at least one ring round it."""

    odds: Floats
    """The probability of each of `Holds`."""
    shown: Flags
    """Which points lie in the picture, `DETAIL` to a cell each way."""
    board: tuple[slice, slice]
    photographed: bool

    @classmethod
    def of(cls, view: View, tiling: Tiling, *, page_known: bool = False) -> Survey:
        """With `page_known`, the theme comes from an earlier picture, and so from no cover."""
        grid, (rows, columns) = tiling.cells.grid, tiling.size
        above = _MARGIN + max(STANDARD_TOWER.rows - rows, 0)
        beside = max(_MARGIN, WIDEST_TOWER + 1 - columns)
        wide = grid.part(-above, rows + _MARGIN, -beside, columns + beside)
        shown = _in_view(view, wide, 1)
        shown[above : above + rows, beside : beside + columns] = True
        top, bottom, left, right = span(shown)
        window = wide.part(top - 1, bottom + 1, left - 1, right + 1)
        top, left = above - top + 1, beside - left + 1
        board, at = np.s_[top : top + rows, left : left + columns], window.lattice
        letters = np.zeros((at.rows, at.columns), bool)
        letters[board] = tiling.lettered & tiling.cells.lettered
        step = at.cell_width / DETAIL, at.cell_height / DETAIL
        size = at.columns * DETAIL, at.rows * DETAIL
        pixels = resample(view.pixels, (at.left, at.top), step, size)
        seen = _in_view(view, window, DETAIL)
        odds = _judged(Scene(pixels, seen, letters, view.photographed), board)
        if is_the_game(tiling) and not view.photographed:
            flat = _flat_colours(pixels, odds[..., Holds.HIDDEN] > _NEGLIGIBLE)
            for cell, colour in flat.items():
                if tiling.theme.is_page(colour):
                    _discount(odds[cell], _KNOWN_PAGE if page_known else _SEEMING)
                elif _is_matched_blank(tiling, (cell[0] - top, cell[1] - left)):
                    _discount(odds[cell], _SEEMING)
        return cls(odds, seen, board, view.photographed)

    @property
    def seen(self) -> Flags:
        """Whether each cell's middle lies in the picture."""
        return self.shown[DETAIL // 2 :: DETAIL, DETAIL // 2 :: DETAIL]

    def past(self, side: Side) -> tuple[Floats, Flags]:
        """The odds in the lines beyond a side, from the nearest on, and which cells are seen."""
        part = _beyond(self.board, side)
        return side.turned_down(self.odds[part]), side.turned_down(self.seen[part])

    def room(self, side: Side) -> float:
        """How much of the picture lies beyond a side, in cells, as far as the survey goes."""
        rows, columns = (slice(DETAIL * one.start, DETAIL * one.stop) for one in self.board)
        points = side.turned_down(self.shown[_beyond((rows, columns), side)])
        return float(points.sum(axis=0).mean()) / DETAIL


def _beyond(board: tuple[slice, slice], side: Side) -> tuple[slice, slice]:
    across, along = board[::-1] if side.is_wall else board
    lines = slice(across.stop, None) if side.outward > 0 else slice(across.start)
    return (along, lines) if side.is_wall else (lines, along)


def _flat_colours(pixels: Pixels, cells: Flags) -> dict[Cell, Floats]:
    """The colours of those of some cells that have only one."""
    blocks, flat = pixels.reshape(len(cells), DETAIL, -1, DETAIL, 3)[:, 1:-1, :, 1:-1], {}
    for row, column in np.argwhere(cells).tolist():
        colours = blocks[row, :, column].reshape(-1, 3)
        if np.ptp(colours, axis=0).max() < SAME:
            flat[row, column] = colours.mean(axis=0)
    return flat


def _is_matched_blank(tiling: Tiling, cell: Cell) -> bool:
    """Whether a cell is a blank with the very colour of one that is far from it."""
    places, colours = np.argwhere(tiling.blank), tiling.cells.background
    apart = abs(places - cell).max(axis=1)
    if not (apart == 0).any():
        return False
    return bool((difference(colours[tiling.blank][apart > _FAR], colours[cell]) < IDENTICAL).any())


def _discount(odds: Floats, factor: float) -> None:
    """The network mistrusts an unusual skyline. A measured colour outweighs that."""
    odds[Holds.HIDDEN] *= factor
    odds /= odds.sum()


def _judged(scene: Scene, board: tuple[slice, slice]) -> Floats:
    """The odds for a board of any size. A large one is shown without its middle lines.

    A cell in those holds what was located there; what looks like no letter hides one.
    """
    rows, columns = map(_lines_shown, scene.letters.shape, board, _LARGEST)
    if rows.all() and columns.all():
        return judge_scene(scene)
    cells, detail = np.ix_(rows, columns), np.ix_(rows.repeat(DETAIL), columns.repeat(DETAIL))
    holds = np.full(scene.letters.shape, Holds.NOTHING)
    holds[board] = np.where(scene.letters[board], Holds.LETTER, Holds.HIDDEN)
    odds: Floats = np.eye(len(Holds), dtype=np.float32)[holds]
    part = Scene(scene.pixels[detail], scene.seen[detail], scene.letters[cells], scene.photographed)
    odds[cells] = judge_scene(part)
    return odds


def _lines_shown(count: int, board: slice, most: int) -> Flags:
    shown = np.ones(count, bool)
    shown[board.start + most // 2 : max(board.stop - most // 2, 0)] = False
    return shown


def _in_view(view: View, grid: LetterGrid, detail: int) -> Flags:
    """Which of a grid's points, `detail` to a cell each way, show a part of the picture."""
    at, (height, width) = grid.lattice, view.pixels.shape[:2]
    xs = at.left + (np.arange(at.columns * detail) + 0.5) * at.cell_width / detail
    ys = at.top + (np.arange(at.rows * detail) + 0.5) * at.cell_height / detail
    inside = np.outer((ys >= 0) & (ys <= height), (xs >= 0) & (xs <= width))
    return inside & view.shows(np.dstack(np.meshgrid(xs, ys))) if view.warp else inside
