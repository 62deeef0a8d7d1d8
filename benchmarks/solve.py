"""The time and memory of a whole `spellhelper solve` process, against Tesseract on one tile.

    python -m benchmarks.solve

Every run starts with the word list compiled and no glyph remembered.
"""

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

from benchmarks.common import SCREENSHOTS, verdict
from spellhelper import Board
from spellhelper.render.looks import LOOKS
from spellhelper.render.tiles import draw_board
from spellhelper.storage import HOME_VARIABLE

ROUNDS = 5
TILE_RUNS = 10
MAX_MEGABYTES = 300
DESKTOP_FACTOR = 3


def measure(command: Sequence[str | Path]) -> tuple[float, float]:
    """Seconds and peak megabytes. GNU time measures the memory free of this process's own."""
    started = time.perf_counter()
    done = subprocess.run(["time", "-f", "%M", *command], capture_output=True, check=True)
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
    with tempfile.TemporaryDirectory() as scratch:
        home, compiled = Path(scratch, "home"), Path(scratch, "compiled")
        os.environ[HOME_VARIABLE] = str(home)
        tile, desktop = Path(scratch, "tile.png"), Path(scratch, "4k-desktop.png")
        draw_board(Board.from_text("R"), LOOKS["classic"], 84).save(tile)
        busy_desktop().save(desktop)
        spellhelper = sys.executable, "-m", "spellhelper"
        measure([*spellhelper, "words", "list"])
        shutil.copytree(home, compiled)

        pictures = [*sorted(SCREENSHOTS.glob("classic/*")), *sorted(SCREENSHOTS.glob("puzzmo/*"))]
        runs: dict[Path, list[tuple[float, float]]] = {path: [] for path in [*pictures, desktop]}
        tile_times = []
        for _ in range(ROUNDS):
            for picture, results in runs.items():
                tile_times.append(measure(["tesseract", tile, "-", "--psm", "10"])[0])
                shutil.rmtree(home)
                shutil.copytree(compiled, home)
                results.append(measure([*spellhelper, "solve", picture]))

    budget = TILE_RUNS * statistics.median(tile_times)
    print(f"{TILE_RUNS} runs of tesseract on one tile: {budget:.2f} s")
    for picture, results in runs.items():
        seconds, megabytes = statistics.median(r[0] for r in results), max(r[1] for r in results)
        limit = budget * (DESKTOP_FACTOR if picture == desktop else 1)
        figures = f"{seconds:.2f} s, {megabytes:.0f} MB"
        met = seconds <= limit and megabytes < MAX_MEGABYTES
        verdict(picture.name, figures, f"{limit:.2f} s, {MAX_MEGABYTES} MB", met)


if __name__ == "__main__":
    main()
