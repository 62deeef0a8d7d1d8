import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spellhelper.board import Board, Tile
from spellhelper.editions import TOWER_BAG
from spellhelper.errors import InputError, LimitError
from spellhelper.parsing.boards import MAX_BOARD_SIDE, parse_board
from spellhelper.parsing.grids import MAX_GRID_SIDE, given_grid, parse_grid
from spellhelper.render.records import reading_record

ROWS = ["CATS", "D#GE", "BIRD"]
PLAIN = "\n".join(ROWS)


def joined(separator, before="", after=""):
    return "\n".join(before + separator.join(row) + after for row in ROWS)


SAME_BOARD = [
    PLAIN,
    PLAIN.lower(),
    "\ufeff" + PLAIN.replace("\n", "\r\n") + "\r\n\r\n  \r\n",
    PLAIN.replace("\n", "\r"),
    PLAIN.replace("\n", "\n\n"),
    f"```text\n{PLAIN}\n```\n",
    f"\x1b[1m{PLAIN}\x1b[0m",
    *(joined(separator) for separator in [" ", "  ", ",", ", ", ";", "\t", ",\t", "\xa0", " | "]),
    joined("", "\t", " "),
    joined(" ", "\t", "\t"),
    joined("", '"', '",'),
    joined('","', '"', '"'),
    joined("', '", "['", "'],"),
    joined(",", ",", ",,") + "\n,,,,,," * 1000,
    ",,,,\n" + joined(",", ","),
    joined("|", "|", "|").replace("\n", "\n+---+---+\n"),
    "sep=;\n" + joined(";"),
    "C,A,T,S,\nD,#,G,E\nB,I,R,D",
    "CATS\nD # G E\nB,I,R,D",
    "CA TS\nD# GE\nBI RD",
    "CATS/D#GE/BIRD",
    "CATS D#GE BIRD",
    '["CATS", "D#GE", "BIRD"]',
    str([list(row) for row in ROWS]),
    "  0 1 2 3\n0 C A T S\n1 D # G E\n2 B I R D",
    "1. CATS\n2. D#GE\n3. BIRD",
    f"anything\n4x3\n{PLAIN}",
    f"\n4x3\n{PLAIN}",
]


@pytest.mark.parametrize("text", SAME_BOARD, ids=lambda text: text[:30])
def test_ways_to_write_one_board(text):
    reading = parse_board(text)
    assert (str(reading.board), reading.warnings) == (PLAIN, ())
    assert [row.upper() for row in parse_grid(text)] == ROWS


@pytest.mark.parametrize("body", [PLAIN, PLAIN.lower(), joined(","), joined(" ")])
@pytest.mark.parametrize(
    "title",
    [
        "My board",
        "Monday",
        "SPELLTOWER",
        "TUESDAY\n",
        "2025-03-16",
        "# saved by me",
        "Day 1",
        "Tower of 16 March,,,\n,,,",
        "Exported:,today\nBy:,me\n",
    ],
)
def test_a_title_is_skipped_and_named(title, body):
    reading = parse_board(f"{title}\n{body}")
    assert str(reading.board) == PLAIN
    assert reading.warnings[0].startswith("Line 1 (")
    assert [row.upper() for row in parse_grid(f"{title}\n{body}")] == ROWS


@pytest.mark.parametrize(
    ("text", "board", "note"),
    [
        ("CaTS\nD_Ge", "CA*TS\nD#GE*", "lower-case letters were taken as stars: A at 0,1, E at"),
        ("cAts\ndoge", "CA*TS\nDOGE", "capitals were taken as stars: A at 0,1."),
        ("Cats\ndoge", "C*ATS\nDOGE", "capitals were taken"),
        ("C,A,T\nD,,G", "CAT\nD.G", "Line 2 has an empty cell under a tile"),
        (",,T,\nC,A,S,", "..T\nCAS", "last column is empty"),
        ("TIME\n\nCATS\nDOGE", "TIME\nCATS\nDOGE", "gap after line 1"),
    ],
)
def test_assumptions_are_said(text, board, note):
    reading = parse_board(text)
    assert str(reading.board) == board
    assert note in reading.warnings[0]


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("ca*TS\nDOge5", "CA*TS\nDOGE5"),
        ("C A*12 T\nD O E5", "CA*12T\nDOE5"),
        (",,\n,,T\nC,,S\nA,T,E", "...\n..T\nC.S\nATE"),
        ("\t\tT\nC\t\tS\nA\tT\tE", "..T\nC.S\nATE"),
        ("A,,,,,,,,\nB,C,,,,,,,", "A........\nBC......."),
        ("…T\nCATS", "...T\nCATS"),
        ("...\n...\nCAT", "...\n...\nCAT"),
        ("| | |T|\n|C|A|S|", "..T\nCAS"),
        ("0,,,T\n1,C,A,S", "..T\nCAS"),
    ],
)
def test_marks_and_empty_cells(text, board):
    assert str(parse_board(text).board) == board


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n,,,\n", "holds no board"),
        ("CATS\nDOG\nBIRD", "^This is not a board, as line 2 .* has 3 cells but line 3 .* has 4"),
        ("CAT\nDOGE\nBIRD", "line 1 .* has 3 cells"),
        ("C,A,T,\nD,G,\nB,I,S,", "line 2"),
        ("CA S\nDOGE\nBIRD", "line 1"),
        ("AB DE\nA CDE\nABC E", "line 1 .* gap"),
        ("A,5,B\nC,D,E", "line 1 .* holds '5'"),
        ("H,,0P\nA,B,C", "line 1"),
        ("CA★TS\nDOGE\nBIRD", "line 1 .* holds '★'.* after a star"),
        ("C A? T\nD O G", "line 1 .* several letters in one cell"),
        ('// mine\n{"board": {"rows": ["CAT"]}}', "JSON .* line 1 .*// mine.* no comment"),
        ('{"board":\n// mine\n{"rows": ["CAT"]}}', "JSON .* line 2 .*// mine.* no comment"),
        ("CATS\nDOGÉ", "line 2 .* holds 'É'"),
        ("CAT\u017f\nDOGE", "line 1 .* not a tile"),
        ("C A Qu\nD Qu G", "line 1 .* several letters in one cell"),
        ("CATS\ndoge\nBIRD", "see line 2.*stars are unclear"),
        (f"1\n4x4\n{PLAIN}", "Line 2 .*4x4.* gives the size, but .* 4x3"),
    ],
)
def test_what_is_unclear_is_refused_by_line(text, message):
    with pytest.raises(InputError, match=message):
        parse_board(text)


@pytest.mark.parametrize(
    ("parse", "side"), [(parse_board, MAX_BOARD_SIDE), (parse_grid, MAX_GRID_SIDE)]
)
def test_limits(parse, side):
    for text in "A\n" * side, "A" * side:
        assert parse(text)
    for text in (
        "A\n" * (side + 1),
        "A" * (side + 1),
        "A\n" * 10**6,
        "A," * 10**6,
        ("A" * (side + 1) + "\n") * 20,
    ):
        with pytest.raises(LimitError, match=f"{side}x{side}"):
            parse(text)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("К О Т\nД О М", ["КОТ", "ДОМ"]),
        ("e\u0301t\nße", ["ét", "ße"]),
        ("猫,犬\n鳥,魚", ["猫犬", "鳥魚"]),
        ("123\n456", ["123", "456"]),
        ("A,1,B*\nC,D,E", ["A1B", "CDE"]),
        ("A1B\nCDE", ["A1B", "CDE"]),
        ("..T\nC#S\nA*TE5", ["..T", "C#S", "ATE"]),
    ],
)
def test_grids_of_any_alphabet(text, rows):
    assert parse_grid(text) == rows


def test_real_boards(shared):
    index = {
        row["name"]: row
        for row in csv.DictReader((shared / "boards/INDEX.csv").read_text().splitlines())
    }
    files = sorted((shared / "boards").glob("*.txt"))
    assert len(files) == 33
    for file in files:
        text = file.read_text()
        board = parse_board(text).board
        assert list(board.rows) == text.upper().split()
        assert parse_grid(text) == text.split()
        assert len(board.stars) == sum(map(str.islower, text))
        if file.stem in index:
            assert len(list(board.items())) == int(index[file.stem]["tiles"])


letters = st.sampled_from([letter for letter in TOWER_BAG if letter != "#"])
tiles = st.one_of(
    st.builds(Tile, letters),
    st.builds(Tile, letters, st.booleans(), st.integers(0, 99)),
    st.sampled_from([None, Tile("#"), Tile("?")]),
)
boards = (
    st.integers(1, 9)
    .flatmap(lambda width: st.lists(st.tuples(*[tiles] * width), min_size=1, max_size=6))
    .map(lambda rows: Board(tuple(rows)))
)


@given(boards, st.sampled_from(["", " ", ",", ";", "\t", ", "]), st.sampled_from(["\n", "\r\n"]))
def test_any_board_round_trips(board, separator, ending):
    text = ending.join(separator.join(str(tile or ".") for tile in row) for row in board.tiles)
    assert parse_board(text).board == parse_board(text.lower()).board == board
    assert tuple(parse_grid(text)) == board.rows


@given(st.text() | st.text('Ab#.*5x ,;\t\n"/[]:'))
def test_any_text_gives_a_rectangle_or_one_line(text):
    for parse in parse_grid, lambda text: parse_board(text).board.rows:
        try:
            assert len(set(map(len, parse(text)))) == 1
        except InputError as error:
            assert len(str(error).splitlines()) == 1


@pytest.mark.parametrize(
    "text",
    [
        "  A B C D\n1 C A T S\n2 D O G E",
        ",a,b,c,d\n1,C,A,T,S\n2,D,O,G,E",
        "  ABCD\n1 CATS\n2 DOGE",
        "  1 2 3 4\nA C A T S\nB D O G E",
        "  A B C D/1 C A T S/2 D O G E",
    ],
)
def test_labels_are_no_row(text):
    reading = parse_board(text)
    assert reading.board.rows == tuple(parse_grid(text)) == ("CATS", "DOGE")
    assert [warning.code for warning in reading.warnings] == ["labels-skipped"]


def test_column_letters_alone_stay_a_row_but_are_named():
    assert [warning.code for warning in parse_board("A B C D\nC A T S").warnings] == [
        "maybe-labels"
    ]
    assert parse_board("A B C D\nE F G H").warnings == ()


@pytest.mark.parametrize(
    "text",
    [
        "Qu I T E\nA L S R",
        "Qu I T E/A L S R",
        "Boggle of the day\nQu,I,T,E\nA,L,S,R",
        ",Qu,I,T,E,\n,A,L,S,R,",
        '[["Qu", "I", "T", "E"], ["A", "L", "S", "R"]]',
        "QuITE\nALSR",
        "QuITE/ALSR",
    ],
)
def test_a_tile_of_several_letters(text):
    assert parse_grid(text) == [("Qu", "I", "T", "E"), "ALSR"]


def test_a_slip_is_no_tile():
    with pytest.raises(InputError, match=r"line 1 .* has 3 cells"):
        parse_grid("C A TS\nD O G E\nB I R D")


@pytest.mark.parametrize(
    "text",
    [
        *("thanks", "THANKS", "good luck", "Well done", "photo.jpeg", "photos/ab.png"),
        *("IMG_0001.PNG", "https://example.com/a", "See you at the game.", "Hi there,\nthanks"),
    ],
)
@pytest.mark.parametrize("parse", [parse_board, parse_grid])
def test_a_stray_line_that_was_pasted_is_no_board(parse, text):
    with pytest.raises(InputError, match=r"^This is not a board"):
        parse(text, pasted=True)


@pytest.mark.parametrize("text", ["CAT/DOG", "cat/dog", "CAT DOG", '["cat", "dog"]', "cat\ndog"])
def test_a_board_may_be_pasted_on_one_line(text):
    assert parse_board(text, pasted=True).board.rows == ("CAT", "DOG")


def test_one_row_is_a_board_in_a_file_and_a_boggle_line_is_a_grid_anywhere():
    assert parse_board("CAT\n").board.rows == ("CAT",)
    assert parse_grid("tarsenilodpemcgu", pasted=True) == ["tarsenilodpemcgu"]


@pytest.mark.parametrize(
    "text",
    [
        "Dear Sam,\n\nIt was good to see you.\nCome again soon.\n\nThe end",
        "it was late\nand the rain had not stopped since noon\nso we stayed in",
        "A line of prose that is far wider than any board could be, and then some.\n" * 3,
        "All work and no play.\n" * 500,
    ],
    ids=range(4),
)
def test_prose_is_not_a_board(text):
    with pytest.raises(InputError, match=r"^This is not a board"):
        parse_board(text)


def test_a_typed_question_mark_is_a_covered_tile_in_json_too():
    reading = parse_board("C?T\nDOG")
    assert reading.board[0, 1].is_hidden
    assert {cell: doubt.code for cell, doubt in reading.doubts.items()} == {(0, 1): "covered"}
    assert [warning.code for warning in reading.warnings] == ["covered"]
    assert parse_board(json.dumps(reading_record(reading))) == reading
    assert parse_board('{"board": {"rows": ["C?T", "DOG"]}}') == reading
    assert reading.corrected((0, 1), Tile("A")) == parse_board("CAT/DOG")


@pytest.mark.parametrize("grid", ["C?T/DOG", "C ? T\nD O G", ["C?T", "DOG"], [["C", "?"]]])
def test_a_question_mark_in_a_grid_is_named(grid):
    notes = []
    given_grid(grid, notes.append)
    assert [(note.code, "0,1" in note) for note in notes] == [("unknown-cell", True)]
