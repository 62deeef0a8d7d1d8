"""The application layer: what a player can do, with no Qt, Click or HTTP. Start at `game.py`."""
