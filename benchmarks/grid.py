"""The word-grid engine: every back end, the comparison with a peer, and how it scales.

python -m benchmarks.grid [--boggle FOLDER] [--peer PROGRAM | --peer-ms MS] [--only PART]
"""

import argparse
import random
import re
import string
import subprocess
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks import grid_small
from benchmarks.common import IMAGES, SHARED, verdict
from benchmarks.grid_timing import in_turn, milliseconds
from spellhelper.errors import LimitError
from spellhelper.parsing.grids import parse_grid
from spellhelper.parsing.wordfiles import read_words
from spellhelper.solver.grid import BACKENDS, SearchStats, WordFinder

EXPECTED = (12_832, 110_704)


class Timing(NamedTuple):
    stats: SearchStats
    search_ms: float


def time_backends(grid: Sequence[Sequence[str]], words: Sequence[str]) -> list[Timing]:
    print("| Back end | Nodes | Bytes | Cell visits | Build, ms | Search, ms |")
    print("|---|--:|--:|--:|--:|--:|")
    timings, first = [], None
    for name in BACKENDS:
        finder = WordFinder(words, backend=name)
        found = finder.paths(grid, threads=1)
        first = first or found.to_dict()
        if (len(found), found.path_count) != EXPECTED or found.to_dict() != first:
            raise SystemExit(f"{name} gave a wrong answer: {found}.")
        stats = found.stats
        repeats = min(50, int(2 / stats.search_seconds))
        again = milliseconds(partial(finder.paths, grid, threads=1), repeats)
        timings.append(Timing(stats, min(again, 1000 * stats.search_seconds)))
        print(
            f"| `{name}` | {stats.nodes:,} | {stats.bytes:,} | {stats.visits:,} "
            f"| {1000 * stats.build_seconds:,.0f} | {timings[-1].search_ms:,.1f} |"
        )
    print(f"\nEach found the same {EXPECTED[0]:,} words and {EXPECTED[1]:,} paths.")
    return timings


def run_peer(program: Path) -> float:
    output = subprocess.run([program], capture_output=True, text=True, check=True).stdout
    return min(map(float, re.findall(r"([0-9.]+) ms", output)))


def compare_with_peer(
    finder: WordFinder, grid: Sequence[Sequence[str]], peer: Callable[[], float]
) -> None:
    peer_ms, search_ms, objects_ms = in_turn(
        peer,
        lambda: milliseconds(lambda: finder.paths(grid, threads=1), 15),
        lambda: milliseconds(lambda: finder.paths(grid, threads=1).to_dict(), 3),
    )
    speed = peer_ms / search_ms
    figure = f"{search_ms:.1f} ms, {speed:.1f} times the speed of the peer's {peer_ms:.1f} ms"
    verdict("100x100, paths in flat arrays", figure, "8 times", speed >= 8)
    figure = f"{objects_ms:.1f} ms, {peer_ms / objects_ms:.1f} times the peer's speed"
    verdict("100x100, paths as Python objects", figure, "the peer's", objects_ms <= peer_ms)


def check_scaling(finder: WordFinder) -> None:
    letters = random.Random(0)
    small, large = (
        ["".join(letters.choices(string.ascii_lowercase, k=side)) for _ in range(side)]
        for side in (100, 1000)
    )
    small_ms, one_ms, two_ms = in_turn(
        lambda: milliseconds(lambda: finder.paths(small, threads=1), 5),
        lambda: milliseconds(lambda: finder.paths(large, threads=1)),
        lambda: milliseconds(lambda: finder.paths(large, threads=2)),
    )
    growth, gain = one_ms / small_ms, one_ms / two_ms
    figure = f"{one_ms:.0f} ms, {growth:.0f} times the {small_ms:.1f} ms of 100x100"
    verdict("1000x1000", figure, "110 times", growth <= 110)
    verdict("Two threads", f"{two_ms:.0f} ms, {gain:.2f} times one", "1.7 times", gain >= 1.7)


def time_explosion() -> None:
    grid = ["a" * 12] * 12
    finder = WordFinder(["a" * length + end for length in range(1, 11) for end in ("", "b")])
    print(f"12x12 A's, words only: {milliseconds(lambda: finder.words(grid), 3):.1f} ms")
    started = time.perf_counter()
    try:
        finder.paths(grid)
    except LimitError:
        print(f"12x12 A's, paths: refused in {1000 * (time.perf_counter() - started):.0f} ms")


def measure_large(
    finder: WordFinder, grid: Sequence[Sequence[str]], options: argparse.Namespace
) -> None:
    if options.peer or options.peer_ms:
        peer = partial(run_peer, options.peer) if options.peer else lambda: options.peer_ms
        compare_with_peer(finder, grid, peer)
    else:
        arrays_ms, objects_ms = in_turn(
            lambda: milliseconds(lambda: finder.paths(grid, threads=1), 15),
            lambda: milliseconds(lambda: finder.paths(grid, threads=1).to_dict(), 3),
        )
        print(f"100x100: {arrays_ms:.1f} ms in flat arrays, {objects_ms:.1f} ms as Python objects.")
    check_scaling(finder)
    time_explosion()


def plot(timings: Sequence[Timing], target: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 3.2), layout="constrained")
    names = [timing.stats.backend for timing in timings]
    panels = {
        "Search, ms": [timing.search_ms for timing in timings],
        "Build, ms": [1000 * timing.stats.build_seconds for timing in timings],
        "Size, MB": [timing.stats.bytes / 1e6 for timing in timings],
    }
    all_axes = figure.subplots(1, len(panels), sharey=True)
    for axes, (title, values) in zip(all_axes, panels.items(), strict=True):
        labels = [f"{value:,.{int(value < 100)}f}" for value in values]
        axes.bar_label(axes.barh(names, values, color="#3b7ea1"), labels, padding=3)
        axes.set_title(title)
        axes.margins(x=0.2)
        axes.spines[["top", "right"]].set_visible(False)
    search = all_axes[0]
    search.set(xscale="log", xlim=(1, 8 * max(panels["Search, ms"])))
    search.invert_yaxis()
    figure.suptitle("All paths on a 100x100 grid, in flat arrays, on one thread")
    target.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(target, dpi=110)
    print(f"Drew {target}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=SHARED / "wordsearch")
    parser.add_argument("--peer", type=Path, help="a program that prints its times as 'N ms'")
    parser.add_argument("--peer-ms", type=float, help="the peer's time, measured on this machine")
    parser.add_argument("--plot", type=Path, default=IMAGES / "grid-backends.png")
    parser.add_argument("--boggle", type=Path, help="a built checkout of danvk/hybrid-boggle")
    parser.add_argument("--only", choices=["small", "large", "backends"])
    options = parser.parse_args()
    if not options.data.is_dir():
        parser.error(f"{options.data} is missing: give the folder of the test grid with --data.")

    words = read_words(options.data / "dictionary.txt")
    grid = parse_grid((options.data / "massive_wordsearch.txt").read_text())
    if options.only in (None, "small"):
        grid_small.measure(words, options.boggle)
    if options.only in (None, "large"):
        measure_large(WordFinder(words), grid, options)
    if options.only in (None, "backends"):
        plot(time_backends(grid, words), options.plot)


if __name__ == "__main__":
    main()
