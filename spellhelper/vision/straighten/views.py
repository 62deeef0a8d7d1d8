"""The views of a picture in which its board may stand upright, the likeliest first."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from spellhelper.geometry import Pixels, Warp, project
from spellhelper.vision.letters import blobs_at
from spellhelper.vision.straighten.framing import quarter_turns, turning, warp_for
from spellhelper.vision.straighten.lean import lean_warps
from spellhelper.vision.straighten.light import evened
from spellhelper.vision.straighten.moire import without_moire
from spellhelper.vision.straighten.poses import Pose
from spellhelper.vision.straighten.view import View, flatten, view_of

_MOST_SEARCHED = 9_000_000
"""In pixels. A larger photograph is flattened even if it is square, which makes it small."""


def posed_views(whole: View, pose: Pose, *, crisp: bool) -> Iterator[View]:
    """The picture as it is or turned, if a pose lies about square in it, and then flattened."""
    picture, size = whole.pixels, whole.original_size
    turns = quarter_turns(pose, crisp=crisp)
    if pose.has_turned_letters or not (pose.is_telling or (crisp and turns and pose.is_clear)):
        return
    if turns is not None and (crisp or size[0] * size[1] <= _MOST_SEARCHED):
        yield _warped(whole, turning(size, turns) if turns else None, crisp=crisp)
    yield _flat(picture, pose)


def leaning_views(whole: View, poses: list[Pose], *, crisp: bool) -> Iterator[View]:
    """The views for a board of only a few letters."""
    warps = lean_warps(whole.pixels)
    for warp in warps:
        yield _warped(whole, warp, crisp=crisp)
    for pose in [one for one in poses if not one.is_telling][:1]:
        if pose.is_clear and quarter_turns(pose, crisp=crisp) != 0:
            yield _flat(whole.pixels, pose)
    if crisp and None not in warps:
        yield whole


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
