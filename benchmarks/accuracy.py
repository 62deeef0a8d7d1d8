"""How often the reader is exact, wrong but flagged, or wrong in silence.

Needs ../shared, and `python -m benchmarks.fonts` for the drawn boards.
"""

from __future__ import annotations

import argparse
import json
import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from benchmarks import accuracy_outcomes as outcomes
from benchmarks.accuracy_outcomes import EXACT, NEEDLESS, OUTCOMES, SILENT
from benchmarks.accuracy_scenes import HIDING, scene_of
from benchmarks.common import verdict
from spellhelper.reading import Reading
from spellhelper.storage import HOME_VARIABLE
from spellhelper.vision import tesseract
from spellhelper.vision.reader import Reader

SHARES = {
    "clean": 0.2,
    "worn": 0.2,
    "late": 0.13,
    "rising": 0.12,
    "beside": 0.1,
    "holes": 0.05,
    "tight": 0.05,
    "photographed": 0.09,
    "photographed-drawn": 0.03,
    "printed": 0.03,
    "covered": 0.25,
    "covered-other": 0.05,
    "cut": 0.05,
}
"""The size of each set, against the number of uncovered boards."""
BOARDS = 4000
REPORT_SEED = 9_000_000
"""Seeds from here on are for reporting, not for working on the reader."""


class Result(NamedTuple):
    set: str
    seed: int
    outcome: str
    tags: list[str]
    gained: bool
    well: str
    """`right`, `wrong` or `none`, for a picture that shows its well or is given one."""


def trial(reader: Reader, name: str, seed: int, failures: Path | None) -> Result:
    scene = scene_of(name, seed)
    reading = outcomes.attempt(np.asarray(scene.image), reader)
    outcome = outcomes.judge(reading, scene.board, covered=name in HIDING)
    if failures and (outcome == SILENT or (outcome != EXACT and name not in HIDING)):
        failures.mkdir(parents=True, exist_ok=True)
        scene.image.save(failures / f"{name}-{seed}.png", compress_level=1)
        notes = f"{outcome}\n{scene.tags}\n{scene.board!r}\n{reading!r}\n"
        (failures / f"{name}-{seed}.txt").write_text(notes, "utf-8")
    given = reading.well_height if isinstance(reading, Reading) else None
    well = "none" * bool(scene.well_height)
    if given:
        well = "right" if given == scene.board.height else "wrong"
    gained = outcomes.gains_cells(reading, scene.board)
    return Result(name, seed, outcome, list(scene.tags), gained, well)


def results(options: argparse.Namespace) -> Iterator[Result]:
    """The trials, with the sets interleaved, so that a run cut short is still a fair sample."""
    sizes = {name: options.each or round(SHARES[name] * options.boards) for name in SHARES}
    jobs = sorted(
        (n / sizes[name], name, options.seed + n)
        for name in options.sets
        if name in sizes
        for n in range(sizes[name])
    )
    record: Path | None = options.record
    lines = record.read_text("utf-8").splitlines() if record and record.exists() else []
    done = {(one.set, one.seed): one for one in (Result(*json.loads(line)) for line in lines)}
    reader = Reader()  # As a player's does, it keeps Tesseract's answers.
    shard, shards = map(int, options.shard.split("/"))
    for _, name, seed in jobs[shard - 1 :: shards]:
        if (name, seed) not in done:
            done[name, seed] = trial(reader, name, seed, options.failures)
            if record:
                with record.open("a", encoding="utf-8") as file:
                    file.write(json.dumps(done[name, seed]) + "\n")
        yield done[name, seed]


def report_real() -> None:
    faults = {path: outcomes.fault_in(path, label) for path, label in outcomes.labelled_pictures()}
    for path, fault in faults.items():
        if fault:
            print(f"  {path.parent.name}/{path.name}: {fault}")
    for title, folders in {
        "real screenshots": ("classic", "puzzmo", "other-games", "no-board", "screens"),
        "real photographs": ("photos",),
        "drawn or changed pictures": ("made",),
        "pictures from fault reports": ("reports",),
    }.items():
        right = [not fault for path, fault in faults.items() if path.parent.name in folders]
        verdict(f"{title} with the right result", f"{sum(right)}/{len(right)}", "all", all(right))


def report_simulated(found: list[Result], by_tag: bool) -> None:
    def tally(*sets: str, tag: str | None = None) -> Counter[str]:
        return Counter(one.outcome for one in found if one.set in sets and tag in (None, *one.tags))

    def row(title: str, counts: Counter[str]) -> None:
        print(f"{title:<24}{counts.total():>6}" + "".join(f"{counts[o]:>16}" for o in OUTCOMES))

    def share(title: str, count: int, total: int, target: float, *, least: bool) -> None:
        if total:
            met = count >= target * total if least else count <= target * total
            bound = f"at {'least' if least else 'most'} {target:.1%}"
            verdict(title, f"{count}/{total} = {count / total:.2%}", bound, met)

    print(f"\n{'simulated':<24}{'boards':>6}" + "".join(f"{o:>16}" for o in OUTCOMES))
    for name in filter(tally, SHARES):
        row(name, tally(name))
        for tag in sorted({tag for one in found if one.set == name for tag in one.tags}) * by_tag:
            row(f"  {tag}", tally(name, tag=tag))
    photos, uncovered = tally("photographed"), tally(*SHARES.keys() - HIDING)
    exact, right = (counts[EXACT] + counts[NEEDLESS] for counts in (photos, uncovered))
    share("photographs of screenshots, exact", exact, photos.total(), 0.95, least=True)
    for name in HIDING:
        wrong = tally(name).total() - tally(name)[EXACT]
        share(f"{name}: flagged or refused", wrong - tally(name)[SILENT], wrong, 0.995, least=True)
    share("uncovered: silently wrong", uncovered[SILENT], uncovered.total(), 0.001, least=False)
    share("uncovered: right but flagged", uncovered[NEEDLESS], right, 0.01, least=False)
    gained = sum(one.gained for one in found if one.set not in HIDING)
    share("uncovered: gained a cell", gained, uncovered.total(), 0.001, least=False)
    print("Heights of wells:", dict(Counter(one.well for one in found if one.well)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    sets = ["real", *SHARES]
    parser.add_argument("--sets", nargs="+", choices=sets, default=sets)
    parser.add_argument("--boards", type=int, default=BOARDS, help="uncovered ones, in all")
    parser.add_argument("--each", type=int, help="so many boards of each set, in place of --boards")
    parser.add_argument("--seed", type=int, default=REPORT_SEED, help="use 0 while you work")
    parser.add_argument("--record", type=Path, help="a file of results to go on from and add to")
    parser.add_argument("--shard", default="1/1", help="such as 2/4; shards may share a record")
    parser.add_argument("--by-tag", action="store_true", help="a row for each look and wear")
    parser.add_argument("--failures", type=Path, help="a folder for the boards that went amiss")
    options = parser.parse_args()
    tesseract.TIMEOUT_SECONDS = 600  # A busy machine is no fault of the reader's.
    with TemporaryDirectory() as home:
        os.environ[HOME_VARIABLE] = home  # Letters that you have corrected would skew the result.
        if "real" in options.sets:
            report_real()
        if found := list(results(options)):
            report_simulated(found, options.by_tag)


if __name__ == "__main__":
    main()
