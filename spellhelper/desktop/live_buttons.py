"""The buttons of the live control window. Each shows only while it has something to do."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QMenu, QPushButton, QWidget

from spellhelper.desktop.application import plain_label
from spellhelper.live.coach import Coach
from spellhelper.live.hint import Hint
from spellhelper.play.word_choice import WORDNIK_OFFER


class LiveButtons(QWidget):
    correction_wanted = Signal()

    def __init__(self, coach: Coach, *, has_overlay: bool) -> None:
        super().__init__()
        self._coach = coach
        self.offer = self._offer()
        self.more = self._button("One &more letter", coach.reveal)
        self.add = self._button("&Add the word", coach.add_unlisted)
        self.review = self._button("Re&view this game", coach.review)
        self.veto = self._button("&Veto the best word", coach.veto)
        self.plans = QPushButton("&Other plans")
        self.plans.setMenu(QMenu(self.plans))
        self.back = self._button("&Back", coach.go_back)
        self.done = self._button("I playe&d it", coach.advance)
        self.other = self._button("&Next word", coach.choose)
        self.refuse = self._button("Game &refused it", coach.refuse)
        self.correct = QPushButton("&Correct a tile")
        self.correct.clicked.connect(self.correction_wanted)
        self.side = self._button("Move the pane&l", coach.move_panel)
        self.pause = self._button("&Pause", coach.toggle_pause)
        rows = (
            [self.more],
            [self.add],
            [self.review],
            [self.veto, self.plans],
            [self.back, self.done],
            [self.other, self.refuse],
            [self.correct, self.side] if has_overlay else [self.correct],
            [self.pause, self._button("&Quit", coach.quit)],
        )
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for row, buttons in enumerate(rows):
            for column, button in enumerate(buttons):
                grid.addWidget(button, row, column, 1, 2 // len(buttons))
        for button in self.back, self.done:
            button.setHidden(has_overlay)
        self._show_offers(None)

    def suit(self, hint: Hint | None, *, paused: bool) -> None:
        """`hint` is None while no board is in view."""
        has_word = bool(hint and hint.move)
        for button in self.other, self.refuse:
            button.setEnabled(has_word and not (hint and hint.is_silent))
        for button in self.more, self.veto, self.add:
            button.setEnabled(hint is not None)
        self.correct.setEnabled(hint is not None)
        self.pause.setText("Resu&me" if paused else "&Pause")
        if hint:
            self._show_offers(hint)

    def _show_offers(self, hint: Hint | None) -> None:
        plan = hint.plan if hint and hint.revealed is None else None
        self.offer.setVisible(bool(hint and hint.offers_wordnik))
        self.more.setVisible(bool(hint and hint.move and hint.revealed is not None))
        self.more.setText("Nudge &me" if hint and hint.is_silent else "One &more letter")
        self.review.setVisible(bool(hint and hint.is_over and hint.played))
        self.add.setVisible(bool(hint and hint.unlisted))
        self.add.setText(f"&Add {((hint and hint.unlisted) or '').upper()} to my words")
        for button in self.veto, self.plans:
            button.setVisible(bool(plan and plan.step == 1))
        self.plans.setEnabled(bool(plan and plan.others))
        self.plans.menu().clear()
        for index, other in enumerate(plan.others if plan else ()):
            choose = partial(self._coach.game.choose_plan, index)
            self.plans.menu().addAction(other, partial(self._coach.request, choose))

    def _offer(self) -> QFrame:
        offer = QFrame(self, frameShape=QFrame.Shape.StyledPanel)
        grid = QGridLayout(offer)
        grid.addWidget(plain_label(WORDNIK_OFFER), 0, 0, 1, 2)
        grid.addWidget(self._button("&Get the list", self._coach.get_wordnik), 1, 0)
        grid.addWidget(self._button("No &thanks", self._coach.game.decline_wordnik), 1, 1)
        return offer

    def _button(self, text: str, command: Callable[[], None]) -> QPushButton:
        button = QPushButton(text)
        button.clicked.connect(lambda: self._coach.request(command))
        return button
