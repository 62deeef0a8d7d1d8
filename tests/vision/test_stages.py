"""Lattices, faces and case."""

import random

import numpy as np
import pytest
from PIL import Image, ImageDraw

from spellhelper.board import Board
from spellhelper.geometry import Lattice
from spellhelper.render.tiles import text_font
from spellhelper.vision.lattice.grid import LetterGrid
from spellhelper.vision.lattice.typed import find_typed_grids
from spellhelper.vision.lattice.upright import find_grids
from spellhelper.vision.letters import find_letters, pyramid
from spellhelper.vision.locate import search
from spellhelper.vision.patches import cut_glyph_rows, cut_glyphs


def spaced_tiles(rows):
    """Another game's board, with a hole for each full stop."""
    page = Image.new("RGB", (90 * len(rows[0]) + 120, 90 * len(rows) + 120), "#3c5a46")
    draw = ImageDraw.Draw(page)
    for row, column in np.ndindex(len(rows), len(rows[0])):
        x, y, text = 105 + 90 * column, 105 + 90 * row, rows[row][column]
        if text != ".":
            draw.rectangle((x - 41, y - 41, x + 41, y + 41), "#f0d8a0")
            draw.text((x, y + 17), text, "black", text_font(48), "ms")
    return np.asarray(page)


@pytest.mark.parametrize("pitch", [30, 48, 100])
def test_patches_cut_together_are_those_cut_singly(draw, played, pitch):
    picture, at = np.asarray(draw(played, pitch=pitch)), Lattice(20, 20, pitch, pitch, 5, 9)
    together = cut_glyph_rows(picture, at, pitch / 2).astype(int)
    singly = cut_glyphs(picture, LetterGrid(at, 0.5).centres(), pitch / 2)
    assert abs(together - singly).mean() < 3


def test_a_lattice_grows_past_a_gap_in_its_letters(draw, tower):
    picture = np.array(draw(tower))
    picture[20 + 3 * 48 : 20 + 9 * 48] = 128
    grid = next(find_grids(picture, find_letters(picture, enumerate(pyramid(picture)))))
    assert np.allclose(grid.lattice.bounds, (20, 20, 9 * 48, 13 * 48), atol=2)


def test_a_crossword_wider_than_any_drawn_scene_is_read_whole(read):
    rng = random.Random(0)
    rows = ["".join(rng.choices("ABCDEFGHKLMNPRSTUVWY###", k=18)) for _ in range(15)]
    page = Image.new("RGB", (920, 800), "white")
    pen = ImageDraw.Draw(page)
    for row, column in np.ndindex(15, 18):
        x, y, text = 100 + 40 * column, 100 + 40 * row, rows[row][column]
        pen.rectangle((x, y, x + 40, y + 40), "black" if text == "#" else None, "black")
        pen.text((x + 20, y + 30), text, "black", text_font(27), "ms")
    assert read(page).board.rows == tuple(rows)


def test_accents_and_pairs_are_faces(read):
    rows = [
        ["B", "Ä", "R", "Th"],
        ["Ç", "LL", "S", "E"],
        ["G", "R", "È", "N"],
        ["A", "Ñ", "O", "D"],
    ]
    reading = read(spaced_tiles(rows))
    assert reading.board.rows == ("BART", "CLSE", "GREN", "ANOD")
    faces = {(0, 1): "Ä", (0, 3): "TH", (1, 0): "Ç", (1, 1): "LL", (2, 2): "È", (3, 1): "Ñ"}
    assert reading.faces == faces and set(reading.doubts) == set(faces)


def test_one_amber_tile_does_not_change_the_edition(draw, read, samples):
    board = Board.from_text((samples / "classic.txt").read_text())
    amber = Board.from_text(str(board).replace("E", "E*", 1))
    reading = read(draw(amber, "classic"))
    assert (reading.board, reading.edition) == (board, "classic")
    assert {cell: doubt.alternatives for cell, doubt in reading.doubts.items()} == {
        amber.stars[0]: ("E*",)
    }


def test_lines_of_fixed_width_text_are_a_grid():
    rows = ("snxaquocke", "ksnzapuoqk", "sobdhsupen", "zdxeuhenak", "ahygopebvy")
    page = Image.new("RGB", (520, 360), "white")
    for row, column in np.ndindex(5, 10):
        place = (80 + 29 * column, 70 + 60 * row)
        ImageDraw.Draw(page).text(place, rows[row][column], "black", text_font(40), "ms")
    (grid,) = find_typed_grids(np.asarray(page.convert("L")))
    assert (grid.lattice.rows, grid.lattice.columns) == (5, 10)
    assert (grid.lattice.cell_width, grid.pitch) == pytest.approx((29, 60), abs=0.5)


@pytest.mark.parametrize(("case", "bar"), [(str.lower, "L"), (str.upper, "I")])
def test_a_plain_bar_is_read_in_the_grids_own_case(reader, case, bar):
    rows = [row.replace("|", bar) for row in ("BA|KER", "|EMTAG", "HAND|Y", "PR|EMT", "GYM|AD")]
    page = Image.new("RGB", (440, 400), "white")
    for row, column in np.ndindex(5, 6):
        place = (70 + 60 * column, 90 + 60 * row)
        ImageDraw.Draw(page).text(place, case(rows[row][column]), "black", text_font(36), "ms")
    reading = reader.read(np.asarray(page))
    assert (list(reading.board.rows), reading.doubts) == (rows, {})


def test_a_tile_that_starts_with_a_bar_starts_with_an_i(draw, read):
    assert read(draw("ABCD EFGH KLMN", pitch=90, faces={(1, 1): "In"})).faces == {(1, 1): "IN"}


@pytest.mark.parametrize("pitch", [30, 70])
def test_a_clean_screenshot_searches_for_its_lattice_once(draw, read, tower, monkeypatch, pitch):
    calls = []
    monkeypatch.setattr(search, "find_grids", lambda *a: calls.append(a) or find_grids(*a))
    assert read(draw(tower, "puzzmo", pitch, margin=200)).board == tower and len(calls) == 1
