"""The coach: a game's lessons and its verdict, progress over games, and practice."""

from spellhelper.play.review.rebuilding import rebuild
from spellhelper.play.review.reviews import Reviews

__all__ = ["Reviews", "rebuild"]
