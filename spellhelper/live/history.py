"""The last few games on disk, so that a restart picks up the words, the score and the plan."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from spellhelper.board import Board
from spellhelper.live.game import Course, Game, Turn
from spellhelper.solver.rules import EDITIONS, Rules
from spellhelper.storage import damaged, data_dir, editing_record, read_record

VERSION = 1
KEPT_GAMES = 4


def load_games() -> list[Game]:
    """The latest first."""
    record = read_record(_path(), VERSION)
    with suppress(LookupError, TypeError, ValueError, AttributeError):
        return [_game(entry) for entry in record.get("games", [])]
    raise damaged(_path())


def save_games(games: Sequence[Game]) -> None:
    """Raises SetupError, and leaves the file alone, if it cannot be read or written."""
    with editing_record(_path(), VERSION) as record:
        record["games"] = [_entry(game) for game in games[:KEPT_GAMES]]


def _path() -> Path:
    return data_dir() / "games.json"


def _entry(game: Game) -> dict[str, Any]:
    course = game.course
    return {
        "rules": game.rules.name,
        "turns": [turn._asdict() | {"board": str(turn.board)} for turn in game.turns],
        "plan": course
        and {
            "goal": course.goal,
            "board": str(course.start),
            "paths": [m.path for m in course.moves],
        },
    }


def _game(entry: dict[str, Any]) -> Game:
    rules = EDITIONS[entry["rules"]]
    turns = tuple(
        Turn(Board.from_text(t["board"]), tuple(map(str, t["words"])), int(t["score"]))
        for t in entry["turns"]
    )
    if {turn.board.width for turn in turns} != {turns[0].board.width}:
        raise ValueError("the boards differ in width")
    return Game(rules, turns, entry["plan"] and _course(entry["plan"], rules))


def _course(entry: dict[str, Any], rules: Rules) -> Course:
    board = start = Board.from_text(entry["board"])
    moves = []
    for path in entry["paths"]:
        moves.append(rules.move(board, path))
        board = rules.play(board, moves[-1])
    return Course(entry["goal"], start, tuple(moves))
