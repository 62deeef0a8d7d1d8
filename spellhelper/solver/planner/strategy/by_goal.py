"""How each goal spends its budget on beams, built words and exact search."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np

from spellhelper.board import Board, Cell
from spellhelper.solver.planner.kernels.encoding import (
    MAX_WORD,
    Line,
    encode_game,
    position_after,
    risk_grade,
    tile_at,
)
from spellhelper.solver.planner.kernels.moves import compiled_find_moves, found_move
from spellhelper.solver.planner.kernels.tilesets import NO_TILES, TILES, count_of
from spellhelper.solver.planner.kernels.worth import (
    TOLERANCE,
    Heuristic,
    Objective,
    without_risk,
    worth_of,
)
from spellhelper.solver.planner.strategy import exact, weights
from spellhelper.solver.planner.strategy.attempts import BuildSite
from spellhelper.solver.planner.strategy.builder import BuilderChain, WordBuilder
from spellhelper.solver.planner.strategy.search import (
    STEPS_PER_WORK,
    Budget,
    PlanSearch,
    SearchJob,
)
from spellhelper.solver.planner.strategy.words import EncodedWords
from spellhelper.solver.planner.strategy.worker import BY_MOVES, SearchWorker
from spellhelper.solver.rules import Rules, landings

_EXACT_TRIES = ((0, 2_000), (200, 30_000), (2_500, 300_000))
"""After how much work to try for an exact answer, and with room for how many positions."""
_BEAM_SHARE, _BEAM_SHARE_IF_AHEAD = 0.08, 0.4
"""The part of the work that goes to plain beams: more while built words lag behind them."""
_LAGGING = 0.93
_LEAST_BEAM_WORK, _MOST_BEAM_WORK, _BEAM_GROWTH = 5, 500, 0.01
_WIDEST_CLEARING = 13
"""As a power of two."""
_MOST_WORDS_PROVEN = 3


Paths: TypeAlias = list[list[Cell]]
"""A line of play, with each tile named by the cell where it starts."""


class SearchRequest(NamedTuple):
    goal: str
    board: Board
    rules: Rules
    words: EncodedWords
    seed: int
    favoured: tuple[str, ...] = ()


class SearchOutcome(NamedTuple):
    best: Paths
    proven: bool
    others: list[Paths]
    """The best line for each best word, best first."""
    work: float


def search_lines(
    request: SearchRequest, budget: Budget, on_better: Callable[[Paths], None] | None = None
) -> SearchOutcome:
    """Search, and report each better line."""
    game = encode_game(request.board, request.rules)
    cells = {tile_at(request.board, cell): cell for cell, _ in request.board.items()}

    def paths_of(line: Line) -> Paths:
        return [[cells[tile] for tile in step.path] for step in line]

    def report(line: Line) -> None:
        if on_better:
            on_better(paths_of(line))

    objective = weights.objective_for(request.goal, game)
    search = PlanSearch(game, request.words.trie, objective, budget, request.seed, report)
    with closing(search):
        _STRATEGIES[request.goal](search, request)
    others = [paths_of(line) for _, line in sorted(search.by_best_word.values(), reverse=True)]
    return SearchOutcome(paths_of(search.best), search.proven, others, search.work)


def _score(search: PlanSearch, request: SearchRequest) -> None:
    """Build long words, with plain beams in between."""
    site = _first_site(search)
    search.run(_beam(search, site.heuristic, width=1))
    exact_tries = _ExactTries(search)
    if search.is_over:
        return
    builder = _first_builder(search, request, site)
    chain, beam_work = BuilderChain(search, builder), 2.0 * _LEAST_BEAM_WORK
    while not search.is_over:
        if job := chain.next_job():
            search.submit(job)
            exact_tries.submit_if_due()
        is_lagging = builder.merit < _LAGGING * search.best_worth
        share = _BEAM_SHARE_IF_AHEAD if is_lagging else _BEAM_SHARE
        if not job or beam_work < share * search.work:
            work = min(_LEAST_BEAM_WORK + _BEAM_GROWTH * search.work, _MOST_BEAM_WORK)
            beam_work += work
            search.submit(_replay_ending(search, work))
            exact_tries.submit_if_due()


def _replay_ending(search: PlanSearch, work: float) -> SearchJob:
    """A beam from some point of the best line, as wide as the work allows."""
    line, random = search.best, search.random
    after_peak = 1 + int(np.argmax([step.score for step in line])) if line else 0
    line = line[: random.choice([0, after_peak, after_peak, int(random.integers(len(line) + 1))])]
    tiles = count_of(position_after(search.game, line)) + 1
    steps_per_width = tiles * (100 + tiles**2 / 4)
    width = 1 + int(work * STEPS_PER_WORK / steps_per_width)
    return _beam(search, weights.scoring_heuristic(search.game, random), width, line, stride=2)


def _clear(search: PlanSearch, _: SearchRequest) -> None:
    """Ever wider beams, which look only for fewer words once the board has been cleared."""

    def is_cleared() -> bool:
        return not count_of(position_after(search.game, search.best))

    def take_shortcut(line: Line, has_shortcut: bool) -> None:
        if line == search.best and not has_shortcut:
            search.finish(proven=True)

    search.run(_beam(search, weights.clearing_heuristic(search.game, search.random), width=1))
    exact_tries = _ExactTries(search)
    checked: Line = ()
    turn = 2
    while not search.is_over:
        line = search.best
        grades = [risk_grade(search.trie, step.word) for step in line]
        is_sure = not search.objective.risk_fee[grades].any()
        if is_cleared() and is_sure and len(line) <= _MOST_WORDS_PROVEN and line != checked:
            checked, start = line, position_after(search.game, ())
            check = partial(exact.might_clear, start, len(line) - 1)
            search.submit(SearchJob(check, partial(take_shortcut, line)))
        heuristic = weights.clearing_heuristic(search.game, search.random)
        width = 2 ** min(turn // 2, _WIDEST_CLEARING)
        most_moves = len(line) - is_sure if is_cleared() else TILES
        search.submit(_beam(search, heuristic, width, most_moves=max(most_moves, 0)))
        exact_tries.submit_if_due()
        turn += 1


def _one_word(search: PlanSearch, request: SearchRequest) -> None:
    """The best word or the longest, with whatever moves it takes to bring it about."""
    search.run(SearchJob(partial(_best_move, search.objective), search.offer))
    exact_tries = _ExactTries(search)
    if search.is_over:
        return
    is_settled = all(start == end for start, end in landings(request.board, ()).items())
    can_prove = search.objective.per_letter and is_settled
    builder = _first_builder(search, request, _first_site(search))
    while not search.is_over:
        longest = len(search.best[-1].path) if search.best else 0
        if job := builder.next_job():
            search.submit(job)
        elif can_prove and longest >= builder.candidates.longest_possible:
            search.finish(proven=True)
        elif not search.take_result():
            break
        exact_tries.submit_if_due()
    exact_tries.run_rest()


_STRATEGIES = {
    "score": _score,
    "clear": _clear,
    "best-word": _one_word,
    "longest-word": _one_word,
}


def _first_site(search: PlanSearch) -> BuildSite:
    game, objective = search.game, search.objective
    heuristic = Heuristic.new() if objective.last_word_only else weights.scoring_heuristic(game)
    return BuildSite((), objective, heuristic, weights.fate_weights(game, objective))


def _first_builder(search: PlanSearch, request: SearchRequest, site: BuildSite) -> WordBuilder:
    builder = WordBuilder(search, request.words.spellings, site)
    builder.candidates.favour(request.words.nodes_of(request.favoured))
    return builder


def _beam(
    search: PlanSearch,
    heuristic: Heuristic,
    width: int,
    line: Line = (),
    stride: int = BY_MOVES,
    most_moves: int = TILES,
) -> SearchJob:
    def play_out(worker: SearchWorker) -> Line:
        return worker.play_out(line, search.objective, heuristic, width, stride, most_moves)

    return SearchJob(play_out, search.offer)


def _best_move(objective: Objective, worker: SearchWorker) -> Line:
    """The line of one move that the objective rewards most."""
    grid = worker.grid
    compiled_find_moves(
        worker.game, worker.trie, grid, position_after(worker.game, ()), NO_TILES, MAX_WORD
    )
    found = slice(grid.move_count)
    rewards = (
        objective.per_point * grid.move_score[found]
        + objective.per_letter * grid.move_length[found]
    )
    grades = risk_grade(worker.trie, grid.move_word[found])
    rewards -= objective.risk_share[grades] * rewards + objective.risk_fee[grades]
    return (found_move(grid, int(np.argmax(rewards))),) if grid.move_count else ()


class _ExactTries:
    """Sees whether the whole game can be solved: at once, and again with more room when due."""

    def __init__(self, search: PlanSearch) -> None:
        self._search, self._tries = search, list(_EXACT_TRIES)
        search.run(self._next_job())

    def submit_if_due(self) -> None:
        if self._tries and self._search.work >= self._tries[0][0]:
            self._search.submit(self._next_job())

    def run_rest(self) -> None:
        while self._tries:
            self._search.run(self._next_job())

    def _next_job(self) -> SearchJob:
        _, room = self._tries.pop(0)
        return SearchJob(partial(exact.solve, self._search.objective, room), self._take)

    def _take(self, solution: exact.ExactLine | None) -> None:
        search = self._search
        if solution:
            search.offer(solution.line)
        if solution and solution.is_best:
            worth = worth_of(search.game, search.trie, without_risk(search.objective), search.best)
            search.finish(proven=worth >= solution.bound - TOLERANCE)
