"""The server's routes. Only `POST /api/solve` is public: the rest change with the page."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial
from typing import TypeVar

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from spellhelper.errors import NoBoardError, SetupError, SpellHelperError
from spellhelper.render.records import Record
from spellhelper.web import pairing, uploads
from spellhelper.web.commands import COMMANDS, SLOW
from spellhelper.web.files import file_routes
from spellhelper.web.guards import (
    MAX_COMMAND_BYTES,
    MAX_UPLOAD_BYTES,
    TICKET_ROUTE,
    WRONG_KEY,
    Guard,
    TooLargeError,
    read_body,
    refusal,
)
from spellhelper.web.keys import Keys
from spellhelper.web.queries import QUERIES
from spellhelper.web.table import Table
from spellhelper.web.values import Values
from spellhelper.web.views import error_view

UPLOADS_IN_MEMORY = 4
SEARCHES = {"grid-words", "attempt"}
"""Requests that can keep a core busy. With uploads, they take turns on one thread."""
STATUSES = {TooLargeError: 413, NoBoardError: 422, SetupError: 503, SpellHelperError: 400}

Result = TypeVar("Result")
Upload = Callable[[Table, bytes], Record]


def application(table: Table, keys: Keys, hosts: Collection[str], phone: str | None) -> ASGIApp:
    """`phone` is the page's origin on the home network, if it has one."""
    api = _Api(table, keys, phone)
    posts: dict[str, Callable[[Request], Awaitable[Response]]] = {
        "solve": api.solve,
        "board": partial(api.upload, uploads.board),
        "grid": partial(api.upload, uploads.grid),
        "grid-list": partial(api.upload, uploads.grid_list),
        "frames": api.frame,
        "do/renew-key": api.renew_key,
        **{f"do/{name}": partial(api.command, name) for name in COMMANDS},
    }
    routes = [
        Route("/api/state", api.state),
        Route("/api/phone", api.phone),
        Route("/api/frames", api.last_frame, methods=["DELETE"]),
        Route(TICKET_ROUTE, api.key, methods=["POST"]),
        *(Route(f"/api/{name}", partial(api.query, name)) for name in QUERIES),
        *(Route(f"/api/{name}", answer, methods=["POST"]) for name, answer in posts.items()),
        *file_routes(),
    ]
    failures = {SpellHelperError: _failure, ClientDisconnect: lambda *_: Response(status_code=400)}
    return Guard(Starlette(routes=routes, exception_handlers=failures), keys, hosts)


class _Api:
    def __init__(self, table: Table, keys: Keys, phone: str | None) -> None:
        self._table, self._keys, self._phone = table, keys, phone
        self._uploads = asyncio.Semaphore(UPLOADS_IN_MEMORY)
        self._searcher = ThreadPoolExecutor(1, "searcher")

    async def state(self, request: Request) -> Response:
        query, key = request.query_params, self._keys.key
        await self._table.changes.wait(query.get("run"), query.get("version"))
        if key != self._keys.key:  # It was renewed during the wait.
            return refusal(WRONG_KEY, 401)
        return _json(await run_in_threadpool(self._view))

    async def query(self, name: str, request: Request) -> Response:
        ask = partial(QUERIES[name], self._table, Values(request.query_params))
        answer = await self._work(ask, is_search=name in SEARCHES)
        return (
            Response(answer, media_type="image/jpeg")
            if isinstance(answer, bytes)
            else _json(answer)
        )

    async def command(self, name: str, request: Request) -> Response:
        values = Values.from_json(await read_body(request, MAX_COMMAND_BYTES))

        def obey() -> Record:
            with nullcontext() if name in SLOW else self._table.lock:
                answer = COMMANDS[name](self._table, values) or {}
                self._table.changes.announce()
                return answer | {"state": self._view()}

        return _json(await self._work(obey, is_search=name in SEARCHES))

    async def solve(self, request: Request) -> Response:
        return _json(await self._take(uploads.solve, request))

    async def upload(self, take: Upload, request: Request) -> Response:
        answer = await self._take(take, request)
        return _json(answer | {"state": await run_in_threadpool(self._view)})

    async def frame(self, request: Request) -> Response:
        async with self._uploads:
            picture = await read_body(request, MAX_UPLOAD_BYTES)
            await run_in_threadpool(self._table.shared_tab.take, picture)
        return _json({})

    async def last_frame(self, _: Request) -> Response:
        self._table.shared_tab.stop()
        return _json({})

    async def key(self, _: Request) -> Response:
        return _json({"key": self._keys.key})

    async def renew_key(self, _: Request) -> Response:
        await run_in_threadpool(self._keys.renew)
        self._table.changes.announce()
        return _json({"key": self._keys.key, "state": await run_in_threadpool(self._view)})

    async def phone(self, _: Request) -> Response:
        return _json(pairing.pairing_view(self._phone, self._keys.key) if self._phone else {})

    async def _take(self, take: Upload, request: Request) -> Record:
        async with self._uploads:
            body = await read_body(request, MAX_UPLOAD_BYTES)
            return await self._work(partial(take, self._table, body), is_search=True)

    async def _work(self, work: Callable[[], Result], *, is_search: bool) -> Result:
        if is_search:
            return await asyncio.wrap_future(self._searcher.submit(work))
        return await run_in_threadpool(work)

    def _view(self) -> Record:
        return self._table.view() | {"phone": self._phone}


def _json(record: Record, status: int = 200) -> Response:
    return Response(json.dumps(record), status, media_type="application/json")


def _failure(_: Request, error: Exception) -> Response:
    assert isinstance(error, SpellHelperError)
    status = next(status for kind, status in STATUSES.items() if isinstance(error, kind))
    return _json(error_view(error.message), status)
