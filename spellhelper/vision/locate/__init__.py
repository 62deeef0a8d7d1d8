"""Finds the grids in an upright picture, and settles which of their cells hold tiles."""
