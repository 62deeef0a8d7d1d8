"""One search: its threads, its budget, and the best line so far."""

import queue
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import NamedTuple, TypeVar

import numpy as np

from spellhelper.solver.planner.aims import Aim, ending, fee, reward
from spellhelper.solver.planner.endgame import TOLERANCE
from spellhelper.solver.planner.game import Game, Line, Trie, position_after
from spellhelper.solver.planner.worker import Worker

Result = TypeVar("Result")

STEPS_PER_WORK = 20_000
"""Kernels count their work in steps. This many make one of the caller's units."""
MAX_THREADS = 32
_POLL_SECONDS = 0.01
_GRACE_SECONDS = 0.05
"""However soon it is told to end, a search has this long to find some plan."""


class Budget(NamedTuple):
    """When to end: by `time.monotonic`, by the work done, or when told."""

    deadline: float
    work: float
    threads: int
    stop: threading.Event | None = None


class OutOfBudgetError(Exception):
    """Unwinds a strategy when the search has to end."""


class Search:
    """Jobs run on any thread, but their results are used in order, so threads change nothing."""

    def __init__(
        self,
        game: Game,
        trie: Trie,
        aim: Aim,
        budget: Budget,
        seed: int,
        on_better: Callable[[Line], None],
    ) -> None:
        self.game, self.trie, self.aim = game, trie, aim
        self.random = np.random.default_rng(seed)
        self.work = 0.0
        self.best: Line = ()
        self.best_worth = self.worth(())
        self._budget, self._on_better = budget, on_better
        self._earliest_end = time.monotonic() + _GRACE_SECONDS
        self._halt = np.zeros(1, np.uint8)
        self._idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()
        self._pool = ThreadPoolExecutor(min(budget.threads, MAX_THREADS), "planner")

    def close(self) -> None:
        self._halt[0] = True
        self._pool.shutdown(cancel_futures=True)

    def gain(self, line: Line, aim: Aim | None = None) -> float:
        """What a line's moves are worth, before the worth of where it ends."""
        aim = self.aim if aim is None else aim
        rewarded = line[-1:] if aim.last_word_only else line
        return sum(
            reward(aim, self.trie, step.word, len(step.path), step.score) for step in rewarded
        ) - sum(fee(aim, self.trie, step.word) for step in line)

    def worth(self, line: Line, aim: Aim | None = None) -> float:
        aim = self.aim if aim is None else aim
        return self.gain(line, aim) + ending(self.game, aim, position_after(self.game, line))

    def offer(self, line: Line) -> float:
        """Keep a line if it is the best yet, and return its worth."""
        worth = self.worth(line)
        if worth > self.best_worth + TOLERANCE:
            self.best, self.best_worth = line, worth
            self._on_better(line)
        return worth

    def run(self, jobs: Iterable[Callable[[Worker], Result]]) -> Iterator[Result]:
        """Each job's result in turn. A job that the deadline cuts short gives what it has.

        Raises:
            OutOfBudgetError: It is time to end.
        """
        self._check_budget()
        for future in [self._pool.submit(self._work_on, job) for job in jobs]:
            while not self._halt[0] and not wait([future], _POLL_SECONDS).done:
                self._halt[0] = self._is_late()
            result, steps = future.result()
            self.work += steps / STEPS_PER_WORK
            yield result
            self._check_budget()

    def _is_late(self) -> bool:
        now, stop = time.monotonic(), self._budget.stop
        is_due = now >= self._budget.deadline or bool(stop and stop.is_set())
        return is_due and now >= self._earliest_end

    def _check_budget(self) -> None:
        if self._halt[0] or self._is_late() or self.work >= self._budget.work:
            raise OutOfBudgetError

    def _work_on(self, job: Callable[[Worker], Result]) -> tuple[Result, int]:
        try:
            worker = self._idle.get_nowait()
        except queue.Empty:
            worker = Worker(self.game, self.trie, self._halt)
        worker.work = 0
        outcome = job(worker), worker.work
        self._idle.put(worker)
        return outcome
