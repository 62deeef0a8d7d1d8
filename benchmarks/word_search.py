"""How many of a word search's listed words are found from its picture alone.

The drawn puzzles have titles, instructions and other page furniture. Every third has a listed word
that is not in its grid. Their fonts come from `python -m benchmarks.fonts`.
"""

from __future__ import annotations

import argparse
import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from benchmarks import fonts
from benchmarks.accuracy_camera import photograph
from benchmarks.common import SHARED
from spellhelper.errors import NoBoardError
from spellhelper.geometry import Box, Pixels
from spellhelper.play.open_grid import OpenGrid
from spellhelper.sources import load_content, read_source
from spellhelper.words.embedded import scowl_words
from spellhelper.words.loading import load_lexicon

REAL = {
    "photos/word-search-crumpled.png": "hello world rust php java assembly python html mojo basic",
    "photos/word-search-folded.jpg": "dog",
    "screens/word-search-ruled.png": "campaigns ulaa crm one desk survey creator books people mail "
    "salesiq workdrive cliq",
}
"""The lists are model-labelled."""
LAYOUTS = ("right", "left", "below", "above", "run on")
_PITCH = 48
_TITLES = ("Word Search", "Around the House", "PUZZLE 17", "Autumn Fun", "MIXED BAG")
_INSTRUCTIONS = (
    "Find and circle all of the words that are hidden in the grid.",
    "Words may run up, down, across or on a slant.",
    "Name: ______________    Date: ________",
)
_HEADINGS = ("", "", "Word bank", "WORDS", "Find these:", "Things")
_FOOTERS = ("www.example.org", "Page 12", "Answers on page 96", "Free to copy for classroom use")


class Puzzle(NamedTuple):
    picture: Pixels
    hidden: list[str]
    absent: list[str]
    """Listed, but not in the grid."""


def drawn_puzzle(rng: random.Random, font: Path, layout: str, *, photographed: bool) -> Puzzle:
    common = sorted(word for word in scowl_words(35) if 3 <= len(word) <= 9)
    side, words = rng.randint(10, 16), rng.sample(common, rng.randint(9, 20))
    words[0] = " ".join(rng.sample([word for word in common if len(word) <= 4], 2))
    rows, hidden = _grid(rng, side, words)
    absent = [rng.choice([word for word in common if len(word) > 5])] * (rng.random() < 1 / 3)
    case = rng.choice([str.upper, str.upper, str.lower, str.title])
    entries = [case(word) for word in sorted(hidden + absent)]

    size = rng.randint(20, 30)
    face, width = ImageFont.truetype(font, size), side * _PITCH
    mark = rng.choice(["{1}", "{1}", "{1}", "{0}. {1}", "• {1}"])
    labels = [mark.format(number, entry) for number, entry in enumerate(entries, start=1)]
    column, step = max(map(face.getlength, labels)) + 2 * size, size * rng.uniform(1.25, 1.7)
    columns = 1 if layout in ("left", "right") else max(2, int(width // column))
    if layout == "run on":
        labels = [", ".join(entries[at : at + 4]) + "," for at in range(0, len(entries), 4)]
        columns, column = 1, max(map(face.getlength, labels))
    depth = -(-len(labels) // columns)
    block = round(columns * column), round((depth + 2) * step)
    left, top = 70 + block[0] * (layout == "left"), 190 + block[1] * (layout == "above")
    x, y = {"right": (left + width + 50, top), "left": (50, top), "above": (left, 170)}.get(
        layout, (left, top + width + 30)
    )
    page_size = max(left + width, x + block[0], 900) + 70, max(top + width, y + block[1]) + 110

    page = Image.new("RGB", page_size, rng.choice(["white", "#faf6ea", "#f0f0f0"]))
    draw, ink = ImageDraw.Draw(page), rng.choice(["black", "#222", "#1a2f6b"])
    draw.text((70, 30), rng.choice(_TITLES), ink, ImageFont.truetype(font, 54))
    draw.text((70, 115), rng.choice(_INSTRUCTIONS), ink, ImageFont.truetype(font, 22))
    draw.text((70, page.height - 60), rng.choice(_FOOTERS), ink, ImageFont.truetype(font, 20))
    draw.text((x, y), rng.choice(_HEADINGS), ink, face, stroke_width=1)
    for number, label in enumerate(labels):
        draw.text(
            (x + number // depth * column, y + (1.3 + number % depth) * step), label, ink, face
        )
    letters = ImageFont.truetype(font, rng.randint(28, 36))
    for (row, at), letter in np.ndenumerate(rows):
        middle = left + (at + 0.5) * _PITCH, top + (row + 0.5) * _PITCH
        draw.text(middle, str(letter), ink, letters, "mm")
    if rng.random() < 0.6:
        draw.rectangle((left - 8, top - 8, left + width + 8, top + width + 8), None, ink, 2)
    if photographed:
        page, _ = photograph(rng, page, Box(0, 0, *page.size), _PITCH, paper=True)
    return Puzzle(np.asarray(page), hidden, absent)


def _grid(rng: random.Random, side: int, words: list[str]) -> tuple[np.ndarray, list[str]]:
    """Random letters, and those of the words for which there was room among them."""
    rows, hidden = np.full((side, side), ""), []
    for word in words:
        letters = np.array(list(word.replace(" ", "").upper()))
        for _ in range(200):
            step = [rng.randint(-1, 1), rng.randint(-1, 1)]
            cells = np.outer(step, range(len(letters))) + [[rng.randrange(side)] for _ in step]
            if any(step) and cells.min() >= 0 and cells.max() < side:
                held = rows[tuple(cells)]
                if ((held == "") | (held == letters)).all():
                    rows[tuple(cells)] = letters
                    hidden.append(word)
                    break
    rows[rows == ""] = rng.choices(ascii_uppercase, k=int((rows == "").sum()))
    return rows, hidden


def score(puzzle: Puzzle, grid: OpenGrid | None) -> Counter[str]:
    """A grid of None is one that the reader did not find."""
    solution = grid and grid.searched(load_lexicon()).solution
    answers = (
        {answer.word.replace(" ", ""): answer for answer in solution.answers} if solution else {}
    )
    hidden = {word.replace(" ", "") for word in puzzle.hidden}
    found = {word for word, answer in answers.items() if answer.marks}
    missing = answers.keys() - found
    return Counter(
        {
            "puzzles": 1,
            "listed": len(hidden),
            "found": len(found & hidden),
            "mended": sum("read as" in answers[word].note for word in found & hidden),
            "wrongly marked": len(found - hidden),
            "wrongly missing": len(missing - hidden - set(puzzle.absent)),
            "absent": len(puzzle.absent),
            "absent and said so": len(missing.intersection(puzzle.absent)),
        }
    )


def puzzles(seeds: range) -> Iterator[tuple[str, Puzzle]]:
    for name, listed in REAL.items():
        picture = np.asarray(load_content(SHARED / "pictures" / name)[1])
        yield "real", Puzzle(picture, listed.split(), [])
    for seed in seeds:
        rng, photographed = random.Random(seed), bool(seed % 2)
        family = rng.choice([*fonts.UNSEEN, *fonts.PRINT])
        font = rng.choice(fonts.font_files(family, range(400, 800, 100)))
        puzzle = drawn_puzzle(rng, font, LAYOUTS[seed % len(LAYOUTS)], photographed=photographed)
        yield "drawn, then photographed" if photographed else "drawn", puzzle


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=3000)
    arguments = parser.parse_args()
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for kind, puzzle in puzzles(
        range(arguments.first_seed, arguments.first_seed + arguments.count)
    ):
        started = time.perf_counter()
        try:
            grid = OpenGrid.of(read_source("", puzzle.picture))
        except NoBoardError:
            grid = None
        totals[kind].update(score(puzzle, grid), ms=round(1000 * (time.perf_counter() - started)))
    for kind, total in totals.items():
        print(f"{kind}: {total['found'] / total['listed']:.1%} found.", dict(total))


if __name__ == "__main__":
    main()
