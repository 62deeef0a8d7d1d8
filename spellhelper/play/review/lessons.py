"""The search for what a player could have seen in place of one move."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from heapq import nlargest, nsmallest
from typing import NamedTuple

from spellhelper.board import Board, Cell
from spellhelper.errors import IllegalMoveError
from spellhelper.play.review.setups import MOST_SET_UPS, lined_up
from spellhelper.play.review.verdict import NEARLY, Kind, Lesson, Step
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.moves import best_moves
from spellhelper.solver.rules import Move, Rules, landings

DEPTH = 3
ENDGAME_TILES = 36
STRANDED = 3
"""A column this far above both neighbours has tiles that few words can reach."""
_SIGHT = 3
"""How many cells away from their own word a player is taken to be looking."""
_LINED_UP_LENGTHS = range(5, 11)
_SET_UP_GAIN = 1.5
"""A word is worth lining up if it scores this many times as much as the one played."""
_SCORED_PATHS, _BEAM = 6, 3


class Vocabulary(NamedTuple):
    """The words that lessons may use. The player's own are in both sets."""

    lexicon: Lexicon
    everyday: Set[str]
    common: Set[str]
    """The commoner of them, which are all that a look ahead may use."""


@dataclass(frozen=True, slots=True)
class Situation:
    rules: Rules
    vocabulary: Vocabulary
    step: Step
    words: Sequence[Move]
    """The everyday words that were there on sure tiles, best first."""

    def word_lesson(self, played: Move, other: Move, *, is_gone: bool) -> Lesson:
        """`is_gone` tells whether the move that was played took `other` off the board."""
        kind = self._star_kind(played, other.path, other.score) or Kind.BETTER_WORD
        if kind is not Kind.STAR_SWEPT and self.step.turn.is_sure:
            shared = len(set(played.path).intersection(other.path))
            if other.word == played.word:
                kind = Kind.BETTER_PATH
            elif shared >= len(played.word) - 1 and played.word in other.word:
                kind = Kind.LONGER_FORM
            elif is_gone and not shared and kind is Kind.BETTER_WORD:
                kind = Kind.WORD_BROKEN
        return Lesson(kind, (other,))

    def set_up_lessons(self, played: Move, score: int, taught: Set[str]) -> Iterator[Lesson]:
        """One small word that lines up a long one on the tiles that were played, or their star."""
        board, rules, common = self.step.board, self.rules, self.vocabulary.common
        stars, near = set(board.stars), _distances(board, played)
        sure = (cell for cell, tile in board.items() if tile.is_letter)
        cells = [cell for cell in sure if near[cell] <= _SIGHT and cell not in self.step.doubtful]
        if not (set_ups := self._set_ups(played, near)) or not cells:
            return
        old = self.vocabulary.lexicon.banned.union(taught, (move.word for move in self.words))
        own, lost = set(played.path), stars.intersection(played.cleared)
        found = [
            (path, first)
            for word, path, first in lined_up(
                board, cells, set_ups, self.vocabulary.lexicon, _LINED_UP_LENGTHS
            )
            if word in common and word not in old
            if len(own.intersection(path)) > 1 or lost.intersection(path)
        ]

        def promise(path: list[Cell]) -> int:
            values = sum(rules.value(tile) + 2 for cell in path if (tile := board[cell]))
            return values * len(path) * rules.multiplier(len(stars.intersection(path)))

        for path, first in nlargest(_SCORED_PATHS, found, key=lambda one: promise(one[0])):
            falls = landings(board, first.cleared)
            with suppress(IllegalMoveError):  # A numbered tile may need a longer word.
                last = rules.move(rules.play(board, first), [falls[cell] for cell in path])
                if last.score > _SET_UP_GAIN * score:
                    kind = self._star_kind(played, path, last.score) or Kind.SET_UP
                    yield Lesson(kind, (first, last))

    def column_lessons(self, played: Move, end: Board) -> Iterator[Lesson]:
        """A word as good that lowers a column which this move stranded until the `end`."""
        board = self.step.board
        leads = zip(*map(_leads, (board, self.step.turn.board, end)), strict=True)
        for column, (before, after, finally_) in enumerate(leads):
            if before < STRANDED <= min(after, finally_):
                for move in self.words:
                    is_level = move.score >= played.score and (
                        _leads(self.rules.play(board, move))[column] < before
                    )
                    if is_level:
                        yield Lesson(Kind.COLUMN_STRANDED, (move,), column=column)
                        break

    def ending(self) -> Lesson | None:
        """The shortest line found to the highest end bonus."""
        board, rules, common = self.step.board, self.rules, self.vocabulary.common
        if not rules.low_bonus or self.step.doubtful or board.tile_count > ENDGAME_TILES:
            return None

        def continued(line: tuple[Move, ...], at: Board) -> Iterable[tuple[Move, ...]]:
            spent = self.step.spent.union(move.word for move in line)
            lexicon = self.vocabulary.lexicon.without(spent)
            moves = best_moves(at, lexicon, rules) if line else self.words
            return ((*line, move) for move in moves if move.word in common)

        def work_left(at: Board, move: Move) -> tuple[int, int]:
            heights = [len(column) for column in at.columns]
            for _, column in move.cleared:
                heights[column] -= 1
            return sum(max(height - rules.low_height, 0) ** 2 for height in heights), sum(heights)

        best = Lesson(Kind.BONUS_LOST, (), rules.bonus(board))
        beam: list[tuple[tuple[Move, ...], Board]] = [((), board)]
        for _ in range(DEPTH):
            lines = [(line, at) for start, at in beam for line in continued(start, at)]
            lines = nsmallest(_BEAM, lines, key=lambda one: work_left(one[1], one[0][-1]))
            beam = [(line, rules.play(at, line[-1])) for line, at in lines]
            for line, at in beam:
                if rules.bonus(at) > best.bonus:
                    best = Lesson(Kind.BONUS_LOST, line, rules.bonus(at))
        return best if best.moves else None

    def _set_ups(self, played: Move, near: Mapping[Cell, int]) -> list[Move]:
        """The nearest small words that waste no star and clear no row."""
        stars, lowest = set(self.step.board.stars), max(row for row, _ in played.path)
        small = {
            move.cleared: move
            for move in self.words
            if len(move.word) < self.rules.long_word and move.word in self.vocabulary.common
            if len(move.cleared) <= len(move.word) + 1 and stars.isdisjoint(move.cleared)
            if near[move.path[0]] <= _SIGHT or move.cleared[0][0] > lowest
        }
        return nsmallest(
            MOST_SET_UPS, small.values(), key=lambda m: min(map(near.__getitem__, m.path))
        )

    def _star_kind(self, played: Move, path: Sequence[Cell], score: int) -> Kind | None:
        """What became of a star that `path` would have used."""
        gone = set(played.cleared).intersection(path)
        stars = {cell for cell in gone if (tile := self.step.board[cell]) and tile.star}
        if not stars:
            return None
        if stars.isdisjoint(played.path):
            return Kind.STAR_SWEPT
        return Kind.STAR_SPENT if NEARLY * score >= 2 * played.score else None


def _distances(board: Board, move: Move) -> dict[Cell, int]:
    """For each tile, how many steps it is from the nearest of a word's."""
    return {
        (row, column): min(max(abs(row - r), abs(column - c)) for r, c in move.path)
        for (row, column), _ in board.items()
    }


def _leads(board: Board) -> list[int]:
    """How far each column stands above the taller of its neighbours."""
    heights = [0, *map(len, board.columns), 0]
    return [heights[c] - max(heights[c - 1], heights[c + 1]) for c in range(1, board.width + 1)]
