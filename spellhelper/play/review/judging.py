"""Reviewing a game: choosing each move's lesson, grading the move, and planning its par.

A word that is still there on the next turn has not been lost, so a move is charged only for what
it spoiled. A game is therefore judged from its end, which also shows what each move set up.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Collection, Iterator, Sequence, Set
from functools import cache, reduce
from typing import NamedTuple

from spellhelper.board import Board, Cell
from spellhelper.errors import InputError, Message, SpellHelperError
from spellhelper.play.line import Line
from spellhelper.play.planning import PlanRequest
from spellhelper.play.position import Position
from spellhelper.play.review.lessons import ENDGAME_TILES, Situation, Vocabulary
from spellhelper.play.review.verdict import (
    COSTLY_GRADES,
    NEARLY,
    Judgement,
    Kind,
    Lesson,
    Review,
    Step,
    steps_of,
)
from spellhelper.solver import planner
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.moves import best_moves
from spellhelper.solver.rules import Move, origins
from spellhelper.words.embedded import scowl_words

_LEAST_GAIN = 0.1
"""A smaller one is no lesson. It is in the units of `COSTLY_GRADES`."""
_EASE = {Kind.LONGER_FORM: 1.5, Kind.BETTER_PATH: 1.5, Kind.STAR_SPENT: 1.2, Kind.STAR_SWEPT: 1.2}
_EASE_OF_A_RARER_WORD, _EASE_OF_A_LOOK_AHEAD = 0.7, 0.5
"""The lesson chosen is the one with the most gain times ease."""
_SHARE_OF_A_RARER_WORD = 0.5
"""A less common word is no lesson to one who scored this share of it."""
_SHARE_OF_A_PAYOFF = 0.6
"""Nor is a word a lesson to one whose small word led to this share of it."""
_VALUE_WORK = 20
_VALUED_WORDS, _NOTABLE_RISK, _ROOM_TO_WAIT = 4, 0.1, 4
PAR_WORK = 400
EVERYDAY_SIZE, COMMON_SIZE = 50, 35


class _Payoff(NamedTuple):
    """A word that the player went on to play, with its tiles where they stood earlier."""

    word: str
    score: int
    cells: Collection[Cell]

    def is_changed_by(self, *moves: Move) -> bool:
        """Whether some moves take one of its tiles, or drop some further than others."""
        cells = self.cells
        for move in moves:
            drops = [sum(c == col and r > row for r, c in move.cleared) for row, col in cells]
            if len(set(drops)) > 1 or any(cell in cells for cell in move.cleared):
                return True
            cells = [(row + drops[0], column) for row, column in cells]
        return False


class Judge:
    """Give `judge` each step of one game, the last first."""

    def __init__(self, line: Line) -> None:
        self._line, self._rules = line, line.rules
        boards = (turn.board for turn in line.turns)
        self._unit = max(sum(line.rules.value(tile) for _, tile in b.items()) for b in boards)
        self._next_board = line.board
        self._next_words: dict[str, int] | None = None
        self._next_bonus = line.bonus
        """The most that the player could still have earned, or did."""
        self._payoffs: list[_Payoff] = []
        self._taught: set[str] = set()
        """The answers of later lessons. No word is charged for twice."""

    def judge(self, at: Situation, ranking: Sequence[Move]) -> Judgement:
        """`ranking` is every word that was there, best first."""
        step, played, ending = at.step, at.step.turn.move, at.ending()
        self._trace_back(step)
        is_everyday = played and played.word in at.vocabulary.everyday
        judged = Judgement(_top(ranking, played), _top(at.words, played if is_everyday else None))
        # Whichever word it was, the points and the board that it left decide the grade.
        if step.is_pass or (played and step.turn.is_score_sure):
            if self._rules.rises:
                judged = self._judge_rising(at, judged)
            elif played:
                judged = self._judge_tower(at, played, judged, ending)
        if played:
            self._payoffs.append(_Payoff(played.word, played.score, played.path))
        if judged.lesson and judged.lesson.moves:
            self._taught.add(judged.lesson.moves[-1].word)
        self._next_board = step.board
        self._next_words = {move.word: move.score for move in ranking}
        self._next_bonus = max(self._line.bonus, ending.bonus if ending else 0)
        return judged

    def _trace_back(self, step: Step) -> None:
        if not step.turn.move or step.turn.board != self._next_board:
            self._payoffs = []
            return
        before = origins(step.board, step.turn.move)
        self._payoffs = [p._replace(cells=[before[c] for c in p.cells]) for p in self._payoffs]

    def _spoiled_words(self, at: Situation, played: Move, score: int) -> Iterator[Lesson]:
        later = self._next_words
        for move in at.words:
            share = NEARLY if move.word in at.vocabulary.common else _SHARE_OF_A_RARER_WORD
            is_better = share * move.score > score and not (move.fatal or move.word in self._taught)
            if is_better and (later is None or later.get(move.word, 0) < NEARLY * move.score):
                yield at.word_lesson(played, move, is_gone=later is not None)

    def _judge_tower(
        self, at: Situation, played: Move, judged: Judgement, ending: Lesson | None
    ) -> Judgement:
        # In Search only the last word scores, so each move is held to that.
        score = self._line.score if self._rules.mode == "search" else played.score
        words = list(self._spoiled_words(at, played, score))
        lessons = [*words, *at.set_up_lessons(played, score, self._taught)]
        kept = max(self._next_bonus, self._rules.bonus(at.step.turn.board))
        lessons += [ending] if ending and ending.bonus > kept else []

        def gain(lesson: Lesson) -> int:
            return lesson.total - score - (kept if lesson.bonus else 0)

        def appeal(lesson: Lesson) -> float:
            ease = _EASE.get(lesson.kind, 1) * (_EASE_OF_A_LOOK_AHEAD if lesson.moves[1:] else 1)
            is_rare = lesson.moves[-1].word not in at.vocabulary.common
            return gain(lesson) * ease * (_EASE_OF_A_RARER_WORD if is_rare else 1)

        def is_sound(lesson: Lesson) -> bool:
            """It must not stand in the way of more that the player really went on to score."""
            board, bonus = at.step.board, self._line.bonus
            if lesson.total <= bonus and board.tile_count <= ENDGAME_TILES:
                return self._rules.bonus(reduce(self._rules.play, lesson.moves, board)) >= bonus
            is_small = len(played.word) < self._rules.long_word
            least = lesson.total * (_SHARE_OF_A_PAYOFF if is_small else 1)
            bigger = (payoff for payoff in self._payoffs if payoff.score >= least)
            return not any(
                p.is_changed_by(played) or p.is_changed_by(*lesson.moves) for p in bigger
            )

        lessons = [one for one in lessons if gain(one) >= _LEAST_GAIN * self._unit]
        lesson = next(filter(is_sound, sorted(lessons, key=appeal, reverse=True)), None)
        if not lesson or self._grade(gain(lesson)) == "good":
            lesson = next(filter(is_sound, at.column_lessons(played, self._line.board)), lesson)
        if not lesson:
            top = at.words[0].score if at.words else 0
            helped = [p for p in self._payoffs if p.score > top and p.is_changed_by(played)]
            set_up = max(helped, key=lambda p: p.score).word if helped else ""
            grade = "best" if set_up or score >= NEARLY * top else "good"
            return judged._replace(grade=grade, set_up=set_up)
        loss, simplest = gain(lesson), next(filter(is_sound, words), None)
        missed = min(loss, gain(simplest)) if simplest else 0
        grade = self._grade(max(missed, loss * _EASE_OF_A_LOOK_AHEAD))
        is_minor = score >= lesson.total / 2 or not (missed or lesson.bonus)
        if lesson.column is not None or (is_minor and grade != "good"):
            grade = "slip"
        return judged._replace(grade=grade, lesson=lesson, loss=loss, missed=missed)

    def _judge_rising(self, at: Situation, judged: Judgement) -> Judgement:
        """By survival first, and then by the points that the planner expects in the long run."""
        board, rules, played = at.step.board, self._rules, at.step.turn.move
        score, safe = played.score if played else 0, [m for m in at.words if not m.fatal]
        if rules.is_fatal(board, played):
            if not safe:
                is_hopeless = not judged.best or judged.best.fatal
                return judged._replace(grade="good" if is_hopeless else "slip")
            # The tiles in sight were still to be scored.
            loss = max(safe[0].score - score, 0) + round(COSTLY_GRADES["blunder"] * self._unit)
            lesson = Lesson(Kind.FATAL, (safe[0],))
            return judged._replace(grade="blunder", lesson=lesson, loss=loss, missed=loss)
        heights = [len(column) for column in board.columns]
        tallest, room = heights.index(max(heights)), (rules.ceiling or 0) - max(heights)
        lessons = list(self._spoiled_words(at, played, score))[:_VALUED_WORDS] if played else []
        if room <= _ROOM_TO_WAIT and not (played and tallest in (c for _, c in played.cleared)):
            lowering = [m for m in safe if tallest in (column for _, column in m.cleared)]
            lessons += [Lesson(Kind.COLUMN_HIGH, (m,), column=tallest) for m in lowering[:2]]
        elif played and room > _ROOM_TO_WAIT and len(played.word) <= rules.long_word:
            lessons += [Lesson(Kind.TOO_SOON, ())] * (rules.mode != "rush")
        if lessons:
            turns = [played, *(lesson.moves[0] if lesson.moves else None for lesson in lessons)]
            own, *values = planner.value_turns(
                board, at.vocabulary.lexicon, rules, turns, work=_VALUE_WORK
            )
            for lesson, value in zip(lessons, values, strict=True):
                gain = lesson.total - score if lesson.moves else round(value.points - own.points)
                if lesson.kind is Kind.COLUMN_HIGH:
                    if own.risk - value.risk >= _NOTABLE_RISK and value.worth > own.worth:
                        loss = round(value.worth - own.worth)
                        grade = "mistake" if self._grade(loss) == "blunder" else "slip"
                        return judged._replace(grade=grade, lesson=lesson, loss=loss)
                elif min(gain, value.worth - own.worth) >= _LEAST_GAIN * self._unit:
                    grade, missed = self._grade(gain), gain * bool(lesson.moves)
                    return judged._replace(grade=grade, lesson=lesson, loss=gain, missed=missed)
        is_top = not played or not safe or score >= NEARLY * safe[0].score
        return judged._replace(grade="best" if is_top else "good")

    def _grade(self, loss: float) -> str:
        return next((g for g, least in COSTLY_GRADES.items() if loss >= least * self._unit), "good")


def _top(ranking: Sequence[Move], played: Move | None) -> Move | None:
    """The played word counts too: the game took it, whether or not our list has it."""
    moves = filter(None, [*ranking[:1], played])
    return max(moves, key=lambda move: (not move.fatal, move.score), default=None)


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
        lexicon.without_risk() if board.tile_count <= ENDGAME_TILES else lexicon,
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
