"""The requests about stored games, their reviews and practice."""

from spellhelper.play.review.view import review_view
from spellhelper.play.session import Session
from spellhelper.render.records import Record
from spellhelper.web.values import Feature, Values


def _lesson(session: Session, values: Values) -> Record:
    text, frames = session.reviews.lesson(values.number("id"), values.number("of"))
    return {"text": text, "frames": frames}


def _enter_words(session: Session, values: Values) -> None:
    if values.has("id"):
        session.resume(values.number("id"))
    session.enter_words(values.text("words"))
    session.reviews.open(session.game.id or 0)


FEATURE = Feature(
    commands={
        "delete-game": lambda s, v: s.delete(v.number("id")),
        "enter-words": _enter_words,
        "review": lambda s, v: s.reviews.open(v.number("id")),
        "close-review": lambda s, _: s.reviews.stop(),
        "retry": lambda s, v: s.reviews.retry(v.number("id"), v.number("turn")),
        "practise": lambda s, _: s.reviews.practise(),
        "attempt": lambda s, v: s.reviews.attempt(v.path("path")),
        "nudge-puzzle": lambda s, _: s.reviews.nudge(),
        "restart-puzzle": lambda s, _: s.reviews.restart(),
        "give-up": lambda s, _: s.reviews.give_up(),
    },
    queries={
        "games": lambda s, _: s.reviews.games()._asdict(),
        "review": lambda s, v: review_view(*s.reviews.opened(v.number("of")))._asdict(),
        "lesson": _lesson,
    },
    slow={"enter-words"},  # It runs step by step, so the game is saved before it is reviewed.
    state=lambda s, _: {"review": s.reviews.view()},
)
