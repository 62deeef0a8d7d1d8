"""The one review that the server works on at a time, and what the page is told of it."""

import secrets
import threading
from collections.abc import Callable, Sequence
from itertools import accumulate

from spellhelper.advice import UNCERTAIN
from spellhelper.editions import BY_NAME
from spellhelper.errors import InputError, Message, SpellHelperError
from spellhelper.play.record import GameRecord
from spellhelper.play.review import (
    Progress,
    Retry,
    Review,
    ReviewedTurn,
    keep_accuracy,
    review_game,
)
from spellhelper.play.store import GameStore, GameSummary
from spellhelper.reading import Doubt
from spellhelper.render.records import Record
from spellhelper.render.review import caveats
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.rules import EDITIONS, Move
from spellhelper.web.views import board_view, move_view

GAMES_SHOWN = 200


class ReviewJob:
    """Reviews a stored game on a thread of its own, and notes its accuracy in the store."""

    def __init__(
        self, record: GameRecord, lexicon: Lexicon, store: GameStore, on_change: Callable[[], None]
    ) -> None:
        self.record, self.id = record, secrets.token_hex(6)
        self.progress = 0.0
        self.review: Review | None = None
        self.error: str | None = None
        self.stop = threading.Event()
        self._on_change = on_change
        threading.Thread(
            target=self._run, args=[lexicon, store], name="review", daemon=True
        ).start()

    def is_of(self, record: GameRecord) -> bool:
        mine = self.record
        return (mine.id, mine.rules, mine.turns) == (record.id, record.rules, record.turns)

    def _run(self, lexicon: Lexicon, store: GameStore) -> None:
        try:
            review = review_game(self.record, lexicon, on_progress=self._advance, stop=self.stop)
            keep_accuracy(store, self.record, review)
            self.review = review
        except SpellHelperError as error:
            self.error = error.message
        finally:
            if not (self.review or self.error):
                self.error = "The review failed: try again."
            self._on_change()

    def _advance(self, share: float) -> None:
        self.progress = share
        self._on_change()


def finished(job: ReviewJob | None, game_id: int | None = None) -> Review:
    if not (job and job.review and game_id in (None, job.record.id)):
        raise InputError(Message("no-review", "That review is no longer open", "open it again."))
    return job.review


def job_view(job: ReviewJob) -> Record:
    return {
        "id": job.id,
        "game": str(job.record.id),
        "progress": job.progress,
        "done": job.review is not None,
        "error": job.error,
    }


def review_view(review: Review) -> Record:
    turns = review.turns
    return {
        "turns": [_turn_view(review, turn) for turn in turns],
        "key_turns": [turn.number for turn in review.key_turns],
        "scored": [*accumulate((turn.score for turn in turns[:-1]), initial=0), review.score],
        "within_reach": list(accumulate((-turn.loss for turn in turns), initial=review.par)),
        "score": review.score,
        "par": review.par,
        "accuracy": round(review.accuracy),
        "estimated": review.rules.estimated,
        "finished": review.finished,
        "best_word": review.best_word.word,
        "longest_word": review.longest_word.word,
        "warnings": [*review.warnings, *caveats(review)],
    }


def _turn_view(review: Review, turn: ReviewedTurn) -> Record:
    def shown(move: Move | None) -> Record | None:
        return move_view(move, [UNCERTAIN] * turn.is_uncertain(move)) if move else None

    return {
        "number": turn.number,
        "board": board_view(turn.board, dict.fromkeys(turn.doubtful, Doubt("it may be misread"))),
        "move": shown(turn.move),
        "better": shown(turn.better),
        "prompt": turn.better and Retry(review, turn.number).prompt,
        "loss": turn.loss,
        "grade": turn.grade,
        "costly": turn.is_costly,
        "reasons": [{"label": reason.label, "text": reason.text} for reason in turn.reasons],
    }


def history_view(summaries: Sequence[GameSummary]) -> Record:
    progress = Progress.of(summaries)
    games = progress.games[::-1]
    judged = [game.accuracy for game in games if game.accuracy is not None]
    return {
        "games": [
            {
                "id": str(game.id),
                "when": game.started.isoformat(),
                "rules": BY_NAME[game.rules].title,
                "score": game.score,
                "estimated": EDITIONS[game.rules].estimated,
                "words": game.words,
                "best_word": game.best_word or "",
                "accuracy": None if game.accuracy is None else round(game.accuracy),
            }
            for game in games[:GAMES_SHOWN]
        ],
        "count": len(games),
        "best": progress.best_game.score if progress.best_game else 0,
        "accuracy": round(sum(judged) / len(judged)) if judged else None,
    }
