"""Starting Qt safely, and what all its windows need."""

import os
import re
import signal
import sys
from collections.abc import Callable

from PIL import Image
from PySide6.QtCore import QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import QApplication

from spellhelper import system
from spellhelper.board import Board
from spellhelper.capture import display
from spellhelper.errors import Message, SetupError
from spellhelper.render.looks import LOOKS
from spellhelper.render.tiles import draw_board

_SIGNAL_CHECK_MS = 200
_CONNECTION_LOST = re.compile("The (X11|Wayland) connection (broke|experienced a fatal error)")


def start_application(complain: Callable[[str], None]) -> QApplication:
    """Start Qt. It ends the process if it cannot start or loses its display: `complain` first."""

    def give_up(message: Message) -> None:
        complain(message)
        os._exit(SetupError.exit_code)

    def while_starting(kind: QtMsgType, _context: QMessageLogContext, _text: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            give_up(display.no_window())

    def while_running(_kind: QtMsgType, _context: QMessageLogContext, text: str) -> None:
        if _CONNECTION_LOST.search(text):
            give_up(display.LOST)
        print(text, file=sys.stderr)  # noqa: T201

    system.current().prepare_qt()
    qInstallMessageHandler(while_starting)
    application = QApplication(["spellhelper"])
    qInstallMessageHandler(while_running)
    icon = draw_board(Board.from_text("SP EX"), LOOKS["classic"], 64)
    application.setWindowIcon(QIcon(QPixmap.fromImage(to_qimage(icon))))
    return application


def run_application(application: QApplication, on_signal: Callable[[], object]) -> None:
    """Run until `application.exit`. `on_signal` hears of Ctrl+C or a request to terminate."""
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda *_: on_signal())
    timer = QTimer(interval=_SIGNAL_CHECK_MS)
    timer.timeout.connect(lambda: None)  # Python sees signals only while its own code runs.
    timer.start()
    application.setQuitOnLastWindowClosed(False)
    application.exec()


def to_qimage(image: Image.Image, ratio: float = 1.0) -> QImage:
    """Convert a picture that has `ratio` pixels to each of Qt's logical ones."""
    data = image.convert("RGBA").tobytes()
    result = QImage(data, image.width, image.height, QImage.Format.Format_RGBA8888).copy()
    result.setDevicePixelRatio(ratio)
    return result
