"""Plan a whole game. Importing this package does not import Numba; `prepare` and `plan` do."""

from spellhelper.solver.planner.api import plan
from spellhelper.solver.planner.plans import GOALS, Plan
from spellhelper.solver.planner.preparing import is_ready, prepare

__all__ = ["GOALS", "Plan", "is_ready", "plan", "prepare"]
