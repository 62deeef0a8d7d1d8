"""Word search: any grid and any list, with no game rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFileDialog,
    QFormLayout,
    QPushButton,
    QScrollArea,
    QSpinBox,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from spellhelper.advice import UNCERTAIN
from spellhelper.board import Cell
from spellhelper.desktop.application import plain_label, to_qimage
from spellhelper.desktop.window.jobs import Jobs
from spellhelper.desktop.window.word_list import LENGTH, Row, WordList
from spellhelper.geometry import Lattice
from spellhelper.parsing import read_words
from spellhelper.render.marks import Marks
from spellhelper.render.pen import marks_layer
from spellhelper.solver.grid import BACKENDS, DEFAULT_BACKEND, Matches, WordFinder
from spellhelper.solver.lexicon import Lexicon

PITCH = 40


class GridView(QWidget):
    """Letters of any alphabet, in the system's font. Only the cells in view are painted."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[Sequence[str]] = ()
        self.marks = Marks()

    def set_grid(self, rows: Sequence[Sequence[str]], doubtful: tuple[Cell, ...]) -> None:
        self.rows, self.marks = rows, Marks(doubtful=doubtful)
        self.setFixedSize((len(rows[0]) + 1) * PITCH, (len(rows) + 1) * PITCH)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:  # noqa: N802
        if not self.rows:
            return
        lattice = Lattice(PITCH / 2, PITCH / 2, PITCH, PITCH, len(self.rows), len(self.rows[0]))
        top, left = lattice.cell_at(event.rect().left(), event.rect().top())
        bottom, right = lattice.cell_at(event.rect().right(), event.rect().bottom())
        with QPainter(self) as painter:
            font = painter.font()
            font.setPixelSize(PITCH // 2)
            painter.setFont(font)
            for row, column in product(
                range(max(top, 0), min(bottom + 1, lattice.rows)),
                range(max(left, 0), min(right + 1, lattice.columns)),
            ):
                box, letter = QRect(*lattice.box((row, column))), self.rows[row][column].upper()
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, letter)
            ratio = self.devicePixelRatio()
            painter.scale(1 / ratio, 1 / ratio)
            if drawn := marks_layer(lattice.scaled(ratio), self.marks):
                painter.drawImage(*drawn[1][:2], to_qimage(drawn[0]))


class SearchPage(QSplitter):
    warned = Signal(str)

    def __init__(self, jobs: Jobs, game_words: Callable[[], Lexicon]) -> None:
        super().__init__()
        self._jobs, self._game_words = jobs, game_words
        self._word_file: Path | None = None
        self._matches: Matches | None = None

        self.grid, self._scroller = GridView(), QScrollArea(alignment=Qt.AlignmentFlag.AlignCenter)
        self._scroller.setWidget(self.grid)
        self.words, self.stats = (
            WordList("Paths", LENGTH),
            plain_label("Open, paste or type a grid."),
        )
        self.list_button = QPushButton("The game's list")
        self.backend, self.neighbours = QComboBox(), QComboBox()
        self.backend.addItems(BACKENDS)
        self.backend.setCurrentText(DEFAULT_BACKEND)
        self.neighbours.addItems(["8", "4"])
        self.min_length = QSpinBox(minimum=1)
        self.straight = QCheckBox("Words do not tu&rn")

        form = QFormLayout()
        form.addRow("Word &list", self.list_button)
        form.addRow("&Back end", self.backend)
        form.addRow("&Neighbours", self.neighbours)
        form.addRow("&Minimum length", self.min_length)
        form.addRow("", self.straight)
        side = QWidget()
        layout = QVBoxLayout(side)
        layout.addLayout(form)
        layout.addWidget(self.words, 1)
        layout.addWidget(self.stats)
        self.addWidget(self._scroller)
        self.addWidget(side)
        self.setChildrenCollapsible(False)
        self.setSizes([560, 440])

        self.list_button.clicked.connect(self._ask_for_list)
        self.words.changed.connect(self._mark)
        for signal in (
            self.backend.currentIndexChanged,
            self.neighbours.currentIndexChanged,
            self.min_length.valueChanged,
            self.straight.toggled,
        ):
            signal.connect(self.search)

    def open(self, rows: Sequence[Sequence[str]], doubtful: tuple[Cell, ...] = ()) -> None:
        self.grid.set_grid(rows, doubtful)
        self.search()

    def use_list(self, path: Path | None) -> None:
        self._word_file = path
        self.list_button.setText(path.name.replace("&", "&&") if path else "The game's list")
        self.search()

    def search(self) -> None:
        if not (rows := self.grid.rows):
            return
        file, backend, straight = (
            self._word_file,
            self.backend.currentText(),
            self.straight.isChecked(),
        )
        neighbours, least = int(self.neighbours.currentText()), self.min_length.value()
        doubtful = set(self.grid.marks.doubtful)

        def find() -> tuple[Matches, list[Row]]:
            words = read_words(file, warn=self.warned.emit) if file else self._game_words()
            finder = WordFinder(words, backend=backend)
            matches = finder.paths(rows, neighbours=neighbours, min_length=least, straight=straight)
            found = []
            for word, paths in matches.items():
                unsure = doubtful and not any(map(doubtful.isdisjoint, paths))
                found.append(
                    Row(word, len(paths), f"{len(paths):,}", len(paths), UNCERTAIN * bool(unsure))
                )
            return matches, found

        self.words.set_rows([])
        self.stats.setText("Searching. The first search compiles, and takes longer.")
        self._jobs.start("search", find, lambda result: self._take(*result), self.stats.clear)

    def _take(self, matches: Matches, rows: list[Row]) -> None:
        self._matches, stats = matches, matches.stats
        self.words.set_rows(rows)
        self.stats.setText(
            f"{matches.path_count:,} paths in {stats.search_seconds * 1000:,.1f} ms and "
            f"{stats.visits:,} cell visits. The list takes {stats.bytes:,} bytes."
        )

    def _mark(self) -> None:
        row = self.words.current
        path = self._matches[row.word][self.words.path_index] if row and self._matches else ()
        self.grid.marks = Marks(path=tuple(path), doubtful=self.grid.marks.doubtful)
        self.grid.update()
        for cell in reversed(path):
            self._scroller.ensureVisible((cell[1] + 1) * PITCH, (cell[0] + 1) * PITCH, PITCH, PITCH)

    def _ask_for_list(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self, "Choose a word list, or cancel for the game's")
        self.use_list(Path(name) if name else None)
