"""Decide which long word to work on next, from one position.

A lead that scouting finds tiles for becomes a project. Projects get tries in proportion to a high
power of what they promise, so the best get most and none that is close is starved.
"""

import heapq
import math
from dataclasses import dataclass, field
from functools import partial

from spellhelper.solver.planner.aims import reward_of
from spellhelper.solver.planner.attempts import Attempt, Lessons, Site, try_again
from spellhelper.solver.planner.game import Line, position_after
from spellhelper.solver.planner.leads import Lead, Leads
from spellhelper.solver.planner.scouting import Catalogue
from spellhelper.solver.planner.search import Job, Search
from spellhelper.solver.planner.worker import P, Scouted

_MAX_PROJECTS = 100


@dataclass
class _Project:
    """The work on one word, in runs. A run varies one attempt until that stops paying."""

    guess: float
    attempt: Attempt
    lessons: Lessons = field(default_factory=Lessons)
    tries: int = 0
    merit: float = -math.inf
    run: int = 0
    run_tries: int = 0
    run_standing: tuple[float, float] = (-math.inf, -math.inf)
    run_improved_at: int = 0


class Builder:
    """Hands out jobs that build a word after `site.base`, and offers their lines to the search."""

    def __init__(self, search: Search, catalogue: Catalogue, site: Site) -> None:
        left = position_after(search.game, site.base)
        self.leads = Leads(search.game, search.trie, site.aim, catalogue, left)
        self.built: Line = ()
        """The best line found, as far as its long word."""
        self.merit = -math.inf
        self._search, self._site = search, site
        self._projects: list[_Project] = []
        self._rest = 0.0
        """What the best line gets from all but its long word."""
        self._scouting_jobs = self._jobs = 0

    def next_job(self) -> Job | None:
        """None if there is nothing to do until other jobs are back."""
        self._jobs += 1
        useless = (
            self._search.best_worth + self._site.aim.per_letter / 8
            if self._site.aim.per_letter
            else 0
        )
        useful = (project for project in self._projects if project.guess > useless)
        project = max(useful, key=self._claim, default=None)
        if self.leads.hope > useless and (
            project is None
            or (
                _claim_of(self.leads.hope, P["lt"]) > self._claim(project)
                and self._scouting_jobs < P["share"] * self._jobs + 4
            )
        ):
            self._scouting_jobs += 1
            leads = self.leads.take()
            scout = partial(self.leads.scout, leads, self._site.odds)
            return Job(scout, partial(self._take_scouted, leads))
        if project is None:
            return None
        project.tries += 1
        seed, to_beat = int(self._search.random.integers(2**62)), self._search.best_worth
        vary = partial(try_again, self._site, project.attempt, project.lessons, to_beat, seed)
        return Job(vary, partial(self._take_attempt, project, project.run))

    def _claim(self, project: _Project) -> float:
        """A guess at the word's move gives way to results as tries go by."""
        trust = 1 / (1 + project.tries / P["half"])
        hoped = project.guess * (P["floor"] + (1 - P["floor"]) * trust)
        if project.merit > -math.inf:
            shown = project.merit - self._rest
            hoped = shown + trust * max(project.guess - shown, P["c"] * project.guess)
        return _claim_of(hoped, project.tries)

    def _take_scouted(self, leads: list[Lead], found: list[Scouted]) -> None:
        for choice, stars, guess in self.leads.report(leads, found):
            self._projects.append(_Project(guess, Attempt(choice, stars)))
        self._projects = heapq.nlargest(
            _MAX_PROJECTS, self._projects, key=lambda p: max(p.guess, p.merit - self._rest)
        )

    def _take_attempt(self, project: _Project, run: int, outcome: tuple[Attempt, Lessons]) -> None:
        attempt, project.lessons = outcome
        if attempt.line:
            self._search.offer(attempt.line)
            project.merit = max(project.merit, attempt.merit)
        if attempt.merit > self.merit:
            self.built = attempt.line[: len(self._site.base) + len(attempt.setup) + 1]
            self.merit = attempt.merit
            self._rest = self.merit - reward_of(self._search.trie, self._site.aim, self.built[-1])
        if run == project.run:
            self._advance_run(project, attempt)

    def _advance_run(self, project: _Project, attempt: Attempt) -> None:
        """Go on from the new attempt unless it is much worse, or start again if the run is stale."""
        now = project.attempt
        slack = P["T"] * project.guess * self._search.random.exponential()
        is_near = attempt.short_by <= max(now.short_by, P["near"])
        if attempt.merit >= now.merit - slack and is_near:
            project.attempt = attempt

        project.run_tries += 1
        standing = attempt.merit, -attempt.short_by
        if standing > project.run_standing:
            project.run_standing = attempt.merit + 0.003 * project.guess, -attempt.short_by
            project.run_improved_at = project.run_tries
        patience = P["stale"] if now.line else P["stale0"]
        if project.run_standing[0] >= self.merit > -math.inf:
            patience *= P["champ"]
        if project.run_tries > project.run_improved_at + patience:
            project.attempt = Attempt(now.choice, now.stars)
            project.run, project.run_tries, project.run_improved_at = project.run + 1, 0, 0
            project.run_standing = -math.inf, -math.inf


def _claim_of(promise: float, tries: float) -> float:
    return P["power"] * math.log(max(promise, 1)) - math.log(tries + 1)
