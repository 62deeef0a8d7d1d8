"""The time and memory of a whole `spellhelper solve` process, against Tesseract on one tile.

    python -m benchmarks.solve [--beside CHECKOUT]

Every run starts with the word list compiled and no glyph remembered.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from benchmarks.common import ROOT, SCREENSHOTS, verdict
from spellhelper import Board
from spellhelper.render.looks import LOOKS
from spellhelper.render.tiles import draw_board
from spellhelper.storage import HOME_VARIABLE

ROUNDS = 5
TILE_RUNS = 10
MAX_MEGABYTES = 300
DESKTOP_FACTOR = 3


def measure(command: Sequence[str | Path], folder: Path = ROOT) -> tuple[float, float]:
    """Seconds and peak megabytes. GNU time measures the memory free of this process's own."""
    started = time.perf_counter()
    timed = ["time", "-f", "%M", *command]
    done = subprocess.run(timed, capture_output=True, check=True, cwd=folder)
    return time.perf_counter() - started, int(done.stderr.split()[-1]) / 1000


def busy_desktop() -> Image.Image:
    """A 4K screen with pages and other apps on it, and a small game."""
    desktop = Image.new("RGB", (3840, 2160), (40, 70, 100))
    for name, place, height in (
        ("no-board/leaderboards.png", (0, 0), 1500),
        ("no-board/leaderboards.png", (2100, 1000), 1100),
        ("no-board/keyboard.png", (3200, 40), 900),
        ("no-board/sudoku.png", (300, 1550), 480),
        ("classic/android-720-a.png", (2500, 100), 800),
    ):
        with Image.open(SCREENSHOTS / name) as image:
            size = image.width * height // image.height, height
            desktop.paste(image.convert("RGBA").resize(size, Image.Resampling.LANCZOS), place)
    return desktop


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, help="another commit's checkout, to take turns with")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    options = parser.parse_args()
    checkouts = [ROOT, *filter(None, [options.beside])]
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch, "home")
        os.environ[HOME_VARIABLE] = str(home)
        tile, desktop = Path(scratch, "tile.png"), Path(scratch, "4k-desktop.png")
        draw_board(Board.from_text("R"), LOOKS["classic"], 84).save(tile)
        busy_desktop().save(desktop)
        spellhelper = sys.executable, "-m", "spellhelper"
        for index, checkout in enumerate(checkouts):
            measure([*spellhelper, "words", "list"], checkout)
            home.rename(Path(scratch, f"compiled-{index}"))

        pictures = [*sorted(SCREENSHOTS.glob("classic/*")), *sorted(SCREENSHOTS.glob("puzzmo/*"))]
        runs: dict[Path, list[list[tuple[float, float]]]] = {
            picture: [[] for _ in checkouts] for picture in [*pictures, desktop]
        }
        tile_times = []
        for _ in range(options.rounds):
            for picture, by_checkout in runs.items():
                tile_times.append(measure(["tesseract", tile, "-", "--psm", "10"])[0])
                for index, checkout in enumerate(checkouts):
                    shutil.copytree(Path(scratch, f"compiled-{index}"), home)
                    by_checkout[index].append(measure([*spellhelper, "solve", picture], checkout))
                    shutil.rmtree(home)

    budget = TILE_RUNS * statistics.median(tile_times)
    print(f"{TILE_RUNS} runs of tesseract on one tile: {budget:.2f} s")
    ratios = []
    for picture, by_checkout in runs.items():
        seconds, *others = (statistics.median(r[0] for r in results) for results in by_checkout)
        megabytes = max(result[1] for result in by_checkout[0])
        limit = budget * (DESKTOP_FACTOR if picture == desktop else 1)
        figures = f"{seconds:.2f} s, {megabytes:.0f} MB"
        met = seconds <= limit and megabytes < MAX_MEGABYTES
        verdict(picture.name, figures, f"{limit:.2f} s, {MAX_MEGABYTES} MB", met)
        ratios += [seconds / other for other in others]
    if ratios:
        ratio = statistics.median(ratios)
        verdict("Time beside the other checkout", f"{ratio:.2f} times", "1", ratio <= 1)


if __name__ == "__main__":
    main()
