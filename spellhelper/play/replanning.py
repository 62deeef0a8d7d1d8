"""Keeping a game supplied with a plan: one search at a time, and another when that is outdated."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial

from spellhelper.errors import SpellHelperError
from spellhelper.parsing.text import Warn, ignore
from spellhelper.play.guidance import Guide
from spellhelper.play.planning import PlanJob, PlanProgress, PlanRequest
from spellhelper.play.record import Course, GameRecord
from spellhelper.play.state import GameState


class PlanKeeper:
    """The searches of one `Game`, which holds `lock` around every call but `stop` and `wait`.

    Args:
        state: Gives the game's present state, or None while no board is open.
        report: Called under the lock when `progress` changes, with the plan if a search made one.
        warn: Hears why a search failed, if nobody waits for it.
    """

    def __init__(
        self,
        lock: AbstractContextManager[object],
        state: Callable[[], GameState | None],
        report: Callable[[Course | None], None],
        warn: Warn,
    ) -> None:
        self._lock, self._state, self._report, self._warn = lock, state, report, warn
        self._job: PlanJob | None = None
        """The search under way."""
        self._latest_job: PlanJob | None = None
        self._request: PlanRequest | None = None
        self._always = False

    @property
    def progress(self) -> PlanProgress | None:
        return self._job.progress if self._job else None

    def start(self, state: GameState, request: PlanRequest, *, is_awaited: bool = False) -> None:
        self.drop()
        self._request = request
        earlier = (course.plan.best_move for course in state.record.courses[:1])
        request = request._replace(favour=tuple(move.word for move in earlier if move))
        hear = partial(self._hear, ignore if is_awaited else self._warn)
        self._job = self._latest_job = PlanJob(state.position, state.record.score, request, hear)
        self._report(None)

    def always(self, request: PlanRequest) -> None:
        self._request, self._always = request, True
        self.catch_up()

    def catch_up(self) -> None:
        """After a turn: if the game is always to have a plan, see that it has."""
        if self._always:
            self._plan_if_needed()

    @contextmanager
    def keeping(self) -> Iterator[None]:
        """Plan again after a change that takes the game off its plan, or outdates a search."""
        state = self._state()
        guide = state.guide if state else None
        if guide and not self._job and not self._always:
            self._request = self.last_request(guide.goal)
        had_plan = self._job or self._always or (guide and guide.step)
        try:
            yield
        finally:
            if had_plan:
                self._plan_if_needed()

    def last_request(self, goal: str) -> PlanRequest:
        return self._request if self._request and self._request.goal == goal else PlanRequest(goal)

    def stop(self) -> None:
        """End the search with its best plan so far."""
        if job := self._job:
            job.stop()

    def wait(self, seconds: float) -> Guide | None:
        job = self._latest_job
        assert job, "No plan has been asked for."
        return job.guide() if job.ended.wait(seconds) else None

    def drop(self) -> None:
        """End the search, and do without its plan."""
        self.stop()
        self._job = None

    def drop_if_outdated(self, record: GameRecord) -> None:
        """Call before the game takes this record."""
        state = self._state()
        if self._job and not (state and _plan_inputs(state.record) == _plan_inputs(record)):
            self.drop()

    def close(self) -> None:
        self._always = False
        self.drop()

    def _plan_if_needed(self) -> None:
        state = self._state()
        if state and self._request and not self._job:
            guide = state.guide
            is_on_plan = guide and guide.step and guide.goal == self._request.goal
            if not is_on_plan and state.has_word:
                self.start(state, self._request)

    def _hear(self, warn: Warn, job: PlanJob) -> None:
        with self._lock:
            if job is not self._job:
                return
            outcome, start, course = job.outcome, job.position, None
            self._job = None if outcome else job
            if isinstance(outcome, SpellHelperError):
                self._always = False
                warn(outcome.message)
            elif outcome and outcome.moves:
                course = Course(
                    job.progress.request.goal, start.reading.board, outcome, start.rules
                )
            self._report(course)


def _plan_inputs(record: GameRecord) -> tuple[object, ...]:
    return record.board, record.rules, record.vetoed, record.played
