"""Moves together with all that must be said of them, in any view."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from spellhelper.board import Board
from spellhelper.editions import BY_NAME
from spellhelper.reading import Reading
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.rules import Move, Rules, landings

UNCERTAIN = "uses a doubtful tile"
RISKY = "rare word"
FATAL = "loses the game"
ADD_A_ROW = "Add a row"


def points(score: int, *, estimated: bool = False) -> str:
    """A score for display, with a tilde if it is an estimate."""
    return f"{'~' * estimated}{score:,}"


def clears_hidden(board: Board, move: Move) -> bool:
    """Whether a move clears a tile that cannot be seen, whose value is then not in its score."""
    return any(tile.is_hidden for cell in move.cleared if (tile := board[cell]))


def rules_line(rules: Rules) -> str:
    edition = BY_NAME[rules.name].title if rules.name in BY_NAME else rules.name
    ceiling = f", {rules.ceiling} rows high" if rules.rises else ""
    return f"{edition}, {rules.mode.capitalize()}{ceiling}{', estimated scores' * rules.estimated}"


class Entry(NamedTuple):
    """One line of a ranking, ready to show."""

    rank: int
    word: str
    points: str
    notes: str


@dataclass(frozen=True, slots=True)
class Advice:
    """Ranked moves on one board."""

    reading: Reading
    rules: Rules
    lexicon: Lexicon
    moves: tuple[Move, ...] = ()

    def is_uncertain(self, move: Move) -> bool:
        return any(cell in self.reading.doubts for cell in move.path)

    def is_estimate(self, move: Move) -> bool:
        return self.rules.estimated or clears_hidden(self.reading.board, move)

    def notes(self, move: Move) -> list[str]:
        """The warnings that go with a move."""
        applies = move.fatal, self.is_uncertain(move), self.lexicon.is_risky(move.word)
        return [
            note for note, holds in zip((FATAL, UNCERTAIN, RISKY), applies, strict=True) if holds
        ]

    def points(self, move: Move) -> str:
        return points(move.score, estimated=self.is_estimate(move))

    def entries(self) -> list[Entry]:
        return [
            Entry(i + 1, m.word.upper(), self.points(m), ", ".join(self.notes(m)))
            for i, m in enumerate(self.moves)
        ]

    @property
    def no_word_line(self) -> str:
        return "No word to play: add a row." if self.rules.rises else "No word to play."

    @property
    def danger(self) -> str:
        """A sentence on how near a rising game is to being lost. Empty while it is not."""
        board = self.reading.board
        if self.rules.is_lost(board):
            return "A column has reached the top: the game is lost."
        if not (columns := list(self.rules.excess(board))):
            return ""
        full = " and ".join(map(board.column_name, columns))
        return f"One move from losing: the next word must lower {full}."

    @property
    def doubts_line(self) -> str:
        return f"Doubtful tiles: {len(self.reading.doubts)}" if self.reading.doubts else ""

    def cautions(self) -> list[str]:
        """What is wrong with the position or its reading, in a few words each."""
        cut_off = "The board is cut off" * self.reading.cut_off
        return list(filter(None, [self.danger, cut_off, self.doubts_line]))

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
