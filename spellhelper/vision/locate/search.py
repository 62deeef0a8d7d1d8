"""Finds the letter grids in a picture and ranks them, the likeliest tower first."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from spellhelper.editions import WIDEST_TOWER
from spellhelper.geometry import Pixels
from spellhelper.vision.letters import TALLEST, find_letters, pyramid, without_repeats
from spellhelper.vision.locate.cells import Cells
from spellhelper.vision.locate.extent import lay_out, within_limit
from spellhelper.vision.locate.grid import LetterGrid
from spellhelper.vision.locate.lattices import find_grids, sized_like
from spellhelper.vision.locate.merits import MANY, is_board, tower_likeness
from spellhelper.vision.locate.theme import Theme
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.locate.typed import find_typed_grids
from spellhelper.vision.odds import PROBABLE, SURE
from spellhelper.vision.patches import Floats
from spellhelper.vision.straighten import View

_MOST_CANDIDATES = 80
_DOMINANT_WIDTH = 0.6
"""As a share of the picture's."""
_WITHIN, _OVERLAPPING = 0.5, 0.1
"""The share of the smaller of two grids that the other covers."""
_WELL_FOUNDED = 0.3
"""The share of a lattice's cells that hold the letters it was fitted to; less, for running text."""
_QUICK_LOOK_ROWS = 4
_HANDFUL = 5
_NEARBY = 2
"""In cells."""
_AS_LIKELY = 0.5
"""Grids whose likeness to a tower differs by less are given from left to right."""


def find_tilings(view: View) -> tuple[list[Tiling], Floats]:
    """The view's grids, and the letters among which they were sought."""
    picture = view.pixels
    finest, *coarser = enumerate(pyramid(picture))
    letters = find_letters(picture, coarser)
    if view.letters is not None:  # Moiré or a tight tile can hide them from the search for blobs.
        letters = without_repeats(np.vstack([letters, view.letters]))
    tilings = _tilings(view, letters, [])
    # The full-size level is the dearest, and adds only small print beside a large board.
    if not any(_is_dominant(view, tiling) for tiling in tilings):
        letters = without_repeats(np.vstack([letters, find_letters(picture, [finest])]))
        tilings = _tilings(view, letters, [one for one in tilings if _is_settled(one)])
    if all(tiling.lettered.sum() < MANY for tiling in tilings):
        tilings = list(_typed_tilings(view, finest[1])) or tilings
    loose = letters
    for tiling in tilings:
        loose = loose[~tiling.cells.grid.holds(loose)]
    return [_with_strays(tiling, loose) for tiling in _ranked(picture, tilings)], letters


def _with_strays(tiling: Tiling, loose: Floats) -> Tiling:
    grid = tiling.cells.grid
    near = sized_like(grid, loose) & grid.grown(_NEARBY).holds(loose)
    return replace(tiling, strays=int(near.sum()))


def _is_settled(tiling: Tiling) -> bool:
    """Whether its letters are many, and too large for a finer search to add to them."""
    grid = tiling.cells.grid
    return bool(tiling.lettered.sum() >= MANY and grid.capital * grid.pitch >= TALLEST - 1)


def _is_dominant(view: View, tiling: Tiling) -> bool:
    """Whether a view is of this grid: it is wide, or the picture was straightened for it."""
    wide = tiling.lattice.bounds.width > _DOMINANT_WIDTH * view.pixels.shape[1]
    return _is_settled(tiling) and (wide or view.photographed)


def _tilings(view: View, letters: Floats, settled: list[Tiling]) -> list[Tiling]:
    tilings = list(settled)
    for tiling in settled:
        letters = letters[~tiling.cells.grid.holds(letters)]
    for grid in islice(find_grids(view.pixels, letters), _MOST_CANDIDATES):
        large = (other for other in tilings if 2 * other.lettered.sum() >= MANY)
        if any(_overlap(grid, other) > _WITHIN for other in large):
            continue
        found = lay_out(view, grid) if _is_promising(view, grid, letters) else None
        if found and is_board(view.pixels, found):
            rivals = [one for one in tilings if _overlap(found.cells.grid, one) > _OVERLAPPING]
            if all(_letter_count(found) > _letter_count(other) for other in rivals):
                tilings = [one for one in tilings if all(one is not r for r in rivals)] + [found]
    return tilings


def _typed_tilings(view: View, grey: Pixels) -> Iterator[Tiling]:
    for grid in find_typed_grids(grey):
        cells = Cells.survey(view, within_limit(grid))
        if cells.lettered.mean() > SURE:
            every, theme = np.ones_like(cells.inside), Theme(cells.tile_colour, None, None)
            yield Tiling(cells, every, ~every, theme, frozenset(), tower=False)


def _letter_count(tiling: Tiling) -> int:
    return int((tiling.lettered & tiling.cells.lettered).sum())


def _overlap(grid: LetterGrid, tiling: Tiling) -> float:
    boxes = grid.lattice.bounds, tiling.lattice.bounds
    both = boxes[0].overlap(boxes[1])
    return both.width * both.height / min(box.width * box.height for box in boxes) if both else 0


def _is_promising(view: View, grid: LetterGrid, letters: Floats) -> bool:
    """Running text gives rise to many sparse grids, so those get a quick look first."""
    rows, columns = grid.lattice.rows, grid.lattice.columns
    if grid.holds(letters).sum() >= max(MANY / 2, _WELL_FOUNDED * rows * columns):
        return True
    last_rows = grid.part(max(rows - _QUICK_LOOK_ROWS, 0), rows, 0, min(columns, WIDEST_TOWER))
    cells = Cells.survey(view, last_rows)
    count = (cells.likeness > PROBABLE).sum()
    return bool(count >= 2 and cells.cluttered.sum() <= count / (2 if count > _HANDFUL else 3))


def _ranked(picture: Pixels, tilings: list[Tiling]) -> list[Tiling]:
    merits = {index: tower_likeness(picture, tiling) for index, tiling in enumerate(tilings)}
    ranked = []
    while merits:
        best = [index for index in merits if merits[index] > max(merits.values()) - _AS_LIKELY]
        first = min(best, key=lambda index: tilings[index].lattice.left)
        ranked.append(tilings[first])
        del merits[first]
    return ranked
