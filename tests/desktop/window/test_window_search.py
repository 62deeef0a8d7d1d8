"""The window's word search."""

import random
import string

import pytest
from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication


@pytest.fixture
def page(player):
    player.pages.setCurrentWidget(player.search)
    player.search.backend.setCurrentText("trie")
    return player.search


def test_a_large_grid_in_another_alphabet(player, page, tmp_path):
    letters = random.Random(1)
    rows = ["".join(letters.choices(string.ascii_lowercase, k=100)) for _ in range(98)]
    rows += ["ко" + "x" * 98, "тx" + "x" * 98]
    (tmp_path / "grid.txt").write_text("\n".join(rows), "utf-8")
    (tmp_path / "list.txt").write_text("кот\nток\nкит\n", "utf-8")
    page.use_file(tmp_path / "list.txt")
    player.open(tmp_path / "grid.txt")
    assert page.words.words == ["кот", "ток"]
    assert page.view.sheet.marks.path == ((98, 0), (98, 1), (99, 0))
    assert "Not found (1): кит" in page.stats.text()
    page.neighbours.setCurrentText("4")
    player.settle()
    assert page.words.words == []


def test_a_tile_of_several_letters_and_a_phrase(player, page):
    page.use_typed("quit\nice cream")
    player.type_board("Qu I T X\nX C E C\nM A E R")
    assert page.words.words[:3] == ["ice cream", "cream", "quit"]
    assert page.words.current.length == len(page.view.sheet.marks.path) == 8
    page.words.filter.setText("quit")
    assert page.view.sheet.marks.path == ((0, 0), (0, 1), (0, 2))
    page.words_only.setChecked(True)
    player.settle()
    assert (page.words.words, page.view.sheet.marks.path) == (["quit"], ())


def test_one_line_can_be_made_a_square_and_accents_ignored(player, page):
    page.use_typed("café")
    player.type_board("CAXXEFXXXXXXXXXX")
    player.push(player.banner.buttons["Make it a square"])
    assert (page.grid.height, page.words.words) == (4, [])
    player.push(player.banner.buttons["Ignore accents"])
    assert page.words.words == ["café"]
    assert not player.banner.isVisible()


def test_a_tile_is_corrected_and_the_games_list_is_the_default(player, page):
    def answer():
        QApplication.activeModalWidget().setTextValue("qu")
        QApplication.activeModalWidget().accept()

    player.type_board("XI\nXT")
    QTimer.singleShot(0, answer)
    corner = QPointF(*page.view.sheet.lattice().centre((0, 0))).toPoint()
    QTest.mouseDClick(page.view.sheet, Qt.MouseButton.LeftButton, pos=corner)
    player.settle()
    assert page.words.words[0] == "quit"
    assert page.about.text().startswith("QUIT: (verb)")
