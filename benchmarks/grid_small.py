"""Boggle boards, one call each and in a batch, beside danvk/hybrid-boggle's C++ scorer.

`benchmarks.grid` runs this. On these boards q is Boggle's Qu tile, as it is for the peer.
"""

import random
import string
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from time import thread_time
from typing import Any

from benchmarks.common import verdict
from benchmarks.grid_timing import in_turn, milliseconds
from spellhelper.solver.cores import usable_cores
from spellhelper.solver.grid import WordFinder

VALUES = (0, 0, 0, 1, 1, 2, 3, 5, 11)
TILES = {"q": "qu"}
BOARDS = 10_000
BOARDS_FOR_THREADS = 32_000
RICHEST = {4: "perslatgsineters", 5: "ligdrmanesietildsracsepes"}
"""The best boards known, by hybrid-boggle's README."""


def measure(words: Sequence[str], checkout: Path | None) -> None:
    finder = WordFinder(words)
    scorers = _peer_scorers(words, checkout) if checkout else {}
    if not scorers:
        print("To compare small boards with hybrid-boggle, give --boggle.")
    for side in (4, 5):
        boards = _random_boards(side, BOARDS)
        _compare_batch(f"Batch, random {side}x{side}", finder, boards, scorers.get(side))
        richest = [RICHEST[side]] * 200
        _compare_batch(f"Batch, richest {side}x{side}", finder, richest, scorers.get(side))
    _compare_single(finder, _random_boards(4, BOARDS // 4), scorers.get(4))
    _check_threads(finder)


def _peer_scorers(words: Sequence[str], checkout: Path) -> dict[int, Callable[[str], int]]:
    sys.path.insert(0, str(checkout))
    try:
        peer: Any = import_module("cpp_boggle")
    except ImportError:
        raise SystemExit(f"{checkout} holds no cpp_boggle built for this Python.") from None
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "words.txt")).write_text("\n".join(words))
        trie = peer.Trie.create_from_file(str(file))
    peer.trie_in_use = trie  # Its scorers hold only a pointer to it.
    return {4: peer.Boggler44(trie).score, 5: peer.Boggler55(trie).score}


def _random_boards(side: int, count: int) -> list[str]:
    chance = random.Random(side)
    return ["".join(chance.choices(string.ascii_lowercase, k=side * side)) for _ in range(count)]


def _batch(finder: WordFinder, boards: list[str], threads: int = 1) -> list[int]:
    return finder.totals(boards, VALUES, square=True, tiles=TILES, threads=threads)


def _compare_batch(
    name: str, finder: WordFinder, boards: list[str], score: Callable[[str], int] | None
) -> None:
    _compare(name, partial(_batch, finder, boards), list, boards, score, target=1)


def _compare_single(
    finder: WordFinder, boards: list[str], score: Callable[[str], int] | None
) -> None:
    grids = [
        [[TILES.get(cell, cell) for cell in board[first : first + 4]] for first in range(0, 16, 4)]
        for board in boards
    ]

    def totals(found: list[list[str]]) -> list[int]:
        return [sum(VALUES[min(len(word), len(VALUES) - 1)] for word in words) for words in found]

    def one_by_one() -> list[list[str]]:
        return [finder.words(grid, min_length=3) for grid in grids]

    _compare("One call, random 4x4, words returned", one_by_one, totals, boards, score, target=0.25)


def _compare(
    name: str,
    ours: Callable[[], list[Any]],
    totals_of: Callable[[list[Any]], list[int]],
    boards: list[str],
    score: Callable[[str], int] | None,
    target: float,
) -> None:
    totals = totals_of(ours())
    if score is None:
        print(f"{name}: {1000 * len(boards) / milliseconds(ours, 5, thread_time):,.0f} a second")
        return

    def theirs() -> list[int]:
        return list(map(score, boards))

    if totals != theirs():
        raise SystemExit(f"{name}: the totals differ from the peer's.")
    times = in_turn(*(partial(milliseconds, side, clock=thread_time) for side in (ours, theirs)))
    rate, peer_rate = (1000 * len(boards) / ms for ms in times)
    figure = f"{rate:,.0f} a second, {rate / peer_rate:.2f} times the peer's {peer_rate:,.0f}"
    verdict(name, f"{figure}; equal totals", f"{target} times", rate >= target * peer_rate)


def _check_threads(finder: WordFinder) -> None:
    boards, cores = _random_boards(4, BOARDS_FOR_THREADS), usable_cores()
    one, every = in_turn(
        *(partial(milliseconds, partial(_batch, finder, boards, n), 5) for n in (1, cores))
    )
    figure = f"{1000 * len(boards) / every:,.0f} a second, {one / every:.2f} times one"
    verdict(f"Batch on {cores} threads", figure, f"{0.8 * cores:.1f}", one / every >= 0.8 * cores)
