import pytest
from hypothesis import given

from spellhelper import Board, InputError, Tile
from spellhelper.board import parse_fix
from tests.strategies import boards


@given(boards())
def test_text_form_and_repr_round_trip(board):
    assert Board.from_text(str(board)) == board
    assert eval(repr(board)) == board


def test_marks_follow_their_letter():
    board = Board.from_text("..T C#S A*TE5")
    assert board.rows == ("..T", "C#S", "ATE")
    assert board.stars == ((2, 0),)
    assert board[2, 2] == Tile("E", min_length=5)
    assert board[-1, 0] is None


@pytest.mark.parametrize("text", ["", "AB C", "A!", "ab", "#*"])
def test_bad_text_is_refused(text):
    with pytest.raises(InputError):
        Board.from_text(text)


@pytest.mark.parametrize(
    ("text", "tile"),
    [
        ("3,0=q", Tile("Q")),
        (" 3, 0 = E*5", Tile("E", True, 5)),
        ("3,0=#", Tile("#")),
        ("3,0=.", None),
    ],
)
def test_a_fix_names_a_cell_and_its_tile(text, tile):
    assert parse_fix(text) == ((3, 0), tile)
