"""One try at building a word: undo part of an earlier try, choose tiles afresh, and steer again.

Tries learn from each other. A tile that was left in the word's way is held to be harder to remove,
so the next try removes it first or does without. A tile that was left on the board at the end is
held to be a burden, so the next try sweeps it up or removes it early.
"""

import math
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from spellhelper.solver.planner.kernels.encoding import Line, position_after
from spellhelper.solver.planner.kernels.sifting import take_stock
from spellhelper.solver.planner.kernels.structs import Floats
from spellhelper.solver.planner.kernels.tilesets import SIDE, TILES, count_of, members
from spellhelper.solver.planner.kernels.worth import Heuristic, Objective, compiled_ending, worth_of
from spellhelper.solver.planner.strategy.worker import FateWeights, SearchWorker, TileChoice

_LUCK = 0.17
"""The spread of the noise on the log of each tile's weight for being removed."""
_STUBBORN_STEP, _STUBBORN_MEMORY = 1.4, 0.93
_BURDEN_STEP, _BURDEN_MEMORY = 0.5, 0.9
"""What a lesson adds, and how much of it is left after each try."""
_CUT_PROBABILITY = 0.3
_UNDONE_COLUMNS = (2, 6)
_CHOOSE_AGAIN_PROBABILITY = 0.4
_CHOOSING_WIDTH, _FRESH_CHOOSING_WIDTH = 16, 96
_CHOICES_DRAWN_FROM = 4
_STEERING_WIDTH = 5
_FINISHING_WIDTHS = (3, 40)
_FINISHING_HOPE = 1.01
"""How much better than its line and the whole bonus a wider finish might turn out."""
_BONUS_CREDIT = 0.6


class BuildSite(NamedTuple):
    """Where words are built: after the `base` line, for an objective."""

    base: Line
    objective: Objective
    heuristic: Heuristic
    fates: FateWeights


class Lessons(NamedTuple):
    """By tile: how much to cut the log of its weight for being removed, and for being left."""

    stubborn: Floats = np.zeros(TILES)
    burden: Floats = np.zeros(TILES)


class BuildAttempt(NamedTuple):
    """How far a word has got."""

    choice: TileChoice
    stars: int
    setup: Line = ()
    """The moves between the base and the word."""
    short_by: float = math.inf
    """How many tiles are still in the way."""
    line: Line = ()
    """The whole game, once the word has been reached."""
    worth: float = -math.inf
    missed: float = 0
    """The part of the end bonus that the line does not get."""

    @property
    def merit(self) -> float:
        """The worth, with some credit for a bonus that a variation may yet get."""
        return self.worth + _BONUS_CREDIT * self.missed


def try_again(
    site: BuildSite,
    attempt: BuildAttempt,
    lessons: Lessons,
    to_beat: float,
    seed: int,
    worker: SearchWorker,
) -> tuple[BuildAttempt, Lessons]:
    """A variation on an attempt, which may be worse. Lines that near `to_beat` get more care."""
    random, game = np.random.default_rng(seed), worker.game
    line = _undo_part(site, attempt, random, worker)
    left = position_after(game, line)
    luck = random.normal(0, _LUCK, TILES)
    fates = site.fates._replace(
        if_removed=site.fates.if_removed * np.exp(luck - lessons.stubborn),
        if_kept=site.fates.if_kept * np.exp(-lessons.burden),
    )
    choice = attempt.choice
    if not attempt.setup or random.random() < _CHOOSE_AGAIN_PROBABILITY:
        stock = take_stock(game, left, pin_stars=not site.objective.per_letter)
        letters = game.letter[list(choice.tiles)]
        width = _CHOOSING_WIDTH if attempt.setup else _FRESH_CHOOSING_WIDTH
        others, _ = worker.choose_tiles(
            stock, left, fates, letters, attempt.stars, width, _CHOICES_DRAWN_FROM
        )
        if others:
            _, tiles = others[random.integers(len(others))]
            choice = choice._replace(tiles=tiles)

    head_start = count_of(position_after(game, site.base)) - count_of(left)
    steered = worker.steer(
        line, site.objective, site.heuristic, fates, choice, _STEERING_WIDTH, head_start
    )
    stubborn, burden = lessons.stubborn * _STUBBORN_MEMORY, lessons.burden * _BURDEN_MEMORY
    stubborn[steered.in_the_way] += _STUBBORN_STEP
    best = BuildAttempt(choice, attempt.stars, steered.closest[len(site.base) :], steered.short_by)
    for built in steered.lines:
        reached = BuildAttempt(choice, attempt.stars, built[len(site.base) : -1], short_by=0)
        finished = _finish(site, reached, built, to_beat, worker)
        best = max(best, finished, key=attrgetter("merit"))
        if not finished.missed or finished.worth + finished.missed < to_beat:
            break
    if best.line and game.clear_bonus and not site.objective.last_word_only:
        burden[members(best.line[-1].left)] += _BURDEN_STEP
    return best, Lessons(stubborn, burden)


def _undo_part(
    site: BuildSite, attempt: BuildAttempt, random: np.random.Generator, worker: SearchWorker
) -> Line:
    """Drop the last moves, or else those in a few columns and any that relied on them."""
    setup = attempt.setup
    if random.random() < _CUT_PROBABILITY:
        return site.base + setup[: random.integers(len(setup) * 2 // 3 + 1)]
    span = int(random.integers(*_UNDONE_COLUMNS))
    first = random.integers(-1, max(worker.game.width + 2 - span, 0))
    columns = range(first, first + span)
    kept = [step for step in setup if not any(tile // SIDE in columns for tile in step.path)]
    return worker.follow(site.base, kept, attempt.choice.tiles)


def _finish(
    site: BuildSite, reached: BuildAttempt, built: Line, to_beat: float, worker: SearchWorker
) -> BuildAttempt:
    """Play out what the word at the end of `built` leaves."""
    game, objective = worker.game, site.objective
    if objective.last_word_only:
        return reached._replace(line=built, worth=worth_of(game, worker.trie, objective, built))
    for width in _FINISHING_WIDTHS:
        line = worker.play_out(built, objective, site.heuristic, width, stride=2)
        if (worth := worth_of(game, worker.trie, objective, line)) > reached.worth:
            missed = (
                game.low_bonus + game.clear_bonus - compiled_ending(game, objective, line[-1].left)
            )
            reached = reached._replace(line=line, worth=worth, missed=missed)
        if (reached.worth + reached.missed) * _FINISHING_HOPE < to_beat:
            break
    return reached
