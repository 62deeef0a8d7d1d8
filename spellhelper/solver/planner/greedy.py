"""Plans in plain Python, for while the kernels are not ready."""

import threading

from spellhelper.board import Board
from spellhelper.errors import LimitError
from spellhelper.solver.lexicon import DOUBTFUL_PROBABILITY, Lexicon
from spellhelper.solver.moves import best_moves
from spellhelper.solver.planner.plans import LONG_WORD, Plan, plan_of, plan_of_turn
from spellhelper.solver.rules import Move, Rules

_WORDS_CONSIDERED = 10
_SAFE_HEADROOM = 4


def greedy_plan(
    board: Board,
    lexicon: Lexicon,
    rules: Rules,
    goal: str = "score",
    stop: threading.Event | None = None,
) -> Plan:
    """The top word each turn. A rising game waits for a long one while there is room."""
    move = _top_word(board, lexicon, rules, "length" if goal == "longest-word" else "score")
    if rules.ceiling:
        can_wait = rules.ceiling - board.tallest > _SAFE_HEADROOM
        if move and can_wait and len(move.word) < LONG_WORD:
            move = None
        return plan_of_turn(board, lexicon, rules, move)
    moves, unplayed = [], lexicon
    while move and move.score:
        moves.append(move)
        board, unplayed = rules.play(board, move), unplayed.without([move.word])
        if goal not in ("score", "clear") or (stop and stop.is_set()):
            break
        move = _top_word(board, unplayed, rules, "score")
    return plan_of(moves, board, lexicon, rules)


def _top_word(board: Board, lexicon: Lexicon, rules: Rules, sort: str) -> Move | None:
    """The first word that survives and is not doubtful, as far as there is one."""
    try:
        moves = best_moves(board, lexicon, rules, top=_WORDS_CONSIDERED, sort=sort)
    except LimitError:  # Only the kernels can play a board whose paths explode.
        return None
    return min(
        moves,
        key=lambda move: (move.fatal, lexicon.refusal_odds(move.word) >= DOUBTFUL_PROBABILITY),
        default=None,
    )
