"""Comparing colours. A difference is that of the channel which differs most, from 0 to 255."""

import numpy as np

from spellhelper.vision.patches import Floats

SAME = 10
DISTINCT = 40
"""Past this, two tiles were meant to look different."""

_MOST_COMPARED = 200


def difference(colours: Floats, others: Floats) -> Floats:
    apart = abs(colours - others)
    return np.asarray(np.maximum(np.maximum(apart[..., 0], apart[..., 1]), apart[..., 2]))


def commonest(colours: Floats) -> Floats:
    """The colour that most others are close to; black if there are none."""
    if not len(colours):
        return np.zeros(3)
    colours = colours[:: len(colours) // _MOST_COMPARED + 1]
    close = difference(colours, colours[:, None]) < SAME
    return np.asarray(np.median(colours[close[close.sum(axis=1).argmax()]], axis=0))
