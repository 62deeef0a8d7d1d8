"""The board in the window: select, correct and drag its tiles, and watch them fall."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from spellhelper.board import BLANK, EMPTY, Board, Cell, Tile
from spellhelper.desktop.application import to_qimage
from spellhelper.geometry import Lattice
from spellhelper.render.looks import LOOKS
from spellhelper.render.marks import Marks
from spellhelper.render.pen import marks_layer
from spellhelper.render.tiles import draw_board
from spellhelper.solver.rules import Move, landings

FALL_MS = 320
MAX_PITCH = 96
_MARGIN = 10
_DRAG_RADIUS = 0.42
"""A drag takes a tile only this near its middle, so that diagonals miss the tiles beside them."""
_STEPS = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}
WELCOME = (
    "Open, drop or paste a screenshot of the game,\ngrab the screen, or type a board.\n\n"
    "Live draws the best word on the game itself."
)


def typed_over(tile: Tile | None, key: str) -> Tile | None:
    """The tile after a key is typed on it. A key that means nothing there changes nothing."""
    lettered = tile if tile and not tile.is_blank else None
    if key.isascii() and key.isalpha():
        return replace(lettered, letter=key.upper()) if lettered else Tile(key.upper())
    if lettered and key == "*":
        return replace(lettered, star=not lettered.star)
    if lettered and key.isdecimal():
        return replace(lettered, min_length=int(key))
    return {BLANK: Tile(BLANK), EMPTY: None}.get(key, tile)


class BoardView(QWidget):
    cell_selected = Signal(object)
    """With a cell, or None."""
    key_typed = Signal(object, str)
    """On a cell."""
    path_dragged = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(260, 300)
        self.setAccessibleName("Board")
        self.board: Board | None = None
        self.marks = Marks()
        self.selected: Cell | None = None
        self._edition = "puzzmo"
        self._faces: Mapping[Cell, str] | None = None
        self._drag: list[Cell] = []
        self._drops: dict[Cell, int] = {}
        self._fall = QVariantAnimation(self, startValue=1.0, endValue=0.0, duration=FALL_MS)
        self._fall.setEasingCurve(QEasingCurve.Type.InQuad)
        self._fall.valueChanged.connect(lambda _: self.update())
        self._fall.finished.connect(self.update)

    @property
    def is_falling(self) -> bool:
        return self._fall.state() == QVariantAnimation.State.Running

    def set_board(
        self,
        board: Board,
        edition: str,
        after: Move | None = None,
        faces: Mapping[Cell, str] | None = None,
    ) -> None:
        """Show a board. If it comes `after` a move on the one shown, its tiles fall into place."""
        if board != self.board:
            self._fall.stop()
        if after and self.board:
            falls = landings(self.board, after.cleared)
            self._drops = {end: end[0] - start[0] for start, end in falls.items()}
            self._fall.start()
        self.board, self._edition, self._faces = board, edition, faces
        self.update()

    def set_marks(self, marks: Marks) -> None:
        self.marks = marks
        self.update()

    def select(self, cell: Cell | None) -> None:
        self.selected = cell
        self.update()
        self.cell_selected.emit(cell)

    def lattice(self) -> Lattice:
        """Where the cells are, in real pixels."""
        assert self.board
        ratio, rows, columns = self.devicePixelRatio(), self.board.height, self.board.width
        fit = min((self.width() - 2 * _MARGIN) / columns, (self.height() - 2 * _MARGIN) / rows)
        pitch = max(4, int(min(fit, MAX_PITCH) * ratio))
        left, top = self.width() * ratio - pitch * columns, self.height() * ratio - pitch * rows
        return Lattice(left // 2, top // 2, pitch, pitch, rows, columns)

    def paintEvent(self, _event: QPaintEvent) -> None:  # noqa: N802
        with QPainter(self) as painter:
            if self.board is None:
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, WELCOME)
                return
            painter.scale(1 / self.devicePixelRatio(), 1 / self.devicePixelRatio())
            lattice, dragging = self.lattice(), len(self._drag) > 1
            dark = self.palette().window().color().lightness() < 128
            height = self._fall.currentValue() if self.is_falling else 0
            image = draw_board(
                self.board,
                LOOKS[self._edition + "-dark" * dark],
                int(lattice.cell_width),
                lifted={cell: rows * height for cell, rows in self._drops.items()},
                faces=self._faces,
            )
            painter.drawImage(*lattice.bounds[:2], to_qimage(image))
            painter.setPen(self.palette().mid().color())
            painter.drawRect(*lattice.bounds)
            if self.selected and not dragging:
                colour = self.palette().highlight().color()
                painter.setPen(QPen(colour, lattice.cell_width * 0.07))
                colour.setAlpha(70)
                painter.setBrush(colour)
                painter.drawRect(QRectF(*lattice.box(self.selected)))
            marks = self._drag_marks() if dragging else self.marks
            if not self.is_falling and (drawn := marks_layer(lattice, marks)):
                painter.drawImage(*drawn[1][:2], to_qimage(drawn[0]))

    def keyPressEvent(self, event: QKeyEvent) -> None:  # noqa: N802
        board, cell, key = self.board, self.selected, Qt.Key(event.key())
        text = EMPTY if key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) else event.text()
        if board and key in _STEPS:
            moved = (cell[0] + _STEPS[key][0], cell[1] + _STEPS[key][1]) if cell else (0, 0)
            self.select(moved if moved in board else cell)
        elif key == Qt.Key.Key_Escape:
            self.select(None)
        elif board and cell and len(text) == 1 and text.isprintable():
            self.key_typed.emit(cell, text)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        cell = self._cell_at(event.position(), 1.0)
        self._drag = [cell] if cell else []

    def mouseMoveEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        drag, cell = self._drag, self._cell_at(event.position(), _DRAG_RADIUS)
        if not (drag and cell):
            return
        if cell in drag:
            del drag[drag.index(cell) + 1 :]
        elif math.dist(cell, drag[-1]) < 1.5:
            drag.append(cell)
        self.update()

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:  # noqa: N802
        drag, self._drag = self._drag, []
        if len(drag) > 1:
            self.path_dragged.emit(tuple(drag))
            self.update()
        else:
            self.select(drag[0] if drag else None)

    def _drag_marks(self) -> Marks:
        """The marked word, faded as far as the drag has followed it, or else the drag itself."""
        drag = tuple(self._drag)
        if drag == self.marks.path[: len(drag)]:
            return replace(self.marks, done=len(drag))
        return replace(self.marks, path=drag, cleared=())

    def _cell_at(self, point: QPointF, radius: float) -> Cell | None:
        if self.board is None:
            return None
        lattice, ratio = self.lattice(), self.devicePixelRatio()
        x, y = point.x() * ratio, point.y() * ratio
        cell = lattice.cell_at(x, y)
        near = math.dist((x, y), lattice.centre(cell)) <= radius * lattice.cell_width
        return cell if near and cell in self.board else None
