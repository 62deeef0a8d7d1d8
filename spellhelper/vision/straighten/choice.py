"""Chooses the view of a picture in which its board is to be read."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from itertools import islice
from typing import Protocol, TypeAlias, TypeVar

import numpy as np

from spellhelper.errors import Message, NoBoardError
from spellhelper.geometry import Lattice, Pixels
from spellhelper.vision.patches import Flags, Floats
from spellhelper.vision.straighten.framing import quarter_turns, turning, warp_for
from spellhelper.vision.straighten.light import evened
from spellhelper.vision.straighten.poses import MANY, Pose, find_poses
from spellhelper.vision.straighten.view import View, flatten, view_of

_MOST_POSES = 4
_SAMPLED_ROWS, _ROW_GAP = 96, 2
_EDGE, _SAME_EDGE = 24, 1
_PLAIN_RUN = 5
_STRAIGHT_SHARE, _CRISP = 0.15, 0.52
_ON_LATTICE = 0.2
_FOUND_SHARE = 0.7
_MOST_DRIFT = 0.06
"""In cells: how far a tilt or a slant may move the outermost letters of a grid read as it is."""


class Sighting(Protocol):
    """What the next stage tells of a grid that it found in a view."""

    @property
    def lattice(self) -> Lattice: ...

    @property
    def lettered(self) -> Flags: ...


Found = TypeVar("Found", bound=Sighting)
Locate: TypeAlias = Callable[[View], tuple[list[Found], Floats]]
"""Gives a view's grids, the likeliest first, and the upright letters among which it sought them."""


def straighten(picture: Pixels, locate: Locate[Found]) -> tuple[View, list[Found]]:
    """The best view of a picture, and the grids that `locate` finds in it.

    A screenshot is searched as it is, and nothing more is done if its board stands square.
    Raises NoBoardError for a grid whose letters face different ways.
    """
    whole, size = view_of(picture, None), (picture.shape[1], picture.shape[0])
    as_it_is = cache(lambda: locate(whole))
    crisp = _is_crisp(picture)
    if crisp and _stands_square(*as_it_is()):
        return whole, as_it_is()[0]
    unread: list[Pose] = []
    for pose in islice(find_poses(picture), _MOST_POSES):
        turns = quarter_turns(pose)
        if pose.has_turned_letters:
            unread.append(pose)
            continue
        if crisp and (turns == 0 or not _outweighs(pose, as_it_is()[0])):
            if found := as_it_is()[0]:
                return whole, found
            if turns == 0:
                continue
        view = view_of(picture, turning(size, turns)) if turns and crisp else _flat(picture, pose)
        found, _ = locate(view)
        if found and not _outweighs(pose, found):
            return view, found
        unread.append(pose)
    found = as_it_is()[0]
    for pose in unread:
        if len(pose.cells) >= MANY and _outweighs(pose, found):
            if pose.has_turned_letters:
                raise NoBoardError(
                    Message(
                        "turned-letters",
                        "The grid's letters are turned different ways",
                        "turn them all upright, or type the grid.",
                    )
                )
            return whole, []  # Whatever was found upright is a fragment.
    return whole, found


def _flat(picture: Pixels, pose: Pose) -> View:
    size = picture.shape[1], picture.shape[0]
    warp = warp_for(pose, size)
    letters = warp.to_flat(pose.points)
    capital = pose.capital * np.ptp(letters[:, 1]) / np.ptp(pose.cells[:, 1])
    return View(evened(flatten(picture, warp), letters, capital), size, warp, photographed=True)


def _outweighs(pose: Pose, found: list[Found]) -> bool:
    """Whether a pose has clearly more letters than any of some grids."""
    return all(pose.merit > 1.25 * one.lettered.sum() + 1 for one in found)


def _is_crisp(picture: Pixels) -> bool:
    """Whether edges run straight down the pixels and colours are plain, as in no photograph."""
    rows = np.linspace(0, len(picture) - 1 - _ROW_GAP, _SAMPLED_ROWS).astype(int)
    upper, lower = (np.diff(picture[rows + gap, :, 1].astype(np.int16)) for gap in (0, _ROW_GAP))
    edges = abs(upper) >= _EDGE
    straight = (abs(upper - lower)[edges] <= _SAME_EDGE).sum() / max(edges.sum(), 1)
    plain = (picture[rows, _PLAIN_RUN:, 1] == picture[rows, :-_PLAIN_RUN, 1]).mean()
    return bool(straight > _STRAIGHT_SHARE and straight + plain > _CRISP)


def _stands_square(found: list[Found], letters: Floats) -> bool:
    """Whether the likeliest grid has many upright letters, which do not drift from its lattice."""
    if not found:
        return False
    at = found[0].lattice
    places = (letters[:, :2] - (at.left, at.top)) / (at.cell_width, at.cell_height) - 0.5
    cells = places.round()
    inside = ((cells >= 0) & (cells < (at.columns, at.rows))).all(axis=1)
    inside &= abs(places - cells).max(axis=1) < _ON_LATTICE
    if inside.sum() < max(MANY, _FOUND_SHARE * found[0].lettered.sum()):
        return False
    x, y = (cells[inside] - cells[inside].mean(axis=0)).T
    terms = np.column_stack([np.ones_like(x), x, y, x * y])
    drift = terms[:, 1:] @ np.linalg.lstsq(terms, (places - cells)[inside], rcond=None)[0][1:]
    return bool(abs(drift).max() < _MOST_DRIFT)
