"""The planner's totals, time and memory, and the plot of score against time.

    python -m benchmarks.plan [towers] [random] [plus] [others] [process]

With no names it runs every part, which takes about 12 minutes. `towers` draws the plot.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil

from benchmarks.common import IMAGES, SHARED, verdict
from benchmarks.plan_boards import (
    puzzmo_words,
    random_board,
    real_board,
    references,
)
from spellhelper.board import Board
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.moves import best_moves
from spellhelper.solver.planner import Plan, plan
from spellhelper.solver.rules import CLASSIC, PLUS, PUZZMO, Rules

PLOT = IMAGES / "plan-score.png"
SECONDS = 10


def describe(name: str, found: Plan, notes: str = "") -> None:
    peak = max(found.moves, key=lambda move: move.score)
    stars = f"{peak.word} {peak.score:,}"
    print(f"{name:32}{found.total:7,}{found.tiles_left:3} left  {stars:32}{notes}", flush=True)


def at_least(name: str, figure: float, target: float) -> None:
    verdict(name, f"{figure:,.0f}", f"{target:,.0f}", figure >= target)


def traced(board: Board, lexicon: Lexicon) -> tuple[Plan, list[tuple[float, int]]]:
    """A plan, and when each better total came."""
    started, trace = time.monotonic(), [(0.0, 0)]

    def note(better: Plan) -> None:
        trace.append((time.monotonic() - started, better.total))

    return plan(board, lexicon, PUZZMO, seconds=SECONDS, on_progress=note), trace


def towers(lexicon: Lexicon) -> None:
    plans, traces, quick, ahead = [], [], [], 0
    for name, (peer, reference) in references().items():
        found, trace = traced(real_board(name), lexicon)
        quick.append(plan(real_board(name), lexicon, PUZZMO, seconds=1).total)
        describe(name, found, f"1 s {quick[-1]:6,}  reference {reference:6,}  peer {peer:,}")
        plans.append(found)
        traces.append(trace)
        ahead += found.total >= peer
    peer_mean, reference_mean = np.mean(list(references().values()), axis=0)
    at_least("Real towers, mean at 10 s", statistics.mean(p.total for p in plans), 11_500)
    at_least("Real towers, not below the peer", ahead, len(plans))
    at_least("Real towers, cleared", sum(not p.tiles_left for p in plans), 12)
    at_least("Real towers, mean at 1 s", statistics.mean(quick), peer_mean + 1)
    plot(traces, {"best public planner, 20 s": peer_mean, "reference plans, 20 s": reference_mean})


def plot(traces: Sequence[Sequence[tuple[float, int]]], marks: dict[str, float]) -> None:
    from matplotlib.figure import Figure

    times = np.geomspace(0.03, SECONDS, 200)
    totals = np.array(
        [[max(total for at, total in trace if at <= now) for now in times] for trace in traces]
    )
    figure = Figure(figsize=(7.5, 4.5), layout="constrained")
    axes = figure.subplots()
    axes.plot(times, totals.T, color="0.8", linewidth=0.8)
    axes.plot(times, totals.mean(axis=0), linewidth=2.5, label=f"mean of {len(traces)} towers")
    for (label, total), colour in zip(marks.items(), ("C3", "C2"), strict=True):
        axes.axhline(total, color=colour, linestyle="--", label=label)
    axes.set(xscale="log", xlabel="seconds", ylabel="total", title="Real Puzzmo towers")
    axes.set_xticks([0.03, 0.1, 0.3, 1, 3, 10], ["0.03", "0.1", "0.3", "1", "3", "10"])
    axes.legend(loc="lower right")
    PLOT.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(PLOT, dpi=110)


def random_towers(lexicon: Lexicon) -> None:
    totals = []
    for seed in range(30):
        found = plan(random_board(seed), lexicon, PUZZMO, seconds=SECONDS)
        describe(f"random tower {seed}", found)
        totals.append(found.total)
    at_least("Random towers, mean", statistics.mean(totals), 10_800)
    at_least("Random towers, worst", min(totals), 5_500)


def plus(lexicon: Lexicon) -> None:
    rules, name = replace(PLUS, multipliers=(1, 2, 4, 6)), "plus-20240904-board1"
    found = plan(real_board(name), lexicon, rules, seconds=SECONDS)
    describe(name, found)
    at_least(f"{name}, three stars as x6", found.total, 4_351 + 1)


def greedy_total(board: Board, lexicon: Lexicon, rules: Rules) -> int:
    total = 0
    while moves := best_moves(board, lexicon, rules, top=1):
        total += moves[0].score
        board, lexicon = rules.play(board, moves[0]), lexicon.without([moves[0].word])
    return total + rules.bonus(board)


def others(lexicon: Lexicon) -> None:
    """Boards and goals that have no target."""
    for name, width, height, stars, rules in (
        ("classic 9x12", 9, 12, 0, CLASSIC),
        ("classic 10x15", 10, 15, 0, CLASSIC),
        ("Puzzmo 9x6, one star", 9, 6, 1, PUZZMO),
    ):
        boards = [random_board(seed, width, height, stars) for seed in range(4)]
        planned = statistics.mean(plan(b, lexicon, rules, seconds=5).total for b in boards)
        greedy = statistics.mean(greedy_total(board, lexicon, rules) for board in boards)
        print(
            f"{name:32}mean at 5 s {planned:6,.0f}   top word each turn {greedy:,.0f}", flush=True
        )
    for name in "cubeclear-202409-jtseng", "puzzmo-20250316":
        found = plan(real_board(name), lexicon, PUZZMO, goal="clear", seconds=5)
        describe(name, found, f"clear: {len(found.moves)} words, proven: {found.proven}")
    for goal in "best-word", "longest-word":
        found = plan(real_board("puzzmo-20250316"), lexicon, PUZZMO, goal=goal, seconds=5)
        describe("puzzmo-20250316", found, f"{goal}, proven: {found.proven}")


def process(lexicon: Lexicon) -> None:
    """The whole command: how long past its time it runs, and its peak memory."""
    with tempfile.TemporaryDirectory() as scratch:
        words = Path(scratch, "words.txt")
        words.write_text("\n".join(lexicon))
        command = [sys.executable, "-m", "spellhelper", "plan", "--json", "--words", str(words)]
        command += [str(SHARED / "boards/puzzmo-20250316.txt"), "--time"]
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


PARTS: dict[str, Callable[[Lexicon], None]] = {
    "towers": towers,
    "random": random_towers,
    "plus": plus,
    "others": others,
    "process": process,
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the planner.")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}")
    names = parser.parse_args().parts or list(PARTS)
    if unknown := set(names) - set(PARTS):
        parser.error(f"no part is called {unknown.pop()}")
    lexicon = puzzmo_words()
    plan(random_board(0), lexicon, PUZZMO, work=1)
    for name in names:
        PARTS[name](lexicon)


if __name__ == "__main__":
    main()
