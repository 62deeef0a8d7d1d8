"""The reader's time and memory, beside those of another checkout, such as the last release.

Each figure is the least CPU time of several readings in a new process, from the file's bytes.
"Warm" readers have met the glyphs before; "cold" ones call Tesseract, whose time is counted.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean

from benchmarks.accuracy_camera import photograph
from benchmarks.accuracy_scenes import screenshot
from benchmarks.common import ROOT, SCREENSHOTS, SHARED, verdict

_TRIAL = """
import json, os, sys, time
from pathlib import Path
from spellhelper.capture.pictures import decode_picture
from spellhelper.vision.reader import Reader

def seconds(work):
    def now():
        return time.process_time() + sum(os.times()[2:4])
    times = []
    for _ in range(3):
        start = now()
        work()
        times.append(now() - start)
    return min(times)

figures = []
for name in sys.argv[1:]:
    data, reader = Path(name).read_bytes(), Reader(remember=False)
    picture = decode_picture(data, name)
    first = reader.read(picture)
    again = 0 if getattr(first, "warp", None) else seconds(
        lambda: reader.reread(picture, first.lattice, first)
    )
    del picture
    warm = seconds(lambda: reader.read(decode_picture(data, name)))
    cold = seconds(lambda: Reader(remember=False).read(decode_picture(data, name)))
    figures.append({"warm": warm, "cold": cold, "re-read": again})
status = Path("/proc/self/status")
peak = int(status.read_text().split("VmHWM:")[1].split()[0]) / 1024 if status.exists() else 0
print(json.dumps([figures, peak]))
"""


def measure(checkout: Path, pictures: list[Path]) -> tuple[dict[str, float], float]:
    """The mean milliseconds for each way of reading, and on Linux the peak megabytes."""
    done = subprocess.run(
        [sys.executable, "-c", _TRIAL, *pictures],
        cwd=checkout,
        env={**os.environ, "PYTHONPATH": str(checkout), "OPENBLAS_NUM_THREADS": "1"},
        stdout=subprocess.PIPE,
        check=True,
    )
    figures, peak = json.loads(done.stdout)
    return {way: 1000 * mean(one[way] for one in figures) for way in figures[0]}, peak


def large_photographs(folder: Path) -> list[Path]:
    """The two real photographs of about 12 megapixels, and two simulated ones of towers."""
    paths = [
        SHARED / f"pictures/photos/{name}.jpg" for name in ("boggle-upright", "word-search-dim")
    ]
    for seed in range(2):
        rng = random.Random(seed)
        scene = screenshot(rng, ("full",))
        image, _ = photograph(
            rng, scene.image, scene.lattice.bounds, scene.pitch, size=(3024, 4032)
        )
        paths.append(folder / f"{seed}.jpg")
        image.save(paths[-1], quality=90)
    return paths


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, help="another checkout of the project")
    options = parser.parse_args()
    towers = sorted((SCREENSHOTS / "classic").iterdir())
    clean, _ = measure(ROOT, towers)
    before = measure(options.beside, towers)[0] if options.beside else {}
    for way, now in clean.items():
        most, then = 1 if way == "re-read" else 1.1, before.get(way)
        if then:
            figure = f"{now:.1f} ms against {then:.1f} = {now / then:.2f}"
            verdict(f"clean screenshot, {way}", figure, f"at most {most}", now <= most * then)
        else:
            print(f"clean screenshot, {way}: {now:.1f} ms")
    with tempfile.TemporaryDirectory() as folder:
        large, peak = measure(ROOT, large_photographs(Path(folder)))
    for way in ("warm", "cold"):
        ratio = large[way] / clean[way]
        figure = f"{large[way]:.0f} ms = {ratio:.1f} screenshots"
        verdict(f"12-megapixel photograph, {way}", figure, "at most 4", ratio <= 4)
    if peak:
        verdict("12-megapixel photograph, memory", f"{peak:.0f} MB", "at most 600", peak <= 600)


if __name__ == "__main__":
    main()
