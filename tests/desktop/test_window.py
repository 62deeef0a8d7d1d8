"""The real window, under Xvfb and openbox."""

import json
import random
import string
import time
from contextlib import closing

import pytest
from PIL import Image

from benchmarks.rig.desktop import PROGRAMS, Desktop
from spellhelper import Board, Tile, read
from spellhelper.settings import Settings, load_settings
from spellhelper.words import corrections, wordnik

pytest.importorskip("PySide6.QtWidgets", exc_type=ImportError)
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QColor, QDropEvent, QImage, QPalette
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from spellhelper.desktop.window.main import MainWindow

LEFT, CTRL = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier


@pytest.fixture(scope="module")
def screen(need):
    need(*PROGRAMS)
    with closing(Desktop()) as desktop, pytest.MonkeyPatch.context() as patch:
        patch.setenv("DISPLAY", desktop.env["DISPLAY"])
        patch.setenv("XDG_SESSION_TYPE", "x11")
        application = QApplication(["test", "-platform", "xcb"])
        yield desktop
        application.shutdown()


@pytest.fixture
def window(screen, word_file, monkeypatch):
    faults = []
    monkeypatch.setattr("sys.excepthook", lambda *fault: faults.append(fault))
    window = MainWindow(Settings(), word_file)
    window.show()
    assert QTest.qWaitForWindowActive(window, 20_000)
    yield window
    window.close()
    assert not faults


@pytest.fixture
def opened(window, samples):
    window.open(samples / "puzzmo.txt")
    settle(window)
    return window


def until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        QApplication.processEvents()
        time.sleep(0.005)


def settle(window):
    QApplication.processEvents()
    until(lambda: not window.jobs.busy and not window.tower.board.is_falling)


def at(window, cell):
    return QPointF(*window.tower.board.lattice().centre(cell)).toPoint()


def click(window, cell):
    QTest.mouseClick(window.tower.board, LEFT, pos=at(window, cell))


def press(window, key, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(QApplication.focusWidget(), key, modifier)
    settle(window)


def test_open_a_real_screenshot_and_correct_a_tile(window, shared):
    name = "classic/android-720-a.png"
    rows = json.loads((shared / "screenshots/labels.json").read_text())[name]["rows"]
    window.open(shared / "screenshots" / name)
    settle(window)
    board = window.tower.board
    assert list(board.board.rows) == rows
    assert window.windowTitle() == "android-720-a.png - spellhelper"
    click(window, (0, 0))
    for key, tile in (
        ("q", Tile("Q")),
        ("*", Tile("Q", True)),
        ("5", Tile("Q", True, 5)),
        ("#", Tile("#")),
    ):
        press(window, key)
        assert board.board[0, 0] == tile
    press(window, "z", CTRL)
    assert board.board[0, 0] == Tile("Q", True, 5)


def test_play_by_keyboard_then_undo_and_redo(opened, tower):
    page = opened.tower
    press(opened, Qt.Key.Key_Down)
    move = page.selected_move
    assert (move.word, page.board.marks.cleared) == (page.words.words[1], move.cleared)
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    assert page.board.is_falling
    settle(opened)
    after = page.timeline.position.rules.play(tower, move)
    assert (page.board.board, page.timeline.score) == (after, move.score)
    press(opened, "z", CTRL)
    assert (page.board.board, page.timeline.score) == (tower, 0)
    press(opened, "y", CTRL)
    assert page.board.board == after


def test_drag_a_word_and_then_something_that_is_not_one(opened):
    def drag(path):
        QTest.mousePress(opened.tower.board, LEFT, pos=at(opened, path[0]))
        for cell in path:
            QTest.mouseMove(opened.tower.board, at(opened, cell))
        QTest.mouseRelease(opened.tower.board, LEFT, pos=at(opened, path[-1]))
        settle(opened)

    move = opened.tower.selected_move
    drag(move.path)
    drag([(12, 4), (11, 4), (10, 4)])
    assert opened.tower.timeline.score == move.score
    assert "not in the word list" in opened.banner.text()


def test_sort_filter_paths_and_the_words_through_a_tile(opened):
    page, words = opened.tower, opened.tower.words
    everything = words.words
    press(opened, "3", CTRL)
    assert words.words == sorted(everything)
    press(opened, "2", CTRL)
    assert len(words.words[0]) == max(map(len, everything))
    words.filter.setText("^S..$")
    assert sorted(words.words) == sorted(w for w in everything if len(w) == 3 and w[0] == "s")
    words.filter.setText("s(")
    assert "unfinished" in words.summary.text()
    words.filter.setText("^less$")
    first = page.board.marks.path
    QTest.mouseClick(words.next_path, LEFT)
    assert page.board.marks.path != first
    assert page.selected_move.word == "less"
    words.filter.clear()
    click(opened, (12, 0))
    assert 0 < len(words.words) < len(everything)
    assert all((12, 0) in move.path for move in page.listed)


def test_plan_cancel_and_step_through(opened):
    page, pane = opened.tower, opened.tower.plan
    pane.seconds.setValue(600)
    QTest.keyClick(opened, "p", CTRL)
    until(lambda: "Best so far" in pane.summary.text())
    assert pane.progress.isVisible()
    QTest.mouseClick(pane.button, LEFT)
    assert pane.summary.text().startswith("Cancelled. Total")
    settle(opened)

    pane.seconds.setValue(1)
    QTest.mouseClick(pane.button, LEFT)
    settle(opened)
    moves = page.timeline.future
    press(opened, Qt.Key.Key_Down)
    press(opened, Qt.Key.Key_Return)
    assert page.board.marks.path == moves[2].path
    press(opened, Qt.Key.Key_End)
    position = page.timeline.position
    total = page.timeline.score + position.rules.bonus(position.reading.board)
    assert f"Total {total:,}" in pane.summary.text()


def test_a_broken_file_is_reported_as_text_and_loses_nothing(opened, samples, tower, tmp_path):
    broken = tmp_path / "<b>cut.png"
    broken.write_bytes((samples / "puzzmo.png").read_bytes()[:3000])
    opened.open(broken)
    settle(opened)
    assert opened.banner.isVisible()
    assert "<b>cut.png" in opened.banner.text()
    assert opened.banner.textFormat() == Qt.TextFormat.PlainText
    assert opened.tower.board.board == tower


def test_paste_drop_and_type(window, samples, tower):
    QApplication.clipboard().setImage(QImage(str(samples / "puzzmo.png")))
    QTest.keyClick(window, "v", CTRL)
    settle(window)
    assert window.tower.board.board == tower

    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(samples / "classic.txt")])
    modifiers = Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPoint(9, 9), Qt.DropAction.CopyAction, data, LEFT, modifiers))
    settle(window)
    assert window.tower.board.board == read(samples / "classic.txt").board

    def answer():
        QApplication.activeModalWidget().editor.setPlainText("c a t\nd o g")
        QApplication.activeModalWidget().accept()

    QTimer.singleShot(0, answer)
    window.commands["Type"].trigger()
    settle(window)
    assert window.tower.board.board == Board.from_text("CAT DOG")


def test_ban_rules_wordnik_and_saving(opened, shared, tower, tmp_path, monkeypatch):
    word = opened.tower.selected_move.word
    QTest.mouseClick(opened.tower.ban_button, LEFT)
    settle(opened)
    assert word not in opened.tower.words.words
    assert corrections.load().banned == {word}

    monkeypatch.setattr(wordnik, "URL", str(shared / "words/wordlist-20210729.txt"))
    for name in "classic", "Get Wordnik":
        opened.commands[name].trigger()
        settle(opened)
    assert opened.tower.timeline.position.rules.name == load_settings().rules == "classic"
    assert wordnik.is_installed()

    opened.save_board(tmp_path / "b.txt")
    opened.save_picture(tmp_path / "b.png")
    settle(opened)
    assert read(tmp_path / "b.txt").board == tower
    with Image.open(tmp_path / "b.png") as picture:
        assert picture.width > picture.height > 500


def test_grab_the_screen_and_go_live(opened, screen, tower):
    game, other = screen.game(), Board(tower.tiles[::-1])
    game.ask(board=str(other), at=[100, 100])
    opened.commands["Grab screen"].trigger()
    until(lambda: opened.tower.board.board == other and opened.isVisible())
    opened.commands["Live"].trigger()
    until(lambda: opened.live and opened.live.words.count())
    assert not opened.isVisible()
    opened.live.close()
    assert opened.isVisible()
    settle(opened)
    game.stop()


def test_word_search_on_a_large_grid_in_another_alphabet(window, tmp_path):
    letters = random.Random(1)
    rows = ["".join(letters.choices(string.ascii_lowercase, k=100)) for _ in range(98)]
    rows += ["ко" + "x" * 98, "тx" + "x" * 98]
    (tmp_path / "grid.txt").write_text("\n".join(rows), "utf-8")
    (tmp_path / "list.txt").write_text("кот\nток\nкит\n", "utf-8")
    page = window.search
    window.pages.setCurrentWidget(page)
    page.use_list(tmp_path / "list.txt")
    page.backend.setCurrentText("trie")
    window.open(tmp_path / "grid.txt")
    settle(window)
    assert (page.words.words, page.grid.marks.path) == (["кот", "ток"], ((98, 0), (98, 1), (99, 0)))
    page.neighbours.setCurrentText("4")
    settle(window)
    assert page.words.words == []


def test_the_board_follows_a_dark_palette(opened):
    def brightness():
        image = opened.tower.board.grab().toImage()
        point = at(opened, (8, 1)) - QPoint(20, 20)
        return image.pixelColor(point).lightness()

    light = brightness()
    opened.setPalette(QPalette(QColor(40, 40, 40)))
    assert light > 200 > 100 > brightness()


def test_another_grid_on_a_page_can_be_chosen(window, shared):
    window.open(shared / "screenshots/puzzmo/today-green-theme.png")
    settle(window)
    assert window.tower.board.board.rows[0] == "O#I#UGAPN"
    assert "Next grid" in window.banner.text()
    window.commands["Next grid"].trigger()
    settle(window)
    assert window.tower.board.board.rows[0].startswith("IBIS")
