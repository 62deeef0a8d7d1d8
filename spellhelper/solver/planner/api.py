"""`plan`: check the request, wait for the kernels, search, and hand back only checked plans."""

import math
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from numbers import Integral, Real

from spellhelper.board import Board
from spellhelper.errors import InputError, LimitError
from spellhelper.solver.lexicon import DOUBTFUL_PROBABILITY, Lexicon
from spellhelper.solver.moves import best_moves
from spellhelper.solver.planner.plans import (
    GOALS,
    LONG_WORD,
    Plan,
    TurnValue,
    plan_of,
    plan_of_turn,
)
from spellhelper.solver.planner.preparing import is_ready, prepare, wait_until_ready
from spellhelper.solver.rules import Move, Rules
from spellhelper.system import usable_cores

MAX_SIDE = 16
_MOST_LOADING_SECONDS = 1.0
_WORDS_CONSIDERED = 10
_SAFE_HEADROOM = 4


def plan(
    board: Board,
    lexicon: Lexicon,
    rules: Rules,
    *,
    goal: str = "score",
    seconds: float | None = 10.0,
    work: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    on_progress: Callable[[Plan], None] | None = None,
    stop: threading.Event | None = None,
    alternatives: int = 3,
    if_refused: bool = True,
    favour: Iterable[str] = (),
) -> Plan:
    """The best plan found for a board of up to 16 by 16. It returns early if it can do no better.

    In a rising mode the plan is one turn: a word, or no move for "add a row".

    Args:
        goal: One of `GOALS`, for Tower. `survive` plays the board as Puzzle.
        seconds: How long to search, one-off compiling aside. None is no limit.
        work: A fixed amount of search, which replaces `seconds`. One unit takes about a
            millisecond of one core. The same work and seed give the same plan on any threads.
        threads: By default, one for each core.
        on_progress: Called, in this thread, with each better plan, and with a greedy one at
            once if the kernels are not ready.
        stop: Set it to get the best plan so far within about a third of a second.
        alternatives: The most plans to give in `Plan.alternatives`.
        if_refused: False saves the searches for `Plan.if_refused`, and leaves it None.
        favour: Long words to look at first, such as the best words of an earlier plan.

    Raises:
        InputError: The goal is unknown or a number is out of range.
        LimitError: The board is too large.
    """
    started = time.monotonic()
    _check(goal, seconds, work=work, threads=threads, seed=seed, alternatives=alternatives)
    if goal == "survive" and not rules.rises:
        rules = rules.in_mode("puzzle", board.height)
    if rules.mode == "search":
        goal = "best-word"
    _check_size(board, rules)
    first = None
    if on_progress and not is_ready(rules.rises):
        prepare(rules.rises)
        on_progress(first := greedy_plan(board, lexicon, rules, goal, stop))
    if not wait_until_ready(stop, rules.rises):
        return first or greedy_plan(board, lexicon, rules, goal, stop)

    from spellhelper.solver.planner.rising.player import RisingPlayer
    from spellhelper.solver.planner.strategy.by_goal import SearchRequest
    from spellhelper.solver.planner.strategy.finalists import best_plan
    from spellhelper.solver.planner.strategy.search import Budget
    from spellhelper.solver.planner.strategy.words import encode_words

    deadline = math.inf
    if work is None and seconds is not None:
        now = time.monotonic()
        deadline = now + seconds - min(now - started, seconds / 2, _MOST_LOADING_SECONDS)
    budget = Budget(deadline, work or math.inf, threads or usable_cores(), stop)
    if rules.rises:
        turn = RisingPlayer(board, lexicon, rules, budget).best_turn(int(seed))
        best = plan_of_turn(board, lexicon, rules, turn)
        if rules.is_fatal(board, turn):
            best = greedy_plan(board, lexicon, rules)
        if on_progress:
            on_progress(best)
        return best
    request = SearchRequest(goal, board, rules, encode_words(lexicon), int(seed), tuple(favour))
    best = best_plan(request, budget, on_progress, alternatives=alternatives, if_refused=if_refused)
    if first and stop and stop.is_set():  # The search may have had no time to better it.
        best = max(best, first, key=lambda one: one.total if goal == "score" else bool(one.moves))
    # The kernels play on past a word through a star, which in Search ends the game.
    return replace(best, proven=False) if rules.mode == "search" and board.stars[1:] else best


def value_turns(
    board: Board, lexicon: Lexicon, rules: Rules, turns: Sequence[Move | None], *, work: int = 30
) -> list[TurnValue]:
    """What each of some turns of a rising game leads to, repeatably. None is the pass."""
    _check_size(board, rules)
    wait_until_ready(None, rising=True)

    from spellhelper.solver.planner.rising.player import RisingPlayer
    from spellhelper.solver.planner.strategy.search import Budget

    return RisingPlayer(board, lexicon, rules, Budget(math.inf, work, 1)).values(turns, seed=0)


def _check(goal: str, seconds: object, **counts: object) -> None:
    if goal not in GOALS:
        raise InputError(f"There is no goal called {goal!r}: use {', '.join(GOALS)}.")
    if seconds is not None and not (isinstance(seconds, Real) and 0 < float(seconds) < math.inf):
        raise InputError(f"Cannot plan for {seconds!r} seconds: give a number above 0.")
    for name, number in counts.items():
        least = int(name in ("work", "threads"))
        is_default = number is None and least
        if not is_default and not (isinstance(number, Integral) and int(number) >= least):
            raise InputError(f"The {name} cannot be {number!r}: give a whole number from {least}.")


def _check_size(board: Board, rules: Rules) -> None:
    height = max(board.height, rules.ceiling or 0)
    if max(board.width, height) > MAX_SIDE:
        raise LimitError(
            f"The board is {board.width} by {height}, but plans are made for boards of up to "
            f"{MAX_SIDE} by {MAX_SIDE}: use solve for its best words."
        )


def greedy_plan(
    board: Board,
    lexicon: Lexicon,
    rules: Rules,
    goal: str = "score",
    stop: threading.Event | None = None,
) -> Plan:
    """The top word each turn, in plain Python, for while the kernels are not ready.

    A rising game waits for a long one while there is room.
    """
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
