"""The JSON forms that scripts rely on. Fields may be added, but never changed or removed."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

from spellhelper.advice import Advice
from spellhelper.errors import code_of
from spellhelper.reading import Reading
from spellhelper.solver.rules import Move

if TYPE_CHECKING:
    from spellhelper.geometry import Box
    from spellhelper.play.guide import Guide
    from spellhelper.play.view import GameView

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
        "well_height": reading.well_height,
        "warnings": reading.warnings,
        "warning_codes": [code_of(warning) for warning in reading.warnings],
    }


def advice_record(advice: Advice) -> Record:
    return reading_record(advice.reading) | {
        "rules": advice.rules.name,
        "mode": advice.rules.mode,
        "ceiling": advice.rules.ceiling,
        "estimated": advice.rules.estimated,
        "moves": [move_record(advice, move) for move in advice.moves],
    }


def plan_record(start: Advice, guide: Guide) -> Record:
    def outline(guide: Guide) -> Record:
        best = guide.plan.best_move
        return {
            "best_word": best and best.word,
            "total": guide.plan.total,
            "refusal_odds": guide.refusal_probability(start.lexicon),
        }

    plan, steps = guide.plan, zip(start.steps(guide.plan.moves), guide.purposes, strict=True)
    return advice_record(start) | {
        "moves": [move_record(at, at.moves[0]) | {"purpose": purpose} for at, purpose in steps],
        "bonus": plan.bonus,
        "total": plan.total,
        "goal": guide.goal,
        "proven": plan.proven,
        "tiles_left": plan.tiles_left,
        **outline(guide),
        "if_refused": plan.if_refused,
        "other_plans": [outline(other) for other in guide.alternatives(start.lexicon)],
        "reason": plan.reason,
    }


def game_record(game: GameView, box: Box | None) -> Record:
    """One line of `capture --json`. Cell (0, 0) starts at the corner of `box`."""
    record = advice_record(game.advice) | {
        "score": game.score,
        "score_sure": game.score_sure,
        "score_note": game.score_note,
        "choices": game.unsure.choices if game.unsure else (),
        "bonus": game.bonus,
        "played": game.played,
        "box": box,
        "add_row": game.should_pass,
    }
    if (plan := game.plan) and (plan.done < plan.count or game.should_pass):
        record["plan"] = {"step": plan.done + 1, "steps": plan.count, "total": plan.total}
        if game.revealed is None:
            record["purpose"] = plan.steps[plan.done].purpose if plan.count else plan.purpose
            record["best_word"] = plan.best_word
    if game.should_pass or game.revealed is not None:
        record["moves"] = []
    if game.revealed is not None:
        record["nudge"] = (hint := game.hint) and {
            "letters": hint.letters,
            "path": hint.path,
            "length": hint.length,
            "uncertain": game.advice.is_uncertain(game.advice.moves[game.chosen]),
        }
    return record


def move_record(advice: Advice, move: Move) -> Record:
    return {
        "word": move.word,
        "score": move.score,
        "path": move.path,
        "cleared": move.cleared,
        "uncertain": advice.is_uncertain(move),
        "risky": advice.lexicon.is_risky(move.word),
        "fatal": move.fatal,
        "estimate": advice.is_estimate(move),
    }
