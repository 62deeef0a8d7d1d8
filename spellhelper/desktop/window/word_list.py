"""A list of words that can be sorted and filtered, with a step through each word's paths."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QPushButton,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from spellhelper.desktop.application import plain_label

Index: TypeAlias = QModelIndex | QPersistentModelIndex
WORD, LENGTH, NUMBER, NOTES = range(4)
_ROOT = QModelIndex()


class Row(NamedTuple):
    word: str
    number: int
    """What the word is ranked by: its score, or how many paths it has."""
    shown_number: str
    paths: int
    notes: str = ""

    @property
    def length(self) -> int:
        """The spaces and hyphens of a phrase do not count."""
        return len(self.word) - self.word.count(" ") - self.word.count("-")


_SORT_KEYS: dict[int, Callable[[Row], Any]] = {
    WORD: lambda row: row.word,
    LENGTH: lambda row: (row.length, row.number),
    NUMBER: lambda row: (row.number, row.length),
    NOTES: lambda row: (row.notes, row.number),
}


class _Model(QAbstractTableModel):
    def __init__(self, number_title: str) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self._titles = "Word", "Length", number_title, "Note"

    def rowCount(self, parent: Index = _ROOT) -> int:  # noqa: N802
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, _parent: Index = _ROOT) -> int:  # noqa: N802
        return len(self._titles)

    def headerData(self, section: int, _orientation: Qt.Orientation, role: int = 0) -> str | None:  # noqa: N802
        return self._titles[section] if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> object:
        if role == Qt.ItemDataRole.TextAlignmentRole and index.column() in (LENGTH, NUMBER):
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        row = self.rows[index.row()]
        return (row.word.upper(), row.length, row.shown_number, row.notes)[index.column()]


class WordList(QWidget):
    changed = Signal()
    """Another word, or another of its paths, is selected."""
    activated = Signal()

    def __init__(self, number_title: str, sort_by: int) -> None:
        super().__init__()
        self.path_index = 0
        self._rows: Sequence[Row] = ()
        self._model = _Model(number_title)
        self.filter = QLineEdit(placeholderText="Filter: text, or a regex such as ^un.*s$")
        self.filter.setClearButtonEnabled(True)
        self.filter.setAccessibleName("Filter")
        self.table = QTableView()
        self.table.setAccessibleName("Words")
        self.table.setModel(self._model)
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.setTabKeyNavigation(False)
        self.table.setShowGrid(False)
        self.table.setWordWrap(False)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        header, em = self.table.horizontalHeader(), self.fontMetrics().horizontalAdvance("M")
        header.setHighlightSections(False)
        header.setSortIndicatorShown(True)
        header.setSectionResizeMode(NOTES, QHeaderView.ResizeMode.Stretch)
        for column, ems in (WORD, 13), (LENGTH, 7), (NUMBER, 7):
            header.resizeSection(column, ems * em)
        self.setFocusProxy(self.table)
        self.summary = plain_label()
        self.next_path = QPushButton()
        self.next_path.clicked.connect(self.step_path)

        self.footer = QHBoxLayout()
        self.footer.addWidget(self.summary, 1)
        self.footer.addWidget(self.next_path)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.filter)
        layout.addWidget(self.table, 1)
        layout.addLayout(self.footer)

        self.filter.textChanged.connect(self._refresh)
        self.filter.returnPressed.connect(self.table.setFocus)
        header.sortIndicatorChanged.connect(self._refresh)
        self.table.selectionModel().currentRowChanged.connect(lambda *_: self._show_path(0))
        self.table.activated.connect(self.activated)
        self.sort_by(sort_by)
        self._refresh()

    @property
    def words(self) -> list[str]:
        """The words shown, in order."""
        return [row.word for row in self._model.rows]

    @property
    def current(self) -> Row | None:
        index = self.table.currentIndex()
        return self._model.rows[index.row()] if index.isValid() else None

    def set_rows(self, rows: Sequence[Row]) -> None:
        self._rows = rows
        self._refresh()

    def sort_by(self, column: int) -> None:
        order = Qt.SortOrder.AscendingOrder if column == WORD else Qt.SortOrder.DescendingOrder
        self.table.horizontalHeader().setSortIndicator(column, order)

    def step_path(self) -> None:
        if (row := self.current) and row.paths:
            self._show_path((self.path_index + 1) % row.paths)

    def _refresh(self) -> None:
        text, header = self.filter.text().strip(), self.table.horizontalHeader()
        try:
            wanted, problem = re.compile(text, re.IGNORECASE), ""
        except (re.error, OverflowError, RecursionError):
            wanted, problem = re.compile(re.escape(text), re.IGNORECASE), " (unfinished regex)"
        self._model.beginResetModel()
        self._model.rows = sorted(
            (row for row in self._rows if wanted.search(row.word)),
            key=_SORT_KEYS[header.sortIndicatorSection()],
            reverse=header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder,
        )
        self._model.endResetModel()
        share = f"{len(self._model.rows):,} of " * bool(text)
        self.summary.setText(f"{share}{len(self._rows):,} words{problem}")
        self.table.setCurrentIndex(self._model.index(0, 0))
        self._show_path(0)

    def _show_path(self, index: int) -> None:
        self.path_index, paths = index, max(1, self.current.paths) if self.current else 1
        self.next_path.setText(f"Pat&h {index + 1} of {paths:,}")
        self.next_path.setEnabled(paths > 1)
        self.changed.emit()
