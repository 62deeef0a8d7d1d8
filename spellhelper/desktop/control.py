"""The small window that controls live play, and shows the board where no overlay can."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from spellhelper.board import parse_fix
from spellhelper.desktop.application import plain_label, to_qimage
from spellhelper.desktop.overlay import Overlay
from spellhelper.desktop.sticker import monitor_of
from spellhelper.live.coach import PAUSED, Display, Preferences
from spellhelper.live.hint import Hint
from spellhelper.live.target import Target
from spellhelper.render.pictures import hint_picture
from spellhelper.solver.lexicon import Lexicon

_HIDE_SECONDS = 1.0
_EDGE = 48


class _Picture(QWidget):
    """A picture, as large as fits."""

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(260, 300)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.image = QImage()

    def set_image(self, image: QImage) -> None:
        self.image = image
        self.repaint()

    def paintEvent(self, _event: QPaintEvent) -> None:  # noqa: N802
        if not self.image.isNull():
            size = self.image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
            target = QRect(self.rect().topLeft(), size)
            target.moveCenter(self.rect().center())
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(target, self.image)


class _QtDisplay:
    """The coach's display. It hands each call over to Qt's thread."""

    def __init__(self, window: ControlWindow) -> None:
        self._window = window

    def show(self, hint: Hint) -> None:
        self._window.called.emit(partial(self._window.show_hint, hint))

    def clear(self, status: str | None) -> None:
        done = threading.Event()
        self._window.called.emit(partial(self._window.clear_hint, status))
        self._window.called.emit(done.set)
        done.wait(0 if self._window.is_closing else _HIDE_SECONDS)

    def warn(self, message: str) -> None:
        self._window.called.emit(partial(self._window.message.setText, message))


class ControlWindow(QWidget):
    """Runs a coach on its own thread until it is closed. It shows itself once there is news."""

    called = Signal(object)
    ended = Signal()

    def __init__(
        self,
        target: Target,
        lexicon: Lexicon,
        preferences: Preferences,
        other_displays: Sequence[Display] = (),
    ) -> None:
        super().__init__()
        self.setWindowTitle("spellhelper live")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.failure: Exception | None = None
        self.is_closing = self._placed = False
        self._overlay = Overlay() if target.allows_overlay else None
        self.called.connect(self._call, Qt.ConnectionType.QueuedConnection)
        resources = ExitStack()
        displays = [_QtDisplay(self), *other_displays]
        self.coach = resources.enter_context(target.coach(lexicon, displays, preferences))
        self._lay_out(overlay=target.allows_overlay, nudge=preferences.nudge)
        self._thread = threading.Thread(target=self._follow, args=[resources], daemon=True)
        self._thread.start()

    def _follow(self, resources: ExitStack) -> None:
        try:
            with resources:
                self.coach.run()
        except Exception as error:
            self.failure = error
        self.called.emit(self.close)

    def _lay_out(self, *, overlay: bool, nudge: bool) -> None:
        self.picture, self.status, self.message = _Picture(), plain_label(), plain_label()
        self.picture.setHidden(overlay)
        self.words = QListWidget()
        self.words.setAccessibleName("Suggestions")
        self.words.currentRowChanged.connect(self._choose)
        self.fix = QLineEdit(placeholderText="row,column=letter, as 3,0=Q")
        self.fix.setAccessibleName("Tile to correct")
        self.fix.returnPressed.connect(self._correct)
        self.refuse = self._button("Game &refused it", self.coach.refuse)
        self.more = self._button("One &more letter", self.coach.reveal)
        self.other = self._button("&Next word", self.coach.choose)
        self.pause = self._button("&Pause", self.coach.toggle_pause)
        correct, leave = QPushButton("&Correct tile"), QPushButton("&Quit")
        correct.clicked.connect(self._correct)
        leave.clicked.connect(self.close)

        buttons = QGridLayout()
        rows = (self.other, self.refuse), (self.fix, correct), (self.pause, leave)
        for row, widgets in enumerate(rows, start=1):
            for column, widget in enumerate(widgets):
                buttons.addWidget(widget, row, column)
        buttons.addWidget(self.more, 0, 0, 1, 2)
        self.more.setVisible(nudge)
        side = QVBoxLayout()
        for part in self.status, self.words, self.message:
            side.addWidget(part)
        side.addLayout(buttons)
        layout = QHBoxLayout(self)
        layout.addWidget(self.picture, 1)
        layout.addLayout(side)
        self.resize(*((340, 280) if overlay else (760, 600)))

    def show_hint(self, hint: Hint) -> None:
        if self._overlay:
            self._overlay.show(hint)
        else:
            self.picture.set_image(to_qimage(hint_picture(hint)))
        self.status.setText(". ".join(hint.headlines()))
        self.message.setText(" ".join(hint.advice.reading.warnings))
        entries = hint.entries()
        self.words.blockSignals(True)
        self.words.clear()
        self.words.addItems([f"{e.rank}. {e.word}   {e.points}   {e.notes}" for e in entries])
        self.words.setCurrentRow(next((i for i, e in enumerate(entries) if e.chosen), -1))
        self.words.blockSignals(False)
        if doubts := hint.advice.reading.doubts:
            (row, column), doubt = min(doubts.items())
            self.fix.setPlaceholderText(f"{row},{column}={(*doubt.alternatives, 'Q')[0]}")
        self._set_state(has_word=bool(entries), paused=False, hint=hint)

    def clear_hint(self, status: str | None) -> None:
        if self._overlay:
            self._overlay.hide()
        self.picture.set_image(QImage())
        if status:
            self.status.setText(status)
            self.words.blockSignals(True)
            self.words.clear()
            self.words.blockSignals(False)
            self._set_state(has_word=False, paused=status == PAUSED, hint=None)

    def closeEvent(self, event: QCloseEvent) -> None:  # noqa: N802
        if not self.is_closing:
            self.is_closing = True
            if self._overlay:
                self._overlay.hide()
            self.coach.request(self.coach.quit)
            self._thread.join(2 * _HIDE_SECONDS)
            self.ended.emit()
        super().closeEvent(event)

    def _call(self, action: Callable[[], object]) -> None:
        if not self.is_closing:
            action()

    def _button(self, text: str, command: Callable[[], None]) -> QPushButton:
        button = QPushButton(text)
        button.clicked.connect(lambda: self.coach.request(command))
        return button

    def _choose(self, row: int) -> None:
        if self.words.count() > 1 and row >= 0:
            self.coach.request(partial(self.coach.choose, row))

    def _correct(self) -> None:
        text = self.fix.text()
        self.fix.clear()
        self.coach.request(lambda: self.coach.correct(*parse_fix(text)))

    def _set_state(self, *, has_word: bool, paused: bool, hint: Hint | None) -> None:
        for button in self.refuse, self.more, self.other:
            button.setEnabled(has_word)
        self.pause.setText("Resu&me" if paused else "&Pause")
        if not self._placed:
            self._placed = True
            self._move_clear_of(hint)
            self.show()

    def _move_clear_of(self, hint: Hint | None) -> None:
        """Go to the bottom corner of the main screen that is further from the board."""
        screen = QGuiApplication.primaryScreen()
        room, whole = screen.availableGeometry(), monitor_of(screen).on_desktop
        lattice = hint.advice.reading.lattice if hint and self._overlay else None
        board = lattice.bounds if lattice else None
        on_right = board is not None and board.left + board.right > whole.left + whole.right
        left = room.left() + _EDGE // 4 if on_right else room.right() - self.width() - _EDGE // 4
        self.move(left, max(room.top(), room.bottom() - self.height() - _EDGE))
