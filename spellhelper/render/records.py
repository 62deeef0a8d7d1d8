"""The JSON forms that scripts rely on. Fields may be added, but never changed or removed."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

from spellhelper.advice import Advice
from spellhelper.errors import code_of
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
    return advice_record(start) | {
        "moves": [_move_record(step, step.moves[0]) for step in start.steps(plan.moves)],
        "bonus": plan.bonus,
        "total": plan.total,
        "goal": goal,
        "proven": plan.proven,
        "tiles_left": plan.tiles_left,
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
    if hint.revealed is not None:
        record["moves"] = []
        record["nudge"] = hint.move and {
            "letters": hint.move.word[: hint.revealed],
            "path": hint.move.path[: hint.revealed],
            "length": len(hint.move.word),
            "uncertain": hint.advice.is_uncertain(hint.move),
        }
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
