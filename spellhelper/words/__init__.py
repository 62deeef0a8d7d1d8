"""Word lists: the embedded one, Wordnik's, the player's corrections, and their compiled cache."""
