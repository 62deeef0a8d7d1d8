"""What the player is told about one board."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from spellhelper.advice import Advice, Entry
from spellhelper.board import Cell
from spellhelper.geometry import Pixels
from spellhelper.solver.rules import Move

MARK_COLOUR = (255, 122, 0)
"""The colour of a path, by which the watcher tells when the overlay has really gone."""


class PlanStep(NamedTuple):
    """Where the game stands in its plan. `total` is for the whole game, with the bonus."""

    step: int
    steps: int
    total: int
    saved: tuple[Cell, ...]
    big_word: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Hint:
    advice: Advice
    """Its lattice is in `picture`, if there is one, or else on the desktop."""
    picture: Pixels | None = None
    score: int = 0
    played: tuple[str, ...] = ()
    chosen: int = 0
    revealed: int | None = None
    """How many letters a nudge gives away; None shows the whole answer."""
    plan: PlanStep | None = None
    planning: int | None = None
    """While a plan is being made, its best total so far."""

    @property
    def move(self) -> Move | None:
        return self.advice.moves[self.chosen] if self.advice.moves else None

    @property
    def bonus(self) -> int:
        """The end bonus, once there is nothing left to play."""
        over = self.move is None and self.planning is None
        return self.advice.rules.bonus(self.advice.reading.board) if over else 0

    def headlines(self) -> list[str]:
        points = self.advice.points
        lines = [f"Score {points(self.score)}{f' + bonus {self.bonus:,}' * bool(self.bonus)}"]
        if self.planning is not None:
            lines.append(f"Planning: {points(self.planning)} so far")
        elif self.move is None:
            lines.append("No word left")
        elif self.plan:
            lines.append(f"Step {self.plan.step} of {self.plan.steps}")
            lines.append(f"Heading for {points(self.plan.total)}")
            if self.plan.saved and self.revealed is None:
                lines.append(f"Saving {self.plan.big_word.upper()}")
        return lines + self.advice.cautions()

    def entries(self) -> list[Entry]:
        """The ranking. A nudge has one entry, with most of its letters hidden."""
        entries = self.advice.entries(self.chosen)
        if self.plan:
            entries[1:] = [
                entry._replace(notes=", ".join(filter(None, ["leaves the plan", entry.notes])))
                for entry in entries[1:]
            ]
        if self.revealed is None or not entries:
            return entries
        entry = entries[self.chosen]
        shown = entry.word[: self.revealed].ljust(len(entry.word), "-")
        return [entry._replace(word=f"{shown} ({len(entry.word)})")]
