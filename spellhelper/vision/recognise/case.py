"""Tells look-alike letters apart by their grid's case: I, i, j and l, and a curly Q from a g."""

from __future__ import annotations

import numpy as np

from spellhelper.vision.network import ALPHABET, Kind
from spellhelper.vision.patches import SIDE, Floats

_G, _I, _J, _L, _Q = map(ALPHABET.index, "GIJLQ")
_STEM = slice(SIDE * 3 // 8, SIDE * 5 // 8)
_GAP_DEPTHS = (0.05, 0.2)
"""A stem that fades by the first is grainy, and one that fades by the second has a dot."""
_INKED = 0.5
_LONG_STEM = 1.22
"""In x-heights. The stem of a j reaches below the line, whether or not it has a hook."""


def in_one_case(probability: Floats, kinds: Floats, ink: Floats, *, lower: bool) -> Floats:
    """The probability of each letter, given the case of its grid."""
    probability = probability.copy()
    if not lower:
        for small, capital in ((_L, _I), (_G, _Q)):
            _move(
                probability, small, capital, np.minimum(probability[:, small], kinds[:, Kind.LOWER])
            )
        return probability
    dotted, stem = _dots_and_stems(ink)
    _move(
        probability, _I, _L, np.minimum(probability[:, _I], kinds[:, Kind.CAPITAL]) * (1 - dotted)
    )
    _move(probability, _I, _J, probability[:, _I] * dotted * (stem > _LONG_STEM))
    return probability


def _move(probability: Floats, source: int, target: int, amount: Floats) -> None:
    probability[:, source] -= amount
    probability[:, target] += amount


def _dots_and_stems(ink: Floats) -> tuple[Floats, Floats]:
    """That each glyph has a dot, and the length in x-heights of what is below that."""
    profile = ink[..., _STEM].max(axis=2) - np.median(ink, axis=2)  # Less any ruled line.
    upper = profile[:, : SIDE // 2]
    above = np.maximum.accumulate(upper, axis=1)
    below = np.maximum.accumulate(upper[:, ::-1], axis=1)[:, ::-1]
    gaps = np.minimum(above, below) - upper
    stems = (profile > _INKED) & (np.arange(SIDE) > gaps.argmax(axis=1)[:, None])
    return np.interp(gaps.max(axis=1), _GAP_DEPTHS, (0, 1)), stems.sum(axis=1) / (SIDE / 2)
