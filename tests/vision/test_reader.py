import random
import string
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from benchmarks import wear
from spellhelper.board import Board, Tile
from spellhelper.errors import InputError, LimitError, NoBoardError
from spellhelper.render.looks import LOOKS
from spellhelper.render.tiles import draw_board, text_font
from spellhelper.vision.locate import survey


def letter_page(rows, step=(40, 40), size=28, shifts=()):
    """Bare letters on white, as on a word-search page."""
    page = Image.new("RGB", (len(rows[0]) * step[0] + 160, len(rows) * step[1] + 200), "white")
    draw = ImageDraw.Draw(page)
    draw.text((80, 30), "Find the ANIMALS", "black", text_font(size, bold=True))
    for row, texts in enumerate(rows):
        shift = shifts[row] if shifts else 0
        for column, text in enumerate(texts):
            place = (100 + (column + shift) * step[0], 140 + row * step[1])
            draw.text(place, text, "black", text_font(size), "ms")
    return page


@pytest.mark.parametrize("look", LOOKS)
def test_every_look_full_and_played_with_a_word_selected(draw, read, tower, played, look):
    for board in (tower, played):
        reading = read(draw(board, look, selected=[(2, 1), (2, 2), (2, 3)]))
        assert (reading.board, reading.doubts, reading.warnings) == (board, {}, ())


@pytest.mark.parametrize(
    ("look", "edition"), [("plus", "plus"), ("plus-dark", "plus"), ("puzzmo-slate", "puzzmo")]
)
def test_the_look_tells_the_edition(draw, read, tower, look, edition):
    assert read(draw(tower, look)).edition == edition


def test_the_lattice_lies_on_the_tiles(draw, read, played):
    assert np.allclose(read(draw(played)).lattice.bounds, (20, 20, 9 * 48, 5 * 48), atol=2)


@pytest.mark.parametrize("text", ["A.T.E...", "..S...... ..E..A..T", ".E...... .#..T..S"])
def test_a_few_tiles_in_separate_columns(draw, read, text):
    assert read(draw(text)).board == Board.from_text(text)


@pytest.mark.parametrize("height", [0.15, 0.25, 0.34])
def test_minimum_lengths_of_any_size(draw, read, height):
    text = "T4OWE5RS#A LE6TTI4ERD3"
    look = replace(LOOKS["plus"], digit_height=height)
    assert read(draw(text, look, pitch=80)).board == Board.from_text(text)


@pytest.mark.parametrize("look", ["classic", "puzzmo"])
@pytest.mark.parametrize(("shown", "rows"), [(6.45, 6), (6.65, 6), (6.87, 7)])
def test_a_board_cut_off_below(draw, read, tower, look, shown, rows):
    image = draw(tower, look)
    reading = read(image.crop((0, 0, image.width, 20 + round(shown * 48))))
    assert reading.board.rows == tower.rows[:rows]
    assert reading.cut_off and "cut off" in reading.warnings[0]


@pytest.mark.parametrize("box", [(0, 92, 472, 664), (0, 0, 380, 664), (92, 0, 472, 664)])
def test_a_board_cut_off_above_or_beside(draw, read, tower, box):
    assert read(draw(tower).crop(box)).cut_off


@pytest.mark.parametrize(
    ("side", "step", "size", "case"),
    [(15, (40, 40), 28, str.upper), (30, (24, 19), 17, str.upper), (12, (36, 40), 28, str.lower)],
)
def test_word_search_pages(read, side, step, size, case):
    rng = random.Random(side)
    rows = tuple("".join(rng.choices(string.ascii_uppercase, k=side)) for _ in range(side))
    reading = read(letter_page([case(row) for row in rows], step, size))
    assert (reading.board, reading.edition) == (Board.from_text(" ".join(rows)), None)


@pytest.mark.parametrize("pair", ["Qu", "CH"])
def test_a_two_letter_tile_is_read_whole(read, pair):
    reading = read(letter_page(["TEAS", ["R", pair, "I", "N"], "LODE", "MAPS"], (90, 90), 44))
    assert reading.board.rows[1] == f"R{pair[0]}IN"
    assert reading.faces == {(1, 1): pair.upper()} and not reading.warnings
    assert {cell: doubt.code for cell, doubt in reading.doubts.items()} == {(1, 1): "face"}


def test_a_keyboard_in_capitals_is_no_board(read):
    with pytest.raises(NoBoardError):
        read(letter_page(["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"], (50, 52), 36, (0, 0.5, 1.5)))


@pytest.mark.parametrize("cell", [(2, 3), (3, 4)])
def test_a_covered_letter_is_in_doubt_not_lost(draw, read, played, cell):
    image = draw(played)
    ImageDraw.Draw(image).circle((44 + cell[1] * 48, 44 + cell[0] * 48), 14, "black")
    reading = read(image)
    assert list(reading.doubts) == [cell]
    assert reading.board.with_tile(cell, played[cell]) == played


@pytest.mark.parametrize("tip", [(140, 36), (50, 60), (300, 235)])
def test_a_pointer_on_a_blank_the_page_or_a_letter(draw, read, played, tip):
    image = draw(played)
    wear.draw_pointer(image, *tip, 19, dark=False)
    assert read(image).board == played


def test_each_stage_is_shown(draw, read, played):
    shown = {}
    read(draw(played), debug=shown.__setitem__)
    assert list(shown) == ["letters", "grids", "cells"]
    assert all(stage.dtype == np.uint8 and stage.shape[2] == 3 for stage in shown.values())


def test_only_rgb_bytes_are_pixels(reader):
    with pytest.raises(InputError, match="not RGB"):
        reader.read(np.zeros((50, 50)))


@pytest.mark.parametrize("look", ["plus", "puzzmo-dark"])
def test_a_score_right_above_the_tower_is_not_a_tile(draw, read, tower, look):
    page = Image.new("RGB", (9 * 48, 15 * 48), LOOKS[look].tile)
    page.paste(draw(tower, look, margin=0), (0, 48))
    ImageDraw.Draw(page).text((24, 24), "0", LOOKS[look].letter, text_font(34), "mm")
    assert read(page).board == tower


def test_a_pointer_never_changes_a_letter_in_silence(draw, read):
    board = Board.from_text("PROFICPL EGQRLOFI CPTOIEFR")
    rng = random.Random(0)
    for _ in range(8):
        image, row, column = draw(board), rng.randrange(3), rng.randrange(8)
        wear.draw_pointer(image, 42 + 48 * column, 44 + 48 * row, 19, dark=True)
        reading = read(image)
        assert all(reading.board[c] == tile or c in reading.doubts for c, tile in board.items())


def test_stars_that_outnumber_the_plain_tiles(draw, read):
    text = "A*...T*..E."
    assert read(draw(text, "plus")).board == Board.from_text(text)


def test_a_grid_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(survey, "MAX_CELLS", 15)
    with pytest.raises(LimitError, match="over 15 cells"):
        read(letter_page(["TEAS", "RAIN", "LODE", "MAPS"]))


def test_a_played_tower_of_eight_columns_is_still_classic(draw, read, samples):
    full = Board.from_text((samples / "classic.txt").read_text())
    played = Board.from_columns((c[: 4 + i % 3] for i, c in enumerate(full.columns)), full.height)
    assert read(draw(played, "classic")).edition == "classic"


def test_a_lone_o_on_a_low_level_tower_is_no_score(draw, read, tower):
    board = Board(((None,) * 7 + (Tile("O"), None), *tower.tiles[:4]))
    padded = Board.from_columns(board.columns, 13)
    assert read(draw(padded, "puzzmo-blue")).board.columns == board.columns


def test_a_rare_letter_without_its_colour_is_doubted(read, tower):
    look, plain = LOOKS["puzzmo"], replace(LOOKS["puzzmo"], rare=LOOKS["puzzmo"].tile)
    board = Board.from_text(str(tower).replace("Z", "E").replace("J", "E"))
    image, box = draw_board(board, look, 50), (200, 600, 250, 650)
    image.paste(draw_board(board, plain, 50).crop(box), box)
    assert list(read(ImageOps.expand(image, 40, look.page)).doubts) == [(12, 4)]
