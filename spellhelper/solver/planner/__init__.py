"""Plan a whole game. Importing this package does not import Numba; calling `plan` does."""

from spellhelper.solver.planner.api import plan
from spellhelper.solver.planner.plans import GOALS, Plan

__all__ = ["GOALS", "Plan", "plan"]
