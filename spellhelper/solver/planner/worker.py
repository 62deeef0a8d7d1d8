"""One thread's memory, and the jobs that it runs on the kernels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spellhelper.solver.planner.aims import Aim, Outlook
from spellhelper.solver.planner.beam import MAX_SEEN, ROOT, Beam, run_beam
from spellhelper.solver.planner.game import Game, Line, Step, Trie, position_after
from spellhelper.solver.planner.moves import Grid
from spellhelper.solver.planner.scouting import MAX_CHOICES, Choices, Stock, choose_tiles
from spellhelper.solver.planner.shortlist import MAX_SLOTS, Shortlist, ranked
from spellhelper.solver.planner.structs import Bytes, Floats
from spellhelper.solver.planner.targets import Pose, Target
from spellhelper.solver.planner.tilesets import TILES, TileSet, count_of

BY_MOVES = 2 * TILES
"""The stride at which a beam's level is the number of moves."""


class Odds(NamedTuple):
    """How a target is appraised: see `targets`. The arrays are by tile."""

    sharpness: float
    if_swept: Floats
    if_kept: Floats
    if_removed: Floats


class Choice(NamedTuple):
    """Tiles for a word."""

    word: int
    tiles: tuple[int, ...]
    per_value: float


class Found(NamedTuple):
    """A line, and how a beam ranked the part that it added."""

    rank: float
    line: Line


class Worker:
    """The result of a job never depends on the jobs that the worker ran before."""

    def __init__(self, game: Game, trie: Trie, halt: Bytes) -> None:
        self.game, self.trie, self.halt = game, trie, halt
        self.grid = Grid.new()
        self.work = 0
        self._beam, self._shortlist = Beam.new(), Shortlist.new()
        self._target, self._poses = Target.new(), (Pose.new(), Pose.new())
        self._choices = Choices.new()
        self._odds: Odds | None = None

    def play_out(
        self, line: Line, aim: Aim, outlook: Outlook, width: int, stride: int, levels: int = TILES
    ) -> Line:
        """The best way found to go on from a line."""
        self._target.length = 0
        levels = min(levels, count_of(position_after(self.game, line)) + 1)
        return self._search(line, aim, outlook, width, stride, levels, 1)[0].line

    def steer(
        self,
        line: Line,
        aim: Aim,
        outlook: Outlook,
        odds: Odds,
        choice: Choice,
        width: int,
        stride: int,
        most_removed: int,
        urgency: float,
        keep: int,
    ) -> list[Found]:
        """The best lines found that go on from `line` and end with the chosen word."""
        self._use(odds)
        target = self._target
        target.word, target.length = choice.word, len(choice.tiles)
        target.tiles[: target.length] = choice.tiles
        target.per_value, target.urgency = choice.per_value, urgency
        return self._search(line, aim, outlook, width, stride, most_removed // stride + 1, keep)

    def scout(
        self, stock: Stock, left: TileSet, odds: Odds, letters: Bytes, stars: int, width: int
    ) -> tuple[list[tuple[float, tuple[int, ...]]], bool]:
        """Tiles for a word with their appraisals, best first, and whether those are all."""
        self._use(odds)
        choices, shortlist = self._choices, self._shortlist
        shortlist.width, choices.work = min(width, MAX_CHOICES), 100
        level = choose_tiles(
            self.game, stock, left, letters, stars, self._target, self._poses[0], choices, shortlist
        )
        self.work += int(choices.work)
        found = [
            (rank, tuple(choices.tiles[slot, : len(letters)].tolist()))
            for rank, slot in ranked(shortlist, level)
        ]
        return found, not shortlist.overflowed

    def _use(self, odds: Odds) -> None:
        if odds is not self._odds:
            self._odds, target = odds, self._target
            target.sharpness, target.if_swept, target.if_kept, target.if_removed = odds
            target.memo_key[:] = 0

    def _search(
        self,
        line: Line,
        aim: Aim,
        outlook: Outlook,
        width: int,
        stride: int,
        levels: int,
        keep: int,
    ) -> list[Found]:
        beam, shortlist = self._beam, self._shortlist
        shortlist.width = width = min(width, MAX_SLOTS // (levels + 1))
        beam.levels, beam.stride, beam.work = levels, stride, 2000
        beam.seen_mask = min(4 << (width * levels).bit_length(), MAX_SEEN) - 1
        beam.left[ROOT], beam.gain[ROOT] = position_after(self.game, line), 0
        beam.spent[: len(line)], beam.spent_count = [step.word for step in line], len(line)
        run_beam(
            self.game,
            self.trie,
            aim,
            outlook,
            self._target,
            self._poses,
            self.grid,
            beam,
            shortlist,
            self.halt,
        )
        self.work += int(beam.work)
        return [
            Found(rank, line + self._steps_to(slot))
            for rank, slot in ranked(shortlist, levels)[:keep]
        ]

    def _steps_to(self, slot: int) -> Line:
        beam, steps = self._beam, []
        while slot != ROOT:
            if length := beam.length[slot]:
                path, left = beam.path[slot, :length].tolist(), beam.left[slot].tolist()
                steps.append(
                    Step(int(beam.word[slot]), tuple(path), int(beam.score[slot]), tuple(left))
                )
            slot = beam.parent[slot]
        return tuple(reversed(steps))
