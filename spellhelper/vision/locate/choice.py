"""Chooses the view of a picture in which its board reads best."""

from __future__ import annotations

from dataclasses import replace
from functools import cache
from itertools import islice

from spellhelper.errors import Message, NoBoardError
from spellhelper.geometry import Pixels
from spellhelper.vision.locate.merits import MANY
from spellhelper.vision.locate.search import Search
from spellhelper.vision.straighten import View, view_of
from spellhelper.vision.straighten.poses import Pose, find_poses
from spellhelper.vision.straighten.screenshot import is_crisp, stands_square
from spellhelper.vision.straighten.views import leaning_views, posed_views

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
