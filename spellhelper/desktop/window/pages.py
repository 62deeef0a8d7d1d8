"""The window's two pages, with what they share: the jobs, the game and the banner."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QProgressBar, QTabWidget, QWidget

from spellhelper.desktop.window.banner import Banner
from spellhelper.desktop.window.game_link import GameLink
from spellhelper.desktop.window.jobs import Jobs, describe
from spellhelper.desktop.window.search_page import SearchPage
from spellhelper.desktop.window.tower_page import TowerPage
from spellhelper.desktop.window.word_list import WordList
from spellhelper.play.state import GameState
from spellhelper.settings import Settings


class Pages(QTabWidget):
    changed = Signal()
    """What can be done may have changed."""

    def __init__(self, parent: QWidget, settings: Settings, word_file: Path | None) -> None:
        super().__init__(parent, documentMode=True)
        self.banner = Banner()
        self.jobs = Jobs(lambda error: self.banner.complain(describe(error)))
        self.link = GameLink(self.jobs, settings, word_file, self.banner.add_warning)
        self.tower = TowerPage(self.link, self.banner)
        self.search = SearchPage(self.jobs, self.link, self.banner)
        self.addTab(self.tower, "Spell&Tower")
        self.addTab(self.search, "Word &search")
        self.picture_action = QAction("Show the pi&cture", self, checkable=True)
        self.picture_action.toggled.connect(self.tower.show_picture)
        self.picture_action.toggled.connect(self.search.show_picture)

        busy = QProgressBar(maximum=0, textVisible=False)
        busy.setFixedSize(90, 12)
        self.setCornerWidget(busy)
        busy.hide()
        self.jobs.busy_changed.connect(busy.setVisible)
        self.link.changed.connect(self.changed)
        self.currentChanged.connect(lambda _: self.changed.emit())

    def open_review(self) -> None:
        from spellhelper.desktop.window.review_dialog import ReviewDialog

        self.link.do(
            lambda game: game.now, lambda state: ReviewDialog(self, state, self.link.store).show()
        )

    @property
    def is_searching(self) -> bool:
        return self.currentWidget() is self.search

    @property
    def game_state(self) -> GameState | None:
        """That of the game, while its page is showing."""
        return None if self.is_searching else self.link.state

    @property
    def word_list(self) -> WordList:
        return self.search.words if self.is_searching else self.tower.words

    @property
    def board_text(self) -> str:
        """The board that is showing, as it might be typed."""
        if self.is_searching:
            return self.search.grid.text if self.search.grid else ""
        return str(self.link.state.record.board) if self.link.state else ""
