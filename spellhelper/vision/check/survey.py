"""Shows the scene network a board with its surroundings, and keeps its view of each cell."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from spellhelper.editions import STANDARD_TOWER, WIDEST_TOWER, Size
from spellhelper.geometry import Pixels
from spellhelper.vision.check.witnesses import is_the_game
from spellhelper.vision.colours import SAME
from spellhelper.vision.locate.cells import span
from spellhelper.vision.locate.grid import LetterGrid
from spellhelper.vision.locate.mosaic import Side
from spellhelper.vision.locate.theme import Theme
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.odds import POSSIBLE
from spellhelper.vision.patches import Flags, Floats, resample
from spellhelper.vision.scene import DETAIL, Holds, Scene, judge_scene
from spellhelper.vision.straighten import View

_MARGIN = 3
"""In cells, past the board and past the room that a full tower would take."""
_SEEMING_PAGE, _KNOWN_PAGE = 0.1, 1e-4
"""What is left of the odds of a hidden tile, in a cell that has the page's very colour."""
_NEGLIGIBLE = 0.02
_LARGEST = Size(18, 12)
"""The network has learnt nothing of larger grids."""


@dataclass(frozen=True, slots=True)
class Survey:
    """Arrays indexed by the rows and columns of a board and of at least one ring round it."""

    odds: Floats
    """The probability of each of `Holds`."""
    seen: Flags
    """Whether a cell's middle lies in the picture."""
    board: tuple[slice, slice]
    photographed: bool

    @classmethod
    def of(cls, view: View, tiling: Tiling, *, page_known: bool = False) -> Survey:
        """With `page_known`, the theme comes from an earlier picture, and so from no cover."""
        grid, (rows, columns) = tiling.cells.grid, tiling.size
        if rows > _LARGEST.rows or columns > _LARGEST.columns:
            inner = np.s_[1 : rows + 1, 1 : columns + 1]
            seen = _in_view(view, grid.grown(1), 1)
            return cls(_as_located(tiling), seen, inner, view.photographed)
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
        odds = judge_scene(Scene(pixels, seen, letters, view.photographed))
        if is_the_game(tiling) and not view.photographed:
            _discount_page(odds, pixels, tiling.theme, _KNOWN_PAGE if page_known else _SEEMING_PAGE)
        middles = seen[DETAIL // 2 :: DETAIL, DETAIL // 2 :: DETAIL]
        return cls(odds, middles, board, view.photographed)

    def past(self, side: Side) -> tuple[Floats, Flags]:
        """The odds in the lines beyond a side, from the nearest on, and which cells are seen."""
        across, along = self.board[::-1] if side.is_wall else self.board
        lines = slice(across.stop, None) if side.outward > 0 else slice(across.start)
        part = (along, lines) if side.is_wall else (lines, along)
        return side.turned_down(self.odds[part]), side.turned_down(self.seen[part])


def _discount_page(odds: Floats, pixels: Pixels, theme: Theme, factor: float) -> None:
    """The network mistrusts an unusual skyline. A cell that is plainly the page outweighs that."""
    blocks = pixels.reshape(len(odds), DETAIL, -1, DETAIL, 3)[:, 1:-1, :, 1:-1]
    for row, column in np.argwhere(odds[..., Holds.HIDDEN] > _NEGLIGIBLE).tolist():
        colours = blocks[row, :, column].reshape(-1, 3)
        if np.ptp(colours, axis=0).max() < SAME and theme.is_page(colours.mean(axis=0)):
            odds[row, column, Holds.HIDDEN] *= factor
            odds[row, column] /= odds[row, column].sum()


def _as_located(tiling: Tiling) -> Floats:
    """Odds for a word search and a ring round it. What looks like a blank hides a letter."""
    holds = np.select([tiling.lettered, tiling.blank], [Holds.LETTER, Holds.HIDDEN], Holds.NOTHING)
    odds = np.zeros((tiling.size.rows + 2, tiling.size.columns + 2, len(Holds)))
    odds[..., [Holds.NOTHING, Holds.HIDDEN]] = 1 - POSSIBLE, POSSIBLE
    odds[1:-1, 1:-1] = np.eye(len(Holds))[holds]
    return odds


def _in_view(view: View, grid: LetterGrid, detail: int) -> Flags:
    """Which of a grid's points, `detail` to a cell each way, show a part of the picture."""
    at, (height, width) = grid.lattice, view.pixels.shape[:2]
    xs = at.left + (np.arange(at.columns * detail) + 0.5) * at.cell_width / detail
    ys = at.top + (np.arange(at.rows * detail) + 0.5) * at.cell_height / detail
    inside = np.outer((ys >= 0) & (ys <= height), (xs >= 0) & (xs <= width))
    return inside & view.shows(np.dstack(np.meshgrid(xs, ys))) if view.warp else inside
