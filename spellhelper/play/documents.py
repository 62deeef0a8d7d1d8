"""A game record as JSON, for the store. Moves are kept as paths, and scored again when read."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, TypeAlias

from spellhelper.board import Board, Cell
from spellhelper.errors import Message, code_of
from spellhelper.play.record import Course, GameRecord, Turn, TurnKind
from spellhelper.reading import Doubt, Reading
from spellhelper.solver.planner import Plan
from spellhelper.solver.rules import EDITIONS, Rules

Document: TypeAlias = dict[str, Any]

MALFORMED = (LookupError, TypeError, ValueError, AttributeError)
"""What reading a document of the wrong shape raises."""


def to_document(record: GameRecord) -> Document:
    return {
        "rules": record.rules.name,
        "started": record.started.isoformat(),
        "turns": [_turn_document(turn) for turn in record.turns],
        "plans": [
            {"goal": course.goal, "board": str(course.start), **_plan_document(course.plan)}
            for course in record.courses
        ],
        "vetoed": sorted(record.vetoed),
    }


def from_document(document: Document) -> GameRecord:
    """Raises one of `MALFORMED` if the document is not a game."""
    rules = EDITIONS[document["rules"]]
    turns = [_turn(document["turns"][0])]
    for entry in document["turns"][1:]:
        move = rules.move(turns[-1].board, entry["path"]) if entry["path"] else None
        turns.append(replace(_turn(entry), move=move))
    courses = []
    for entry in document["plans"]:
        start = Board.from_text(entry["board"])
        courses.append(Course(entry["goal"], start, _plan(entry, start, rules), rules))
    started = datetime.fromisoformat(document["started"])
    return GameRecord(rules, tuple(turns), tuple(courses), frozenset(document["vetoed"]), started)


def plan_along(paths: Iterable[Sequence[Cell]], board: Board, rules: Rules) -> Plan:
    """The plan that plays these paths, each on the board that the one before leaves."""
    moves = []
    for path in paths:
        moves.append(rules.move(board, path))
        board = rules.play(board, moves[-1])
    bonus = rules.bonus(board)
    total = sum(move.score for move in moves) + bonus
    return Plan(tuple(moves), bonus, total, False, (), sum(map(len, board.columns)))


def _turn_document(turn: Turn) -> Document:
    reading = turn.reading
    return {
        "kind": turn.kind,
        "board": str(turn.board),
        "path": turn.move and turn.move.path,
        "words": turn.words,
        "score": turn.score,
        "settled": sorted(turn.settled),
        "doubts": [[*cell, d.reason, d.alternatives, d.code] for cell, d in reading.doubts.items()],
        "warnings": [_warning_parts(warning) for warning in reading.warnings],
        "cut_off": reading.cut_off,
        "edition": reading.edition,
    }


def _turn(entry: Document) -> Turn:
    reading = Reading(
        board=Board.from_text(entry["board"]),
        doubts={
            (row, column): Doubt(reason, tuple(alternatives), code)
            for row, column, reason, alternatives, code in entry["doubts"]
        },
        warnings=tuple(Message(*parts) for parts in entry["warnings"]),
        cut_off=entry["cut_off"],
        edition=entry["edition"],
    )
    settled = frozenset((row, column) for row, column in entry["settled"])
    words = tuple(entry["words"])
    return Turn(TurnKind(entry["kind"]), reading, None, words, int(entry["score"]), settled)


def _warning_parts(warning: str) -> list[str]:
    if isinstance(warning, Message):
        return [warning.code, warning.cause, warning.remedy]
    return [code_of(warning), warning]


def _plan_document(plan: Plan) -> Document:
    return {
        "paths": [move.path for move in plan.moves],
        "proven": plan.proven,
        "risky": plan.risky,
        "if_refused": plan.if_refused,
        "alternatives": [_plan_document(other) for other in plan.alternatives],
    }


def _plan(entry: Document, start: Board, rules: Rules) -> Plan:
    return replace(
        plan_along(entry["paths"], start, rules),
        proven=entry["proven"],
        risky=tuple(entry["risky"]),
        if_refused=entry["if_refused"],
        alternatives=tuple(_plan(other, start, rules) for other in entry["alternatives"]),
    )
