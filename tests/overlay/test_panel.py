"""What the panel shows of a session, and what its buttons do, with no screen."""

from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QPushButton, QTableWidget

from benchmarks.rig.desktop import wait_for
from spellhelper import Lexicon
from spellhelper.live.follower import Sight
from spellhelper.overlay.controls import Controls
from spellhelper.overlay.panel import Panel, ask_for_correction
from spellhelper.overlay.windows import Dock
from spellhelper.play.session import Session
from spellhelper.play.word_choice import WordChoice
from spellhelper.settings import Settings
from spellhelper.sources import read_source


@pytest.fixture(scope="module", autouse=True)
def application():
    return QApplication.instance() or QApplication(["test", "-platform", "offscreen"])


class Player:
    def __init__(self, words, *boards, mode="tower"):
        settings = Settings(rules="plus", mode=mode)
        self.session = Session(WordChoice(Lexicon.from_words(words.split())), settings)
        for board in boards:
            self.session.follow(read_source("board", board.replace(" ", "\n")))
        follower = SimpleNamespace(
            session=self.session, sight=Sight("seen"), is_paused=False, toggle_pause=id, stop=id
        )
        self.controls, self.panel = Controls(follower, id, id, can_step=False), Panel(floats=False)
        self.panel.chosen.connect(lambda control: control.run())

    def sees(self):
        view = self.session.view(5)
        self.panel.draw(view.game, "", self.controls.offered(view))
        labels = self.panel.findChildren(QLabel)
        texts = (label.text() for label in labels if label.isVisibleTo(self.panel))
        return "\n".join(QTextDocumentFragment.fromHtml(text).toPlainText() for text in texts)

    def click(self, start):
        self.sees()
        next(b for b in self.panel.findChildren(QPushButton) if b.text().startswith(start)).click()


def test_the_switch_gives_away_less_and_the_word_shows_once():
    player = Player("coat cat", "COX TAX")
    assert player.sees().count("COAT") == 1
    player.click("Next word")
    assert "CAT" in player.sees()
    player.click("Hint")
    player.click("One more letter")
    assert "CO-- (4)" in player.sees()
    player.click("Quiet")
    assert player.sees().strip() == "Score 0"


def test_a_fatal_word_the_danger_and_a_pass_are_shown():
    player = Player("cat dog", "...... C..... A..... TKKDOG", mode="puzzle")
    assert "One move from losing" in player.sees() and "Loses the game" not in player.sees()
    player.click("Next word")
    assert "Loses the game" in player.sees()
    assert "Add a row" in Player("cat", "... ... ... KKK", mode="puzzle").sees()


def test_an_unsure_score_is_settled_by_choosing_the_word():
    player = Player("eaten neatens", "NKKKS EATEN KKKKK KKKKK", "..... ..... ..... KKKKK")
    assert "unsure" in player.sees()
    player.click("I played EATEN")
    assert "unsure" not in player.sees() and player.session.game.line.played == ("eaten",)


def test_a_message_is_never_taken_for_markup():
    player = Player("cat", "CAT DOG")
    player.panel.say("<b>x</b> &amp; y")
    assert "<b>x</b> &amp; y" in player.sees()


def test_a_tile_is_corrected_in_a_table_of_the_board():
    def type_q():
        table = QApplication.activeModalWidget().findChild(QTableWidget)
        table.setCurrentCell(1, 2)
        QTest.keyClick(table, "q")
        QTest.keyClick(table.focusWidget(), Qt.Key.Key_Return)

    player = Player("cat", "CAT DOG")
    QTimer.singleShot(0, type_q)
    assert ask_for_correction(player.session.position.reading, player.panel) == "1,2=q"


def test_the_panel_moves_without_leaving_the_window_managers_care():
    """A slow one loses a move that is made between hiding and showing."""
    dock = Dock(panel := Panel(floats=True))
    dock.keep_clear_of(None)
    dock.change_side()
    assert panel.isVisible() and panel.mask().boundingRect().width() == 1
    wait_for(lambda: QApplication.processEvents() or panel.mask().isEmpty())
