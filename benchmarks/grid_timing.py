"""How the word-grid benchmarks time things on a noisy machine."""

import math
import time
from collections.abc import Callable

ROUNDS = 7


def milliseconds(
    action: Callable[[], object], repeats: int = 1, clock: Callable[[], float] = time.perf_counter
) -> float:
    """The least time of some runs. Freeing the result is not counted."""
    best = math.inf
    for _ in range(repeats):
        started = clock()
        result = action()
        best = min(best, clock() - started)
        del result
    return 1000 * best


def in_turn(*measures: Callable[[], float]) -> list[float]:
    """The best of each measure over interleaved rounds, so that all meet the same load."""
    rounds = [[measure() for measure in measures] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]
