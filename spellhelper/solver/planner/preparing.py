"""Get the kernels ready in the background.

Compiling holds the GIL for long stretches, so child processes do it, side by side, and fill the
cache. This process only loads the result.
"""

import atexit
import os
import subprocess
import sys
import threading
from concurrent.futures import Future, wait
from contextlib import suppress

from spellhelper.solver.cores import usable_cores

_POLL_SECONDS = 0.02
_WARM_UP = "spellhelper.solver.planner.strategy.warm_up"

_lock = threading.Lock()
_loading: Future[None] | None = None


def prepare() -> Future[None]:
    """Start to load or compile the kernels, unless that is under way or done, and return at once.

    Any thread may call it. The future ends when they are ready; after a failure, it starts afresh.
    """
    global _loading
    with _lock:
        if _loading is None or (_loading.done() and _loading.exception()):
            _loading = Future()
            _loading.set_running_or_notify_cancel()  # It is shared, so no caller may cancel it.
            threading.Thread(
                target=_load, args=[_loading], name="load-planner", daemon=True
            ).start()
        return _loading


def is_ready() -> bool:
    """Whether a plan would start without waiting for the kernels."""
    loading = _loading
    return bool(loading and loading.done() and not loading.exception())


def wait_until_ready(stop: threading.Event | None) -> bool:
    """Whether the kernels became ready before `stop` was set."""
    loading = prepare()
    while not wait([loading], _POLL_SECONDS).done:
        if stop and stop.is_set():
            return False
    loading.result()
    return True


def _load(loading: Future[None]) -> None:
    try:
        from spellhelper.solver.jit import NotCachedError, cached_only
        from spellhelper.solver.planner.strategy.warm_up import PARTS, warm_up

        try:
            with cached_only():
                warm_up()
        except NotCachedError:
            _compile_in_children(len(PARTS))
            warm_up()
    except Exception as error:
        loading.set_exception(error)
    else:
        loading.set_result(None)


def _compile_in_children(parts: int) -> None:
    """Fill the cache. Whatever the children fail to put there is compiled here afterwards."""
    count = min(parts, usable_cores())
    with suppress(OSError):
        children = [_start_child(range(first, parts, count)) for first in range(count)]
        for child in children:
            child.wait()


def _start_child(parts: range) -> subprocess.Popen[bytes]:
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", _WARM_UP, *map(str, parts)],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    atexit.register(child.kill)
    return child
