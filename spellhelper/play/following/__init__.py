"""Following a game from its pictures: which game a board belongs to, and what led to it."""
