"""The two back ends that share the compiled search."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from spellhelper.solver.arraytrie import IS_WORD, ArrayTrie, build_numbered_trie
from spellhelper.solver.grid.field import Field
from spellhelper.solver.grid.letters import Alphabet, WordList
from spellhelper.solver.grid.task import NO_PLACES, Hits, Searcher, Task


class CompactTrie:
    """Fixed-size bitmask nodes in one array."""

    releases_gil = True

    def __init__(self, word_list: WordList) -> None:
        self.alphabet = Alphabet(word_list.words)
        self._lengths = word_list.lengths
        symbols = self.alphabet.encode("".join(word_list.words))
        self.trie = self._build(symbols, self._lengths * self.alphabet.width)

    def size(self) -> tuple[int, int]:
        return len(self.trie.nodes), self.trie.nodes.nbytes + self.trie.word_ids.nbytes

    def searcher(self, field: Field) -> Searcher:
        return partial(self._search, field, self.alphabet.planes(field.points))

    def _build(self, symbols: NDArray[np.uint8], lengths: NDArray[np.int64]) -> ArrayTrie:
        return build_numbered_trie(symbols, lengths)

    def _search(self, field: Field, planes: NDArray[np.uint8], task: Task, root: int = 0) -> Hits:
        from spellhelper.solver.grid import frontier

        lengths = self._lengths[task.word_ids.start : task.word_ids.stop]
        return frontier.search(self.trie, root, lengths, field, planes, task)


class BruteForce(CompactTrie):
    """One search for each word. Every word is a trie of its own, so no prefix is shared."""

    def _build(self, symbols: NDArray[np.uint8], lengths: NDArray[np.int64]) -> ArrayTrie:
        masks = np.insert(np.uint32(1) << symbols, np.cumsum(lengths), IS_WORD)
        following = np.arange(1, len(masks) + 1, dtype=np.uint32)
        ends = np.flatnonzero(masks == IS_WORD)
        self._roots = ends - lengths
        word_ids = np.full(len(masks), -1, np.int32)
        word_ids[ends] = np.arange(len(ends))
        return ArrayTrie(np.column_stack([masks, following]), word_ids)

    def _search(self, field: Field, planes: NDArray[np.uint8], task: Task, root: int = 0) -> Hits:
        visits, room, counts, places = 0, task.room, [], [NO_PLACES]
        for word_id in task.word_ids:
            alone = task._replace(word_ids=range(word_id, word_id + 1), room=room)
            hits = super()._search(field, planes, alone, int(self._roots[word_id]))
            visits += hits.visits
            if hits.counts is None:
                return hits._replace(visits=visits)
            counts.append(hits.counts)
            places.append(hits.places)
            room -= int(hits.counts[0] * self._lengths[word_id])
        return Hits(visits, np.concatenate(counts), np.concatenate(places))
