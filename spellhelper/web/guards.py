"""What keeps everyone else out: the key, `Host`, `Origin` and the browser's policy."""

from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from spellhelper.errors import Message
from spellhelper.web.keys import Keys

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
