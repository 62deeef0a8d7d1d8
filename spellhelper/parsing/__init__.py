"""Boards, letter grids and word lists, read from text as people and their programs save it.

A parser that skips or assumes something tells its `warn` callback, in a one-line `Message`.
"""

from spellhelper.parsing.boards import MAX_BOARD_SIDE, parse_board
from spellhelper.parsing.grids import MAX_GRID_SIDE, parse_grid
from spellhelper.parsing.text import MAX_TEXT_BYTES, Warn, decode_text, ignore
from spellhelper.parsing.wordfiles import WordsLike, given_words, read_words
from spellhelper.parsing.wordlists import MAX_WORD_LENGTH, MAX_WORDS, parse_words

__all__ = [
    "MAX_BOARD_SIDE",
    "MAX_GRID_SIDE",
    "MAX_TEXT_BYTES",
    "MAX_WORDS",
    "MAX_WORD_LENGTH",
    "Warn",
    "WordsLike",
    "decode_text",
    "given_words",
    "ignore",
    "parse_board",
    "parse_grid",
    "parse_words",
    "read_words",
]
