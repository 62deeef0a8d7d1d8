"""What a back end is asked, and what it answers."""

from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from spellhelper.solver.grid.padded import Offsets, PaddedGrid

NO_OFFSETS: Offsets = np.empty(0, np.uint32)


class Task(NamedTuple):
    """A search for the words that start with one letter. No two tasks find the same word."""

    starts: Offsets
    first_id: int
    end_id: int
    """The range of its keys' ids."""
    min_cells: int
    keep_paths: bool
    cell_budget: int
    """Give up once the paths, kept or not, hold more cells than this."""
    visit_budget: int
    """Give up after this many visits, plus `visits_per_start` for each start that was taken."""
    visits_per_start: int


class TaskResult(NamedTuple):
    """The answer to a task."""

    visits: int
    counts: NDArray[np.int64] | None = None
    """How many paths each of the task's words has, or None if the search gave up."""
    offsets: Offsets = NO_OFFSETS
    """The paths end to end, by key. Each takes an offset for each letter, padded with `NO_OFFSET`.

    A key's paths are sorted if no cell holds several letters.
    """
    out_of_cells: bool = False


Searcher: TypeAlias = Callable[[Task], TaskResult]


class Backend(Protocol):
    """A word list in a form that can be searched. It is made from a `KeyList`."""

    def size(self) -> tuple[int, int]:
        """How many nodes or entries it has, and how many bytes they take."""

    def searcher(self, padded: PaddedGrid) -> Searcher:
        """A function that does tasks on this grid, and that threads may share."""
