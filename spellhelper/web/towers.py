"""The requests about a game, each passed on to the session."""

from starlette.responses import PlainTextResponse

from spellhelper.board import parse_tile
from spellhelper.play.planning import LONGEST_SECONDS, PlanRequest
from spellhelper.play.position import ORDERS
from spellhelper.play.session import Session, UnlistedWordError
from spellhelper.play.view import View
from spellhelper.render.records import Record, advice_record
from spellhelper.sources import Source, content_of, read_source
from spellhelper.web.values import Command, Feature, Values
from spellhelper.web.views import UPLOAD, game_view

TOP = 10
"""As `solve` lists."""


def uploaded(values: Values) -> Source:
    return read_source(UPLOAD, content_of(UPLOAD, values.body), pasted=True)


def solve(session: Session, values: Values) -> Record:
    """The public route, whose answer is that of `solve --json`."""
    return advice_record(session.solve(uploaded(values), TOP)) | {"source": UPLOAD}


def play(session: Session, values: Values) -> Record | str:
    path = values.path("path")
    try:
        return session.play(path, unlisted=values.flag("unlisted"))
    except UnlistedWordError as error:
        if not values.flag("add"):
            return {"unlisted": error.word}
        session.add_word(error.word)
        return session.play(path, unlisted=True)


def start_plan(session: Session, values: Values) -> None:
    seconds = values.number("seconds", 0, most=LONGEST_SECONDS)
    session.start_plan(PlanRequest(values.text("goal"), seconds or None))


def words(session: Session, values: Values) -> Record:
    moves, count = session.word_list(
        values.number("top", TOP),
        through=values.cell("cell") if values.has("cell") else None,
        pattern=values.text("pattern", "").strip(),
        min_length=values.number("length", 0),
        sort=values.choice("sort", ORDERS, "score"),
    )
    return {"moves": moves, "count": count}


def state(_: Session, view: View) -> Record:
    game = view.game and game_view(view.game)
    return {"stamp": view.stamp, "game": game, "way_back": view.way_back}


COMMANDS: dict[str, Command] = {
    "sample": lambda s, _: s.open_sample(),
    "next-grid": lambda s, _: s.next_grid(),
    "as-grid": lambda s, _: s.as_grid(),
    "as-tower": lambda s, _: s.as_tower(),
    "resume": lambda s, v: s.resume(v.number("id") if v.has("id") else None),
    "correct": lambda s, v: s.correct(v.cell("cell"), parse_tile(v.text("tile"))),
    "teach": lambda s, _: s.teach(),
    "unteach": lambda s, _: s.unteach(),
    "play": play,
    "play-hint": lambda s, _: s.play_hint(),
    "add-row": lambda s, _: s.add_row(),
    "back": lambda s, _: s.go_back(),
    "forward": lambda s, _: s.go_forward(),
    "go-to": lambda s, v: s.go_to(v.number("line"), v.number("turns")),
    "choose-word": lambda s, v: s.choose_word(v.number("turns"), v.number("index")),
    "make-main-line": lambda s, _: s.make_main_line(),
    "rescore": lambda s, v: s.rescore(v.text("rules", ""), v.text("mode", "")),
    "veto": lambda s, v: s.veto(v.text("word")),
    "lift-veto": lambda s, v: s.lift_veto(v.text("word")),
    "set-help": lambda s, v: s.set_help(v.text("level")),
    "reveal": lambda s, _: s.reveal(),
    "start-plan": start_plan,
    "stop-planning": lambda s, _: s.stop_planning(),
    "cancel-plan": lambda s, _: s.cancel_plan(),
    "choose-plan": lambda s, v: s.choose_plan(v.number("index")),
}
FEATURE = Feature(
    commands=COMMANDS,
    uploads={"new-game": lambda s, v: s.open(uploaded(v))},
    queries={
        "words": words,
        "board-text": lambda s, _: PlainTextResponse(f"{s.position.board}\n"),
        "paths": lambda s, v: {"moves": s.paths_of(v.text("word"))},
        "meaning": lambda s, v: {"meaning": s.meaning(v.text("of"))},
    },
    slow={"next-grid"},
    on_advice={"play-hint", "reveal", "choose-plan"},
    state=state,
)
