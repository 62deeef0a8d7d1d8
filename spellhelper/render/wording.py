"""Sentences that every front end shows."""

from spellhelper.advice import Advice
from spellhelper.solver.planner import Plan


def plan_summary(start: Advice, plan: Plan) -> str:
    bonus = f", with a bonus of {plan.bonus:,}" if plan.bonus else ""
    left = f"Tiles left: {plan.tiles_left}." if plan.tiles_left else "The board is cleared."
    return f"Total {start.points(plan.total)}{bonus}. {left}{' Proven best.' * plan.proven}"
