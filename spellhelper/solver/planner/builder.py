"""Decide which long word to work on next, from one position.

A word starts as a lead, known only by its letters. Scouting finds it tiles, which makes it a
project. Each job then goes to the project that could still turn out best.
"""

import heapq
import math
from collections import Counter
from dataclasses import dataclass
from functools import partial
from itertools import repeat
from typing import NamedTuple

import numpy as np

from spellhelper.solver.planner.aims import reward_of
from spellhelper.solver.planner.attempts import Attempt, Site, try_again
from spellhelper.solver.planner.game import IS_RISKY, MASK, MAX_WORD, position_after
from spellhelper.solver.planner.goals import P
from spellhelper.solver.planner.scouting import (
    MAX_CHOICES,
    Catalogue,
    Stock,
    sift_words,
    take_stock,
)
from spellhelper.solver.planner.search import Job, Search
from spellhelper.solver.planner.tilesets import TILES, members
from spellhelper.solver.planner.worker import Choice, Scouted, Worker

_MAX_LEADS = 6000
_MAX_PROJECTS = 150
_SCOUTING_STEPS = 150_000


class Lead(NamedTuple):
    doubt: float
    """Minus the most that the word is likely to give, so that a heap has the best first."""
    word: int
    stars: int
    width: int


@dataclass
class Project:
    stars: int
    guess: float
    """What the word's own move should give."""
    attempt: Attempt
    tries: int = 0
    merit: float = -math.inf
    info: object = None


class Builder:
    """Hands out jobs that build a word after `site.base`, and offers their lines to the search."""

    def __init__(self, search: Search, catalogue: Catalogue, site: Site) -> None:
        self.best: Attempt | None = None
        self._search, self._catalogue, self._site = search, catalogue, site
        self._left = position_after(search.game, site.base)
        self._projects: list[Project] = []
        self._rest = 0.0
        """What the best line gets from all but its long word."""
        self._scouting_jobs = self._jobs = 0
        self._total_value = int(search.game.value[members(self._left)].sum())

        stock = self._stock = take_stock(search.game, self._left, pin_stars=not site.aim.per_letter)
        stars, self._values = np.zeros((2, len(catalogue.node)), np.int64)
        sift_words(catalogue, stock, stars, self._values)
        self.catalogue = Catalogue(
            catalogue.letters, *(field[stars >= 0] for field in catalogue[1:])
        )
        self._open_lengths = Counter(dict(enumerate(np.bincount(catalogue.length[stars >= 0]))))
        stars[(catalogue.length > MAX_WORD) | (catalogue.length < search.game.min_length)] = -1
        self._leads: list[Lead] = []
        for count in range(stock.pinned_count + 1):
            words = np.flatnonzero(stars >= count)
            hopes = self._reward(words, count, P["hope"] * catalogue.length[words])
            best = np.argsort(-hopes, kind="stable")[:_MAX_LEADS]
            doubts, words = (-hopes[best]).tolist(), words[best].tolist()
            self._leads += zip(doubts, words, repeat(count), repeat(P["w0"]))
        heapq.heapify(self._leads)

    @property
    def longest_possible(self) -> int:
        """No longer word can ever be played from here, unless tiles are floating."""
        return max(+self._open_lengths, default=0)

    def next_job(self) -> Job | None:
        """None if there is nothing to do until other jobs are back."""
        self._jobs += 1
        if self._site.aim.per_letter:
            bar = self._search.best_worth + self._site.aim.per_letter / 8
            self._projects = [project for project in self._projects if project.guess > bar]
            if self._leads and -self._leads[0][0] <= bar:
                self._leads.clear()
        project = max(self._projects, key=self._promise, default=None)
        if self._leads and (
            project is None
            or (
                -self._leads[0][0] > self._promise(project)
                and self._scouting_jobs < P["share"] * self._jobs + 4
            )
        ):
            self._scouting_jobs += 1
            leads = [
                Lead(*heapq.heappop(self._leads)) for _ in range(min(len(self._leads), P["batch"]))
            ]
            return Job(partial(self._scout, leads), self._take_scouted)
        if project is None:
            return None
        project.tries += 1
        seed = int(self._search.random.integers(2**62))
        arguments = self._site, project.attempt, project.stars, self._search.best_worth, seed
        return Job(partial(try_again, *arguments), partial(self._take_attempt, project))

    def _promise(self, project: Project) -> float:
        """A hopeful guess at the word's move, which gives way to results as tries go by."""
        hoped = project.guess * (
            P["floor"] + (1 - P["floor"]) * P["decay"] ** project.tries
            if project.attempt.line
            else P["decay2"] ** project.tries
        )
        shown = (
            project.merit - self._rest + project.guess * P["c"] / (project.tries + 1) ** P["pow"]
        )
        return max(hoped, shown)

    def _reward(self, words, stars: int, swept):
        aim, length = self._site.aim, self._catalogue.length[words]
        value = np.minimum(self._values[words] + swept, self._total_value)
        score = value * length * self._search.game.multiplier[stars]
        is_risky = self._search.trie[self._catalogue.node[words], MASK] & IS_RISKY != 0
        full = aim.per_point * score + aim.per_letter * length
        return full - is_risky * (aim.risk_share * full + aim.risk_fee)

    def _scout(self, leads: list[Lead], worker: Worker) -> list[tuple[Lead, Scouted | None]]:
        found, until = [], worker.work + _SCOUTING_STEPS
        for lead in leads:
            start, length = self._catalogue.start[lead.word], self._catalogue.length[lead.word]
            letters = self._catalogue.letters[start : start + length]
            is_due = worker.work < until and not worker.halt[0]
            found.append(
                (
                    lead,
                    worker.scout(
                        self._stock, self._left, self._site.odds, letters, lead.stars, lead.width, 1
                    )
                    if is_due
                    else None,
                )
            )
        return found

    def _take_scouted(self, found: list[tuple[Lead, Scouted | None]]) -> None:
        for lead, scouted in found:
            length = int(self._catalogue.length[lead.word])
            if scouted is None:
                heapq.heappush(self._leads, lead)
            elif scouted.choices:
                appraisal, tiles = scouted.choices[0]
                stars = int(self._search.game.star[list(tiles)].sum())
                guess = float(
                    self._reward(
                        lead.word,
                        min(stars, MAX_WORD),
                        P["g0"] + P["g1"] * length + P["g2"] * appraisal,
                    )
                )
                per_value = float(length * self._search.game.multiplier[stars])
                choice = Choice(int(self._catalogue.node[lead.word]), tiles, per_value)
                self._projects.append(
                    Project(
                        lead.stars,
                        guess,
                        Attempt(choice, np.ones(TILES)),
                        info=(length, self._values[lead.word], appraisal),
                    )
                )
            elif scouted.is_complete:
                self._open_lengths[length] -= lead.stars == 0
            elif lead.width < MAX_CHOICES:
                heapq.heappush(
                    self._leads, lead._replace(doubt=lead.doubt * P["redo"], width=4 * lead.width)
                )
        self._projects = heapq.nlargest(_MAX_PROJECTS, self._projects, key=self._promise)

    def _take_attempt(self, project: Project, attempt: Attempt) -> None:
        now = project.attempt
        if not attempt.line:
            keeps = now.line or attempt.short_by > max(now.short_by, P["near"])
            project.attempt = now._replace(ease=attempt.ease) if keeps else attempt
            return
        self._search.offer(attempt.line)
        project.merit = max(project.merit, attempt.merit)
        if attempt.merit >= now.merit + P["T"] * project.guess * math.log(
            1 - self._search.random.random()
        ):
            project.attempt = attempt
        word = attempt.line[len(self._site.base) + len(attempt.setup)]
        if self.best is None or attempt.merit > self.best.merit:
            self.best = attempt
            self._rest = attempt.merit - reward_of(self._search.trie, self._site.aim, word)
