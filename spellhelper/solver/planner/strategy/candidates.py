"""The words that might be built from a position, most promising first."""

import heapq
from collections import Counter
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from spellhelper.solver.arraytrie import IS_WORD
from spellhelper.solver.planner.kernels.choosing import MAX_CHOICES
from spellhelper.solver.planner.kernels.encoding import (
    MASK,
    MAX_WORD,
    EncodedGame,
    EncodedTrie,
    risk_grade,
)
from spellhelper.solver.planner.kernels.sifting import NO_WORD, Spellings, sift_words, take_stock
from spellhelper.solver.planner.kernels.structs import Floats, Ints
from spellhelper.solver.planner.kernels.tilesets import TileSet, members
from spellhelper.solver.planner.kernels.worth import Objective
from spellhelper.solver.planner.strategy.worker import (
    FateWeights,
    SearchWorker,
    TileChoice,
    TileChoices,
)

_MAX_CANDIDATES = 6000
"""For each number of stars."""
_CANDIDATES_PER_JOB = 100
_STEPS_PER_JOB = 150_000
_FIRST_WIDTH = 12
_HOPE_AFTER_MISS = 0.9
_MOST_SWEPT_PER_LETTER = 6
_SWEPT_BASE, _SWEPT_PER_LETTER, _SWEPT_PER_APPRAISAL = 50, 2.3, 0.5
"""A straight line through the values that built words were seen to sweep up."""
_MOST_SWEPT_SHARE = 0.4


class Candidate(NamedTuple):
    """A word to choose tiles for, with so many stars and a beam so wide."""

    minus_hope: float
    word: int
    stars: int
    width: int


class Buildable(NamedTuple):
    """A word that has tiles, and a guess at what its move will give."""

    choice: TileChoice
    stars: int
    guess: float


class Candidates:
    """Words known only by their letters, until tiles are chosen for them or they are ruled out."""

    def __init__(
        self,
        game: EncodedGame,
        trie: EncodedTrie,
        objective: Objective,
        words: Spellings,
        left: TileSet,
    ) -> None:
        self._game, self._objective, self._left = game, objective, left
        self._stock = take_stock(game, left, pin_stars=not objective.per_letter)
        self._total_value = int(game.value[members(left)].sum())
        stars, values = np.zeros((2, len(words.node)), np.int64)
        sift_words(words, self._stock, stars, values)
        kept = np.flatnonzero((stars != NO_WORD) & (words.length >= game.min_length))
        kept = kept[trie[words.node[kept], MASK] >= IS_WORD]
        self.spellings = Spellings(words.letters, *(field[kept] for field in words[1:]))
        """The words that are not plainly out of reach, here or later."""
        self._values, stars, lengths = values[kept], stars[kept], self.spellings.length
        self._grades = risk_grade(trie, self.spellings.node).astype(np.intp)
        self._open_lengths = Counter(dict(enumerate(np.bincount(lengths).tolist())))

        self._heap: list[tuple[float, int, int, int]] = []
        for count in range(self._stock.pinned_count + 1):
            fitting = np.flatnonzero((stars >= count) & (lengths <= MAX_WORD))
            minus_hopes = -self._reward(fitting, count, _MOST_SWEPT_PER_LETTER * lengths[fitting])
            best = _smallest(minus_hopes, _MAX_CANDIDATES)
            ranked = minus_hopes[best].tolist(), fitting[best].tolist()
            self._heap += zip(*ranked, repeat(count), repeat(_FIRST_WIDTH))
        heapq.heapify(self._heap)

    @property
    def hope(self) -> float:
        """The most that the next candidate's move is likely to give; 0 if there are no more."""
        return -self._heap[0][0] if self._heap else 0

    @property
    def longest_possible(self) -> int:
        """No longer word can ever be played. This holds only if no tile floats or is pinned."""
        return max(+self._open_lengths, default=0)

    def favour(self, nodes: list[int]) -> None:
        """Let the words that end at these nodes come first, however little they seem to promise."""
        words = set(np.flatnonzero(np.isin(self.spellings.node, nodes)).tolist())
        if words:
            first = -self.hope - 1
            self._heap = [
                (first, *entry[1:]) if entry[1] in words else entry for entry in self._heap
            ]
            heapq.heapify(self._heap)

    def take(self) -> list[Candidate]:
        """The candidates for one job."""
        count = min(len(self._heap), _CANDIDATES_PER_JOB)
        return [Candidate(*heapq.heappop(self._heap)) for _ in range(count)]

    def choose_tiles(
        self, candidates: list[Candidate], fates: FateWeights, worker: SearchWorker
    ) -> list[TileChoices]:
        """Choose tiles for as many candidates as one job has time for, in any thread."""
        found, until = [], worker.work + _STEPS_PER_JOB
        for candidate in candidates:
            start = self.spellings.start[candidate.word]
            letters = self.spellings.letters[start : start + self.spellings.length[candidate.word]]
            found.append(
                worker.choose_tiles(
                    self._stock, self._left, fates, letters, candidate.stars, candidate.width
                )
            )
            if worker.work > until or worker.halt[0]:
                break
        return found

    def report(self, candidates: list[Candidate], found: list[TileChoices]) -> list[Buildable]:
        """Take the choices. A candidate that may have been missed comes back with a wider beam."""
        buildable = []
        for candidate, chosen in zip(candidates, found, strict=False):
            if chosen.choices:
                buildable.append(self._buildable(candidate, *chosen.choices[0]))
            elif chosen.is_complete:
                self._open_lengths[int(self.spellings.length[candidate.word])] -= 1
            elif candidate.width < MAX_CHOICES:
                again = candidate._replace(
                    minus_hope=candidate.minus_hope * _HOPE_AFTER_MISS, width=4 * candidate.width
                )
                heapq.heappush(self._heap, again)
        for candidate in candidates[len(found) :]:
            heapq.heappush(self._heap, candidate)
        return buildable

    def _buildable(
        self, candidate: Candidate, appraisal: float, tiles: tuple[int, ...]
    ) -> Buildable:
        stars = int(self._game.star[list(tiles)].sum())
        swept = _SWEPT_BASE + _SWEPT_PER_LETTER * len(tiles) + _SWEPT_PER_APPRAISAL * appraisal
        swept = max(min(swept, _MOST_SWEPT_SHARE * self._total_value), 0)
        per_value = float(len(tiles) * self._game.multiplier[stars])
        choice = TileChoice(int(self.spellings.node[candidate.word]), tiles, per_value)
        return Buildable(choice, candidate.stars, float(self._reward(candidate.word, stars, swept)))

    def _reward(self, words: Any, stars: int, swept: Any) -> Any:
        """What a word, or each of an array of them, gives if it sweeps up so much more value."""
        objective, length = self._objective, self.spellings.length[words]
        value = np.minimum(self._values[words] + swept, self._total_value)
        full = length * (
            objective.per_point * value * self._game.multiplier[stars] + objective.per_letter
        )
        grade = self._grades[words]
        return full - (objective.risk_share[grade] * full + objective.risk_fee[grade])


def _smallest(numbers: Floats, count: int) -> Ints:
    """The places of the smallest few, in order, without sorting them all. Ties go to the first."""
    limit = np.partition(numbers, count)[count] if count < len(numbers) else np.inf
    places = np.flatnonzero(numbers <= limit)
    return places[np.argsort(numbers[places], kind="stable")[:count]]
