"""What the player is told about one board."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from spellhelper.advice import Advice, Entry
from spellhelper.board import Cell
from spellhelper.geometry import Pixels
from spellhelper.play.guidance import Guide
from spellhelper.play.state import Nudge
from spellhelper.solver.rules import Move
from spellhelper.words.definitions import meaning

MARK_COLOUR = (255, 122, 0)
"""The colour of a path, by which the watcher tells when the overlay has really gone."""


class PlanStep(NamedTuple):
    """Where the game stands in its plan. `total` is for the whole game, with the bonus."""

    step: int
    steps: int
    total: int
    saved: tuple[Cell, ...]
    big_word: str
    purpose: str = ""
    risk: str = ""
    at_stake: str = ""
    others: tuple[str, ...] = ()
    """The next-best plans, each as its best word and total."""

    @classmethod
    def of(cls, guide: Guide | None) -> PlanStep | None:
        if not (guide and (step := guide.step)):
            return None
        place = guide.done + 1, len(guide.steps), guide.total
        others = tuple(
            f"{other.best_word.upper()} {other.start.points(other.total)}"
            for other in guide.alternatives
        )
        words = guide.best_word, step.purpose, guide.risk, guide.at_stake
        return cls(*place, step.saved, *words, others)


@dataclass(frozen=True, slots=True, kw_only=True)
class Hint:
    advice: Advice
    """Its lattice is in `picture`, or else on the desktop. A step with no picture has none."""
    picture: Pixels | None = None
    score: int = 0
    played: tuple[str, ...] = ()
    chosen: int = 0
    revealed: int | None = None
    """How many letters a nudge gives away; None shows the whole answer, and 0 nothing at all."""
    plan: PlanStep | None = None
    planning: int | None = None
    """While a plan is being made, its best total so far."""
    done: int = 0
    """How many tiles of the word the player has selected."""
    on_left: bool = False
    """Which side of the game the panel should take."""
    summary: str = ""
    """The game so far, in a sentence."""
    unlisted: str | None = None
    """The last word, if the list lacks it."""
    offers_wordnik: bool = False

    @property
    def move(self) -> Move | None:
        return self.advice.moves[self.chosen] if self.advice.moves else None

    @property
    def is_over(self) -> bool:
        return self.move is None and self.planning is None

    @property
    def is_silent(self) -> bool:
        return self.revealed == 0 and not self.is_over

    @property
    def bonus(self) -> int:
        """The end bonus, once there is nothing left to play."""
        return self.advice.rules.bonus(self.advice.reading.board) if self.is_over else 0

    def headlines(self) -> list[str]:
        points = self.advice.points
        lines = [f"Score {points(self.score)}{f' + bonus {self.bonus:,}' * bool(self.bonus)}"]
        if self.is_silent:
            return lines
        if self.planning is not None:
            lines.append(f"Planning: {points(self.planning)} so far")
        elif self.move is None:
            lines.append("No word left")
        elif self.plan:
            lines.append(f"Step {self.plan.step} of {self.plan.steps}")
            lines.append(f"Heading for {points(self.plan.total)}")
            if self.plan.saved and self.revealed is None:
                lines.append(f"Saving {self.plan.big_word.upper()}")
        return lines

    def warnings(self) -> list[str]:
        """What may be wrong with the reading, and the plan's risk."""
        risk = self.plan.risk if self.plan and self.revealed is None else ""
        return list(filter(None, [*self.advice.reading.warnings, self.advice.doubts_line, risk]))

    def notes(self) -> list[str]:
        """What the word means and is for. A nudge gives none of that away."""
        notes = [f"{self.unlisted.upper()} is not in the word list."] if self.unlisted else []
        if self.is_over:
            return [*notes, self.summary] if self.summary else notes
        if not self.move or self.revealed is not None:
            return notes
        if plan := self.plan:
            purpose = plan.purpose and f"This word {plan.purpose}."
            others = f"Other plans: {', '.join(plan.others)}." if plan.others else ""
            notes += [plan.at_stake] if self.chosen else [purpose, plan.at_stake, others]
        return list(filter(None, [*notes, f"{self.move.word.upper()}: {meaning(self.move.word)}"]))

    def entries(self) -> list[Entry]:
        """The ranking. A nudge has one entry, with most of its letters hidden."""
        entries = self.advice.entries(self.chosen)
        if self.plan:
            entries[1:] = [
                entry._replace(notes=", ".join(filter(None, ["leaves the plan", entry.notes])))
                for entry in entries[1:]
            ]
        if self.revealed is None or not self.move:
            return entries
        nudge = entries[self.chosen]._replace(word=str(Nudge.of(self.move, self.revealed)))
        return [nudge] if self.revealed else []
