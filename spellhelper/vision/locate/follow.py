"""Lays out a board at a known place, and checks that it is still there and at rest."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from spellhelper.board import Board
from spellhelper.errors import NoBoardError
from spellhelper.geometry import Lattice
from spellhelper.vision.colours import DISTINCT, SAME, difference
from spellhelper.vision.letters import legibility
from spellhelper.vision.locate.blanks import BlankFinder, with_spoilt
from spellhelper.vision.locate.cells import Cells, under_letters
from spellhelper.vision.locate.grid import LetterGrid
from spellhelper.vision.locate.merits import MANY
from spellhelper.vision.locate.theme import Theme, learn_theme
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.odds import CLEAR, LIKELY
from spellhelper.vision.patches import SIDE, Flags, Floats, cut_glyphs
from spellhelper.vision.straighten import View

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
_STRIP, _MOST_MARKS_ON_STRIP = 0.8, 0.6
"""Shares of a header's cells."""


@dataclass(frozen=True, slots=True)
class Style:
    """What a search taught about how its board is drawn."""

    grid: LetterGrid
    theme: Theme
    tower: bool

    @classmethod
    def of(cls, tiling: Tiling) -> Style:
        return cls(tiling.cells.grid, tiling.theme, tiling.tower)

    def fits(self, lattice: Lattice) -> bool:
        return abs(self.grid.pitch / lattice.cell_height - 1) < _SAME_PITCH

    def at(self, lattice: Lattice) -> Style:
        return replace(self, grid=replace(self.grid, lattice=lattice))


def follow(view: View, style: Style, previous: Board) -> Tiling:
    """Raises NoBoardError unless the style's cells hold a board in its theme, or nothing."""
    cells, theme = Cells.survey(view, style.grid), style.theme
    letters = _standing(cells, theme)
    if _is_displaced(cells, letters) or _is_falling(view, cells):
        raise lost("has moved, or its tiles are falling")
    if letters.sum() >= MANY and difference(cells.background[letters], theme.tile).min() > DISTINCT:
        raise lost("has changed its colours")
    lettered = with_spoilt(cells, letters, theme)
    if lettered.any() and (theme.blank is None or theme.sky is None):
        fresh = learn_theme(view, cells, lettered)
        theme = replace(
            theme,
            blank=fresh.blank if theme.blank is None else theme.blank,
            sky=fresh.sky if theme.sky is None else theme.sky,
        )
    finder = BlankFinder(view.pixels, cells, lettered, theme)
    blank, buried = finder.blanks(), under_letters(lettered)
    airy = [cell for cell in finder.odd if buried[cell] and theme.is_sky(cells.background[cell])]
    if airy and style.tower:
        raise lost("has tiles in mid-air")
    if not cells.inside[lettered | blank].all() or not (
        letters.any() or _is_bare(finder, previous)
    ):
        raise lost("is covered, or has gone")
    top = int(np.append(lettered.any(axis=1), True).argmax())
    odd = frozenset(cell for cell in finder.odd if cell[0] >= top - 1)
    return Tiling(cells, lettered, blank, theme, odd, style.tower)


def lost(what: str) -> NoBoardError:
    return NoBoardError(f"The board {what}: keep it still and in view.")


def _is_bare(finder: BlankFinder, previous: Board) -> bool:
    """Whether the place of a board with no letters left shows the page, and little else."""
    cells, theme = finder.cells, finder.theme
    low = slice(-max(1, *map(len, previous.columns)), None)
    paged = theme.sky is None or any(map(theme.is_sky, cells.background[:, 0]))
    return paged and (~cells.plain[low]).sum() <= 1


def _standing(cells: Cells, theme: Theme) -> Flags:
    """The letters, without those of a header: a strip, clear of the tiles or unlike them."""
    lettered = cells.lettered
    for row in range(len(lettered) - 1):
        marks, colours = lettered[row], cells.background[row]
        if not marks.any():
            continue
        strip = (difference(colours, colours[marks.argmax()]) < SAME).mean() > _STRIP
        clear = (cells.likeness[row] > CLEAR)[~cells.plain[row]].all()
        apart = not lettered[row + 1, marks].any() and not theme.is_sky(colours[marks.argmax()])
        if marks.mean() > _MOST_MARKS_ON_STRIP or not strip or (clear and not apart):
            break
        lettered[row] = False
    return lettered


def _is_falling(view: View, cells: Cells) -> bool:
    """Whether spoilt cells hold whole letters between two rows. Under a cover, none shows."""
    grid, spoilt = cells.grid, cells.cluttered | (cells.hidden > LIKELY)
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
