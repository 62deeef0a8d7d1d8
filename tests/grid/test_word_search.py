"""A word search, from its picture or its text to its solution."""

import random

import pytest
from PIL import Image

from benchmarks.word_search import REAL, drawn_puzzle, score
from spellhelper import Board, Doubt, InputError, Lexicon, Reading
from spellhelper.geometry import Box, Lattice
from spellhelper.play.grid_view import word_paths, words_view
from spellhelper.play.grids import open_grid
from spellhelper.play.listing import printed_list
from spellhelper.play.open_grid import OpenGrid
from spellhelper.render.tiles import REGULAR_FONT
from spellhelper.render.word_search import solution_picture
from spellhelper.sources import Source, load_content, read_source
from spellhelper.vision import tesseract
from spellhelper.vision.printed_list import TextLine

ROWS = ["CATFISHQ", "SEALIONZ", "ELEPHANT", "OXQHOUSE", "KCOLCOQZ", "TACBEARQ", "ZRALOPQZ"]
WORDS = Lexicon.from_words(
    ["cat", "catfish", "elephant", "horse", "house", "lion", "sea", "zebra", "bear", "ox"]
)


def typed(words, rows=ROWS):
    return OpenGrid(open_grid("", "\n".join(rows))).with_list(words)


def answers(grid):
    return {answer.word: answer for answer in grid.searched(WORDS).solution.answers}


def line(text, row, *, left=1000, height=30, stroke=4.0):
    height = round(height * (1.3 if set(text) & set("gjpqy") else 1))
    return TextLine(text, Box(left, 50 * row, 20 * len(text), height), stroke, 0.9)


def column(*texts, **style):
    return [line(text, row, **style) for row, text in enumerate(texts, start=1)]


def listed(lines):
    return [entry.word for entry in printed_list(lines, ROWS, WORDS)]


@pytest.mark.parametrize("name", REAL)
def test_real_puzzles_are_solved_from_the_picture_alone(shared, need, name):
    need("tesseract")
    found = answers(OpenGrid.of(read_source(*load_content(shared / "pictures" / name))))
    assert list(found) == REAL[name].split()
    assert all(answer.marks for answer in found.values())


def test_a_drawn_page_gives_its_list_and_nothing_else(need):
    need("tesseract")
    puzzle = drawn_puzzle(random.Random(1), REGULAR_FONT, "below", photographed=False)
    counts = score(puzzle, OpenGrid.of(read_source("", puzzle.picture)))
    assert (counts["found"], counts["absent and said so"]) == (counts["listed"], counts["absent"])
    assert counts["wrongly marked"] == counts["wrongly missing"] == 0


@pytest.mark.parametrize(
    "furniture",
    [
        line("HOUSE", -3, left=0, height=60),
        line("The House Puzzle", -2, left=0),
        line("Find a house and all of the other words", 0),
        line("WORD BANK", 0),
        line("Animals", 0),
        line("ANIMALS", 0, stroke=6.5),
        line("ANIMALS:", 0),
        line("ANIMALS", -2),
        line("SEA", 20, left=0),
        line("HO", 4)._replace(confidence=0.3),
        line("www.house.com", 4),
    ],
    ids=lambda line: line.text,
)
def test_page_furniture_is_not_listed(furniture):
    lines = [furniture, *column("CATFISH", "ZEBRA", "ELEPHANT")]
    assert listed(lines) == ["catfish", "zebra", "elephant"]


def test_text_with_no_list_gives_none():
    assert listed([line("HOUSE", -2)]) == listed(column("SCORE", "OX", "SHUFFLE", "PAUSE")) == []


def test_the_forms_of_a_list():
    entries = column("1. SEA LION", "O CAT", "• POLAR BEAR", "OX", "O'CLOCK", "GREY WOLF")
    assert listed(entries) == ["sea lion", "cat", "polar", "bear", "ox", "o'clock", "grey wolf"]
    assert listed(column("Find: cat, zebra. house")) == ["cat", "zebra", "house"]
    assert listed(column("CAT ZEBRA HOUSE BEAR")) == ["cat", "zebra", "house", "bear"]
    lower_case = [*column("catfish", "house"), line("COW", 3, height=21), line("Ox", 4, height=21)]
    assert "ox" in listed(lower_case)
    assert listed(column("e SEA", "e LEPHANT", "HOU$E")) == ["sea", "lephant", "house"]
    beside = column("BEAR", "OX", left=1300)
    assert listed([*beside, *column("CAT", "HOUSE")]) == ["cat", "house", "bear", "ox"]


def test_the_grid_mends_a_misread_word_but_not_another_word():
    lines = column("CATFISH", "ELEPHAMT", "SEA L1ON", "HORSE", "BEAR", "O'CLOCK", "POLAR")
    assert printed_list(lines, ROWS, WORDS)[1:4] == [
        ("elephant", "elephamt"),
        ("sea lion", "sea l1on"),
        ("horse", ""),
    ]


def test_each_word_takes_one_place_and_the_rest_is_left_over():
    grid = typed("cat\ncatfish\nsea lion\npolar bear\nox\no'clock\nzebra").with_choices(
        min_length=4
    )
    found, solution = answers(grid), grid.searched(WORDS).solution
    assert found["cat"].marks == (((5, 2), (5, 1), (5, 0)),)
    assert [len(path) for path in found["polar bear"].marks] == [5, 4]
    assert (solution.missing, solution.summary) == (["zebra"], "Found 6 of 7")
    assert solution.left_over == "QZELEPHANTQHOUSEQZQZQZ"


def test_paths_bend_only_by_choice():
    grid = typed("dog", ["DO", "XG"])
    assert not answers(grid)["dog"].marks
    assert answers(grid.with_choices(straight=False))["dog"].marks
    with pytest.raises(InputError, match="no choice of backend"):
        grid.with_choices(backend="tree")


def test_a_covered_cell_is_in_no_word():
    assert not any(answer.marks for answer in answers(typed("cat\nc?t", ["C?T", "XXX"])).values())


def test_a_word_that_one_misread_cell_would_hide():
    rows = " ".join(ROWS).replace("PHANT", "PHAMT").replace("HOUSE", "HOVSE")
    reading = Reading(board=Board.from_text(rows), doubts={(3, 5): Doubt("blurred")})
    grid = OpenGrid.of(Source("", reading, picture=object())).with_list("house\nelephant")
    house, elephant = answers(grid).values()
    assert (len(house.marks), house.note) == (1, "fits if the V in row 4, column 6 is U")
    assert (elephant.marks, elephant.note) == ((), "fits if the M in row 3, column 7 is N")
    assert answers(grid.corrected((2, 6), "N"))["elephant"].marks


def test_without_tesseract_the_dictionary_stands_in(monkeypatch):
    picture = drawn_puzzle(random.Random(1), REGULAR_FONT, "right", photographed=False).picture
    reading = Reading(board=Board.from_text(" ".join(ROWS)), lattice=Lattice(70, 190, 48, 48, 7, 8))
    source = Source("", reading, picture)
    monkeypatch.setattr(tesseract, "_program", lambda: None)
    searched = OpenGrid.of(source).with_choices(backend="set").searched(WORDS)
    assert searched.solution is None
    assert [warning.code for warning in searched.findings.warnings] == ["list-unread"]


def test_the_view_filters_sorts_and_ticks():
    grid = typed("cat\nzebra\ncatfish\nox").ticked("ox", True)

    def shown(**filters):
        return [word.label for word in words_view(grid, grid.searched(WORDS), 9, **filters).words]

    assert shown() == ["ZEBRA", "CAT", "CATFISH", "OX"]
    assert shown(sort="length", pattern="^c") == ["CATFISH", "CAT"]
    assert shown(through=(5, 0)) == shown(sort="paths")[:1] == ["CAT"]
    assert [w.word for w in words_view(grid, grid.searched(WORDS), 9).words if w.is_ticked] == [
        "ox"
    ]
    assert len(list(word_paths(grid.searched(WORDS), "cat"))) == 2
    grid = grid.with_list("").with_choices(straight=True, min_length=5, backend="set")
    assert shown() == ["ELEPHANT", "CATFISH", "HOUSE"]


def test_the_picture_marks_each_word():
    image = solution_picture(typed("ox", ["OX", "AB"]).searched(WORDS).solution)
    assert image.getpixel((84, 56)) != image.getpixel((84, 112)) == (255, 255, 255)


def test_find_solves_a_word_search(run, shared, need, tmp_path):
    need("tesseract")
    photo, out = shared / "pictures/photos/word-search-folded.jpg", tmp_path / "solved.png"
    record = run("find", photo, "--out", out, "--json").json
    assert (list(record["words"]), record["missing"], len(record["left_over"])) == (["dog"], [], 95)
    assert Image.open(out).convert("RGB").getcolors(50) is None


def test_find_needs_a_list_for_a_typed_puzzle(run, samples):
    puzzle = samples / "wordsearch.txt"
    assert "--words FILE" in run("find", puzzle, "--word-search").err
    code, out, err = run("find", puzzle, "--word-search", "--words", samples / "animals.txt")
    assert (code, out.split()[0], "Found 5 of 7" in err) == (0, "badger", True)
