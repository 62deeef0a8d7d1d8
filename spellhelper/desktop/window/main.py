"""The main window: where boards come from and go to, and the word list and rules in use."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import (
    QFileDialog,
    QInputDialog,
    QMainWindow,
    QProgressBar,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from spellhelper.advice import Advice
from spellhelper.desktop.application import plain_label
from spellhelper.desktop.window.dialogs import Loader, TypeDialog, ask_where_to_save, loader_for
from spellhelper.desktop.window.jobs import Jobs, describe
from spellhelper.desktop.window.menus import add_menus
from spellhelper.desktop.window.search_page import SearchPage
from spellhelper.desktop.window.tower_page import TowerPage
from spellhelper.desktop.window.word_list import WordList
from spellhelper.errors import SpellHelperError, reworded
from spellhelper.play.grids import LetterGrid, open_grid
from spellhelper.render.pictures import advice_picture, save_picture
from spellhelper.settings import Settings, save_settings
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.rules import choose_rules
from spellhelper.sources import (
    Source,
    load_content,
    read_source,
)
from spellhelper.storage import write_atomically
from spellhelper.words import corrections, wordnik
from spellhelper.words.loading import load_lexicon

if TYPE_CHECKING:
    from spellhelper.desktop.control import ControlWindow

_WAYS_OUT = {"several-grids": "Next grid shows another."}
_HIDE_MS = 500
"""Time for the window to fade away before the screen is grabbed."""
_BANNER = "padding: 6px; color: #1a1a1a; background: {};"
_ERROR, _NOTICE = "#ffc9c2", "#ffefb0"


class MainWindow(QMainWindow):
    def __init__(self, settings: Settings, word_file: Path | None = None) -> None:
        super().__init__()
        self.setWindowTitle("spellhelper")
        self.setAcceptDrops(True)
        self.settings, self._word_file = settings, word_file
        self.jobs = Jobs()
        self.live: ControlWindow | None = None
        self._source: Source | None = None
        self._typed = ""
        self._banned_now: set[str] = set()  # These apply even to a list given as a file.

        self.tower, self.search = TowerPage(self.jobs), SearchPage(self.jobs, self._lexicon)
        self.pages = QTabWidget(documentMode=True)
        self.pages.addTab(self.tower, "Spell&Tower")
        self.pages.addTab(self.search, "Word &search")
        self.banner = plain_label()
        self.banner.hide()
        busy = QProgressBar(maximum=0, textVisible=False)
        busy.setFixedSize(90, 12)
        self.pages.setCornerWidget(busy)
        busy.hide()
        body = QWidget()
        layout = QVBoxLayout(body)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.pages, 1)
        layout.addWidget(self.banner)
        self.setCentralWidget(body)
        self.commands = add_menus(self)

        self.jobs.busy_changed.connect(busy.setVisible)
        self.jobs.failed.connect(self.show_error)
        self.tower.warned.connect(self.show_notice)
        self.search.warned.connect(self.show_notice)
        self.tower.ban_wanted.connect(self.ban)
        self.tower.changed.connect(self._enable_commands)
        self.pages.currentChanged.connect(self._enable_commands)
        self._enable_commands()
        room = self.screen().availableSize()
        self.resize(min(1040, room.width() - 40), min(820, room.height() - 60))

    @property
    def word_list(self) -> WordList:
        return self.search.words if self._is_searching else self.tower.words

    def show_error(self, message: str) -> None:
        self.show_notice(message, _ERROR)

    def show_notice(self, message: str, colour: str = _NOTICE) -> None:
        self.banner.setStyleSheet(_BANNER.format(colour))
        self.banner.setText(message)
        self.banner.setVisible(bool(message))

    # Boards in.

    def open(self, source: str | Path) -> None:
        self._load(partial(load_content, source))

    def ask_to_open(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Open a screenshot or a text board")[0]:
            self.open(Path(name))

    def ask_to_type(self) -> None:
        timeline = None if self._is_searching else self.tower.timeline
        shown = str(timeline.position.reading.board) if timeline else ""
        dialog = TypeDialog(self, self._typed or shown)
        if dialog.exec():
            text = self._typed = dialog.editor.toPlainText()  # Kept in case it is refused.
            self._load(lambda: ("Typed board", text.encode(errors="replace")))

    def paste(self) -> None:
        self._load(loader_for(QGuiApplication.clipboard().mimeData()))

    def grab_screen(self) -> None:
        def grab() -> Source:
            from spellhelper.live.target import Target

            return Target().read_once()

        self.hide()  # It shows a board of its own, and may cover the game.
        QTimer.singleShot(_HIDE_MS, lambda: self._read(grab, self.show))

    def next_grid(self) -> None:
        if (source := self._source) and (picture := source.picture) is not None:
            grid = source.grid % source.reading.grid_count + 1
            self._read(lambda: read_source(source.name, picture, grid=grid))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:  # noqa: N802
        event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:  # noqa: N802
        self._load(loader_for(event.mimeData()))

    def _load(self, loader: Loader | None) -> None:
        if loader is None:
            self.show_error("There is no picture or board there: copy a screenshot first.")
        elif self._is_searching:
            self.jobs.start("open", lambda: open_grid(*loader()), self._take_grid)
        else:
            self._read(lambda: read_source(*loader()))

    def _read(
        self, read: Callable[[], Source], finally_: Callable[[], object] = lambda: None
    ) -> None:
        self.jobs.start(
            "open", lambda: (read(), self._lexicon()), lambda got: self._take(*got), finally_
        )

    def _take(self, source: Source, lexicon: Lexicon) -> None:
        reading, self._source = source.reading, source
        rules = choose_rules(self.settings.rules, reading.board, reading.edition)
        self.tower.open(Advice(reading, rules, lexicon))
        self.tower.words.table.setFocus()
        self.pages.setCurrentWidget(self.tower)
        doubts = ["Check the tiles marked with a question mark."] * bool(reading.doubts)
        self._announce(source.name, [*reading.warnings, *doubts])

    def _take_grid(self, grid: LetterGrid) -> None:
        self.search.open(grid.rows, tuple(grid.doubts))
        self._announce(grid.name, grid.warnings)

    def _announce(self, name: str, warnings: Sequence[str]) -> None:
        self._typed = ""
        self.setWindowTitle(f"{Path(name).name} - spellhelper")
        self.show_notice(" ".join(reworded(warning, _WAYS_OUT) for warning in warnings))

    # Boards out.

    def ask_to_save_board(self) -> None:
        if path := ask_where_to_save(self, "Save the board as text", "board.txt"):
            self.save_board(path)

    def ask_to_save_picture(self) -> None:
        if path := ask_where_to_save(self, "Save a picture of the words", "words.png"):
            self.save_picture(path)

    def save_board(self, path: Path) -> None:
        assert self.tower.timeline
        text = f"{self.tower.timeline.position.reading.board}\n"
        self._save(path, lambda: write_atomically(path, text.encode()))

    def save_picture(self, path: Path) -> None:
        assert self.tower.timeline and self._source
        advice = replace(self.tower.timeline.position, moves=self.tower.listed[:10])
        as_opened = advice.reading.board == self._source.reading.board
        picture = self._source.picture if as_opened else None
        self._save(path, lambda: save_picture(advice_picture(advice, picture), path))

    def _save(self, path: Path, write: Callable[[], None]) -> None:
        self.jobs.start(f"save {path}", write, lambda _: self.show_notice(f"Saved {path}"))

    # Words and rules.

    def ban(self, word: str) -> None:
        self._banned_now.add(word)
        done = f"{word.upper()} is banned. The Words menu can undo that."
        self._change_words(partial(corrections.remember, "banned", [word]), done)

    def ask_to_unban(self) -> None:
        def ask(banned: list[str]) -> None:
            if not banned:
                self.show_notice("No word is banned.")
                return
            word, agreed = QInputDialog.getItem(self, "Undo a ban", "Word", banned, editable=False)
            if agreed:
                self._banned_now.discard(word)
                done = f"{word.upper()} is no longer banned."
                self._change_words(partial(corrections.forget, "banned", [word]), done)

        self.jobs.start("bans", lambda: sorted(corrections.load().banned), ask)

    def get_wordnik(self) -> None:
        self.show_notice("Downloading Wordnik's list.")
        self._change_words(lambda: wordnik.install(wordnik.URL), "Wordnik's list is now in use.")

    def change_setting(self, setting: str, value: str) -> None:
        self.settings = replace(self.settings, **{setting: value})
        if (timeline := self.tower.timeline) and self._source:
            reading = self._source.reading
            timeline.set_rules(choose_rules(self.settings.rules, reading.board, reading.edition))
        self._change_words(partial(save_settings, **{setting: value}), "")

    def _lexicon(self) -> Lexicon:
        lexicon = load_lexicon(self._word_file, vocabulary=self.settings.vocabulary)
        return lexicon.without(tuple(self._banned_now))

    def _change_words(self, change: Callable[[], None], done: str) -> None:
        def take(lexicon: Lexicon) -> None:
            if self.tower.timeline:
                self.tower.timeline.set_lexicon(lexicon)
                self.tower.refresh()
            self._enable_commands()
            self.show_notice(done)

        self.jobs.start(
            f"change {done}", change, lambda _: self.jobs.start("list", self._lexicon, take)
        )

    # Live play.

    def go_live(self, *, plan: bool = False) -> None:
        def start(lexicon: Lexicon) -> None:
            from spellhelper.desktop.control import ControlWindow
            from spellhelper.live.coach import Preferences
            from spellhelper.live.planning import PlanRequest
            from spellhelper.live.target import Target

            request = PlanRequest(self.tower.plan.goal.currentText()) if plan else None
            try:
                self.live = ControlWindow(
                    Target(), lexicon, Preferences(rules=self.settings.rules, plan=request)
                )
            except SpellHelperError as error:
                self.show_error(str(error))
                return
            self.live.ended.connect(self._end_live)
            self.hide()

        self.tower.plan.abandon()
        self.jobs.start("live", self._lexicon, start)

    def _end_live(self) -> None:
        self.show()
        if self.live and self.live.failure:
            self.show_error(describe(self.live.failure))
        else:
            self._change_words(lambda: None, "")  # Words may have been banned meanwhile.

    def closeEvent(self, event: QCloseEvent) -> None:  # noqa: N802
        self.tower.plan.abandon()
        if self.live:
            self.live.ended.disconnect(self._end_live)
            self.live.close()
            self.live = None
        super().closeEvent(event)

    @property
    def _is_searching(self) -> bool:
        return self.pages.currentWidget() is self.search

    def _enable_commands(self) -> None:
        timeline = None if self._is_searching else self.tower.timeline
        for name in "Save board", "Save picture", "Plan":
            self.commands[name].setEnabled(timeline is not None)
        index, count = (timeline.index, len(timeline.moments)) if timeline else (0, 0)
        self.commands["Undo"].setEnabled(index > 0)
        self.commands["Redo"].setEnabled(index + 1 < count)
        several = self._source is not None and self._source.reading.grid_count > 1
        self.commands["Next grid"].setVisible(several)
        self.commands["Get Wordnik"].setVisible(not wordnik.is_installed())
