"""Plan a whole game. Importing this package does not import Numba; `prepare` and `plan` do."""

from spellhelper.solver.planner.api import plan, value_turns
from spellhelper.solver.planner.plans import GOALS, Plan, TurnValue
from spellhelper.solver.planner.preparing import is_ready, prepare

__all__ = ["GOALS", "Plan", "TurnValue", "is_ready", "plan", "prepare", "value_turns"]
