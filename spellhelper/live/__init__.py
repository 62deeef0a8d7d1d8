"""Following a game as it is played. Nothing here needs Qt, a real screen or a real clock.

A watcher turns pictures into settled readings, `Game` explains each from the one before, and
`Coach` turns them into hints for a display.
"""
