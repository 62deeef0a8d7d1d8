"""Searching for a plan in the background."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from typing import NamedTuple

from spellhelper.errors import SpellHelperError
from spellhelper.play.guide import Guide
from spellhelper.play.position import Position
from spellhelper.play.rules_choice import rules_for
from spellhelper.solver import planner
from spellhelper.solver.planner import Plan
from spellhelper.solver.planner import prepare as prepare_planner

__all__ = ["GOALS", "PlanRequest", "PlanSearch", "prepare_planner"]

GOALS = {
    "score": "Highest score",
    "clear": "A clear board",
    "best-word": "The best word",
    "longest-word": "The longest word",
    "survive": "Survival",
}
"""The planner's goals, with their titles."""
USUAL_SECONDS = 5.0
LONGEST_SECONDS = 60
"""The most that a front end offers. Only `--time` asks for more."""
TURN_WORK = 200
RUSH_WORK = 50
"""A rising game is planned afresh at every turn, and Rush has a clock."""
_HEAD_START_SECONDS = 0.3
"""Loading the planner holds the GIL, so the best word gets this long to be drawn first."""


class PlanRequest(NamedTuple):
    """The arguments are those of `planner.plan`. With no `seconds` or `work`, the usual amount."""

    goal: str = "score"
    seconds: float | None = None
    work: int | None = None
    seed: int = 0
    threads: int | None = None

    def sized_for(self, position: Position, seconds: float = USUAL_SECONDS) -> PlanRequest:
        if self.seconds or self.work:
            return self
        if position.rules.rises or self.goal == "survive":
            return self._replace(work=RUSH_WORK if position.rules.mode == "rush" else TURN_WORK)
        return self._replace(seconds=seconds)


class PlanSearch:
    """One search on its own thread. `report` is called there whenever the search has news.

    `favour` are long words to look at first. It starts once the search `after` has ended.
    """

    def __init__(
        self,
        position: Position,
        request: PlanRequest,
        report: Callable[[PlanSearch], object] = lambda _: None,
        favour: Sequence[str] = (),
        after: PlanSearch | None = None,
    ) -> None:
        self.position, self.request = position, request.sized_for(position)
        self._rules = rules = position.rules
        if request.goal == "survive" and not rules.rises:
            self._rules = rules_for(position.reading, rules, "puzzle")
        self.best: Guide | None = None
        """The best plan so far."""
        self.error: SpellHelperError | None = None
        self.is_running = True
        self._report, self._stop = report, threading.Event()
        self._thread = threading.Thread(
            target=self._run, args=[favour, after], name="plan", daemon=True
        )
        self._thread.start()

    @property
    def is_under_way(self) -> bool:
        """False while the planner loads or compiles."""
        return planner.is_ready(self._rules.rises)

    def stop(self) -> None:
        """End the search with its best plan so far. That takes a moment."""
        self._stop.set()

    def wait(self, seconds: float | None = None) -> bool:
        """Whether the search has ended, and reported that, within this long."""
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def _run(self, favour: Sequence[str], after: PlanSearch | None) -> None:
        if after:
            after.wait()
        if not self.is_under_way:
            self._stop.wait(_HEAD_START_SECONDS)
        position, plan = self.position, None
        try:
            plan = planner.plan(
                position.board,
                position.lexicon,
                self._rules,
                **self.request._asdict(),
                favour=favour,
                on_progress=self._take,
                stop=self._stop,
            )
        except SpellHelperError as error:
            self.error = error
        except RuntimeError:  # Python starts no more workers once the program is ending.
            if not self._stop.is_set():
                raise
        finally:
            if not (plan or self.error):
                self.error = SpellHelperError("The planner failed: plan again.")
            self._take(plan, is_final=True)

    def _take(self, plan: Plan | None, is_final: bool = False) -> None:
        board, rules = self.position.board, self.position.rules
        self.best = Guide(board, rules, plan, self.request.goal) if plan else None
        self.is_running = not is_final
        self._report(self)
