"""What keeps everyone else out: the key, `Host`, `Origin`, size limits and the browser's policy."""

from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from spellhelper.errors import LimitError, Message
from spellhelper.web.keys import Keys

MAX_UPLOAD_BYTES = 32 * 2**20
MAX_COMMAND_BYTES = 16 * 2**10
PRIVATE = "/api/"
"""Outside this there are only the page's own files, which are the same for everyone."""
TICKET_ROUTE = "/api/ticket"

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
    "img-src 'self' blob:; connect-src 'self'; worker-src 'self'; manifest-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}

WRONG_HOST = Message("wrong-host", "This server has another name", "use the address it printed.")
WRONG_ORIGIN = Message("wrong-origin", "Another site sent this request", "use spellhelper's page.")
WRONG_KEY = Message("wrong-key", "The key is missing or wrong", "send `Authorization: Bearer KEY`.")


class TooLargeError(LimitError):
    """A request's body is past its limit."""


def refusal(message: Message, status: int) -> Response:
    headers = {"WWW-Authenticate": "Bearer"} if message is WRONG_KEY else None
    return JSONResponse({"error": message, "code": message.code}, status, headers)


class Guard:
    """Stands before every route, so that a new one cannot be left open."""

    def __init__(self, app: ASGIApp, keys: Keys, hosts: Collection[str]) -> None:
        self._app, self._keys, self._hosts = app, keys, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        private = scope["path"].startswith(PRIVATE)

        async def send_with_policy(event: Event) -> None:
            if event["type"] == "http.response.start":
                caching = {"Cache-Control": "no-store" if private else "no-cache"}
                MutableHeaders(scope=event).update(HEADERS | caching)
            await send(event)

        answer = self._refusal(scope, private) or self._app
        await answer(scope, receive, send_with_policy)

    def _refusal(self, scope: Scope, private: bool) -> Response | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if host.partition(":")[0] not in self._hosts:
            return refusal(WRONG_HOST, 403)
        if headers.get("origin") not in (None, f"http://{host}"):
            return refusal(WRONG_ORIGIN, 403)
        scheme, _, offered = headers.get("authorization", "").partition(" ")
        opens = self._keys.redeem if scope["path"] == TICKET_ROUTE else self._keys.accepts
        if private and not (scheme.lower() == "bearer" and opens(offered.strip())):
            return refusal(WRONG_KEY, 401)
        return None


async def read_body(request: Request, limit: int) -> bytes:
    """A request's body, refused as soon as it is known to pass `limit`."""
    size = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
    too_large = TooLargeError(Message("over-limit", f"That is over {size}", "send a smaller one."))
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    return bytes(body)
