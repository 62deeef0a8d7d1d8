"""What keeps everyone else out: the key, `Host`, `Origin` and the browser's policy."""

import secrets
from collections.abc import Collection
from pathlib import Path

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from spellhelper.errors import Message
from spellhelper.storage import damaged, data_dir, editing_record

VERSION = 1
KEY_BYTES = 18
OWNER_ONLY = 0o700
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


def key_file() -> Path:
    return data_dir() / "private" / "page.json"


def stored_key(*, renew: bool = False) -> str:
    """This user's key, made on first use. Renewing it locks out every browser that had it."""
    path = key_file()
    # Closing the folder, before the key is written, also hides the draft of an atomic write.
    with editing_record(path, VERSION) as record:
        path.parent.chmod(OWNER_ONLY)
        if renew or "key" not in record:
            record["key"] = secrets.token_urlsafe(KEY_BYTES)
        key = record["key"]
        if not isinstance(key, str) or not key:
            raise damaged(path)
    path.chmod(0o600)
    return key


class Keys:
    """The key, and a ticket that can be swapped for it once.

    The browser is opened with the ticket, because other users can read a command line.
    """

    def __init__(self, key: str) -> None:
        self.key = key
        self.ticket = secrets.token_urlsafe(KEY_BYTES)

    def accepts(self, offered: str) -> bool:
        return _same(offered, self.key)

    def redeem(self, offered: str) -> bool:
        if not _same(offered, self.ticket):
            return False
        self.ticket = secrets.token_urlsafe(KEY_BYTES)
        return True

    def renew(self) -> str:
        self.key = stored_key(renew=True)
        return self.key


def _same(offered: str, secret: str) -> bool:
    return secrets.compare_digest(offered.encode(), secret.encode())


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
