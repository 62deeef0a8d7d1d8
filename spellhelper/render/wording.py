"""Sentences that every front end shows."""

from spellhelper.play.guidance import Guide


def plan_summary(guide: Guide) -> str:
    plan, total = guide.plan, guide.start.points(guide.total)
    bonus = f", with a bonus of {plan.bonus:,}" if plan.bonus else ""
    left = f"Tiles left: {plan.tiles_left}." if plan.tiles_left else "The board is cleared."
    return f"Total {total}{bonus}. {left}{' Proven best.' * plan.proven}"
