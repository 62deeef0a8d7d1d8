"""A helper for the word game SpellTower, and a general word-grid library.

The names in `__all__` are the whole public API. Each is imported when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spellhelper.api import plan, read, solve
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
    from spellhelper.solver.grid import BACKENDS, Matches, WordFinder, find_paths, find_words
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
_HOMES = (
    "errors",
    "board",
    "reading",
    "solver.rules",
    "solver.lexicon",
    "solver.grid",
    "words.loading",
    "solver.planner",
    "api",
)
"""Lightest first, so that using a name imports no more than it must."""


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    modules = (import_module(f"{__name__}.{home}") for home in _HOMES)
    return next(getattr(module, name) for module in modules if hasattr(module, name))


def __dir__() -> list[str]:
    return list(__all__)
