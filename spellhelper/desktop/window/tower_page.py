"""The game: a board, its words, and the moves played or planned."""

from __future__ import annotations

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSplitter, QTabWidget, QVBoxLayout, QWidget

from spellhelper.advice import Advice, saved_tiles
from spellhelper.board import Cell, Tile
from spellhelper.desktop.application import plain_label
from spellhelper.desktop.window.board_view import BoardView
from spellhelper.desktop.window.jobs import Jobs
from spellhelper.desktop.window.plan_pane import PlanPane
from spellhelper.desktop.window.timeline import Timeline
from spellhelper.desktop.window.word_list import NUMBER, Row, WordList
from spellhelper.errors import IllegalMoveError
from spellhelper.render.marks import Marks
from spellhelper.solver.moves import all_moves
from spellhelper.solver.planner import Plan
from spellhelper.solver.rules import Move

_HOW_TO_PLAY = "Drag a word to play it. Click a tile to see its words or to correct it."
_HOW_TO_CORRECT = "Type a letter, * for a star, # for a blank, or a digit for a minimum length."


class TowerPage(QSplitter):
    changed = Signal()
    warned = Signal(str)
    ban_wanted = Signal(str)

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self.timeline: Timeline | None = None
        self._moves: list[Move] = []
        self._paths: dict[str, list[Move]] = {}

        self.board, self.help, self.score = BoardView(), plain_label(), plain_label()
        self.words, self.plan = WordList("Score", NUMBER), PlanPane(jobs)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.addTab(self.words, "Wor&ds")
        self.tabs.addTab(self.plan, "Plan and &moves")
        self.play_button, self.ban_button = QPushButton("&Play word"), QPushButton("&Ban word")
        self.help.setMinimumHeight(2 * self.fontMetrics().lineSpacing())

        left, right = QWidget(), QWidget()
        board_side, list_side, buttons = QVBoxLayout(left), QVBoxLayout(right), QHBoxLayout()
        board_side.addWidget(self.board, 1)
        board_side.addWidget(self.help)
        list_side.addWidget(self.score)
        list_side.addWidget(self.tabs, 1)
        list_side.addLayout(buttons)
        buttons.addWidget(self.play_button)
        buttons.addWidget(self.ban_button)
        self.addWidget(left)
        self.addWidget(right)
        self.setChildrenCollapsible(False)
        self.setSizes([560, 440])

        self.board.cell_selected.connect(self._list_words)
        self.board.tile_typed.connect(self._correct)
        self.board.path_dragged.connect(self._play_path)
        for signal in self.words.changed, self.tabs.currentChanged:
            signal.connect(self._mark)
        for signal in self.words.activated, self.plan.activated, self.play_button.clicked:
            signal.connect(self.play_selected)
        self.ban_button.clicked.connect(self._ban_selected)
        self.plan.plan_wanted.connect(self.start_plan)
        self.plan.planned.connect(self._take_plan)
        self.plan.moment_chosen.connect(self.go_to)
        self._mark()

    @property
    def selected_move(self) -> Move | None:
        if self.timeline and self.tabs.currentWidget() is self.plan:
            return next(iter(self.timeline.future), None)
        row = self.words.current
        return self._paths[row.word][self.words.path_index] if row else None

    @property
    def listed(self) -> tuple[Move, ...]:
        """The selected move, then the best path of each other word in the list."""
        first = [self.selected_move] if self.selected_move else []
        rest = (self._paths[word][0] for word in self.words.words)
        return (*first, *(move for move in rest if not first or move.word != first[0].word))

    def open(self, position: Advice) -> None:
        self.timeline = Timeline(position)
        self.board.selected = None
        self.plan.summary.clear()
        self.tabs.setCurrentWidget(self.words)
        self.refresh()

    def refresh(self, after: Move | None = None) -> None:
        """Show the timeline's present position, and find its words."""
        if not self.timeline:
            return
        position = self.timeline.position
        board = position.reading.board
        self.plan.abandon()
        self.plan.show_timeline(self.timeline)
        self.board.set_board(board, position.rules.name, after)
        self._take_moves([])
        self._jobs.start(
            "words", lambda: all_moves(board, position.lexicon, position.rules), self._take_moves
        )
        self.changed.emit()

    def go_to(self, index: int) -> None:
        if timeline := self.timeline:
            forward = timeline.future[:1] if index == timeline.index + 1 else []
            timeline.go_to(index)
            self.refresh(*forward)

    def step(self, count: int) -> None:
        """Undo, or redo."""
        if self.timeline:
            self.go_to(self.timeline.index + count)

    def play_selected(self) -> None:
        if move := self.selected_move:
            self._play(move)

    def start_plan(self) -> None:
        if self.timeline:
            position = self.timeline.position
            if position.cautions():
                self.warned.emit(f"{'. '.join(position.cautions())}. One wrong tile ruins a plan.")
            self.tabs.setCurrentWidget(self.plan)
            self.plan.start(position)

    def _take_plan(self, plan: Plan) -> None:
        assert self.timeline
        self.timeline.set_future(plan.moves)
        self.plan.steps.setFocus()
        self.refresh()

    def _play(self, move: Move) -> None:
        assert self.timeline
        if move not in self.timeline.future[:1]:
            self.plan.summary.clear()
        self.timeline.play(move)
        self.board.selected = None
        self.refresh(move)

    def _play_path(self, path: tuple[Cell, ...]) -> None:
        assert self.timeline
        position = self.timeline.position
        try:
            move = position.rules.move(position.reading.board, path)
        except IllegalMoveError as error:
            self.warned.emit(str(error))
            return
        if move.word in position.lexicon:
            self._play(move)
        else:
            self.warned.emit(f"{move.word.upper()} is not in the word list, or is already played.")

    def _correct(self, cell: Cell, tile: Tile | None) -> None:
        assert self.timeline
        reading = self.timeline.position.reading
        if tile != reading.board[cell] or cell in reading.doubts:
            self.timeline.correct(cell, tile)
            self.plan.summary.clear()
            self.refresh()

    def _ban_selected(self) -> None:
        if move := self.selected_move:
            self.ban_wanted.emit(move.word)

    def _take_moves(self, moves: list[Move]) -> None:
        self._moves = moves
        self._list_words()

    def _list_words(self) -> None:
        """List every word, or those through the selected tile."""
        if not self.timeline:
            return
        position, cell = self.timeline.position, self.board.selected
        paths: dict[str, list[Move]] = {}
        for move in self._moves:
            if cell is None or cell in move.path:
                paths.setdefault(move.word, []).append(move)
        self._paths = paths
        rows = [
            Row(
                word,
                best.score,
                position.points(best.score),
                1 + len(others),
                ", ".join(position.notes(best)),
            )
            for word, (best, *others) in paths.items()
        ]
        self.words.set_rows(rows)
        self.help.setText(_tile_help(position, cell))
        bonus = position.rules.bonus(position.reading.board)
        extra = f" (+{bonus:,} bonus at the end)" * bool(bonus)
        self.score.setText(
            f"Score {position.points(self.timeline.score)}{extra}. {position.rules_line}."
        )

    def _mark(self) -> None:
        move = self.selected_move
        self.play_button.setEnabled(move is not None)
        self.ban_button.setEnabled(move is not None)
        if self.timeline:
            position = self.timeline.position
            marks = Marks.of(position.reading, move)
            if self.tabs.currentWidget() is self.plan:
                saved = saved_tiles(position.reading.board, position.rules, self.timeline.future)
                marks = replace(marks, saved=saved)
            self.board.set_marks(marks)


def _tile_help(position: Advice, cell: Cell | None) -> str:
    if cell is None:
        return _HOW_TO_PLAY
    if doubt := position.reading.doubts.get(cell):
        return f"This tile is doubtful {doubt}. {_HOW_TO_CORRECT}"
    return f"Showing the words through this tile; Esc shows all. {_HOW_TO_CORRECT}"
