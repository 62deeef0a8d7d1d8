"""One search: its threads, its budget, and the best line so far."""

import math
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Any, NamedTuple

import numpy as np

from spellhelper.solver.planner.kernels.encoding import EncodedGame, EncodedTrie, Line
from spellhelper.solver.planner.kernels.worth import TOLERANCE, Objective, worth_of
from spellhelper.solver.planner.strategy.worker import SearchWorker

STEPS_PER_WORK = 20_000
"""Kernels count their work in steps. This many make one of the caller's units."""
MAX_THREADS = 16
_FIXED_WINDOW = 8
"""How many jobs are under way at once for fixed work, where the threads must not matter."""
_POLL_SECONDS = 0.01
_GRACE_SECONDS = 0.05
"""However soon it is told to end, a search has this long to find some plan."""


class Budget(NamedTuple):
    """When to end: by `time.monotonic`, by the work done, or when told."""

    deadline: float
    work: float
    threads: int
    stop: threading.Event | None = None

    def is_late(self) -> bool:
        return time.monotonic() >= self.deadline or bool(self.stop and self.stop.is_set())


class SearchJob(NamedTuple):
    """Work for any thread, and what the calling thread then does with the result."""

    do: Callable[[SearchWorker], Any]
    take: Callable[[Any], object]


class PlanSearch:
    """Runs jobs on its threads. For fixed work it takes their results in order, so it repeats."""

    def __init__(
        self,
        game: EncodedGame,
        trie: EncodedTrie,
        objective: Objective,
        budget: Budget,
        seed: int,
        on_better: Callable[[Line], None],
    ) -> None:
        self.game, self.trie, self.objective = game, trie, objective
        self.random = np.random.default_rng(seed)
        self.work = 0.0
        self.best: Line = ()
        self.best_worth = worth_of(game, trie, objective, ())
        self.proven = False
        self.is_over = False
        """Whether the budget is spent or nothing better is to be had. No job runs after that."""
        self.by_best_word: dict[int, tuple[float, Line]] = {}
        """The best line that was offered for each best word, with its worth."""
        self._budget, self._on_better = budget, on_better
        self._earliest_end = time.monotonic() + _GRACE_SECONDS
        self._halt = np.zeros(1, np.uint8)
        self._idle: queue.SimpleQueue[SearchWorker] = queue.SimpleQueue()
        self._running: dict[Future[tuple[object, int]], SearchJob] = {}
        threads = min(budget.threads, MAX_THREADS)
        self._in_order = budget.work < math.inf
        self._window = _FIXED_WINDOW if self._in_order else 2 * threads
        self._pool = ThreadPoolExecutor(threads, "planner")

    def close(self) -> None:
        self._halt[0] = True
        self._pool.shutdown(cancel_futures=True)

    def offer(self, line: Line) -> None:
        """Keep a line if it is the best yet."""
        worth = worth_of(self.game, self.trie, self.objective, line)
        if line:
            word = max(line, key=lambda step: step.score).word
            self.by_best_word[word] = max((worth, line), self.by_best_word.get(word, (worth, line)))
        if worth > self.best_worth + TOLERANCE:
            self.best, self.best_worth = line, worth
            self._on_better(line)

    def finish(self, *, proven: bool) -> None:
        self.is_over, self.proven = True, proven

    def submit(self, job: SearchJob) -> None:
        """Start a job. If that leaves no room for the next, take a result."""
        if not self.is_over:
            self._running[self._pool.submit(self._work_on, job)] = job
            if len(self._running) == self._window:
                self.take_result()

    def run(self, *jobs: SearchJob) -> None:
        """Do these jobs and all that are under way."""
        for job in jobs:
            self.submit(job)
        while self.take_result():
            pass

    def take_result(self) -> bool:
        """Wait for a job's result, and say if there was one. A job cut short gives what it has."""
        if self.is_over or not self._running:
            return False
        awaited = list(self._running)[: 1 if self._in_order else None]
        while not (done := wait(awaited, _POLL_SECONDS, FIRST_COMPLETED).done):
            self._halt[0] = self._is_late()
        future = next(future for future in awaited if future in done)
        result, steps = future.result()
        self.work += steps / STEPS_PER_WORK
        self._running.pop(future).take(result)
        if self._is_late() or self._halt[0] or self.work >= self._budget.work:
            self.is_over = True
        return True

    def _is_late(self) -> bool:
        now, stop = time.monotonic(), self._budget.stop
        # The first job gives some whole plan, so only being told to stop cuts it short.
        is_due = (self.work > 0 and now >= self._budget.deadline) or bool(stop and stop.is_set())
        return is_due and now >= self._earliest_end

    def _work_on(self, job: SearchJob) -> tuple[object, int]:
        try:
            worker = self._idle.get_nowait()
        except queue.Empty:
            worker = SearchWorker(self.game, self.trie, self._halt)
        before = worker.work
        outcome = job.do(worker), worker.work - before
        self._idle.put(worker)
        return outcome
