"""What a back end is asked, and what it answers."""

from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from spellhelper.solver.grid.field import Field, Places

NO_PLACES: Places = np.empty(0, np.uint32)


class Task(NamedTuple):
    """A search for the words that start with one letter. No two tasks find the same word."""

    starts: Places
    key_ids: range
    min_cells: int
    keep_paths: bool
    room: int
    """Give up once the paths, kept or not, hold more cells than this."""
    allowance: int
    """Give up after this many visits, plus `allowance_per_start` for each start that was taken."""
    allowance_per_start: int


class Hits(NamedTuple):
    """The answer to a task."""

    visits: int
    counts: NDArray[np.int64] | None = None
    """How many paths each of the task's words has, or None if the search gave up."""
    places: Places = NO_PLACES
    """The paths end to end, by key. Each takes a place for each letter, padded with `NO_PLACE`.

    A key's paths are sorted if no cell holds several letters.
    """
    out_of_room: bool = False


Searcher: TypeAlias = Callable[[Task], Hits]


class Backend(Protocol):
    """A word list in a form that can be searched. It is made from a `KeyList`."""

    releases_gil: bool

    def size(self) -> tuple[int, int]:
        """How many nodes or entries it has, and how many bytes they take."""

    def searcher(self, field: Field) -> Searcher:
        """A function that does tasks on this field, and that threads may share."""
