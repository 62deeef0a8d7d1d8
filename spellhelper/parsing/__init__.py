"""Boards, letter grids and word lists, read from text as people and their programs save it.

A parser that skips or assumes something tells its `warn` callback, in a one-line `Message`.
Import each parser from its own module, so that a command loads only those that it uses.
"""

from spellhelper.parsing.text import Warn, ignore

__all__ = ["Warn", "ignore"]
