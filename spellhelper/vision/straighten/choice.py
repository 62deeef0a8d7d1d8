"""Chooses the view of a picture in which its board is to be read."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Protocol, TypeAlias, TypeVar

import numpy as np

from spellhelper.errors import Message, NoBoardError
from spellhelper.geometry import Lattice, Pixels, Warp, project
from spellhelper.vision.letters import blobs_at
from spellhelper.vision.patches import Flags, Floats
from spellhelper.vision.straighten.framing import quarter_turns, turning, warp_for
from spellhelper.vision.straighten.lean import lean_warps
from spellhelper.vision.straighten.light import evened
from spellhelper.vision.straighten.moire import without_moire
from spellhelper.vision.straighten.poses import MANY, Pose, find_poses
from spellhelper.vision.straighten.screenshot import is_crisp, stands_square
from spellhelper.vision.straighten.view import View, flatten, view_of

_MOST_POSES = 3
_MOST_SEARCHED = 9_000_000
"""In pixels. A larger photograph is flattened even if it is square, which makes it small."""
_CLEARLY_MORE = 1.25
_TRUE_LETTERS = 0.98
"""The share of a pose's letters that are its grid's. A few may be the text beside it."""
_TURNED_LETTERS = Message(
    "turned-letters",
    "The grid's letters are turned different ways",
    "turn them all upright, or type the grid.",
)


class Sighting(Protocol):
    """What the next stage tells of a grid that it found in a view."""

    @property
    def lattice(self) -> Lattice: ...

    @property
    def lettered(self) -> Flags: ...

    @property
    def legible(self) -> Flags: ...


Found = TypeVar("Found", bound=Sighting)
Locate: TypeAlias = Callable[[View], tuple[list[Found], Floats]]
"""Gives a view's grids, the likeliest first, and the upright letters among which it sought them."""


def straighten(picture: Pixels, locate: Locate[Found]) -> tuple[View, list[Found]]:
    """The best view of a picture, and the grids that `locate` finds in it.

    A screenshot is searched as it is, and nothing more is done if its board stands square.
    Raises NoBoardError for a grid whose letters face different ways.
    """
    whole, crisp = view_of(picture, None), is_crisp(picture)
    as_it_is = cache(lambda: locate(whole))
    if crisp:
        found, letters = as_it_is()
        if found and stands_square(picture, found[0].lattice, _letters(found[:1]), letters):
            return whole, found
    poses: list[Pose] = []
    fair: list[tuple[View, list[Found]]] = []

    def whole_grids(view: View, pose: Pose | None) -> list[Found]:
        """A view's grids, or none if it shows only a part of the likeliest."""
        found, _ = as_it_is() if view is whole else locate(view)
        if pose and view.photographed:  # A few stray letters do not outrank its grid.
            found = sorted(found, key=lambda one: _letters([one]) < MANY)
        # Beside a pose with clearly more letters, what was found is a fragment of its grid.
        fragment = any(_outweighs(one, found) and _shares_place(one, view, found) for one in poses)
        return [] if not found or fragment or _overflows(view, found[0].lattice) else found

    for pose in islice(find_poses(picture), _MOST_POSES):
        poses.append(pose)
        for view in _posed_views(whole, pose, crisp=crisp):
            if found := whole_grids(view, pose):
                fair.append((view, found))
                if _clarity(found) >= max(_TRUE_LETTERS * len(pose.cells), _letters(found[:1])):
                    return _clearest(fair)  # No further view could show more.
    if not fair:
        leaning = _leaning_views(whole, poses, crisp=crisp)
        fair = [(view, found) for view, hint in leaning if (found := whole_grids(view, hint))]
    if not fair and any(_is_telling(one) and one.has_turned_letters for one in poses):
        raise NoBoardError(_TURNED_LETTERS)
    return _clearest(fair) if fair else (whole, [])


def _clearest(views: list[tuple[View, list[Found]]]) -> tuple[View, list[Found]]:
    return max(views, key=lambda one: _clarity(one[1]))


def _is_telling(pose: Pose) -> bool:
    """A few letters tell the perspective less well than the picture's edges do."""
    return len(pose.cells) >= MANY


def _posed_views(whole: View, pose: Pose, *, crisp: bool) -> Iterator[View]:
    """The picture as it is or turned, if a pose lies about square in it, and then flattened."""
    picture, size = whole.pixels, whole.original_size
    turns = quarter_turns(pose, crisp=crisp)
    if pose.has_turned_letters or not (_is_telling(pose) or (crisp and turns and pose.is_clear)):
        return
    if turns is not None and (crisp or size[0] * size[1] <= _MOST_SEARCHED):
        yield _warped(whole, turning(size, turns) if turns else None, crisp=crisp)
    yield _flat(picture, pose)


def _leaning_views(
    whole: View, poses: list[Pose], *, crisp: bool
) -> Iterator[tuple[View, Pose | None]]:
    """The views for a board of only a few letters, each with the pose that it comes from."""
    warps = lean_warps(whole.pixels)
    for warp in warps:
        yield _warped(whole, warp, crisp=crisp), None
    for pose in [one for one in poses if not _is_telling(one)][:1]:
        if pose.is_clear and quarter_turns(pose, crisp=crisp) != 0:
            yield _flat(whole.pixels, pose), pose
    if crisp and None not in warps:
        yield whole, None


def _warped(whole: View, warp: Warp | None, *, crisp: bool) -> View:
    """A screenshot that is only turned keeps its true colours."""
    if warp is None:
        return whole
    only_turned = warp in (turning(whole.original_size, turns) for turns in (1, 2, 3))
    return replace(view_of(whole.pixels, warp), photographed=not (crisp and only_turned))


def _flat(picture: Pixels, pose: Pose) -> View:
    size = picture.shape[1], picture.shape[0]
    warp = warp_for(pose, size)
    middles = warp.to_flat(project(pose.sheet.matrix, pose.cells + pose.sheet.nudges(pose.cells)))
    cell = np.ptp(middles, axis=0) / np.ptp(pose.cells, axis=0)
    flat = without_moire(flatten(picture, warp), middles, cell.min())
    capital = pose.capital * cell[1]
    letters = blobs_at(middles, capital)
    return View(evened(flat, middles, capital), size, warp, photographed=True, letters=letters)


def _overflows(view: View, at: Lattice) -> bool:
    """Whether a grid reaches an edge of its view that is no edge of the original picture."""
    box, (height, width) = at.bounds.grown(round(at.cell_height)), view.pixels.shape[:2]
    x, y = box.left + box.width / 2, box.top + box.height / 2
    points = np.array([(box.left, y), (box.right, y), (x, box.top), (x, box.bottom)])
    return bool(view.shows(points)[((points < 0) | (points > (width, height))).any(axis=1)].any())


def _letters(found: list[Found]) -> int:
    return sum(int(one.lettered.sum()) for one in found)


def _clarity(found: list[Found]) -> int:
    """How many letters of the likeliest grid are legible."""
    return int(found[0].legible.sum())


def _outweighs(pose: Pose, found: list[Found]) -> bool:
    return pose.merit * min(1, 2 * pose.fill) > _CLEARLY_MORE * _letters(found) + 2


def _shares_place(pose: Pose, view: View, found: list[Found]) -> bool:
    """Whether some of a pose's letters lie in the likeliest grid."""
    x, y = (view.warp.to_flat(pose.points) if view.warp else pose.points).T
    return any(
        ((x > box.left) & (x < box.right) & (y > box.top) & (y < box.bottom)).any()
        for box in (one.lattice.bounds for one in found[:1])
    )
