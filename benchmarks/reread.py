"""The CPU time to read a full tower again at a known place, as live play does on each change.

python -m benchmarks.reread
"""

import statistics
import time
from pathlib import Path

import numpy as np
from PIL import ImageOps

from benchmarks.common import verdict
from spellhelper.board import Board
from spellhelper.render.looks import LOOKS
from spellhelper.render.tiles import draw_board
from spellhelper.vision.reader import Reader

TOWER = Path(__file__).resolve().parent.parent / "samples/puzzmo.txt"
MOST_MILLISECONDS = 25
ROUNDS = 30


def main() -> None:
    board = Board.from_text(TOWER.read_text())
    for name, pitch in (("puzzmo", 48), ("puzzmo", 96), ("plus", 48), ("plus", 96)):
        look = LOOKS[name]
        page = np.asarray(ImageOps.expand(draw_board(board, look, pitch), pitch // 2, look.page))
        reader = Reader(remember=False)
        reading = reader.read(page)
        assert reading.lattice
        times = []
        for _ in range(ROUNDS):
            started = time.process_time()
            reader.reread(page, reading.lattice, reading)
            times.append(1000 * (time.process_time() - started))
        median = statistics.median(times)
        met = median <= MOST_MILLISECONDS
        verdict(f"{name}, {pitch} px tiles", f"{median:.1f} ms", f"{MOST_MILLISECONDS} ms", met)


if __name__ == "__main__":
    main()
