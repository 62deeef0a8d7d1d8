"""Asking for a plan, and weighing it before the first step: its best word, risk and rivals."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import (
    QComboBox,
    QGridLayout,
    QGroupBox,
    QHBoxLayout,
    QProgressBar,
    QPushButton,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from spellhelper.desktop.application import plain_label
from spellhelper.desktop.window.banner import CAUTION_STYLE, Banner
from spellhelper.desktop.window.game_link import GameLink
from spellhelper.desktop.window.move_list import MoveList
from spellhelper.desktop.window.word_commands import get_wordnik
from spellhelper.play.game import Game
from spellhelper.play.guidance import Guide
from spellhelper.play.planning import GOALS, USUAL_SECONDS, PlanRequest, is_planner_ready
from spellhelper.play.state import GameState
from spellhelper.play.word_choice import WORDNIK_OFFER
from spellhelper.render.wording import plan_summary

_TICK_MS = 100
_BAR_STEPS = 1000
_MOST_ALTERNATIVES = 3
_INVITATION = "A plan finds a whole game, worth far more than each best word."


class PlanPane(QWidget):
    def __init__(self, link: GameLink, banner: Banner) -> None:
        super().__init__()
        self._link, self._banner = link, banner
        self._was_planning = False
        self._ticker = QTimer(self, interval=_TICK_MS)

        self.goal = QComboBox()
        self.goal.addItems(GOALS)
        self.goal.setAccessibleName("Goal")
        self.seconds = QSpinBox(suffix=" s", minimum=1, maximum=600, value=round(USUAL_SECONDS))
        self.seconds.setAccessibleName("Time")
        self.button = QPushButton("Pla&n")
        self.button.setEnabled(False)
        self.offer = QGroupBox("Before the first plan")
        self.accept_button = QPushButton("Get Wordnik's &list and plan")
        self.decline_button = QPushButton("N&o, plan without it")
        self.progress = QProgressBar(textVisible=False)
        self.summary, self.risk = plain_label(_INVITATION), plain_label()
        self.risk.setStyleSheet(CAUTION_STYLE)
        self.choices = QGroupBox("Other plans")
        self.veto_button = QPushButton()
        self.alternatives = [
            (plain_label(), QPushButton(f"Take &{number}"))
            for number in range(1, _MOST_ALTERNATIVES + 1)
        ]
        self.moves = MoveList(link)
        self.setFocusProxy(self.moves)
        self._lay_out()

        link.progressed.connect(self._show_progress)
        self._ticker.timeout.connect(self._show_progress)
        self.button.clicked.connect(self._start_or_stop)
        self.accept_button.clicked.connect(lambda: get_wordnik(link, banner, self._plan))
        self.decline_button.clicked.connect(
            lambda: link.do(Game.decline_wordnik, lambda _: self._plan())
        )
        self.veto_button.clicked.connect(self._veto)
        for index, (_, button) in enumerate(self.alternatives):
            button.clicked.connect(partial(self._choose, index))

    @property
    def request(self) -> PlanRequest:
        return PlanRequest(self.goal.currentText(), self.seconds.value())

    def start(self) -> None:
        """Plan, unless the offer of a better word list has to be answered first."""
        if self._link.state and self._link.state.offers_wordnik:
            self.accept_button.setFocus()
        else:
            self._plan()

    def show_state(self, state: GameState) -> None:
        is_planning = state.planning is not None
        guide = None if is_planning else state.guide
        self.button.setText("Stop, a&nd keep the best" if is_planning else "Pla&n")
        self.button.setEnabled(is_planning or not state.offers_wordnik)
        self.offer.setVisible(state.offers_wordnik)
        self.progress.setVisible(is_planning)
        self.summary.setText(_summary(state, has_words=bool(self._link.paths())))
        cautions = [
            f"{caution}: a wrong tile ruins a plan." for caution in state.position.cautions()
        ]
        risks = [guide.risk, *cautions] if guide else cautions
        self.risk.setText("\n".join(filter(None, risks)))
        self.risk.setVisible(any(risks))
        self._show_choices(guide)
        self.moves.show_state(state)
        if self._was_planning and guide and self.isVisible():
            self.moves.setFocus()
        elif self._was_planning and not (is_planning or guide):
            self.summary.setText("The search ended before it found a plan. Plan again.")
        self._was_planning = is_planning

    def _lay_out(self) -> None:
        controls, offer = QHBoxLayout(), QGridLayout(self.offer)
        for widget in self.goal, self.seconds, self.button:
            controls.addWidget(widget)
        offer.addWidget(plain_label(WORDNIK_OFFER), 0, 0, 1, 2)
        offer.addWidget(self.accept_button, 1, 0)
        offer.addWidget(self.decline_button, 1, 1)
        choices = QGridLayout(self.choices)
        choices.setColumnStretch(0, 1)
        choices.setVerticalSpacing(2)
        for row, (label, button) in enumerate(self.alternatives):
            choices.addWidget(label, row, 0)
            choices.addWidget(button, row, 1)
        choices.addWidget(self.veto_button, _MOST_ALTERNATIVES, 0, 1, 2)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 4, 0, 0)
        layout.addLayout(controls)
        for part in self.offer, self.progress, self.summary, self.risk, self.choices:
            layout.addWidget(part)
            part.setVisible(part is self.summary)
        layout.addWidget(self.moves, 1)

    def _show_choices(self, guide: Guide | None) -> None:
        self.choices.setVisible(guide is not None and not guide.done)
        if guide:
            self.veto_button.setText(f"&Veto {guide.best_word.upper()}, and plan again")
            others = iter(guide.alternatives)
            for label, button in self.alternatives:
                other = next(others, None)
                label.setText(_rival(other) if other else "")
                label.setVisible(other is not None)
                button.setVisible(other is not None)

    def _show_progress(self) -> None:
        state = self._link.latest
        if not (state and (progress := state.planning)):
            self._ticker.stop()
            return
        self._ticker.start()
        self.progress.setMaximum(0 if progress.since is None else _BAR_STEPS)
        self.progress.setValue(round(progress.share * _BAR_STEPS))
        if progress.since is not None:
            self.summary.setText(f"Best so far: {state.position.points(progress.total)}")
        elif is_planner_ready():
            self.summary.setText("Planning.")
        else:
            self.summary.setText("Compiling the fast search. This happens only once.")

    def _start_or_stop(self) -> None:
        if self._was_planning:
            self._link.do(Game.stop_planning)
        else:
            self.start()

    def _plan(self) -> None:
        request = self.request
        self._link.do(lambda game: game.start_plan(request))

    def _choose(self, index: int, _checked: bool = False) -> None:
        self._link.do(lambda game: game.choose_plan(index))

    def _veto(self) -> None:
        assert self._link.state and self._link.state.guide
        word = self._link.state.guide.best_word
        self._link.do(lambda game: game.veto(word))


def _summary(state: GameState, *, has_words: bool) -> str:
    if guide := state.guide:
        summary = plan_summary(guide)
        return f"{summary}\nBest word: {guide.headline}."
    if state.record.played and not has_words:
        return "No word is left. Review shows how the game went."
    if state.record.courses:
        return "The game is off its plan. Undo goes back to it, or plan again from here."
    return _INVITATION


def _rival(guide: Guide) -> str:
    total = guide.start.points(guide.total)
    return f"{total} with {guide.best_word.upper()}{', which may be refused' * bool(guide.risk)}"
