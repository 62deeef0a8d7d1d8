"""Simulated Puzzle games: the `survive` goal against always playing the top-scoring word.

    python -m benchmarks.survive [--games 12] [--turns 300]

A game starts five rows high. Each word pushes in a row drawn from the tower's bag, and the game is
lost when a column reaches the top or no word is left. No word may be played twice.
"""

import argparse
import random
import statistics
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from benchmarks.plan_boards import BAG, puzzmo_words, verdict
from spellhelper.board import Board, Tile
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.moves import best_moves
from spellhelper.solver.planner import plan
from spellhelper.solver.rules import CLASSIC, Move

Player: TypeAlias = Callable[[Board, Lexicon], Move | None]

WIDTH, HEIGHT, STARTING_ROWS = 9, 12, 5
WORK_PER_TURN = 50


def top_score(board: Board, lexicon: Lexicon) -> Move | None:
    return next(iter(best_moves(board, lexicon, CLASSIC, top=1)), None)


def survivor(board: Board, lexicon: Lexicon) -> Move | None:
    found = plan(board, lexicon, CLASSIC, goal="survive", work=WORK_PER_TURN, threads=1)
    return next(iter(found.moves), None)


def turns_lasted(player: Player, lexicon: Lexicon, most_turns: int, seed: int) -> int:
    """Every player gets the same rows for the same seed."""
    draw = random.Random(seed)

    def pushed(board: Board) -> Board:
        columns = [(Tile(draw.choice(BAG)), *column) for column in board.columns]
        return Board.from_columns(columns, HEIGHT)

    board = Board.from_columns([()] * WIDTH, HEIGHT)
    for _ in range(STARTING_ROWS):
        board = pushed(board)
    for turn in range(most_turns):
        if max(map(len, board.columns)) == HEIGHT or not (move := player(board, lexicon)):
            return turn
        board, lexicon = pushed(CLASSIC.play(board, move)), lexicon.without([move.word])
    return most_turns


def main() -> None:
    parser = argparse.ArgumentParser(description="Simulate Puzzle games.")
    parser.add_argument("--games", type=int, default=12)
    parser.add_argument("--turns", type=int, default=300, help="stop a game after so many")
    options = parser.parse_args()
    lexicon, means = puzzmo_words(), []
    for name, player in ("top-scoring word", top_score), ("survive", survivor):
        turns = list(
            map(partial(turns_lasted, player, lexicon, options.turns), range(options.games))
        )
        means.append(statistics.mean(turns))
        print(f"{name:18}mean {means[-1]:6.1f} turns: {' '.join(map(str, turns))}", flush=True)
    ratio = means[1] / means[0]
    verdict(
        "Turns lasted, against the top-scoring word", f"{ratio:.1f} times", "2 times", ratio >= 2
    )


if __name__ == "__main__":
    main()
