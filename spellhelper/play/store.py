"""Every game that the player has played, in one SQLite file."""

import hashlib
import json
import sqlite3
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property
from typing import NamedTuple

from spellhelper.errors import InputError, Message, SetupError, Warn, ignore
from spellhelper.play.documents import MALFORMED, from_json, migrated, old_games, to_json
from spellhelper.play.game import Game
from spellhelper.play.line import Line
from spellhelper.solver.rules import EDITIONS
from spellhelper.storage import LOCK_SECONDS, damaged, data_dir

_UPGRADES = (
    (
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
    ),
    (
        "ALTER TABLE games ADD mode TEXT NOT NULL DEFAULT 'tower'",
        """UPDATE games SET mode = 'puzzle' WHERE instr(document, '"kind":"rows"')""",
        "ALTER TABLE games ADD aided INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games RENAME accuracy TO old_accuracy",
        """CREATE TABLE reviews (
            game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            fingerprint TEXT NOT NULL,
            recipe TEXT NOT NULL,
            accuracy REAL,
            costs TEXT NOT NULL,
            document TEXT NOT NULL
        )""",
        # `due` is a timestamp: 0 for a new puzzle, and null for a retired one.
        """CREATE TABLE puzzles (
            key TEXT PRIMARY KEY,
            game INTEGER REFERENCES games ON DELETE CASCADE,
            loss INTEGER NOT NULL,
            misses INTEGER NOT NULL DEFAULT 0,
            due REAL DEFAULT 0,
            document TEXT NOT NULL
        )""",
    ),
)
"""The statements that lead to each version of the file from the one before."""
VERSION = len(_UPGRADES)

_WRITE = """INSERT INTO games (
    id, revision, recency, started, rules, mode, score, words, best_word, best_score, aided,
    document
) VALUES (
    :id, :revision, (SELECT coalesce(max(recency), 0) + 1 FROM games), :started, :rules, :mode,
    :score, :words, :best_word, :best_score, :aided, :document
) ON CONFLICT (id) DO UPDATE SET
    revision = :revision, recency = excluded.recency, rules = :rules, mode = :mode, score = :score,
    words = :words, best_word = :best_word, best_score = :best_score, document = :document,
    aided = :aided,
    old_accuracy = CASE WHEN (score, words) = (:score, :words) THEN old_accuracy END"""
_LARGEST_ID = 2**63 - 1


class GameSummary(NamedTuple):
    """One line of a list of games. It describes the end of the main line."""

    id: int
    started: datetime
    rules: str
    mode: str
    score: int
    """With any bonus."""
    words: int
    best_word: str | None
    best_score: int
    accuracy: float | None
    """Of the player's own moves. Set by a review, and dropped when the main line changes."""
    old_accuracy: float | None
    """From version 1 of the file, which measured against the planner. The two do not compare."""
    aided: int
    """How many words were played with the answer on show."""


class GameStore:
    """Any thread or process may use it. Every method raises SetupError if the file fails.

    A damaged game is left out of lists, with a warning. The first use takes in the games of
    `games.json`, and leaves that file as it is.
    """

    def __init__(self, warn: Warn = ignore) -> None:
        self._path, self._warn = data_dir() / "games.sqlite", warn
        self._lock, self._is_ready = threading.Lock(), False
        self._reported: set[int] = set()

    def save(self, game: Game, wait: float = LOCK_SECONDS) -> Game | None:
        """Store a game as the latest, and give it back as stored; None if it has been deleted.

        Lines that another program has added meanwhile are kept.
        """
        with self.transaction(write=True, wait=wait) as database:
            return _write(database, game)

    def get(self, game_id: int, wait: float = LOCK_SECONDS) -> Game:
        """Raises InputError if there is no such game, or it is damaged."""
        with self.transaction(wait=wait) as database:
            return read_game(database, game_id)

    def revisions(self, count: int, wait: float = LOCK_SECONDS) -> dict[int, int]:
        """By id, the revision of each of the games last played, latest first."""
        with self.transaction(wait=wait) as database:
            query = "SELECT id, revision FROM games ORDER BY recency DESC LIMIT ?"
            return dict(database.execute(query, [count]))

    def summaries(self) -> list[GameSummary]:
        """The games, latest first. One with no `words` is a board that was only opened."""
        columns = ", ".join(GameSummary._fields)
        query = f"SELECT {columns} FROM games LEFT JOIN reviews ON game = id ORDER BY recency DESC"
        with self.transaction() as database:
            rows = [GameSummary(*row) for row in database.execute(query)]
        summaries = []
        for row in rows:
            try:
                summaries.append(_checked(row))
            except MALFORMED:
                self.report_damage(row.id)
        return summaries

    def report_damage(self, game_id: int) -> None:
        if game_id not in self._reported:
            self._reported.add(game_id)
            self._warn(_damaged_game(game_id).message)

    def delete(self, *game_ids: int) -> None:
        """Delete all of the games, or none. Raises InputError if one is not there."""
        with self.transaction(write=True) as database:
            for game_id in dict.fromkeys(game_ids):
                query = "DELETE FROM games WHERE id = ?"
                if abs(game_id) > _LARGEST_ID or not database.execute(query, [game_id]).rowcount:
                    raise _no_such_game(game_id)

    def discard(self, game: Game, wait: float = LOCK_SECONDS) -> None:
        """Delete a game, unless another program has changed it."""
        with self.transaction(write=True, wait=wait) as database:
            query = "DELETE FROM games WHERE id = ? AND revision = ?"
            database.execute(query, [game.id, game.revision])

    @contextmanager
    def transaction(
        self, *, write: bool = False, wait: float = LOCK_SECONDS
    ) -> Iterator[sqlite3.Connection]:
        """`wait` is how many seconds another program may hold the file."""
        try:
            with self._lock, self._connection as database:
                database.execute(f"PRAGMA busy_timeout = {round(1000 * wait)}")
                if not self._is_ready:
                    self._upgrade(database)
                database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield database
        except (sqlite3.OperationalError, OSError) as error:
            cause = f"Cannot use {self._path} ({getattr(error, 'strerror', None) or error})"
            remedy = "close any program that holds it, and check the folder and free space."
            raise SetupError(Message("store-unusable", cause, remedy)) from None
        except sqlite3.DatabaseError:
            raise damaged(self._path) from None

    @cached_property
    def _connection(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        database = sqlite3.connect(self._path, isolation_level=None, check_same_thread=False)
        database.text_factory = lambda data: data.decode(errors="replace")
        database.execute("PRAGMA foreign_keys = ON")
        weakref.finalize(self, database.close)
        return database

    def _upgrade(self, database: sqlite3.Connection) -> None:
        """Bring the file up to date in one transaction, which a kill undoes whole."""
        if self._is_behind(database):
            database.execute("BEGIN IMMEDIATE")
            for statements in _UPGRADES[_version(database) :]:
                for statement in statements:
                    database.execute(statement)
            database.execute(f"PRAGMA user_version = {VERSION}")
            self._import_old_games(database)
            database.commit()
        # With no write-ahead log, the one file holds every game. This fails while another
        # program has such a log open, and then the next start does it.
        with suppress(sqlite3.OperationalError):
            database.execute("PRAGMA journal_mode = DELETE")
        self._is_ready = True

    def _is_behind(self, database: sqlite3.Connection) -> bool:
        if (version := _version(database)) > VERSION:
            raise SetupError(f"{self._path} was written by a newer spellhelper: upgrade this one.")
        return version < VERSION or self._path.with_name("games.json").exists()

    def _import_old_games(self, database: sqlite3.Connection) -> None:
        path = self._path.with_name("games.json")
        try:
            documents = old_games(path)
        except SetupError as error:
            self._warn(Message("old-games-unread", f"Your earlier games are left out. {error}"))
            return
        for digest, document in documents.items():
            if database.execute("INSERT OR IGNORE INTO imported VALUES (?)", [digest]).rowcount:
                try:
                    _write(database, migrated(document, path))
                except MALFORMED:
                    cause = f"A game in {path} is damaged, and is left out."
                    self._warn(Message("old-games-unread", cause))


def fingerprint(line: Line) -> str:
    """Changes with anything in a line that its review rests on."""
    rules = line.rules.name, line.rules.mode, line.rules.ceiling
    turns = [(t.kind, str(t.board), t.words, t.score, t.aided, t.is_score_sure) for t in line.turns]
    return hashlib.sha256(json.dumps([rules, turns]).encode()).hexdigest()


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _checked(row: GameSummary) -> GameSummary:
    return row._replace(
        started=datetime.fromisoformat(str(row.started)).astimezone(UTC),
        rules=EDITIONS[row.rules].name,
        score=int(row.score),
        words=int(row.words),
        best_score=int(row.best_score),
        accuracy=None if row.accuracy is None else float(row.accuracy),
        old_accuracy=None if row.old_accuracy is None else float(row.old_accuracy),
        aided=int(row.aided),
    )


def read_game(database: sqlite3.Connection, game_id: int) -> Game:
    query = "SELECT revision, document FROM games WHERE id = ?"
    if not (row := abs(game_id) <= _LARGEST_ID and database.execute(query, [game_id]).fetchone()):
        raise _no_such_game(game_id)
    try:
        return replace(from_json(row[1]), id=game_id, revision=int(row[0]))
    except MALFORMED:
        raise _damaged_game(game_id) from None


def _write(database: sqlite3.Connection, game: Game) -> Game | None:
    revision = 0
    if game.id is not None:
        query = "SELECT revision FROM games WHERE id = ?"
        if not (row := database.execute(query, [game.id]).fetchone()):
            return None
        if (revision := row[0]) != game.revision:
            with suppress(InputError):  # A damaged copy has nothing to add.
                game = game.joined(read_game(database, game.id))
    main, best = game.main, game.main.best_turn
    values = {
        "id": game.id,
        "revision": revision + 1,
        "started": game.started.isoformat(),
        "rules": game.rules.name,
        "mode": game.rules.mode,
        "score": main.total,
        "words": len(main.played),
        "best_word": best and best.words[0],
        "best_score": best.score if best else 0,
        "aided": sum(turn.aided for turn in main.turns if turn.words),
        "document": to_json(game),
    }
    reviewed = database.execute("SELECT fingerprint FROM reviews WHERE game = ?", [game.id])
    if any(mark != fingerprint(main) for (mark,) in reviewed.fetchall()):
        database.execute("DELETE FROM reviews WHERE game = ?", [game.id])
        database.execute("DELETE FROM puzzles WHERE game = ? AND due = 0", [game.id])
    added = database.execute(_WRITE, values).lastrowid
    return replace(game, id=game.id or added, revision=revision + 1)


def _no_such_game(game_id: int) -> InputError:
    cause = f"There is no game {game_id}"
    return InputError(Message("no-such-game", cause, "choose one from the list of games."))


def _damaged_game(game_id: int) -> InputError:
    remedy = f"`spellhelper games delete {game_id}` removes it."
    return InputError(Message("damaged-game", f"Game {game_id} is damaged", remedy))
