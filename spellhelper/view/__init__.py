"""Presentation: the terminal, drawn pictures, the overlay and the window."""
