"""The requests about what outlasts a game: defaults, the word list and taught glyphs."""

from PIL import Image
from starlette.responses import Response

from spellhelper.errors import InputError
from spellhelper.play.session import Session
from spellhelper.render.records import Record
from spellhelper.web.pictures import picture_response
from spellhelper.web.values import Feature, Values


def glyphs(_session: Session, _: Values) -> Record:
    from spellhelper.vision.corrections import stored_corrections

    return {"glyphs": [(one.id, one.seen, one.letter) for one in stored_corrections()]}


def glyph(_: Session, values: Values) -> Response:
    from spellhelper.vision.corrections import stored_corrections

    for one in stored_corrections():
        if one.id == values.text("of"):
            return picture_response(Image.fromarray(one.picture))
    raise InputError("That shape has been forgotten: choose another.")


def forget_glyph(_: Session, values: Values) -> None:
    from spellhelper.vision.corrections import forget_corrections

    forget_corrections([values.text("id")])


FEATURE = Feature(
    commands={
        "set-default": lambda s, v: s.set_defaults(
            **{v.choice("name", ("rules", "mode", "vocabulary")): v.text("value")}
        ),
        "ban": lambda s, v: s.ban(v.text("word")),
        "add-word": lambda s, v: s.add_word(v.text("word")),
        "forget-word": lambda s, v: s.forget_word(v.text("word")),
        "get-wordnik": lambda s, _: s.get_wordnik(),
        "decline-wordnik": lambda s, _: s.decline_wordnik(),
        "forget-glyph": forget_glyph,
    },
    queries={"own-words": lambda s, _: dict(s.own_words()), "glyphs": glyphs, "glyph": glyph},
    slow={"get-wordnik"},
    state=lambda _, view: {"settings": view.settings},
)
