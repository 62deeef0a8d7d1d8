"""The quick tests that spare an upright screenshot the rest of this stage."""

from __future__ import annotations

import numpy as np

from spellhelper.geometry import Lattice, Pixels
from spellhelper.vision.letters import HEIGHT, WIDTH
from spellhelper.vision.patches import Floats, cut_glyphs
from spellhelper.vision.straighten.poses import MANY
from spellhelper.vision.straighten.turns import turn_votes

_SAMPLED_ROWS, _ROW_GAP = 96, 2
_EDGE, _SAME_EDGE = 24, 1
_PLAIN_RUN = 5
_ABRUPT_SHARE, _STRAIGHT_SHARE, _CRISP = 0.1, 0.15, 0.52
_ON_LATTICE = 0.2
_FOUND_SHARE = 0.7
_MOST_DRIFT = 0.06
"""In cells: how far a tilt or a slant may move the outermost letters of a grid read as it is."""
_UPRIGHT_SHARE = 0.3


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
