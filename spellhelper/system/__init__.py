"""What differs between operating systems: one small module for each, behind `current()`."""

import os
import sys

from spellhelper.system.base import System
from spellhelper.system.linux import Linux
from spellhelper.system.macos import MacOS
from spellhelper.system.windows import Windows

_BY_PLATFORM: dict[str, type[System]] = {"darwin": MacOS, "win32": Windows}
_current = _BY_PLATFORM.get(sys.platform, Linux)()


def current() -> System:
    return _current


def usable_cores() -> int:
    """The number of cores that this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
