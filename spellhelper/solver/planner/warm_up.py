"""Load or compile the kernels, by running each on a game that is too small to take any time.

As a program it fills the cache, for those of the `PARTS` whose numbers it is given.
"""

import gc
import math
import sys
from collections.abc import Iterable

import numpy as np

from spellhelper.board import Board
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.planner.kernels.chosen import ChosenWord, in_the_way
from spellhelper.solver.planner.kernels.encoding import encode_game, position_after
from spellhelper.solver.planner.kernels.tilesets import SIDE
from spellhelper.solver.planner.kernels.worth import Heuristic, Objective, worth_of
from spellhelper.solver.planner.rising.player import RisingPlayer
from spellhelper.solver.planner.strategy import exact, weights
from spellhelper.solver.planner.strategy.candidates import Candidates
from spellhelper.solver.planner.strategy.search import Budget
from spellhelper.solver.planner.strategy.words import EncodedWords, encode_words
from spellhelper.solver.planner.strategy.worker import SearchWorker, TileChoice
from spellhelper.solver.rules import PUZZMO

_ROOM = 100


def warm_up(parts: Iterable[int]) -> None:
    words = encode_words(Lexicon.from_words(["cat", "dog"]))
    game = encode_game(Board.from_text("CAT DOG"), PUZZMO)
    worker = SearchWorker(game, words.trie, np.zeros(1, np.uint8))
    for part in parts:
        PARTS[part](worker, words, weights.objective_for("score", game))


def _steer(worker: SearchWorker, words: EncodedWords, objective: Objective) -> None:
    fates = weights.fate_weights(worker.game, objective)
    choice = TileChoice(words.nodes_of(["cat"])[0], (1, 1 + SIDE, 1 + 2 * SIDE), per_value=1)
    worker.steer((), objective, Heuristic.new(), fates, choice, width=1, head_start=0)


def _choose_tiles(worker: SearchWorker, words: EncodedWords, objective: Objective) -> None:
    game, left = worker.game, position_after(worker.game, ())
    candidates = Candidates(game, words.trie, objective, words.spellings, left)
    candidates.choose_tiles(candidates.take(), weights.fate_weights(game, objective), worker)
    in_the_way(ChosenWord.new(), left)


def _play_out(worker: SearchWorker, words: EncodedWords, objective: Objective) -> None:
    worker.play_out((), objective, Heuristic.new(), width=1)


def _solve(worker: SearchWorker, _: EncodedWords, objective: Objective) -> None:
    if solved := exact.solve(objective, _ROOM, worker):
        worth_of(worker.game, worker.trie, objective, worker.follow((), solved.line, spared=()))


def _rise(_: SearchWorker, words: EncodedWords, __: Objective) -> None:
    board, rules = Board.from_text("CAT"), PUZZMO.in_mode("puzzle", 2)
    RisingPlayer(board, words.lexicon, rules, Budget(math.inf, 1, 1)).best_turn(seed=0)


PARTS = (_steer, _choose_tiles, _play_out, _solve, _rise)
TOWER_PARTS, RISING_PARTS = range(4), range(4, 5)
"""Dealt out in turn to two processes, the tower's parts give each about as much to do."""

if __name__ == "__main__":
    gc.disable()  # Compiling makes a great many objects, and the process ends straight after.
    warm_up(map(int, sys.argv[1:]))
