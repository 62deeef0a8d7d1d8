"""The JSON forms that scripts rely on. Fields may be added, but never changed or removed."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

from spellhelper.advice import Advice
from spellhelper.errors import code_of
from spellhelper.play.guidance import Guide
from spellhelper.play.state import Nudge
from spellhelper.reading import Reading
from spellhelper.solver.rules import Move

if TYPE_CHECKING:
    from spellhelper.live.hint import Hint
    from spellhelper.solver.planner import Plan

Record: TypeAlias = dict[str, Any]


def reading_record(reading: Reading) -> Record:
    board, doubts = reading.board, sorted(reading.doubts.items())
    return {
        "board": {
            "rows": board.rows,
            "stars": board.stars,
            "min_lengths": [(*cell, t.min_length) for cell, t in board.items() if t.min_length],
            "uncertain": [cell for cell, _ in doubts],
        },
        "doubts": [
            {
                "cell": cell,
                "reason": doubt.reason,
                "alternatives": doubt.alternatives,
                "code": doubt.code,
            }
            for cell, doubt in doubts
        ],
        "edition": reading.edition,
        "warnings": reading.warnings,
        "warning_codes": [code_of(warning) for warning in reading.warnings],
    }


def advice_record(advice: Advice) -> Record:
    return reading_record(advice.reading) | {
        "rules": advice.rules.name,
        "estimated": advice.rules.estimated,
        "moves": [_move_record(advice, move) for move in advice.moves],
    }


def plan_record(start: Advice, plan: Plan, goal: str) -> Record:
    guide = Guide(start, plan, goal)
    return advice_record(start) | {
        "moves": [_move_record(s.position, s.move) | {"purpose": s.purpose} for s in guide.steps],
        "bonus": plan.bonus,
        "total": plan.total,
        "goal": goal,
        "proven": plan.proven,
        "tiles_left": plan.tiles_left,
        "best_word": guide.best_word or None,
        "refusal_odds": guide.odds,
        "if_refused": plan.if_refused,
        "other_plans": [
            {"best_word": other.best_word, "total": other.total, "refusal_odds": other.odds}
            for other in guide.alternatives
        ],
    }


def hint_record(hint: Hint) -> Record:
    """One line of `capture --json`. Cell (0, 0) starts at the corner of `box`."""
    lattice = hint.advice.reading.lattice
    record = advice_record(hint.advice) | {
        "score": hint.score,
        "bonus": hint.bonus,
        "played": hint.played,
        "box": lattice and lattice.bounds,
    }
    if hint.plan:
        record["plan"] = {
            "step": hint.plan.step,
            "steps": hint.plan.steps,
            "total": hint.plan.total,
        }
        if hint.revealed is None:
            record["purpose"], record["best_word"] = hint.plan.purpose, hint.plan.big_word
    if hint.revealed is not None:
        record["moves"], record["nudge"] = [], None
        if hint.move and hint.revealed:
            nudge = Nudge.of(hint.move, hint.revealed)
            record["nudge"] = nudge._asdict() | {"uncertain": hint.advice.is_uncertain(hint.move)}
    return record


def _move_record(advice: Advice, move: Move) -> Record:
    return {
        "word": move.word,
        "score": move.score,
        "path": move.path,
        "cleared": move.cleared,
        "uncertain": advice.is_uncertain(move),
        "risky": advice.lexicon.is_risky(move.word),
    }
