"""The picture that a board was read from, with the marks on it, to check the reading against."""

from __future__ import annotations

from dataclasses import replace
from itertools import product

import numpy as np
from PIL import Image
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from spellhelper.board import Cell
from spellhelper.desktop.application import to_qimage
from spellhelper.geometry import Box, Pixels, crop
from spellhelper.reading import Reading
from spellhelper.render.marks import Marks
from spellhelper.render.pen import marks_layer

_AROUND = 0.7
"""How many cells of the picture show round the board."""


class PictureView(QWidget):
    cell_clicked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(200, 200)
        self.setAccessibleName("Picture")
        self.marks = Marks()
        self.selected: Cell | None = None
        self._part: tuple[Image.Image, Reading] | None = None
        self._fitted = QImage()

    def set_picture(self, picture: Pixels, reading: Reading) -> None:
        board = reading.board
        edges = ((-_AROUND, side / 2, side + _AROUND) for side in (board.height, board.width))
        points = np.array([reading.point(*place) for place in product(*edges)]).astype(int)
        pixels, box = crop(picture, Box(*points.min(axis=0), *np.ptp(points, axis=0)))
        self._part = Image.fromarray(pixels), reading.shifted(-box.left, -box.top)
        self._fitted = QImage()
        self.update()

    def set_marks(self, marks: Marks, selected: Cell | None = None) -> None:
        self.marks, self.selected = marks, selected
        self.update()

    def placed(self) -> tuple[Box, Reading]:
        """Where the picture lies, and the reading moved to match, in real pixels."""
        assert self._part
        (image, reading), room = self._part, self.size() * self.devicePixelRatio()
        scale = min(room.width() / image.width, room.height() / image.height)
        width, height = (max(1, round(side * scale)) for side in image.size)
        box = Box((room.width() - width) // 2, (room.height() - height) // 2, width, height)
        return box, _scaled(reading, scale).shifted(box.left, box.top)

    def paintEvent(self, _event: QPaintEvent) -> None:  # noqa: N802
        if self._part is None:
            return
        box, reading = self.placed()
        assert reading.lattice
        if (self._fitted.width(), self._fitted.height()) != box[2:]:
            self._fitted = to_qimage(self._part[0].resize(box[2:], reducing_gap=2))
        with QPainter(self) as painter:
            painter.scale(1 / self.devicePixelRatio(), 1 / self.devicePixelRatio())
            painter.drawImage(box.left, box.top, self._fitted)
            if drawn := marks_layer(reading.lattice, self.marks, reading.warp):
                painter.drawImage(*drawn[1][:2], to_qimage(drawn[0]))
            if self.selected:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(self.palette().highlight(), 3 * self.devicePixelRatio()))
                corners = [QPointF(*corner) for corner in reading.corners(self.selected)]
                painter.drawPolygon(QPolygonF(corners))

    def mousePressEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        if self._part is None or event.button() != Qt.MouseButton.LeftButton:
            return
        _, reading = self.placed()
        assert reading.lattice
        point = event.position() * self.devicePixelRatio()
        at = point.x(), point.y()
        cell = reading.lattice.cell_at(*(reading.warp.to_flat(at) if reading.warp else at))
        if cell in reading.board:
            self.cell_clicked.emit(cell)


def _scaled(reading: Reading, factor: float) -> Reading:
    """The same reading of a picture that has been resized."""
    if warp := reading.warp:
        matrix = np.diag([factor, factor, 1]) @ warp.matrix
        return replace(reading, warp=replace(warp, matrix=tuple(map(tuple, matrix.tolist()))))
    return replace(reading, lattice=reading.lattice and reading.lattice.scaled(factor))
