"""The game's moves: those played, and then the plan's or those undone. Choose one to go there."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from spellhelper.desktop.window.game_link import GameLink
from spellhelper.play.game import Game
from spellhelper.play.record import TurnKind
from spellhelper.play.state import GameState
from spellhelper.solver.rules import Move

_TITLES = "", "Word", "Points", "Total", "Note"
_NUMBER, _WORD, _POINTS, _TOTAL, _NOTE = range(5)
_PLAYED = QColor(128, 128, 128)
"""Legible on light and dark alike."""
_LISTED = TurnKind.WORD, TurnKind.UNIDENTIFIED


class _Line(NamedTuple):
    go_before: Callable[[Game], object]
    """Takes the game to the board on which this line's move is made."""
    word: str
    score: int
    move: Move | None = None
    note: str = ""


class MoveList(QTreeWidget):
    def __init__(self, link: GameLink) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setAllColumnsShowFocus(True)
        self._link = link
        self._lines: list[_Line] = []
        self._present = 0
        self.setAccessibleName("Moves")
        self.setHeaderLabels(_TITLES)
        self.header().setMinimumSectionSize(0)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(_NOTE, QHeaderView.ResizeMode.Stretch)
        self.currentItemChanged.connect(lambda *_: self._go(self.currentIndex().row()))

    @property
    def next_move(self) -> Move | None:
        return self._lines[self._present].move if self._lines else None

    def advance(self) -> None:
        self._go(self.currentIndex().row() + 1)

    def show_state(self, state: GameState) -> None:
        lines = self._lines = list(_lines_of(state))
        if len(lines) == 1:  # An end, with nothing before it.
            lines.clear()
        self._present = sum(turn.kind in _LISTED for turn in state.record.turns)
        totals = accumulate(line.score for line in lines)
        with QSignalBlocker(self):
            scrolled = self.verticalScrollBar().value()
            self.clear()
            for index, (line, total) in enumerate(zip(lines, totals, strict=True)):
                is_end = index == len(lines) - 1
                points = f"+{line.score:,}" if line.score else ""
                texts = [
                    "" if is_end else str(index + 1),
                    line.word,
                    points,
                    f"{total:,}",
                    line.note,
                ]
                self.addTopLevelItem(self._item(texts, is_past=index < self._present))
            self.verticalScrollBar().setValue(scrolled)
            self.setCurrentIndex(self.model().index(self._present, 0))

    def _item(self, texts: list[str], *, is_past: bool) -> QTreeWidgetItem:
        item = QTreeWidgetItem(texts)
        for column in _NUMBER, _POINTS, _TOTAL:
            item.setTextAlignment(
                column, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            )
        for column in range(len(texts)) if is_past else ():
            item.setForeground(column, _PLAYED)
        item.setToolTip(_NOTE, texts[_NOTE])
        return item

    def _go(self, row: int) -> None:
        if 0 <= row < len(self._lines):
            self._link.do(self._lines[row].go_before)


def _lines_of(state: GameState) -> Iterator[_Line]:
    """A line for each move, and one for the end."""
    guide = state.guide if state.guide and state.guide.step else None
    turns = state.record.turns + (() if guide else state.undone)
    for index, turn in enumerate(turns):
        if turn.kind in _LISTED:
            word = turn.words[0].upper() if turn.words else "(not identified)"
            yield _Line(partial(Game.go_to, turn=index - 1), word, turn.score, turn.move)
    if guide is None:
        bonus = state.record.rules.bonus(turns[-1].board) if state.record.has_moves else 0
        yield _Line(
            partial(Game.go_to, turn=len(turns) - 1), "End", bonus, note="bonus" * bool(bonus)
        )
        return
    for index, step in list(enumerate(guide.steps))[guide.done :]:
        move = step.move
        note = ", ".join(filter(None, [*step.position.notes(move), step.purpose]))
        yield _Line(partial(Game.go_to_step, done=index), move.word.upper(), move.score, move, note)
    bonus = guide.plan.bonus
    yield _Line(
        partial(Game.go_to_step, done=len(guide.steps)), "End", bonus, note="bonus" * bool(bonus)
    )
