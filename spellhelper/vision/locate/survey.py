"""Shows both networks a lattice with its surroundings, and keeps their view of each cell."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from spellhelper.editions import SHORTEST_TOWER, TALLEST_TOWER, WIDEST_TOWER, Size
from spellhelper.errors import LimitError
from spellhelper.vision.colours import SAME, difference
from spellhelper.vision.confidence import LIKELY, SURE
from spellhelper.vision.lattice.grid import LetterGrid
from spellhelper.vision.locate.cells import Cells, span
from spellhelper.vision.patches import Flags, resample
from spellhelper.vision.scene import DETAIL, Holds, Judgement, Scene, judge_scene
from spellhelper.vision.straighten.view import View

MAX_CELLS = 3600

_MARGIN, _DEEPEST = 3, 5
"""In cells: the least that is looked at round a grid, and the most below it."""
_RESTING = 100
_LARGEST = Size(16, 12)
"""The network has learnt little of larger grids."""


@dataclass(frozen=True)
class Survey:
    """Arrays indexed by the rows and columns of a grid and of at least one ring round it."""

    cells: Cells
    scene: Scene
    judgement: Judgement
    known: tuple[slice, slice]
    """The grid's own cells."""

    @classmethod
    def of(cls, view: View, grid: LetterGrid, *, wide: bool = True) -> Survey:
        """A `wide` one has room for all of a tower that the grid may be a part of, and its well."""
        rows, columns = grid.lattice.rows, grid.lattice.columns
        if rows * columns > MAX_CELLS:
            raise LimitError(f"The grid has over {MAX_CELLS:,} cells: crop the picture to a part.")
        above = below = beside = _MARGIN if wide else 1
        if wide and grid.has_tower_cells:
            above = max(above, TALLEST_TOWER + 1 - rows)
            below = min(max(below, TALLEST_TOWER - 1 - rows), _DEEPEST)
            beside = max(beside, WIDEST_TOWER + 1 - columns)
        window = grid.part(-above, rows + below, -beside, columns + beside)
        shown = _in_view(view, window, 1)
        shown[above : above + rows, beside : beside + columns] = True
        top, bottom, left, right = span(shown)
        top, left = max(top - 1, 0), max(left - 1, 0)
        window = window.part(top, min(bottom + 1, len(shown)), left, min(right + 1, shown.shape[1]))
        known = np.s_[above - top : above - top + rows, beside - left : beside - left + columns]
        cells = Cells.survey(view, window)
        cells = cells.in_own_case(view, known) if wide else cells
        at = window.lattice
        step = at.cell_width / DETAIL, at.cell_height / DETAIL
        size = at.columns * DETAIL, at.rows * DETAIL
        pixels = resample(view.pixels, (at.left, at.top), step, size)
        seen = _in_view(view, window, DETAIL)
        scene = Scene(pixels, seen, cells.lettered, cells.rare, view.photographed)
        return cls(cells, scene, _with_gravity(_judged(scene, cells, known), cells), known)

    @cached_property
    def seen(self) -> Flags:
        """Whether the place of each cell's letter lies in the picture."""
        towers = self.judgement.tower[self.known].mean() > LIKELY
        middle, (rows, columns) = slice(1, -1) if towers else slice(2, -2), self.scene.letters.shape
        points = self.scene.seen.reshape(rows, DETAIL, columns, DETAIL)
        return np.asarray(points[:, middle, :, middle].all(axis=(1, 3)))


def _with_gravity(judgement: Judgement, cells: Cells) -> Judgement:
    """A clear letter that rests on a low tower, on its tiles' colour, is no heading's."""
    standing = (judgement.holds[..., Holds.LETTER] > LIKELY) & (judgement.tower > LIKELY)
    if standing.any(axis=1).sum() < SHORTEST_TOWER - 1:
        alike = difference(cells.background, np.roll(cells.background, -1, axis=0)) < SAME
        resting = np.roll(standing, -1, axis=0) & alike & (cells.confidence > SURE)
        judgement.holds[resting, Holds.LETTER] *= _RESTING
    return judgement._replace(holds=judgement.holds / judgement.holds.sum(axis=-1, keepdims=True))


def _judged(scene: Scene, looks: Cells, known: tuple[slice, slice]) -> Judgement:
    """A large grid is shown without some inner lines that hold nothing but letters."""
    shape, inner = looks.lettered.shape, looks.lettered[known]
    filled = [known[n].start + np.flatnonzero(inner.mean(axis=1 - n) > LIKELY) for n in (0, 1)]
    rows, columns = (np.ones(length, bool) for length in shape)
    for axis, shown in enumerate((rows, columns)):
        if (excess := len(filled[axis]) - _LARGEST[axis]) > 0:
            inked = (looks.lettered | (~looks.plain & (looks.hidden < LIKELY)))[np.ix_(*filled)]
            shown[filled[axis][inked.all(axis=1 - axis)][2:-2][:excess]] = False
    if rows.all() and columns.all():
        return judge_scene(scene)
    cells, detail = np.ix_(rows, columns), np.ix_(rows.repeat(DETAIL), columns.repeat(DETAIL))
    holds = np.eye(len(Holds))[np.full(shape, Holds.NOTHING)]
    holds[np.ix_(*filled)] = np.eye(len(Holds))[Holds.LETTER]
    pixels, seen, letters, rare, photographed = scene
    part = Scene(pixels[detail], seen[detail], letters[cells], rare[cells], photographed)
    holds[cells] = judge_scene(part).holds
    return Judgement(holds, np.zeros(shape), np.zeros(shape))


def _in_view(view: View, grid: LetterGrid, detail: int) -> Flags:
    """Which of a grid's points, `detail` to a cell each way, show a part of the picture."""
    at, (height, width) = grid.lattice, view.pixels.shape[:2]
    xs = at.left + (np.arange(at.columns * detail) + 0.5) * at.cell_width / detail
    ys = at.top + (np.arange(at.rows * detail) + 0.5) * at.cell_height / detail
    inside = np.outer((ys >= 0) & (ys <= height), (xs >= 0) & (xs <= width))
    return inside & view.shows(np.dstack(np.meshgrid(xs, ys))) if view.warp else inside
