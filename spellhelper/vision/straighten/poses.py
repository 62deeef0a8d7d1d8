"""Finds how the grids of a picture lie: their surface, and which way up their letters read."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from spellhelper.geometry import Pixels, Points, project
from spellhelper.vision.confidence import SURE
from spellhelper.vision.lattice.meshes import Mesh, find_meshes
from spellhelper.vision.lattice.sheet import Sheet
from spellhelper.vision.letters import pyramid, readability
from spellhelper.vision.patches import SIDE, Floats, Indices
from spellhelper.vision.straighten.blobs import QUICK_PIXELS, SMALLEST, Blobs, find_blobs

_LEGIBLE = 0.6
"""The mean legibility of a grid's letters, the right way up, is above this."""
MANY = 12
"""So many legible letters on one lattice are no accident."""
_CLEAR = 0.85
_SPARSE, _FULL = 0.2, 0.7
_TURNED = 0.78
_TIGHT = 0.8
"""Blobs that fill so much of their cells are tiles."""
_LETTER_SHAPE = 2.1
"""Most letters are no more than so many times as high as they are wide. Gaps and bars are."""
_MOST_PIXELS = 5_000_000
_SQUARE_ENOUGH = 1.33
"""Cells that look no longer than this are taken to be square, and seen at a slant."""
_LONGEST_CELL = 1.9
"""A longer one is two square ones, as where a mesh skips every other column of a played tower."""
_FIRST_SAMPLES, _SAMPLES, _MOST_SAMPLES = 4, 16, 48
_CLOSE_CALL = 0.15
_X_HEIGHT = 0.75
_UPRIGHT_BONUS = 0.015
_MIRROR_COST = 0.08
_MOST_SEEDS = 6
_TURNS = np.array([np.linalg.matrix_power([[0, -1], [1, 0]], turn) for turn in range(4)])
_WAYS = np.vstack([_TURNS, _TURNS * (-1, 1)])
"""The four quarter turns, and then their mirror images."""


@dataclass(frozen=True, slots=True)
class Pose:
    """Letters on a lattice, upright, with their middles in the original picture."""

    cells: Indices
    points: Points
    sheet: Sheet
    aspect: float
    """A cell's width over its height."""
    capital: float
    """The letters' height, in cell heights."""
    legibility: float
    loose_legibility: float
    """As if each letter could be turned by itself."""
    small: bool
    """Whether its letters were so small, at the scale searched, that some may have been missed."""
    company: tuple[Points, ...] = ()
    """The points of the large lattices that were found with it, which may be other grids."""

    @property
    def merit(self) -> float:
        """About how many clear letters it has."""
        legibility = self.loose_legibility if self.has_turned_letters else self.legibility
        return len(self.cells) * legibility**2

    @property
    def fill(self) -> float:
        """The share of the cells in its box that hold a letter."""
        return float(len(self.cells) / (np.ptp(self.cells, axis=0) + 1).prod())

    @property
    def is_plausible(self) -> bool:
        return self.fill > _SPARSE and (self.legibility > _LEGIBLE or self.has_turned_letters)

    @property
    def is_telling(self) -> bool:
        """A few letters tell the perspective less well than the picture's edges do."""
        return len(self.cells) >= MANY

    @property
    def is_clear(self) -> bool:
        return self.legibility > _CLEAR

    @property
    def is_convincing(self) -> bool:
        """Whether there is no need to look for a better pose before this one is tried."""
        whole = self.is_telling and self.fill > _FULL and not self.small
        return whole and self.is_clear

    @property
    def has_turned_letters(self) -> bool:
        dice = self.aspect == 1 and self.fill > _FULL and self.loose_legibility > _CLEAR
        return dice and self.legibility < _TURNED * self.loose_legibility


def find_poses(picture: Pixels) -> Iterator[Pose]:
    """The poses of a picture's grids, the likeliest first. One grid may come at several scales."""
    scales = pyramid(picture)
    quick = [level for level, grey in enumerate(scales) if grey.size <= QUICK_PIXELS]
    slow = [[n] for n, grey in enumerate(scales) if QUICK_PIXELS < grey.size <= _MOST_PIXELS]
    waiting: list[Pose] = []
    for levels in (quick[::-1], *slow[::-1]):
        for pose in (pose for level in levels for pose in _poses_at(scales, level)):
            if pose.is_convincing:
                yield pose
            elif pose.is_plausible:
                waiting.append(pose)
        waiting.sort(key=lambda pose: -pose.merit)
        if waiting and waiting[0].is_telling and not waiting[0].small:
            yield waiting.pop(0)
    yield from waiting


def _poses_at(scales: list[Pixels], level: int) -> Iterator[Pose]:
    for light in (False, True):
        blobs = find_blobs(scales[level], light=light)
        meshes = sorted(
            find_meshes(blobs.centres, blobs.sizes, blobs.strengths, _MOST_SEEDS),
            key=lambda mesh: -len(mesh.members),
        )
        large = [blobs.centres[mesh.members] for mesh in meshes if len(mesh.members) >= 2 * MANY]
        for mesh in meshes:
            if pose := _pose(scales, level, blobs, mesh):
                yield replace(pose, company=tuple(points * 2**level for points in large))


def _pose(scales: list[Pixels], level: int, blobs: Blobs, mesh: Mesh) -> Pose | None:
    """A mesh, turned the way in which its blobs read best. None if they are not letters."""
    cells, zoom = mesh.cells, 2**level
    points, extents = _boxes(blobs, mesh)
    sheet = Sheet.through(cells, points * zoom)
    steps = sheet.steps(cells.astype(np.float64))
    sides = _true_sides(np.median(np.linalg.norm(steps, axis=1), axis=0))
    heights = np.percentile(extents, 65, axis=0)[::-1] * sides[::-1]  # Upright, and on its side.
    if heights.max() > _LETTER_SHAPE * heights.min() or np.median(extents, axis=0).min() > _TIGHT:
        return None
    size = float(np.median(blobs.sizes[mesh.members]))
    finer = max(level - (size < SIDE * 0.75), 0)

    def read(count: int, shrink: float = 1, ways: int = 4) -> Floats:
        """The legibility of some of the blobs, in each of the first `_WAYS`."""
        some = np.linspace(0, len(cells) - 1, min(count, len(cells))).astype(int)
        patches = [
            _patch(scales[finer], point, axes @ _WAYS[way] * span)
            for way, span in enumerate(2 * shrink * np.tile(heights, ways // 2))
            for point, axes in zip(
                points[some] * zoom / 2**finer, steps[some] / sides / 2**finer, strict=True
            )
        ]
        return readability(np.repeat(np.array(patches)[..., None], 3, axis=3)).reshape(ways, -1)

    if read(_FIRST_SAMPLES).max(axis=0).mean() < _LEGIBLE * 0.75:
        return None
    scores = read(_SAMPLES)
    if scores.max(axis=0).mean() < _LEGIBLE:
        return None
    second, first = np.sort(scores.mean(axis=1))[-2:]
    ways = len(_TURNS if first > SURE else _WAYS)
    if first - second < _CLOSE_CALL or first <= SURE:  # Lower case reads well upside down too.
        scores = np.maximum(*(read(_MOST_SAMPLES, shrink, ways) for shrink in (1, _X_HEIGHT)))
    down = _WAYS[: len(scores), :, 1] @ steps.mean(axis=0).T
    bias = _UPRIGHT_BONUS * down[:, 1] / np.linalg.norm(down, axis=1)
    bias[len(_TURNS) :] -= _MIRROR_COST
    best = int((scores.mean(axis=1) + bias).argmax())
    width, height = np.roll(sides, best)
    cells = cells @ _WAYS[best]
    return Pose(
        cells,
        points * zoom,
        Sheet.through(cells, points * zoom),
        aspect=float(width / height),
        capital=float(heights[best % 2] / height),
        legibility=float(scores[best].mean()),
        loose_legibility=float(scores[: len(_TURNS)].max(axis=0).mean()),
        small=level > 0 and size < 1.6 * SMALLEST,
    )


def _true_sides(seen: Floats) -> Floats:
    """A cell's sides without their slant, the shorter being 1."""
    ratio = seen.max() / seen.min()
    if ratio < _SQUARE_ENOUGH:
        ratio = 1
    elif _LONGEST_CELL < ratio < 2 * _SQUARE_ENOUGH:
        ratio = 2
    return np.where(seen == seen.max(), ratio, 1.0)


def _boxes(blobs: Blobs, mesh: Mesh) -> tuple[Points, Floats]:
    """The middle of each member's box, drawn square to the lattice, and its size in cells."""
    sheet = Sheet.through(mesh.cells, blobs.centres[mesh.members])
    outlines = [blobs.outlines[member] for member in mesh.members]
    starts = np.cumsum([0, *map(len, outlines[:-1])])
    places = project(np.linalg.inv(sheet.matrix), np.concatenate(outlines))
    low, high = np.minimum.reduceat(places, starts), np.maximum.reduceat(places, starts)
    middles = (low + high) / 2
    half_pixels = 0.5 / np.linalg.norm(sheet.steps(middles), axis=1)
    return project(sheet.matrix, middles), high - low + half_pixels


def _patch(grey: Pixels, centre: Points, axes: Floats) -> Pixels:
    """A glyph patch about a point. The columns of `axes` span its width and its height."""
    step = axes / SIDE
    place = np.column_stack([step, centre - 0.5 - step.sum(axis=1) * (SIDE - 1) / 2])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    patch = cv2.warpAffine(grey, place, (SIDE, SIDE), None, flags, cv2.BORDER_REPLICATE)
    return np.asarray(patch, np.uint8)
