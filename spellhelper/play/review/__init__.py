"""The coach: a game's lessons and its verdict, progress over games, and practice."""
