"""Simulated Puzzle games: the rising player beside three simpler ones, on the same rows.

    python -m benchmarks.rising [SCENARIO ...] [--games 20] [--beside CHECKOUT]

A game starts five rows high, no word may be played twice, and every turn pushes in a row. The
simulator judges a loss by itself. `--beside` adds the `survive` goal of another checkout.
"""

import argparse
import json
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeAlias

from benchmarks.common import verdict
from benchmarks.side_by_side import run_in
from spellhelper import EDITIONS, Board, Lexicon, Move, Tile, load_lexicon, plan, solve
from spellhelper.editions import RISING_START_ROWS, TOWER_BAG

Player: TypeAlias = Callable[[Board, Lexicon, str], Move | None]

WORK = 50
LETTERS = [letter for letter, count in TOWER_BAG.items() if letter != "#" for _ in range(count)]
FIRST_BLANKS = 0.035


class Scenario(NamedTuple):
    """Over `ramp` rows, the shares of blanks and of numbered letters rise to those given."""

    edition: str = "plus"
    width: int = 9
    height: int = 13
    rows: int = 200
    ramp: int = 120
    blanks: float = 0.185
    numbered: float = 1
    longest: int = 6

    def row(self, number: int, draw: random.Random) -> list[Tile]:
        progress = min(number / self.ramp, 1)

        def tile() -> Tile:
            if draw.random() < FIRST_BLANKS + progress * (self.blanks - FIRST_BLANKS):
                return Tile("#")
            is_numbered = draw.random() < progress * self.numbered
            return Tile(
                draw.choice(LETTERS), min_length=is_numbered * draw.randint(4, self.longest)
            )

        return [tile() for _ in range(self.width)]


SCENARIOS = {
    "plain": Scenario(rows=100, blanks=FIRST_BLANKS, numbered=0),
    "hardening": Scenario(),
    "classic": Scenario("classic", width=8, height=12),
    "fast": Scenario(ramp=50, blanks=0.25, longest=7),
    "blanks": Scenario(rows=100, ramp=60, blanks=0.45, numbered=0),
}


def planner(board: Board, lexicon: Lexicon, edition: str) -> Move | None:
    found = plan(board, rules=edition, lexicon=lexicon, mode="puzzle", work=WORK, threads=1)
    return next(iter(found.moves), None)


def top_word(board: Board, lexicon: Lexicon, edition: str) -> Move | None:
    return next(iter(solve(board, rules=EDITIONS[edition], lexicon=lexicon, top=1)), None)


def ten_lines(board: Board, lexicon: Lexicon, edition: str) -> Move | None:
    """Pass unless a word is long or a column is high."""
    moves = solve(board, rules=edition, lexicon=lexicon, mode="puzzle", top=80)
    if board.tallest < board.height - 4:
        return next((move for move in moves if len(move.word) >= 8), None)

    def worth(move: Move) -> tuple[bool, int]:
        gone = Counter(column for _, column in move.cleared)
        over = (height - gone[column] + 7 - board.height for column, height in enumerate(heights))
        return not move.fatal, move.score - 30 * sum(max(excess, 0) ** 2 for excess in over)

    heights = list(map(len, board.columns))
    return max(moves, key=worth, default=None)


def survive(board: Board, lexicon: Lexicon, edition: str) -> Move | None:
    found = plan(board, rules=edition, lexicon=lexicon, goal="survive", work=WORK, threads=1)
    return next(iter(found.moves), None)


PLAYERS: dict[str, Player] = {"planner": planner, "top word": top_word, "ten lines": ten_lines}


def play(player: Player, scenario: Scenario, lexicon: Lexicon, seed: int) -> tuple[int, int, bool]:
    """A game's total, its rows, and whether it was lost."""
    draw, rules, total = random.Random(seed), EDITIONS[scenario.edition], 0
    start = [scenario.row(0, draw) for _ in range(RISING_START_ROWS)]
    board = Board.from_columns(zip(*start, strict=True), scenario.height)
    for number in range(1, scenario.rows + 1):
        if move := player(board, lexicon, scenario.edition):
            total += rules.move(board, move.path).score
            board, lexicon = rules.play(board, move), lexicon.without([move.word])
        columns = zip(scenario.row(number, draw), board.columns, strict=True)
        board = Board.from_columns(((new, *old) for new, old in columns), scenario.height)
        if board.tallest == scenario.height:
            return total, number, True
    return total, scenario.rows, False


def rush_latency(lexicon: Lexicon) -> None:
    """Take the CPU time of the advice over one Rush game, in which a row rises after each turn."""
    times = []

    def timed(board: Board, lexicon: Lexicon, edition: str) -> Move | None:
        started = time.process_time()
        found = plan(board, rules=edition, lexicon=lexicon, mode="rush", threads=1)
        times.append(1000 * (time.process_time() - started))
        return next(iter(found.moves), None)

    plan(["...", "...", "CAT"], lexicon=lexicon, mode="rush")  # Loads the kernels and the list.
    total, rows, _ = play(timed, SCENARIOS["plain"], lexicon, seed=0)
    figure = f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms"
    verdict(f"Rush advice, {total / rows:.0f} points a row", figure, "100 ms", max(times) <= 100)


def describe(name: str, games: list[tuple[int, int, bool]]) -> None:
    totals, rows, lost = zip(*games, strict=True)
    print(
        f"  {name:12}{statistics.mean(totals):7,.0f} in all{statistics.mean(rows):5.0f} rows"
        f"{sum(totals) / sum(rows):7.1f} a row{sum(lost):4} lost",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Simulate rising games.")
    parser.add_argument("scenarios", nargs="*", help=f"any of rush, {', '.join(SCENARIOS)}")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT")
    parser.add_argument("--survive", action="store_true", help="print that goal's games as JSON")
    options, lexicon = parser.parse_args(), load_lexicon()
    for name in options.scenarios or ["rush", *SCENARIOS]:
        if name == "rush":
            rush_latency(lexicon)
            continue
        scenario, seeds = SCENARIOS[name], range(options.games)
        if options.survive:
            print(json.dumps([play(survive, scenario, lexicon, seed) for seed in seeds]))
            continue
        print(f"{name}: {scenario}")
        for title, player in PLAYERS.items():
            describe(title, [play(player, scenario, lexicon, seed) for seed in seeds])
        if options.beside:
            arguments = [__file__, name, "--survive", f"--games={options.games}"]
            describe("survive", run_in(options.beside, arguments)[0])


if __name__ == "__main__":
    main()
