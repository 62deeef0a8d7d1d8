"""The requests about a grid that is not a tower."""

from itertools import islice

from starlette.responses import Response

from spellhelper.board import Cell
from spellhelper.errors import InputError, LimitError, Message
from spellhelper.play.grid_view import word_paths, words_view
from spellhelper.play.grids import GridOptions, open_grid
from spellhelper.play.open_grid import CHOICES, OpenGrid, Searched
from spellhelper.play.session import Session
from spellhelper.play.view import View
from spellhelper.render.records import Record
from spellhelper.web.pictures import picture_response
from spellhelper.web.towers import uploaded
from spellhelper.web.values import Feature, Values
from spellhelper.web.views import UPLOAD, doubts_view, picture_id, plain, warnings_view

MAX_SIDE = 200


def take_board(session: Session, values: Values) -> str:
    """A picture or text of any kind. A text that could never be a tower is taken as a grid."""
    try:
        source = uploaded(values)
    except InputError as refusal:
        try:
            letters = open_grid(UPLOAD, values.body, pasted=True)
        except InputError:
            raise refusal from None
        if not letters.is_unlike_a_tower:
            raise
        return take_grid(session, values)
    return session.show(source)


def take_grid(session: Session, values: Values) -> str:
    letters = open_grid(UPLOAD, values.body, pasted=True)
    if max(letters.height, letters.width) > MAX_SIDE:
        cause = f"The page shows grids of up to {MAX_SIDE} by {MAX_SIDE}"
        raise LimitError(Message("over-limit", cause, "use `spellhelper find` for this one."))
    session.open_grid(session.grid.retyped(letters) if session.grid else OpenGrid(letters))
    return ""


def choose(session: Session, values: Values) -> None:
    name = values.text("name")
    value: object
    match getattr(GridOptions(), name, None):
        case bool():
            value = values.flag("value")
        case int():
            value = values.number("value")
        case _:
            value = values.text("value")
    session.change_grid(lambda grid: grid.with_choices(**{name: value}))


def words(session: Session, values: Values) -> Record:
    grid, searched = _searched(session)
    view = words_view(
        grid,
        searched,
        values.number("top"),
        pattern=values.text("pattern", ""),
        sort=values.text("sort", ""),
        through=_through(values),
    )
    return {**plain(view), "key": grid.key, "warnings": warnings_view(view.warnings)}


def path(session: Session, values: Values) -> Record:
    paths = word_paths(_searched(session)[1], values.text("word"), _through(values))
    return {"marks": list(islice(paths, values.number("index"), values.number("index") + 1))}


def picture(session: Session, _: Values) -> Response:
    from spellhelper.render.word_search import solution_picture

    if not (solution := _searched(session)[1].solution):
        raise InputError("There is no solved word search to save: give its list first.")
    return picture_response(solution_picture(solution))


def state(_: Session, view: View) -> Record:
    if not (grid := view.grid):
        return {"grid": None}
    letters = grid.letters
    return {
        "grid": {
            "id": grid.id,
            "key": grid.key,
            "rows": letters.rows,
            "text": letters.text,
            "doubts": doubts_view(letters.doubts),
            "picture": picture_id(grid.source),
            "warnings": warnings_view(letters.warnings),
            "choices": dict(grid.choices),
            "backends": CHOICES["backend"],
        }
    }


def _searched(session: Session) -> tuple[OpenGrid, Searched]:
    grid = session.shown_grid
    return grid, grid.searched(session.words.lexicon)


def _through(values: Values) -> Cell | None:
    return values.cell("cell") if values.has("cell") else None


FEATURE = Feature(
    commands={
        "correct-grid": lambda s, v: s.change_grid(
            lambda grid: grid.corrected(v.cell("cell"), v.text("text"))
        ),
        "square-grid": lambda s, _: s.change_grid(OpenGrid.squared),
        "grid-choice": choose,
        "grid-tick": lambda s, v: s.change_grid(lambda g: g.ticked(v.text("word"), v.flag("on"))),
        "grid-printed-list": lambda s, _: s.change_grid(OpenGrid.with_printed_list),
    },
    uploads={
        "board": take_board,
        "grid": take_grid,
        "grid-list": lambda s, v: s.change_grid(lambda grid: grid.with_list(v.body)),
    },
    queries={"grid-words": words, "grid-path": path, "grid-picture": picture},
    slow={"grid-words", "grid-path", "grid-picture"},
    state=state,
)
