"""The processor time of a whole `spellhelper solve` on a typed board.

    python -m benchmarks.start_up [--beside CHECKOUT]

The word list and Python's bytecode are compiled first. Checkouts take turns.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.common import ROOT


def seconds(checkout: Path, scratch: Path) -> float:
    environment = os.environ | {
        "PYTHONPATH": str(checkout),
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(scratch / "bytecode"),
        "SPELLHELPER_HOME": str(scratch / "home"),
    }
    command = [sys.executable, "-P", "-m", "spellhelper", "solve", str(ROOT / "samples/puzzmo.txt")]
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(command, env=environment, capture_output=True, check=True)
    return float(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, help="another commit's checkout")
    parser.add_argument("--rounds", type=int, default=11)
    options = parser.parse_args()
    checkouts = [ROOT, *filter(None, [options.beside])]
    with tempfile.TemporaryDirectory() as scratch:
        _compiling, *rounds = (
            [seconds(checkout, Path(scratch, str(n))) for n, checkout in enumerate(checkouts)]
            for _ in range(options.rounds + 1)
        )
    for checkout, times in zip(checkouts, zip(*rounds, strict=True), strict=True):
        print(f"{checkout}: {statistics.median(times):.3f} s")
    if options.beside:
        print(f"Ratio: {statistics.median(ours / other for ours, other in rounds):.2f}")


if __name__ == "__main__":
    main()
