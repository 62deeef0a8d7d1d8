"""A game as JSON: for the store, and from the `games.json` that came before it.

Version 1 of the store had only the fields that are read with no default. `games.json` kept the
last four games as boards and words, with no paths.
"""

import hashlib
import json
from dataclasses import replace
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

from spellhelper.board import Board, Cell
from spellhelper.errors import Message, code_of
from spellhelper.play.following.candidates import Clues
from spellhelper.play.following.explain import explain
from spellhelper.play.game import Cursor, Game
from spellhelper.play.guide import Guide
from spellhelper.play.line import Basis, Line, Turn, TurnKind
from spellhelper.reading import Doubt, Reading
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.moves import moves_spelling
from spellhelper.solver.planner.plans import Plan
from spellhelper.solver.rules import EDITIONS, Move, Rules, choose_rules, make_rules
from spellhelper.storage import damaged, read_record

Document: TypeAlias = dict[str, Any]

MALFORMED = (LookupError, TypeError, ValueError, AttributeError, RecursionError)
"""What reading a document of the wrong shape raises."""
_OLD_VERSION = 1


def to_json(game: Game) -> str:
    """The main line is `turns`. A variation has only its turns after it parts from a `parent`."""
    variations = []
    for index, line in enumerate(game.lines[1:], start=1):
        parent = max(range(index), key=lambda earlier: line.shared_with(game.lines[earlier]))
        shared = line.shared_with(game.lines[parent])
        turns = [*map(_turn_document, line.turns[shared:])]
        variations.append({"parent": parent, "shared": shared, "turns": turns})
    document = {
        "rules": game.rules.name,
        "mode": game.rules.mode,
        "ceiling": game.rules.ceiling,
        "started": game.started.isoformat(),
        "turns": [*map(_turn_document, game.main.turns)],
        "variations": variations,
        "cursor": game.cursor,
        "plans": [*map(_guide_document, game.guides)],
        "vetoed": sorted(game.vetoed),
        "typed_words": game.typed_words,
    }
    return json.dumps(document, separators=(",", ":"))


def from_json(text: str) -> Game:
    """Raises one of `MALFORMED` if the text is not a game."""
    document = json.loads(text)
    rules = make_rules(document["rules"], document.get("mode", "tower"), document.get("ceiling"))
    lines = [_continued(Line(rules, ()), document["turns"])]
    for entry in document.get("variations", ()):
        lines.append(_continued(lines[entry["parent"]].until(entry["shared"]), entry["turns"]))
    cursor = Cursor(*document.get("cursor", (0, len(lines[0]))))
    if not 0 < cursor.turns <= len(lines[cursor.line]):
        raise ValueError("the cursor is off its line")
    game = Game(
        tuple(lines),
        cursor,
        tuple(_guide(entry, rules) for entry in document["plans"]),
        frozenset(document["vetoed"]),
        str(document.get("typed_words", "")),
        datetime.fromisoformat(document["started"]),
    )
    return game if "mode" in document else with_inferred_mode(game)


def with_inferred_mode(game: Game) -> Game:
    """A game that was stored with no mode is Puzzle if rows rose in it."""
    if not any(turn.kind is TurnKind.ROWS for turn in game.main.turns):
        return game
    tallest = max((turn.board for turn in game.main.turns), key=lambda board: board.height)
    rules = choose_rules(game.rules.name, tallest, mode="puzzle", pictured=True)
    guides = tuple(replace(guide, rules=rules) for guide in game.guides)
    return replace(game.continued_by(rules), guides=guides)


@lru_cache(maxsize=2048)  # Every move saves the whole game.
def _turn_document(turn: Turn) -> Document:
    reading = turn.reading
    return {
        "kind": turn.kind,
        "board": str(turn.board),
        "path": turn.move and turn.move.path,
        "words": turn.words,
        "score": turn.score,
        "rule_score": turn.move and turn.move.score,
        "options": [(move.path, move.score) for move in turn.options],
        "basis": turn.basis,
        "shown": turn.shown,
        "aided": turn.aided,
        "settled": sorted(turn.settled),
        "doubts": [[*cell, d.reason, d.alternatives, d.code] for cell, d in reading.doubts.items()],
        "warnings": [_warning_parts(warning) for warning in reading.warnings],
        "cut_off": reading.cut_off,
        "edition": reading.edition,
        "well_height": reading.well_height,
    }


def _continued(line: Line, entries: list[Document]) -> Line:
    for entry in entries:
        reading = Reading(
            board=Board.from_text(entry["board"]),
            doubts={
                (row, column): Doubt(reason, tuple(alternatives), code)
                for row, column, reason, alternatives, code in entry["doubts"]
            },
            warnings=tuple(Message(*parts) for parts in entry["warnings"]),
            cut_off=entry["cut_off"],
            edition=entry["edition"],
            well_height=entry.get("well_height"),
        )
        kind, path, score = TurnKind(entry["kind"]), entry["path"], int(entry["score"])
        usual_basis = Basis.UNKNOWN if kind is TurnKind.UNIDENTIFIED else Basis.RULES
        turn = Turn(
            kind,
            reading,
            _move(line, path, entry.get("rule_score", score)) if path else None,
            tuple(map(str, entry["words"])),
            score,
            frozenset((row, column) for row, column in entry["settled"]),
            bool(entry.get("aided")),
            tuple(_move(line, *option) for option in entry.get("options", ())),
            Basis(entry.get("basis", usual_basis)),
            None if entry.get("shown") is None else int(entry["shown"]),
        )
        line = line.with_turns(turn if "options" in entry else _with_options(line, turn))
    return line


def _with_options(before: Line, turn: Turn) -> Turn:
    """A turn that was stored with only its other words, with their moves."""
    if not turn.move or len(turn.words) < 2:
        return turn
    board, rules = before.board, before.rules
    moves = moves_spelling(board, turn.words, rules)
    return turn.among([turn.move, *(m for m in moves if rules.play(board, m) == turn.board)])


def _move(before: Line, path: list[Cell], score: int) -> Move:
    return replace(before.rules.move(before.board, path), score=int(score))


def _warning_parts(warning: str) -> list[str]:
    if isinstance(warning, Message):
        return [warning.code, warning.cause, warning.remedy]
    return [code_of(warning), warning]


@lru_cache(maxsize=32)
def _guide_document(guide: Guide) -> Document:
    return {"goal": guide.goal, "board": str(guide.start), **_plan_document(guide.plan)}


def _plan_document(plan: Plan) -> Document:
    return {
        "paths": [move.path for move in plan.moves],
        "proven": plan.proven,
        "risky": plan.risky,
        "if_refused": plan.if_refused,
        "reason": plan.reason,
        "alternatives": [_plan_document(other) for other in plan.alternatives],
    }


def _guide(entry: Document, rules: Rules) -> Guide:
    start = Board.from_text(entry["board"])
    return Guide(start, rules, _plan(entry, start, rules), entry["goal"])


def _plan(entry: Document, start: Board, rules: Rules) -> Plan:
    return replace(
        Guide.along(entry["paths"], start, rules).plan,
        proven=entry["proven"],
        risky=tuple(entry["risky"]),
        if_refused=entry["if_refused"],
        reason=entry.get("reason", ""),
        alternatives=tuple(_plan(other, start, rules) for other in entry["alternatives"]),
    )


def old_games(path: Path) -> dict[str, Document]:
    """The file's games, oldest first, each under a digest by which to import it only once."""
    games = read_record(path, _OLD_VERSION).get("games", [])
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
