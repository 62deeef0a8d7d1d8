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

from spellhelper.system import usable_cores

_POLL_SECONDS = 0.02
_WARM_UP = "spellhelper.solver.planner.warm_up"

_lock = threading.Lock()
_loading: dict[bool, Future[None]] = {}
"""By whether it is for the rising player."""


def prepare(rising: bool = False) -> Future[None]:
    """Start to load or compile the tower planner or the rising player, and return at once.

    Any thread may call it, at any time. The future ends when the kernels are ready; after a
    failure, the next call starts afresh.
    """
    with _lock:
        loading = _loading.get(rising)
        if loading is None or (loading.done() and loading.exception()):
            loading = _loading[rising] = Future()
            loading.set_running_or_notify_cancel()  # It is shared, so no caller may cancel it.
            threading.Thread(
                target=_load, args=[loading, rising], name="load-planner", daemon=True
            ).start()
        return loading


def is_ready(rising: bool = False) -> bool:
    """Whether a plan would start without waiting for the kernels."""
    loading = _loading.get(rising)
    return bool(loading and loading.done() and not loading.exception())


def wait_until_ready(stop: threading.Event | None, rising: bool = False) -> bool:
    """Whether the kernels became ready before `stop` was set."""
    loading = prepare(rising)
    while not wait([loading], _POLL_SECONDS).done:
        if stop and stop.is_set():
            return False
    loading.result()
    return True


def _load(loading: Future[None], rising: bool) -> None:
    try:
        from spellhelper.solver.jit import NotCachedError, cached_only
        from spellhelper.solver.planner.warm_up import RISING_PARTS, TOWER_PARTS, warm_up

        parts = RISING_PARTS if rising else TOWER_PARTS
        try:
            with cached_only():
                warm_up(parts)
        except NotCachedError:
            _compile_in_children(parts)
            warm_up(parts)
    except Exception as error:
        loading.set_exception(error)
    else:
        loading.set_result(None)


def _compile_in_children(parts: range) -> None:
    """Fill the cache. Whatever the children fail to put there is compiled here afterwards."""
    count = min(len(parts), usable_cores())
    with suppress(OSError):
        children = [_start_child(parts[first::count]) for first in range(count)]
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
