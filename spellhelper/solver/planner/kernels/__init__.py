"""The planner's compiled loops and the records that they read. They hold no strategy."""
