"""Simulated Puzzle games: the `survive` goal against always playing the top-scoring word.

    python -m benchmarks.survive [--games 8] [--turns 2500]

A game starts five rows high. Each turn pushes in a row drawn from the tower's bag, no word may be
played twice, and the game is lost when a column reaches the top. What happens when a board has no
word is not known, so it loses the game for `survive`, and the other player is tried both with that
rule and with the row coming all the same.
"""

import argparse
import random
import statistics
from collections.abc import Callable
from typing import TypeAlias

from benchmarks.common import verdict
from benchmarks.plan_boards import BAG, puzzmo_words
from spellhelper.board import Board, Tile
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.moves import best_moves
from spellhelper.solver.planner import plan
from spellhelper.solver.rules import CLASSIC, Move

Player: TypeAlias = Callable[[Board, Lexicon], Move | None]

WIDTH, HEIGHT, STARTING_ROWS = 9, 12, 5
WORK_PER_TURN = 10


def top_score(board: Board, lexicon: Lexicon) -> Move | None:
    return next(iter(best_moves(board, lexicon, CLASSIC, top=1)), None)


def survivor(board: Board, lexicon: Lexicon) -> Move | None:
    found = plan(board, lexicon, CLASSIC, goal="survive", work=WORK_PER_TURN, threads=1)
    return next(iter(found.moves), None)


def turns_lasted(
    player: Player, lexicon: Lexicon, seed: int, most_turns: int, *, needs_word: bool
) -> int:
    """Every player gets the same rows for the same seed."""
    draw = random.Random(seed)

    def pushed(board: Board) -> Board:
        columns = [(Tile(draw.choice(BAG)), *column) for column in board.columns]
        return Board.from_columns(columns, HEIGHT)

    board = Board.from_columns([()] * WIDTH, HEIGHT)
    for _ in range(STARTING_ROWS):
        board = pushed(board)
    for turn in range(most_turns):
        if board.tallest == HEIGHT:
            return turn
        if move := player(board, lexicon):
            board, lexicon = CLASSIC.play(board, move), lexicon.without([move.word])
        elif needs_word:
            return turn
        board = pushed(board)
    return most_turns


def main() -> None:
    parser = argparse.ArgumentParser(description="Simulate Puzzle games.")
    parser.add_argument("--games", type=int, default=8)
    parser.add_argument("--turns", type=int, default=2500, help="stop a game after so many")
    options = parser.parse_args()
    lexicon = puzzmo_words()

    def mean_turns(name: str, player: Player, *, needs_word: bool) -> float:
        turns = [
            turns_lasted(player, lexicon, seed, options.turns, needs_word=needs_word)
            for seed in range(options.games)
        ]
        print(f"{name:32}mean {statistics.mean(turns):5.0f}:", *turns, flush=True)
        return statistics.mean(turns)

    careful = mean_turns("survive, no word loses", survivor, needs_word=True)
    for ending, needs_word in ("no word loses", True), ("no word waits", False):
        ratio = careful / mean_turns(f"top score, {ending}", top_score, needs_word=needs_word)
        verdict(f"Turns against top score, {ending}", f"{ratio:.1f} times", "2 times", ratio >= 2)


if __name__ == "__main__":
    main()
