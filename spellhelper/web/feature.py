"""How a module adds to what the page can do and see."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from starlette.responses import Response

from spellhelper.play.session import Session
from spellhelper.play.view import View
from spellhelper.render.records import Record
from spellhelper.web.values import Values

Command = Callable[[Session, Values], Record | str | None]
"""A text is a note for the player. A record is added to the answer, beside the new state."""
Query = Callable[[Session, Values], Record | Response]


@dataclass(frozen=True, kw_only=True)
class Feature:
    """Records may hold dataclasses and named tuples, which are sent as objects."""

    commands: Mapping[str, Command] = field(default_factory=dict)
    """`POST /api/do/NAME`. Each runs alone, and only on the state that it was made on."""
    uploads: Mapping[str, Command] = field(default_factory=dict)
    """`POST /api/upload/NAME`, with the content in `values.body`. They take turns."""
    queries: Mapping[str, Query] = field(default_factory=dict)
    """`GET /api/NAME`."""
    slow: Collection[str] = ()
    """Commands and queries that take turns on one thread, while all others go on."""
    on_advice: Collection[str] = ()
    """Commands that are stale once the hint or plan has changed, and not only the board."""
    local: Collection[str] = ()
    """Commands that only a browser on this computer may give."""
    state: Callable[[Session, View], Record] = lambda _session, _view: {}
    """What it adds to the state that every browser is sent. It must be quick."""
