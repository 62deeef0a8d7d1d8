"""Faults that users of similar tools met. Those about files are in test_pictures.py."""

import cv2
import numpy as np
import pytest
from PIL import Image, ImageOps

from benchmarks import wear
from spellhelper.board import Board
from spellhelper.capture.pictures import decode_picture
from spellhelper.errors import NoBoardError


def assert_clean(reading, text):
    assert reading.board == Board.from_text(str(text))
    assert not reading.doubts and not reading.warnings


def test_wide_letters_a_bonus_tile_a_blank_and_a_digit(draw, read):
    text = "WMHDO*QIJW MWOD5HIQLT ABC#EFGKN"
    assert_clean(read(draw(text, "plus")), text)


def test_either_polarity_and_both_in_one_row(draw, read):
    text = "WMHDOQIJW MWODHIQLT"
    light, dark = draw(text), draw(text, "classic-dark")
    mixed = light.copy()
    for left in range(20, 20 + 9 * 48, 96):
        mixed.paste(dark.crop((left, 20, left + 48, 116)), (left, 20))
    for image in (light, dark, mixed, ImageOps.invert(light.convert("L")).convert("RGB")):
        assert_clean(read(image), text)


@pytest.mark.parametrize("look", ["classic", "puzzmo"])
@pytest.mark.parametrize(
    "text", ["IIIIIIIII ILITIJILI", "IIIIIIIII", "AB....... CD..I..EF", "IIIIIIIII " * 3]
)
def test_no_i_vanishes(draw, read, text, look):
    assert_clean(read(draw(text, look)), text)


@pytest.mark.parametrize("look", ["classic", "plus-dark", "puzzmo"])
def test_empty_cells_stay_empty(draw, read, played, look):
    assert_clean(read(draw(played, look)), played)
    assert_clean(read(wear.as_jpeg(draw(played, look), 60)), played)


@pytest.mark.parametrize("size", [(600, 800), (1, 1), (3000, 20)])
def test_a_white_picture_has_no_board(read, size):
    with pytest.raises(NoBoardError, match="No board found"):
        read(Image.new("RGB", size, "white"))


@pytest.mark.parametrize("pitch", [24, 48, 120])
def test_letters_like_their_lower_case_give_one_capital(draw, read, pitch):
    assert_clean(read(draw("CSVWXZOPK", pitch=pitch)), "CSVWXZOPK")


@pytest.mark.parametrize("gain", [(1.4, 1.4, 1.4), (1, 1, 0.7)])
@pytest.mark.parametrize("look", ["classic", "plus", "plus-dark", "puzzmo-dark"])
def test_hdr_wash_and_night_tint(draw, read, played, look, gain):
    assert read(wear.gained(draw(played, look), *gain)).board == played


def test_stars_and_blanks_washed_away_give_a_warning(draw, read, tower):
    reading = read(wear.gained(draw(tower, "puzzmo"), 1.4, 1.4, 1.4))
    assert reading.board != tower
    assert any("washed out" in warning for warning in reading.warnings)


def test_sixteen_bit_grey_in_a_folder_with_accents(draw, reader, tmp_path):
    text = "TOWERS#A LETTERED"
    path = tmp_path / "Télé 图" / "board 1.png"
    path.parent.mkdir()
    grey = np.asarray(draw(text).convert("L")).astype(np.uint16) * 257
    path.write_bytes(cv2.imencode(".png", grey)[1].tobytes())
    assert_clean(reader.read(decode_picture(path.read_bytes(), path.name)), text)
