"""The strip that shows news, warnings and errors, each with the window's own remedy."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton

from spellhelper.desktop.application import plain_label
from spellhelper.errors import code_of, reworded

Remedy: TypeAlias = Callable[[], object]

REMEDIES = {
    "accents": "Ignore accents finds them.",
    "glyph-corrected": "if that was a slip, forget it under Letter corrections.",
    "download-failed": "check the connection, and try again.",
    "maybe-square": "if it is, make it one.",
    "no-board-on-screen": "bring the whole game into view, or paste a screenshot.",
    "several-grids": "Next grid shows another.",
    "too-many-moves": "open it on the Word search page.",
    "too-many-paths": "Words only lists the words without their paths.",
}
"""By the code of a message. Any other keeps the remedy that it came with."""

_NEWS, _WARNING, _ERROR, _INK = "#d8ecff", "#ffefb0", "#ffc9c2", "#1a1a1a"
CAUTION_STYLE = f"padding: 4px; color: {_INK}; background: {_WARNING};"


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.label = plain_label()
        self.buttons: dict[str, QPushButton] = {}
        """Those showing, by title."""
        self._remedies: dict[str, tuple[str, Remedy]] = {}
        self._warnings: tuple[str, ...] = ()
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(8, 4, 8, 4)
        self._row.addWidget(self.label, 1)
        self.hide()

    @property
    def text(self) -> str:
        return self.label.text()

    def add_remedy(self, code: str, title: str, remedy: Remedy) -> None:
        """Offer a button whenever a message with this code shows."""
        self._remedies[code] = title, remedy

    def offer(self, title: str, remedy: Remedy) -> None:
        """Put a button beside the messages that are showing."""
        button = self.buttons[title] = QPushButton(title, autoDefault=False)
        button.clicked.connect(self.clear)
        button.clicked.connect(lambda: remedy())
        self._row.insertWidget(1, button)
        button.show()

    def tell(self, news: str) -> None:
        self._show(_NEWS, news)

    def warn(self, *warnings: str) -> None:
        self._show(_WARNING, *warnings)

    def add_warning(self, warning: str) -> None:
        self.warn(*dict.fromkeys([*self._warnings, warning]))

    def complain(self, error: str) -> None:
        self._show(_ERROR, error)

    def clear(self) -> None:
        self._show(_NEWS)

    def _show(self, colour: str, *messages: str) -> None:
        self._warnings = messages if colour == _WARNING else ()
        self.setStyleSheet(f"Banner {{ background: {colour}; }} QLabel {{ color: {_INK}; }}")
        self.label.setText("\n".join(reworded(message, REMEDIES) for message in messages))
        while self.buttons:
            button = self.buttons.popitem()[1]
            button.hide()
            button.deleteLater()
        self.offer("Dismiss", lambda: None)
        for code in self._remedies.keys() & set(map(code_of, messages)):
            self.offer(*self._remedies[code])
        self.setVisible(bool(messages))
