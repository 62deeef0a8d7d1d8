import random

import numpy as np
import pytest
from PIL import Image

from benchmarks.accuracy_camera import photograph
from benchmarks.accuracy_scenes import scene_of
from spellhelper.board import Board
from spellhelper.errors import NoBoardError
from spellhelper.geometry import Box, project
from spellhelper.vision.lattice.meshes import find_meshes
from spellhelper.vision.lattice.sheet import Sheet
from spellhelper.vision.locate import search
from spellhelper.vision.reader import Reader
from spellhelper.vision.straighten.light import evened

TEXT = "BRAKEFUL GYM#JETS PLACQUER DRAFTING VERBALLY CHAPTERS"
LATE = "...R.... B..KA.FG"
SLANT = np.array([[30, 14, 100], [-12, 33, 200], [0.012, -0.02, 1]])
CELLS = np.indices((9, 12)).reshape(2, -1).T


def meshes_in(points):
    return find_meshes(points, np.full(len(points), 16.0), np.full(len(points), 100.0), 6)


def test_a_sheet_follows_perspective_and_a_bend():
    places = CELLS + np.outer(np.sin(CELLS[:, 1] / 2), (0.3, 0))
    points = project(SLANT, places)
    assert abs(Sheet.through(CELLS, points).places(points) - CELLS).max() < 0.12


def test_a_mesh_takes_in_a_slanted_grid_with_holes_but_not_the_text_beside_it():
    rng = np.random.default_rng(0)
    cells = CELLS[rng.random(len(CELLS)) > 0.15]
    text = [(10.4 + 0.55 * n, 0.8 * line) for n in range(8) for line in range(9)]
    points = project(SLANT, np.vstack([cells, text])) + rng.normal(0, 0.7, (len(cells) + 72, 2))
    mesh = max(meshes_in(points), key=lambda mesh: len(mesh.members))
    assert sorted(mesh.members) == list(range(len(cells)))
    assert sorted(np.ptp(mesh.cells, axis=0)) == [8, 11]


def test_scattered_blobs_make_no_large_mesh():
    points = np.random.default_rng(1).uniform(0, 500, (300, 2))
    assert all(len(mesh.members) < 12 for mesh in meshes_in(points))


def test_a_fall_of_tinted_light_is_evened(draw):
    picture = np.asarray(draw(TEXT))
    dim = picture * np.linspace(0.5, 0.9, picture.shape[1])[:, None] * (1, 0.95, 0.85)
    letters = 44.0 + 48 * np.indices((8, 6)).reshape(2, -1).T
    tiles = evened(dim.astype(np.uint8), letters, 25)[265, 28:400:48]
    assert tiles.min() > 230 and np.ptp(tiles) < 8


def test_a_shadow_with_an_edge_is_evened(draw):
    picture = np.array(draw(TEXT))
    picture[164:, 212:] //= 2
    letters = 44.0 + 48 * np.indices((8, 6)).reshape(2, -1).T
    assert evened(picture, letters, 25)[265, [28, 76, 316, 364]].min() > 220


@pytest.mark.parametrize("text", [TEXT, LATE])
def test_an_upright_screenshot_is_not_searched_for_poses(draw, read, monkeypatch, text):
    monkeypatch.setattr(search, "find_poses", lambda *_, **__: pytest.fail("searched"))
    assert read(draw(text)).warp is None


@pytest.mark.parametrize("text", [TEXT, LATE])
@pytest.mark.parametrize("degrees", [2, -17, 45, 90, 180])
def test_any_tilt_is_read_and_cells_keep_their_places(draw, read, text, degrees):
    upright = draw(text, pitch=60)
    turned = upright.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="#333")
    reading = read(turned)
    assert reading.board == Board.from_text(text)
    spot = complex(50 + 60 * 7 - upright.width / 2, 110 - upright.height / 2)
    spot = spot * np.exp(-1j * np.radians(degrees)) + complex(*turned.size) / 2
    assert reading.centre((1, 7)) == pytest.approx((spot.real, spot.imag), abs=5)


@pytest.mark.parametrize("seed", [0, 2, 3])
def test_a_photographed_screen(draw, read, seed):
    screen = draw(TEXT, pitch=70)
    photo, _ = photograph(random.Random(seed), screen, Box(20, 20, 560, 420), 70, size=(750, 1000))
    assert read(photo).board == Board.from_text(TEXT)


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize("seed", [667, 844])
def test_a_photographed_toolbar_is_no_row_and_a_desk_no_column(read, seed):
    scene = scene_of("photographed", seed)
    assert read(scene.image).board.columns == scene.board.columns


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize(("name", "seed"), [("photographed", 8000333), ("worn", 8000345)])
def test_a_ragged_tower_is_neither_stretched_nor_needlessly_flattened(read, name, seed):
    scene = scene_of(name, seed)
    assert read(scene.image).board.columns == scene.board.columns


def test_two_games_in_one_tilted_picture_are_two_grids(draw, read):
    both = Image.new("RGB", (1000, 340), "#333")
    both.paste(draw(TEXT), (0, 0))
    both.paste(draw(TEXT[::-1]), (555, 9))
    assert read(both.rotate(8, Image.Resampling.BICUBIC, expand=True)).grid_count == 2


def test_letters_turned_every_way_are_refused_as_such(draw, read):
    image = draw("BRAK GFYT PLAC DREJ", pitch=60)
    for index, (row, column) in enumerate(np.ndindex(4, 4)):
        box = (20 + 60 * column, 20 + 60 * row, 80 + 60 * column, 80 + 60 * row)
        image.paste(image.crop(box).rotate(90 * (index + row)), box)
    with pytest.raises(NoBoardError, match="turned different ways"):
        read(image)


def test_a_correction_on_a_photograph_teaches_its_glyph(draw):
    reader = Reader()
    picture = np.asarray(draw(TEXT).rotate(100, Image.Resampling.BICUBIC, expand=True))
    reader.teach(picture, reader.read(picture), (0, 3), "H")
    assert reader.read(picture).board.rows[0] == "BRAHEFUL"


@pytest.mark.parametrize("shape", [(16, 16), (16, 3000), (3000, 16), (300, 300)])
@pytest.mark.parametrize("pattern", ["noise", "stripes", "dots"])
def test_odd_pictures_are_refused_cleanly(reader, shape, pattern):
    y, x = np.indices(shape)
    grey = {
        "noise": np.random.default_rng(0).integers(0, 256, shape),
        "stripes": (x + 2 * y) // 9 % 2 * 255,
        "dots": (((x + y // 5) % 30 < 12) & (y % 30 < 12)) * 255,
    }[pattern]
    with pytest.raises(NoBoardError):
        reader.read(np.dstack([grey] * 3).astype(np.uint8))
