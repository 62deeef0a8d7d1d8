"""From a search's lines to the plan that is handed back, with its risk and its alternatives."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial, reduce
from itertools import islice

from spellhelper.solver.lexicon import DOUBTFUL_PROBABILITY, Lexicon
from spellhelper.solver.planner.plans import Plan, replay
from spellhelper.solver.planner.strategy.by_goal import SearchRequest, search_lines
from spellhelper.solver.planner.strategy.search import Budget

_REFUSAL_SHARE = 0.02
_LEAST_REFUSAL_WORK, _MOST_REFUSAL_WORK = 20, 150
"""The search from a refusal on gets a share of the main search's work, within these limits."""
_NEARLY_AS_GOOD = 0.95
"""A doubtful best word is kept only if its refusal leaves this share of a sure plan's total."""
_GOALS_WITH_A_BEST_WORD = ("score", "best-word", "longest-word")
_SECONDS_PER_WORK = 0.001


def best_plan(
    request: SearchRequest,
    budget: Budget,
    on_progress: Callable[[Plan], None] | None,
    *,
    alternatives: int,
    if_refused: bool,
) -> Plan:
    """Search, check the best lines by the readable rules, and see what a refusal would leave."""
    lexicon = request.words.lexicon
    checked = partial(replay, request.board, lexicon, request.rules)
    if request.goal not in _GOALS_WITH_A_BEST_WORD:
        alternatives = 0
    refusal_searches = 1 + alternatives if if_refused and request.words.has_risk else 0
    report = (lambda paths: on_progress(checked(paths))) if on_progress else None
    outcome = search_lines(request, _less_refusal_searches(budget, refusal_searches), report)
    work = min(max(_REFUSAL_SHARE * outcome.work, _LEAST_REFUSAL_WORK), _MOST_REFUSAL_WORK)
    after_refusal = cache(partial(_total_if_refused, request, budget._replace(work=work)))

    best = replace(checked(outcome.best), proven=outcome.proven)
    if request.goal == "score" and _is_doubtful(best, lexicon):
        others = map(checked, outcome.others)
        sure = next((plan for plan in others if not _is_doubtful(plan, lexicon)), None)
        if sure and (after_refusal(best) or 0) < _NEARLY_AS_GOOD * sure.total:
            best = sure
            if on_progress:
                on_progress(best)
    plans = [best, *islice(_unlike(best, map(checked, outcome.others)), alternatives)]
    if if_refused:
        plans = [replace(plan, if_refused=after_refusal(plan)) for plan in plans]
    return replace(plans[0], alternatives=tuple(plans[1:]))


def _less_refusal_searches(budget: Budget, count: int) -> Budget:
    """What is left for the main search."""

    def kept_back(work: float) -> float:
        return min(count * min(_REFUSAL_SHARE * work, _MOST_REFUSAL_WORK), work / 2)

    time_as_work = (budget.deadline - time.monotonic()) / _SECONDS_PER_WORK
    seconds = kept_back(time_as_work) * _SECONDS_PER_WORK
    return budget._replace(
        deadline=budget.deadline - seconds, work=budget.work - kept_back(budget.work)
    )


def _is_doubtful(plan: Plan, lexicon: Lexicon) -> bool:
    best = plan.best_move
    return best is not None and lexicon.refusal_odds(best.word) >= DOUBTFUL_PROBABILITY


def _total_if_refused(request: SearchRequest, budget: Budget, plan: Plan) -> int | None:
    """Play up to the best word, and plan again without it. None if the word is sure."""
    best, lexicon, rules = plan.best_move, request.words.lexicon, request.rules
    if not best or not lexicon.refusal_odds(best.word):
        return None
    before = plan.moves[: plan.moves.index(best)]
    board = reduce(rules.play, before, request.board)
    spent = [move.word for move in (*before, best)]
    outcome = search_lines(
        request._replace(board=board, words=request.words.without(spent)), budget
    )
    rest = replay(board, lexicon.without(spent), rules, outcome.best)
    return min(sum(move.score for move in before) + rest.total, plan.total)


def _unlike(first: Plan, others: Iterable[Plan]) -> Iterator[Plan]:
    """The plans that do without the first's best word, and whose own is no form of one before."""
    if not first.best_move:
        return
    taken = [first.best_move.word]
    for other in others:
        word = other.best_move.word if other.best_move else ""
        is_like = any(word.startswith(earlier) or earlier.startswith(word) for earlier in taken)
        if not is_like and all(move.word != taken[0] for move in other.moves):
            taken.append(word)
            yield other
