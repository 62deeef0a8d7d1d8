import pickle

import numpy as np
import pytest

from spellhelper.board import Board
from spellhelper.geometry import Lattice, Warp
from spellhelper.reading import Reading
from spellhelper.vision.straighten.view import flatten

SLANT = ((2.4, 0.7, 60.0), (-0.5, 2.6, 140.0), (0.0006, 0.0003, 1.0))
BEND = (((0, 0), (3, -5), (0, 0)), ((-4, 2), (5, 6), (0, -3)))
WARPS = [Warp(200, 160, SLANT), Warp(200, 160, SLANT, BEND)]


def middle_of(mask):
    return np.argwhere(mask).mean(axis=0)[::-1] + 0.5


@pytest.mark.parametrize("warp", WARPS)
def test_points_go_there_and_back(warp):
    points = np.random.default_rng(0).uniform(-20, 220, (50, 2))
    assert warp.to_flat(warp.to_original(points)) == pytest.approx(points, abs=0.01)
    assert pickle.loads(pickle.dumps(warp)) == warp


@pytest.mark.parametrize("warp", WARPS)
def test_a_spot_is_flattened_to_where_its_point_lies(warp):
    original = np.full((600, 700, 3), 40, np.uint8)
    original[200:224, 330:354] = 255, 0, 90
    flat = flatten(original, warp)
    assert flat.shape == (160, 200, 3)
    assert (flat[0, 0] == 40).all()
    assert flat.max(axis=(0, 1)).tolist() == [255, 40, 90]
    assert middle_of(flat[..., 0] > 147) == pytest.approx(warp.to_flat((342, 212)), abs=0.3)


def test_a_shifted_reading_keeps_its_tiles_in_place():
    upright = Reading(board=Board.from_text("AB CD"), lattice=Lattice(10, 10, 50, 50, 2, 2))
    assert upright.shifted(7, 9).lattice.centre((0, 0)) == (42, 44)
    moved = Reading(board=upright.board, lattice=upright.lattice, warp=WARPS[1]).shifted(7, 9)
    there = moved.warp.to_original(moved.lattice.centre((0, 0)))
    assert there - WARPS[1].to_original((35, 35)) == pytest.approx((7, 9))


def test_a_cell_has_its_place_in_the_original():
    board, lattice = Board.from_text("AB CD"), Lattice(10, 10, 50, 50, 2, 2)
    assert Reading(board=board, lattice=lattice).centre((0, 1)) == (85, 35)
    on_its_side = Warp(120, 120, ((0, -1, 120), (1, 0, 0), (0, 0, 1)))
    turned = Reading(board=board, lattice=lattice, warp=on_its_side)
    assert turned.centre((0, 1)) == (85, 85)
    assert turned.corners((0, 0)) == [(110, 10), (110, 60), (60, 60), (60, 10)]
