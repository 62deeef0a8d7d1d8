"""What Tesseract adds: the same worn grids, in unseen fonts, read with it and without it."""

from __future__ import annotations

import argparse
import random
import string
from collections import Counter
from unittest.mock import patch

import numpy as np
from PIL import Image, ImageDraw

from benchmarks import wear
from benchmarks.accuracy import REPORT_SEED
from benchmarks.accuracy_outcomes import attempt
from benchmarks.accuracy_scenes import unseen_font
from spellhelper.reading import Reading
from spellhelper.render.tiles import capital_font
from spellhelper.vision import tesseract

SIDE, PITCH = 5, 72
SPECIAL = {
    "capitals": list(string.ascii_uppercase),
    "lower case": list(string.ascii_lowercase),
    "two letters": ["Qu", "QU", "CH", "LL", "Th", "VE", "ER", "In", "An", "He", "RR", "ES"],
    "accents": list("ÄÖÜÉÈÊÑÁÍÓÚ"),
}
VERDICTS = ("right", "right, in doubt", "wrong, in doubt", "silently wrong", "no board")


def grid(rng: random.Random, kind: str) -> tuple[Image.Image, dict[tuple[int, int], str]]:
    """A small, blurred JPEG of tiles, and the text of those that are of one kind."""
    image = Image.new("RGB", ((SIDE + 2) * PITCH,) * 2, "#356")
    draw, path, wanted = ImageDraw.Draw(image), unseen_font(rng), {}
    for row, column in np.ndindex(SIDE, SIDE):
        special = len(SPECIAL[kind]) == len(string.ascii_uppercase) or (2 * row + column) % 5 == 0
        text = rng.choice(SPECIAL[kind if special else "capitals"])
        x, y, height = (column + 1) * PITCH, (row + 1) * PITCH, 32 if len(text) == 1 else 28
        draw.rounded_rectangle((x + 3, y + 3, x + PITCH - 3, y + PITCH - 3), 8, "#f3e6c4")
        middle = x + PITCH / 2, y + (PITCH + height) / 2
        draw.text(middle, text, "#222", capital_font(path, height), "ms")
        if special:
            wanted[row, column] = text.upper()
    small = wear.scaled(image, rng.uniform(0.4, 1))
    return wear.as_jpeg(wear.blurred(small, rng.uniform(0, 0.8)), 70), wanted


def verdicts(image: Image.Image, wanted: dict[tuple[int, int], str]) -> Counter[str]:
    reading = attempt(np.asarray(image))
    if (
        not isinstance(reading, Reading)
        or (reading.board.height, reading.board.width) != (SIDE,) * 2
    ):
        return Counter({"no board": len(wanted)})
    found: Counter[str] = Counter()
    for cell, text in wanted.items():
        right = reading.faces.get(cell, str(reading.board[cell])) == text
        doubted = cell in reading.doubts and reading.doubts[cell].code != "face"
        found[VERDICTS[doubted if right else 3 - doubted]] += 1
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--grids", type=int, default=30, help="of each kind")
    parser.add_argument("--seed", type=int, default=REPORT_SEED)
    parser.add_argument("--kinds", nargs="+", choices=SPECIAL, default=list(SPECIAL))
    options = parser.parse_args()
    tesseract.TIMEOUT_SECONDS = 600
    print(f"{'tiles':<24}" + "".join(f"{name:>17}" for name in VERDICTS))
    for kind in options.kinds:
        seeds = range(options.seed, options.seed + options.grids)
        grids = [grid(random.Random(f"{kind} {seed}"), kind) for seed in seeds]
        with patch.object(tesseract, "read_words", return_value=[]):
            without = sum((verdicts(*one) for one in grids), Counter[str]())
        both = sum((verdicts(*one) for one in grids), Counter[str]())
        for title, counts in ((f"{kind}, without", without), (f"{kind}, with", both)):
            print(f"{title:<24}" + "".join(f"{counts[name]:>17}" for name in VERDICTS), flush=True)


if __name__ == "__main__":
    main()
