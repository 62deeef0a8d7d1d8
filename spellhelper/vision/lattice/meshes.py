"""Grows lattices over blobs, from neighbour to neighbour, at any angle and in perspective."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import cv2
import numpy as np

from spellhelper.geometry import Points, project
from spellhelper.vision.lattice.sheet import Sheet, fit_perspective
from spellhelper.vision.patches import Flags, Floats, Indices

FEWEST = 6
"""Fewer blobs than this fall on a lattice by chance."""
_NEIGHBOURS = 12
_ALIKE_SIZE, _ALIKE_STRENGTH = 1.5, 2.2
"""The greatest ratios between two letters of one grid that are near each other."""
_STEP_IN_SIZES = (0.7, 5.0)
_MOST_SHEAR = 0.55
"""The cosine of the sharpest angle between rows and columns."""
_LONGEST_CELL = 2.6
_SLACK = (0.27, 0.2, 0.14)
"""How far from its cell's middle a blob may lie, one, two and three cells from the known ones."""
_ELBOW_ROOM = 0.68
"""In steps. Blobs closer than this to their like are text or texture."""
_NEAT, _NEAT_NEIGHBOURS = 0.11, 0.6
"""In a grid, so many pairs of neighbours for each member are a step apart to within so much."""
_ISLAND_SLACK = 0.12
_FEWEST_IN_SEED = 4
_ON_TRIAL = 20
"""Up to so many members, a mesh takes only the nearest blobs. It then goes on only if neat."""
_AROUND = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y])


@dataclass(frozen=True, slots=True)
class Mesh:
    """Blobs that lie on one lattice. Which way is up is not yet known, nor which way round."""

    members: Indices
    cells: Indices
    """Each member's (column, row)."""


def find_meshes(
    centres: Points, sizes: Floats, strengths: Floats, most_seeds: int
) -> Iterator[Mesh]:
    """The lattices among some blobs, from the most regular spot first."""
    if len(sizes) < FEWEST:
        return
    traits = np.log([sizes, strengths]).T / np.log([_ALIKE_SIZE, _ALIKE_STRENGTH])
    neighbours, offsets = _nearest_alike(centres, sizes, traits)
    room = np.linalg.norm(offsets[:, 0], axis=1)
    tried = np.zeros(len(room), bool)
    for seed in islice(_seeds(sizes, neighbours, offsets, tried), most_seeds):
        mesh = _grown(seed, centres, traits, room)
        tried[mesh.members] = tried[seed.members] = True
        if len(mesh.members) >= FEWEST and _is_neat(mesh, centres):
            yield mesh


def _nearest_alike(centres: Points, sizes: Floats, traits: Floats) -> tuple[Indices, Floats]:
    """Each blob's nearest neighbours of its own size and strength, and the way to them."""
    # Unlike blobs are far apart in this space, so that specks do not crowd out the letters.
    space = np.column_stack([centres, traits * np.median(sizes) * 2]).astype(np.float32)
    count = min(2 * _NEIGHBOURS, len(space))
    nearest = np.asarray(cv2.batchDistance(space, space, cv2.CV_32F, K=count)[1], int)[:, 1:]
    offsets = centres[nearest] - centres[:, None]
    offsets[abs(traits[nearest] - traits[:, None]).max(axis=2) > 1] = 1e6
    order = np.argsort((offsets**2).sum(axis=2), axis=1)[:, :_NEIGHBOURS]
    rows = np.arange(len(space))[:, None]
    return nearest[rows, order], offsets[rows, order]


def _seeds(sizes: Floats, neighbours: Indices, offsets: Floats, tried: Flags) -> Iterator[Mesh]:
    """Untried blobs with their neighbours as the cells round them, the neatest first."""
    lengths = np.linalg.norm(offsets, axis=2) + 1e-6
    ways = offsets / lengths[..., None]
    crosswise = abs((ways * ways[:, :1]).sum(axis=2)) < _MOST_SHEAR
    crosswise &= lengths < _LONGEST_CELL * lengths[:, :1]
    step = lengths[:, 0] / sizes
    able = np.flatnonzero(
        crosswise.any(axis=1) & (step > _STEP_IN_SIZES[0]) & (step < _STEP_IN_SIZES[1])
    )
    steps = np.stack([offsets[able, 0], offsets[able, crosswise[able].argmax(axis=1)]], axis=1)
    steps[:, 1] *= np.sign(np.linalg.det(steps))[:, None]
    places = offsets[able] @ np.linalg.inv(steps)
    misses = abs(places[:, :, None] - _AROUND).max(axis=3)
    neatness = (1 - (misses.min(axis=1) / _SLACK[0]) ** 2).clip(0)
    for index in np.argsort(-neatness.sum(axis=1), kind="stable").tolist():
        if not tried[able[index]] and 1 + (filled := neatness[index] > 0).sum() >= _FEWEST_IN_SEED:
            around = neighbours[able[index], misses[index].argmin(axis=0)[filled]]
            yield Mesh(np.r_[able[index], around], np.vstack([(0, 0), _AROUND[filled]]))


def _grown(seed: Mesh, centres: Points, traits: Floats, room: Floats) -> Mesh:
    """Take in the blobs that lie where the known ones foretell, until there are no more."""
    members, cells, is_proven = seed.members, seed.cells, False
    while True:
        if len(members) > _ON_TRIAL and not is_proven:
            if not _is_neat(Mesh(members, cells), centres):
                return Mesh(members, cells)
            is_proven = True
        sheet = Sheet.through(cells, centres[members])
        places = sheet.places(centres) - sheet.corner
        near = np.flatnonzero(((places > -0.5) & (places + 0.5 < sheet.bend.shape[1::-1])).all(1))
        at = places[near].round().astype(int)
        away, expected = _surroundings(sheet, cells, traits[members])
        distance = away[at[:, 1], at[:, 0]]
        miss = abs(places[near] - at).max(axis=1)
        step = np.linalg.norm(sheet.steps(at + sheet.corner), axis=1).min(axis=1)
        fitting = miss < np.array([0, *_SLACK])[distance]
        fitting &= abs(traits[near] - expected[at[:, 1], at[:, 0]]).max(axis=1) < 1
        fitting &= (room[near] > _ELBOW_ROOM * step) & ~np.isin(near, members, kind="table")
        if not fitting.any():
            return _without_strays(Mesh(members, cells), centres)
        fitting &= is_proven | (distance == distance[fitting].min())
        _, first = np.unique(at[fitting] @ (1, 1 << 16), return_index=True)
        members = np.r_[members, near[fitting][first]]
        cells = np.vstack([cells, at[fitting][first] + sheet.corner])


def _surroundings(sheet: Sheet, cells: Indices, traits: Floats) -> tuple[Indices, Floats]:
    """For each of a sheet's cells: how far it is from a known one, and its letter's likely traits.

    Cells that are too far to tell are at a distance of 0, like the known ones.
    """
    known = np.zeros((*sheet.bend.shape[:2], 3))
    columns, rows = (cells - sheet.corner).T
    known[rows, columns] = np.column_stack([traits, np.ones(len(cells))])
    away = cv2.distanceTransform((known[..., 2] == 0).astype(np.uint8), cv2.DIST_C, 3).astype(int)
    sums = cv2.blur(known, (9, 9), borderType=cv2.BORDER_CONSTANT)
    return np.where(away > len(_SLACK), 0, away), sums[..., :2] / (sums[..., 2:] + 1e-9)


def _without_strays(mesh: Mesh, centres: Points) -> Mesh:
    """Drop the islands that fit badly: a title or a word list beside the grid, there by chance."""
    columns, rows = (mesh.cells - mesh.cells.min(axis=0)).T
    taken = np.zeros((rows.max() + 1, columns.max() + 1), np.uint8)
    taken[rows, columns] = 1
    islands = np.asarray(cv2.connectedComponents(taken)[1], int)[rows, columns]
    sizes, points = np.bincount(islands), centres[mesh.members]
    main = islands == sizes.argmax()
    if main.all() or not _spans_a_plane(mesh.cells[main]):
        return mesh
    misses = abs(Sheet.through(mesh.cells[main], points[main]).places(points) - mesh.cells)
    mean_miss = np.bincount(islands, misses.max(axis=1))[islands] / sizes[islands]
    keep = main | (mean_miss < _ISLAND_SLACK)
    return Mesh(mesh.members[keep], mesh.cells[keep])


def _is_neat(mesh: Mesh, centres: Points) -> bool:
    """Text and texture are dense enough to put a blob near any cell, but not in its middle."""
    if not _spans_a_plane(mesh.cells):
        return False
    points = centres[mesh.members]
    places = project(np.linalg.inv(fit_perspective(mesh.cells.astype(np.float64), points)), points)
    laid = np.full((*np.ptp(mesh.cells, axis=0) + 1, 2), np.nan)
    laid[*(mesh.cells - mesh.cells.min(axis=0)).T] = places - mesh.cells
    # A bend moves neighbours alike, so it is their differences that count.
    jumps = np.concatenate([abs(np.diff(laid, axis=axis)).max(axis=2).ravel() for axis in (0, 1)])
    return bool((jumps < _NEAT).sum() >= _NEAT_NEIGHBOURS * len(points))


def _spans_a_plane(cells: Indices) -> bool:
    """By an exact determinant, which is much quicker than `matrix_rank`."""
    (xx, xy), (_, yy) = ((cells - cells[0]).T @ (cells - cells[0])).tolist()
    return bool(xx * yy != xy * xy)
