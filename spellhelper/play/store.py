"""Every game that the player has played, in one SQLite file."""

from __future__ import annotations

import json
import sqlite3
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from spellhelper.errors import InputError, Message, SetupError
from spellhelper.parsing.text import Warn, ignore
from spellhelper.play import migration
from spellhelper.play.documents import MALFORMED, from_document, to_document
from spellhelper.play.record import GameRecord
from spellhelper.storage import LOCK_SECONDS, damaged, data_dir

VERSION = 1
_TABLES = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        revision INTEGER NOT NULL,
        recency INTEGER NOT NULL,
        started TEXT NOT NULL,
        rules TEXT NOT NULL,
        score INTEGER NOT NULL,
        words INTEGER NOT NULL,
        best_word TEXT,
        best_score INTEGER NOT NULL,
        accuracy REAL,
        document TEXT NOT NULL
    )""",
    "CREATE INDEX by_recency ON games (recency)",
    "CREATE TABLE imported (digest TEXT PRIMARY KEY)",
)
_WRITE = """REPLACE INTO games VALUES (
    :id, :revision, (SELECT coalesce(max(recency), 0) + 1 FROM games), :started, :rules, :score,
    :words, :best_word, :best_score,
    (SELECT accuracy FROM games WHERE id = :id AND score = :score AND words = :words), :document
)"""
_LARGEST_ID = 2**63 - 1


class GameSummary(NamedTuple):
    """One line of a list of games."""

    id: int
    started: datetime
    rules: str
    score: int
    """With any bonus."""
    words: int
    best_word: str | None
    best_score: int
    accuracy: float | None
    """Set by a review, and dropped when the game goes on."""


class GameStore:
    """Any thread or process may use it. Every method raises SetupError if the file fails.

    The first use takes in the games of an earlier release's `games.json`, and leaves that file.
    """

    def __init__(self, warn: Warn = ignore) -> None:
        self._path, self._warn = data_dir() / "games.sqlite", warn
        self._lock, self._is_ready = threading.Lock(), False

    def save(self, record: GameRecord) -> GameRecord:
        """Store a game as the latest, and give it back with its id and revision.

        If another program has played on from it meanwhile, both games are kept.
        """
        with self._transaction() as database:
            return _write(database, record)

    def recent(self, count: int) -> list[GameRecord]:
        """The games last played, latest first."""
        return self._records("ORDER BY recency DESC LIMIT ?", count)

    def get(self, game_id: int) -> GameRecord:
        """Raises InputError if there is no such game."""
        if 0 < game_id <= _LARGEST_ID and (found := self._records("WHERE id = ?", game_id)):
            return found[0]
        raise _no_such_game(game_id)

    def summaries(self, count: int | None = None) -> list[GameSummary]:
        """The games, latest first. One with no `words` is a board that was only opened."""
        query = f"SELECT {', '.join(GameSummary._fields)} FROM games ORDER BY recency DESC LIMIT ?"
        with self._transaction() as database:
            rows = database.execute(query, [-1 if count is None else count]).fetchall()
        return [GameSummary(row[0], datetime.fromisoformat(row[1]), *row[2:]) for row in rows]

    def set_accuracy(self, game_id: int, accuracy: float) -> None:
        with self._transaction() as database:
            database.execute("UPDATE games SET accuracy = ? WHERE id = ?", [accuracy, game_id])

    def delete(self, *game_ids: int) -> None:
        """Delete all of the games, or none. Raises InputError if one is not there."""
        with self._transaction() as database:
            for game_id in dict.fromkeys(game_ids):
                query = "DELETE FROM games WHERE id = ?"
                if abs(game_id) > _LARGEST_ID or not database.execute(query, [game_id]).rowcount:
                    raise _no_such_game(game_id)

    def discard(self, record: GameRecord) -> None:
        """Delete a game, unless another program has played on from it."""
        with self._transaction() as database:
            query = "DELETE FROM games WHERE id = ? AND revision = ?"
            database.execute(query, [record.id, record.revision])

    def _records(self, clause: str, value: int) -> list[GameRecord]:
        with self._transaction() as database:
            rows = database.execute(f"SELECT id, revision, document FROM games {clause}", [value])
            try:
                return [
                    replace(from_document(json.loads(document)), id=game_id, revision=revision)
                    for game_id, revision, document in rows
                ]
            except MALFORMED:
                raise damaged(self._path) from None

    @cached_property
    def _connection(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        database = sqlite3.connect(
            self._path, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False
        )
        weakref.finalize(self, database.close)
        # With a write-ahead log, a move is safe from a kill without waiting for the disk.
        with suppress(sqlite3.OperationalError):  # Another program is setting it at this moment.
            database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = NORMAL")
        return database

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._connection as database:
                database.execute("BEGIN IMMEDIATE")
                if not self._is_ready:
                    self._prepare(database)
                yield database
            self._is_ready = True
        except (sqlite3.OperationalError, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            raise SetupError(
                f"Cannot use {self._path} ({cause}): check the folder and free space."
            ) from None
        except sqlite3.DatabaseError:
            raise damaged(self._path) from None

    def _prepare(self, database: sqlite3.Connection) -> None:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise SetupError(f"{self._path} was written by a newer spellhelper: upgrade this one.")
        if version == 0:
            for statement in (*_TABLES, f"PRAGMA user_version = {VERSION}"):
                database.execute(statement)
        known = {digest for (digest,) in database.execute("SELECT digest FROM imported")}
        for digest, record in self._old_games(known).items():
            database.execute("INSERT INTO imported VALUES (?)", [digest])
            _write(database, record)

    def _old_games(self, known: set[str]) -> dict[str, GameRecord]:
        path = self._path.with_name("games.json")
        try:
            games = migration.old_games(path)
            return {key: migration.migrated(games[key], path) for key in games if key not in known}
        except SetupError as error:
            cause = error
        except MALFORMED:
            cause = damaged(path)
        self._warn(Message("old-games-unread", f"Your earlier games are left out. {cause}"))
        return {}


def _write(database: sqlite3.Connection, record: GameRecord) -> GameRecord:
    document = json.dumps(to_document(record), separators=(",", ":"))
    query = "SELECT revision, document FROM games WHERE id = ?"
    revision, stored = database.execute(query, [record.id]).fetchone() or (record.revision, None)
    has_diverged = revision != record.revision and stored != document
    revision += stored != document
    best = record.best_turn
    row: dict[str, Any] = {
        "id": None if has_diverged else record.id,
        "revision": revision,
        "started": record.started.isoformat(),
        "rules": record.rules.name,
        "score": record.total,
        "words": len(record.played),
        "best_word": best and best.words[0],
        "best_score": best.score if best else 0,
        "document": document,
    }
    return replace(record, id=database.execute(_WRITE, row).lastrowid, revision=revision)


def _no_such_game(game_id: int) -> InputError:
    return InputError(
        Message("no-such-game", f"There is no game {game_id}", "choose one from the list of games.")
    )
