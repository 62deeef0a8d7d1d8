"""How often the reader is exact, wrong but flagged, or wrong in silence.

Needs ../shared for set (a), and `python -m scripts.fonts` for set (b).
"""

from __future__ import annotations

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.accuracy_scenes import Scene, changed_screenshot, rendered_board
from benchmarks.common import verdict
from scripts.fonts import TUNING, UNSEEN, font_files
from spellhelper.board import Board, Cell, Tile
from spellhelper.errors import NoBoardError
from spellhelper.reading import Reading
from spellhelper.vision.reader import Reader

OUTCOMES = ("exact", "exact, flagged", "wrong, flagged", "refused", "silently wrong")
LEAST_EXACT = {"a": 0.99, "b-tuning": 0.98, "b-unseen": 0.98}
MOST_SILENT, MOST_FLAGGED = 0.001, 0.05
REPORT_SEED = 3_000_000
"""Seeds from here on are for reporting, not for working on the reader."""


def scenes(name: str) -> Callable[[int], Scene]:
    if name == "a":
        return changed_screenshot
    families = TUNING if name == "b-tuning" else UNSEEN
    return partial(rendered_board, fonts=[font_files(f, range(200, 600, 100)) for f in families])


def from_floor(board: Board) -> dict[Cell, Tile]:
    """The tiles by their height and column, so that empty rows on top do not count."""
    return {(board.height - row, column): tile for (row, column), tile in board.items()}


def judge(scene: Scene) -> tuple[str, Reading | None]:
    """A wrong board counts as flagged only if it has a warning or each wrong cell is in doubt."""
    try:
        reading = Reader(remember=False).read(np.asarray(scene.image))
    except NoBoardError:
        return "refused", None
    read, true = from_floor(reading.board), from_floor(scene.board)
    wrong = {cell for cell in read.keys() | true.keys() if read.get(cell) != true.get(cell)}
    if not wrong and reading.board.width == scene.board.width:
        return ("exact, flagged" if reading.doubts or reading.warnings else "exact"), reading
    doubted = {(reading.board.height - row, column) for row, column in reading.doubts}
    flagged = reading.warnings or (wrong and wrong <= doubted)
    return ("wrong, flagged" if flagged else "silently wrong"), reading


def run(name: str, seeds: range, failures: Path | None) -> dict[str, Counter[str]]:
    """Outcomes for the whole set, and for each tag."""
    draw = scenes(name)
    tally: dict[str, Counter[str]] = defaultdict(Counter)
    for seed in seeds:
        scene = draw(seed)
        outcome, reading = judge(scene)
        for tag in ("all", *scene.tags):
            tally[tag][outcome] += 1
        if failures and outcome != "exact":
            failures.mkdir(parents=True, exist_ok=True)
            scene.image.save(failures / f"{name}-{seed}.png", compress_level=1)
            notes = f"{outcome}\n{scene.tags}\n{scene.board!r}\n{reading}\n"
            (failures / f"{name}-{seed}.txt").write_text(notes)
    return tally


def report(name: str, tally: dict[str, Counter[str]], by_tag: bool) -> None:
    print(f"\n{'set ' + name:<20}{'boards':>8}" + "".join(f"{o:>16}" for o in OUTCOMES))
    for tag in ["all", *sorted(set(tally) - {"all"})] if by_tag else ["all"]:
        counts = "".join(f"{tally[tag][outcome]:>16}" for outcome in OUTCOMES)
        print(f"{tag:<20}{tally[tag].total():>8}{counts}")
    total = tally["all"]
    right = total["exact"] + total["exact, flagged"]
    exact, silent = right / total.total(), total["silently wrong"] / total.total()
    flagged = total["exact, flagged"] / max(right, 1)
    for label, share, target, met in (
        ("exact", exact, f"at least {LEAST_EXACT[name]:.0%}", exact >= LEAST_EXACT[name]),
        ("silently wrong", silent, f"at most {MOST_SILENT:.1%}", silent <= MOST_SILENT),
        ("right but flagged", flagged, f"at most {MOST_FLAGGED:.0%}", flagged <= MOST_FLAGGED),
    ):
        verdict(f"  {label}", f"{share:.2%}", target, met)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", nargs="+", choices=LEAST_EXACT, default=["a", "b-unseen"])
    parser.add_argument("--boards", type=int, default=1000, help="in each set")
    parser.add_argument("--seed", type=int, default=REPORT_SEED, help="the first board's")
    parser.add_argument("--quick", action="store_true", help="100 boards of each tuning set")
    parser.add_argument("--by-tag", action="store_true", help="a row for each look, font and wear")
    parser.add_argument("--failures", type=Path, help="a folder for the boards that were not exact")
    options = parser.parse_args()
    if options.quick:
        options.sets, options.boards, options.seed = ["a", "b-tuning"], 100, 0
    for name in options.sets:
        seeds = range(options.seed, options.seed + options.boards)
        report(name, run(name, seeds, options.failures), options.by_tag)


if __name__ == "__main__":
    main()
