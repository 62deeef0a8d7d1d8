"""Following a game from its pictures: which game a board belongs to, and what led to it."""

from spellhelper.play.following.candidates import Clues
from spellhelper.play.following.matching import Place
from spellhelper.play.following.placing import HIDDEN, Outcome, is_tower, place, reconsidered
from spellhelper.play.following.scorekeeper import Revision, Scorekeeper
from spellhelper.play.following.scoring import with_choice

__all__ = [
    "HIDDEN",
    "Clues",
    "Outcome",
    "Place",
    "Revision",
    "Scorekeeper",
    "is_tower",
    "place",
    "reconsidered",
    "with_choice",
]
