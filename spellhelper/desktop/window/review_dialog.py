"""The review of the window's game, turn by turn."""

from __future__ import annotations

import threading
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPixmap
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QProgressBar,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from spellhelper.desktop.application import plain_label
from spellhelper.desktop.window.banner import Banner
from spellhelper.desktop.window.board_view import BoardView
from spellhelper.desktop.window.dialogs import ask_where_to_save
from spellhelper.desktop.window.jobs import Jobs, describe
from spellhelper.play.review import Review, ReviewedTurn, keep_accuracy, review_game
from spellhelper.play.state import GameState
from spellhelper.play.store import GameStore
from spellhelper.render.marks import Marks
from spellhelper.render.pictures import save_picture
from spellhelper.render.review import named, summary_lines, turn_headline
from spellhelper.render.review_picture import GRADE_COLOURS, review_picture
from spellhelper.words.definitions import meaning

_SWATCH = 12


class ReviewDialog(QDialog):
    def __init__(self, parent: QWidget, state: GameState, store: GameStore) -> None:
        super().__init__(parent)
        self.setWindowTitle("Review")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.review: Review | None = None
        self.banner = Banner()
        self.jobs = Jobs(lambda error: self.banner.complain(describe(error)))
        self.board, self.turns = BoardView(), QListWidget()
        self.board.setEnabled(False)
        self.board.set_board(state.record.turns[0].board, state.record.rules.name)
        self.turns.setAccessibleName("Turns")
        self.progress = QProgressBar(textVisible=False)
        self.summary, self.about = plain_label("Judging each move."), plain_label()
        self.better_button = QPushButton("Show the &better move", autoDefault=False)
        self.better_button.setCheckable(True)
        self.better_button.setEnabled(False)
        self.save_button = QPushButton("&Save picture…", autoDefault=False)
        self.save_button.setEnabled(False)
        self._lay_out()
        self.resize(parent.window().size() * 0.9)

        self.turns.currentRowChanged.connect(self._show_turn)
        self.better_button.toggled.connect(self._show_turn)
        self.save_button.clicked.connect(self._ask_to_save)
        stop = threading.Event()
        self.finished.connect(self.jobs.close)
        self.finished.connect(lambda _: stop.set())
        post, set_bar = self.jobs.post, self.progress.setValue

        def judge() -> Review:
            def report(share: float) -> None:
                post(partial(set_bar, round(100 * share)))

            review = review_game(state.record, state.lexicon, on_progress=report, stop=stop)
            keep_accuracy(store, state.record, review)
            return review

        self.jobs.start("review", judge, self._take, self.progress.hide)

    def save(self, path: Path) -> None:
        if review := self.review:
            self.jobs.queue(
                lambda: save_picture(review_picture(review), path),
                lambda _: self.banner.tell(f"Saved {path}"),
            )

    def _lay_out(self) -> None:
        self.about.setMinimumHeight(7 * self.fontMetrics().lineSpacing())
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        buttons, side, body = QHBoxLayout(), QVBoxLayout(), QHBoxLayout()
        buttons.addWidget(self.better_button)
        buttons.addWidget(self.save_button)
        for part in self.summary, self.progress, self.turns, self.about:
            side.addWidget(part, part is self.turns)
        side.addLayout(buttons)
        body.addWidget(self.board, 1)
        body.addLayout(side, 1)
        layout = QVBoxLayout(self)
        layout.addLayout(body, 1)
        layout.addWidget(self.banner)

    def _take(self, review: Review) -> None:
        self.review = review
        self.summary.setText("\n".join(summary_lines(review)))
        self.banner.warn(*review.warnings)
        for turn in review.turns:
            swatch = QPixmap(_SWATCH, _SWATCH)
            colour = GRADE_COLOURS.get(turn.grade)
            swatch.fill(QColor(*colour) if colour else Qt.GlobalColor.transparent)
            grade = f" ({turn.grade})" * turn.is_costly
            item = QListWidgetItem(swatch, turn_headline(review, turn) + grade, self.turns)
            font = item.font()
            font.setBold(turn in review.key_turns)
            item.setFont(font)
        self.save_button.setEnabled(True)
        self.turns.setCurrentRow(next(iter(review.key_turns), review.turns[0]).number - 1)
        self.turns.setFocus()

    def _show_turn(self) -> None:
        assert self.review
        turn = self.review.turns[self.turns.currentRow()]
        self.better_button.setEnabled(turn.better is not None)
        move = turn.better if turn.better and self.better_button.isChecked() else turn.move
        path, cleared = (move.path, move.cleared) if move else ((), ())
        self.board.set_board(turn.board, self.review.rules.name)
        self.board.set_marks(Marks(path, cleared, tuple(turn.doubtful)))
        self.about.setText(
            "\n".join(
                [*_verdict(self.review, turn), f"{move.word.upper()}: {meaning(move.word)}"]
                if move
                else []
            )
        )

    def _ask_to_save(self) -> None:
        if path := ask_where_to_save(self, "Save a picture of the review", "review.png"):
            self.save(path)


def _verdict(review: Review, turn: ReviewedTurn) -> list[str]:
    rivals = {"Better": turn.better, "Best word": turn.best, "Best everyday word": turn.everyday}
    listed = (f"{name}: {named(review, turn, move)}." for name, move in rivals.items() if move)
    return [" ".join(listed), *(reason.text for reason in turn.reasons)]
