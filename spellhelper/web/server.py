"""Serving the page of a session."""

import threading
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack
from socket import socket
from urllib.parse import quote

import uvicorn

from spellhelper.errors import SetupError
from spellhelper.play.session import Session
from spellhelper.web.guards import Keys, stored_key
from spellhelper.web.network import LOOPBACK, PORT, link, listen
from spellhelper.web.routes import Api

MAX_CONNECTIONS = 200


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket] | None = None) -> None:
        """Hang up on every browser, so that a stalled one cannot keep the server from ending."""
        for listener in self.servers:
            listener.close()
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


class PageServer:
    """Serves on a thread of its own, from now until `close`. Raises SetupError if it cannot.

    It listens on loopback, and on `address` if there is one. With no `port` it takes the usual
    one or, if that is taken, any. With `on_quit`, Settings has a button that calls it.
    """

    def __init__(
        self,
        session: Session,
        port: int | None = None,
        address: str | None = None,
        on_quit: Callable[[], None] | None = None,
    ) -> None:
        self.keys = Keys(stored_key())
        with ExitStack() as stack:
            try:
                listeners = [stack.enter_context(listen(LOOPBACK, PORT if port is None else port))]
            except SetupError:
                if port is not None:
                    raise
                listeners = [stack.enter_context(listen(LOOPBACK, 0))]
            port = listeners[0].getsockname()[1]
            if address and address != LOOPBACK:
                listeners.append(stack.enter_context(listen(address, port)))
            stack.pop_all()
        self.origin = f"http://{LOOPBACK}:{port}"
        self.phone = address and f"http://{address}:{port}"
        self._api = Api(session, self.keys, self.phone, on_quit)
        config = uvicorn.Config(
            self._api.application({"localhost", LOOPBACK, address or LOOPBACK}),
            access_log=False,
            log_level="error",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=MAX_CONNECTIONS,
        )
        self._server = _Server(config)
        self._thread = threading.Thread(
            target=self._server.run, args=[listeners], name="page", daemon=True
        )
        self._thread.start()

    def link(self, screen: str = "") -> str:
        """The address of a screen, such as `live` or `review/7`, with the key."""
        return link(self.origin, self.keys.key) + _at(screen)

    def open(self, screen: str = "") -> None:
        """Show a screen in the default browser, without waiting for it."""
        address = f"{self.origin}/#ticket={self.keys.ticket}{_at(screen)}"
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    def close(self) -> None:
        """Stop serving, and let the commands in hand finish. The session stays open."""
        self._api.close()
        self._server.should_exit = True
        self._thread.join()


def _at(screen: str) -> str:
    return f"&screen={quote(screen)}" * bool(screen)
