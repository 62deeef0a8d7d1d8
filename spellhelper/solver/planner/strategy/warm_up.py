"""Load or compile every kernel, by running each on a game that is too small to take any time.

As a program it fills the cache, for those of the `PARTS` whose numbers it is given.
"""

import gc
import sys
from collections.abc import Iterable

import numpy as np

from spellhelper.board import Board
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.planner.kernels.chosen import ChosenWord, in_the_way
from spellhelper.solver.planner.kernels.encoding import encode_game, position_after
from spellhelper.solver.planner.kernels.worth import Heuristic, Objective, worth_of
from spellhelper.solver.planner.strategy import exact, weights
from spellhelper.solver.planner.strategy.candidates import Candidates
from spellhelper.solver.planner.strategy.words import EncodedWords, encode_words
from spellhelper.solver.planner.strategy.worker import SearchWorker
from spellhelper.solver.rules import PUZZMO

_ROOM = 100


def warm_up(parts: Iterable[int] | None = None) -> None:
    words = encode_words(Lexicon.from_words(["cat", "dog"]))
    game = encode_game(Board.from_text("CAT DOG"), PUZZMO)
    worker = SearchWorker(game, words.trie, np.zeros(1, np.uint8))
    for part in range(len(PARTS)) if parts is None else parts:
        PARTS[part](worker, words, weights.objective_for("score", game))


def _build_a_word(worker: SearchWorker, words: EncodedWords, objective: Objective) -> None:
    game, left = worker.game, position_after(worker.game, ())
    odds = weights.odds_for(game, objective)
    candidates = Candidates(game, words.trie, objective, words.spellings, left)
    taken = candidates.take()
    choice = candidates.report(taken, candidates.choose_tiles(taken, odds, worker))[0].choice
    worker.steer((), objective, Heuristic.new(), odds, choice, width=1, head_start=0)
    in_the_way(ChosenWord.new(), left)


def _play_moves(worker: SearchWorker, words: EncodedWords, objective: Objective) -> None:
    line = worker.play_out((), objective, Heuristic.new(), width=1)
    worth_of(worker.game, words.trie, objective, worker.follow((), line, spared=()))
    exact.solve(objective, _ROOM, worker)


PARTS = (_build_a_word, _play_moves)
"""They share no kernel, and take about as long as each other to compile."""

if __name__ == "__main__":
    gc.disable()  # Compiling makes a great many objects, and the process ends straight after.
    warm_up(map(int, sys.argv[1:]))
