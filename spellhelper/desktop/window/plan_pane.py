"""Planning in the background, and the list of the game's moves, played and planned."""

from __future__ import annotations

import threading
from functools import partial

from PySide6.QtCore import QElapsedTimer, QTimer, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QListWidget,
    QProgressBar,
    QPushButton,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from spellhelper.advice import Advice
from spellhelper.desktop.application import plain_label
from spellhelper.desktop.window.jobs import Jobs
from spellhelper.desktop.window.timeline import Timeline
from spellhelper.render.wording import plan_summary
from spellhelper.solver import planner

_TICK_MS = 100


class PlanPane(QWidget):
    plan_wanted = Signal()
    planned = Signal(object)
    moment_chosen = Signal(int)
    activated = Signal()

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self._stop: threading.Event | None = None
        self._best: tuple[Advice, planner.Plan] | None = None
        self._moments: list[int] = []
        self._clock, self._ticker = QElapsedTimer(), QTimer(self, interval=_TICK_MS)
        self._ticker.timeout.connect(self._tick)

        self.goal = QComboBox()
        self.goal.addItems(planner.GOALS)
        self.goal.setAccessibleName("Goal")
        self.seconds = QSpinBox(suffix=" s", minimum=1, maximum=600, value=10)
        self.seconds.setAccessibleName("Time")
        self.button = QPushButton("Pla&n")
        self.button.clicked.connect(
            lambda: self.cancel() if self._stop else self.plan_wanted.emit()
        )
        self.progress = QProgressBar(textVisible=False)
        self.progress.hide()
        self.summary = plain_label("A plan finds a whole game, worth far more than each best word.")
        self.steps = QListWidget()
        self.steps.setAccessibleName("Moves")
        self.steps.currentRowChanged.connect(self._choose)
        self.steps.activated.connect(self.activated)

        controls = QHBoxLayout()
        for widget in self.goal, self.seconds, self.button:
            controls.addWidget(widget)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(controls)
        for part in self.progress, self.summary, self.steps:
            layout.addWidget(part)

    def start(self, position: Advice) -> None:
        self.abandon()
        stop = self._stop = threading.Event()
        goal, seconds = self.goal.currentText(), self.seconds.value()

        def tell(text: str, plan: planner.Plan | None = None) -> None:
            if self._stop is stop:
                self.summary.setText(text)
                self._best = (position, plan) if plan else None
                if plan and not self._clock.isValid():
                    self._clock.start()

        def improved(plan: planner.Plan) -> None:
            self._jobs.post(partial(tell, f"Best so far: {position.points(plan.total)}", plan))

        def search() -> planner.Plan:
            from spellhelper.solver.jit import on_compile

            notice = partial(tell, "Compiling the fast search. This happens only once.")
            with on_compile(lambda: self._jobs.post(notice)):
                return planner.plan(
                    position.reading.board,
                    position.lexicon,
                    position.rules,
                    goal=goal,
                    seconds=seconds,
                    on_progress=improved,
                    stop=stop,
                )

        self.button.setText("Ca&ncel")
        self.summary.setText("Planning.")
        self.progress.show()
        self._clock.invalidate()
        self._ticker.start()
        self._tick()
        self._jobs.start("plan", search, partial(self._finish, position), self.abandon)

    def cancel(self) -> None:
        """Stop planning, and keep the best plan so far."""
        best = self._best
        self.abandon()
        if best:
            self._finish(*best)
        self.summary.setText(f"Cancelled. {self.summary.text()}".strip())

    def abandon(self) -> None:
        """Stop planning and keep nothing, as when the board has changed."""
        if self._stop:
            self._stop.set()
            self._stop = self._best = None
            self._jobs.drop("plan")
            self._ticker.stop()
            self.progress.hide()
            self.summary.clear()
            self.button.setText("Pla&n")

    def show_timeline(self, timeline: Timeline) -> None:
        """List the moves. Each row stands for the position before its move; the last, the end."""
        lines: list[str] = []
        total, self._moments = 0, []
        for before, (_, move) in enumerate(timeline.moments[1:]):
            if move:
                total += move.score
                position = timeline.position_at(before)
                notes = "".join(f"  ({note})" for note in position.notes(move))
                gain = f"+{position.points(move.score)} = {total:,}"
                lines.append(f"{len(lines) + 1}. {move.word.upper()}   {gain}{notes}")
                self._moments.append(before)
        self._moments.append(len(timeline.moments) - 1)
        self.steps.blockSignals(True)
        self.steps.clear()
        self.steps.addItems([*lines, "End"] if lines else [])
        self.steps.setCurrentRow(sum(moment < timeline.index for moment in self._moments))
        self.steps.blockSignals(False)

    def _finish(self, position: Advice, plan: planner.Plan) -> None:
        notes = [plan_summary(position, plan)]
        if plan.risky:
            notes.append(f"The game may refuse {', '.join(plan.risky).upper()}.")
        self.summary.setText(" ".join(notes))
        self.planned.emit(plan)

    def _choose(self, row: int) -> None:
        if row >= 0:  # Later, because the list is rebuilt and must not be in mid-signal.
            self._jobs.post(partial(self.moment_chosen.emit, self._moments[row]))

    def _tick(self) -> None:
        timed = self._clock.isValid()
        self.progress.setMaximum(self.seconds.value() * 1000 if timed else 0)
        self.progress.setValue(min(self._clock.elapsed(), self.progress.maximum()) if timed else 0)
