"""A program for the tests: it floats a button or sticks a square, as each line of JSON says."""

import json
import sys
import threading

from PIL import Image
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QPushButton

from spellhelper.geometry import Box, Lattice
from spellhelper.overlay.application import start_application
from spellhelper.overlay.sticker import Sticker, float_above, monitor_of, screen_showing


def say(**state):
    print(json.dumps(state), flush=True)  # noqa: T201


class Windows(QObject):
    asked = Signal(object)

    def __init__(self):
        super().__init__()
        self.asked.connect(self.obey)
        self.browser, self.button, self.sticker = QPushButton(), QPushButton(), Sticker("square")
        self.browser.clicked.connect(lambda: say(clicked="browser"))
        self.button.clicked.connect(lambda: say(clicked="button"))

    def obey(self, command):
        if "browser" in command:
            self.browser.setWindowTitle(command["browser"])
            self.browser.showMaximized()
        if "button" in command:
            self.button.setWindowTitle("button")
            self.button.setGeometry(*command["button"])
            float_above(self.button)
            self.button.show()
        if "square" in command:
            self.stick(Box(*command["square"]))
        QTimer.singleShot(0, lambda: say(ratios=[s.devicePixelRatio() for s in app.screens()]))

    def stick(self, square):
        screen = screen_showing(square)
        pixels = monitor_of(screen).in_pixels(Lattice(*square, 1, 1)).bounds
        self.sticker.stick(Image.new("RGBA", pixels[2:], "red"), pixels, screen)


if __name__ == "__main__":
    app = start_application(print)
    windows = Windows()
    listener = threading.Thread(
        target=lambda: [windows.asked.emit(json.loads(line)) for line in sys.stdin], daemon=True
    )
    listener.start()
    app.exec()
