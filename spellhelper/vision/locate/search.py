"""Finds the boards in each view of a picture, and chooses the view in which they read best."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice

import numpy as np

from spellhelper.editions import WIDEST_TOWER
from spellhelper.errors import Message, NoBoardError
from spellhelper.geometry import Pixels
from spellhelper.vision.confidence import PROBABLE
from spellhelper.vision.lattice.grid import LetterGrid
from spellhelper.vision.lattice.meshes import FEWEST
from spellhelper.vision.lattice.typed import find_typed_grids
from spellhelper.vision.lattice.upright import find_grids
from spellhelper.vision.letters import TALLEST, find_letters, pyramid, without_repeats
from spellhelper.vision.locate.cells import Cells
from spellhelper.vision.locate.layout import lay_out
from spellhelper.vision.locate.survey import Survey
from spellhelper.vision.locate.tiling import MANY, Tiling, is_board, merit
from spellhelper.vision.patches import Floats
from spellhelper.vision.straighten.poses import Pose, find_poses
from spellhelper.vision.straighten.view import View, view_of
from spellhelper.vision.straighten.views import is_crisp, leaning_views, posed_views, stands_square

_MOST_CANDIDATES, _MOST_WIDENINGS = 60, 5
_DOMINANT_WIDTH = 0.6
"""As a share of the picture's."""
_WITHIN, _OVERLAPPING = 0.5, 0.1
"""The share of the smaller of two grids that the other covers."""
_WELL_FOUNDED = 0.3
"""The share of a lattice's cells that hold the letters it was fitted to; less, for running text."""
_QUICK_LOOK_ROWS = 4
_FEWEST_STRAYS, _STRAY_SHARE, _NEARBY = 5, 0.75, 2
"""So many letters, and this share of a grid's shorter side, within so many cells are more of it."""
_AS_LIKELY = 0.5
"""Boards whose merits differ by less are given from left to right."""
_MOST_POSES = 3
_TRUE_LETTERS, _FRAGMENT = 0.98, 0.7
"""Shares of a pose's letters: those that are its grid's, and too few to be all of it."""
_LEGIBLE = 0.8
"""The share of a board's letters that read well, if it is not mirrored or upside down."""
_TURNED_LETTERS = Message(
    "turned-letters",
    "The grid's letters are turned different ways",
    "turn them all upright, or type the grid.",
)


@dataclass(slots=True)
class Search:
    """What was found in a view."""

    view: View
    letters: Floats
    boards: list[Tiling] = field(default_factory=list)
    rejected: list[Tiling] = field(default_factory=list)

    @classmethod
    def of(cls, view: View) -> Search:
        finest, *coarser = enumerate(pyramid(view.pixels))
        letters = find_letters(view.pixels, coarser)
        if view.letters is not None:  # Moiré or a tight tile can hide them from the blob finder.
            letters = without_repeats(np.vstack([letters, view.letters]))
        # The full-size level is dear, and adds only small print.
        if not _fills_view(view, letters):
            letters = without_repeats(np.vstack([letters, find_letters(view.pixels, [finest])]))
        search = cls(view, letters)
        grids = islice(find_grids(view.pixels, letters), _MOST_CANDIDATES)
        search._try(filter(search._is_promising, grids))
        if all(board.legible.sum() < MANY for board in search.boards):
            search._try(find_typed_grids(finest[1]))
        search.boards = [search._with_strays(board) for board in _ranked(search.boards)]
        return search

    @property
    def clarity(self) -> int:
        """How many letters of the likeliest board are legible."""
        return int(self.boards[0].legible.sum()) if self.boards else 0

    def _try(self, grids: Iterable[LetterGrid]) -> None:
        for grid in grids:
            for found in self._tilings(grid):
                rivals = [b for b in self.boards if _overlap(found.cells.grid, b) > _OVERLAPPING]
                if not is_board(found):
                    self.rejected.append(found)
                elif all(found.legible.sum() > rival.legible.sum() for rival in rivals):
                    self.boards = [b for b in self.boards if not any(b is r for r in rivals)]
                    self.boards.append(found)

    def _tilings(self, grid: LetterGrid) -> list[Tiling]:
        """A lattice may have been fitted to a small part of its board."""
        for _ in range(_MOST_WIDENINGS):
            survey = Survey.of(self.view, grid)
            tilings = list(lay_out(survey))
            if not tilings or survey.cells.grid.surrounds(tilings[0].cells.grid):
                break
            grid = tilings[0].cells.grid
        return [one for one in tilings if survey.cells.grid.surrounds(one.cells.grid)]

    def _is_promising(self, grid: LetterGrid) -> bool:
        """Whether it may be a new board, and not one of the sparse grids in running text."""
        held = grid.holds(self.letters).sum()
        for board in self.boards:
            within = _overlap(grid, board) > _WITHIN and grid.size <= board.holds.size
            if 2 * board.legible.sum() >= MANY and (within or held < FEWEST):
                return False
        if held >= max(MANY / 2, _WELL_FOUNDED * grid.size):
            return True
        rows, columns = grid.lattice.rows, min(grid.lattice.columns, WIDEST_TOWER)
        cells = Cells.survey(
            self.view, grid.part(max(rows - _QUICK_LOOK_ROWS, 0), rows, 0, columns)
        )
        count = (cells.likeness > PROBABLE).sum()
        return bool(count >= 2 and (~cells.plain & ~cells.lettered).sum() <= count / 3)

    def _with_strays(self, board: Tiling) -> Tiling:
        """A page that bends more than its lattice leaves some of the grid's letters outside it."""
        grid, letters = board.cells.grid, self.letters
        strays = grid.fits(letters) & grid.grown(_NEARBY).holds(letters)
        for other in self.boards:
            strays &= ~other.cells.grid.holds(letters)
        if board.tower or strays.sum() < max(_FEWEST_STRAYS, _STRAY_SHARE * min(board.size)):
            return board
        return replace(board, warning="fragment")


def _fills_view(view: View, letters: Floats) -> bool:
    """Whether many large letters reach across a view, or it was straightened for them."""
    xs = letters[letters[:, 2] >= TALLEST - 1, 0]
    if len(xs) < MANY:
        return False
    return view.photographed or bool(np.ptp(xs) > _DOMINANT_WIDTH * view.pixels.shape[1])


def _overlap(grid: LetterGrid, tiling: Tiling) -> float:
    boxes = grid.lattice.bounds, tiling.lattice.bounds
    both = boxes[0].overlap(boxes[1])
    return both.width * both.height / min(box.width * box.height for box in boxes) if both else 0


def _ranked(boards: list[Tiling]) -> list[Tiling]:
    merits, ranked = dict(enumerate(map(merit, boards))), []
    while merits:
        best = [index for index in merits if merits[index] > max(merits.values()) - _AS_LIKELY]
        first = min(best, key=lambda index: boards[index].lattice.left)
        ranked.append(boards[first])
        del merits[first]
    return ranked


def search_picture(picture: Pixels) -> Search:
    """A screenshot is searched as it is, and nothing more is done if its board stands square.

    Raises NoBoardError for a grid whose letters face different ways.
    """
    whole, crisp = view_of(picture, None), is_crisp(picture)
    as_it_is = cache(lambda: Search.of(whole))

    def search(view: View) -> Search:
        return as_it_is() if view is whole else Search.of(view)

    if crisp and _is_settled(as_it_is()):
        return as_it_is()
    poses: list[Pose] = []
    tried: list[Search] = []
    for pose in islice(find_poses(picture), _MOST_POSES):
        poses.append(pose)
        for found in map(search, posed_views(whole, pose, crisp=crisp)):
            tried.append(found)
            enough = max(_TRUE_LETTERS * len(pose.cells), _letters(found, 1))
            if found.clarity >= enough:  # No further view could show more.
                return max(tried, key=lambda one: one.clarity)
    if not any(found.boards for found in tried):
        if any(pose.is_telling and pose.has_turned_letters for pose in poses):
            raise NoBoardError(_TURNED_LETTERS)
        tried += map(search, leaning_views(whole, poses, crisp=crisp))
    best = max(tried, key=lambda one: one.clarity)
    expected = max((len(pose.cells) for pose in poses if pose.is_clear), default=0)
    if best.boards and _letters(best, len(best.boards)) < _FRAGMENT * expected:
        best.boards = [
            replace(one, warning="fragment") for one in best.boards if best.clarity >= MANY
        ]
    return best


def _is_settled(found: Search) -> bool:
    return bool(found.boards) and (
        found.clarity >= _LEGIBLE * _letters(found, 1)
        and stands_square(found.view.pixels, found.boards[0].lattice, found.clarity, found.letters)
    )


def _letters(found: Search, boards: int) -> int:
    """How many letters its likeliest boards hold."""
    return sum(int(board.lettered.sum()) for board in found.boards[:boards])
