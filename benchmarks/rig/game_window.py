"""A stand-in for the game: drag a word, and its tiles vanish, pause and fall.

It takes JSON commands on standard input, and prints its state whenever it comes to rest.

- `play`: a path. In a rising mode, a row follows it.
- `add_row`: a pass.
- `select`: cells to show as selected, until the next command.
- `board`: a new game's text. `rising`: the seed of a new Puzzle game.
- `look`, `mode`, `style` (of the score), `score`, `pitch`, `margin`, `at`: how and where it shows.
- `picture`: a file to show in its place.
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

from benchmarks.rig.game import MARGIN, STYLES, StandIn, rising_game
from spellhelper.board import Board, Cell
from spellhelper.errors import IllegalMoveError
from spellhelper.overlay.application import to_qimage
from spellhelper.render.looks import LOOKS
from spellhelper.solver.rules import landings, make_rules

PAUSE_MS, FALL_MS = 80, 160


class GameWindow(QWidget):
    commanded = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Game")
        self.game = StandIn(Board.from_text("."))
        self.picture: QImage | None = None
        self.dragged: list[Cell] = []
        self.drops: dict[Cell, int] = {}
        self.is_row_due = False
        self.fall = QVariantAnimation(self, startValue=1.0, endValue=0.0, duration=FALL_MS)
        self.fall.valueChanged.connect(lambda _: self.update())
        self.fall.finished.connect(self.come_to_rest)
        self.commanded.connect(self.obey)

    def obey(self, command: dict[str, Any]) -> None:
        self.dragged = [(row, column) for row, column in command.get("select", ())]
        if "play" in command:
            self.play(command["play"])
        elif "add_row" in command:
            self.add_row()
        else:
            self.set_up(command)

    def set_up(self, command: dict[str, Any]) -> None:
        game = self.game
        look, mode = command.get("look", game.look.name), command.get("mode", game.rules.mode)
        if "board" in command:
            game, self.picture = StandIn(Board.from_text(command["board"])), None
        if "rising" in command:
            game, self.picture, mode = rising_game(command["rising"], look), None, "puzzle"
        game.look, game.pitch = LOOKS[look], command.get("pitch", self.game.pitch)
        game.rules = make_rules(look.partition("-")[0], mode, game.board.height)
        game.style = STYLES[command["style"]] if "style" in command else self.game.style
        game.score = command.get("score", game.score)
        self.game, (width, height) = game, game.picture().size
        size = width + command.get("margin", MARGIN) - MARGIN, height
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
            board = self.game.board
            falls = landings(board, self.game.play(path).cleared)
            self.is_row_due = self.game.rules.rises
            self.animate({end: end[0] - start[0] for start, end in falls.items()}, PAUSE_MS)
        self.update()

    def add_row(self) -> None:
        self.is_row_due = False
        self.game.add_row()
        self.animate({cell: -1 for cell, _ in self.game.board.items()}, 0)

    def animate(self, drops: dict[Cell, int], pause: int) -> None:
        self.drops = drops
        self.fall.setCurrentTime(0)
        QTimer.singleShot(pause, self.fall.start)

    def come_to_rest(self) -> None:
        if self.is_row_due:
            self.add_row()
            return
        self.drops, game = {}, self.game
        self.repaint()
        corner = self.mapToGlobal(QPoint(0, 0))
        state = {
            "time": time.monotonic(),
            "rows": game.board.rows,
            "stars": game.board.stars,
            "score": game.score,
            "box": game.lattice.shifted(corner.x(), corner.y()).bounds,
        }
        print(json.dumps(state), flush=True)

    def paintEvent(self, _event: QPaintEvent) -> None:  # noqa: N802
        lifted = {cell: rows * self.fall.currentValue() for cell, rows in self.drops.items()}
        image = self.picture or to_qimage(self.game.picture(self.dragged, lifted))
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(*self.game.look.page))
            painter.drawImage(0, 0, image)

    def mousePressEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:  # noqa: N802
        cell = self.game.lattice.cell_at(event.position().x(), event.position().y())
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
