"""Grids of letters on a page: in lower case, larger than a tower, and under covers."""

import random
import string

import numpy as np
import pytest
from PIL import Image, ImageDraw

from spellhelper.board import Board
from spellhelper.render.tiles import text_font
from spellhelper.vision.network import ALPHABET, Kind
from spellhelper.vision.recognise.naming import in_one_case

PITCH, MARGIN = 44, 110


def page(rows):
    size = [PITCH * count + 2 * MARGIN for count in (len(rows[0]), len(rows))]
    image = Image.new("RGB", size, "white")
    for row, column in np.ndindex(len(rows), len(rows[0])):
        place = MARGIN + PITCH * (column + 0.5), MARGIN + PITCH * (row + 0.7)
        ImageDraw.Draw(image).text(place, rows[row][column], "black", text_font(28), "ms")
    return image


def dealt(letters, rows, columns):
    rng = random.Random(0)
    return ["".join(rng.choices(letters, k=columns)) for _ in range(rows)]


@pytest.mark.parametrize("common", ["bdhk", "gpqy", "ijl"])
@pytest.mark.parametrize("degrees", [0, 11])
def test_lower_case_is_read_whichever_letters_are_commonest(read, common, degrees):
    rows = dealt(string.ascii_lowercase + common * 2, 9, 10)
    image = page(rows).rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    reading = read(image)
    assert (reading.board, reading.warnings) == (Board.from_text(" ".join(rows).upper()), ())


@pytest.mark.parametrize(
    ("spans", "letter"), [([(2, 24)], "L"), ([(2, 5), (8, 24)], "I"), ([(2, 5), (8, 31)], "J")]
)
def test_a_bar_in_lower_case_is_known_by_its_dot_and_its_length(spans, letter):
    ink = np.zeros((1, 32, 32))
    ink[:, 0] = 1  # A ruled line is no dot.
    for top, bottom in spans:
        ink[:, top:bottom, 15:18] = 1
    shapes, kinds = np.eye(26)[[ALPHABET.index("I")]], np.eye(len(Kind))[[Kind.CAPITAL]]
    assert ALPHABET[in_one_case(shapes, kinds, ink, lower=True).argmax()] == letter


def test_a_large_word_search_is_whole(read):
    rows = dealt(string.ascii_uppercase, 20, 20)
    reading = read(page(rows))
    assert (reading.board, reading.warnings) == (Board.from_text(" ".join(rows)), ())


@pytest.mark.parametrize("card", [(-3, 17, 23, 23), (17, -3, 23, 23), (8, 8, 11, 11)])
def test_a_large_word_search_under_a_cover_says_so(read, card):
    image = page(dealt(string.ascii_uppercase, 20, 20))
    ImageDraw.Draw(image).rectangle([MARGIN + PITCH * side for side in card], "#305080")
    assert {"covered", "cut-off"} & {warning.code for warning in read(image).warnings}
