"""Finds the boards in a picture, and what each of their cells holds."""
