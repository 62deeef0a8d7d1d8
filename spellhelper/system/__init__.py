"""What differs between operating systems: one small module for each, behind `current()`."""

import sys

from spellhelper.system.base import System
from spellhelper.system.linux import Linux
from spellhelper.system.macos import MacOS
from spellhelper.system.windows import Windows

_BY_PLATFORM: dict[str, type[System]] = {"darwin": MacOS, "win32": Windows}
_current = _BY_PLATFORM.get(sys.platform, Linux)()


def current() -> System:
    return _current
