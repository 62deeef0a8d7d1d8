"""The planner beside another checkout of the project, such as a release.

    python -m benchmarks.plan_beside CHECKOUT [first] [work] [1s] [10s]

`first` times the first plan of a new install, for one checkout after the other, and the longest
that another thread is held up meanwhile. The others plan the real towers with
Wordnik's list, with both checkouts running at once on one thread each: for a fixed 1,000 units of
work, which gives the same totals under any load, or for 1 s or 10 s.
"""

import argparse
import json
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.common import ROOT, verdict
from benchmarks.side_by_side import run_in, run_side_by_side

ROUNDS = 2

FIRST_PLAN = """
import json, os, threading, time
import spellhelper
from spellhelper import Board

board = Board.from_text(" ".join(["TARSENILO", "DPEMCGUAE", "SINORETAB"] * 4))
thread = threading.Thread(target=lambda: spellhelper.plan(board, work=1), daemon=True)
thread.start()
held = 0
while thread.is_alive():
    before = time.monotonic()
    time.sleep(0.01)
    held = max(held, time.monotonic() - before)
assert spellhelper.plan(board, work=1).moves
print(json.dumps([sum(os.times()[:4]), held]))
"""

TOTALS = """
import json, sys
from benchmarks.plan_boards import puzzmo_words, real_board, references
from spellhelper import plan

lexicon, boards = puzzmo_words(), [real_board(name) for name in references()]
plan(boards[0], lexicon=lexicon, work=1)
for seed in range(int(sys.argv[2])):
    for board in boards:
        print(plan(board, lexicon=lexicon, threads=1, seed=seed, **json.loads(sys.argv[1])).total)
"""


def first_plan(checkout: Path) -> tuple[float, float, float]:
    """Seconds of waiting, of CPU, and of the longest hold-up, for a copy with no caches."""
    with tempfile.TemporaryDirectory() as folder:
        no_caches = shutil.ignore_patterns("__pycache__")
        shutil.copytree(checkout / "spellhelper", Path(folder, "spellhelper"), ignore=no_caches)
        started = time.monotonic()
        ((cpu, held),) = run_in(Path(folder), ["-c", FIRST_PLAN])
        return time.monotonic() - started, cpu, held


def first(other: Path, rounds: int) -> None:
    runs = [(first_plan(ROOT), first_plan(other)) for _ in range(rounds)]
    ours, theirs = (min(side) for side in zip(*runs, strict=True))
    for name, (wait, cpu, held) in ("this checkout", ours), ("the other", theirs):
        print(f"{name:16}{wait:5.1f} s, with {cpu:.1f} s of CPU; longest hold-up {held:.2f} s")
    share = ours[0] / theirs[0]
    verdict("Wait for the first plan, of the other's", f"{share:.0%}", "50%", share <= 0.5)


def totals(limit: dict[str, int], other: Path, rounds: int) -> None:
    run_side_by_side([ROOT, other], ["-c", TOTALS, "{}", "0"])  # So that neither starts late.
    outputs = run_side_by_side([ROOT, other], ["-c", TOTALS, json.dumps(limit), str(rounds)])
    ours, theirs = map(statistics.mean, outputs)
    verdict(f"Real towers, mean for {limit}", f"{ours:,.0f}", f"{theirs:,.0f}", ours >= theirs)


PARTS: dict[str, Callable[[Path, int], None]] = {
    "first": first,
    "work": partial(totals, {"work": 1000}),
    "1s": partial(totals, {"seconds": 1}),
    "10s": partial(totals, {"seconds": 10}),
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the planner beside another checkout.")
    parser.add_argument("checkout", type=Path)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part is called {unknown.pop()}")
    for name in options.parts or PARTS:
        PARTS[name](options.checkout, options.rounds)


if __name__ == "__main__":
    main()
