"""A helper for the word game SpellTower, and a general word-grid library.

The names in `__all__` are the whole public API. Each is imported when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spellhelper.api import find_paths, find_words, plan, read, solve
    from spellhelper.board import Board, Tile
    from spellhelper.errors import (
        IllegalMoveError,
        InputError,
        LimitError,
        NoBoardError,
        SetupError,
        SpellHelperError,
    )
    from spellhelper.reading import Doubt, Reading
    from spellhelper.solver.grid import BACKENDS, Matches, SearchStats, WordFinder
    from spellhelper.solver.lexicon import Lexicon
    from spellhelper.solver.planner import Plan
    from spellhelper.solver.rules import EDITIONS, Move, Rules
    from spellhelper.words.loading import load_lexicon

__all__ = [
    "BACKENDS",
    "EDITIONS",
    "Board",
    "Doubt",
    "IllegalMoveError",
    "InputError",
    "Lexicon",
    "LimitError",
    "Matches",
    "Move",
    "NoBoardError",
    "Plan",
    "Reading",
    "Rules",
    "SearchStats",
    "SetupError",
    "SpellHelperError",
    "Tile",
    "WordFinder",
    "find_paths",
    "find_words",
    "load_lexicon",
    "plan",
    "read",
    "solve",
]
_HOMES = {
    "api": "find_paths find_words plan read solve",
    "board": "Board Tile",
    "errors": "IllegalMoveError InputError LimitError NoBoardError SetupError SpellHelperError",
    "reading": "Doubt Reading",
    "solver.grid": "BACKENDS Matches SearchStats WordFinder",
    "solver.lexicon": "Lexicon",
    "solver.planner": "Plan",
    "solver.rules": "EDITIONS Move Rules",
    "words.loading": "load_lexicon",
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
