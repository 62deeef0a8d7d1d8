"""Every word of any list in any grid of letters, with no game rules.

Numba is imported only when a search needs it.
"""

from spellhelper.solver.grid.finder import WordFinder
from spellhelper.solver.grid.index import BACKENDS, COMPILED_BACKENDS, DEFAULT_BACKEND
from spellhelper.solver.grid.matches import Matches, SearchStats
from spellhelper.solver.grid.search import MAX_PATHS

__all__ = [
    "BACKENDS",
    "COMPILED_BACKENDS",
    "DEFAULT_BACKEND",
    "MAX_PATHS",
    "Matches",
    "SearchStats",
    "WordFinder",
]
