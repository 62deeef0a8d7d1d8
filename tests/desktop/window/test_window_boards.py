"""Getting a board into the window, correcting it, and saving it."""

import json

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDropEvent, QImage, QPalette
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from spellhelper import Board, Tile, read
from spellhelper.desktop.application import to_qimage
from spellhelper.desktop.window import saving
from spellhelper.desktop.window.review_dialog import ReviewDialog
from spellhelper.render.looks import LOOKS
from spellhelper.render.pen import PATH
from spellhelper.render.tiles import draw_board

LEFT = Qt.MouseButton.LeftButton


def paste(player, board):
    drawn = draw_board(board, LOOKS["puzzmo"], 48)
    page = Image.new("RGB", (drawn.width + 80, drawn.height + 80), LOOKS["puzzmo"].page)
    page.paste(drawn, (40, 40))
    QApplication.clipboard().setImage(to_qimage(page))
    player.press("v", ctrl=True)


def test_open_a_real_screenshot_and_correct_a_tile(player, shared):
    name = "classic/android-720-a.png"
    rows = json.loads((shared / "screenshots/labels.json").read_text())[name]["rows"]
    board = player.open(shared / "screenshots" / name).tower.board
    assert list(board.board.rows) == rows
    assert player.window.windowTitle() == "android-720-a.png - spellhelper"
    player.click((0, 0))
    QTest.keyClicks(board, "q*5")  # Quicker than the game answers.
    player.settle()
    assert board.board[0, 0] == Tile("Q", True, 5)
    player.press("#")
    assert board.board[0, 0] == Tile("#")
    player.press("z", ctrl=True)
    assert board.board[0, 0] == Tile("Q", True, 5)


def test_a_corrected_letter_teaches_the_reader_until_it_is_forgotten(player, samples, tower):
    cell = next(cell for cell, tile in tower.items() if tile.letter == "V")
    player.open(samples / "puzzmo.png").click(cell)
    player.press("u")
    player.open(samples / "puzzmo.png")
    assert player.tower.board.board[cell].letter == "U"
    assert cell in player.tower.board.marks.doubtful
    assert player.tower.picture.isVisible()
    assert "Letter corrections…" in player.banner.buttons

    listed = []
    player.command("Letter corrections…", lambda dialog: listed.append(dialog.list.item(0).text()))
    assert listed == ["Looks like V, and is read as U"]
    player.push(player.banner.buttons["Read the picture again"])
    assert player.tower.board.board == tower


@pytest.mark.parametrize("degrees", [0, 14])
def test_marks_and_clicks_land_on_their_tiles_in_the_picture(player, samples, tmp_path, degrees):
    with Image.open(samples / "puzzmo.png") as upright:
        turned = upright.convert("RGB").rotate(
            degrees, Image.Resampling.BICUBIC, True, fillcolor="white"
        )
    turned.save(tmp_path / "photo.png")
    player.open(tmp_path / "photo.png").pages.picture_action.setChecked(True)
    player.settle()
    view, first = player.tower.picture, player.tower.selected_move.path[0]
    view.grab().save(str(tmp_path / "view.png"))
    with Image.open(tmp_path / "view.png") as shown:
        y, x = np.argwhere((np.asarray(shown.convert("RGB")) == PATH).all(axis=2)).mean(axis=0)
    assert (x, y) == pytest.approx(view.placed()[1].centre(first), abs=4)
    QTest.mouseClick(view, LEFT, pos=QPointF(x, y).toPoint())
    assert player.tower.board.selected == first
    player.push(player.tower.play_button)
    assert not view.isVisible()


def test_a_correction_that_changes_other_tiles_says_so(player, samples, tower):
    player.open(samples / "puzzmo.png").click((0, 0))
    player.press("f")
    assert f"read as F, here and on {str(tower).count('E') - 1} more" in player.banner.text
    assert "Letter corrections…" in player.banner.buttons


def test_a_broken_file_is_reported_as_text_and_loses_nothing(opened, samples, tower, tmp_path):
    broken = tmp_path / "<b>cut.png"
    broken.write_bytes((samples / "puzzmo.png").read_bytes()[:3000])
    opened.open(broken)
    assert opened.banner.isVisible()
    assert "<b>cut.png" in opened.banner.text
    assert opened.banner.label.textFormat() == Qt.TextFormat.PlainText
    assert opened.tower.board.board == tower


def test_a_board_with_too_many_paths_is_shown_with_the_remedy(player, monkeypatch):
    monkeypatch.setattr("spellhelper.solver.moves.MAX_STEPS", 3)
    player.type_board("CATS\nDOGE\nRAIN")
    player.until(player.banner.isVisible)
    assert "too many paths" in player.banner.text
    assert (player.tower.board.board.height, player.tower.words.words) == (3, [])


def test_a_missing_word_list_is_reported(start, tmp_path):
    player = start(tmp_path / "nowhere.txt")
    player.settle()
    assert "nowhere.txt" in player.banner.text


def test_paste_drop_and_type(player, samples, tower):
    QApplication.clipboard().setImage(QImage(str(samples / "puzzmo.png")))
    player.press("v", ctrl=True)
    assert player.tower.board.board == tower

    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(samples / "classic.txt")])
    modifiers = Qt.KeyboardModifier.NoModifier
    player.window.dropEvent(
        QDropEvent(QPoint(9, 9), Qt.DropAction.CopyAction, data, LEFT, modifiers)
    )
    player.settle()
    assert player.tower.board.board == read(samples / "classic.txt").board

    player.type_board("c a t\nd o g")
    assert player.tower.board.board == Board.from_text("CAT DOG")


def test_a_later_screenshot_carries_the_game_on(player, tower):
    paste(player, tower)
    move = player.tower.selected_move
    paste(player, player.state.record.rules.play(tower, move))
    assert (player.state.record.played, player.state.record.score) == ((move.word,), move.score)


def test_a_game_is_stored_and_resumed(opened, start, word_file):
    opened.push(opened.tower.play_button)
    record = opened.state.record
    opened.window.close()
    later = start(word_file)
    later.command("Resume a stored game…", lambda _: None)
    assert later.tower.board.board == record.board
    assert f"Score {record.score:,}" in later.tower.score.text()


def test_save_the_board_and_its_words(opened, tower, tmp_path):
    saving.save_board(opened.pages, tmp_path / "b.txt")
    saving.save_shown_picture(opened.pages, tmp_path / "b.png")
    opened.settle()
    assert read(tmp_path / "b.txt").board == tower
    with Image.open(tmp_path / "b.png") as picture:
        assert picture.width > picture.height > 500


def test_grab_the_screen_go_live_and_come_back_to_a_review(opened, screen, tower):
    game, other, window = screen.game(), Board(tower.tiles[::-1]), opened.window
    game.ask(board=str(other), at=[100, 100])
    opened.actions["Grab screen"].trigger()
    opened.until(lambda: opened.tower.board.board == other and window.isVisible())
    move = opened.tower.selected_move
    opened.actions["Live"].trigger()
    opened.until(lambda: window.live.control and window.live.control.words.count())
    assert not window.isVisible()

    coach, after = window.live.control.coach, opened.state.record.rules.play(other, move)
    game.ask(board=str(after), at=[100, 100])
    opened.until(lambda: coach.game.now.record.played)
    coach.request(coach.review)
    opened.until(lambda: window.findChild(ReviewDialog))
    assert window.isVisible()
    assert (opened.tower.board.board, opened.state.record.score) == (after, move.score)
    window.findChild(ReviewDialog).close()
    game.stop()


def test_the_board_follows_a_dark_palette(opened):
    def brightness():
        image = opened.tower.board.grab().toImage()
        return image.pixelColor(opened.at((8, 1)) - QPoint(20, 20)).lightness()

    light = brightness()
    opened.window.setPalette(QPalette(QColor(40, 40, 40)))
    assert light > 200 > 100 > brightness()


def test_another_grid_on_a_page_can_be_chosen(player, shared):
    player.open(shared / "screenshots/puzzmo/today-green-theme.png")
    assert player.tower.board.board.rows[0] == "O#I#UGAPN"
    assert "Next grid shows another." in player.banner.text
    player.push(player.banner.buttons["Next grid"])
    assert player.tower.board.board.rows[0].startswith("IBIS")
