"""Choose and value turns by playing each a little further, under the same sampled rows."""

import math
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from spellhelper.board import Board, Cell
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.planner.kernels.moves import found_move
from spellhelper.solver.planner.kernels.structs import Floats, Shorts
from spellhelper.solver.planner.kernels.tilesets import SIDE
from spellhelper.solver.planner.plans import TurnValue
from spellhelper.solver.planner.rising import wells
from spellhelper.solver.planner.rising.kernels.expanding import PASS, Expander, Turns
from spellhelper.solver.planner.strategy.search import MAX_THREADS, STEPS_PER_WORK, Budget
from spellhelper.solver.planner.strategy.words import encode_words
from spellhelper.solver.rules import Move, Rules


class _Style(NamedTuple):
    loss: float
    """What losing the game costs, in points."""
    usual_length: float
    """Above `wells.USUAL_LENGTH`, as looking ahead makes more of a tile than self-play did."""
    most_work: float
    tracing_fee: float
    """For each letter of a word, and each bend in its path."""


_UNHURRIED = _Style(loss=2500, usual_length=8.25, most_work=1000, tracing_fee=0)
_RUSH = _Style(loss=5000, usual_length=7.5, most_work=20, tracing_fee=8)

_DEPTH = 2
"""How many rows are sampled ahead. More, or a beam over them, only fits a turn to their luck."""
_FIRST_TURNS, _LATER_TURNS = 400, 16
"""How many of the longest surviving words the network judges, now and after a sampled row."""
_CANDIDATES = (4, 24)
_CANDIDATES_PER_SAMPLE = 3
_STEPS_TO_JUDGE = 4000
"""The work on a position, beyond finding its words."""


class RisingPlayer:
    """The player for one position of a rising game."""

    def __init__(self, board: Board, lexicon: Lexicon, rules: Rules, budget: Budget) -> None:
        self._board, self._rules, self._budget = board, rules, budget
        self._style = _RUSH if rules.mode == "rush" else _UNHURRIED
        self._trie = encode_words(lexicon).trie
        self._start = self._turns_to([board])
        self._hardness = wells.estimate_hardness(self._start["position"][0])
        self._per_thread = threading.local()

    def best_turn(self, seed: int) -> Move | None:
        """The word to play, or None to pass. That is also the answer if nothing survives."""
        turns = wells.next_turns(self._expander, self._trie, self._start, _FIRST_TURNS)
        if not len(turns):
            return None
        if self._style.tracing_fee:
            turns = self._shortlist(turns, max(_CANDIDATES))
            self._charge_for_tracing(turns)
        positions = self._positions_affordable(self._expander.grid.work)
        count = int(np.clip(math.sqrt(_CANDIDATES_PER_SAMPLE * positions / _DEPTH), *_CANDIDATES))
        turns = self._shortlist(turns, count)
        points, risks = self._look_ahead(turns, positions, seed)
        path = self._path(turns["move"][np.argmax(points - self._style.loss * risks)])
        return self._rules.move(self._board, path) if path else None

    def values(self, moves: Sequence[Move | None], seed: int) -> list[TurnValue]:
        board, rules = self._board, self._rules
        turns = self._turns_to([rules.play(board, move) if move else board for move in moves])
        turns["gain"] = [move.score if move else 0 for move in moves]
        turns["points"] = wells.usual_scores(self._expander, turns)
        points, risks = turns["gain"] + turns["points"], np.ones(len(turns))
        safe = np.flatnonzero([not rules.is_fatal(board, move) for move in moves])
        wells.next_turns(self._expander, self._trie, self._start, 1)
        positions = self._positions_affordable(self._expander.grid.work)
        if len(safe):
            points[safe], risks[safe] = self._look_ahead(turns[safe], positions, seed)
        worths = points - self._style.loss * risks
        return list(map(TurnValue, points.tolist(), risks.tolist(), worths.tolist()))

    @property
    def _expander(self) -> Expander:
        if not hasattr(self._per_thread, "expander"):
            well = self._board.width, self._rules, self._hardness, wells.fitted_weights()
            self._per_thread.expander = wells.new_expander(*well, self._style.usual_length)
        expander: Expander = self._per_thread.expander
        return expander

    def _turns_to(self, boards: Sequence[Board]) -> Turns:
        turns = np.zeros(len(boards), wells.TURN)
        turns["position"] = [wells.encode_position(board, self._rules) for board in boards]
        return turns

    def _worth(self, turns: Turns) -> Floats:
        worth: Floats = turns["gain"] + turns["points"] - self._style.loss * turns["risk"]
        return worth

    def _shortlist(self, turns: Turns, count: int) -> Turns:
        """The best few, and always the pass: the network does not see that words will keep."""
        return turns[np.lexsort((-self._worth(turns), turns["move"] != PASS))[:count]]

    def _positions_affordable(self, steps_to_find: int) -> float:
        work = min(self._budget.work, self._style.most_work)
        return work * STEPS_PER_WORK / (steps_to_find + _STEPS_TO_JUDGE)

    def _path(self, move: int) -> list[Cell]:
        """The cells of one of the moves that this thread has just found on the board."""
        tiles = () if move == PASS else found_move(self._expander.grid, int(move)).path
        return [(self._board.height - 1 - tile % SIDE, tile // SIDE) for tile in tiles]

    def _charge_for_tracing(self, turns: Turns) -> None:
        """Charge words for their effort above the average, which leaves the pass as it stands."""
        words = np.flatnonzero(turns["move"] != PASS)
        efforts = np.array([tracing_effort(self._path(move)) for move in turns["move"][words]])
        if len(words):
            turns["gain"][words] -= self._style.tracing_fee * (efforts - efforts.mean())

    def _look_ahead(self, turns: Turns, positions: float, seed: int) -> tuple[Floats, Floats]:
        """Each turn's mean points and risk, over as many samples as work and time allow."""
        samples = max(round(positions / (_DEPTH * len(turns))), 1)
        random = np.random.default_rng(seed)
        futures = self._hardness.sample(random, samples, _DEPTH, self._board.width)

        def outcome(sample: int) -> Floats | None:
            is_late = sample and self._budget.is_late()
            return None if is_late else self._play_on(turns, futures[sample])

        with ThreadPoolExecutor(min(self._budget.threads, MAX_THREADS), "planner") as pool:
            outcomes = [one for one in pool.map(outcome, range(samples)) if one is not None]
        points, risks = np.mean(outcomes, axis=0)
        return points, risks

    def _play_on(self, turns: Turns, rows: Shorts) -> Floats:
        """The points and risks if these rows come, and the network's best turn follows each."""
        points, risks = outcome = np.zeros((2, len(turns)))
        alive = np.arange(len(turns))
        for row in rows:
            points[alive], risks[alive] = turns["gain"] + turns["points"], 1
            risen = wells.push_row(turns, row)
            turns = wells.next_turns(self._expander, self._trie, risen, _LATER_TURNS)
            turns = wells.best_for_each_parent(turns, self._worth(turns))
            alive = alive[turns["parent"]]
            points[alive], risks[alive] = turns["gain"] + turns["points"], turns["risk"]
        return outcome


def tracing_effort(path: Sequence[Cell]) -> int:
    """A path's tiles and bends."""
    steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(path)]
    return len(path) + sum(one != other for one, other in pairwise(steps))
