"""What a request carries, checked and within limits, and how a module offers to answer it."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Collection, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from tempfile import SpooledTemporaryFile
from typing import Any, TypeVar

from starlette.requests import Request
from starlette.responses import Response

from spellhelper.board import Cell
from spellhelper.errors import InputError, LimitError, Message
from spellhelper.play.session import Session
from spellhelper.play.view import View
from spellhelper.render.records import Record

Kind = TypeVar("Kind")

MAX_NUMBER = 1_000_000
MAX_UPLOAD_BYTES = 32 * 2**20
MAX_COMMAND_BYTES = 16 * 2**10
IN_MEMORY_BYTES = 2**20
"""A larger body waits on disk, so that any number of uploads can arrive at once."""
STALL_SECONDS = 15.0


class Values:
    """A command's JSON object, or a query, in which numbers and cells are text."""

    def __init__(self, given: Mapping[str, Any], body: bytes = b"") -> None:
        self._given = given
        self.body = body
        """An upload's content."""

    @classmethod
    def from_json(cls, body: bytes) -> "Values":
        try:
            given = json.loads(body or b"{}")
        except (ValueError, RecursionError):
            given = None
        if not isinstance(given, dict):
            raise _bad("body")
        return cls(given)

    def has(self, name: str) -> bool:
        return self._given.get(name) not in (None, "")

    def text(self, name: str, default: str | None = None) -> str:
        return _checked(name, self._given.get(name, default), str).encode(errors="replace").decode()

    def flag(self, name: str) -> bool:
        return _checked(name, self._given.get(name, False), bool)

    def choice(self, name: str, among: Collection[str], default: str | None = None) -> str:
        if (value := self.text(name, default)) not in among:
            raise _bad(name)
        return value

    def number(self, name: str, default: int | None = None, *, most: int = MAX_NUMBER) -> int:
        return _whole(name, self._given.get(name, default), most)

    def cell(self, name: str) -> Cell:
        return _cell(name, self._given.get(name))

    def path(self, name: str) -> list[Cell]:
        return [_cell(name, cell) for cell in _checked(name, self._given.get(name), list)]


def _checked(name: str, value: object, kind: type[Kind]) -> Kind:
    if not isinstance(value, kind):
        raise _bad(name)
    return value


def _whole(name: str, value: object, most: int = MAX_NUMBER) -> int:
    try:
        number = int(str(value))
    except ValueError:
        raise _bad(name) from None
    if not 0 <= number <= most:
        raise _bad(name)
    return number


def _cell(name: str, value: object) -> Cell:
    parts = value.split(",") if isinstance(value, str) else _checked(name, value, list)
    if len(parts) != 2:
        raise _bad(name)
    return _whole(name, parts[0]), _whole(name, parts[1])


def _bad(name: str) -> InputError:
    cause = f"The request's {name} is missing or out of range"
    return InputError(Message("bad-request", cause, "reload the page."))


class TooLargeError(LimitError):
    """A request's body is past its limit."""


class StalledError(InputError):
    """A request's body stopped coming."""


@asynccontextmanager
async def received(request: Request, limit: int) -> AsyncIterator[Callable[[], bytes]]:
    """Wait for the whole body, and give a function that reads it."""
    size = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
    too_large = TooLargeError(Message("over-limit", f"That is over {size}", "send a smaller one."))
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    with SpooledTemporaryFile(IN_MEMORY_BYTES) as file:
        chunks = request.stream()
        try:
            while chunk := await asyncio.wait_for(anext(chunks), STALL_SECONDS):
                if file.tell() + len(chunk) > limit:
                    raise too_large
                file.write(chunk)
        except TimeoutError:
            raise StalledError(Message("stalled", "The upload stopped", "send it again.")) from None

        def read() -> bytes:
            file.seek(0)
            return file.read()

        yield read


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
