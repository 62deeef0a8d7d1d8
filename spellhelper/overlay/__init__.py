"""The Qt front end: marks over the game, and one panel beside it."""
