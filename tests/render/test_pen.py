import cmath
import math
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from spellhelper.geometry import Box, Lattice, Warp
from spellhelper.live.change import Differences, middles
from spellhelper.overlay.placement import Monitor, beside, monitor_showing
from spellhelper.render.looks import LOOKS, MARK_COLOUR
from spellhelper.render.marks import Marks
from spellhelper.render.pen import draw_marks, marks_layer
from spellhelper.render.tiles import draw_board
from spellhelper.render.trail import FADED, TAG_RADIUS, tags

WINDING = ((1, 1), (2, 2), (1, 2), (2, 1), (2, 0), (1, 0), (0, 1), (0, 2), (1, 3), (2, 3), (3, 2))


@pytest.mark.parametrize(("look", "pitch"), list(product(LOOKS, (24, 41, 90))))
@pytest.mark.parametrize("done", [0, 4])
def test_our_own_marks_never_look_like_a_change(tower, look, pitch, done):
    image = draw_board(tower, LOOKS[look], pitch)
    lattice = Lattice(0, 0, pitch, pitch, tower.height, tower.width)
    before = middles(np.asarray(image), lattice)
    others = ((4, 4), (6, 7), (7, 7))
    doubtful, saved = (*others, (1, 1)), ((8, 8), (9, 2))
    draw_marks(image, lattice, Marks(WINDING, WINDING + others, doubtful, saved, ((6, 7),), done))
    assert not Differences.of(before, middles(np.asarray(image), lattice)).changed.any()


@pytest.mark.parametrize("ground", [0, 128, 255])
@pytest.mark.parametrize("kind", ["path", "cleared", "doubtful", "saved", "covered"])
def test_each_mark_stands_out_without_colour(ground, kind):
    image = Image.new("RGB", (150, 150), (ground,) * 3)
    draw_marks(image, Lattice(0, 0, 50, 50, 3, 3), Marks(**{kind: ((1, 1),)}))
    assert (np.abs(np.asarray(image.convert("L"), int) - ground) > 90).sum() >= 20


@st.composite
def knots(draw):
    """Paths of up to 28 tiles that fold and cross within a 6x6 board."""
    path = [(draw(st.integers(0, 5)), draw(st.integers(0, 5)))]
    while len(path) < 28:
        free = [c for c in product(range(6), repeat=2) if math.dist(c, path[-1]) < 1.5]
        if not (free := [cell for cell in free if cell not in path]):
            break
        path.append(draw(st.sampled_from(free)))
    return path


@given(knots())
def test_no_two_numbers_overlap(path):
    placed = tags(path, 6, 6)
    assert len(placed) == len(path)
    assert min(abs(a.at - b.at) for a, b in combinations(placed, 2)) >= 2 * TAG_RADIUS


@given(knots(), st.sampled_from([22, 30, 37, 64]), st.integers(0, 5))
def test_no_path_looks_like_a_change(tower, path, pitch, done):
    image = draw_board(tower, LOOKS["puzzmo"], pitch)
    lattice = Lattice(0, 0, pitch, pitch, tower.height, tower.width)
    before = middles(np.asarray(image), lattice)
    draw_marks(image, lattice, Marks(tuple(path), doubtful=tuple(path[::4]), done=done))
    assert not Differences.of(before, middles(np.asarray(image), lattice)).changed.any()


def cells_in(image, colour, locate):
    """The cells that have much of a colour."""
    points = np.argwhere((np.asarray(image) == colour).all(axis=2))[:, ::-1] + 0.5
    cells, counts = np.unique(locate(points).astype(int)[:, ::-1], axis=0, return_counts=True)
    return {tuple(cell) for cell in cells[counts > counts.max() / 3].tolist()}


@pytest.mark.parametrize("done", [1, 5, len(WINDING) - 1])
def test_selected_tiles_fade_and_the_next_stands_out(done):
    image = Image.new("RGB", (400, 400))
    draw_marks(image, Lattice(0, 0, 100, 100, 4, 4), Marks(WINDING, done=done))
    assert cells_in(image, MARK_COLOUR, lambda points: points / 100) == {WINDING[done]}
    assert cells_in(image, FADED, lambda points: points / 100) == set(WINDING[:done])


@pytest.mark.parametrize("degrees", [12, 90, 200])
def test_marks_land_on_their_tiles_in_a_tilted_photograph(degrees):
    turn = cmath.rect(1.5, math.radians(degrees))
    matrix = (turn.real, -turn.imag, 600), (turn.imag, turn.real, 600), (0.0006, 0, 1)
    warp, image = Warp(280, 280, matrix), Image.new("RGB", (1200, 1200))
    draw_marks(image, Lattice(20, 20, 60, 60, 4, 4), Marks(WINDING, done=3), warp)
    assert cells_in(image, MARK_COLOUR, lambda points: (warp.to_flat(points) - 20) / 60) == {
        WINDING[3]
    }


def test_nothing_to_mark_draws_nothing():
    assert marks_layer(Lattice(0, 0, 50, 50, 3, 3), Marks()) is None


@pytest.mark.parametrize(("units", "ratio"), [(1, 1), (1.5, 1.5), (2, 2), (1, 2)])
def test_marks_land_on_a_monitor_with_a_negative_origin(units, ratio):
    left = Monitor(Box(-1920, -200, round(1920 / units), round(1080 / units)), units, ratio)
    lattice = Lattice(-1320, 100, 50, 50, 13, 9)
    assert monitor_showing(lattice.bounds, [Monitor(Box(0, 0, 1920, 1080), 1, 1), left]) == 1
    tile = left.in_pixels(lattice).box((2, 3))
    window = left.window_for(tile)
    inset = (tile.left - left.pixels_of(window).left) / ratio
    assert -1920 + (window.left + 1920 + inset) * units == pytest.approx(-1320 + 150, abs=1)


@pytest.mark.parametrize(
    ("board", "corner"),
    [
        (Box(100, 100, 400, 500), (520, 100)),
        (Box(550, 100, 400, 500), (330, 100)),
        (Box(0, 0, 1000, 500), (0, 520)),
    ],
)
def test_the_panel_goes_where_there_is_room(board, corner):
    assert beside(board, (200, 150), 20, Box(0, 0, 1000, 800))[:2] == corner


def test_the_panel_never_covers_the_board():
    assert beside(Box(0, 0, 1000, 800), (200, 150), 20, Box(0, 0, 1000, 800)) is None
