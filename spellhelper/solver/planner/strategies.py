"""How each goal spends its budget on beams, built words and exact search."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np

from spellhelper.board import Board, Cell
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.planner import endgame, goals
from spellhelper.solver.planner.aims import TOLERANCE, Aim, Outlook, without_risk, worth_of
from spellhelper.solver.planner.attempts import Site
from spellhelper.solver.planner.builder import Builder
from spellhelper.solver.planner.game import (
    IS_RISKY,
    MASK,
    MAX_WORD,
    Line,
    encode_game,
    encode_words,
    position_after,
    tile_at,
)
from spellhelper.solver.planner.moves import find_moves, step_of
from spellhelper.solver.planner.scouting import list_words
from spellhelper.solver.planner.search import STEPS_PER_WORK, Budget, Job, Search, SearchOver
from spellhelper.solver.planner.tilesets import NO_TILES, TILES, count_of
from spellhelper.solver.planner.worker import BY_MOVES, Worker
from spellhelper.solver.rules import PUZZMO, Rules, landings

_EXACT_TRIES = ((0, 2_000), (200, 30_000), (2_500, 300_000))
"""After how much work to try for an exact answer, and with room for how many positions."""
_BEAM_SHARE, _BEAM_SHARE_IF_AHEAD = 0.08, 0.4
"""The part of the work that goes to plain beams: more while built words lag behind them."""
_LAGGING = 0.93
_LEAST_BEAM_WORK, _MOST_BEAM_WORK, _BEAM_GROWTH = 5, 500, 0.01
_SEQUEL_SHARE = 0.4
"""Jobs for a second word for each job for the first, if that left every tile."""
_SEQUEL_WAIT = 3
_SURVIVAL_WIDTHS, _SURVIVAL_MOVES = (1, 40), 2
_WIDEST_CLEARING = 13
"""As a power of two."""
_MOST_WORDS_PROVEN = 3


class _Request(NamedTuple):
    board: Board
    lexicon: Lexicon


class Outcome(NamedTuple):
    best: list[list[Cell]]
    proven: bool
    others: Iterator[list[list[Cell]]]
    """The best line for each best word, best first."""
    work: float


def pursue(
    goal: str,
    board: Board,
    lexicon: Lexicon,
    rules: Rules,
    budget: Budget,
    seed: int,
    on_better: Callable[[list[list[Cell]]], None],
) -> Outcome:
    """Search, and report each better line as paths of starting cells."""
    game, trie = encode_game(board, rules), encode_words(lexicon)
    cells = {tile_at(board, cell): cell for cell, _ in board.items()}

    def paths_of(line: Line) -> list[list[Cell]]:
        return [[cells[tile] for tile in step.path] for step in line]

    def report(line: Line) -> None:
        on_better(paths_of(line))

    search = Search(game, trie, goals.aim_for(goal, game), budget, seed, report)
    with closing(search), suppress(SearchOver):
        _STRATEGIES[goal](search, _Request(board, lexicon))
    others = (paths_of(line) for _, line in sorted(search.by_best_word.values(), reverse=True))
    return Outcome(paths_of(search.best), search.proven, others, search.work)


def warm_up() -> None:
    """Load or compile every kernel, by planning a game that is too small to take any time."""
    board, lexicon = Board.from_text("CAT DOG"), Lexicon.from_words(["cat", "dog"])
    game, trie = encode_game(board, PUZZMO), encode_words(lexicon)
    aim, budget = goals.aim_for("score", game), Budget(math.inf, 2, 1)
    with closing(Search(game, trie, aim, budget, 0, lambda _: None)) as search:
        worker = Worker(game, trie, np.zeros(1, np.uint8))
        worker.follow((), _best_move(aim, worker), spared=())
        endgame.solve(aim, _EXACT_TRIES[0][1], worker)
        with suppress(SearchOver):
            builder = Builder(search, list_words(lexicon, trie), _first_site(search))
            search.run(_with_sequels(search, builder))


def _score(search: Search, request: _Request) -> None:
    """Build long words, with plain beams in between."""
    site = _first_site(search)
    search.run([_beam(search, site.outlook, width=1)])

    def jobs() -> Iterator[Job]:
        builder = Builder(search, list_words(request.lexicon, search.trie), site)
        spent = 2.0 * _LEAST_BEAM_WORK
        for job in _with_sequels(search, builder):
            if job:
                yield job
            is_lagging = builder.merit < _LAGGING * search.best_worth
            share = _BEAM_SHARE_IF_AHEAD if is_lagging else _BEAM_SHARE
            if not job or spent < share * search.work:
                work = min(_LEAST_BEAM_WORK + _BEAM_GROWTH * search.work, _MOST_BEAM_WORK)
                spent += work
                yield _replay_ending(search, work)

    _run_with_exact_tries(search, jobs())


def _replay_ending(search: Search, work: float) -> Job:
    """A beam from some point of the best line, as wide as the work allows."""
    line, random = search.best, search.random
    after_peak = 1 + int(np.argmax([step.score for step in line])) if line else 0
    line = line[: random.choice([0, after_peak, after_peak, int(random.integers(len(line) + 1))])]
    tiles = count_of(position_after(search.game, line)) + 1
    steps_per_width = tiles * (100 + tiles**2 / 4)
    width = 1 + int(work * STEPS_PER_WORK / steps_per_width)
    return _beam(search, goals.scoring_outlook(search.game, random), width, line, stride=2)


def _clear(search: Search, _: _Request) -> None:
    """Ever wider beams, which look only for fewer words once the board has been cleared."""

    def is_cleared() -> bool:
        return not count_of(position_after(search.game, search.best))

    def take_shortcut(line: Line, has_shortcut: bool) -> None:
        if line == search.best and not has_shortcut:
            search.finish(proven=True)

    def jobs() -> Iterator[Job]:
        checked: Line = ()
        for turn in count(2):
            line = search.best
            is_sure = not any(search.trie[step.word, MASK] & IS_RISKY for step in line)
            if is_cleared() and is_sure and len(line) <= _MOST_WORDS_PROVEN and line != checked:
                checked, start = line, position_after(search.game, ())
                check = partial(endgame.might_clear, start, len(line) - 1)
                yield Job(check, partial(take_shortcut, line))
            outlook = goals.clearing_outlook(search.game, search.random)
            width = 2 ** min(turn // 2, _WIDEST_CLEARING)
            most_moves = len(line) - is_sure if is_cleared() else TILES
            yield _beam(search, outlook, width, most_moves=max(most_moves, 0))

    search.run([_beam(search, goals.clearing_outlook(search.game, search.random), width=1)])
    _run_with_exact_tries(search, jobs())


def _one_word(search: Search, request: _Request) -> None:
    """The best word or the longest, with whatever moves it takes to bring it about."""
    search.run([Job(partial(_best_move, search.aim), search.offer)])
    is_settled = all(start == end for start, end in landings(request.board, ()).items())

    def jobs() -> Iterator[Job | None]:
        builder = Builder(search, list_words(request.lexicon, search.trie), _first_site(search))
        while True:
            job = builder.next_job()
            longest = len(search.best[-1].path) if search.best else 0
            if (
                search.aim.per_letter
                and is_settled
                and not job
                and longest >= builder.leads.longest_possible
            ):
                search.finish(proven=True)
            yield job

    _run_with_exact_tries(search, jobs())


def _survive(search: Search, request: _Request) -> None:
    """New rows lift every column alike, so words among the known tiles stay playable."""
    outlook = goals.survival_outlook(search.game, request.board.height)

    def look_ahead(width: int, worker: Worker) -> tuple[Line, bool]:
        line = worker.play_out((), search.aim, outlook, width, most_moves=_SURVIVAL_MOVES)
        return line, not worker.halt[0]

    def take(outcome: tuple[Line, bool]) -> None:
        line, is_whole = outcome
        if is_whole or not search.best:
            search.adopt(line)

    for width in _SURVIVAL_WIDTHS:
        search.run([Job(partial(look_ahead, width), take)])


_STRATEGIES = {
    "score": _score,
    "clear": _clear,
    "best-word": _one_word,
    "longest-word": _one_word,
    "survive": _survive,
}


def _first_site(search: Search) -> Site:
    game, aim = search.game, search.aim
    outlook = Outlook.new() if aim.last_word_only else goals.scoring_outlook(game)
    return Site((), aim, outlook, goals.odds_for(game, aim))


def _beam(
    search: Search,
    outlook: Outlook,
    width: int,
    line: Line = (),
    stride: int = BY_MOVES,
    most_moves: int = TILES,
) -> Job:
    def play_out(worker: Worker) -> Line:
        return worker.play_out(line, search.aim, outlook, width, stride, most_moves)

    return Job(play_out, search.offer)


def _best_move(aim: Aim, worker: Worker) -> Line:
    """The line of one move that the aim rewards most."""
    grid = worker.grid
    find_moves(worker.game, worker.trie, grid, position_after(worker.game, ()), NO_TILES, MAX_WORD)
    found = slice(grid.move_count)
    rewards = aim.per_point * grid.move_score[found] + aim.per_letter * grid.move_length[found]
    is_risky = worker.trie[grid.move_word[found], MASK] & IS_RISKY != 0
    rewards -= is_risky * (aim.risk_share * rewards + aim.risk_fee)
    return (step_of(grid, int(np.argmax(rewards))),) if grid.move_count else ()


def _with_sequels(search: Search, builder: Builder) -> Iterator[Job | None]:
    """Jobs for one long word and, as far as that leaves tiles to do so with, for further ones."""
    tiles = count_of(position_after(search.game, builder.site.base))
    followed: Line = ()
    sequel: Iterator[Job | None] = iter(())
    owed = 0.0
    while True:
        yield builder.next_job()
        if not builder.built:
            continue
        owed += _SEQUEL_SHARE * count_of(builder.built[-1].left) / tiles
        if builder.built != followed and owed >= _SEQUEL_WAIT:
            followed, site = builder.built, builder.site._replace(base=builder.built)
            sequel = _with_sequels(search, Builder(search, builder.leads.catalogue, site))
        if builder.built == followed and owed >= 1:
            owed -= 1
            if job := next(sequel):
                yield job


def _run_with_exact_tries(search: Search, jobs: Iterable[Job | None]) -> None:
    """Run the jobs, and from time to time see whether the whole game can be solved."""

    def take(solution: endgame.Solution | None) -> None:
        if solution:
            search.offer(solution.line)
            if solution.is_best:
                worth = worth_of(search.game, search.trie, without_risk(search.aim), search.best)
                search.finish(proven=worth >= solution.bound - TOLERANCE)

    tries = [
        (due, Job(partial(endgame.solve, search.aim, room), take)) for due, room in _EXACT_TRIES
    ]
    search.run([tries.pop(0)[1]])

    def mixed() -> Iterator[Job | None]:
        for job in jobs:
            yield job
            if tries and search.work >= tries[0][0]:
                yield tries.pop(0)[1]

    search.run(mixed())
    search.run(job for _, job in tries)
