"""`review_game`: judge each move, and ask the planner what was possible."""

from __future__ import annotations

import threading
from collections.abc import Callable, Set
from functools import cache

from spellhelper.board import Board
from spellhelper.errors import InputError, Message, SpellHelperError
from spellhelper.play.line import Line
from spellhelper.play.planning import PlanRequest
from spellhelper.play.position import Position
from spellhelper.play.review.judging import Judge
from spellhelper.play.review.lessons import ENDGAME_TILES, Situation, Vocabulary, count_tiles
from spellhelper.play.review.verdict import Judgement, Review, steps_of
from spellhelper.solver import planner
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.moves import best_moves
from spellhelper.words.embedded import scowl_words

PAR_WORK = 400
EVERYDAY_SIZE, COMMON_SIZE = 50, 35


@cache
def words_of_size(size: int) -> frozenset[str]:
    return frozenset(scowl_words(size))


def review_game(
    line: Line,
    lexicon: Lexicon,
    own_words: Set[str] = frozenset(),
    request: PlanRequest | None = None,
    on_progress: Callable[[float], object] = lambda _: None,
    stop: threading.Event | None = None,
) -> Review:
    """Judge every move of a game, finished or not.

    `own_words` are from the player's earlier games. `request` sizes the search for par alone.

    Raises:
        InputError: No word has been played, or the board is past the planner's limits.
        SpellHelperError: `stop` was set.
    """
    if not line.played:
        raise InputError(Message("nothing-played", "This game has no word to review", "play one."))
    steps, judge = steps_of(line), Judge(line)
    judgements: list[Judgement] = []
    everyday, common = (words_of_size(size) | own_words for size in (EVERYDAY_SIZE, COMMON_SIZE))
    for step in reversed(steps):
        on_progress(len(judgements) / (len(steps) + 1))
        _check(stop)
        left = lexicon.without(step.spent)
        ranking = best_moves(step.board, left, line.rules)
        known = [m for m in ranking if m.word in everyday and step.doubtful.isdisjoint(m.path)]
        vocabulary = Vocabulary(left, everyday, common)
        judgements.append(judge.judge(Situation(line.rules, vocabulary, step, known), ranking))
    turns = tuple(zip(steps, reversed(judgements), strict=True))

    end = Position(line.last.reading, line.rules, lexicon.without(line.spent))
    more, par = 0, line.total + sum(judged.loss for judged in judgements)
    if not line.rules.rises:  # A rising game's rows are not known ahead, so it cannot be planned.
        request = request or PlanRequest()
        if not end.is_over:
            more = _planned_total(end.board, end.lexicon, line, request, 0.25, stop) - line.bonus
        first = _planned_total(steps[0].board, lexicon, line, request, 0.75, stop)
        par = max(line.turns[0].score + first, line.total + more)
    named = (move for s, j in turns for move in (s.turn.move, j.best, j.everyday) if move)
    return Review(
        line=line,
        turns=turns,
        par=par,
        still_reachable=max(more, 0),
        finished=end.is_over,
        risky=frozenset(move.word for move in named if lexicon.is_risky(move.word)),
    )


def _planned_total(
    board: Board,
    lexicon: Lexicon,
    line: Line,
    request: PlanRequest,
    share: float,
    stop: threading.Event | None,
) -> int:
    plan = planner.plan(
        board,
        lexicon.without_risk() if count_tiles(board) <= ENDGAME_TILES else lexicon,
        line.rules,
        seconds=request.seconds and request.seconds * share,
        work=None if request.seconds else request.work or round(PAR_WORK * share),
        threads=request.threads,
        stop=stop,
        alternatives=0,
        if_refused=False,
    )
    _check(stop)
    return plan.total


def _check(stop: threading.Event | None) -> None:
    if stop and stop.is_set():
        raise SpellHelperError(Message("cancelled", "The review was stopped."))
