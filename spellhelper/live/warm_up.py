"""Compiling the widest word list and the planner before they are needed, once for each install.

It takes a process of its own at the lowest priority, so that no hint waits for it.
"""

import atexit
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from spellhelper.errors import SpellHelperError
from spellhelper.play.planning import prepare_planner
from spellhelper.play.word_choice import WordChoice
from spellhelper.storage import cache_dir, write_atomically


def warm_up(words: WordChoice, *, planner: bool) -> None:
    """Return once the list that explains any move is loaded. The planner may still be compiling."""
    with suppress(SpellHelperError, OSError):  # Whatever needs them will report it.
        if not stamp().exists():
            child = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, *["planner"] * planner],
                env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
            )
            atexit.register(child.terminate)
            assert child.stdout
            child.stdout.read(1)
        _ = words.widest


def stamp() -> Path:
    """A file whose presence says that all is compiled."""
    return cache_dir() / f"compiled-{Path(__file__).stat().st_mtime_ns:x}"


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(19)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Its own children then end too.
    WordChoice(vocabulary="all")
    os.write(1, b".")
    if "planner" in sys.argv:
        for rising in False, True:
            prepare_planner(rising).result()
        write_atomically(stamp(), b"")
