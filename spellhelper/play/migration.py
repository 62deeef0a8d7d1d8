"""Version 1 of `games.json`, which kept the last four games as boards and words, with no paths."""

from __future__ import annotations

import hashlib
import json
from datetime import UTC, datetime
from pathlib import Path

from spellhelper.board import Board
from spellhelper.play.documents import Document, plan_along
from spellhelper.play.explain import one_turn
from spellhelper.play.record import Course, GameRecord, Turn, TurnKind
from spellhelper.reading import Reading
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.rules import EDITIONS
from spellhelper.storage import damaged, read_record

VERSION = 1


def old_games(path: Path) -> dict[str, Document]:
    """The file's games, oldest first, each under a digest by which to import it only once."""
    games = read_record(path, VERSION).get("games", [])
    if not isinstance(games, list):
        raise damaged(path)
    return {hashlib.sha256(json.dumps(game).encode()).hexdigest(): game for game in games[::-1]}


def migrated(game: Document, path: Path) -> GameRecord:
    """Raises one of `MALFORMED` if it is not a game. Its date is that of the file."""
    rules = EDITIONS[game["rules"]]
    first, *later = game["turns"]
    courses: tuple[Course, ...] = ()
    if plan := game["plan"]:
        start = Board.from_text(plan["board"])
        courses = (Course(plan["goal"], start, plan_along(plan["paths"], start, rules), rules),)
    turns = (Turn(TurnKind.START, Reading(board=Board.from_text(first["board"]))),)
    started = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    record = GameRecord(rules, turns, courses, started=started)
    for turn in later:
        reading = Reading(board=Board.from_text(turn["board"]))
        record = _with_turn(record, reading, tuple(map(str, turn["words"])), int(turn["score"]))
    return record


def _with_turn(
    record: GameRecord, after: Reading, words: tuple[str, ...], score: int
) -> GameRecord:
    """Find a path with the stored score. Where none fits, the word and score are still kept."""
    if after.board.width != record.board.width:
        raise ValueError("the boards differ in width")
    found = one_turn(record, after, Lexicon.from_words(words), score)
    if found and found.score == record.score + score:
        return found
    return record.with_turns(Turn(TurnKind.UNIDENTIFIED, after, None, words, score))
