"""One try at building a word: undo part of an earlier try, choose tiles afresh, and steer again."""

import math
from typing import NamedTuple

import numpy as np

from spellhelper.solver.planner.aims import Aim, Outlook, ending, worth_of
from spellhelper.solver.planner.game import Line, position_after
from spellhelper.solver.planner.goals import P
from spellhelper.solver.planner.scouting import take_stock
from spellhelper.solver.planner.structs import Bytes, Floats
from spellhelper.solver.planner.tilesets import SIDE, TILES, count_of
from spellhelper.solver.planner.worker import Choice, Odds, Worker


class Site(NamedTuple):
    """Where words are built: after the `base` line, for an aim."""

    base: Line
    aim: Aim
    outlook: Outlook
    odds: Odds


class Attempt(NamedTuple):
    """How far a word has got."""

    choice: Choice
    ease: Floats
    """By tile: a factor on its odds of being removed, cut whenever it is left in the way."""
    setup: Line = ()
    """The moves between the base and the word."""
    short_by: float = math.inf
    """How many tiles are still in the way."""
    line: Line = ()
    """The whole game, once the word has been reached."""
    merit: float = -math.inf
    """The line's worth, with some credit for a bonus that it has missed."""


def try_again(
    site: Site, attempt: Attempt, stars: int, to_beat: float, seed: int, worker: Worker
) -> Attempt:
    """A variation on an attempt, which may be worse. Lines that near `to_beat` get more care."""
    random, game = np.random.default_rng(seed), worker.game
    line = _undo_part(site, attempt.setup, random, worker)
    left = position_after(game, line)
    luck = np.exp(random.normal(0, P["noise"], TILES))
    odds = site.odds._replace(if_removed=site.odds.if_removed * attempt.ease * luck)
    choice = attempt.choice
    if attempt.short_by < math.inf and random.random() < P["res"]:
        stock = take_stock(game, left, pin_stars=not site.aim.per_letter)
        letters = game.letter[list(choice.tiles)]
        if others := worker.scout(stock, left, odds, letters, stars, P["sw"], P["pick"]).choices:
            _, tiles = others[random.integers(len(others))]
            choice = choice._replace(tiles=tiles)

    head_start = count_of(position_after(game, site.base)) - count_of(left)
    width = P["w"] if not attempt.line else P["w2"]
    steered = worker.steer(line, site.aim, site.outlook, odds, choice, width, head_start)
    if not steered.lines:
        ease = attempt.ease ** P["forget"]
        ease[steered.in_the_way] = np.maximum(ease[steered.in_the_way] * P["pen"], 1e-5)
        return Attempt(choice, ease, steered.closest[len(site.base) :], steered.short_by)

    best = Attempt(choice, attempt.ease)
    for built in steered.lines:
        whole, merit = _finish(site, built, to_beat, worker)
        if merit > best.merit:
            best = Attempt(choice, attempt.ease, built[len(site.base) : -1], 0, whole, merit)
        if (
            merit + 300 < to_beat
            or not count_of(whole[-1].left)
            or site.aim.last_word_only
            or not game.clear_bonus
        ):
            break
    return best


def _undo_part(site: Site, setup: Line, random: np.random.Generator, worker: Worker) -> Line:
    """Drop the last moves, or else those in a few columns and any that relied on them."""
    if random.random() < P["cutp"]:
        return site.base + setup[: random.integers(len(setup) * 2 // 3 + 1)]
    span = random.integers(P["win0"], P["win1"])
    first = random.integers(-1, max(worker.game.width + 2 - span, 0))
    columns = range(first, first + span)
    kept = [step for step in setup if not any(tile // SIDE in columns for tile in step.path)]
    return worker.follow(site.base, kept)


def _finish(site: Site, built: Line, to_beat: float, worker: Worker) -> tuple[Line, float]:
    """Play out what the word leaves, and give the whole line with its merit."""
    game, aim = worker.game, site.aim
    if aim.last_word_only:
        return built, worth_of(game, worker.trie, aim, built)
    best, best_merit = built, -math.inf
    for width in P["fw"]:
        line = worker.play_out(built, aim, site.outlook, width, P["fs"])
        left = line[-1].left
        missed = game.low_bonus + game.clear_bonus - ending(game, aim, left)
        merit = worth_of(game, worker.trie, aim, line) + P["credit"] * missed
        if merit > best_merit:
            best, best_merit = line, merit
        if best_merit + (1 - P["credit"]) * missed + P["margin"] < to_beat:
            break
    return best, best_merit
