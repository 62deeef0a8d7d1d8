"""Boards, letter grids and word lists, read from text as people and their programs save it.

A parser that skips or assumes something tells its `warn` callback, in a one-line `Message`.
"""
