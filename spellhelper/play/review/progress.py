"""How the player is getting on. Only what they did alone counts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import mean

from spellhelper.play.review.archive import Archive
from spellhelper.play.review.wording import KINDS
from spellhelper.play.store import GameStore, GameSummary
from spellhelper.play.wording import counted

TREND_GAMES = 5


@dataclass(frozen=True, slots=True)
class Progress:
    games: tuple[GameSummary, ...]
    """Those in which a word was played, oldest first."""
    habit: str
    """The kind of miss that has cost most lately, with advice."""

    @classmethod
    def of(cls, store: GameStore) -> Progress:
        games, (costs, reviewed), habit = store.summaries(), Archive(store).costs(), ""
        for kind, cost in (+costs).most_common(1):
            label, advice = KINDS[kind]
            span = f"{cost:,} points in your last {_span(reviewed, 'reviewed game')}"
            habit = f"What costs you most: {label.lower()}, {span}. {advice}"
        played = sorted((game for game in games if game.words), key=lambda g: (g.started, g.id))
        return cls(tuple(played), habit)

    @property
    def unaided(self) -> list[GameSummary]:
        return [game for game in self.games if not game.aided]

    @property
    def scores(self) -> list[int]:
        """Of unaided games by the same rules as the latest, since others score differently."""
        games = self.unaided
        return [g.score for g in games if (g.rules, g.mode) == (games[-1].rules, games[-1].mode)]

    @property
    def accuracies(self) -> list[float]:
        return [game.accuracy for game in self.games if game.accuracy is not None]

    def lines(self) -> Iterator[str]:
        if games := self.unaided:
            best, word = max(games, key=lambda g: g.score), max(games, key=lambda g: g.best_score)
            yield (
                f"Best score: {best.score:,} (game {best.id}). Best word: "
                f"{str(word.best_word).upper()} for {word.best_score:,} (game {word.id})."
            )
            yield from _trend(f"{games[-1].rules.capitalize()} score", self.scores, "")
        yield from _trend("Accuracy", self.accuracies, "%")
        if aided := len(self.games) - len(games):
            yield f"Left out of those scores: {counted(aided, 'game')} played with answers on show."
        if any(game.accuracy is None and game.old_accuracy is not None for game in self.games):
            yield 'An accuracy marked "old" is on another scale: review its game to count it.'
        if self.habit:
            yield self.habit


def accuracy_label(game: GameSummary) -> str:
    if game.accuracy is not None:
        return f"{game.accuracy:.0f}%"
    if game.old_accuracy is not None:
        return f"{game.old_accuracy:.0f}% old"
    return "aided" if game.aided == game.words else "-"


def _trend(name: str, values: Sequence[float], unit: str) -> Iterator[str]:
    if count := min(len(values) // 2, TREND_GAMES):
        lately, earlier, span = values[-count:], values[-2 * count : -count], _span(count, "game")
        yield (
            f"{name}: {mean(lately):,.0f}{unit} over the last {span}, "
            f"and {mean(earlier):,.0f}{unit} the {span} before."
        )


def _span(count: int, noun: str) -> str:
    return counted(count, noun).removeprefix("1 ")
