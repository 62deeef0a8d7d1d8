"""The window's questions to the player, and what it takes from the clipboard or a drop."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeAlias

import numpy as np
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QFontDatabase, QImage
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from spellhelper.desktop.application import plain_label
from spellhelper.geometry import Pixels
from spellhelper.sources import load_content

Loader: TypeAlias = Callable[[], tuple[str, Pixels | bytes | str]]
"""Gives a name and a picture or text. It may be slow, so it is called in the background."""


class TextDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, how: str, text: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.editor = QPlainTextEdit(text, tabChangesFocus=True)
        self.editor.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        kind = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kind.Ok | kind.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(plain_label(how))
        layout.addWidget(self.editor)
        layout.addWidget(buttons)
        self.resize(380, 420)


def ask_where_to_save(parent: QWidget, title: str, name: str) -> Path | None:
    dialog = QFileDialog(parent, title, name)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix[1:])
    return Path(dialog.selectedFiles()[0]) if dialog.exec() else None


def loader_for(data: QMimeData | None) -> Loader | None:
    """How to load a pasted or dropped file, picture or text. Web addresses are never fetched."""
    if data is None:
        return None
    if files := [url.toLocalFile() for url in data.urls() if url.isLocalFile()]:
        return partial(load_content, Path(files[0]))
    if data.hasImage() and not (image := QImage(data.imageData())).isNull():
        image = image.convertToFormat(QImage.Format.Format_RGB888)
        lines = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1)
        pixels = lines[:, : 3 * image.width()].reshape(image.height(), image.width(), 3).copy()
        return lambda: ("Pasted picture", pixels)
    text = data.text()
    return (lambda: ("Pasted text", text)) if text.strip() else None
