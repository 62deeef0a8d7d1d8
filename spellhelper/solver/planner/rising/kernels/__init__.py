"""The compiled loops of the rising player. A change here leaves the tower planner compiled."""
