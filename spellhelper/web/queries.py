"""What the page fetches only when a screen needs it."""

from collections.abc import Callable
from dataclasses import replace

from spellhelper.errors import InputError
from spellhelper.play.grids import GridOptions, search_grid
from spellhelper.play.state import ORDERS
from spellhelper.render.records import Record
from spellhelper.web.crops import board_picture
from spellhelper.web.grids import findings_view
from spellhelper.web.reviews import finished, history_view, review_view
from spellhelper.web.table import Table
from spellhelper.web.values import Values
from spellhelper.web.views import move_view
from spellhelper.words import corrections, definitions

SHAPES = {
    "8": GridOptions(),
    "4": GridOptions(neighbours=4),
    "straight": GridOptions(straight=True),
}


def words(table: Table, values: Values) -> Record:
    state = table.game.now
    through = values.cell("cell") if values.has("cell") else None
    text, length = values.text("text", "").strip(), values.number("length", 0)
    sort = values.choice("sort", ORDERS, "score")
    if through or text:
        paths = state.paths(through=through, text=text, min_length=length, sort=sort)
        moves = tuple(best for best, *_ in paths.values())
    else:  # Several times quicker, as it keeps only each word's best path.
        moves = state.ranked(min_length=length, sort=sort).moves
    shown = moves[: values.number("top", 10)]
    return {"moves": [move_view(m, state.position.notes(m)) for m in shown], "count": len(moves)}


def grid_words(table: Table, values: Values) -> Record:
    grid = table.open_grid
    options = SHAPES[values.choice("shape", SHAPES, "8")]
    options = replace(options, min_length=values.number("length", 1), ignore_accents=True)
    findings = search_grid(grid.letters, grid.own_list or table.grid_words(), options)
    through = values.cell("cell") if values.has("cell") else None
    return findings_view(grid, findings, through, values.number("top", 10))


def picture(table: Table, _: Values) -> bytes:
    source = table.pictured()
    if not source or source.picture is None:
        raise InputError("This board has no picture: choose one.")
    return board_picture(source.reading, source.picture)


def own_words(_table: Table, _: Values) -> Record:
    banned, added = corrections.load()
    return {"added": sorted(added - banned), "banned": sorted(banned)}


QUERIES: dict[str, Callable[[Table, Values], Record | bytes]] = {
    "words": words,
    "grid-words": grid_words,
    "picture": picture,
    "own-words": own_words,
    "meaning": lambda _, values: {"meaning": definitions.meaning(values.text("of"))},
    "games": lambda table, _: history_view(table.store.summaries()),
    "review": lambda table, _: review_view(finished(table.review)),
}
"""Bytes are a JPEG."""
