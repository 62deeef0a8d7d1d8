"""The positions of a game in the window: what undo, redo and stepping through a plan move along."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from spellhelper.advice import Advice
from spellhelper.board import Cell, Tile
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.rules import Move, Rules


class Moment(NamedTuple):
    """A position, and the move that led to it: None for the first, or after a correction."""

    position: Advice
    move: Move | None = None


class Timeline:
    """A plan is a future that has not been played yet, so redo steps through it."""

    def __init__(self, start: Advice) -> None:
        self.moments = [Moment(start)]
        self.index = 0
        self._lexicon = start.lexicon

    @property
    def position(self) -> Advice:
        """The present position, whose word list is as it is now, less the words played."""
        return self.position_at(self.index)

    @property
    def score(self) -> int:
        return sum(move.score for move in self._moves(self.index))

    @property
    def future(self) -> list[Move]:
        """The moves that redo would play, as far as the next correction."""
        moves = []
        for moment in self.moments[self.index + 1 :]:
            if moment.move is None:
                break
            moves.append(moment.move)
        return moves

    def position_at(self, index: int) -> Advice:
        lexicon = self._lexicon.without(move.word for move in self._moves(index))
        return replace(self.moments[index].position, lexicon=lexicon)

    def go_to(self, index: int) -> None:
        self.index = max(0, min(index, len(self.moments) - 1))

    def play(self, move: Move) -> None:
        if self.future[:1] != [move]:
            self.set_future([move])
        self.index += 1

    def set_future(self, moves: Sequence[Move]) -> None:
        del self.moments[self.index + 1 :]
        for move in moves:
            self.moments.append(Moment(self.moments[-1].position.after(move), move))

    def correct(self, cell: Cell, tile: Tile | None) -> None:
        position = self.position
        self.set_future([])
        self.moments.append(
            Moment(replace(position, reading=position.reading.corrected(cell, tile)))
        )
        self.index += 1

    def set_lexicon(self, lexicon: Lexicon) -> None:
        """Change the word list. A future that needs a word no longer in it is dropped."""
        self._lexicon = lexicon
        if not all(move.word in lexicon for move in self.future):
            self.set_future([])

    def set_rules(self, rules: Rules) -> None:
        """Score the whole game anew. Every edition clears the same tiles."""
        old, self.moments = self.moments, []
        for position, move in old:
            rescored = move and rules.move(self.moments[-1].position.reading.board, move.path)
            self.moments.append(Moment(replace(position, rules=rules), rescored))

    def _moves(self, index: int) -> list[Move]:
        return [moment.move for moment in self.moments[: index + 1] if moment.move]
