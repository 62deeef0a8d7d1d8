"""A plan of a tower or of a rising turn, and the check by the readable rules that each passes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from spellhelper.board import Board, Cell
from spellhelper.errors import IllegalMoveError
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.rules import Move, Rules, landings

GOALS = ("score", "clear", "best-word", "longest-word", "survive")
LONG_WORD = 8
_NEAR_THE_TOP = 3


@dataclass(frozen=True)
class Plan:
    """Moves to play in order. Each path is on the board as it stands before that move."""

    moves: tuple[Move, ...]
    bonus: int
    total: int
    """The moves' scores and the bonus."""
    proven: bool
    """Whether it is certain that no plan meets the goal better."""
    risky: tuple[str, ...]
    """The plan's words that the game may refuse."""
    tiles_left: int
    alternatives: tuple[Plan, ...] = field(default=(), compare=False, repr=False)
    """The next-best plans, best first. Each has another best word, and none plays this one's."""
    if_refused: int | None = field(default=None, compare=False)
    """The total that a short search still reaches if the game refuses the best word.

    None if that word is sure. Plans that are reported on the way have neither of these two fields.
    """
    reason: str = field(default="", compare=False)
    """In a rising mode, why this is the turn to play, in a few words."""

    @property
    def best_move(self) -> Move | None:
        """The move that scores most, which the plan rests on."""
        return max(self.moves, key=lambda move: move.score, default=None)


def replay(board: Board, lexicon: Lexicon, rules: Rules, paths: Iterable[Sequence[Cell]]) -> Plan:
    """Play paths that name each tile by the cell where it starts, until the game ends.

    Raises:
        IllegalMoveError: A path cannot be drawn, or its word is not allowed or is played twice.
    """
    where = {cell: cell for cell, _ in board.items()}
    moves: list[Move] = []
    for path in paths:
        if not where.keys() >= set(path):
            raise IllegalMoveError("The path uses a tile that has gone: plan again.")
        move = rules.move(board, [where[cell] for cell in path])
        if move.word not in lexicon or any(move.word == earlier.word for earlier in moves):
            raise IllegalMoveError(f"{move.word.upper()} cannot be played here: plan again.")
        falls = landings(board, move.cleared)
        where = {start: falls[now] for start, now in where.items() if now in falls}
        board = rules.play(board, move)
        moves.append(move)
        if rules.mode == "search" and move.score:
            break
    return plan_of(moves, board, lexicon, rules)


def plan_of(moves: Sequence[Move], left: Board, lexicon: Lexicon, rules: Rules) -> Plan:
    """The plan of some moves, after which the board is `left`."""
    bonus = rules.bonus(left)
    return Plan(
        moves=tuple(moves),
        bonus=bonus,
        total=sum(move.score for move in moves) + bonus,
        proven=False,
        risky=tuple(move.word for move in moves if lexicon.is_risky(move.word)),
        tiles_left=left.tile_count,
    )


class TurnValue(NamedTuple):
    """What a turn leads to. Only turns of one position can be compared."""

    points: float
    """Its score, and what the tiles that it leaves promise."""
    risk: float
    """The probability of losing in the next 25 rows or so, for a player who looks no turn ahead."""
    worth: float
    """The points less the cost of the risk, by which turns are chosen."""


def plan_of_turn(board: Board, lexicon: Lexicon, rules: Rules, move: Move | None) -> Plan:
    """The plan to play one word or, for None, to add a row."""
    left = rules.play(board, move) if move else board
    plan = plan_of([move] if move else [], left, lexicon, rules)
    return replace(plan, reason=_reason(board, rules, move))


def _reason(board: Board, rules: Rules, move: Move | None) -> str:
    if rules.is_fatal(board, move):
        return "no word saves the game"
    columns = {column for _, column in move.cleared} if move else range(board.width)
    headroom, column = min(((rules.ceiling or 0) - len(board.columns[at]), at) for at in columns)
    name = board.column_name(column)
    warning = f"{name} is {headroom} from the top" if headroom <= _NEAR_THE_TOP else ""
    if not move:
        return f"wait, though {warning}" if warning else "wait: there is room for longer words"
    if warning:
        return warning
    if len(move.word) >= LONG_WORD:
        return f"a long word: {len(move.word)} letters"
    return "it sets up the next words"
