"""What the second reader catches: the same worn grids, read with Tesseract and without it."""

from __future__ import annotations

import argparse
import random
import string
from collections import Counter
from pathlib import Path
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
from spellhelper.vision.recognise import ocr

SIDE, PITCH = 5, 72
KINDS = {
    "capitals": string.ascii_uppercase,
    "lower case": string.ascii_lowercase,
    "Cyrillic": "БГДЖЗИЙЛПФЦЧШЩЫЬЭЮЯ",
    "Greek": "ΓΔΘΛΞΠΣΦΨΩ",
}
"""Of other alphabets, only the letters that are no Latin one. A fifth of the tiles hold them."""
_WIDE_FONTS = ("DejaVuSans", "DejaVuSans-Bold", "DejaVuSerif", "DejaVuSansMono")
"""Pillow finds them among the system's fonts, where the test command puts them."""
VERDICTS = ("right", "right, in doubt", "wrong, in doubt", "silently wrong", "no board")


def grid(rng: random.Random, letters: str) -> tuple[Image.Image, dict[tuple[int, int], str]]:
    """A small, blurred JPEG of tiles, and what those hold that are drawn from some letters."""
    image, latin = Image.new("RGB", ((SIDE + 2) * PITCH,) * 2, "#356"), letters.isascii()
    path = unseen_font(rng) if latin else Path(f"{rng.choice(_WIDE_FONTS)}.ttf")
    draw, wanted = ImageDraw.Draw(image), {}
    for row, column in np.ndindex(SIDE, SIDE):
        counted = latin or (2 * row + column) % SIDE == 0
        text = rng.choice(letters if counted else string.ascii_uppercase)
        x, y = (column + 1) * PITCH, (row + 1) * PITCH
        draw.rounded_rectangle((x + 3, y + 3, x + PITCH - 3, y + PITCH - 3), 8, "#f3e6c4")
        draw.text((x + PITCH / 2, y + PITCH / 2 + 16), text, "#222", capital_font(path, 32), "ms")
        if counted:
            wanted[row, column] = text.upper()
    small = wear.scaled(image, rng.uniform(0.4, 1))
    return wear.as_jpeg(wear.blurred(small, rng.uniform(0, 0.8)), 70), wanted


def verdicts(image: Image.Image, wanted: dict[tuple[int, int], str]) -> Counter[str]:
    reading = attempt(np.asarray(image))
    if not isinstance(reading, Reading) or (reading.board.height, reading.board.width) != (
        SIDE,
        SIDE,
    ):
        return Counter({"no board": len(wanted)})
    found: Counter[str] = Counter()
    for cell, text in wanted.items():
        doubted = cell in reading.doubts
        found[VERDICTS[doubted if str(reading.board[cell]) == text else 3 - doubted]] += 1
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--grids", type=int, default=20, help="of each kind")
    parser.add_argument("--seed", type=int, default=REPORT_SEED)
    options = parser.parse_args()
    tesseract.TIMEOUT_SECONDS = 600
    print(f"{'tiles':<24}" + "".join(f"{name:>17}" for name in VERDICTS))
    for kind, letters in KINDS.items():
        seeds = range(options.seed, options.seed + options.grids)
        grids = [grid(random.Random(f"{kind} {seed}"), letters) for seed in seeds]
        with patch.object(ocr, "read_glyphs", return_value=[]):
            without = sum((verdicts(*one) for one in grids), Counter[str]())
        both = sum((verdicts(*one) for one in grids), Counter[str]())
        for title, counts in ((f"{kind}, without", without), (f"{kind}, with", both)):
            print(f"{title:<24}" + "".join(f"{counts[name]:>17}" for name in VERDICTS), flush=True)


if __name__ == "__main__":
    main()
