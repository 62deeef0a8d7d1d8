"""The views of a picture in which its board may stand upright, and the tests of a screenshot.

The likeliest view comes first. The quick tests spare an upright screenshot the rest of this stage.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from spellhelper.geometry import Lattice, Pixels, Warp, project
from spellhelper.vision.letters import HEIGHT, WIDTH, blobs_at, turn_votes
from spellhelper.vision.patches import Floats, cut_glyphs
from spellhelper.vision.straighten.framing import quarter_turns, turning, warp_for
from spellhelper.vision.straighten.lean import lean_warps
from spellhelper.vision.straighten.light import evened
from spellhelper.vision.straighten.moire import without_moire
from spellhelper.vision.straighten.poses import MANY, Pose
from spellhelper.vision.straighten.view import View, flatten, view_of

_MOST_SEARCHED = 9_000_000
"""In pixels. A larger photograph is flattened even if it is square, which makes it small."""
_SAMPLED_ROWS, _ROW_GAP = 96, 2
_EDGE, _SAME_EDGE = 24, 1
_PLAIN_RUN = 5
_ABRUPT_SHARE, _STRAIGHT_SHARE, _CRISP = 0.1, 0.15, 0.52
_ON_LATTICE = 0.2
_FOUND_SHARE = 0.7
_MOST_DRIFT = 0.06
"""In cells: how far a tilt or a slant may move the outermost letters of a grid read as it is."""
_UPRIGHT_SHARE = 0.3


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


def is_crisp(picture: Pixels) -> bool:
    """Whether edges are abrupt and run straight down, and colours plain, as in no photograph."""
    rows = np.linspace(0, len(picture) - 1 - _ROW_GAP, _SAMPLED_ROWS).astype(int)
    upper, lower = (picture[rows + gap, :, 1].astype(np.int16) for gap in (0, _ROW_GAP))
    edges = abs(np.diff(upper)) >= _EDGE
    straight = (abs(np.diff(upper - lower))[edges] <= _SAME_EDGE).sum() / max(edges.sum(), 1)
    plain = (upper[:, _PLAIN_RUN:] == upper[:, :-_PLAIN_RUN]).mean()
    slopes = abs(upper[:, _PLAIN_RUN:] - upper[:, :-_PLAIN_RUN]) >= _EDGE
    abrupt = edges.sum() > _ABRUPT_SHARE * slopes.sum()
    return bool(abrupt and straight > _STRAIGHT_SHARE and straight + plain > _CRISP)


def stands_square(picture: Pixels, at: Lattice, count: int, letters: Floats) -> bool:
    """Whether a grid of `count` letters is upright, and they do not drift from its lattice.

    Letters that read in a turned picture are few, and look alike from two sides.
    """
    places = (letters[:, :2] - (at.left, at.top)) / (at.cell_width, at.cell_height) - 0.5
    cells = places.round()
    inside = ((cells >= 0) & (cells < (at.columns, at.rows))).all(axis=1)
    inside &= abs(places - cells).max(axis=1) < _ON_LATTICE
    if not inside.any():
        return False
    x, y = (cells[inside] - cells[inside].mean(axis=0)).T
    terms = np.column_stack([np.ones_like(x), x, y, x * y])
    drift = terms[:, 1:] @ np.linalg.lstsq(terms, (places - cells)[inside], rcond=None)[0][1:]
    if abs(drift).max() > _MOST_DRIFT:
        return False
    if inside.sum() >= max(MANY, _FOUND_SHARE * count):
        return True
    some = letters[inside][:MANY]
    votes = turn_votes(*(cut_glyphs(picture, some[:, :2], some[:, n]) for n in (HEIGHT, WIDTH)))
    return bool(votes[0] - votes[1:].sum() >= _UPRIGHT_SHARE * len(some))
