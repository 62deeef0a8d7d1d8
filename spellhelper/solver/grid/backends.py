"""The back ends by name."""

from collections.abc import Callable

from spellhelper.errors import InputError
from spellhelper.solver.grid.compact import BruteForce, CompactTrie
from spellhelper.solver.grid.keys import KeyList
from spellhelper.solver.grid.packed import PackedTrie
from spellhelper.solver.grid.plain import LinkedTrie, PrefixSet, SortedList
from spellhelper.solver.grid.task import Backend

_BUILDERS: dict[str, Callable[[KeyList], Backend]] = {
    "compact-trie": CompactTrie,
    "packed-trie": PackedTrie,
    "trie": LinkedTrie,
    "sorted-list": SortedList,
    "set": PrefixSet,
    "brute-force": BruteForce,
}

BACKENDS = tuple(_BUILDERS)
COMPILED_BACKENDS = ("compact-trie", "brute-force")
DEFAULT_BACKEND = "compact-trie"


def builder(name: str) -> Callable[[KeyList], Backend]:
    if name not in _BUILDERS:
        raise InputError(f"There is no back end called {name!r}: use {', '.join(BACKENDS)}.")
    return _BUILDERS[name]
