"""One thread's memory, and the searches that it runs on the kernels."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from spellhelper.solver.planner.aims import Aim, Outlook
from spellhelper.solver.planner.beam import ROOT, Beam, run_beam
from spellhelper.solver.planner.cells import Grid, lay_out
from spellhelper.solver.planner.game import MAX_WORD, Game, Line, Step, Trie, position_after
from spellhelper.solver.planner.moves import NO_MOVE, play_tiles
from spellhelper.solver.planner.scouting import MAX_CHOICES, Choices, Stock, choose_tiles
from spellhelper.solver.planner.shortlist import MAX_SLOTS, Shortlist, ranked
from spellhelper.solver.planner.structs import Bytes, Floats
from spellhelper.solver.planner.targets import Pose, Target, in_the_way
from spellhelper.solver.planner.tilesets import NO_TILES, TILES, TileSet, count_of, members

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
_STEPS_PER_SCOUT = 300
"""The work of a call itself, so that even empty searches use up a budget."""


class Odds(NamedTuple):
    """How a target is appraised: see `targets`. The arrays are by tile."""

    sharpness: float
    if_swept: Floats
    if_kept: Floats
    if_removed: Floats


class Choice(NamedTuple):
    """Tiles for a word, and what each point of value that it clears is worth."""

    word: int
    tiles: tuple[int, ...]
    per_value: float


class Scouted(NamedTuple):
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


class Worker:
    """The result of a search never depends on those that the worker ran before."""

    def __init__(self, game: Game, trie: Trie, halt: Bytes) -> None:
        self.game, self.trie, self.halt = game, trie, halt
        self.grid = Grid.new()
        self._beam, self._shortlist = Beam.new(), Shortlist.new()
        self._target, self._poses = Target.new(), (Pose.new(), Pose.new())
        self._choices = Choices.new()
        self._odds: Odds | None = None

    @property
    def work(self) -> int:
        """All the steps that it has taken."""
        return int(self.grid.work + self._choices.work)

    def play_out(
        self,
        line: Line,
        aim: Aim,
        outlook: Outlook,
        width: int,
        stride: int = BY_MOVES,
        most_moves: int = TILES,
    ) -> Line:
        """The best way found to go on from a line."""
        tiles = count_of(position_after(self.game, line))
        levels = min(most_moves, tiles // min(stride, max(int(self.game.min_length), 1))) + 1
        self._target.length = 0
        self._beam.levels, self._beam.stride, self._beam.most_letters = levels, stride, MAX_WORD
        return self._search(line, aim, outlook, width, keep=1)[0]

    def steer(
        self,
        line: Line,
        aim: Aim,
        outlook: Outlook,
        odds: Odds,
        choice: Choice,
        width: int,
        head_start: int,
    ) -> Steered:
        """Bring the chosen tiles together after a line that has removed `head_start` for them."""
        self._use(odds)
        target, beam = self._target, self._beam
        target.word, target.length = choice.word, len(choice.tiles)
        target.tiles[: target.length] = choice.tiles
        target.per_value, target.head_start = choice.per_value, head_start
        beam.stride, beam.patience = _STEERING_STRIDE, _STEERING_PATIENCE
        shortest = max(int(self.game.min_length) + 1, int(self.game.shortest.max()))
        beam.most_letters = min(max(shortest, _SETUP_LETTERS), MAX_WORD)
        beam.levels = max((_MOST_REMOVED - head_start) // _STEERING_STRIDE, _STEERING_PATIENCE) + 1
        if lines := self._search(line, aim, outlook, width, _LINES_KEPT):
            return Steered(lines, (), 0, [])
        closest = line + self._steps_to(beam.closest)
        blocking = in_the_way(target, position_after(self.game, closest))
        return Steered([], closest, int(beam.short_by), blocking)

    def scout(
        self,
        stock: Stock,
        left: TileSet,
        odds: Odds,
        letters: Bytes,
        stars: int,
        width: int,
        keep: int = 1,
    ) -> Scouted:
        """Choose tiles for a word, with so many of the stock's pinned stars."""
        self._use(odds)
        choices, shortlist = self._choices, self._shortlist
        shortlist.width = min(width, MAX_CHOICES)
        choices.work += _STEPS_PER_SCOUT
        scratch = self._target, self._poses[0], choices, shortlist
        level = choose_tiles(self.game, stock, left, letters, stars, *scratch, self.halt)
        found = [
            (rank, tuple(choices.tiles[slot, : len(letters)].tolist()))
            for rank, slot in ranked(shortlist, level)[:keep]
        ]
        return Scouted(found, not shortlist.overflowed and not self.halt[0])

    def follow(self, line: Line, steps: Iterable[Step], spared: Iterable[int]) -> Line:
        """Go on from a line with those of the steps that are still legal and spare some tiles."""
        needed = set(spared)
        for step in steps:
            before = position_after(self.game, line)
            lay_out(self.game, self.grid, before, NO_TILES, MAX_WORD)
            score, left = play_tiles(self.game, self.grid, before, np.array(step.path, np.int16))
            if score != NO_MOVE and needed.issubset(members(left)):
                line += (step._replace(score=score, left=left),)
        return line

    def _use(self, odds: Odds) -> None:
        if odds is not self._odds:
            self._odds, target = odds, self._target
            target.sharpness, target.if_swept, target.if_kept, target.if_removed = odds
            target.memo_key[:] = 0

    def _search(self, line: Line, aim: Aim, outlook: Outlook, width: int, keep: int) -> list[Line]:
        beam, shortlist = self._beam, self._shortlist
        shortlist.width = min(width, MAX_SLOTS // (beam.levels + 1))
        beam.left[ROOT] = position_after(self.game, line)
        beam.spent[: len(line)], beam.spent_count = [step.word for step in line], len(line)
        self.grid.work += _STEPS_PER_BEAM
        scratch = self._target, self._poses, self.grid, beam, shortlist
        run_beam(self.game, self.trie, aim, outlook, *scratch, self.halt)
        return [line + self._steps_to(slot) for _, slot in ranked(shortlist, beam.levels)[:keep]]

    def _steps_to(self, slot: int) -> Line:
        beam, steps = self._beam, []
        while slot != ROOT:
            if length := beam.length[slot]:
                path, left = tuple(beam.path[slot, :length].tolist()), beam.left[slot].tolist()
                steps.append(Step(int(beam.word[slot]), path, int(beam.score[slot]), tuple(left)))
            slot = beam.parent[slot]
        return tuple(reversed(steps))
