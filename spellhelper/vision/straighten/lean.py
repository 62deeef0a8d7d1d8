"""Straightens a picture by its straight edges, for a board with too few letters for a lattice."""

import cv2
import numpy as np

from spellhelper.geometry import Pixels, Warp, project
from spellhelper.vision.letters import pyramid, turn_votes
from spellhelper.vision.patches import Floats, cut_glyphs
from spellhelper.vision.straighten.blobs import QUICK_PIXELS, find_blobs
from spellhelper.vision.straighten.framing import turning
from spellhelper.vision.straighten.view import flatten

_EDGE_SIDE = 900
_SHORTEST_EDGE = 14
_MOST_EDGES = 200
_FOCAL = 0.8
"""A phone's usual focal length, against the long side of its pictures."""
_MOST_TIP = 0.6
_TIP_COST = 0.05
_TIPS = np.stack(np.meshgrid(*[np.linspace(-1, 1, 13)] * 2), axis=-1).reshape(-1, 2)
_SQUARE = 0.004
"""In radians: a roll below this is none, and so is a tip below five times this."""
_MOST_SIDE = 2200
_MOST_BLOBS = 16
"""Of one polarity at one scale."""
_HEAD_START = 2
"""In votes, for a picture as it stands."""
_LEAST_VOTES = 1 / 3
"""Against the leading turn's. Lower case reads well from several sides, so the vote is rough."""


def lean_warps(picture: Pixels) -> list[Warp | None]:
    """The warps that set a picture's edges square and may set its letters upright.

    The likeliest comes first. None stands for the picture as it is.
    """
    size = picture.shape[1], picture.shape[0]
    squaring = _squaring(picture)
    turns = _quarter_turns(flatten(picture, squaring))
    if not squaring:
        return [turning(size, count) if count else None for count in turns]
    return [_turned(squaring, count) for count in turns]


def _turned(warp: Warp, turns: int) -> Warp:
    turn = turning((warp.width, warp.height), turns)
    matrix = np.array(warp.matrix) @ turn.matrix
    return Warp(turn.width, turn.height, tuple(map(tuple, matrix.tolist())))


def _squaring(picture: Pixels) -> Warp | None:
    """Search the ways in which the camera may be tipped for the one that squares most edges."""
    size = np.array(picture.shape[1::-1])
    focal = _FOCAL * size.max()
    ends, weights = _edges(picture)
    ends = (ends - size / 2) / focal
    if len(ends) < 2:
        return None
    tip = np.zeros(2)
    for reach in _MOST_TIP / 3.0 ** np.arange(4):
        tips = tip + reach * _TIPS
        fits, rolls = _fits(ends, weights, tips, reach / 6)
        # Of two tips that fit alike, as when all edges run one way, take the smaller.
        best = (fits * (1 - _TIP_COST * (tips**2).sum(axis=1))).argmax()
        tip, roll = tips[best], rolls[best]
    if max(abs(roll), *abs(tip) / 5) < _SQUARE:
        return None
    lens = np.array([[focal, 0, size[0] / 2], [0, focal, size[1] / 2], [0, 0, 1]])
    to_flat = cv2.Rodrigues(np.array([0, 0, -roll]))[0] @ _tipped(tip) @ np.linalg.inv(lens)
    middle = project(to_flat, size / 2)
    corners = project(to_flat, size * np.array([(0, 0), (1, 0), (1, 1), (0, 1)]))
    low, high = corners.min(axis=0).clip(middle - 1), corners.max(axis=0).clip(None, middle + 1)
    zoom = min(focal * np.cos(np.hypot(*tip)), _MOST_SIDE / (high - low).max())
    place = np.array([[1 / zoom, 0, low[0]], [0, 1 / zoom, low[1]], [0, 0, 1]])
    width, height = np.ceil((high - low) * zoom).astype(int).tolist()
    return Warp(width, height, tuple(map(tuple, (np.linalg.inv(to_flat) @ place).tolist())))


def _edges(picture: Pixels) -> tuple[Floats, Floats]:
    """The two ends of each of the boldest straight edges, and its weight. Moiré's are faint."""
    scale = min(1, _EDGE_SIDE / max(picture.shape))
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    small = cv2.resize(grey, None, None, scale, scale, cv2.INTER_AREA)
    lines = cv2.createLineSegmentDetector().detect(small)[0]
    ends = np.empty((0, 2, 2)) if lines is None else np.reshape(lines, (-1, 2, 2))
    lengths = np.linalg.norm(ends[:, 1] - ends[:, 0], axis=1)
    x, y = ends.mean(axis=1).astype(int).T
    steps = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))
    weights = (lengths > _SHORTEST_EDGE) * lengths * steps[y, x].astype(float) ** 2
    boldest = np.argsort(-weights)[: min(_MOST_EDGES, np.count_nonzero(weights))]
    return ends[boldest] / scale, weights[boldest]


def _tipped(tip: Floats) -> Floats:
    return np.asarray(cv2.Rodrigues(np.append(tip, 0))[0])


def _fits(ends: Floats, weights: Floats, tips: Floats, slack: float) -> tuple[Floats, Floats]:
    """For each tip: how much edge it leaves along two square directions, and the roll of those."""
    ways = np.diff([project(_tipped(tip), ends) for tip in tips], axis=2)[:, :, 0] @ (1, 1j)
    turns, agreeing = (ways / abs(ways)) ** 4, weights
    for width in (2 * slack + 0.05, slack / 2 + 0.004):
        mean = (agreeing * turns).sum(axis=1, keepdims=True)
        agreeing = weights / (1 + (np.angle(turns * np.conj(mean)) / 4 / width) ** 2)
    return agreeing.sum(axis=1), np.angle((agreeing * turns).sum(axis=1)) / 4


def _quarter_turns(picture: Pixels) -> list[int]:
    """How often a picture may be turned clockwise, by the vote of its boldest blobs."""
    votes = np.array([_HEAD_START, 0, 0, 0], np.float64)
    for level, grey in enumerate(pyramid(picture)):
        for light in (False, True) if grey.size <= QUICK_PIXELS else ():
            blobs = find_blobs(grey, light=light)
            boxes = np.array([np.ptp(outline, axis=0) + 1 for outline in blobs.outlines])
            stout = [n for n, box in enumerate(boxes) if box.max() < 2 * box.min()][:_MOST_BLOBS]
            if stout:
                centres, (widths, heights) = blobs.centres[stout] * 2**level, boxes[stout].T
                votes += turn_votes(
                    cut_glyphs(picture, centres, heights * 2**level),
                    cut_glyphs(picture, centres, widths * 2**level),
                )
    ranked: list[int] = np.argsort(-votes, kind="stable").tolist()
    return [turns for turns in ranked if votes[turns] >= _LEAST_VOTES * votes.max()]
