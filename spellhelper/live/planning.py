"""Keeping to a plan during live play, and making one in the background."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import NamedTuple

from spellhelper.advice import saved_tiles
from spellhelper.errors import SpellHelperError
from spellhelper.live.game import Course, Game
from spellhelper.live.hint import PlanStep
from spellhelper.solver import planner
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.rules import Move


class PlanRequest(NamedTuple):
    goal: str = "score"
    seconds: float | None = None

    @property
    def time(self) -> float:
        """Survival is planned afresh at every turn, so it has to be quick."""
        return self.seconds or (0.5 if self.goal == "survive" else 5.0)


def next_step(game: Game, goal: str, lexicon: Lexicon) -> tuple[Move, PlanStep] | None:
    """The game's place in its plan, if the rest of that can still be played from `lexicon`."""
    course = game.course
    if course is None or course.goal != goal:
        return None
    boards = [course.start]
    for move in course.moves:
        boards.append(game.rules.play(boards[-1], move))
    if game.board not in boards[:-1]:
        return None
    done = boards.index(game.board)
    rest = course.moves[done:]
    if not all(move.word in lexicon for move in rest):
        return None
    total = game.score + sum(move.score for move in rest) + game.rules.bonus(boards[-1])
    saved = saved_tiles(game.board, game.rules, rest)
    big = max(rest, key=lambda move: move.score)
    return rest[0], PlanStep(done + 1, len(course.moves), total, saved, big.word)


class BackgroundPlan:
    """One search on its own thread. `report` is called there whenever there is news."""

    def __init__(
        self, game: Game, lexicon: Lexicon, request: PlanRequest, report: Callable[[], None]
    ) -> None:
        self.board = game.board
        self.best_total = 0
        self.outcome: Course | SpellHelperError | None = None
        self._stop = threading.Event()

        def progress(plan: planner.Plan) -> None:
            self.best_total = plan.total
            report()

        def search() -> None:
            try:
                plan = planner.plan(
                    game.board,
                    lexicon,
                    game.rules,
                    goal=request.goal,
                    seconds=request.time,
                    on_progress=progress,
                    stop=self._stop,
                )
                self.outcome = Course(request.goal, game.board, plan.moves)
            except SpellHelperError as error:
                self.outcome = error
            report()

        threading.Thread(target=search, name="planner", daemon=True).start()

    def cancel(self) -> None:
        self._stop.set()
