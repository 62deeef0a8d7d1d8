"""The words that might be built from a position, most promising first."""

import heapq
from collections import Counter
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from spellhelper.solver.planner.aims import Aim
from spellhelper.solver.planner.game import IS_RISKY, MASK, MAX_WORD, Game, Trie
from spellhelper.solver.planner.scouting import (
    MAX_CHOICES,
    NO_WORD,
    Catalogue,
    sift_words,
    take_stock,
)
from spellhelper.solver.planner.tilesets import TileSet, members
from spellhelper.solver.planner.worker import Choice, Odds, Scouted, Worker

_MAX_LEADS = 6000
"""For each number of stars."""
_LEADS_PER_JOB = 100
_STEPS_PER_JOB = 150_000
_FIRST_WIDTH = 12
_HOPE_AFTER_MISS = 0.9
_MOST_SWEPT_PER_LETTER = 6
_SWEPT_BASE, _SWEPT_PER_LETTER, _SWEPT_PER_APPRAISAL = 50, 2.3, 0.5
"""A straight line through the values that built words were seen to sweep up."""
_MOST_SWEPT_SHARE = 0.4


class Lead(NamedTuple):
    """A word to scout for, with so many stars and a beam so wide."""

    minus_hope: float
    word: int
    stars: int
    width: int


class Prospect(NamedTuple):
    """A word that has tiles, and a guess at what its move will give."""

    choice: Choice
    stars: int
    guess: float


class Leads:
    """Words known only by their letters, until scouting finds them tiles or rules them out."""

    def __init__(self, game: Game, trie: Trie, aim: Aim, words: Catalogue, left: TileSet) -> None:
        self._game, self._trie, self._aim, self._left = game, trie, aim, left
        self._stock = take_stock(game, left, pin_stars=not aim.per_letter)
        self._total_value = int(game.value[members(left)].sum())
        stars, values = np.zeros((2, len(words.node)), np.int64)
        sift_words(words, self._stock, stars, values)
        kept = np.flatnonzero((stars != NO_WORD) & (words.length >= game.min_length))
        self.catalogue = Catalogue(words.letters, *(field[kept] for field in words[1:]))
        """The words that are not plainly out of reach, here or later."""
        self._values, stars, lengths = values[kept], stars[kept], self.catalogue.length
        self._open_lengths = Counter(dict(enumerate(np.bincount(lengths).tolist())))

        self._heap: list[tuple[float, int, int, int]] = []
        for count in range(self._stock.pinned_count + 1):
            fitting = np.flatnonzero((stars >= count) & (lengths <= MAX_WORD))
            minus_hopes = -self._reward(fitting, count, _MOST_SWEPT_PER_LETTER * lengths[fitting])
            best = np.argsort(minus_hopes, kind="stable")[:_MAX_LEADS]
            ranked = minus_hopes[best].tolist(), fitting[best].tolist()
            self._heap += zip(*ranked, repeat(count), repeat(_FIRST_WIDTH))
        heapq.heapify(self._heap)

    @property
    def hope(self) -> float:
        """The most that the next lead's move is likely to give; 0 if there are no more."""
        return -self._heap[0][0] if self._heap else 0

    @property
    def longest_possible(self) -> int:
        """No longer word can ever be played. This holds only if no tile floats or is pinned."""
        return max(+self._open_lengths, default=0)

    def take(self) -> list[Lead]:
        """The leads for one job."""
        count = min(len(self._heap), _LEADS_PER_JOB)
        return [Lead(*heapq.heappop(self._heap)) for _ in range(count)]

    def scout(self, leads: list[Lead], odds: Odds, worker: Worker) -> list[Scouted]:
        """Scout as many of the leads as one job has time for. Any thread may call this."""
        found, until = [], worker.work + _STEPS_PER_JOB
        for lead in leads:
            start = self.catalogue.start[lead.word]
            letters = self.catalogue.letters[start : start + self.catalogue.length[lead.word]]
            found.append(
                worker.scout(self._stock, self._left, odds, letters, lead.stars, lead.width)
            )
            if worker.work > until or worker.halt[0]:
                break
        return found

    def report(self, leads: list[Lead], found: list[Scouted]) -> list[Prospect]:
        """Take what was scouted. A lead that may have been missed comes back with a wider beam."""
        prospects = []
        for lead, scouted in zip(leads, found, strict=False):
            if scouted.choices:
                prospects.append(self._prospect(lead, *scouted.choices[0]))
            elif scouted.is_complete:
                self._open_lengths[int(self.catalogue.length[lead.word])] -= 1
            elif lead.width < MAX_CHOICES:
                again = lead._replace(
                    minus_hope=lead.minus_hope * _HOPE_AFTER_MISS, width=4 * lead.width
                )
                heapq.heappush(self._heap, again)
        for lead in leads[len(found) :]:
            heapq.heappush(self._heap, lead)
        return prospects

    def _prospect(self, lead: Lead, appraisal: float, tiles: tuple[int, ...]) -> Prospect:
        stars = int(self._game.star[list(tiles)].sum())
        swept = _SWEPT_BASE + _SWEPT_PER_LETTER * len(tiles) + _SWEPT_PER_APPRAISAL * appraisal
        swept = max(min(swept, _MOST_SWEPT_SHARE * self._total_value), 0)
        per_value = float(len(tiles) * self._game.multiplier[stars])
        choice = Choice(int(self.catalogue.node[lead.word]), tiles, per_value)
        return Prospect(choice, lead.stars, float(self._reward(lead.word, stars, swept)))

    def _reward(self, words: Any, stars: int, swept: Any) -> Any:
        """What a word, or each of an array of them, gives if it sweeps up so much more value."""
        aim, length = self._aim, self.catalogue.length[words]
        value = np.minimum(self._values[words] + swept, self._total_value)
        full = length * (aim.per_point * value * self._game.multiplier[stars] + aim.per_letter)
        is_risky = self._trie[self.catalogue.node[words], MASK] & IS_RISKY != 0
        return full - is_risky * (aim.risk_share * full + aim.risk_fee)
