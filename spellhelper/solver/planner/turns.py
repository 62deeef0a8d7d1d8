"""One turn of a rising game: its value, and its plan with the reason."""

from dataclasses import replace
from typing import NamedTuple

from spellhelper.board import Board
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.planner.plans import Plan, plan_of
from spellhelper.solver.rules import Move, Rules

LONG_WORD = 8
_NEAR_THE_TOP = 3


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
    names = {0: "the left column", board.width - 1: "the right column"}
    name = names.get(column, f"column {column + 1} from the left")
    warning = f"{name} is {headroom} from the top" if headroom <= _NEAR_THE_TOP else ""
    if not move:
        return f"wait, though {warning}" if warning else "wait: there is room for longer words"
    if warning:
        return warning
    if len(move.word) >= LONG_WORD:
        return f"a long word: {len(move.word)} letters"
    return "it sets up the next words"
