"""Making a plan in the background."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from spellhelper.advice import Advice
from spellhelper.errors import SpellHelperError
from spellhelper.play.guidance import Guide
from spellhelper.solver import planner
from spellhelper.solver.planner import GOALS, Plan
from spellhelper.solver.planner import is_ready as is_planner_ready
from spellhelper.solver.planner import prepare as prepare_planner

__all__ = ["GOALS", "PlanJob", "PlanProgress", "PlanRequest", "is_planner_ready", "prepare_planner"]

USUAL_SECONDS = 5.0
SURVIVAL_SECONDS = 0.5
"""Survival is planned afresh at every turn, so it has to be quick."""


class PlanRequest(NamedTuple):
    """The arguments are those of `planner.plan`."""

    goal: str = "score"
    seconds: float | None = None
    work: int | None = None
    seed: int = 0
    threads: int | None = None
    favour: tuple[str, ...] = ()

    @property
    def time(self) -> float:
        return self.seconds or (SURVIVAL_SECONDS if self.goal == "survive" else USUAL_SECONDS)


@dataclass(frozen=True, slots=True)
class PlanProgress:
    request: PlanRequest
    total: int
    """The whole game's, by the best plan so far."""
    words: int = 0
    since: float | None = None
    """When the first plan came, by `time.monotonic`. None until then, as while compiling."""

    @property
    def share(self) -> float:
        """How much of the time has gone, from 0 to 1."""
        spent = 0.0 if self.since is None else time.monotonic() - self.since
        return min(1.0, spent / self.request.time)


class PlanJob:
    """One search on its own thread. `report` is called there with this job when it has news."""

    def __init__(
        self, position: Advice, score: int, request: PlanRequest, report: Callable[[PlanJob], None]
    ) -> None:
        self.position, self.progress = position, PlanProgress(request, score)
        self.outcome: Plan | SpellHelperError | None = None
        self.ended = threading.Event()
        self._score, self._report, self._stop = score, report, threading.Event()
        threading.Thread(target=self._search, name="planner", daemon=True).start()

    def stop(self) -> None:
        """Make the best plan so far the outcome."""
        self._stop.set()

    def guide(self) -> Guide:
        """The outcome, once it has `ended`."""
        if not isinstance(self.outcome, Plan):
            raise self.outcome or SpellHelperError("The search has not ended: wait for it.")
        return Guide(self.position, self.outcome, self.progress.request.goal, 0, self._score)

    def _search(self) -> None:
        request, position = self.progress.request, self.position
        try:
            self.outcome = planner.plan(
                position.reading.board,
                position.lexicon,
                position.rules,
                goal=request.goal,
                seconds=request.time,
                work=request.work,
                seed=request.seed,
                threads=request.threads,
                favour=request.favour,
                on_progress=self._improved,
                stop=self._stop,
            )
        except SpellHelperError as error:
            self.outcome = error
        except RuntimeError:  # Python starts no more workers once the program is ending.
            if not self._stop.is_set():
                raise
        finally:
            self.outcome = self.outcome or SpellHelperError("The planner failed: plan again.")
            self._report(self)
            self.ended.set()

    def _improved(self, plan: Plan) -> None:
        since = self.progress.since or time.monotonic()
        total = self._score + plan.total
        self.progress = replace(self.progress, total=total, words=len(plan.moves), since=since)
        self._report(self)
