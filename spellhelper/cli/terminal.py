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
from spellhelper.solver.rules import Move
from spellhelper.words.definitions import meaning

if TYPE_CHECKING:
    from spellhelper.play.guide import Guide
    from spellhelper.play.view import GameView, PlanView

_ARROWS = ("↖↑↗", "← →", "↙↓↘")


def board_lines(reading: Reading, marks: Marks, *, colour: bool) -> list[str]:
    """The board with a move on it: in colour with arrows, or else in plain brackets."""
    board = reading.board
    labels = {
        (row, column): str(tile or EMPTY)
        for row, tiles in enumerate(board.tiles)
        for column, tile in enumerate(tiles)
    }
    for cell in reading.doubts:  # A hidden tile is a ? alone, and a doubtful one has a ? after it.
        labels[cell] = f"{labels[cell].removesuffix('?')}?"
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
    table = _table([(advice, move) for move in advice.moves]) if best else [advice.no_word_line]
    danger = [style(advice.danger, fg="red")] * bool(advice.danger)
    return [*lines, "", *danger, *table, *(["", _meaning_line(best)] if best else [])]


def plan_lines(start: Advice, guide: Guide) -> list[str]:
    from spellhelper.play.wording import plan_view

    plan = plan_view(guide, start)
    rows = [(at, at.moves[0]) for at in start.steps(guide.plan.moves)]
    lines = [*_table(rows), ""] if rows else [] if guide.is_one_turn else [start.no_word_line, ""]
    danger = [style(start.danger, fg="red")] * bool(start.danger)
    return [*danger, *lines, style(plan.summary, bold=True), *_prospects(plan)]


def step_lines(game: GameView, *, colour: bool) -> list[str]:
    """A plan's next step, drawn on its board."""
    plan, hint = game.plan, game.hint
    assert plan and hint
    notes = "".join(f" ({note})" for note in hint.notes)
    heading = f"{plan.place}: {hint.label} for {hint.points}{notes}. {plan.heading}"
    marks = Marks.of(game.reading, game.advice.moves[0], plan.saved)
    lines = [
        style(f"{heading.rstrip('. ')}.", bold=True),
        *board_lines(game.reading, marks, colour=colour),
        f"Path: {path_text(hint.path)}",
        plan.purpose,
        style(game.meaning, dim=True),
        *([plan.at_stake] if plan.done else _prospects(plan)),
    ]
    return list(filter(None, lines))


def _prospects(plan: PlanView) -> list[str]:
    """What a player should know before step 1."""
    others = (f"Other plan {n}: {other}." for n, other in enumerate(plan.others, start=1))
    return list(filter(None, [plan.headline, plan.risk and style(plan.risk, fg="red"), *others]))


def _meaning_line(move: Move) -> str:
    return style(f"{move.word.upper()}: {meaning(move.word)}", dim=True)


def path_text(path: Iterable[Cell]) -> str:
    return " ".join(f"{row},{column}" for row, column in path)


def _table(rows: Sequence[tuple[Advice, Move]]) -> list[str]:
    width = max(5, *(len(move.word) + 1 for _, move in rows))
    lines = [style(f"  #  {'Word':<{width}}   Score  Clears  Path (row,column)", dim=True)]
    for number, (advice, move) in enumerate(rows, start=1):
        word = f"{move.word.upper()}{'?' * advice.is_uncertain(move)}"
        notes = ", ".join(advice.notes(move))
        lines.append(
            f"{number:>3}  {style(word.ljust(width), bold=True)} {advice.points(move):>7}"
            f"  {len(move.cleared):>6}  {path_text(move.path)}"
            + (style(f"  ({notes})", fg="red") if notes else "")
        )
    return lines
