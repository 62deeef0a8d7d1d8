"""How browsers learn of a change: each asks for the state, and is answered once it is new."""

import asyncio
import secrets
import threading
from contextlib import suppress

HOLD_SECONDS = 25
"""Shorter than the time after which routers and phones drop a silent connection."""


class Changes:
    """Counts changes made on any thread, and wakes the requests that wait for one."""

    def __init__(self) -> None:
        self.run = secrets.token_hex(4)
        """Tells a restarted server, whose count begins again, from the one before it."""
        self.version = 0
        self._is_closed = False
        self._lock = threading.Lock()
        self._waiting: dict[asyncio.Event, asyncio.AbstractEventLoop] = {}

    def announce(self) -> None:
        with self._lock:
            self.version += 1
            for event, loop in self._waiting.items():
                loop.call_soon_threadsafe(event.set)

    def close(self) -> None:
        """Keep no request waiting from now on."""
        self._is_closed = True
        self.announce()

    async def wait(self, run: str | None, version: str | None) -> None:
        """Return once the state is not the one that a browser has, or after `HOLD_SECONDS`."""
        event = asyncio.Event()
        with self._lock:
            if self._is_closed or (run, version) != (self.run, str(self.version)):
                return
            self._waiting[event] = asyncio.get_running_loop()
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(event.wait(), HOLD_SECONDS)
        finally:
            with self._lock:
                del self._waiting[event]
