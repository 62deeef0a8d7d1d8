"""Accounts for every cell of a board and every side of it, and reports what it cannot see."""
