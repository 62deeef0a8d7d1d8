"""Decide which long word to work on next, from one position.

A candidate that has been given tiles becomes a project. Projects get tries in proportion to a high
power of what they promise, so the best get most and none that is close is starved.
"""

import heapq
import math
from dataclasses import dataclass, field
from functools import partial

from spellhelper.solver.planner.kernels.encoding import Line, position_after
from spellhelper.solver.planner.kernels.sifting import Spellings
from spellhelper.solver.planner.kernels.tilesets import count_of
from spellhelper.solver.planner.kernels.worth import reward_of
from spellhelper.solver.planner.strategy.attempts import BuildAttempt, BuildSite, Lessons, try_again
from spellhelper.solver.planner.strategy.candidates import Candidate, Candidates
from spellhelper.solver.planner.strategy.search import PlanSearch, SearchJob
from spellhelper.solver.planner.strategy.worker import TileChoices

_MAX_PROJECTS = 100
_POWER = 20
_CANDIDATE_TRIES = 2
"""A candidate competes like a project that has had so many tries."""
_CHOOSING_SHARE, _FIRST_CHOOSING_JOBS = 0.4, 4
_TRUST_TRIES = 20
"""After so many tries, a project's guess counts for half."""
_UNREACHED_FLOOR = 0.8
_LEAST_UPSIDE = 0.08
_TEMPERATURE = 0.02
_LEAST_PROGRESS = 0.003
"""These four are parts of a project's guess."""
_TRIES_BEFORE_SETTLING, _SETTLING = 8, 0.9
"""If so many tries have built no word, each of a project's own cuts its promise by this factor.

Easier words then get their turn, so that a short search does not end with none.
"""
_NEARLY = 4
"""An attempt with no more tiles than this in its way is always worth going on from."""
_PATIENCE_UNREACHED, _PATIENCE, _PATIENCE_OF_BEST = 12, 18, 54
_PATIENCE_FOR_BONUS = 6
"""A run that is staler than this takes a bonus in hand over the credit for one."""
_SEQUEL_SHARE = 0.4
"""Jobs for a second word for each job for the first, if that left every tile."""
_SEQUEL_WAIT = 3


@dataclass
class _Run:
    """How a chain of attempts, each a variation on the last, is getting on."""

    to_beat: tuple[float, float] = (-math.inf, -math.inf)
    """A merit, and then minus the number of tiles in the way."""
    stale_tries: int = 0


@dataclass
class _Project:
    """The work on one word."""

    guess: float
    attempt: BuildAttempt
    lessons: Lessons = field(default_factory=Lessons)
    tries: int = 0
    merit: float = -math.inf
    run: _Run = field(default_factory=_Run)


class WordBuilder:
    """Hands out jobs that build a word after `site.base`, and offers their lines to the search."""

    def __init__(self, search: PlanSearch, spellings: Spellings, site: BuildSite) -> None:
        left = position_after(search.game, site.base)
        self.candidates = Candidates(search.game, search.trie, site.objective, spellings, left)
        self.built: Line = ()
        """The best line found, as far as its long word."""
        self.merit = -math.inf
        self._search, self.site = search, site
        self._projects: list[_Project] = []
        self._rest = 0.0
        """What the best line gets from all but its long word."""
        self._choosing_jobs = self._jobs = self._tries_back = 0

    def next_job(self) -> SearchJob | None:
        """None if there is nothing to do until other jobs are back."""
        self._jobs += 1
        # Of two words of one length, the longest-word goal has no need for the second.
        per_letter = self.site.objective.per_letter
        useless = self._search.best_worth + per_letter / 8 if per_letter else 0
        useful = (project for project in self._projects if project.guess > useless)
        project = max(useful, key=self._claim, default=None)
        if self.candidates.hope > useless and (not project or self._would_rather_choose(project)):
            self._choosing_jobs += 1
            candidates = self.candidates.take()
            choose_tiles = partial(self.candidates.choose_tiles, candidates, self.site.fates)
            return SearchJob(choose_tiles, partial(self._take_choices, candidates))
        if project is None:
            return None
        project.tries += 1
        seed, to_beat = int(self._search.random.integers(2**62)), self._search.best_worth
        vary = partial(try_again, self.site, project.attempt, project.lessons, to_beat, seed)
        return SearchJob(vary, partial(self._take_attempt, project, project.run))

    def _would_rather_choose(self, project: _Project) -> bool:
        has_room = self._choosing_jobs < _CHOOSING_SHARE * self._jobs + _FIRST_CHOOSING_JOBS
        return has_room and _claim_of(self.candidates.hope, _CANDIDATE_TRIES) > self._claim(project)

    def _claim(self, project: _Project) -> float:
        """A guess at the word's move gives way to results as tries go by."""
        trust = 1 / (1 + project.tries / _TRUST_TRIES)
        hoped = project.guess * (_UNREACHED_FLOOR + (1 - _UNREACHED_FLOOR) * trust)
        if project.merit > -math.inf:
            shown = project.merit - self._rest
            hoped = shown + trust * max(project.guess - shown, _LEAST_UPSIDE * project.guess)
        elif not self.built and self._tries_back >= _TRIES_BEFORE_SETTLING:
            hoped *= _SETTLING**project.tries
        return _claim_of(hoped, project.tries)

    def _take_choices(self, candidates: list[Candidate], found: list[TileChoices]) -> None:
        for choice, stars, guess in self.candidates.report(candidates, found):
            self._projects.append(_Project(guess, BuildAttempt(choice, stars)))
        self._projects = heapq.nlargest(
            _MAX_PROJECTS, self._projects, key=lambda p: max(p.guess, p.merit - self._rest)
        )

    def _take_attempt(
        self, project: _Project, run: _Run, outcome: tuple[BuildAttempt, Lessons]
    ) -> None:
        attempt, project.lessons = outcome
        self._tries_back += 1
        if attempt.line:
            self._search.offer(attempt.line)
            project.merit = max(project.merit, attempt.merit)
        if attempt.merit > self.merit:
            self.built = attempt.line[: len(self.site.base) + len(attempt.setup) + 1]
            self.merit = attempt.merit
            self._rest = self.merit - reward_of(
                self._search.trie, self.site.objective, self.built[-1]
            )
        if run is project.run:
            self._advance_run(project, attempt)

    def _advance_run(self, project: _Project, attempt: BuildAttempt) -> None:
        """Go on from the new attempt unless it is much worse, and start afresh once stale."""
        now, run = project.attempt, project.run
        slack = _TEMPERATURE * project.guess * self._search.random.exponential()
        is_near = attempt.short_by <= max(now.short_by, _NEARLY)
        is_impatient = run.stale_tries > _PATIENCE_FOR_BONUS
        gain = attempt.worth - now.worth if is_impatient else attempt.merit - now.merit
        if is_near and (not now.line or gain >= -slack):
            project.attempt = attempt

        run.stale_tries += 1
        if (attempt.merit, -attempt.short_by) > run.to_beat:
            run.to_beat = attempt.merit + _LEAST_PROGRESS * project.guess, -attempt.short_by
            run.stale_tries = 0
        patience = _PATIENCE_OF_BEST if run.to_beat[0] >= self.merit else _PATIENCE
        if run.stale_tries > (patience if now.line else _PATIENCE_UNREACHED):
            project.attempt, project.run = BuildAttempt(now.choice, now.stars), _Run()


class BuilderChain:
    """Hands out jobs for one long word and, as far as that leaves tiles, for its sequels."""

    def __init__(self, search: PlanSearch, builder: WordBuilder) -> None:
        self._search, self._builder = search, builder
        self._sequel: BuilderChain | None = None
        self._followed: Line = ()
        """The line that the sequel starts from."""
        self._owed = 0.0
        """How many jobs the sequel has earned."""
        self._is_sequels_turn = False

    def next_job(self) -> SearchJob | None:
        job = self._sequel_job() if self._is_sequels_turn and self._builder.built else None
        self._is_sequels_turn = not job
        return job or self._builder.next_job()

    def _sequel_job(self) -> SearchJob | None:
        search, builder, built = self._search, self._builder, self._builder.built
        tiles = count_of(position_after(search.game, builder.site.base))
        self._owed += _SEQUEL_SHARE * count_of(built[-1].left) / tiles
        if built != self._followed and self._owed >= _SEQUEL_WAIT:
            site = builder.site._replace(base=built)
            sequel = WordBuilder(search, builder.candidates.spellings, site)
            self._followed, self._sequel = built, BuilderChain(search, sequel)
        if not self._sequel or built != self._followed or self._owed < 1:
            return None
        self._owed -= 1
        return self._sequel.next_job()


def _claim_of(promise: float, tries: float) -> float:
    return _POWER * math.log(max(promise, 1)) - math.log(tries + 1)
