"""A game: its main line, its variations, and a cursor. It never changes: each step makes another.

No step takes a move out of a game. `visiting` is the one way to move in it or add to it.
"""

from __future__ import annotations

from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import NamedTuple

from spellhelper.board import HIDDEN, Board
from spellhelper.play.guide import Guide
from spellhelper.play.line import Line, TurnKind
from spellhelper.reading import Reading
from spellhelper.solver.rules import Rules

KEPT_GUIDES = 4


class Cursor(NamedTuple):
    """Where the player is looking."""

    line: int = 0
    turns: int = 1
    """How many of that line's turns have been made, the start included."""


@dataclass(frozen=True, slots=True, eq=False)
class Game:
    lines: tuple[Line, ...]
    """The main line, then the variations, each from the start."""
    cursor: Cursor = field(default_factory=Cursor)
    guides: tuple[Guide, ...] = ()
    """The last few plans, newest first, so that going back finds its plan again."""
    vetoed: frozenset[str] = frozenset()
    """Words that the player does not want in this game."""
    typed_words: str = ""
    """The list that the player typed, if the game was entered that way."""
    started: datetime = field(default_factory=lambda: datetime.now(UTC))
    id: int | None = None
    """Its number in the store, once it is saved."""
    revision: int = 0
    """Counts its saved changes, which tells when another program has changed it."""

    @classmethod
    def starting(cls, reading: Reading, rules: Rules) -> Game:
        return cls.of(Line.starting(reading, rules))

    @classmethod
    def of(cls, line: Line) -> Game:
        return cls((line,), Cursor(0, len(line)))

    @property
    def main(self) -> Line:
        return self.lines[0]

    @property
    def rules(self) -> Rules:
        return self.main.rules

    @property
    def line(self) -> Line:
        """The turns up to the cursor."""
        return self.lines[self.cursor.line].until(self.cursor.turns)

    @property
    def has_moves(self) -> bool:
        return any(line.has_moves for line in self.lines)

    @property
    def spent(self) -> set[str]:
        """The words not to offer. One that only may have been played does not undo a plan."""
        line = self.line
        return line.spent.difference(*(guide.words for guide in self.guides)).union(line.played)

    def ahead(self) -> Iterator[Line]:
        """Each later position on the cursor's line, nearest first."""
        whole = self.lines[self.cursor.line]
        return map(whole.until, range(self.cursor.turns + 1, len(whole) + 1))

    def is_same_as(self, other: Game) -> bool:
        """Whether both are the one game, at any moment of it."""
        return (self.started, self.id) == (other.started, other.id)

    def visiting(self, line: Line) -> Game:
        """The game with its cursor at the end of `line`, which is added if it is new.

        A new line takes the place of one whose words it has all repeated. Otherwise it is a
        variation, and becomes the main line once it has more words.
        """
        for index in self.cursor.line, *range(len(self.lines)):
            known = self.lines[index]
            if known.shared_with(line) == len(line):
                old = known.until(len(line))
                best = min(line.last, old.last, key=lambda turn: str(turn.board).count(HIDDEN))
                game = self.revised(old, old.with_last(reading=best.reading, settled=best.settled))
                return replace(game, cursor=Cursor(index, len(line)))
        lines = list(self.lines)
        index = next((n for n, known in enumerate(lines) if _supersedes(line, known)), len(lines))
        lines[index : index + 1] = [_grafted(line, lines)]
        game = replace(self, lines=tuple(lines), cursor=Cursor(index, len(line)))
        return game.promoted() if len(line.played) > len(game.main.played) else game

    def stepped(self, turns: int) -> Game:
        """The game with its cursor one turn back (-1) or on (1). A word and its row are one."""
        whole, count = self.lines[self.cursor.line], self.cursor.turns + turns
        kinds = [turn.kind for turn in whole.turns[max(count - 1, 0) : count + 1]]
        count += turns * (kinds == [TurnKind.WORD, TurnKind.ROWS])
        return replace(self, cursor=self.cursor._replace(turns=min(max(count, 1), len(whole))))

    def promoted(self) -> Game:
        """The game with the cursor's line as its main line."""
        lines = list(self.lines)
        lines.insert(0, lines.pop(self.cursor.line))
        return replace(self, lines=tuple(lines), cursor=self.cursor._replace(line=0))

    def revised(self, old: Line, new: Line) -> Game:
        """The game with more known of each turn of a line, in every line that has that turn."""
        turns = dict(zip(old.turns, new.turns, strict=True))
        lines = (Line(at.rules, tuple(turns.get(t, t) for t in at.turns)) for at in self.lines)
        return replace(self, lines=tuple(lines))

    def marking_aid(self, old: Game, answered: Container[Board]) -> Game:
        """The game with the moves made since `old` marked, if they began on an `answered` board."""
        line = self.line
        known = max(line.shared_with(other) for other in old.lines)
        if not known or line.turns[known - 1].board not in answered:
            return self
        aided = (replace(turn, aided=True) for turn in line.turns[known:])
        return self.revised(line, line.until(known).with_turns(*aided))

    def joined(self, other: Game) -> Game:
        """The game with the lines of another copy of it too. The cursor stays."""
        game = self
        for line in other.lines:
            game = game.visiting(replace(line, rules=self.rules))
        return game.visiting(self.line)

    def with_guide(self, guide: Guide) -> Game:
        """The game with a new plan, in place of one from the same board unless that is vetoed."""
        others = (g for g in self.guides if g.start != guide.start or g.words & self.vetoed)
        return replace(self, guides=(guide, *others)[:KEPT_GUIDES])

    def continued_by(self, rules: Rules) -> Game:
        """The game with other rules from here on. The points made so far stand."""
        lines = tuple(replace(line, rules=rules) for line in self.lines)
        return self if rules == self.rules else replace(self, lines=lines, guides=())

    def rescored(self, rules: Rules) -> Game:
        """The game with every move scored by other rules, and without its plans."""
        lines: list[Line] = []
        for line in self.lines:
            lines.append(_grafted(line.rescored(rules), lines))
        return replace(self, lines=tuple(lines), guides=())


def _grafted(line: Line, others: list[Line]) -> Line:
    """The line with the others' own turns as far as it repeats them, so each is known once."""
    parent = max(others, key=line.shared_with, default=line)
    shared = parent.shared_with(line)
    return parent.until(shared).with_turns(*line.turns[shared:])


def _supersedes(line: Line, known: Line) -> bool:
    """Whether nothing that was played in `known` would be lost by keeping `line` instead."""
    shared = known.shared_with(line)
    left, added = known.turns[shared:], line.turns[shared:]
    rows = [sum(turn.kind is TurnKind.ROWS for turn in turns) for turns in (left, added)]
    return not any(turn.words for turn in left) and rows[0] <= rows[1]
