"""Reviews and the stored games: which to review, what to keep, and how the player is getting on."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from statistics import mean
from typing import NamedTuple

from spellhelper.errors import InputError, Message, SetupError
from spellhelper.parsing.text import Warn, ignore
from spellhelper.play.game import Game
from spellhelper.play.line import Line
from spellhelper.play.review.results import Review
from spellhelper.play.review.transcript import Transcript
from spellhelper.play.store import GameStore, GameSummary
from spellhelper.reading import Reading

TREND_GAMES = 5


def latest_game(store: GameStore) -> Game:
    """The game last played, passing over boards that were only opened."""
    for summary in store.summaries():
        if summary.words:
            return store.get(summary.id)
    remedy = "play one with the helper, or give a first board and its words."
    raise InputError(Message("no-games", "No game is stored yet", remedy))


def save_typed(store: GameStore, start: Reading, game: Transcript) -> Game:
    """Store a rebuilt game, unless it is there already."""
    record = reduce(Line.with_move, game.moves, Line.starting(start, game.rules))
    for summary in store.summaries():
        if (summary.rules, summary.score) == (record.rules.name, record.total):
            stored = store.get(summary.id)
            if (stored.main.turns[0].board, stored.main.played) == (start.board, record.played):
                return stored
    return store.save(Game.of(record)) or Game.of(record)


def keep_accuracy(store: GameStore, record: Game, review: Review, warn: Warn = ignore) -> None:
    """Note a review's accuracy, if the store still has the game just as it was reviewed."""
    try:
        with suppress(InputError):  # It has been deleted.
            stored = store.get(record.id or 0)
            if (stored.rules, stored.main.played) == (record.rules, record.main.played):
                store.set_accuracy(stored.id or 0, review.accuracy)
    except SetupError as error:
        warn(error.message)


class Trend(NamedTuple):
    """The mean of the last few games, and that of as many before them."""

    games: int
    earlier: float
    lately: float

    @classmethod
    def of(cls, values: Sequence[float]) -> Trend | None:
        games = min(len(values) // 2, TREND_GAMES)
        if not games:
            return None
        return cls(games, mean(values[-2 * games : -games]), mean(values[-games:]))


@dataclass(frozen=True, slots=True)
class Progress:
    games: tuple[GameSummary, ...]
    """Those in which a word was played, oldest first."""

    @classmethod
    def of(cls, summaries: Iterable[GameSummary]) -> Progress:
        played = (summary for summary in summaries if summary.words)
        return cls(tuple(sorted(played, key=lambda game: (game.started, game.id))))

    @property
    def best_game(self) -> GameSummary | None:
        return max(self.games, key=lambda game: game.score, default=None)

    @property
    def best_word_game(self) -> GameSummary | None:
        return max(self.games, key=lambda game: game.best_score, default=None)

    @property
    def score_trend(self) -> Trend | None:
        """Within the latest game's edition, since editions score differently."""
        return Trend.of([game.score for game in self.games if game.rules == self.games[-1].rules])

    @property
    def accuracy_trend(self) -> Trend | None:
        return Trend.of([game.accuracy for game in self.games if game.accuracy is not None])
