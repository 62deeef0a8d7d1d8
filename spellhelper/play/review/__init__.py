"""Review a game: rebuild it, judge each turn, and let the player try a turn again."""

from spellhelper.play.review.job import Reviews
from spellhelper.play.review.progress import Progress, keep_accuracy, latest_game, save_typed
from spellhelper.play.review.rebuilding import rebuild
from spellhelper.play.review.results import Reason, Review, ReviewedTurn
from spellhelper.play.review.retrying import Attempt, Clue, Retry
from spellhelper.play.review.reviewing import DEFAULT_SECONDS, review_game
from spellhelper.play.review.transcript import Ambiguity, Transcript
from spellhelper.play.review.valuing import ReviewCancelledError

__all__ = [
    "DEFAULT_SECONDS",
    "Ambiguity",
    "Attempt",
    "Clue",
    "Progress",
    "Reason",
    "Retry",
    "Review",
    "ReviewCancelledError",
    "ReviewedTurn",
    "Reviews",
    "Transcript",
    "keep_accuracy",
    "latest_game",
    "rebuild",
    "review_game",
    "save_typed",
]
