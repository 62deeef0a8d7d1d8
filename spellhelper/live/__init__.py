"""Following a game as it is played. Nothing here needs Qt, a real screen or a real clock.

A watcher turns frames into settled readings, and `Follower` hands each to the `Session`.
"""
