"""What the server does with a picture or a text that it is sent."""

from dataclasses import replace

from spellhelper.errors import InputError
from spellhelper.play.following import HIDDEN, Outcome
from spellhelper.play.game import Game
from spellhelper.play.grids import PuzzleWords, open_grid
from spellhelper.render.records import Record, advice_record
from spellhelper.sources import content_of, read_source
from spellhelper.web.table import Table
from spellhelper.web.views import UPLOAD

TOP = 10
"""As `solve` lists."""


def solve(table: Table, body: bytes) -> Record:
    """The public route. Its answer is `solve --json`'s, whatever game the page was in."""
    source = read_source(UPLOAD, content_of(UPLOAD, body))
    advice = Game(table.game.words, table.game.wanted_rules).open(source).ranked(TOP)
    if table.show(source) is Outcome.HIDDEN:
        reading = replace(source.reading, warnings=(*source.reading.warnings, HIDDEN))
        advice = replace(advice, reading=reading)
    return advice_record(advice) | {"source": source.name}


def board(table: Table, body: bytes) -> Record:
    outcome = table.show(read_source(UPLOAD, content_of(UPLOAD, body)))
    if outcome is Outcome.HIDDEN:
        raise InputError(HIDDEN)
    state = table.game.state
    if outcome is Outcome.NEW_GAME or not state:
        return {}
    guide = state.guide
    place = f", at step {guide.done + 1}" if guide and guide.step else ""
    return {"note": f"Carrying on with your game{place}."}


def grid(table: Table, body: bytes) -> Record:
    table.show_grid(open_grid(UPLOAD, content_of(UPLOAD, body)))
    return {}


def grid_list(table: Table, body: bytes) -> Record:
    """An empty body goes back to our own list."""
    table.grid = replace(table.open_grid, own_list=PuzzleWords.from_text(body) if body else None)
    table.changes.announce()
    return {}
