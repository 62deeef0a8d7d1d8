from spellhelper.board import Board
from spellhelper.render.looks import LOOKS
from spellhelper.render.tiles import draw_board

LOOK = LOOKS["classic"]


def corners(image):
    return [[image.getpixel((x + 4, y + 4)) for x in range(0, image.width, 40)] for y in (0, 40)]


def test_each_kind_of_cell_has_its_colour():
    image = draw_board(Board.from_text(".#A* QAB"), LOOK, 40, selected=[(1, 2)])
    assert image.size == (120, 80)
    assert corners(image) == [
        [LOOK.page, LOOK.blank, LOOK.star],
        [LOOK.rare, LOOK.tile, LOOK.selected],
    ]


def test_a_lifted_tile_is_drawn_above_its_place():
    image = draw_board(Board.from_text(". #"), LOOK, 40, lifted={(1, 0): 1})
    assert corners(image) == [[LOOK.blank], [LOOK.page]]
