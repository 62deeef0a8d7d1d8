"""Following a game as it is played. Nothing here needs Qt, a real screen or a real clock.

A watcher turns pictures into settled readings. `Coach` passes each to the `play.game.Game`, and
turns what that makes of it into a hint for the displays.
"""
