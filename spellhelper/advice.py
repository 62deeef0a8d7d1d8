"""Moves together with all that must be said of them: what is shown, in any view."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from spellhelper.reading import Reading
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.rules import Move, Rules, landings

UNCERTAIN = "uses a doubtful tile"
RISKY = "rare word"


class Entry(NamedTuple):
    """One line of a ranking, ready to show."""

    rank: int
    word: str
    points: str
    notes: str
    chosen: bool


@dataclass(frozen=True, slots=True)
class Advice:
    """Ranked moves on one board."""

    reading: Reading
    rules: Rules
    lexicon: Lexicon
    moves: tuple[Move, ...] = ()

    @property
    def rules_line(self) -> str:
        return f"{self.rules.name.capitalize()} rules{', estimated scores' * self.rules.estimated}"

    def is_uncertain(self, move: Move) -> bool:
        return any(cell in self.reading.doubts for cell in move.path)

    def notes(self, move: Move) -> list[str]:
        """The warnings that go with a move."""
        return [UNCERTAIN] * self.is_uncertain(move) + [RISKY] * self.lexicon.is_risky(move.word)

    def points(self, score: int) -> str:
        """A score for display, with a tilde if it is an estimate."""
        return f"{'~' * self.rules.estimated}{score:,}"

    def entries(self, chosen: int | None = None) -> list[Entry]:
        return [
            Entry(
                i + 1, m.word.upper(), self.points(m.score), ", ".join(self.notes(m)), i == chosen
            )
            for i, m in enumerate(self.moves)
        ]

    @property
    def doubts_line(self) -> str:
        return f"Doubtful tiles: {len(self.reading.doubts)}" if self.reading.doubts else ""

    def cautions(self) -> list[str]:
        """What is wrong with the reading, in a few words each."""
        return list(filter(None, ["The board is cut off" * self.reading.cut_off, self.doubts_line]))

    def after(self, move: Move) -> Advice:
        """The position once a move is played. Doubts fall with their tiles."""
        reading = self.reading
        falls = landings(reading.board, move.cleared)
        board = self.rules.play(reading.board, move)
        return Advice(reading.moved(board, falls), self.rules, self.lexicon.without([move.word]))

    def steps(self, moves: Iterable[Move]) -> Iterator[Advice]:
        """Each position along a plan, with the plan's move as its only one."""
        position = self
        for move in moves:
            yield replace(position, moves=(move,))
            position = position.after(move)
