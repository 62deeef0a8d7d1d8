"""The word-grid search: Boggle boards in a batch, and a 100x100 grid on every back end.

Times are the least of several runs, in one thread's CPU time, and leave out compiling.
"""

import argparse
import random
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from string import ascii_lowercase
from time import thread_time

from benchmarks.common import SHARED
from spellhelper.parsing.files import given_words
from spellhelper.parsing.grids import Rows, parse_grid
from spellhelper.solver.grid import BACKENDS, WordFinder

VALUES = (0, 0, 0, 1, 1, 2, 3, 5, 11)
BOARDS = 10_000
WORDS_AND_PATHS = 12_832, 110_704


def least_seconds(*actions: Callable[[], object], rounds: int = 7) -> list[float]:
    """The actions take turns, so that all meet the same load. Freeing a result is not timed."""
    times: list[list[float]] = [[] for _ in actions]
    for _ in range(rounds):
        for action, own in zip(actions, times, strict=True):
            started = thread_time()
            result = action()
            own.append(thread_time() - started)
            del result
    return [min(own) for own in times]


def boggle(words: Sequence[str], checkout: Path | None) -> None:
    chance = random.Random(4)
    boards = ["".join(chance.choices(ascii_lowercase, k=16)) for _ in range(BOARDS)]
    totals = WordFinder(words).totals
    ours = partial(totals, boards, VALUES, square=True, tiles={"q": "qu"}, threads=1)
    scorers: dict[str, Callable[[], list[int]]] = {"ours": ours}
    if checkout:
        sys.path.insert(0, str(checkout))
        peer = import_module("cpp_boggle")
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, "words.txt")).write_text("\n".join(words))
            trie = peer.Trie.create_from_file(str(file))
        score = peer.Boggler44(trie).score
        scorers["hybrid-boggle"] = lambda: list(map(score, boards))
    if len({tuple(scorer()) for scorer in scorers.values()}) > 1:
        raise SystemExit("The totals differ from the peer's.")
    for name, seconds in zip(scorers, least_seconds(*scorers.values()), strict=True):
        print(f"Random 4x4 boards a second, {name}: {BOARDS / seconds:,.0f}")


def large_grid(words: Sequence[str], grid: Rows) -> None:
    print("| Back end | Bytes | Search, ms |\n|---|--:|--:|")
    for name in BACKENDS:
        search = partial(WordFinder(words, backend=name).paths, grid, threads=1)
        found = search()
        if (len(found), found.path_count) != WORDS_AND_PATHS:
            raise SystemExit(f"{name} gave a wrong answer: {found}.")
        (seconds,) = least_seconds(search, rounds=30 if found.stats.search_seconds < 0.2 else 1)
        print(f"| `{name}` | {found.stats.bytes:,} | {1000 * seconds:,.1f} |")
    finder = WordFinder(words)
    (seconds,) = least_seconds(lambda: finder.paths(grid, threads=1).to_dict())
    print(f"With every path made into Python objects: {1000 * seconds:,.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=SHARED / "wordsearch")
    parser.add_argument("--boggle", type=Path, help="a built checkout of danvk/hybrid-boggle")
    options = parser.parse_args()
    words = given_words(options.data / "dictionary.txt")
    boggle(words, options.boggle)
    large_grid(words, parse_grid((options.data / "massive_wordsearch.txt").read_text()))


if __name__ == "__main__":
    main()
