import numpy as np

from spellhelper import Board
from spellhelper.advice import Entry
from spellhelper.render.looks import DOUBT, LOOKS
from spellhelper.render.panel import draw_panel, wrapped
from spellhelper.render.tiles import draw_board, text_font

SENTENCE = "Drops the P beside the I of ANTIDISESTABLISHMENTARIANISM, and clears the blank."


def test_wrapping_keeps_every_letter_within_the_width():
    font = text_font(16)
    lines = wrapped(SENTENCE, font, 120)
    assert max(map(font.getlength, lines)) <= 120
    assert "".join(lines).replace(" ", "") == SENTENCE.replace(" ", "")


def test_more_text_makes_the_panel_taller_and_no_wider():
    entries = [Entry(1, "DIN", "12", SENTENCE)]
    one, many = (draw_panel([SENTENCE], entries, 16, notes=[SENTENCE] * n) for n in (1, 9))
    assert one.width == many.width < 16 * 23
    assert many.height > one.height + 8 * 2 * 16


def test_a_warning_lies_on_a_bar_of_colour():
    panel = np.asarray(draw_panel(["Score 0"], [], 16, warnings=["The board is covered"]))
    assert (panel == DOUBT).all(axis=2).mean(axis=1).max() > 0.8


def test_a_tile_of_several_letters_is_drawn_whole():
    def inked_columns(face):
        tile = draw_board(Board.from_text("H"), LOOKS["puzzmo"], 90, faces={(0, 0): face})
        return (np.asarray(tile.convert("L")) < 160).any(axis=0)

    for face in "H", "HE", "HILL":
        columns = inked_columns(face)
        assert np.count_nonzero(np.diff(columns.astype(int)) == 1) == len(face)
        assert not columns[:12].any() and not columns[-12:].any()
