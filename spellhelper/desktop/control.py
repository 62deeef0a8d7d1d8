"""The small window that controls live play, and shows the board where no overlay can."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QInputDialog,
    QListWidget,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from spellhelper.board import parse_fix
from spellhelper.desktop.application import plain_label, to_qimage
from spellhelper.desktop.floating import float_above
from spellhelper.desktop.live_buttons import LiveButtons
from spellhelper.desktop.overlay import Overlay
from spellhelper.desktop.sticker import monitor_of
from spellhelper.geometry import Box, Lattice
from spellhelper.live.coach import PAUSED, Display, Preferences
from spellhelper.live.hint import Hint
from spellhelper.live.location import GameLocation
from spellhelper.play.game import Game
from spellhelper.render.pictures import hint_picture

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
        location: GameLocation,
        game: Game,
        preferences: Preferences,
        other_displays: Sequence[Display] = (),
    ) -> None:
        super().__init__()
        self.setWindowTitle("spellhelper live")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.failure: Exception | None = None
        self.is_closing = False
        self._overlay = Overlay() if location.allows_overlay else None
        self._hint: Hint | None = None
        if self._overlay:
            float_above(self)
        self.called.connect(self._call, Qt.ConnectionType.QueuedConnection)
        resources = ExitStack()
        displays = [_QtDisplay(self), *other_displays]
        self.coach = resources.enter_context(location.coach(game, displays, preferences))
        resources.callback(setattr, game, "warn", game.warn)
        game.warn = lambda message: self.coach.request(partial(self.coach.warn, message))
        self._lay_out(overlay=location.allows_overlay)
        self._thread = threading.Thread(target=self._follow, args=[resources], daemon=True)
        self._thread.start()

    def _follow(self, resources: ExitStack) -> None:
        try:
            with resources:
                self.coach.run()
        except Exception as error:
            self.failure = error
        self.called.emit(self.close)

    def _lay_out(self, *, overlay: bool) -> None:
        self.picture, self.status, self.message = _Picture(), plain_label(), plain_label()
        self.picture.setHidden(overlay)
        self.words = QListWidget()
        self.words.setAccessibleName("Suggestions")
        self.words.currentRowChanged.connect(self._choose)
        self.buttons = LiveButtons(self.coach, has_overlay=overlay)
        self.buttons.correction_wanted.connect(self._correct)
        side = QVBoxLayout()
        for part in self.buttons.offer, self.status, self.words, self.message, self.buttons:
            side.addWidget(part)
        layout = QHBoxLayout(self)
        layout.addWidget(self.picture, 1)
        layout.addLayout(side)
        self.resize(*((340, 280) if overlay else (760, 600)))

    def show_hint(self, hint: Hint) -> None:
        old, self._hint = self._hint, hint
        if self._overlay:
            self._overlay.show(hint)
        else:
            self.picture.set_image(to_qimage(hint_picture(hint)))
        if old and old.advice is hint.advice and old.done != hint.done:
            return
        self.status.setText(". ".join(hint.headlines()))
        is_on_panel = self._overlay and not hint.is_over
        self.message.setText("\n".join([*hint.warnings(), *([] if is_on_panel else hint.notes())]))
        entries = hint.entries()
        self.words.blockSignals(True)
        self.words.clear()
        self.words.addItems([f"{e.rank}. {e.word}   {e.points}   {e.notes}" for e in entries])
        self.words.setCurrentRow(next((i for i, e in enumerate(entries) if e.chosen), -1))
        self.words.blockSignals(False)
        self._set_state(hint, paused=False)

    def clear_hint(self, status: str | None) -> None:
        if self._overlay:
            self._overlay.hide()
        self._hint = None
        self.picture.set_image(QImage())
        if status:
            self.status.setText(status)
            self.words.blockSignals(True)
            self.words.clear()
            self.words.blockSignals(False)
            self._set_state(None, paused=status == PAUSED)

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

    def _choose(self, row: int) -> None:
        if self.words.count() > 1 and row >= 0:
            self.coach.request(partial(self.coach.choose, row))

    def _correct(self) -> None:
        """This window never takes the keyboard, so the player types in one that does."""
        doubts = self._hint.advice.reading.doubts if self._hint else {}
        guesses = (f"{r},{c}={to}" for (r, c), doubt in doubts.items() for to in doubt.alternatives)
        prompt = "Row,column=letter, counting from 0 at the top left, as 3,0=Q:"
        text, is_given = QInputDialog.getText(
            self, "Correct a tile", prompt, text=next(guesses, "")
        )
        if is_given:
            self.coach.request(lambda: self.coach.correct(*parse_fix(text)))

    def _set_state(self, hint: Hint | None, *, paused: bool) -> None:
        self.buttons.suit(hint, paused=paused)
        lattice = hint.advice.reading.lattice if hint and self._overlay else None
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))
        if not self.isVisible() or self._is_in_the_way(lattice):
            self._move_clear_of(lattice.bounds if lattice else None)
            self.show()

    def _is_in_the_way(self, board: Lattice | None) -> bool:
        """Whether this window covers the board, or has grown past the foot of the screen."""
        monitor, frame = monitor_of(self.screen()), self.frameGeometry()
        window = monitor.pixels_of(Box(frame.left(), frame.top(), frame.width(), frame.height()))
        is_low = frame.bottom() > self.screen().availableGeometry().bottom()
        return is_low or bool(board and window.overlap(monitor.in_pixels(board).bounds))

    def _move_clear_of(self, board: Box | None) -> None:
        """Go to the bottom corner of the main screen that is further from the board."""
        screen = QGuiApplication.primaryScreen()
        room, whole = screen.availableGeometry(), monitor_of(screen).on_desktop
        on_right = board is not None and board.left + board.right > whole.left + whole.right
        left = room.left() + _EDGE // 4 if on_right else room.right() - self.width() - _EDGE // 4
        self.move(left, max(room.top(), room.bottom() - self.height() - _EDGE))
