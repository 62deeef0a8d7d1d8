"""Fits square cells to the last few letters of a tower, which are too few to grow a lattice."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from spellhelper.editions import WIDEST_TOWER
from spellhelper.geometry import Pixels
from spellhelper.vision.lattice.grid import SAME_HEIGHT, SLACK, TOWER_PITCH, LetterGrid
from spellhelper.vision.letters import HEIGHT
from spellhelper.vision.patches import Flags, Floats, cut

_IN_ROW, _IN_COLUMN, _ACROSS, _DOWN = 0.2, 0.3, 22, 7
"""In letter heights: how far off a line two letters of one tower may be, and how far apart."""
_SHORTEST = 11
"""In pixels: a few letters smaller than this cannot be told from print."""
_MOST_LETTERS = 4 * WIDEST_TOWER
_LEAST_FITTING = 0.7
_PITCHES_TRIED = 240

# A pitch is scored by its log likelihood.
_EDGE_WEIGHT = 3
_LETTER_SCATTER = 0.05
"""In pitches."""
_USUAL_CAPITAL, _CAPITAL_SCATTER = 0.52, 0.2


def find_remnants(picture: Pixels, letters: Floats) -> Iterator[LetterGrid]:
    """A grid for each group of like letters that line up, the largest letters first."""
    letters = letters[letters[:, HEIGHT] >= _SHORTEST]
    x, y, height = letters[:, :3].T.astype(np.float32)
    across, down = abs(x - x[:, None]) / height, abs(y - y[:, None]) / height
    linked = ((down < _IN_ROW) & (across < _ACROSS)) | ((across < _IN_COLUMN) & (down < _DOWN))
    linked &= abs(height - height[:, None]) < SAME_HEIGHT * height + 1
    for members in sorted(_groups(linked), key=lambda group: -letters[group, HEIGHT].mean()):
        if grid := _fit(picture, letters[members]):
            yield grid


def _groups(linked: Flags) -> Iterator[Flags]:
    linked = linked | linked.T
    left = linked.sum(axis=1) > 1
    while left.any():
        members = fringe = np.arange(len(left)) == left.argmax()
        while fringe.any():
            fringe = linked[fringe].any(axis=0) & ~members
            members = members | fringe
        left &= ~members
        yield members


def _fit(picture: Pixels, letters: Floats) -> LetterGrid | None:
    """Several pitches may fit the letters, so the tiles' edges have a say."""
    points, height = letters[:, :2], float(np.median(letters[:, HEIGHT]))
    if len(letters) > _MOST_LETTERS:
        return None
    pitches = height * np.geomspace(*TOWER_PITCH, _PITCHES_TRIED)
    turns = np.exp(2j * np.pi * points / pitches[:, None, None])
    phases = np.angle(turns.sum(axis=1, keepdims=True))
    misses = abs(np.angle(turns * np.exp(-1j * phases))).max(axis=2) / (2 * np.pi)
    score = _EDGE_WEIGHT * _edge_strength(picture, points, height, pitches / 2)
    score -= (np.minimum(misses, SLACK) ** 2).sum(axis=1) / (2 * _LETTER_SCATTER**2)
    score -= (np.log(pitches / height * _USUAL_CAPITAL) / _CAPITAL_SCATTER) ** 2
    best = score.argmax()
    fitting = misses[best] < SLACK
    if fitting.sum() < max(2, _LEAST_FITTING * len(letters)):
        return None
    step = np.full(2, pitches[best])
    origin = phases[best, 0] / (2 * np.pi) * step
    cells = ((points[fitting] - origin) / step).round().astype(int)
    return LetterGrid.holding(letters[fitting, HEIGHT], cells, origin, step)


def _edge_strength(picture: Pixels, points: Floats, height: float, radii: Floats) -> Floats:
    """From 0 to 1, how much of an edge lies at each distance from the letters."""
    side, span = 72, 3 * height
    patches = cut(picture, points, span, side).astype(np.float32)
    middle = slice(side // 3, -side // 3)
    strips = np.median(patches[:, middle], axis=1), np.median(patches[:, :, middle], axis=2)
    profile = sum(np.sqrt(abs(np.diff(strip, axis=1)).max(axis=2)).mean(axis=0) for strip in strips)
    places = (np.arange(1, side) - side / 2) * span / side
    strength = np.interp(radii, places, profile) + np.interp(-radii, places, profile)
    return np.asarray((strength - strength.min()) / max(np.ptp(strength), 2))
