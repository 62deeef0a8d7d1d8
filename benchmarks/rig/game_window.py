"""A stand-in for the game: drag a word, and its tiles vanish, pause and fall.

It takes JSON commands on standard input, and prints its state whenever it comes to rest.
"""

import json
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from PIL import Image
from PySide6.QtCore import QPoint, Qt, QTimer, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from spellhelper.board import Board, Cell
from spellhelper.errors import IllegalMoveError
from spellhelper.geometry import Lattice
from spellhelper.overlay.application import to_qimage
from spellhelper.render.looks import LOOKS
from spellhelper.render.tiles import draw_board
from spellhelper.solver.rules import EDITIONS, landings

MARGIN, HEADER = 16, 56
PAUSE_MS, FALL_MS = 80, 160


class GameWindow(QWidget):
    commanded = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Game")
        self.board, self.score = Board.from_text("."), 0
        self.look, self.rules, self.pitch = LOOKS["puzzmo"], EDITIONS["puzzmo"], 56
        self.picture: QImage | None = None
        self.dragged: list[Cell] = []
        self.drops: dict[Cell, int] = {}
        self.fall = QVariantAnimation(self, startValue=1.0, endValue=0.0, duration=FALL_MS)
        self.fall.valueChanged.connect(lambda _: self.update())
        self.fall.finished.connect(self.come_to_rest)
        self.commanded.connect(self.obey)

    @property
    def lattice(self) -> Lattice:
        return Lattice(MARGIN, HEADER, self.pitch, self.pitch, self.board.height, self.board.width)

    def obey(self, command: dict[str, Any]) -> None:
        if "play" in command:
            self.play(command["play"])
            return
        if "board" in command:
            self.board, self.score, self.picture = Board.from_text(command["board"]), 0, None
        self.look = LOOKS[command.get("look", self.look.name)]
        self.rules = EDITIONS[self.look.name.partition("-")[0]]
        self.pitch = command.get("pitch", self.pitch)
        board = self.lattice.bounds
        size = board.right + command.get("margin", MARGIN), board.bottom + MARGIN
        if "picture" in command:
            with Image.open(command["picture"]) as image:
                image.thumbnail((1000, 980), Image.Resampling.LANCZOS)
                self.picture, size = to_qimage(image.convert("RGB")), image.size
        if "at" in command:
            self.move(*command["at"])
        settled = self.isVisible() and "at" not in command and size == self.size().toTuple()
        self.resize(*size)
        self.show()
        QTimer.singleShot(0 if settled else 300, self.come_to_rest)

    def play(self, path: Sequence[Cell]) -> None:
        with suppress(IllegalMoveError):
            move = self.rules.move(self.board, path)
            falls = landings(self.board, move.cleared)
            self.drops = {end: end[0] - start[0] for start, end in falls.items()}
            self.board, self.score = self.rules.play(self.board, move), self.score + move.score
            self.fall.setCurrentTime(0)
            QTimer.singleShot(PAUSE_MS, self.fall.start)
        self.update()

    def come_to_rest(self) -> None:
        self.drops = {}
        self.repaint()
        corner = self.mapToGlobal(QPoint(0, 0))
        state = {
            "time": time.monotonic(),
            "rows": self.board.rows,
            "stars": self.board.stars,
            "score": self.score,
            "box": self.lattice.shifted(corner.x(), corner.y()).bounds,
        }
        print(json.dumps(state), flush=True)

    def paintEvent(self, _event: QPaintEvent) -> None:  # noqa: N802
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(*self.look.page))
            if self.picture:
                painter.drawImage(0, 0, self.picture)
                return
            lifted = {cell: rows * self.fall.currentValue() for cell, rows in self.drops.items()}
            image = draw_board(
                self.board, self.look, self.pitch, selected=self.dragged, lifted=lifted
            )
            painter.drawImage(MARGIN, HEADER, to_qimage(image))
            painter.setPen(QColor(*self.look.letter))
            painter.drawText(MARGIN, HEADER // 2, f"Score {self.score}")

    def mousePressEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        cell = self.lattice.cell_at(event.position().x(), event.position().y())
        if cell not in self.dragged:
            self.dragged.append(cell)
            self.update()

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:  # noqa: N802
        path, self.dragged = self.dragged, []
        self.play(path)


def main() -> None:
    application = QApplication(["game"])
    application.setAttribute(Qt.ApplicationAttribute.AA_CompressHighFrequencyEvents, False)
    window = GameWindow()

    def listen() -> None:
        for line in sys.stdin:
            window.commanded.emit(json.loads(line))

    threading.Thread(target=listen, daemon=True).start()
    application.exec()


if __name__ == "__main__":
    main()
