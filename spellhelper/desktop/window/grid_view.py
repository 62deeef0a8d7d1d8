"""A letter grid of any size and alphabet, in the system's font."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from spellhelper.desktop.application import to_qimage
from spellhelper.geometry import Lattice
from spellhelper.render.marks import Marks
from spellhelper.render.pen import marks_layer

_LEAST_PITCH, _MOST_PITCH = 24, 88
_TEXT_HEIGHT, _TEXT_WIDTH = 0.5, 0.62
"""As shares of a cell. Several letters shrink to fit inside a path's ring."""


class GridView(QScrollArea):
    """The grid fills the view if it can, and scrolls if its letters would be too small."""

    def __init__(self) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter)
        self.setAccessibleName("Grid")
        self.sheet = _Sheet()
        self.setWidget(self.sheet)

    def set_rows(self, rows: Sequence[Sequence[str]]) -> None:
        self.sheet.rows, self.sheet.marks = rows, Marks()
        self._fit()

    def set_marks(self, marks: Marks) -> None:
        self.sheet.marks, pitch = marks, self.sheet.pitch
        self.sheet.update()
        for row, column in reversed(marks.path):
            self.ensureVisible((column + 1) * pitch, (row + 1) * pitch, pitch, pitch)

    def resizeEvent(self, event: QResizeEvent) -> None:  # noqa: N802
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        if rows := self.sheet.rows:
            across, down, room = len(rows[0]) + 1, len(rows) + 1, self.maximumViewportSize()
            fitting = min(room.width() // across, room.height() // down, _MOST_PITCH)
            pitch = self.sheet.pitch = max(fitting, _LEAST_PITCH)
            self.sheet.setFixedSize(across * pitch, down * pitch)
            self.sheet.update()


class _Sheet(QWidget):
    """Only the cells in view are painted."""

    cell_double_clicked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[Sequence[str]] = ()
        self.marks = Marks()
        self.pitch = _LEAST_PITCH

    def lattice(self) -> Lattice:
        pitch = self.pitch
        return Lattice(pitch / 2, pitch / 2, pitch, pitch, len(self.rows), len(self.rows[0]))

    def paintEvent(self, event: QPaintEvent) -> None:  # noqa: N802
        if not self.rows:
            return
        lattice, view = self.lattice(), event.rect()
        top, left = lattice.cell_at(view.left(), view.top())
        bottom, right = lattice.cell_at(view.right(), view.bottom())
        rows = range(max(top - 1, 0), min(bottom + 2, lattice.rows))
        cells = set(product(rows, range(max(left - 1, 0), min(right + 2, lattice.columns))))
        with QPainter(self) as painter:
            for row, column in cells:
                self._write(painter, QRect(*lattice.box((row, column))), self.rows[row][column])
            ratio = self.devicePixelRatio()
            painter.scale(1 / ratio, 1 / ratio)
            marks = replace(
                self.marks,
                doubtful=tuple(cells.intersection(self.marks.doubtful)),
                covered=tuple(cells.intersection(self.marks.covered)),
            )
            if drawn := marks_layer(lattice.scaled(ratio), marks):
                painter.drawImage(*drawn[1][:2], to_qimage(drawn[0]))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        if self.rows:
            row, column = self.lattice().cell_at(event.position().x(), event.position().y())
            if 0 <= row < len(self.rows) and 0 <= column < len(self.rows[0]):
                self.cell_double_clicked.emit((row, column))

    def _write(self, painter: QPainter, box: QRect, text: str) -> None:
        font, size = painter.font(), round(self.pitch * _TEXT_HEIGHT)
        font.setPixelSize(size)
        painter.setFont(font)
        if len(text) > 1:
            fitting = (
                self.pitch * _TEXT_WIDTH / max(1, painter.fontMetrics().horizontalAdvance(text))
            )
            font.setPixelSize(max(1, round(size * min(1, fitting))))
            painter.setFont(font)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
