"""Boards, rankings and plans as lines for the terminal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from click import style

from spellhelper.advice import Advice
from spellhelper.board import EMPTY, Cell
from spellhelper.reading import Reading
from spellhelper.render.marks import Marks
from spellhelper.render.wording import plan_summary
from spellhelper.solver.rules import Move

if TYPE_CHECKING:
    from spellhelper.live.hint import Hint
    from spellhelper.solver.planner import Plan

_ARROWS = ("↖↑↗", "← →", "↙↓↘")


def board_lines(reading: Reading, marks: Marks, *, colour: bool) -> list[str]:
    """The board with a move on it: in colour with arrows, or else in plain brackets."""
    board = reading.board
    labels = {
        (row, column): f"{tile or EMPTY}{'?' * ((row, column) in reading.doubts)}"
        for row, tiles in enumerate(board.tiles)
        for column, tile in enumerate(tiles)
    }
    width = max(map(len, labels.values()))
    arrows = {a: _ARROWS[b[0] - a[0] + 1][b[1] - a[1] + 1] for a, b in pairwise(marks.path)}

    def plain(cell: Cell) -> str:
        left, right = "[]" if cell in marks.path else "()" if cell in marks.cleared else "  "
        return f"{left}{labels[cell]}{right}".ljust(width + 2)

    def coloured(cell: Cell) -> str:
        text = f" {labels[cell]}{arrows.get(cell, '')}".ljust(width + 2)
        if cell in marks.path:
            return style(text, fg="black", bg="green" if cell == marks.path[0] else "yellow")
        if cell in marks.cleared:
            return style(text, fg="bright_white", bg="blue")
        if cell in reading.doubts:
            return style(text, fg="red", bold=True)
        return style(text, bold=cell in board.stars or None, underline=cell in marks.saved or None)

    draw = coloured if colour else plain
    columns = range(board.width)
    lines = [style("    " + "".join(f"{c:<{width + 2}}" for c in columns).rstrip(), dim=True)]
    for row in range(board.height):
        cells = "".join(draw((row, column)) for column in columns)
        lines.append(f"{style(f'{row:>2}', dim=True)} {cells}".rstrip())
    if marks.cleared:
        key = (
            "green: start, yellow: word, blue: also cleared" if colour else "[word] (also cleared)"
        )
        lines.append(style(f"   {key}", dim=True))
    return lines


def advice_lines(advice: Advice, *, colour: bool) -> list[str]:
    """The board with its best word, then the ranking."""
    best = advice.moves[0] if advice.moves else None
    lines = board_lines(advice.reading, Marks.of(advice.reading, best), colour=colour)
    table = _table([(advice, move) for move in advice.moves]) if best else ["No word to play."]
    return [*lines, "", *table]


def plan_lines(start: Advice, plan: Plan) -> list[str]:
    steps = [(step, step.moves[0]) for step in start.steps(plan.moves)]
    lines = _table(steps) if steps else ["No word to play."]
    return [*lines, "", style(plan_summary(start, plan), bold=True)]


def hint_lines(hint: Hint, *, board: bool, colour: bool) -> list[str]:
    """What live play shows. The board is left out where the overlay draws on the game's own."""
    lines = []
    if board:
        lines += [*board_lines(hint.advice.reading, Marks.of_hint(hint), colour=colour), ""]
    lines += [style(line, bold=True) for line in hint.headlines()]
    for entry in hint.entries():
        pointer = ">" if entry.chosen else " "
        line = f"{pointer}{entry.rank:>2}  {entry.word:<20} {entry.points:>7}  {entry.notes}"
        lines.append(style(line.rstrip(), fg="yellow" if entry.chosen else None))
    return lines


def path_text(path: Iterable[Cell]) -> str:
    return " ".join(f"{row},{column}" for row, column in path)


def _table(rows: Sequence[tuple[Advice, Move]]) -> list[str]:
    width = max(5, *(len(move.word) + 1 for _, move in rows))
    lines = [style(f"  #  {'Word':<{width}}   Score  Clears  Path (row,column)", dim=True)]
    for number, (advice, move) in enumerate(rows, start=1):
        word = f"{move.word.upper()}{'?' * advice.is_uncertain(move)}"
        notes = ", ".join(advice.notes(move))
        lines.append(
            f"{number:>3}  {style(word.ljust(width), bold=True)} {advice.points(move.score):>7}"
            f"  {len(move.cleared):>6}  {path_text(move.path)}"
            + (style(f"  ({notes})", fg="red") if notes else "")
        )
    return lines
