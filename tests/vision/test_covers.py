"""Nothing unexplained: covers, cuts, neighbours and refusals."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

import spellhelper
from benchmarks import wear
from benchmarks.accuracy_covers import draw_keys
from spellhelper.board import Board
from spellhelper.errors import NoBoardError
from spellhelper.render.looks import LOOKS
from spellhelper.render.tiles import text_font
from spellhelper.vision.locate.layout import lay_out
from spellhelper.vision.locate.search import search_picture
from spellhelper.vision.locate.survey import Survey
from spellhelper.vision.scene import Holds

PITCH, MARGIN = 48, 20


def covered(image, left, top, right, bottom, colour):
    """A copy with a card over it. The card's sides are given in cells."""
    card = Image.new("RGBA", image.size)
    box = [MARGIN + PITCH * side for side in (left, top, right, bottom)]
    ImageDraw.Draw(card).rounded_rectangle(box, 6, colour)
    return Image.alpha_composite(image.convert("RGBA"), card).convert("RGB")


def codes(reading):
    return [warning.code for warning in reading.warnings]


def assert_owned_up(reading, board):
    """The whole board is given, and whatever is wrong in it is hidden or in doubt."""
    assert codes(reading) == ["covered"]
    assert (reading.board.height, reading.board.width) == (board.height, board.width)
    for cell in np.ndindex(board.height, board.width):
        if reading.board[cell] != board[cell]:
            assert reading.board[cell].is_hidden == (reading.doubts[cell].code == "covered")
    assert "?" in str(reading.board)


@pytest.fixture(scope="module")
def uneven(tower):
    return Board.from_columns((c[: 5 + i * 5 % 4] for i, c in enumerate(tower.columns)), 8)


@pytest.mark.parametrize(
    ("look", "card", "colour"),
    [
        ("plus", (-1, -1, 10, 1.8), "white"),
        ("puzzmo", (-1, -1, 10, 2), "#2050c0"),
        ("plus", (-1, 4, 10, 8), "#808080"),
        ("plus-dark", (1.5, 3.2, 7.4, 8.6), "#232323"),
        ("puzzmo", (2, 5, 7, 7), "white"),
        ("plus", (3.8, 5.8, 5.2, 7.2), LOOKS["plus"].blank),
        ("plus", (4, -1, 5, 14), LOOKS["plus"].page),
        ("puzzmo-blue", (0.2, 0.1, 1.1, 3), "black"),
        ("puzzmo-dark", (1.4, 2.5, 6.5, 5.5), "#ffffff90"),
    ],
)
def test_a_covered_cell_has_no_letter(draw, read, tower, look, card, colour):
    assert_owned_up(read(covered(draw(tower, look), *card, colour)), tower)


@pytest.mark.parametrize("top", [10, 10.2, 10.5, 10.9])
def test_rows_under_a_panel_are_counted_from_the_edition(draw, read, tower, top):
    assert_owned_up(read(covered(draw(tower, "puzzmo"), -1, top, 10, 14, "#404040")), tower)


@pytest.mark.parametrize("card", [(-1, 7, 10, 9), (8, -1, 10, 9), (-1, -1, 1, 9)])
def test_a_played_tower_that_goes_on_under_a_panel_says_so(draw, read, uneven, card):
    assert {"covered", "cut-off"} & {*codes(read(covered(draw(uneven, "plus"), *card, "#d0d0f0")))}


def test_no_suggested_path_uses_a_hidden_tile(draw, read, tower):
    reading = read(covered(draw(tower, "puzzmo"), 2.1, 4.1, 6.9, 8.9, "#3050a0"))
    hidden = {cell for cell, tile in reading.board.items() if tile.is_hidden}
    assert hidden >= {(row, column) for row in range(4, 9) for column in range(2, 7)}
    moves = spellhelper.solve(reading, top=10_000)
    assert len(moves) > 100 and not any(hidden & set(move.path) for move in moves)


def test_a_badge_with_an_initial_is_in_doubt(draw, read, tower):
    image, (x, y) = draw(tower, "plus"), (MARGIN + 4.5 * PITCH, MARGIN + 6.5 * PITCH)
    ImageDraw.Draw(image).circle((x, y), 0.55 * PITCH, "#145060")
    ImageDraw.Draw(image).text((x, y), "M", "white", text_font(34), "mm")
    assert (6, 4) in read(image).doubts


def test_letters_under_white_glass_are_right_or_hidden(draw, read, tower):
    reading = read(covered(draw(tower), 2, 5, 5, 7, "#ffffffe0"))
    assert all(reading.board[c].letter in (tile.letter, "?") for c, tile in tower.items())


def test_a_cover_clear_of_the_columns_tops_is_harmless(draw, read, uneven):
    roomy = Board.from_columns(uneven.columns, 13)
    reading = read(covered(draw(roomy, "plus"), 0.5, 0, 8.5, 2.5, "#303030"))
    assert (reading.board, reading.doubts, reading.warnings) == (uneven, {}, ())


@pytest.mark.parametrize("look", ["classic", "puzzmo-dark"])
def test_a_selection_line_is_no_cover(draw, read, tower, look):
    path = [(5, 1), (5, 2), (6, 3), (7, 3), (6, 4)]
    image = draw(tower, look, selected=path)
    points = [(MARGIN + PITCH * (c + 0.5), MARGIN + PITCH * (r + 0.5)) for r, c in path]
    ImageDraw.Draw(image).line(points, "#fff8e0" if look == "classic" else "#102030", 6, "curve")
    reading = read(image)
    assert not reading.warnings and set(reading.doubts) <= set(path)


@pytest.mark.parametrize("columns", [7, 8, 8.2, 8.5, 8.7])
def test_a_tower_cut_between_or_through_columns(draw, read, tower, columns):
    image = draw(tower, "plus")
    reading = read(image.crop((0, 0, MARGIN + round(columns * PITCH), image.height)))
    assert reading.cut_off and codes(reading) == ["cut-off"]


@pytest.mark.parametrize("look", ["classic-dark", "puzzmo-blue"])
@pytest.mark.parametrize("cut", [(1, 0, 0), (0, 1, 0), (0, 0, 1)])
def test_a_played_tower_cut_exactly_between_tiles_on_one_side(draw, read, uneven, look, cut):
    image = draw(uneven, look)
    left, top, right = (lines * (MARGIN + PITCH) for lines in cut)
    assert read(image.crop((left, top, image.width - right, image.height))).cut_off


def test_an_empty_column_too_many_for_the_edition_is_dropped(draw, read, tower):
    played = Board.from_columns((c[: 13 - i % 4] for i, c in enumerate(tower.columns)), 13)
    dark = LOOKS["puzzmo-dark"].page
    image = ImageOps.expand(draw(played, "puzzmo-dark", margin=10), (PITCH, 0, 0, 0), dark)
    reading = read(ImageOps.expand(image, 60, "#806040"))
    assert reading.board == played
    assert reading.centre((12, 0))[0] == pytest.approx(60 + 10 + 1.5 * PITCH, abs=3)


def test_a_rare_letters_yellow_is_no_star_where_stars_are_shapes(draw, read):
    board = Board.from_text("QE*AXTRIM. JONES*LAID TEAZROSIN")
    assert read(draw(board, "puzzmo-console", selected=[(0, 0), (1, 0), (0, 3)])).board == board


@pytest.mark.parametrize("gap", [48, 96, 70])
def test_two_games_side_by_side_are_two_grids(draw, read, tower, uneven, gap):
    other = Board.from_columns(reversed(tower.columns), 13)
    page = Image.new("RGB", (18 * PITCH + gap + 40, 13 * PITCH + 40), LOOKS["plus"].page)
    page.paste(draw(tower, "plus", margin=0), (20, 20))
    page.paste(draw(other, "plus", margin=0), (20 + 9 * PITCH + gap, 20))
    first, second = read(page), read(page, grid=2)
    assert (first.grid_count, first.board, second.board) == (2, tower, other)
    assert not first.warnings and not second.warnings


def test_letters_that_go_on_off_the_lattice_make_a_fragment(read):
    page = Image.new("RGB", (640, 400), "white")
    rows = ("TEASPOD", "RAINKEG", "LODEFAB", "MAPSTRY", "BEAKJOT", "DRAGPET")
    for row, column in np.ndindex(6, 7):
        place = (80 + 64 * column, 70 + 50 * row + (column > 3) * (12 + 9 * (column % 2)))
        ImageDraw.Draw(page).text(place, rows[row][column], "black", text_font(30), "ms")
    reading = read(page)
    assert reading.board.rows == rows or reading.cut_off


@pytest.mark.parametrize(
    ("code", "spoil"),
    [
        ("plain-picture", lambda image: Image.new("RGB", image.size)),
        ("dark-picture", lambda image: wear.gained(wear.blurred(image, 9), 0.1, 0.1, 0.1)),
        ("blurred-picture", lambda image: wear.blurred(image, 9)),
        ("small-letters", lambda image: wear.scaled(image, 0.21)),
    ],
)
def test_a_refusal_names_its_cause(draw, read, uneven, code, spoil):
    with pytest.raises(NoBoardError) as refusal:
        read(spoil(draw(uneven)))
    assert refusal.value.code == code


def test_a_keyboard_under_a_played_tower_is_a_cover(draw, read, uneven):
    image = covered(draw(Board.from_columns(uneven.columns, 13), "plus"), -1, 10, 10, 14, "#d0d3d9")
    draw_keys(image, MARGIN + 10 * PITCH - 10, dark=False)
    assert {"covered", "cut-off"} & {*codes(read(image))}


def test_a_dialog_on_a_dimmed_tower_is_a_cover(draw, read, tower):
    dimmed = wear.gained(draw(tower, "classic"), 0.5, 0.5, 0.5)
    assert_owned_up(read(covered(dimmed, 1.3, 4.4, 7.7, 8.2, "white")), tower)


@pytest.mark.parametrize("look", ["classic", "puzzmo"])
def test_a_blot_on_top_of_a_column_may_hide_a_tile(draw, read, uneven, look):
    roomy = Board.from_columns(uneven.columns, 13)
    row = 13 - len(roomy.columns[3])
    image = covered(draw(roomy, look), 2.9, row - 0.4, 4.1, row + 0.9, "#909090")
    assert "covered" in codes(read(image))


def test_glare_on_the_page_is_no_blank(draw, read, uneven):
    image = draw(Board.from_columns(uneven.columns, 13), "plus")
    x, y = np.meshgrid(np.arange(image.width), np.arange(image.height))
    glare = 55 * np.exp(-((x - 220) ** 2 + (y - 330) ** 2) / 110**2)
    lit = Image.fromarray((np.asarray(image) * 0.8 + glare[..., None]).astype(np.uint8))
    assert read(lit.rotate(9, Image.Resampling.BICUBIC, expand=True)).board == uneven


@pytest.mark.parametrize("look", ["classic", "plus"])
def test_blanks_at_the_edge_of_a_snug_crop_are_blanks(draw, read, tower, look):
    board = Board.from_text(" ".join(["#TE##SIAN", *tower.rows[1:]]))
    reading = read(draw(board, look, margin=2))
    assert (reading.board, reading.warnings) == (board, ())


def test_a_tower_drawn_from_edge_to_edge_is_whole(draw, read, tower):
    phone = Board.from_text(" ".join(tower.rows[1:]))
    image = ImageOps.expand(draw(phone, margin=0), (0, 90, 0, 0), LOOKS["classic"].page)
    reading = read(ImageOps.expand(image, (0, 60, 0, 60), "#181818"))
    assert (reading.board, reading.doubts, reading.warnings) == (phone, {}, ())


def test_the_warning_of_a_cover_goes_with_its_last_cell(draw, read, tower):
    reading = read(covered(draw(tower, "plus"), 3.8, 5.8, 5.2, 7.2, "#808080"))
    assert codes(reading.moved(tower, {})) == []
    for cell in reading.doubts:
        assert codes(reading) == ["covered"]
        reading = reading.corrected(cell, tower[cell])
    assert codes(reading) == []


def test_a_line_of_letters_is_never_trimmed_to_nothing(draw):
    found = search_picture(np.asarray(draw("TOWERSPLY", margin=100)))
    survey = Survey.of(found.view, found.boards[0].cells.grid)
    rows, columns = survey.known
    survey.cells.hidden[rows, columns] = 0.3  # The line seems spoilt,
    survey.judgement.holds[rows.stop, columns, Holds.HIDDEN] = 0.4  # by an edge under it.
    tiling = next(lay_out(survey))
    assert (tiling.size, tiling.warning) == ((1, 9), "cut-off")
