"""The application layer for grids, with no front end."""

import pytest

from spellhelper import Board, Doubt, InputError, Lexicon, Reading
from spellhelper.play.grids import (
    GridOptions,
    PuzzleWords,
    grid_of_reading,
    open_grid,
    search_grid,
)


def search(grid, words, **options):
    grid = open_grid("grid", grid) if isinstance(grid, str) else grid
    return search_grid(grid, PuzzleWords.from_text(words), GridOptions(**options))


def codes(findings):
    return [warning.code for warning in findings.warnings]


def test_a_word_search_says_what_it_did_not_find():
    found = search("SEALIONX\nYOYOKLMP", "Polar bear\nSea lion\nYo-yo\nCat", straight=True)
    assert list(found.words) == ["lion", "sea", "sea lion", "yo-yo"]
    assert found.words["yo-yo"] == [((1, 0), (1, 1), (1, 2), (1, 3))]
    assert (found.missing, found.warnings, found.path_count) == (("polar bear", "cat"), (), 4)


def test_words_along_a_line_are_no_phrase():
    found = search("CATDOG\nHENCOW", "cat dog hen cow pig", straight=True)
    assert (list(found.words), found.missing) == (["cat", "cow", "dog", "hen"], ("pig",))


def test_our_list_misses_nothing():
    found = search_grid(
        open_grid("", "CA\nT."), PuzzleWords.ours(Lexicon.from_words(["cat", "ox"]))
    )
    assert (list(found.words), found.missing) == (["cat"], ())


def test_accents_are_hinted_at_only_if_they_hide_words():
    assert codes(search("MER\nTEE\nCOL", "mère\nété\ncôte")) == ["accents"]
    assert codes(search("MÈR\n..E", "mere")) == ["accents"]
    assert codes(search("MER\nTEE\nCOL", "café\nmer")) == []
    found = search("MER\nTEE\nCOL", "mère\nété\ncôte", ignore_accents=True)
    assert (list(found.words), codes(found)) == (["côte", "mère", "été"], [])


def test_a_line_becomes_a_square():
    grid = open_grid("grid", b"tarsenilodpemcgu")
    assert codes(search(grid, "ten")) == ["maybe-square"]
    found = search(grid.squared(), "ten")
    assert (list(found.words), codes(found)) == (["ten"], [])


def test_faces_are_tiles_and_a_correction_ends_a_doubt():
    reading = Reading(
        board=Board.from_text("QIT AXE"),
        faces={(0, 0): "QU"},
        doubts={(0, 0): Doubt("two letters", code="face"), (1, 2): Doubt("blurred")},
    )
    grid = grid_of_reading(reading)
    found = search(grid, "quit quite")
    assert (list(found.words), found.doubtful) == (["quit", "quite"], {"quite"})
    mended = grid.corrected((1, 2), "ES")
    assert (mended.doubts, list(search(mended, "quite quites").words)) == ({}, ["quites"])
    assert open_grid("", mended.text).rows == mended.rows == [("QU", "I", "T"), ("A", "X", "ES")]


@pytest.mark.parametrize(("cell", "text"), [((2, 0), "A"), ((-1, 0), "A"), ((0, 0), "A B")])
def test_a_bad_correction_is_refused(cell, text):
    with pytest.raises(InputError):
        open_grid("", "AB\nCD").corrected(cell, text)


@pytest.mark.parametrize(
    "rows",
    [
        [("CH", "O"), ("LL", "A")],
        [("Qu", "A"), "BC"],
        [("THE", "ING", "A"), "BCD"],
        [("Qu", "A", "B")],
    ],
)
def test_a_grids_text_reads_back(rows):
    grid = open_grid("", "\n".join("." * len(row) for row in rows))
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            grid = grid.corrected((row, column), cell)
    assert open_grid("", grid.text).rows == rows
