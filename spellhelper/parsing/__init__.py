"""Boards, letter grids and word lists, read from text as people and their programs save it.

A parser that skips or assumes something tells its `warn` callback, in one line.
"""

from spellhelper.parsing.boards import MAX_BOARD_SIDE, MAX_GRID_SIDE, parse_board, parse_grid
from spellhelper.parsing.text import MAX_TEXT_BYTES, decode_text
from spellhelper.parsing.wordlists import MAX_WORD_LENGTH, MAX_WORDS, parse_words, read_words

__all__ = [
    "MAX_BOARD_SIDE",
    "MAX_GRID_SIDE",
    "MAX_TEXT_BYTES",
    "MAX_WORDS",
    "MAX_WORD_LENGTH",
    "decode_text",
    "parse_board",
    "parse_grid",
    "parse_words",
    "read_words",
]
