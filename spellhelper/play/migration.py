"""Version 1 of `games.json`, which kept the last four games as boards and words, with no paths."""

from __future__ import annotations

import hashlib
import json
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from spellhelper.board import Board
from spellhelper.play.documents import Document, with_inferred_mode
from spellhelper.play.following.candidates import Clues
from spellhelper.play.following.explain import explain
from spellhelper.play.game import Game
from spellhelper.play.guide import Guide
from spellhelper.play.line import Basis, Line, Turn, TurnKind
from spellhelper.reading import Reading
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.moves import moves_spelling
from spellhelper.solver.rules import EDITIONS
from spellhelper.storage import damaged, read_record

VERSION = 1


def old_games(path: Path) -> dict[str, Document]:
    """The file's games, oldest first, each under a digest by which to import it only once."""
    games = read_record(path, VERSION).get("games", [])
    if not isinstance(games, list):
        raise damaged(path)
    return {hashlib.sha256(json.dumps(game).encode()).hexdigest(): game for game in games[::-1]}


def migrated(document: Document, path: Path) -> Game:
    """Raises one of `MALFORMED` if it is not a game. Its date is that of the file."""
    rules = EDITIONS[document["rules"]]
    first, *later = document["turns"]
    line = Line.starting(Reading(board=Board.from_text(first["board"])), rules)
    for turn in later:
        reading = Reading(board=Board.from_text(turn["board"]))
        line = _with_turn(line, reading, tuple(map(str, turn["words"])), int(turn["score"]))
    game = replace(Game.of(line), started=datetime.fromtimestamp(path.stat().st_mtime, UTC))
    if plan := document["plan"]:
        start = Board.from_text(plan["board"])
        game = game.with_guide(Guide.along(plan["paths"], start, rules, plan["goal"]))
    return with_inferred_mode(game)


def _with_turn(line: Line, after: Reading, words: tuple[str, ...], score: int) -> Line:
    """Find a path with the stored score. Where none fits, the word and score are still kept."""
    if after.board.width != line.board.width:
        raise ValueError("the boards differ in width")
    lexicon = Lexicon.from_words(words)
    hints = [move for move in moves_spelling(line.board, words, line.rules) if move.score == score]
    hints.sort(key=lambda move: words.index(move.word))
    found = explain(Game.of(line), after, Clues(lexicon, lambda: lexicon, hints))
    if found and found.shared_with(line) == len(line) and found.score == line.score + score:
        return found
    return line.with_turns(
        Turn(TurnKind.UNIDENTIFIED, after, None, words, score, basis=Basis.UNKNOWN)
    )
