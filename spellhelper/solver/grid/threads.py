"""Sharing out a search among threads."""

from collections.abc import Callable, Iterable
from numbers import Integral
from typing import TypeVar

from spellhelper.errors import InputError
from spellhelper.solver.cores import usable_cores

Job = TypeVar("Job")
Result = TypeVar("Result")


def thread_count(asked: int | None, worthwhile: int) -> int:
    """What the caller asked for, or else as many as are worthwhile, up to one a core."""
    if asked is None:
        return min(usable_cores(), worthwhile) if worthwhile > 1 else 1
    if not isinstance(asked, Integral) or asked < 1:
        raise InputError(f"A search cannot use {asked!r} threads: give 1 or more.")
    return int(asked)


def in_threads(work: Callable[[Job], Result], jobs: Iterable[Job], threads: int) -> list[Result]:
    """The results in the jobs' order. An error or an interrupt drops the jobs not yet begun."""
    if threads == 1:
        return [work(job) for job in jobs]
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    try:
        return list(pool.map(work, jobs))
    finally:
        pool.shutdown(cancel_futures=True)
