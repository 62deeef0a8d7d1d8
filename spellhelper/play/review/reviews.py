"""The session's coach: the review that is open, the puzzle in hand, and the list of games."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from spellhelper.board import Cell
from spellhelper.errors import InputError, Message, SetupError, SpellHelperError, Warn, ignore
from spellhelper.play.game import Game
from spellhelper.play.planning import PlanRequest
from spellhelper.play.review import wording
from spellhelper.play.review.archive import RECENT_GAMES, Archive, Progress
from spellhelper.play.review.exercise import Exercise, Puzzle
from spellhelper.play.review.judging import review_game
from spellhelper.play.review.verdict import Judgement, Review, Step
from spellhelper.play.review.view import (
    ExerciseView,
    Frame,
    GamesView,
    exercise_view,
    games_view,
    lesson_frames,
)
from spellhelper.play.store import GameStore
from spellhelper.play.word_choice import WordChoice
from spellhelper.play.wording import counted
from spellhelper.solver.rules import Rules


@dataclass
class Job:
    """A game's review, on its way or done."""

    game: Game
    review: Review | None
    progress: float | None = None
    """The share that is done, while it is on its way."""
    error: str = ""
    stop: threading.Event = field(default_factory=threading.Event)


class CoachView(NamedTuple):
    exercise: ExerciseView | None
    turn: int | None
    """The turn that the exercise tries again. None in practice."""
    note: str
    """Where a practice puzzle is from, or what becomes of it."""
    game: int | None = None
    """Whose review is open or on its way."""
    revision: int = 0
    progress: float | None = None
    error: str = ""


class Reviews:
    """Any thread may call it. `announce` is called when work in the background has news."""

    def __init__(
        self,
        store: GameStore,
        words: WordChoice,
        announce: Callable[[], object] = lambda: None,
        warn: Warn = ignore,
    ) -> None:
        self._store, self._words, self._announce, self._warn = store, words, announce, warn
        self.clock: Callable[[], datetime] = partial(datetime.now, UTC)
        self._archive, self._lock = Archive(store), threading.RLock()
        self._job: Job | None = None
        self._exercise: Exercise | None = None
        self._turn: int | None = None
        self._note = ""
        self._mined: set[int] = set()
        """The games that practice has reviewed by itself, or has tried to."""

    def games(self) -> GamesView:
        return games_view(Progress.of(self._store), len(self._due()))

    def view(self) -> CoachView:
        with self._lock:
            job, exercise = self._job, exercise_view(self._exercise) if self._exercise else None
            about = (job.game.id, job.game.revision, job.progress, job.error) if job else ()
            return CoachView(exercise, self._turn, self._note, *about)

    # Reviews.

    def stored(self, game: Game, recipe: str = "") -> Review | None:
        """A game's verdict. `recipe` names any options asked for, which it must match."""
        return self._archive.review(game, recipe) if game.id else None

    def judge(
        self,
        game: Game,
        request: PlanRequest | None = None,
        recipe: str = "",
        on_progress: Callable[[float], object] = lambda _: None,
        stop: threading.Event | None = None,
    ) -> Review:
        """Review a game anew. Its first verdict is stored, and stands."""
        own_words = set[str]()
        with suppress(SetupError):  # A typed game needs no store.
            own_words = self._archive.own_words(game.started)
        review = review_game(game.main, self._words.lexicon, own_words, request, on_progress, stop)
        try:
            self._archive.keep(game, review, recipe)
        except SetupError as error:
            self._warn(error.message)
        return review

    def open(self, game_id: int, then: Callable[[], object] = lambda: None) -> None:
        """Show a stored verdict at once, or start on a new one. `then` follows either."""
        game = self._store.get(game_id)
        job = Job(game, self.stored(game))
        with self._lock:
            now = self.view()
            if now.progress is not None and (now.game, now.revision) == (game.id, game.revision):
                return
            self.stop()
            self._job, job.progress = job, None if job.review else 0.0
        threading.Thread(target=self._run, args=[job, then], daemon=True).start()

    def stop(self) -> None:
        with self._lock:
            if self._job:
                self._job.stop.set()
            self._job = self._exercise = self._turn = None

    def opened(self, game_id: int) -> tuple[Game, Review]:
        if not ((job := self._job) and job.review and job.game.id == game_id):
            raise InputError(Message("no-review", "That review is not open", "open it again."))
        return job.game, job.review

    def lesson(self, game_id: int, number: int) -> tuple[str, list[Frame]]:
        """A turn's answer: in words, and move by move."""
        rules, step, judged = self._turn_of(game_id, number)
        frames = lesson_frames(rules, step.board, judged.lesson) if judged.lesson else ()
        return wording.explanation(rules, step, judged), list(frames)

    def retry(self, game_id: int, number: int) -> None:
        rules, step, judged = self._turn_of(game_id, number)
        if not (puzzle := Puzzle.of(rules, step, judged.lesson)):
            raise InputError(f"Turn {number} has nothing better to find: try another.")
        with self._lock:
            self._exercise, self._turn, self._note = Exercise(puzzle), number, ""

    # Puzzles.

    def practise(self) -> None:
        """Take the next puzzle: one that is due, one from a game not yet reviewed, or a new one."""
        with self._lock:
            self.stop()
            due, latest = self._due(), Progress.of(self._store).games[: -RECENT_GAMES - 1 : -1]
            fresh = [g.id for g in latest if g.aided < g.words and g.accuracy is None]
            if not due and (game_id := next((n for n in fresh if n not in self._mined), None)):
                self._mined.add(game_id)
                self.open(game_id, then=self.practise)
                return
            seed, lexicon = self._archive.count_generated(), self._words.lexicon
            self._exercise = Exercise(due[0] if due else Puzzle.generated(seed, lexicon))
            self._note = f"{counted(len(due), 'puzzle')} due." if due else "A new tower."

    def attempt(self, path: Sequence[Cell]) -> None:
        self._work_on(lambda exercise: exercise.attempt(path, self._words.lexicon))

    def nudge(self) -> None:
        self._work_on(Exercise.nudge)

    def restart(self) -> None:
        self._work_on(Exercise.restart)

    def give_up(self) -> None:
        self._work_on(Exercise.give_up)

    def _work_on(self, change: Callable[[Exercise], None]) -> None:
        with self._lock:
            if not (exercise := self._exercise) or exercise.is_over:
                raise InputError(Message("no-puzzle", "No puzzle is open", "take the next one."))
            change(exercise)
            if exercise.is_over and self._turn is None:
                is_solved = exercise.is_solved and not exercise.was_nudged
                gap = self._archive.record(exercise.puzzle, self.clock(), is_solved=is_solved)
                self._note = wording.schedule(gap)

    def _due(self) -> list[Puzzle]:
        banned, due = self._words.lexicon.banned, self._archive.due(self.clock())
        return [one for one in due if banned.isdisjoint(move.word for move in one.lesson.moves)]

    def _turn_of(self, game_id: int, number: int) -> tuple[Rules, Step, Judgement]:
        game, review = self.opened(game_id)
        if not 1 <= number <= len(review.turns):
            raise InputError(f"There is no turn {number}: give 1 to {len(review.turns)}.")
        return game.rules, *review.turns[number - 1]

    def _run(self, job: Job, then: Callable[[], object]) -> None:
        def advance(share: float) -> None:
            if share - (job.progress or 0) >= 0.05:
                job.progress = share
                self._announce()

        try:
            job.review = job.review or self.judge(job.game, on_progress=advance, stop=job.stop)
            with self._lock:
                if not job.stop.is_set():
                    then()
        except SpellHelperError as error:
            job.error = error.message
        finally:
            job.progress = None
            job.error = job.error or "The review failed: try again." * (not job.review)
            self._announce()
