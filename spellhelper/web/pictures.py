"""The pictures that the page asks for."""

import io

from PIL import Image
from starlette.responses import Response

from spellhelper.errors import InputError
from spellhelper.play.position import Position
from spellhelper.play.session import Session
from spellhelper.reading import Reading
from spellhelper.web.values import Feature, Values

CELL_PIXELS = 72
WORDS_DRAWN = 10


def picture_response(image: Image.Image, kind: str = "png") -> Response:
    file = io.BytesIO()
    image.save(file, kind, quality=85, compress_level=3)
    return Response(file.getvalue(), media_type=f"image/{kind}")


def crop(session: Session, _: Values) -> Response:
    """The board in the player's picture, upright, with one cell more on every side."""
    from spellhelper.vision.straighten.view import flatten

    source = grid.source if (grid := session.grid) else session.source
    if not source or source.picture is None or not (lattice := source.reading.lattice):
        raise InputError("This board has no picture: choose one.")
    picture = flatten(source.picture, source.reading.warp)
    first, last = lattice.box((-1, -1)), lattice.box((lattice.rows, lattice.columns))
    part = Image.fromarray(picture).crop((first.left, first.top, last.right, last.bottom))
    size = (lattice.columns + 2) * CELL_PIXELS, (lattice.rows + 2) * CELL_PIXELS
    return picture_response(part.resize(size), "jpeg")


def words_picture(session: Session, _: Values) -> Response:
    from spellhelper.render.pictures import advice_picture

    return picture_response(advice_picture(session.position.ranked(WORDS_DRAWN), None))


def plan_picture(session: Session, _: Values) -> Response:
    from spellhelper.render.pictures import plan_sheet

    if not (step := session.step):
        raise InputError("There is no plan to save: make one first.")
    start = Position(Reading(board=step[0].start), step[0].rules, session.words.lexicon)
    return picture_response(plan_sheet(start.advice(), step[0]))


FEATURE = Feature(
    queries={"picture": crop, "words-picture": words_picture, "plan-picture": plan_picture},
    slow={"words-picture", "plan-picture"},
)
