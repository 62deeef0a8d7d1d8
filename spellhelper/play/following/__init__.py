"""Following a game from its pictures: which game a board belongs to, and what led to it."""

from spellhelper.play.following.placing import HIDDEN, Outcome, is_tower, place, reconsidered

__all__ = ["HIDDEN", "Outcome", "is_tower", "place", "reconsidered"]
