import random
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw

from spellhelper.board import Board, Tile
from spellhelper.errors import NoBoardError
from spellhelper.render.looks import LOOKS
from spellhelper.render.tiles import text_font
from spellhelper.vision.reader import Reader
from spellhelper.vision.recognise import ocr


def later(board, rng):
    """The board with up to three tiles gone from each column."""
    columns = [list(column) for column in board.columns]
    for column in columns:
        for _ in range(min(len(column), rng.randint(0, 3))):
            column.pop(rng.randrange(len(column)))
    return Board.from_columns(columns, board.height)


@pytest.mark.parametrize("look", ["classic", "plus-dark", "puzzmo", "puzzmo-blue"])
def test_a_game_is_followed_to_the_empty_board(draw, read, reader, tower, look):
    board, rng = tower, random.Random(1)
    reading = read(draw(board, look))
    while any(board.columns):
        board = later(board, rng)
        reading = reader.reread(np.asarray(draw(board, look)), reading.lattice, reading)
        assert (reading.board, reading.doubts) == (board, {})


def test_known_glyphs_need_no_tesseract(draw, read, reader, tower, monkeypatch):
    reading = read(draw(tower))
    monkeypatch.delattr(ocr, "read_glyphs")
    board = later(tower, random.Random(2))
    assert reader.reread(np.asarray(draw(board)), reading.lattice, reading).board == board


def test_another_reader_can_take_over(draw, read, played):
    picture = np.asarray(draw(played))
    reading = read(picture)
    assert Reader().reread(picture, reading.lattice, reading).board == played


def test_a_header_in_the_rows_above_is_not_read(draw, read, reader, played):
    roomy = Board.from_columns(played.columns, 8)
    image = draw(roomy)
    header = ImageDraw.Draw(image)
    header.rectangle((0, 0, image.width, 70), "white")
    header.text((44, 44), "0", "black", text_font(34), "mm")
    header.text((330, 44), "MENU", "black", text_font(34), "mm")
    lattice = read(draw(Board.from_text("ABCDEFGHI " * 8))).lattice
    assert reader.reread(np.asarray(image), lattice, read(image)).board == roomy


@pytest.mark.parametrize("look", ["classic", "puzzmo"])
@pytest.mark.parametrize(
    "change", ["right", "down", "a cell", "resized", "covered", "gone", "falling", "mid-air"]
)
def test_a_board_that_is_not_at_rest_in_its_place_is_lost(draw, read, reader, tower, look, change):
    image = draw(tower, look)
    reading = read(image)
    board = Board.from_columns([column[:8] for column in tower.columns], 13)
    column = [(row, 4) for row in range(5, 9)]
    if change in ("right", "down", "a cell"):
        image = ImageChops.offset(image, *{"right": (8, 0), "down": (0, 8)}.get(change, (0, -48)))
    elif change == "resized":
        image = draw(tower, look, pitch=52).crop((0, 0, *image.size))
    elif change == "covered":
        image.paste("#3050a0", (0, 0, image.width, 520))
    elif change == "gone":
        image = Image.new("RGB", image.size, LOOKS["plus-dark"].tile)
    else:
        image = draw(board, look, lifted=dict.fromkeys(column, 0.2 if change == "falling" else 1))
    with pytest.raises(NoBoardError):
        reader.reread(np.asarray(image), reading.lattice, reading)


@pytest.mark.parametrize("look", ["classic", "puzzmo"])
@pytest.mark.parametrize("box", [(0, 0, 260, 260), (100, 300, 400, 420), (0, 500, 472, 664)])
def test_covered_cells_are_hidden(draw, read, reader, tower, look, box):
    image = draw(tower, look)
    first = read(image)
    image.paste("#3050a0", box)
    reading = reader.reread(np.asarray(image), first.lattice, first)
    assert [warning.code for warning in reading.warnings] == ["covered"]
    assert reading.doubts[first.lattice.cell_at(box[2] - 40, box[3] - 40)].code == "covered"
    assert all(reading.board[cell] in (tile, Tile("?")) for cell, tile in tower.items())


def test_highlighted_tiles_are_not_covered(draw, read, reader, tower):
    first = read(draw(tower))
    image = draw(tower, selected=[(5, 1), (5, 2), (6, 3), (7, 3)])
    reading = reader.reread(np.asarray(image), first.lattice, first)
    assert (reading.board, reading.doubts, reading.warnings) == (tower, {}, ())


def test_a_new_tower_tells_the_edition_that_the_last_few_tiles_did_not(draw, reader, tower):
    picture = np.asarray(draw(tower, "puzzmo"))
    unknown = replace(reader.read(picture), edition=None)
    assert reader.reread(picture, unknown.lattice, unknown).edition == "puzzmo"
