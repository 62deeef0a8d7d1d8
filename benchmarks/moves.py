"""How long the kernels take to find, score and apply every move of a full tower, on one thread.

python -m benchmarks.moves
"""

import statistics
import timeit
from functools import partial

from benchmarks.common import verdict
from benchmarks.plan_boards import puzzmo_words, real_board, references
from spellhelper.solver.moves import all_moves
from spellhelper.solver.planner.kernels.cells import CellGrid
from spellhelper.solver.planner.kernels.encoding import MAX_WORD, encode_game, position_after
from spellhelper.solver.planner.kernels.moves import compiled_find_moves
from spellhelper.solver.planner.kernels.tilesets import NO_TILES
from spellhelper.solver.planner.strategy.words import encode_words
from spellhelper.solver.rules import PUZZMO

TARGET_MS = 0.25
CALLS = 300


def main() -> None:
    lexicon = puzzmo_words()
    trie, grid, times = encode_words(lexicon).trie, CellGrid.new(), []
    print(f"{'tower':34}{'moves':>7}{'median ms':>11}")
    for name in references():
        board = real_board(name)
        game = encode_game(board, PUZZMO)
        call = partial(
            compiled_find_moves, game, trie, grid, position_after(game, ()), NO_TILES, MAX_WORD
        )
        times.append(1000 * statistics.median(timeit.repeat(call, number=1, repeat=CALLS)))
        scores = sorted(move.score for move in all_moves(board, lexicon, PUZZMO))
        if sorted(grid.move_score[: grid.move_count]) != scores:
            raise SystemExit(f"The kernels and the readable rules disagree on {name}.")
        print(f"{name:34}{grid.move_count:7}{times[-1]:11.3f}")
    for name, figure in ("mean", statistics.mean(times)), ("slowest", max(times)):
        verdict(f"All moves of a tower, {name}", f"{figure:.3f} ms", "0.25 ms", figure <= TARGET_MS)


if __name__ == "__main__":
    main()
