"""The reader's CPU time on real pictures, beside that of another checkout, such as a release.

Each figure is the least of several readings of a decoded picture, Tesseract's time included. The
checkouts run at the same time, so that they share the machine's load.
"""

from __future__ import annotations

import argparse
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat
from pathlib import Path
from statistics import mean

from benchmarks.common import ROOT, SCREENSHOTS, SHARED, verdict
from benchmarks.side_by_side import run_in

_TRIAL = """
import json, os, sys, time
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As the command line has it.
from pathlib import Path
import cv2
from spellhelper.capture.pictures import decode_picture
from spellhelper.vision.reader import Reader

def seconds(work, rounds=2):
    def now():
        return time.process_time() + sum(os.times()[2:4])
    times = []
    for _ in range(rounds):
        start = now()
        work()
        times.append(now() - start)
    return min(times)

def new_reader():
    os.environ["SPELLHELPER_HOME"] += "/new"  # With no cache of glyphs.
    return Reader()

cv2.setNumThreads(1)
for name in sys.argv[1:]:
    picture, reader = decode_picture(Path(name).read_bytes(), name), Reader()
    first = reader.read(picture)
    times = {
        "new reader": seconds(lambda: new_reader().read(picture)),
        "glyphs known": seconds(lambda: reader.read(picture)),
    }
    if not first.warp:
        times["re-read"] = seconds(lambda: reader.reread(picture, first.lattice, first), 5)
    print(json.dumps(times))
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, help="another checkout of the project")
    checkouts = [ROOT, *filter(None, [parser.parse_args().beside])]
    pictures = {
        "screenshot": (SCREENSHOTS / "classic").iterdir(),
        "photograph": (SHARED / "pictures/photos").glob("word-search-*"),
    }
    for kind, paths in pictures.items():
        with ThreadPoolExecutor() as pool:
            arguments = ["-c", _TRIAL, *sorted(map(str, paths))]
            outputs = list(pool.map(run_in, checkouts, repeat(arguments)))
        for way in outputs[0][0]:
            now, *then = (1000 * mean(times[way] for times in output) for output in outputs)
            if then:
                verdict(f"{kind}, {way}", f"{now:.1f} ms", f"{then[0]:.1f} ms", now <= then[0])
            else:
                print(f"{kind}, {way}: {now:.1f} ms")


if __name__ == "__main__":
    main()
