"""Build one long word from a position: pick words, pick their tiles, and steer them together."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from spellhelper.solver.planner.aims import Outlook
from spellhelper.solver.planner.game import MAX_WORD, Line, position_after
from spellhelper.solver.planner.goals import odds_for
from spellhelper.solver.planner.scouting import Catalogue, sift_words, take_stock
from spellhelper.solver.planner.search import Search
from spellhelper.solver.planner.worker import Choice, Found, Worker


class Builder:
    def __init__(self, search: Search, catalogue: Catalogue, outlook: Outlook, line: Line) -> None:
        self.search, self.cat, self.outlook, self.line = search, catalogue, outlook, line
        game = search.game
        self.left = position_after(game, line)
        self.stock = take_stock(game, self.left)
        self.odds = odds_for(game, search.aim)
        stars, self.values = np.zeros((2, len(catalogue.node)), np.int64)
        sift_words(catalogue, self.stock, stars, self.values)
        self.jobs = []
        length = catalogue.length
        for count in range(self.stock.pinned_count + 1):
            ids = np.flatnonzero(
                (stars >= count) & (length <= MAX_WORD) & (length >= game.min_length)
            )
            hope = (
                length[ids] * game.multiplier[count] * (self.values[ids] + 5 * length[ids])
                + search.aim.per_letter * length[ids]
            )
            top = np.argsort(-hope, kind="stable")[:5000]
            self.jobs += zip(hope[top].tolist(), ids[top].tolist(), [count] * len(top), strict=True)
        self.jobs.sort(reverse=True)
        self.choices: list[tuple[float, Choice]] = []
        self.round = 0

    def _scout(self, jobs, worker: Worker):
        out = []
        for hope, word, stars in jobs:
            start, length = self.cat.start[word], int(self.cat.length[word])
            found, _ = worker.scout(
                self.stock,
                self.left,
                self.odds,
                self.cat.letters[start : start + length],
                stars,
                24,
            )
            if found and not worker.halt[0]:
                rank, tiles = found[0]
                unit = length * int(
                    self.search.game.multiplier[self.search.game.star[list(tiles)].sum()]
                )
                out.append(
                    (
                        unit * (self.values[word] + rank + 50)
                        + self.search.aim.per_letter * length,
                        Choice(int(self.cat.node[word]), tiles, float(unit)),
                    )
                )
        return out

    def advance(self) -> Iterator[Found]:
        jobs, self.jobs = self.jobs[:400], self.jobs[400:]
        for found in self.search.run(partial(self._scout, jobs[i::8]) for i in range(8)):
            self.choices += found
        self.choices.sort(reverse=True)
        tried, self.choices = self.choices[:8], self.choices[8:]
        for found in self.search.run(
            partial(
                Worker.steer,
                line=self.line,
                aim=self.search.aim,
                outlook=self.outlook,
                odds=self.odds,
                choice=choice,
                width=16,
                stride=3,
                most_removed=60,
                urgency=0.03,
                keep=4,
            )
            for _, choice in tried
        ):
            yield from found
