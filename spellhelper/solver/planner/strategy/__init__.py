"""What the planner tries next, and what it keeps. This is plain Python over `kernels`."""
