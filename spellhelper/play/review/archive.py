"""Verdicts and puzzles in the store, and the progress that they show.

A game is judged once, and a miss is met again. Only what the player did alone is progress.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from statistics import mean
from typing import Any

from spellhelper.board import Board
from spellhelper.errors import InputError
from spellhelper.play.documents import MALFORMED
from spellhelper.play.game import Game
from spellhelper.play.review.exercise import Puzzle
from spellhelper.play.review.verdict import COSTLY_GRADES, Judgement, Kind, Lesson, Review, steps_of
from spellhelper.play.review.wording import KINDS
from spellhelper.play.store import GameStore, GameSummary, fingerprint, read_game
from spellhelper.play.wording import counted
from spellhelper.solver.rules import Move, make_rules

GAPS = (timedelta(minutes=10), *(timedelta(days) for days in (1, 3, 7, 21)))
"""How long a puzzle stays away after its first miss, its second, and so on."""
RECENT_GAMES = 10

_OWN_WORDS = """SELECT json_extract(value, '$.words[0]') FROM (
    SELECT document FROM games WHERE started < ? AND json_valid(document)
    ORDER BY started DESC LIMIT 500
), json_each(document, '$.turns') WHERE type = 'object'
    AND json_extract(value, '$.aided') = 0 AND json_array_length(value, '$.words') = 1"""
TREND_GAMES = 5


class Archive:
    def __init__(self, store: GameStore) -> None:
        self._store = store

    def own_words(self, before: datetime) -> set[str]:
        """The words that the player found alone. Later games add none, so they shift no verdict."""
        return {word for (word,) in self._rows(_OWN_WORDS, before.isoformat())}

    def review(self, game: Game, recipe: str = "") -> Review | None:
        """The game's verdict. With a `recipe`, only if it was made with those options."""
        query = (
            "SELECT document FROM reviews WHERE game = ? AND fingerprint = ? AND ? IN ('', recipe)"
        )
        for (text,) in self._rows(query, game.id, fingerprint(game.main), recipe):
            with suppress(*MALFORMED):
                judgements, par, more, finished, risky = json.loads(text)
                return Review(
                    line=game.main,
                    turns=tuple(zip(steps_of(game.main), map(_judgement, judgements), strict=True)),
                    par=int(par),
                    still_reachable=int(more),
                    finished=finished,
                    risky=frozenset(risky),
                )
        return None

    def keep(self, game: Game, review: Review, recipe: str = "") -> None:
        """Store a game's first verdict and its puzzles, unless the game has changed meanwhile."""
        if game.id is None or self.review(game):
            return
        judgements, mark = [judged for _, judged in review.turns], fingerprint(game.main)
        document = judgements, review.par, review.still_reachable, review.finished, [*review.risky]
        accuracy = review.accuracy if review.own_turns else None
        row = game.id, mark, recipe, accuracy, json.dumps(review.costs), _to_json(document)
        with suppress(InputError), self._store.transaction(write=True) as database:
            if fingerprint(read_game(database, game.id).main) == mark:
                database.execute("REPLACE INTO reviews VALUES (?, ?, ?, ?, ?, ?)", row)
                for step, judged in review.own_turns:
                    puzzle = Puzzle.of(game.rules, step, judged.lesson)
                    if puzzle and judged.grade in COSTLY_GRADES:
                        database.execute(*_adding(puzzle, game.id, judged.loss))

    def costs(self) -> tuple[Counter[Kind], int]:
        """The losses of each kind over the latest reviewed games, and how many games those are."""
        query = """SELECT costs FROM reviews JOIN games ON id = game
            WHERE reviews.accuracy NOT NULL ORDER BY started DESC LIMIT ?"""
        rows, costs = self._rows(query, RECENT_GAMES), Counter[Kind]()
        for (text,) in rows:
            with suppress(*MALFORMED):
                costs.update({Kind(kind): int(loss) for kind, loss in json.loads(text).items()})
        return costs, len(rows)

    def due(self, now: datetime) -> list[Puzzle]:
        """Missed puzzles whose time has come, and then new ones, the costliest first."""
        query = "SELECT document FROM puzzles WHERE due <= ? ORDER BY due = 0, due, loss DESC, key"
        puzzles = []
        for (text,) in self._rows(query, now.timestamp()):
            with suppress(*MALFORMED):
                rules, board, spent, lesson, played = json.loads(text)
                position = make_rules(*rules), Board.from_text(board), frozenset(spent)
                puzzles.append(Puzzle(*position, _lesson(*lesson), played and _move(*played)))
        return puzzles

    def count_generated(self) -> int:
        return int(self._rows("SELECT count(*) FROM puzzles WHERE game IS NULL")[0][0])

    def record(self, puzzle: Puzzle, now: datetime, *, is_solved: bool) -> timedelta | None:
        """Retire a solved puzzle, or else put it off. Gives the gap until it is due again."""
        with self._store.transaction(write=True) as database:
            database.execute(*_adding(puzzle, None, 0))
            query = "SELECT misses FROM puzzles WHERE key = ?"
            (misses,) = database.execute(query, [puzzle.key]).fetchone()
            gap = None if is_solved else GAPS[min(misses, len(GAPS) - 1)]
            query = "UPDATE puzzles SET due = ?, misses = misses + ? WHERE key = ?"
            database.execute(query, [gap and (now + gap).timestamp(), not is_solved, puzzle.key])
        return gap

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._store.transaction() as database:
            return database.execute(query, values).fetchall()


def _adding(puzzle: Puzzle, game_id: int | None, loss: int) -> tuple[str, tuple[object, ...]]:
    rules, board, spent, lesson, played = puzzle
    document = (rules.name, rules.mode, rules.ceiling), str(board), sorted(spent), lesson, played
    query = "INSERT OR IGNORE INTO puzzles (key, game, loss, document) VALUES (?, ?, ?, ?)"
    return query, (puzzle.key, game_id, loss, _to_json(document))


def _to_json(document: object) -> str:
    """Named tuples are written as lists, and so are moves."""
    return json.dumps(document, default=lambda m: (m.word, m.score, m.path, m.cleared, m.fatal))


def _move(word: str, score: int, path: Any, cleared: Any, fatal: bool) -> Move:
    return Move(word, score, tuple(map(tuple, path)), tuple(map(tuple, cleared)), fatal)


def _lesson(kind: str, moves: Any, bonus: int, column: int | None) -> Lesson:
    return Lesson(Kind(kind), tuple(_move(*move) for move in moves), bonus, column)


def _judgement(fields: Any) -> Judgement:
    best, everyday, grade, lesson, *rest = fields
    moves = best and _move(*best), everyday and _move(*everyday)
    return Judgement(*moves, grade, lesson and _lesson(*lesson), *rest)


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
