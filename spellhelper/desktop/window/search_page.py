"""Word search: any grid and any list, with no game rules."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QInputDialog,
    QPushButton,
    QSpinBox,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from spellhelper.advice import UNCERTAIN
from spellhelper.board import Cell
from spellhelper.desktop.application import plain_label
from spellhelper.desktop.window.banner import Banner
from spellhelper.desktop.window.dialogs import TextDialog
from spellhelper.desktop.window.game_link import GameLink
from spellhelper.desktop.window.grid_view import GridView
from spellhelper.desktop.window.jobs import Jobs
from spellhelper.desktop.window.picture_view import PictureView
from spellhelper.desktop.window.word_list import LENGTH, Row, WordList
from spellhelper.play import grids
from spellhelper.play.grids import Findings, GridOptions, PuzzleGrid
from spellhelper.render.marks import Marks
from spellhelper.words.definitions import define, meaning

_OUR_LIST = "The game's list"
_HOW_TO_LIST = "One word or phrase a line. Leave it empty for the game's list."
_our_words = lru_cache(maxsize=1)(grids.PuzzleWords.ours)


class SearchPage(QSplitter):
    def __init__(self, jobs: Jobs, link: GameLink, banner: Banner) -> None:
        super().__init__()
        self._jobs, self._link, self._banner = jobs, link, banner
        self.grid: PuzzleGrid | None = None
        self._choice: grids.PuzzleWords | None = None
        """None for the game's list."""
        self._findings: Findings | None = None
        self._typed_words = ""
        self._shows_picture = False

        self.picture, self.view = PictureView(), GridView()
        self.words = WordList("Paths", LENGTH)
        self.about, self.stats = plain_label(), plain_label("Open, paste or type a grid.")
        self.list_name = plain_label(_OUR_LIST)
        self.backend, self.neighbours = QComboBox(), QComboBox()
        self.backend.addItems(grids.BACKENDS)
        self.backend.setCurrentText(grids.DEFAULT_BACKEND)
        self.neighbours.addItems(["8", "4"])
        self.min_length = QSpinBox(minimum=1)
        self.straight = QCheckBox("Words do not tu&rn")
        self.ignore_accents = QCheckBox("Ignore &accents")
        self.words_only = QCheckBox("Words &only")
        self._lay_out()

        self.words.changed.connect(self._mark)
        self.view.sheet.cell_double_clicked.connect(self._ask_to_correct)
        for signal in (
            self.backend.currentIndexChanged,
            self.neighbours.currentIndexChanged,
            self.min_length.valueChanged,
            self.straight.toggled,
            self.ignore_accents.toggled,
            self.words_only.toggled,
        ):
            signal.connect(self.search)
        banner.add_remedy(
            "maybe-square", "Make it a square", partial(self._change, PuzzleGrid.squared)
        )
        banner.add_remedy(
            "accents", "Ignore accents", partial(self.ignore_accents.setChecked, True)
        )
        banner.add_remedy("too-many-paths", "Words only", partial(self.words_only.setChecked, True))

    def open(self, grid: PuzzleGrid) -> None:
        self.grid = grid
        self.view.set_rows(grid.rows)
        self.show_picture(self._shows_picture)
        self.search()

    def show_picture(self, wanted: bool) -> None:
        self._shows_picture, grid = wanted, self.grid
        if wanted and grid and grid.reading and grid.picture is not None:
            self.picture.set_picture(grid.picture, grid.reading)
            self.picture.show()
        else:
            self.picture.hide()

    def use_file(self, path: Path) -> None:
        self._jobs.start("list", partial(grids.PuzzleWords.from_file, path), self._use)

    def use_typed(self, text: str) -> None:
        self._typed_words = text
        if text.strip():
            self._jobs.start(
                "list", partial(grids.PuzzleWords.from_text, text, "Typed list"), self._use
            )
        else:
            self._use(None)

    def search(self) -> None:
        if not (grid := self.grid):
            return
        choice = self._choice
        options = GridOptions(
            neighbours=int(self.neighbours.currentText()),
            min_length=self.min_length.value(),
            straight=self.straight.isChecked(),
            ignore_accents=self.ignore_accents.isChecked(),
            words_only=self.words_only.isChecked(),
            backend=self.backend.currentText(),
        )

        def find(words: grids.PuzzleWords) -> tuple[Findings, list[Row]]:
            found = grids.search_grid(grid, words, options)
            counts = {word: len(paths) for word, paths in found.words.items()}
            return found, [
                Row(word, n, f"{n:,}" * bool(n), n, UNCERTAIN * (word in found.doubtful))
                for word, n in counts.items()
            ]

        def start(words: grids.PuzzleWords) -> None:
            self._jobs.start(
                "search", partial(find, words), lambda got: self._take(*got), self.stats.clear
            )

        self._jobs.drop("search")
        self._findings = None
        self.words.set_rows([])
        self.stats.setText("Searching. The first search compiles, and takes longer.")
        self._link.do(lambda game: choice or _our_words(game.words.lexicon), start)

    def _lay_out(self) -> None:
        lists, ticks, form = QHBoxLayout(), QHBoxLayout(), QFormLayout()
        lists.addWidget(self.list_name, 1)
        for title, ask in ("Fi&le…", self._ask_for_file), ("T&ype…", self._ask_for_words):
            button = QPushButton(title)
            button.clicked.connect(ask)
            lists.addWidget(button)
        for tick in self.straight, self.ignore_accents, self.words_only:
            ticks.addWidget(tick)
        form.addRow("Word list", lists)
        form.addRow("&Back end", self.backend)
        form.addRow("&Neighbours", self.neighbours)
        form.addRow("&Minimum length", self.min_length)
        form.addRow(ticks)
        left, right = QWidget(), QWidget()
        views, layout = QVBoxLayout(left), QVBoxLayout(right)
        views.addWidget(self.picture, 1)
        views.addWidget(self.view, 1)
        self.picture.hide()
        layout.addLayout(form)
        layout.addWidget(self.words, 1)
        layout.addWidget(self.about)
        layout.addWidget(self.stats)
        self.about.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.addWidget(left)
        self.addWidget(right)
        self.setChildrenCollapsible(False)
        self.setSizes([690, 470])

    def _use(self, choice: grids.PuzzleWords | None) -> None:
        self._choice = choice
        self.list_name.setText(Path(choice.name).name if choice else _OUR_LIST)
        self.search()

    def _take(self, findings: Findings, rows: list[Row]) -> None:
        self._findings, stats = findings, findings.stats
        self.words.set_rows(rows)
        self._banner.warn(*findings.warnings)
        missing = f"Not found {grids.some_of(findings.missing)}\n" * bool(findings.missing)
        paths = f"{findings.path_count:,} paths in " * bool(findings.path_count)
        self.stats.setText(
            f"{missing}{paths}{stats.search_seconds * 1000:,.1f} ms and {stats.visits:,} cell "
            f"visits. The list takes {stats.bytes:,} bytes."
        )

    def _mark(self) -> None:
        row, found = self.words.current, self._findings
        path = found.words[row.word][self.words.path_index] if row and row.paths and found else ()
        marks = Marks.of_doubts(self.grid.doubts if self.grid else {}, tuple(path))
        self.view.set_marks(marks)
        self.picture.set_marks(marks)
        self.about.setText(
            f"{row.word.upper()}: {meaning(row.word)}" if row and define(row.word) else ""
        )

    def _change(self, change: Callable[[PuzzleGrid], PuzzleGrid]) -> None:
        if self.grid:
            self._jobs.queue(partial(change, self.grid), self.open)

    def _ask_to_correct(self, cell: Cell) -> None:
        assert self.grid
        label, letters = "Its letters, or # for none", self.grid.rows[cell[0]][cell[1]]
        text, agreed = QInputDialog.getText(self, "Correct a tile", label, text=letters)
        if agreed:
            self._change(lambda grid: grid.corrected(cell, text))

    def _ask_for_file(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Choose a word list")[0]:
            self.use_file(Path(name))

    def _ask_for_words(self) -> None:
        dialog = TextDialog(self, "Words to find", _HOW_TO_LIST, self._typed_words)
        if dialog.exec():
            self.use_typed(dialog.editor.toPlainText())
