"""One try at building a word: undo part of an earlier try, choose tiles afresh, and steer again.

Tries learn from each other. A tile that was left in the word's way is held to be harder to remove,
so the next try removes it first or does without. A tile that was left on the board at the end is
held to be a burden, so the next try sweeps it up or removes it early.
"""

import math
from typing import NamedTuple

import numpy as np

from spellhelper.solver.planner.aims import Aim, Outlook, ending, worth_of
from spellhelper.solver.planner.game import Line, position_after
from spellhelper.solver.planner.scouting import take_stock
from spellhelper.solver.planner.structs import Floats
from spellhelper.solver.planner.tilesets import SIDE, TILES, count_of, members
from spellhelper.solver.planner.worker import P, Choice, Odds, Worker


class Site(NamedTuple):
    """Where words are built: after the `base` line, for an aim."""

    base: Line
    aim: Aim
    outlook: Outlook
    odds: Odds


class Lessons(NamedTuple):
    """By tile: how much to cut the log of its odds of being removed, and of being left."""

    stubborn: Floats = np.zeros(TILES)
    burden: Floats = np.zeros(TILES)


class Attempt(NamedTuple):
    """How far a word has got."""

    choice: Choice
    stars: int
    setup: Line = ()
    """The moves between the base and the word."""
    short_by: float = math.inf
    """How many tiles are still in the way."""
    line: Line = ()
    """The whole game, once the word has been reached."""
    merit: float = -math.inf
    """The line's worth, with some credit for a bonus that it has missed."""


def try_again(
    site: Site, attempt: Attempt, lessons: Lessons, to_beat: float, seed: int, worker: Worker
) -> tuple[Attempt, Lessons]:
    """A variation on an attempt, which may be worse. Lines that near `to_beat` get more care."""
    random, game = np.random.default_rng(seed), worker.game
    line = _undo_part(site, attempt.setup, random, worker)
    left = position_after(game, line)
    luck = random.normal(0, P["noise"], TILES)
    odds = site.odds._replace(
        if_removed=site.odds.if_removed * np.exp(luck - lessons.stubborn),
        if_kept=site.odds.if_kept * np.exp(-lessons.burden),
    )
    choice = attempt.choice
    if not attempt.setup or random.random() < P["res"]:
        stock = take_stock(game, left, pin_stars=not site.aim.per_letter)
        letters, width = game.letter[list(choice.tiles)], P["sw"] if attempt.setup else P["sw0"]
        if others := worker.scout(
            stock, left, odds, letters, attempt.stars, width, P["pick"]
        ).choices:
            _, tiles = others[random.integers(len(others))]
            choice = choice._replace(tiles=tiles)

    head_start = count_of(position_after(game, site.base)) - count_of(left)
    steered = worker.steer(line, site.aim, site.outlook, odds, choice, P["w"], head_start)
    stubborn, burden = lessons.stubborn * P["forget"], lessons.burden * P["bforget"]
    stubborn[steered.in_the_way] += P["pen"]
    best = Attempt(choice, attempt.stars, steered.closest[len(site.base) :], steered.short_by)
    for built in steered.lines:
        whole, merit, missed = _finish(site, built, to_beat, worker)
        if merit > best.merit:
            best = best._replace(setup=built[len(site.base) : -1], line=whole, merit=merit)
        if not missed or merit + (1 - P["credit"]) * missed < to_beat:
            break
    if best.line and game.clear_bonus and not site.aim.last_word_only:
        burden[members(best.line[-1].left)] += P["burden"]
    return best, Lessons(stubborn, burden)


def _undo_part(site: Site, setup: Line, random: np.random.Generator, worker: Worker) -> Line:
    """Drop the last moves, or else those in a few columns and any that relied on them."""
    if random.random() < P["cutp"]:
        return site.base + setup[: random.integers(len(setup) * 2 // 3 + 1)]
    span = random.integers(P["win0"], P["win1"])
    first = random.integers(-1, max(worker.game.width + 2 - span, 0))
    columns = range(first, first + span)
    kept = [step for step in setup if not any(tile // SIDE in columns for tile in step.path)]
    return worker.follow(site.base, kept)


def _finish(site: Site, built: Line, to_beat: float, worker: Worker) -> tuple[Line, float, float]:
    """Play out what the word leaves. Gives the whole line, its merit and the bonus it misses."""
    game, aim = worker.game, site.aim
    if aim.last_word_only:
        return built, worth_of(game, worker.trie, aim, built), 0
    best = built, -math.inf, 0.0
    for width in P["fw"]:
        line = worker.play_out(built, aim, site.outlook, width, stride=2)
        missed = game.low_bonus + game.clear_bonus - ending(game, aim, line[-1].left)
        worth = worth_of(game, worker.trie, aim, line)
        if (merit := worth + P["credit"] * missed) > best[1]:
            best = line, merit, missed
        if (worth + missed) * P["margin"] < to_beat:
            break
    return best
