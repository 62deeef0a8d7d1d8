"""Lays out a board at a known place, and checks that it is still there and at rest."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from spellhelper.board import Board
from spellhelper.errors import NoBoardError
from spellhelper.geometry import Lattice
from spellhelper.vision.colours import SAME, commonest, difference
from spellhelper.vision.confidence import CLEAR, LIKELY, SURE
from spellhelper.vision.lattice.grid import LetterGrid
from spellhelper.vision.letters import legibility
from spellhelper.vision.locate.cells import Cells
from spellhelper.vision.locate.layout import fill_in
from spellhelper.vision.locate.survey import Survey
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.patches import SIDE, Flags, Floats, cut_glyphs
from spellhelper.vision.scene import Holds
from spellhelper.vision.straighten.view import View

_POINTER_CELLS = 2
"""As many cells as a mouse pointer can spoil."""
_FALLS = (-0.5, -0.35, -0.2, 0.2, 0.35)
"""In cells: where a spoilt cell is searched for a letter on its way down."""
_FEWEST_TO_AVERAGE = 5
_MOST_DRIFT, _MOST_DRIFT_PIXELS, _MOST_LIFT = 0.07, 2.5, 0.02
"""In cells: how far the letters as a whole may be off their places, and single ones further."""
_STROKE = 0.4
_LETTER, _TILE = slice(9, -9), slice(4, -4)
"""The parts of a glyph's patch."""
_SAME_PITCH = 0.03
_COVER, _MOST_COVERED = 0.3, 0.6
"""The probability from which a cover is suspected, and the share of tiles that it may hide."""


@dataclass(frozen=True, slots=True)
class Style:
    """What a reading taught about how its board is drawn."""

    grid: LetterGrid
    tower: bool
    empty: Floats
    """The colour of an empty cell."""

    @classmethod
    def of(cls, tiling: Tiling) -> Style:
        empty = tiling.cells.background[tiling.has(Holds.NOTHING)]
        return cls(tiling.cells.grid, tiling.tower, commonest(empty) if len(empty) else tiling.page)

    def fits(self, lattice: Lattice) -> bool:
        return abs(self.grid.pitch / lattice.cell_height - 1) < _SAME_PITCH

    def at(self, lattice: Lattice) -> LetterGrid:
        return replace(self.grid, lattice=lattice)


def follow(view: View, style: Style, lattice: Lattice, previous: Board) -> Tiling:
    """Raises NoBoardError unless the lattice holds a board at rest, or one that is cleared."""
    survey = Survey.of(view, style.at(lattice), wide=False)
    rows, columns = survey.known
    bounds = [rows.start, rows.stop, columns.start, columns.stop]
    tiling = fill_in(survey, bounds, tower=style.tower)
    cells, letters = tiling.cells, tiling.lettered & tiling.cells.lettered
    outside = survey.cells.lettered & (survey.judgement.holds[..., Holds.LETTER] > SURE)
    outside[survey.known] = False
    if outside.sum() > _POINTER_CELLS or _is_displaced(cells, letters):
        raise lost("has moved")
    bare = difference(cells.background, style.empty) < SAME
    blank = ~tiling.has(Holds.NOTHING) & cells.plain
    new_blanks = blank.sum() > sum(tile.is_blank for _, tile in previous.items())
    if (new_blanks and (blank & bare).any()) or _is_falling(view, tiling):
        raise lost("has tiles in mid-air")
    if (survey.judgement.holds[survey.known][..., Holds.HIDDEN] > _COVER).any():
        tiling = _with_vanished(tiling, previous, bare)
    cleared = bare.any() and (~cells.plain[-1]).sum() <= 1 and not cells.lettered[-1].any()
    most = _MOST_COVERED * (~tiling.has(Holds.NOTHING)).sum()
    if not (letters.any() or cleared) or tiling.has(Holds.HIDDEN).sum() > most:
        raise lost("is covered, or has gone")
    return tiling


def _with_vanished(tiling: Tiling, previous: Board, bare: Flags) -> Tiling:
    """Under a cover, a tile that has gone and left no empty cell behind is taken to be hidden."""
    drop, holds = tiling.size.rows - previous.height, tiling.holds.copy()
    for row, column in np.argwhere(tiling.has(Holds.NOTHING) & ~bare).tolist():
        if previous[row - drop, column]:
            holds[row, column] = Holds.HIDDEN
    return replace(tiling, holds=holds)


def lost(what: str) -> NoBoardError:
    return NoBoardError(f"The board {what}: keep it still and in view.")


def _is_falling(view: View, tiling: Tiling) -> bool:
    """Whether spoilt cells hold whole letters between two rows. Under a cover, none shows."""
    cells, grid = tiling.cells, tiling.cells.grid
    spoilt = ~tiling.has(Holds.NOTHING) & ~cells.plain & (~cells.lettered | (cells.hidden > LIKELY))
    if spoilt.sum() <= _POINTER_CELLS:
        return False
    centres = grid.centres()[spoilt.ravel()] + np.multiply(grid.offset, grid.pitch)
    places = centres[:, None] + np.outer(_FALLS, (0, grid.pitch))
    patches = cut_glyphs(view.pixels, places.reshape(-1, 2), grid.capital * grid.pitch)
    found = legibility(patches).reshape(len(centres), -1).max(axis=1) > CLEAR
    return bool(found.sum() > max(_POINTER_CELLS, len(centres) / 2))


def _is_displaced(cells: Cells, lettered: Flags) -> bool:
    """Whether the letters as a whole are off their places, or some are above them."""
    steady = lettered & (cells.star < LIKELY) & (cells.share_of("JQ") < LIKELY)  # Those have tails.
    steady &= cells.hidden < LIKELY
    if not steady.any():
        return False
    strokes, to_cells = cells.ink[steady] > _STROKE, cells.grid.capital / (SIDE / 2)
    down, right = (_middles(view) * to_cells for view in (strokes, strokes.swapaxes(1, 2)))
    slack = max(_MOST_DRIFT, _MOST_DRIFT_PIXELS / cells.grid.pitch)
    drift = max(np.median(abs(down)), np.median(abs(right)))
    if len(strokes) >= _FEWEST_TO_AVERAGE and drift > slack:
        return True
    lifted = down < -slack - _MOST_LIFT
    return bool(lifted.sum() > _POINTER_CELLS)


def _middles(strokes: Flags) -> Floats:
    """How far each glyph's middle is below its patch's. Lines right across are tile edges."""
    across = strokes[:, :, _TILE]
    inked = strokes[:, :, _LETTER].any(axis=2) & (across.sum(axis=2) < across.shape[2] - 1)
    inked = inked[:, _TILE.start - 1 : _TILE.stop + 1]
    return np.asarray((inked.argmax(axis=1) - inked[:, ::-1].argmax(axis=1)) / 2)
