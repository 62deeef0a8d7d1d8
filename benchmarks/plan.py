"""The planner's totals for fixed work, which repeat under any load, and its start-up and memory.

python -m benchmarks.plan [towers] [search] [first] [process] [--work 10000]
"""

import argparse
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import psutil

from benchmarks.common import ROOT, SHARED, verdict
from benchmarks.plan_boards import puzzmo_words, random_board, real_board, references
from benchmarks.side_by_side import run_in
from spellhelper import Tile, load_lexicon
from spellhelper.solver.planner import plan
from spellhelper.solver.planner.api import greedy_plan
from spellhelper.solver.rules import PLUS, PUZZMO

FIRST_PLAN = """
import json, os, sys, spellhelper
def cpu(): return sum(os.times()[:4])
spellhelper.load_lexicon()
started, times = cpu(), []
board = spellhelper.Board.from_text("......... " * 2 + "TARSENILO DPEMCGUAE SINORETAB " * 3)
spellhelper.plan(board, mode=sys.argv[1], work=1, on_progress=lambda _: times.append(cpu()))
print(json.dumps([times[0] - started, cpu() - started]))
"""


def towers(work: int) -> None:
    """Real Puzzmo towers, beside the best public planner's recorded totals."""
    lexicon, results = puzzmo_words(), []
    for name, (peer, _) in references().items():
        found = plan(real_board(name), lexicon, PUZZMO, work=work, threads=1)
        print(f"{name:32}{found.total:7,}{found.tiles_left:3} left   peer {peer:,}", flush=True)
        results.append((found.total, peer, found.total >= peer, not found.tiles_left))
    totals, peers, ahead, cleared = zip(*results, strict=True)
    print(f"Mean {statistics.mean(totals):,.0f}, peer {statistics.mean(peers):,.0f}; ", end="")
    print(f"ahead on {sum(ahead)} and cleared {sum(cleared)} of {len(results)}")


def search(work: int) -> None:
    """Random Search boards, with a twentieth of the work, beside the best word as they stand."""
    lexicon, rules, planned, at_once = load_lexicon(), PLUS.in_mode("search"), [], []
    for seed in range(20):
        board = random_board(seed, 7, 7, stars=0)
        letter = tile.letter if (tile := board[3, 3]) and tile.is_letter else "E"
        board = board.with_tile((3, 3), Tile(letter, star=True))
        planned.append(plan(board, lexicon, rules, work=work // 20, threads=1).total)
        at_once.append(greedy_plan(board, lexicon, rules).total)
    print(f"Search: mean {statistics.mean(planned):,.0f}, at once {statistics.mean(at_once):,.0f}")


def first(_: int) -> None:
    """The CPU time until a new install reports a greedy plan, and until it has compiled."""
    for mode in "tower", "puzzle":
        with tempfile.TemporaryDirectory() as folder:
            no_caches = shutil.ignore_patterns("__pycache__")
            shutil.copytree(ROOT / "spellhelper", Path(folder, "spellhelper"), ignore=no_caches)
            ((greedy, compiled),) = run_in(Path(folder), ["-c", FIRST_PLAN, mode])
        print(f"{mode}: a plan after {greedy:.1f} s of CPU, compiled after {compiled:.1f} s")


def process(_: int) -> None:
    """The whole command: how long past its time it runs, and its peak memory."""
    board = SHARED / "boards/puzzmo-20250316.txt"
    command = [sys.executable, "-m", "spellhelper", "plan", str(board), "--json", "--time"]
    subprocess.run([*command, "0.1"], capture_output=True, check=True)
    for seconds in 1, 60:
        started, peak = time.monotonic(), 0
        running = psutil.Popen([*command, str(seconds)], stdout=subprocess.DEVNULL)
        while running.poll() is None:
            peak = max(peak, running.memory_info().rss)
            time.sleep(0.02)
        if running.returncode:
            raise SystemExit("The plan command failed.")
        late = time.monotonic() - started - seconds
        verdict(f"Past --time {seconds}", f"{late:.2f} s", "1 s", late <= 1)
    verdict("Peak memory at --time 60", f"{peak / 1e6:.0f} MB", "1,000 MB", peak < 1e9)


PARTS: dict[str, Callable[[int], None]] = {
    part.__name__: part for part in (towers, search, first, process)
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the planner.")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--work", type=int, default=10_000)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part is called {unknown.pop()}")
    for name in options.parts or PARTS:
        PARTS[name](options.work)


if __name__ == "__main__":
    main()
