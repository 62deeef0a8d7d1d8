import cmath
import math
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from spellhelper import Board
from spellhelper.geometry import Lattice, Warp
from spellhelper.live.change import Differences, middles
from spellhelper.render.looks import FATAL, LOOKS, MARK_COLOUR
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


def test_a_fatal_word_is_drawn_in_red_and_keeps_its_start():
    lattice, counts = Lattice(0, 0, 50, 50, 4, 4), []
    for fatal in False, True:
        pixels = np.asarray(marks_layer(lattice, Marks(WINDING, fatal=fatal))[0].convert("RGB"))
        counts.append([(pixels == colour).all(axis=2).sum() for colour in (FATAL, MARK_COLOUR)])
    assert counts[0][0] == 0 and counts[1][0] > 1000 and counts[1][1] > 100


def test_a_hidden_tile_does_not_look_like_a_letter():
    image = draw_board(Board.from_text("A?"), LOOKS["plus"], 40)
    assert image.getpixel((5, 5)) != image.getpixel((45, 5))
