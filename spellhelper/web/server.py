"""Starting and stopping the server."""

import signal
import socket
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass

import uvicorn

from spellhelper.web.keys import Keys
from spellhelper.web.network import LOOPBACK, listen
from spellhelper.web.routes import application
from spellhelper.web.table import Table

MAX_CONNECTIONS = 200
CLOSING_SECONDS = 3


@dataclass(frozen=True, slots=True)
class Origins:
    """Where the page is, as `http://address:port`."""

    computer: str
    phone: str | None


def run_server(
    table: Table, keys: Keys, port: int, address: str | None, on_ready: Callable[[Origins], None]
) -> None:
    """Serve on loopback, and on `address` if there is one, until interrupted."""
    with ExitStack() as stack:
        listeners = [stack.enter_context(listen(LOOPBACK, port))]
        port = listeners[0].getsockname()[1]
        if address and address != LOOPBACK:
            listeners.append(stack.enter_context(listen(address, port)))
        origins = Origins(f"http://{LOOPBACK}:{port}", address and f"http://{address}:{port}")
        hosts = {"localhost", LOOPBACK, address or LOOPBACK}
        config = uvicorn.Config(
            application(table, keys, hosts, origins.phone),
            access_log=False,
            log_level="error",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=MAX_CONNECTIONS,
            timeout_graceful_shutdown=CLOSING_SECONDS,
        )

        class Server(uvicorn.Server):
            async def startup(self, sockets: list[socket.socket] | None = None) -> None:
                await super().startup(sockets)
                on_ready(origins)

            async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
                table.close()  # This also answers the requests that wait for a change.
                await super().shutdown(sockets)

        # A plain exit, unlike death by a signal, also ends the planner's compiling.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            Server(config).run(listeners)
