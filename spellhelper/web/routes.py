"""The server's routes. Only `POST /api/solve` is public: the rest change with the page."""

import asyncio
import json
import secrets
from collections.abc import Awaitable, Callable, Collection
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from spellhelper.errors import Message, NoBoardError, SetupError, SpellHelperError
from spellhelper.play.session import Session
from spellhelper.render.records import Record
from spellhelper.web import grids, network, pictures, reviews, settings, towers
from spellhelper.web.changes import Changes
from spellhelper.web.files import file_routes
from spellhelper.web.guards import TICKET_ROUTE, WRONG_KEY, Guard, Keys, refusal
from spellhelper.web.screen import Overlay
from spellhelper.web.sharing import SharedTab
from spellhelper.web.values import (
    MAX_COMMAND_BYTES,
    MAX_UPLOAD_BYTES,
    Command,
    Feature,
    StalledError,
    TooLargeError,
    Values,
    received,
)
from spellhelper.web.views import error_view, plain

FEATURES = [module.FEATURE for module in (towers, settings, pictures, grids, reviews)]
STATUSES = {
    StalledError: 408,
    TooLargeError: 413,
    NoBoardError: 422,
    SetupError: 503,
    SpellHelperError: 400,
}
NOT_LOCAL = Message("not-local", "Only the computer itself can do that", "use its own browser.")
REMEMBERED_ANSWERS = 32

Endpoint = Callable[[Request], Awaitable[Response]]


class Api:
    """The routes of one session. `phone` is the page's origin on the home network, if any."""

    def __init__(
        self, session: Session, keys: Keys, phone: str | None, on_quit: Callable[[], None] | None
    ) -> None:
        self._session, self._keys = session, keys
        self._changes = Changes()
        self._tab = SharedTab(session, self._changes.announce)
        self._features = [*FEATURES, Overlay().feature(), self._own_feature(phone, on_quit)]
        self._reader, self._searcher = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._answers: dict[str, asyncio.Future[Response]] = {}
        self._trouble: Record | None = None
        self._warn, session.warn = session.warn, self._report
        session.listeners.append(self._changes.announce)

    def application(self, hosts: Collection[str]) -> ASGIApp:
        gets: dict[str, Endpoint] = {"state": self._state}
        posts: dict[str, Endpoint] = {"solve": self._solve, "frames": self._frame}
        for feature in self._features:
            gets |= {name: partial(self._query, feature, name) for name in feature.queries}
            for name in feature.commands:
                posts[f"do/{name}"] = partial(self._once, partial(self._command, feature, name))
            for name, take in feature.uploads.items():
                posts[f"upload/{name}"] = partial(self._once, partial(self._upload, take))
        routes = [
            Route(TICKET_ROUTE, lambda _: _json({"key": self._keys.key}), methods=["POST"]),
            *(Route(f"/api/{name}", answer) for name, answer in gets.items()),
            *(Route(f"/api/{name}", answer, methods=["POST"]) for name, answer in posts.items()),
            *file_routes(),
        ]
        failures = {
            SpellHelperError: _failure,
            ClientDisconnect: lambda *_: Response(status_code=400),
        }
        return Guard(Starlette(routes=routes, exception_handlers=failures), self._keys, hosts)

    def close(self) -> None:
        """Leave the session as it was found, and answer the requests that wait for a change."""
        self._tab.stop()
        self._session.warn = self._warn
        self._session.listeners.remove(self._changes.announce)
        self._changes.close()

    def _own_feature(self, phone: str | None, on_quit: Callable[[], None] | None) -> Feature:
        keys = self._keys
        return Feature(
            commands={
                "renew-key": lambda *_: {"key": keys.renew()},
                "stop-sharing": lambda *_: self._tab.stop(),
                "quit": lambda *_: on_quit() if on_quit else None,
            },
            local={"quit"},
            queries={
                "phone": lambda *_: {"caution": network.CAUTION, "checks": network.CHECKS},
                "qr-code": lambda *_: Response(
                    network.qr_picture(phone or "", keys.key), media_type="image/png"
                ),
            },
            state=lambda _, view: {
                "live": self._tab.view(view),
                "trouble": self._trouble,
                "phone": phone,
                "can_quit": on_quit is not None,
                "upload_limit": MAX_UPLOAD_BYTES,
            },
        )

    async def _state(self, request: Request) -> Response:
        query, key = request.query_params, self._keys.key
        await self._changes.wait(query.get("run"), query.get("version"))
        if key != self._keys.key:  # It was renewed during the wait.
            return refusal(WRONG_KEY, 401)
        return await _work(None, lambda: self._view(request))

    async def _query(self, feature: Feature, name: str, request: Request) -> Response:
        ask = partial(feature.queries[name], self._session, Values(request.query_params))
        return await _work(self._searcher if name in feature.slow else None, ask)

    async def _once(self, endpoint: Endpoint, request: Request) -> Response:
        """A browser that lost an answer asks again under the same name, and nothing is redone."""
        name = request.headers.get("idempotency-key") or secrets.token_hex()
        if earlier := self._answers.get(name):
            await asyncio.wait([earlier])
            if not earlier.exception():
                return earlier.result()
        answer = self._answers[name] = asyncio.ensure_future(endpoint(request))
        self._answers = dict(list(self._answers.items())[-REMEMBERED_ANSWERS:])
        return await answer

    async def _command(self, feature: Feature, name: str, request: Request) -> Response:
        if name in feature.local and not _is_local(request):
            return refusal(NOT_LOCAL, 403)
        async with received(request, MAX_COMMAND_BYTES) as read:
            values = Values.from_json(read())
        stamp = values.number("stamp") if values.has("stamp") else None
        if stamp is not None and values.text("run", self._changes.run) != self._changes.run:
            stamp = -1  # It names a state from before a restart.
        is_slow = name in feature.slow

        def obey() -> Record:
            alone = self._session.acting_on(stamp, on_advice=name in feature.on_advice)
            with nullcontext() if is_slow else alone:
                result = feature.commands[name](self._session, values)
            return self._answer(result, request)

        return await _work(self._searcher if is_slow else None, obey)

    async def _upload(self, take: Command, request: Request) -> Response:
        return await self._read(
            request, self._reader, lambda values: self._answer(take(self._session, values), request)
        )

    async def _solve(self, request: Request) -> Response:
        return await self._read(request, self._reader, partial(towers.solve, self._session))

    async def _frame(self, request: Request) -> Response:
        return await self._read(request, None, lambda values: self._tab.take(values.body))

    async def _read(
        self, request: Request, worker: Executor | None, take: Callable[[Values], Record | None]
    ) -> Response:
        async with received(request, MAX_UPLOAD_BYTES) as read:
            return await _work(worker, lambda: take(Values(request.query_params, read())) or {})

    def _answer(self, result: Record | str | None, request: Request) -> Record:
        answer = {"note": result} if isinstance(result, str) else result or {}
        return answer | {"state": self._view(request)}

    def _view(self, request: Request) -> Record:
        # The version comes first, so that a state is never older than its version.
        state: Record = {"run": self._changes.run, "version": self._changes.version}
        view = self._session.view()
        for feature in self._features:
            state |= feature.state(self._session, view)
        return state | {"is_local": _is_local(request)}

    def _report(self, text: str) -> None:
        """A failure in the background, which no request is there to report."""
        self._warn(text)
        self._trouble = {"id": secrets.token_hex(6), "text": text}
        self._changes.announce()


def _is_local(request: Request) -> bool:
    return bool(request.scope["server"][0] == network.LOOPBACK)


async def _work(worker: Executor | None, work: Callable[[], Record | Response]) -> Response:
    def respond() -> Response:
        answer = work()
        return answer if isinstance(answer, Response) else _json(answer)

    return await asyncio.get_running_loop().run_in_executor(worker, respond)


def _json(record: Record, status: int = 200) -> Response:
    return Response(json.dumps(plain(record)), status, media_type="application/json")


def _failure(_: Request, error: Exception) -> Response:
    assert isinstance(error, SpellHelperError)
    status = next(status for kind, status in STATUSES.items() if isinstance(error, kind))
    return _json(error_view(error.message), status)
