"""Nothing is invented: wells, neighbours, holes and tight crops are no cover and no cut."""

import random

import numpy as np
import pytest
from PIL import Image, ImageDraw

from benchmarks.accuracy_surroundings import draw_well, holed_game, with_neighbours
from spellhelper.board import Board
from spellhelper.errors import NoBoardError
from spellhelper.geometry import Lattice
from spellhelper.render.looks import LOOKS
from spellhelper.render.tiles import REGULAR_FONT, text_font


def assert_clean(reading, board):
    assert (reading.board.columns, reading.doubts, reading.warnings) == (board.columns, {}, ())


@pytest.mark.parametrize(
    ("look", "rows", "columns", "level", "edition"),
    [
        ("classic", 12, 8, 5, "classic"),
        ("classic-dark", 12, 9, 10, "classic"),
        ("plus", 13, 9, 5, "plus"),
        ("plus", 12, 8, 7, "plus"),
        ("plus-dark", 13, 8, 5, "plus"),
    ],
)
def test_a_level_tower_in_its_well(draw, read, tower, look, rows, columns, level, edition):
    plain = Board.from_text(str(tower).replace("*", ""))
    board = Board.from_columns((column[:level] for column in plain.columns[:columns]), rows)
    image = draw(board, look)
    draw_well(
        random.Random(rows), image, board, Lattice(20, 20, 48, 48, rows, columns), LOOKS[look]
    )
    reading = read(image)
    assert_clean(reading, board)
    assert (reading.board.height, reading.well_height, reading.edition) == (level, rows, edition)


def test_a_plain_page_gives_no_well(draw, read, played):
    assert read(draw(Board.from_columns(played.columns, 13), "plus")).well_height is None


@pytest.mark.parametrize(("look", "seed"), [("puzzmo", 0), ("plus", 1), ("classic-dark", 5)])
def test_a_tower_under_a_heading_and_beside_other_things(draw, read, tower, look, seed):
    board = Board.from_text(str(tower).replace("*", ""))
    page, _ = with_neighbours(random.Random(seed), draw(board, look, margin=6), 48)
    assert_clean(read(page), board)


@pytest.mark.parametrize("seed", range(6))
def test_holes_are_empty_cells(read, seed):
    image, board, _ = holed_game(random.Random(seed), REGULAR_FONT)
    reading = read(image)
    assert_clean(reading, board)
    assert reading.board == board


@pytest.mark.parametrize("seed", range(3))
def test_a_menu_with_scattered_tiles_is_no_board(read, seed):
    rng, page = random.Random(seed), Image.new("RGB", (600, 800), "#e8c058")
    draw = ImageDraw.Draw(page)
    for y, text in ((330, "Play"), (430, "Settings"), (530, "How to play")):
        draw.rounded_rectangle((150, y, 450, y + 70), 12, "#333")
        draw.text((300, y + 35), text, "white", text_font(30), "mm")
    places = [(r, c) for r, c in np.ndindex(13, 10) if not (4 < r < 11 and 1 < c < 8)]
    for row, column in rng.sample(places, 26):
        x, y = 60 * column, 60 * row
        draw.rectangle((x, y, x + 59, y + 59), "white")
        draw.text((x + 30, y + 45), rng.choice("SPELTOWRAGK"), "black", text_font(42), "ms")
    with pytest.raises(NoBoardError):
        read(page)
