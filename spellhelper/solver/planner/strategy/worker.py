"""One thread's memory, and the searches that it runs on the kernels."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from spellhelper.solver.planner.kernels.beam import ROOT, Beam, line_to
from spellhelper.solver.planner.kernels.choosing import MAX_CHOICES, PartialChoices, choose_tiles
from spellhelper.solver.planner.kernels.chosen import in_the_way
from spellhelper.solver.planner.kernels.encoding import (
    MAX_WORD,
    EncodedGame,
    EncodedMove,
    EncodedTrie,
    Line,
    position_after,
)
from spellhelper.solver.planner.kernels.moves import NO_MOVE, try_tiles
from spellhelper.solver.planner.kernels.playout import play_out
from spellhelper.solver.planner.kernels.shortlist import MAX_SLOTS, ranked
from spellhelper.solver.planner.kernels.sifting import LetterStock
from spellhelper.solver.planner.kernels.steering import Steering, steer
from spellhelper.solver.planner.kernels.structs import Bytes, Floats
from spellhelper.solver.planner.kernels.tilesets import TILES, TileSet, count_of, members
from spellhelper.solver.planner.kernels.worth import Heuristic, Objective

BY_MOVES = 2 * TILES
"""The stride at which a beam's level is the number of moves."""

_STEERING_STRIDE = 3
_STEERING_PATIENCE = 5
_MOST_REMOVED = 70
"""No more tiles than this are removed to prepare a word."""
_SETUP_LETTERS = 4
"""Longer words clear too much to steer with, and take longer to find."""
_LINES_KEPT = 3
_STEPS_PER_BEAM = 2000
_STEPS_PER_CHOOSING = 300
"""The work of a call itself, so that even empty searches use up a budget."""


class FateWeights(NamedTuple):
    """By tile, the weights of its three fates when a word is appraised: see `kernels.appraisal`."""

    sharpness: float
    if_swept: Floats
    if_kept: Floats
    if_removed: Floats


class TileChoice(NamedTuple):
    """Tiles for a word, and what each point of value that it clears is worth."""

    word: int
    tiles: tuple[int, ...]
    per_value: float


class TileChoices(NamedTuple):
    choices: list[tuple[float, tuple[int, ...]]]
    """Appraisals and tiles, best first."""
    is_complete: bool
    """Whether every choice was looked at."""


class Steered(NamedTuple):
    lines: list[Line]
    """The best few that end with the word, best first."""
    closest: Line
    """If there are none: the first line to come nearest to the word."""
    short_by: int
    in_the_way: list[int]
    """Tiles of which `short_by` would have to go after that line."""


class SearchWorker:
    """The result of a search never depends on those that the worker ran before."""

    def __init__(self, game: EncodedGame, trie: EncodedTrie, halt: Bytes) -> None:
        self.game, self.trie, self.halt = game, trie, halt
        self._beam, self._steering = Beam.new(), Steering.new()
        self._choices = PartialChoices.new()
        self.grid = self._beam.grid
        self._fates: FateWeights | None = None

    @property
    def work(self) -> int:
        """All the steps that it has taken."""
        return int(self.grid.work + self._choices.work)

    def play_out(
        self,
        line: Line,
        objective: Objective,
        heuristic: Heuristic,
        width: int,
        stride: int = BY_MOVES,
        most_moves: int = TILES,
    ) -> Line:
        """The best way found to go on from a line."""
        tiles = count_of(position_after(self.game, line))
        levels = min(most_moves, tiles // min(stride, max(int(self.game.min_length), 1))) + 1
        self._start_beam(line, levels, stride, width)
        play_out(self.game, self.trie, objective, heuristic, self._beam, self.halt)
        return self._finished(line, keep=1)[0]

    def steer(
        self,
        line: Line,
        objective: Objective,
        heuristic: Heuristic,
        fates: FateWeights,
        choice: TileChoice,
        width: int,
        head_start: int,
    ) -> Steered:
        """Bring the chosen tiles together after a line that has removed `head_start` for them."""
        self._use(fates)
        steering, word = self._steering, self._steering.progress.word
        word.length = len(choice.tiles)
        word.tiles[: word.length] = choice.tiles
        steering.node, steering.per_value = choice.word, choice.per_value
        steering.head_start, steering.patience = head_start, _STEERING_PATIENCE
        shortest = max(int(self.game.min_length) + 1, int(self.game.shortest.max()))
        steering.most_letters = min(max(shortest, _SETUP_LETTERS), MAX_WORD)
        levels = max((_MOST_REMOVED - head_start) // _STEERING_STRIDE, _STEERING_PATIENCE) + 1
        self._start_beam(line, levels, _STEERING_STRIDE, width)
        steer(self.game, self.trie, objective, heuristic, steering, self._beam, self.halt)
        if lines := self._finished(line, _LINES_KEPT):
            return Steered(lines, (), 0, [])
        closest = line + line_to(self._beam, steering.closest)
        blocking = in_the_way(word, position_after(self.game, closest))
        return Steered([], closest, int(steering.short_by), blocking)

    def choose_tiles(
        self,
        stock: LetterStock,
        left: TileSet,
        fates: FateWeights,
        letters: Bytes,
        stars: int,
        width: int,
        keep: int = 1,
    ) -> TileChoices:
        """Choose tiles for a word, with so many of the stock's pinned stars."""
        self._use(fates)
        choices, shortlist = self._choices, self._choices.shortlist
        shortlist.width = min(width, MAX_CHOICES)
        choices.work += _STEPS_PER_CHOOSING
        appraiser = self._steering.appraiser
        level = choose_tiles(self.game, stock, left, letters, stars, appraiser, choices, self.halt)
        found = [
            (rank, tuple(choices.tiles[slot, : len(letters)].tolist()))
            for rank, slot in ranked(shortlist, level)[:keep]
        ]
        return TileChoices(found, not shortlist.overflowed and not self.halt[0])

    def follow(self, line: Line, steps: Iterable[EncodedMove], spared: Iterable[int]) -> Line:
        """Go on from a line with those of the steps that are still legal and spare some tiles."""
        needed = set(spared)
        for step in steps:
            before = position_after(self.game, line)
            score, left = try_tiles(self.game, self.grid, before, np.array(step.path, np.int16))
            if score != NO_MOVE and needed.issubset(members(left)):
                line += (step._replace(score=score, left=left),)
        return line

    def _use(self, fates: FateWeights) -> None:
        if fates is not self._fates:
            self._fates, appraiser = fates, self._steering.appraiser
            appraiser.sharpness, appraiser.if_swept, appraiser.if_kept, appraiser.if_removed = fates
            appraiser.memo_key[:] = 0

    def _start_beam(self, line: Line, levels: int, stride: int, width: int) -> None:
        beam = self._beam
        beam.levels, beam.stride = levels, stride
        beam.shortlist.width = min(width, MAX_SLOTS // (levels + 1))
        beam.left[ROOT] = position_after(self.game, line)
        beam.spent[: len(line)], beam.spent_count = [step.word for step in line], len(line)
        self.grid.work += _STEPS_PER_BEAM

    def _finished(self, line: Line, keep: int) -> list[Line]:
        beam = self._beam
        return [
            line + line_to(beam, slot) for _, slot in ranked(beam.shortlist, beam.levels)[:keep]
        ]
