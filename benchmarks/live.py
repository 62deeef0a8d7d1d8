"""How quickly the overlay follows a game, and what it costs, under Xvfb at 1920x1080.

    python -m benchmarks.live [--changes N] [--checkout FOLDER]

A hint's delay runs from the game's last animation frame until our marks are on the screen.
"""

import argparse
import os
import statistics
import tempfile
import time
from contextlib import closing
from itertools import count

import psutil

from benchmarks.common import ROOT, verdict
from benchmarks.plan_boards import random_board
from benchmarks.rig.desktop import Desktop, Program, wait_for
from spellhelper.capture.screen import count_hue
from spellhelper.geometry import Box
from spellhelper.render.looks import MARK_COLOUR
from spellhelper.storage import HOME_VARIABLE

MAX_DELAY_MS = 150
MAX_IDLE_PERCENT = 5
MAX_GROWTH_MB = 10
IDLE_SECONDS = 20
WARM_SHARE = 0.2
"""Memory is compared from this far in, when the bounded caches have filled."""


def idle_percent(helper: Program) -> float:
    process = psutil.Process(helper.process.pid)
    time.sleep(2)
    return float(process.cpu_percent(IDLE_SECONDS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--changes", type=int, default=1000)
    parser.add_argument("--checkout", default=ROOT, help="measure another commit's helper")
    options, seeds = parser.parse_args(), count()
    changes = options.changes
    delays: dict[str, list[float]] = {"a word": [], "a new game": []}
    megabytes, exact = [], 0
    with tempfile.TemporaryDirectory() as home:
        os.environ[HOME_VARIABLE] = home
        with closing(Desktop()) as desktop:
            game = desktop.game()
            box = Box(*game.ask(board=str(random_board(next(seeds))), at=[600, 100])["box"])
            helper = desktop.spellhelper(
                "capture", "--json", PYTHONSAFEPATH="1", PYTHONPATH=str(options.checkout)
            )
            hint, idle = helper.next(), idle_percent(helper)
            for _ in range(changes):
                if hint["moves"]:
                    kind, state = "a word", game.ask(play=hint["moves"][0]["path"])
                else:
                    kind, state = "a new game", game.ask(board=str(random_board(next(seeds))))
                hint = helper.next()
                if hint["moves"]:
                    wait_for(lambda: count_hue(desktop.grab(box), MARK_COLOUR) > 50, 0.003)
                    delays[kind].append(1000 * (time.monotonic() - state["time"]))
                exact += (hint["board"]["rows"], hint["score"]) == (state["rows"], state["score"])
                megabytes.append(psutil.Process(helper.process.pid).memory_info().rss / 1e6)

    for kind, times in delays.items():
        if times:
            slow = sorted(times)[len(times) * 95 // 100]
            print(f"After {kind}: median {statistics.median(times):.0f} ms, 95% {slow:.0f} ms")
    median = statistics.median(delay for times in delays.values() for delay in times)
    verdict("Median delay", f"{median:.0f} ms", f"{MAX_DELAY_MS} ms", median <= MAX_DELAY_MS)
    verdict(
        "A still board", f"{idle:.1f}% of a core", f"{MAX_IDLE_PERCENT}%", idle < MAX_IDLE_PERCENT
    )
    start, window = int(changes * WARM_SHARE), max(1, changes // 20)
    early, late = map(statistics.median, (megabytes[start : start + window], megabytes[-window:]))
    growth = f"{early:.0f} MB after {start} changes, {late:.0f} MB after {changes}"
    verdict(
        "Memory", f"{megabytes[0]:.0f} MB at first, {growth}", "flat", late - early < MAX_GROWTH_MB
    )
    verdict("Boards and scores exact", f"{exact} of {changes}", "all", exact == changes)


if __name__ == "__main__":
    main()
