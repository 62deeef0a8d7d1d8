"""A virtual desktop with a game on it, for the live benchmark and the end-to-end tests."""
