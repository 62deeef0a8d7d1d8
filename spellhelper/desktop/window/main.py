"""The main window, which puts the parts together."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QVBoxLayout, QWidget

from spellhelper.desktop.window.going_live import LiveHandover
from spellhelper.desktop.window.menus import Menus
from spellhelper.desktop.window.opening import Opener
from spellhelper.desktop.window.pages import Pages
from spellhelper.play.planning import prepare_planner
from spellhelper.settings import Settings
from spellhelper.words.definitions import define


class MainWindow(QMainWindow):
    def __init__(self, settings: Settings, word_file: Path | None = None) -> None:
        super().__init__()
        self.setWindowTitle("spellhelper")
        self.setAcceptDrops(True)
        self.pages = Pages(self, settings, word_file)
        self.opener, self.live = Opener(self.pages), LiveHandover(self.pages)
        self.menus = Menus(self, self.pages, self.opener, self.live, settings)

        body = QWidget()
        layout = QVBoxLayout(body)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.pages, 1)
        layout.addWidget(self.pages.banner)
        self.setCentralWidget(body)
        room = self.screen().availableSize()
        self.resize(min(1160, room.width() - 40), min(840, room.height() - 60))

        # All that is slow the first time starts now, while the player finds a board.
        self.pages.link.do(lambda _: (prepare_planner(), define("word")))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:  # noqa: N802
        event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:  # noqa: N802
        self.opener.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:  # noqa: N802
        for dialog in self.findChildren(QDialog):  # A review has work of its own to stop.
            dialog.reject()
        self.live.close()
        self.pages.link.close()
        self.pages.jobs.close()
        super().closeEvent(event)
