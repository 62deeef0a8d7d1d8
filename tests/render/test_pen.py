from itertools import product

import numpy as np
import pytest
from PIL import Image

from spellhelper.desktop.placement import Monitor, beside, monitor_showing
from spellhelper.geometry import Box, Lattice
from spellhelper.live.change import Change, compare, middles
from spellhelper.render.looks import LOOKS
from spellhelper.render.marks import Marks
from spellhelper.render.pen import draw_marks, marks_layer
from spellhelper.render.tiles import draw_board

WINDING = ((1, 1), (2, 2), (1, 2), (2, 1), (2, 0), (1, 0), (0, 1), (0, 2), (1, 3), (2, 3), (3, 2))


@pytest.mark.parametrize(("look", "pitch"), list(product(LOOKS, (24, 41, 90))))
def test_our_own_marks_never_look_like_a_change(tower, look, pitch):
    image = draw_board(tower, LOOKS[look], pitch)
    lattice = Lattice(0, 0, pitch, pitch, tower.height, tower.width)
    before = middles(np.asarray(image), lattice)
    others = ((4, 4), (6, 7), (7, 7))
    draw_marks(
        image, lattice, Marks(WINDING, WINDING + others, (*others, (1, 1)), ((8, 8), (9, 2)))
    )
    assert compare(before, middles(np.asarray(image), lattice)) is Change.NONE


@pytest.mark.parametrize("ground", [0, 128, 255])
@pytest.mark.parametrize("kind", ["path", "cleared", "doubtful", "saved"])
def test_each_mark_stands_out_without_colour(ground, kind):
    image = Image.new("RGB", (150, 150), (ground,) * 3)
    draw_marks(image, Lattice(0, 0, 50, 50, 3, 3), Marks(**{kind: ((1, 1),)}))
    assert (np.abs(np.asarray(image.convert("L"), int) - ground) > 90).sum() >= 20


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
