"""The two back ends that share the compiled search."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from spellhelper.solver.arraytrie import IS_WORD, ArrayTrie, build_numbered_trie
from spellhelper.solver.grid.keys import KeyList
from spellhelper.solver.grid.letters import PAST_END, Alphabet
from spellhelper.solver.grid.padded import PaddedGrid
from spellhelper.solver.grid.task import NO_OFFSETS, Searcher, Task, TaskResult


class CompactTrie:
    """Fixed-size bitmask nodes in one array."""

    def __init__(self, keys: KeyList) -> None:
        self.alphabet = Alphabet(keys.texts)
        self._lengths = keys.lengths
        symbols = self.alphabet.encode("".join(keys.texts))
        self.trie = self._build(symbols, self._lengths * self.alphabet.width)

    def size(self) -> tuple[int, int]:
        return len(self.trie.nodes), self.trie.nodes.nbytes + self.trie.word_ids.nbytes

    def searcher(self, padded: PaddedGrid) -> Searcher:
        return partial(self._search, padded, self._planes(padded))

    def _planes(self, padded: PaddedGrid) -> NDArray[np.uint8]:
        """Row i holds each cell's symbol i."""
        planes = self.alphabet.planes(padded.points)
        if padded.tiles:
            more = self.alphabet.width * max(map(len, padded.tiles.values())) - len(planes)
            planes = np.pad(planes, [(0, more), (0, 0)], constant_values=PAST_END)
            for placeholder, letters in padded.tiles.items():
                symbols = self.alphabet.encode(letters)
                planes[: len(symbols), padded.offsets(placeholder)] = symbols[:, None]
        return planes

    def _build(self, symbols: NDArray[np.uint8], lengths: NDArray[np.int64]) -> ArrayTrie:
        return build_numbered_trie(symbols, lengths)

    def _search(
        self, padded: PaddedGrid, planes: NDArray[np.uint8], task: Task, root: int = 0
    ) -> TaskResult:
        from spellhelper.solver.grid import frontier

        lengths = self._lengths[task.first_id : task.end_id]
        subtrie = frontier.Subtrie(*self.trie, root, task.first_id, lengths)
        return frontier.search(subtrie, padded, planes, task)


class BruteForce(CompactTrie):
    """One search for each word. Every word is a trie of its own, so no prefix is shared."""

    def _build(self, symbols: NDArray[np.uint8], lengths: NDArray[np.int64]) -> ArrayTrie:
        masks = np.insert(np.uint32(1) << symbols, np.cumsum(lengths), IS_WORD)
        following = np.arange(1, len(masks) + 1, dtype=np.uint32)
        ends = np.flatnonzero(masks == IS_WORD)
        self._roots = ends - lengths
        key_ids = np.full(len(masks), -1, np.int32)
        key_ids[ends] = np.arange(len(ends))
        return ArrayTrie(np.column_stack([masks, following]), key_ids)

    def _search(
        self, padded: PaddedGrid, planes: NDArray[np.uint8], task: Task, root: int = 0
    ) -> TaskResult:
        visits, cell_budget, counts, offsets = 0, task.cell_budget, [], [NO_OFFSETS]
        for key_id in range(task.first_id, task.end_id):
            alone = task._replace(first_id=key_id, end_id=key_id + 1, cell_budget=cell_budget)
            hits = super()._search(padded, planes, alone, int(self._roots[key_id]))
            visits += hits.visits
            if hits.counts is None:
                return hits._replace(visits=visits)
            counts.append(hits.counts)
            offsets.append(hits.offsets)
            cell_budget -= int(hits.counts[0] * self._lengths[key_id])
        return TaskResult(visits, np.concatenate(counts), np.concatenate(offsets))
