import numpy as np
import pytest
from PIL import Image, ImageDraw

from spellhelper.geometry import Box, Lattice
from spellhelper.overlay.placement import Monitor, clearest_place, monitor_showing

ROOM, BOARD, SIZE = Box(-1366, 20, 1366, 748), Box(-900, 100, 450, 650), (300, 380)


def page(*texts, scale=1):
    image = Image.new("RGB", (ROOM.width * scale, ROOM.height * scale), (242, 242, 242))
    for box in texts:
        for y in range(box.top, box.bottom - 15, 20):
            at = (box.left - ROOM.left) * scale, (y - ROOM.top) * scale
            ImageDraw.Draw(image).text(at, "8" * (box.width // 10), "black", font_size=16 * scale)
    return np.asarray(image)


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize("left", [-1100, -420])
def test_the_panel_keeps_clear_of_the_score_and_buttons_on_either_side(left, scale):
    texts = Box(left, 110, 20, 20), Box(left, 420, 160, 40)
    place = clearest_place(page(*texts, scale=scale), ROOM, BOARD, SIZE)
    assert ROOM.overlap(place) == place
    assert not any(place.overlap(box.grown(30)) for box in texts) and not place.overlap(BOARD)


def test_on_a_full_page_the_panel_covers_what_is_furthest_from_the_board():
    score, list_of_games = Box(-430, 380, 120, 40), Box(-1360, 30, 440, 730)
    advert = Box(-300, 30, 290, 730)
    place = clearest_place(page(score, list_of_games, advert), ROOM, BOARD, SIZE)
    assert not place.overlap(score) and not place.overlap(BOARD)


def test_a_panel_larger_than_the_screen_still_has_a_place():
    assert clearest_place(page(), ROOM, None, (2000, 2000))[:2] == ROOM[:2]


@pytest.mark.parametrize(("units", "ratio"), [(1, 1), (1.5, 1.5), (2, 2), (1, 2)])
def test_marks_land_on_a_monitor_with_a_negative_origin(units, ratio):
    left = Monitor(Box(-1920, -200, round(1920 / units), round(1080 / units)), units, ratio)
    lattice = Lattice(-1320, 100, 50, 50, 13, 9)
    assert monitor_showing(lattice.bounds, [Monitor(Box(0, 0, 1920, 1080), 1, 1), left]) == 1
    tile = left.in_pixels(lattice).box((2, 3))
    window = left.window_for(tile)
    inset = (tile.left - left.pixels_of(window).left) / ratio
    assert -1920 + (window.left + 1920 + inset) * units == pytest.approx(-1320 + 150, abs=1)
    assert left.to_desktop(left.from_desktop(lattice.bounds)) == pytest.approx(
        lattice.bounds, abs=1
    )
