"""Asking which tile was misread. The panel never takes the keyboard, so a dialog does."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QDialog, QLabel, QTableWidget, QTableWidgetItem, QVBoxLayout, QWidget

from spellhelper.board import EMPTY
from spellhelper.reading import Reading
from spellhelper.render.looks import DOUBT

_PITCH = 30
_HELP = (
    "Click a tile, type what it is, and press Enter.\nA star is E*, a blank #, no tile a full stop."
)


def ask_for_correction(reading: Reading, beside: QWidget) -> str:
    """Show the board as it was read. Gives a correction such as `3,0=Q`, or nothing."""
    board, dialog = reading.board, QDialog(None, Qt.WindowType.WindowStaysOnTopHint)
    dialog.setWindowTitle("Correct a tile")
    table = QTableWidget(board.height, board.width)
    for header in table.horizontalHeader(), table.verticalHeader():
        header.hide()
        header.setDefaultSectionSize(_PITCH)
    table.setFixedSize(board.width * _PITCH + 4, board.height * _PITCH + 4)
    for row, tiles in enumerate(board.tiles):
        for column, tile in enumerate(tiles):
            table.setItem(row, column, item := QTableWidgetItem(str(tile or EMPTY)))
            if (row, column) in reading.doubts:
                item.setBackground(QColor(*DOUBT))
                item.setForeground(QColor("black"))
    table.setCurrentCell(*min(reading.doubts, default=(0, 0)))
    table.itemChanged.connect(dialog.accept)
    layout = QVBoxLayout(dialog)
    layout.addWidget(QLabel(_HELP))
    layout.addWidget(table)
    dialog.move(beside.pos())
    if not dialog.exec():
        return ""
    item = table.currentItem()
    return f"{item.row()},{item.column()}={item.text().strip()}"
